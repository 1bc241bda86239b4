//! How points are read: beside a scalar file, in other encodings, and with other checks.

use crate::support::*;

/// On BLS12-381's curve, but outside G1. The cofactor times it is the generator.
const OUTSIDE: &str = "4,0xa989badd40d6212b33cffc3f3763e9bc760f988c9926b26da9dd85e928483446346b8ed00e1de5d5ea93e354abe706c";
const BLS_COFACTOR: &str = "0x396c8c005555e1568c00aaab0000aaab";

fn bls(arguments: &str, text: &str) -> Run {
    Run::of(endomul(&format!("{arguments} --curve bls12-381-g1")), text)
}

#[test]
fn one_scalar_multiplies_every_line() {
    let text = format!("point\n{G2}\n02{}\ninf\n{}\n", &G2[2..66], G2.replace(',', "\t"));
    for options in ["--allow-identity", "--allow-identity --vartime"] {
        assert_eq!(with_key("3", options, &text).lines(), [G6, G6, "inf", G6]);
    }
}

#[test]
fn a_scalar_file_is_read_like_any_input() {
    let utf16 = "\u{feff}16\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = ["0X10", "\u{feff}\"16\";\r\n\r\n", "# mine\nsecret key\n 16 # old: 5\n# end"];
    for key in texts.map(Vec::from).into_iter().chain([utf16]) {
        assert_eq!(with_key(key, "", G1).lines(), [G16]);
    }
    assert_eq!(with_key("010\n", "--hex", G1).lines(), [G16]);
}

#[test]
fn a_scalar_file_holds_exactly_one_scalar() {
    for (key, phrases) in [
        (String::new(), ["key.txt", "no scalar"]),
        ("secret\n".into(), ["key.txt", "no data"]),
        (format!("{SECRET}\n\n{SECRET}\n"), ["key.txt, line 3", "one number"]),
        (format!("{SECRET}\n{}5", "\n".repeat(200)), ["key.txt, line 202", "one number"]),
        (format!("{SECRET} {G2}\n"), ["key.txt, line 1", "one number"]),
        (format!("{SECRET}ab\n"), ["key.txt, line 1", "--hex"]),
        ("1,234,567\n".into(), ["key.txt, line 1", "thousands"]),
        ("1,23457E+76\n".into(), ["key.txt, line 1", "spreadsheet"]),
        (format!("{SECRET}\x01\x02"), ["key.txt, line 1", "binary"]),
    ] {
        let run = with_key(key, "--keep-going", G1);
        run.fails(1, &phrases);
        assert_eq!(run.out, "");
    }
    run(&format!("mul --curve k256 --scalar-file {SECRET} --input -")).fails(1, &["<number>"]);
    run("mul --curve k256 --scalar-file - --input -").fails(2, &["both standard input"]);
    run("mul --curve k256 --scalar-file key.txt 5").fails(2, &["--scalar-file"]);
}

#[test]
fn a_second_scalar_is_not_taken_for_a_coordinate() {
    for point in [G2.into(), format!("02{}", &G2[2..66]), "inf".into()] {
        with_key("3", "", format!("{SECRET} {point}")).fails(1, &["line 1", "only a point"]);
    }
}

#[test]
fn bad_lines_of_every_kind_leave_their_neighbours_alone() {
    let cases = [
        (format!("3 {G2}"), G6),
        ("3 1,1".into(), "error"),
        ("16".into(), G16),
        (format!("x {G2}"), "error"),
        (format!("8 02{}", &G2[2..66]), G16),
        (format!("8 02{:064}", 5), "error"),
        ("5 inf".into(), "inf"),
    ];
    let lines = Vec::from_iter((0..1500).map(|i| &cases[(i + i / 11) % cases.len()]));
    let run = mul_file("--keep-going", String::from_iter(lines.iter().map(|l| l.0.clone() + "\n")));
    assert!(run.out.lines().eq(lines.iter().map(|line| line.1)));
    let bad = (1..).zip(&lines).filter(|(_, line)| line.1 == "error").map(|(n, _)| n.to_string());
    let named = run.err.lines().filter_map(|line| line.split_once(", line ")?.1.split(':').next());
    assert!(named.eq(bad));
    assert_eq!(run.status, Some(1));
}

