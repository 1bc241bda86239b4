//! `analyze`, against the engine.

use std::collections::HashMap;

use endomul_params::algebra::{Element, Field};
use num_bigint::BigInt;
use serde_json::Value;

use crate::support::{all_curves, integer, run};

fn analysis(arguments: &str) -> Value {
    run(&format!("analyze --json {arguments}")).json().remove(0)
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap())
}

fn integers(list: &Value) -> Vec<BigInt> {
    strings(list).map(integer).collect()
}

/// Evaluates a formula as a reader would: by the usual precedence, and from left to right.
fn evaluate(text: &str, field: &Field, names: &HashMap<String, Element>) -> Element {
    let value = |text| evaluate(text, field, names);
    let depths = text.bytes().scan(0, |depth, byte| {
        *depth += i32::from(byte == b'(') - i32::from(byte == b')');
        Some((byte, *depth))
    });
    let outer = Vec::from_iter(depths.enumerate().filter(|(_, (_, depth))| *depth == 0));
    let last = |signs: &[u8]| outer.iter().rfind(|(_, (byte, _))| signs.contains(byte));
    if let Some(&(at, (sign, _))) = [&b"+-"[..], b"*/", b"^"].into_iter().find_map(last) {
        let (left, right) = (text[..at].trim(), text[at + 1..].trim());
        return match sign {
            b'+' => value(left) + value(right),
            b'-' if left.is_empty() => -value(right),
            b'-' => value(left) - value(right),
            b'*' => value(left) * value(right),
            b'/' => value(left) / value(right),
            _ if right == "p" => value(left).pow(field.p()),
            _ => value(left).pow(&right.parse().unwrap()),
        };
    }
    match (text.strip_prefix('('), names.get(text)) {
        (Some(inner), _) => value(inner.strip_suffix(')').unwrap()),
        (None, Some(known)) => known.clone(),
        (None, None) => field.int(text.parse::<BigInt>().unwrap()),
    }
}

/// Each printed formula takes the generator to the multiple that its printed eigenvalue says.
fn check_maps(curve: &str, report: &Value) {
    let base = Field::prime(integer(report["p"].as_str().unwrap()));
    let field = match report["field"].as_str().unwrap().split_once("i^2 = ") {
        Some((_, square)) => Field::quadratic(&evaluate(square, &base, &HashMap::new())),
        None => base,
    };
    let point = |integers: Vec<BigInt>| {
        Vec::from_iter(integers.chunks(field.degree()).map(|c| field.element(c)))
    };
    for map in report["maps"].as_array().unwrap() {
        let constants = map["constants"].as_object().unwrap().iter();
        let mut names = HashMap::from_iter(
            constants.map(|(name, c)| (name.clone(), field.element(&integers(c)))),
        );
        let image =
            strings(&map["steps"]).fold(point(integers(&report["generator"])), |p, step| {
                let (from, to) = step[1..step.len() - 1].split_once(") -> (").unwrap();
                names.extend(from.split(", ").map(String::from).zip(p));
                to.split(", ").map(|text| evaluate(text, &field, &names)).collect()
            });
        let product = run(&format!("mul --curve {curve} {}", map["eigenvalue"].as_str().unwrap()));
        assert_eq!(image, point(product.lines()[0].split(',').map(integer).collect()), "{map}");
    }
}

#[test]
fn every_curve_is_explained_as_the_engine_runs_it() {
    for curve in all_curves() {
        let name = curve["name"].as_str().unwrap();
        let report = analysis(name);
        for key in ["dimension", "security_bits", "order"] {
            assert_eq!(report[key], curve[key], "{name}: {key}");
        }
        let (r, eigenvalues) =
            (integer(report["order"].as_str().unwrap()), integers(&report["eigenvalues"]));
        for row in report["basis"].as_array().unwrap() {
            let sum: BigInt = integers(row).iter().zip(&eigenvalues).map(|(x, l)| x * l).sum();
            assert_eq!(sum % &r, BigInt::ZERO, "{name}");
        }
        assert_eq!(report["bits"], integer(report["bound"].as_str().unwrap()).bits());
        assert_eq!(report["reason"].is_string(), eigenvalues.len() == 1, "{name}");
        let mut constructions = report["constructions"].as_array().unwrap().iter();
        assert!(constructions.all(|own| own["published"]["met"] != false), "{name}");
        if curve["model"] != "binary" {
            check_maps(name, &report);
        }
    }
}

#[test]
fn the_maps_go_with_the_chosen_eigenvalue() {
    for name in ["wtls9", "cm7-fp", "hlx-e2", "ls-et3", "bk61"] {
        let refusal = run(&format!("analyze {name} --eigenvalue 12345"));
        refusal.fails(1, &["--eigenvalue: not the eigenvalue", "\n  0x"]);
        for wanted in refusal.err.lines().skip(1).map(str::trim) {
            let report = analysis(&format!("{name} --eigenvalue {wanted}"));
            assert_eq!(report["eigenvalues"][1], wanted);
            check_maps(name, &report);
        }
    }
}

#[test]
fn published_eigenvalues_get_their_published_maps() {
    // libsecp256k1's pair.
    let lambda = "0x5363AD4CC05C30E0A5261C028812645A122E22EA20816678DF02967C1B23BD72";
    let beta = "beta = 0x7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee";
    assert!(run(&format!("analyze k256 --eigenvalue {lambda}")).out.contains(beta));
    // On BLS12-381's G2, untwist-Frobenius-twist multiplies by the negative seed.
    let report = analysis("bls12-381-g2 --eigenvalue -0xd201000000010000");
    assert_eq!(Vec::from_iter(strings(&report["terms"])), ["1", "psi", "psi^2", "psi^3"]);
    assert_eq!(report["bits"], 63);
    check_maps("bls12-381-g2", &report);
}

#[test]
fn bad_options_are_explained() {
    run("analyze secp256k1 --eigenvalue ac9c").fails(1, &["--eigenvalue", "0x"]);
    run("analyze kummer127 --eigenvalue 1").fails(1, &["no usable endomorphism"]);
    run("analyze secp256k1 --emit java").fails(2, &["rust, c, python, go"]);
    run("analyze secp256k1 --emit c --json").fails(2, &["--json"]);
    run("analyze secp256k2").fails(2, &["did you mean"]);
}
