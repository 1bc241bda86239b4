//! `endomul add`, `sum` and `convert`.

use endomul::{Curve, Format, Scalar};

use crate::support::*;

fn on(command: &str, text: impl AsRef<[u8]>) -> Run {
    Run::of(endomul(&format!("{command} --input -")), text)
}

#[test]
fn two_points_may_each_have_any_form() {
    let (short, ways) =
        (compressed(G1), |a: &str, b: &str| format!("{a} {b}\n{a},{b}\n\"{a}\";\"{b}\"\n"));
    let bracketed = format!("({G1})");
    for a in [G1, &short, &bracketed] {
        for b in [G1, &short, &bracketed] {
            assert_eq!(on("add --curve k256", ways(a, b)).lines(), [G2; 3], "{a} {b}");
        }
        assert_eq!(on("add --curve k256", ways(a, "inf") + &ways("inf", a)).lines(), [G1; 6]);
    }
    let opposite = format!("{short} 03{}", &short[2..]);
    assert_eq!(on("add --curve k256", opposite).lines(), ["inf"]);
    let g = Curve::named("bk61").unwrap().generator();
    let text = format!("{g} {g}\n{} {g}\n", g.encode(Format::Compressed));
    assert_eq!(on("add --curve bk61", text).lines(), vec![(g * Scalar::from(2)).to_string(); 2]);
}

#[test]
fn a_line_with_more_or_fewer_points_is_refused() {
    for line in [compressed(G1), format!("{G1} {G1} {G1}")] {
        on("add --curve k256", line).fails(1, &["line 1", "not two points"]);
    }
    on("add --curve k256", G1).fails(1, &["not two points"]);
    on("add --curve k256", format!("{G1} 1,2")).fails(1, &["not on the curve"]);
    // Here a coordinate is as long as an encoding.
    let g = Curve::named("pallas").unwrap().generator();
    let text: String = (1..40).map(|k| format!("{:x}\n", g * Scalar::from(k))).collect();
    assert_eq!(on("add --curve pallas --keep-going", text).out, "error\n".repeat(39));
    on("add --curve kummer61", "").fails(2, &["Kummer"]);
}

#[test]
fn tables_keep_their_columns() {
    let table =
        format!("id,p,x,y\n7,{},{G1}\n8,inf,{G1}\n9,{},inf,\n", compressed(G1), compressed(G1));
    let sums = on("add --curve k256 --point-column p,x,y", &table);
    assert_eq!(sums.lines(), [G2, G1, G1]);
    let kept =
        on("convert --curve k256 --point-column x,y --keep-columns --format compressed", &table);
    assert_eq!(kept.lines()[2], format!("8,inf,{G1},{}", compressed(G1)));
    assert_eq!(on("sum --curve k256 --point-column p", &table).lines(), [G2]);
    on("sum --curve k256", &table).fails(1, &["--point-column"]);
}

#[test]
fn a_long_file_has_one_sum() {
    let text = format!("{}\n{G2}\ninf\n", compressed(G1)).repeat(3000);
    let expected = Curve::named("k256").unwrap().generator() * Scalar::from(9000);
    for threads in [1, 3] {
        let sum = on(&format!("sum --curve k256 --threads {threads}"), &text);
        assert_eq!(sum.lines(), [expected.to_string()]);
    }
    assert_eq!(on("sum --curve k256", "").lines(), ["inf"]);
    let bad = on("sum --curve k256 --keep-going", format!("1,2\n{text}3,4\n"));
    bad.fails(1, &["line 1:", "line 9002:"]);
    assert_eq!(bad.out, "error\n");
}

#[test]
fn convert_checks_each_point() {
    let raw = on("convert --curve k256 --out-encoding raw --format compressed", compressed(G1));
    assert_eq!(on("convert --curve k256 --encoding raw", &raw.out).lines(), [G1]);
    on("convert --curve bls12-381-g1", "0,2").fails(1, &["line 1", "outside the subgroup"]);
    assert_eq!(on("convert --curve bls12-381-g1 --clear-cofactor", "0,2").lines(), ["inf"]);
    on("convert --curve k256 --out-encoding bip340 --format compressed", "inf")
        .fails(1, &["identity"]);
}

#[test]
fn ed25519_keys_are_read_as_jwk() {
    // The first key of RFC 8032, section 7.1.
    let x = r#""kty":"OKP","crv":"Ed25519","x":"11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo""#;
    let public = on("convert --curve ed25519", format!("{{{x}}}"));
    let folder = tempfile::tempdir().unwrap();
    let key = folder.path().join("key");
    std::fs::write(&key, format!(r#"{{{x},"d":"nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A"}}"#))
        .unwrap();
    let g = Curve::named("ed25519").unwrap().generator().to_string();
    assert_eq!(
        on(&format!("mul --curve ed25519 --scalar-file {}", key.display()), g).lines(),
        public.lines()
    );
    on("convert --curve k256", format!("{{{x}}}")).fails(1, &["Ed25519"]);
}