#[test]
fn x_only_keys_go_in_and_out() {
    let x = |point: &'static str| &point[2..66];
    let options = "--encoding BIP340 --format compressed --keep-going";
    let run = mul_file(options, format!("3 {0}\n0 {0}\n16\n", x(G2)));
    run.fails(1, &["line 2", "identity"]);
    assert_eq!(run.out, format!("{}\nerror\n{}\n", x(G6), x(G16)));
    assert_eq!(mul_file("--encoding bip340", format!("3 {}", x(G2))).lines(), [G6]);
}

#[test]
fn padded_and_little_endian_bytes_go_in_and_out() {
    let coordinates = bls("mul 35", "").lines()[0].replace("0x", "");
    let padded: String = coordinates.split(',').map(|c| format!("{c:0>128}")).collect();
    let options = "--encoding eip2537 --format uncompressed --input -";
    let five = bls(&format!("mul {options}"), "5").out;
    for command in ["mul", "msm"] {
        assert_eq!(bls(&format!("{command} {options}"), &format!("7 {five}")).lines(), [&padded]);
    }
    // Both have a small y, so the byte of flags is zero.
    let arkworks =
        |point: &str| String::from_iter((1..33).rev().map(|i| &point[2 * i..][..2]).chain(["00"]));
    let run = mul_file("--encoding arkworks --format compressed", format!("2 {}", arkworks(G1)));
    assert_eq!(run.lines(), [arkworks(G2)]);
}

#[test]
fn an_error_names_the_encoding_that_would_do() {
    let x = &G2[2..66];
    mul_file("", format!("3 {x}")).fails(1, &["line 1", "--encoding bip340"]);
    run(&format!("mul --curve k256 3 {x}")).fails(1, &["--encoding bip340"]);
    mul_file("--encoding bip340", format!("3 02{x}")).fails(1, &["--encoding usual"]);
    assert!(!mul_file("", format!("3 {:064}", 5)).err.contains("--encoding"));
    mul_file("--encoding eip2537", "3").fails(2, &["--encoding", "BLS12-381"]);
}

#[test]
fn clearing_the_cofactor_takes_any_point_of_the_curve() {
    let expected = bls("mul 5", "").out;
    for command in ["mul", "msm"] {
        let line = format!("5 {OUTSIDE}");
        bls(&format!("{command} --input -"), &line).fails(1, &["line 1", "outside the subgroup"]);
        assert_eq!(bls(&format!("{command} --input - --clear-cofactor"), &line).out, expected);
    }
    assert_eq!(bls(&format!("mul --clear-cofactor 5 {OUTSIDE}"), "").out, expected);
    assert_eq!(bls("mul --clear-cofactor 5 0,2", "").lines(), ["inf"]);
    bls("mul --clear-cofactor 5 1,1", "").fails(1, &["not on the curve"]);
}

#[test]
fn a_point_that_is_left_out_is_cleared_too() {
    let (generator, expected) = (bls("mul 1", "").out, bls(&format!("mul {BLS_COFACTOR}"), "").out);
    assert_eq!(bls("mul --clear-cofactor 1", "").out, expected);
    let run = bls("mul --clear-cofactor --input -", &format!("1\n1 {generator}"));
    assert_eq!(run.out, expected.repeat(2));
    assert_eq!(bls("msm --clear-cofactor --input -", "3\n-2\n").out, expected);
}

#[test]
fn trust_skips_only_the_subgroup_test() {
    let run = |line: &str| bls("mul --trusted-points --input -", line);
    assert_eq!(run(&format!("7 {}", bls("mul 5", "").out)).lines(), bls("mul 35", "").lines());
    assert_eq!(run(&format!("5 {OUTSIDE}")).lines().len(), 1);
    run("5 1,1").fails(1, &["not on the curve"]);
}

