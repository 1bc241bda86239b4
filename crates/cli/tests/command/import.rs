//! `endomul import`.

use endomul::{Curve, Scalar};
use serde_json::{Value, json};

use crate::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/parameters");

fn import(arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    let mut command = endomul(&format!("import {arguments}"));
    command.current_dir(FOLDER);
    Run::of(command, stdin)
}

fn curve(run: Run) -> Curve {
    Curve::from_toml(&run.lines().join("\n")).unwrap()
}

fn product(curve: Curve) -> String {
    (curve.generator() * -Scalar::from(0xc0ffee)).to_string()
}

fn sample(name: &str) -> Value {
    let all: Value =
        serde_json::from_str(include_str!("../fixtures/parameters/std-curves.json")).unwrap();
    all["curves"].as_array().unwrap().iter().find(|curve| curve["name"] == name).unwrap().clone()
}

#[test]
fn each_form_gives_the_products_of_the_shipped_curve() {
    for (arguments, name) in [
        ("p256-compressed.pem", "p256"),
        ("secp256k1-hybrid-and-key.pem", "secp256k1"),
        ("sect233k1-compressed.der", "sect233k1"),
        ("sect163r1.der", "sect163r1"),
        ("secp224k1-public.pem", "secp224k1"),
        ("secp192k1-pkcs8.pem", "secp192k1"),
        ("../tools/p256-key.pem", "p256"),
        ("../tools/ed25519-key.pem", "ed25519"),
        ("std-curves.json --name k-233", "sect233k1"),
        ("std-curves.json --name BLS12-381-G2", "bls12-381-g2"),
    ] {
        assert_eq!(
            product(curve(import(arguments, ""))),
            product(Curve::named(name).unwrap()),
            "{arguments}"
        );
    }
    assert_eq!(curve(import("sect163r1.der", "")).name(), "sect163r1");
    assert_eq!(curve(import("std-curves.json --name Bandersnatch", "")).dimension(), 2);
}

#[test]
fn the_curves_that_parameters_may_name_are_sound() {
    assert_eq!(curve(import("named-p384.pem", "")).name(), "secp384r1");
    let files =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/commands/import/named"));
    for path in files.unwrap().map(|file| file.unwrap().path()) {
        assert_eq!(path.file_stem().unwrap(), Curve::from_file(&path).unwrap().name());
    }
    import("named-b233.pem", "").fails(1, &["-name sect233r1 -param_enc explicit"]);
}

#[test]
fn a_converted_curve_says_how() {
    let run = import("std-curves.json --name Curve25519", "");
    assert!(run.out.contains("goes to ((u + a/3)/b, v/b)") && run.out.contains("a = \"486662\""));
    // The x of Wei25519, in NIST SP 800-186.
    assert!(
        curve(run).generator().to_string().starts_with(&format!("0x2{}d245a,", "a".repeat(58)))
    );

    // Curve1174 has d = -1174. With c = 2, that is 16 times this d.
    let p: num_bigint::BigInt = (num_bigint::BigInt::from(1) << 251) - 9;
    let d: num_bigint::BigInt = (&p - 1174) * num_bigint::BigInt::from(16).modinv(&p).unwrap() % &p;
    let scaled = json!({
        "name": "scaled",
        "form": "Edwards",
        "field": { "type": "Prime", "p": format!("{p}") },
        "params": { "c": { "raw": "2" }, "d": { "raw": format!("{d}") } },
        "order": "0x1fffffffffffffffffffffffffffffff77965c4dfd307348944d45fd166c971",
    });
    let run = import("-", scaled.to_string());
    assert!(run.out.contains("(X/c, Y/c)") && run.lines().contains(&"d = \"-1174\""));
}

#[test]
fn files_as_editors_save_them_give_the_same() {
    let text = include_str!("../fixtures/parameters/p256-compressed.pem");
    let expected = import("- --name mine", text).out;
    let utf16 = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    for saved in [
        utf16.collect(),
        format!("\u{feff}notes\n{}\n", text.replace('\n', " \r\n  ")).into_bytes(),
    ] {
        assert_eq!(import("- --name mine", saved).out, expected);
    }
    assert!(import("-", text).err.starts_with("note: p256 has the same order"));
    import("-", text.repeat(2)).fails(1, &["several blocks"]);
    import("-", &text[..200]).fails(1, &["damaged"]);
    // A name stays text.
    let mut named = sample("K-233");
    named["name"] = "a\"\nb = 2 #".into();
    assert_eq!(curve(import("-", named.to_string())).name(), "a\"\nb = 2 #");
}

#[test]
fn a_refusal_names_the_cause() {
    import("std-curves.json", "").fails(1, &["--name", "P-224, K-233"]);
    import("std-curves.json --name P-225", "").fails(1, &["--name"]);
    import("-", "name = \"x\"").fails(1, &["needs no import"]);
    let pem = |label| format!("-----BEGIN {label}-----\nMAA=\n-----END {label}-----\n");
    import("-", pem("CERTIFICATE")).fails(1, &["openssl x509"]);
    import("-", pem("ENCRYPTED PRIVATE KEY")).fails(1, &["openssl pkey -pubout"]);
    import("-", "```json\n{}\n```").fails(1, &["before the JSON"]);
    import("-", r#"{"kty": "EC"}"#).fails(1, &["JWK"]);
    import("-", "\n").fails(1, &["empty"]);
    import("-", vec![b'0'; 9 << 20]).fails(1, &["8 MiB"]);
    for (name, place, value, cause) in [
        ("K-233", "/field/basis", json!("normal"), "normal basis"),
        ("K-233", "/field/poly/1/power", json!(1u64 << 40), "each power once"),
        ("K-233", "/params/a/raw", json!(""), "`params.a` must be a number"),
        ("P-224", "/field/p", json!("0"), "`p`: must be at least 5"),
        ("P-224", "/order", json!(1e67), "`order` must be a number in quotes"),
        ("P-224", "/generator/x/raw", json!("5"), "`generator`: is not on the curve"),
        ("P-224", "/cofactor", json!("2"), "`cofactor`"),
        ("BLS12-381-G2", "/field/poly/0/power", json!(3), "x^2 + c"),
    ] {
        let mut curve = sample(name);
        *curve.pointer_mut(place).unwrap() = value;
        import("-", curve.to_string()).fails(1, &[cause]);
    }
    for file in ["p256-compressed.pem", "sect163r1.der", "std-curves.json"] {
        run(&format!("mul --curve {FOLDER}/{file} 5")).fails(1, &["endomul import"]);
    }
}
