//! The products, and the options that shape them.

use crate::support::*;

#[test]
fn the_example_gives_what_its_comments_say() {
    let mut command = endomul("mul --curve secp256k1 --input");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/secp256k1.txt"));
    let run = Run::of(command, "");
    assert_eq!(run.lines(), [G1, G2, MINUS_G3, G6, G6, "inf"]);
    assert_eq!(run.err, "");
}

#[test]
fn arguments_give_one_product() {
    for (arguments, expected) in [
        ("16", G16),
        ("-3", MINUS_G3),
        ("-0x3 --vartime", MINUS_G3),
        ("-- -3", MINUS_G3),
        ("--hex 010", G16),
        ("--hex -fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd036413f", G2),
        ("5 INF", "inf"),
        (&format!("3 {G2}"), G6),
        (&format!("-2 {}", MINUS_G3.replace(',', " ")), G6),
        (&format!("--hex 3 {}", G2.replace("0x", "")), G6),
    ] {
        assert_eq!(
            run(&format!("mul --curve K256 {arguments}")).lines(),
            [expected],
            "{arguments}"
        );
    }
}

#[test]
fn an_empty_argument_is_not_the_generator() {
    let mut command = endomul("mul --curve k256 5");
    command.arg("");
    Run::of(command, "").fails(1, &["empty"]);
}

#[test]
fn each_format_prints_its_form() {
    let (x, y) = G6.split_once(',').unwrap();
    let format = |name: &str| mul_file(&format!("--format {name}"), "6\n0\n");
    assert_eq!(format("x").lines(), [x, "inf"]);
    assert_eq!(format("compressed").lines(), [&format!("03{}", &x[2..]), "00"]);
    assert_eq!(format("uncompressed").lines(), [&format!("04{}{}", &x[2..], &y[2..]), "00"]);
}

#[test]
fn x_has_the_full_width_of_the_field() {
    let short = run("mul --curve k256 45").lines()[0].split_once(',').unwrap().0.to_owned();
    assert_eq!(run("mul --curve k256 --format x 45").lines(), [short.replace("0x", "0x0")]);
    assert_eq!(run("mul --curve bn254 --format x 1").lines(), [format!("0x{:064}", 1)]);
}

#[test]
fn every_curve_reads_its_own_output() {
    for curve in all_curves() {
        let mul = format!("mul --curve {}", curve["name"].as_str().unwrap());
        let expected = run(&format!("{mul} 35"));
        for format in ["coords", "compressed", "uncompressed"] {
            let point = run(&format!("{mul} --format {format} 5")).out;
            assert_eq!(
                run(&format!("{mul} 7 {point}")).lines(),
                expected.lines(),
                "{mul} {format}"
            );
        }
        let coordinates: Vec<_> = expected.lines()[0].split(',').collect();
        let bytes = run(&format!("{mul} --format uncompressed 35")).lines()[0].len() / 2;
        let width = 2 * (bytes / coordinates.len());
        let half = coordinates[..coordinates.len() / 2].iter();
        let x = Vec::from_iter(half.map(|number| format!("0x{:0>width$}", &number[2..])));
        assert_eq!(run(&format!("{mul} --format x 35")).lines(), [x.join(",")]);
    }
}

#[test]
fn every_method_gives_the_same_products() {
    let text = format!("16\n3 {G2}\n-3\n");
    for method in endomul::curves::SECP256K1.methods() {
        let run = mul_file(&format!("--vartime --method {method}"), &text);
        assert_eq!(run.lines(), [G16, G6, MINUS_G3], "{method}");
    }
    for options in ["--method window --window 3", "--vartime --method glv2-joint --window 4"] {
        assert_eq!(mul_file(options, &text).lines(), [G16, G6, MINUS_G3], "{options}");
    }
}

#[test]
fn a_bad_line_ends_the_run_after_the_lines_before_it() {
    let run = mul_file("", format!("1\n\n2\n{SECRET} 1,1\n6\n"));
    run.fails(1, &["standard input, line 4", "not on the curve"]);
    assert_eq!(run.out, format!("{G1}\n{G2}\n"));
}

#[test]
fn keep_going_marks_each_bad_line() {
    let run = mul_file("--keep-going", format!("1\n{SECRET}x\n# note\n2\n3 1,1\n6"));
    run.fails(1, &["line 2", "line 5", "2 bad lines"]);
    assert_eq!(run.out, format!("{G1}\nerror\n{G2}\nerror\n{G6}\n"));
}

#[test]
fn a_curve_file_works_in_place_of_a_name() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../endomul/tests/curves");
    let products = std::fs::read_to_string(format!("{folder}/products.txt")).unwrap();
    let line = products.lines().find_map(|line| line.strip_prefix("p-256 ")).unwrap();
    let (k, expected) = line.split_once(' ').unwrap();
    let found = run(&format!("mul --curve ../endomul/tests/curves/p-256.toml {k}"));
    assert_eq!(found.lines(), [expected]);
    run("mul --curve missing.toml 1").fails(1, &["missing.toml: "]);
}