#[test]
fn one_secret_refuses_the_identity() {
    let run = with_key("3", "--keep-going", format!("inf\n00\n[0, 1, 0]\n1,1\n{G2}\n"));
    run.fails(1, &["line 3: bad point: it is the identity", "--allow-identity", "4 bad lines"]);
    assert!(run.err.contains("line 4: bad point: the point is not on the curve"));
    assert_eq!(run.out, format!("{}{G6}\n", "error\n".repeat(4)));

    let mul = format!("mul --scalar-file {TOOLS}/secret.txt --clear-cofactor --input -");
    bls(&mul, "0,2").fails(1, &["line 1", "--allow-identity"]);
    assert_eq!(bls(&format!("{mul} --allow-identity"), "0,2").lines(), ["inf"]);
    mul_file("--allow-identity", "5").fails(2, &["--scalar-file"]);
}

#[test]
fn a_secret_of_zero_is_refused() {
    with_key("0", "", G2).fails(1, &["zero modulo the order", "--allow-identity"]);
    assert_eq!(with_key("0", "--allow-identity", G2).lines(), ["inf"]);
}

#[test]
fn a_key_in_base64_is_no_title() {
    let text = format!("AsYEf5RB7X1tMEVAbpXAfNhcd45LjO88p6usCblccJ7l\n{G2}\n");
    with_key("3", "", text).fails(1, &["line 1: "]);
}

#[cfg(target_os = "linux")]
#[test]
fn standard_input_is_known_under_any_name() {
    for name in ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", "/dev/../dev/stdin"] {
        let run = mul_file(&format!("--scalar-file {name}"), "5");
        run.fails(2, &["both standard input"]);
    }
}

#[test]
fn an_encoded_point_is_no_scalar() {
    let (short, long) = (compressed(G2), format!("04{}", G2.replace("0x", "").replace(',', "")));
    for (options, field) in [("", format!("0x{short}")), ("--hex", short.clone()), ("", long)] {
        mul_file(options, &field).fails(1, &["line 1", "--scalar-file"]);
        with_key(&field, options, G1).fails(1, &["key.txt, line 1", "encoded point"]);
        run(&format!("mul --curve k256 {options} {field}")).fails(1, &["encoded point"]);
    }
    mul_file("--keep-columns", format!("key\n0x{short}")).fails(1, &["line 2", "--scalar-file"]);
    assert_eq!(mul_file("--little-endian", format!("02{:064}", 0)).lines(), [G2]);
    let scalar = mul_file("", format!("+0x{short}\n0x{}", &short[1..]));
    assert_eq!(scalar.lines()[0], scalar.lines()[1]);
}

#[test]
fn the_output_may_have_another_encoding() {
    let raw = G6.replace("0x", "").replace(',', "");
    let line = format!("3 {}", &G2[2..66]);
    let options = "--encoding bip340 --out-encoding raw --format uncompressed";
    assert_eq!(mul_file(options, line).lines(), [raw]);
    mul_file("--out-encoding eip2537", "3").fails(2, &["--out-encoding", "BLS12-381"]);
}

#[test]
fn a_hint_names_every_encoding_that_reads_the_bytes() {
    let eleven = run("mul --curve bn254 --format compressed --out-encoding halo2curves 11").out;
    assert!(eleven.starts_with("ef493dfc") && eleven.ends_with("142a\n"));
    run(&format!("mul --curve bn254 1 {eleven}"))
        .fails(1, &["--encoding arkworks or --encoding halo2curves"]);
}

#[test]
fn scalars_may_be_little_endian_bytes() {
    let text = format!("10\n0x060000\n0300 {G2}\n");
    assert_eq!(mul_file("--little-endian", text).lines(), [G16, G6, G6]);
    assert_eq!(with_key("0300\n", "--little-endian", G2).lines(), [G6]);
    let split = |arguments| run(&format!("split --curve k256 {arguments}")).out;
    assert_eq!(split("--little-endian 0001"), split("256"));
    for bad in ["123", "-03", "0x", "0g"] {
        mul_file("--little-endian", bad).fails(1, &["line 1", "even number"]);
    }
}
