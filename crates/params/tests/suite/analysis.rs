//! What `analyze` says. The command's tests check the printed maps against the engine.

use endomul_params::analysis::{Analysis, Refusal, Split, analyze};
use endomul_params::lattice::Candidate;
use num_bigint::BigInt;

use crate::text;

pub fn example(name: &str) -> String {
    text(&format!("../examples/{name}"))
}

/// The curve file `text` under another name.
pub fn renamed(text: &str, name: &str) -> String {
    let escaped: String = name.chars().map(|c| format!("\\U{:08x}", u32::from(c))).collect();
    let rest = text.lines().filter(|line| !line.starts_with("name"));
    format!("name = \"{escaped}\"\n{}", Vec::from_iter(rest).join("\n"))
}

fn toy(p: u32, [a, b]: [u32; 2], [order, cofactor]: [u32; 2], [x, y]: [u32; 2]) -> Analysis {
    let text = format!(
        "name = 'toy'\nmodel = 'weierstrass'\np = '{p}'\na = '{a}'\nb = '{b}'\n\
         order = '{order}'\ncofactor = '{cofactor}'\ngenerator = ['{x}', '{y}']"
    );
    analyze(&text, None).unwrap()
}

fn subjects(analysis: &Analysis) -> Vec<&str> {
    analysis.security.warnings.iter().map(|text| text.split_once(':').unwrap().0).collect()
}

fn valid_eigenvalues(text: &str) -> Vec<BigInt> {
    match analyze(text, Some(&BigInt::from(2))) {
        Err(Refusal::Eigenvalue { valid }) => valid,
        other => panic!("{other:?}"),
    }
}

/// What the printed equation of the subgroup test multiplies the subgroup by, if there is one.
fn test_eigenvalue(split: &Split) -> Option<BigInt> {
    let sum = split.subgroup_test.split_once(" = O.")?.0;
    let sum = sum.rsplit("when ").next()?.rsplit("and ").next()?.replace("- ", "+ -");
    let factor = |text: &str| {
        let (name, exponent) = text.split_once('^').unwrap_or((text, "1"));
        match split.maps.iter().find(|map| map.name == name) {
            Some(map) => map.eigenvalue.pow(exponent.parse().unwrap()),
            None => BigInt::parse_bytes(text.strip_prefix("0x").unwrap().as_bytes(), 16).unwrap(),
        }
    };
    let term = |text: &str| {
        let factors = text.split(['-', '[', ']', '(', ')', 'P']).filter(|word| !word.is_empty());
        factors.map(factor).product::<BigInt>() * if text.starts_with('-') { -1 } else { 1 }
    };
    Some(sum.split(" + ").map(term).sum())
}

#[test]
fn each_weakness_gets_its_warning() {
    let expected: [(_, &[_]); 8] = [
        ("secp256k1", &[]),
        ("fourq", &[]),
        ("sect283k1", &[]),
        ("kummer127", &[]),
        ("secp160k1", &["small order"]),
        ("bn254-g1", &["small embedding degree"]),
        ("sub-q8-n101", &["Weil descent"]),
        ("kummer61", &["small order", "Weil descent"]),
    ];
    for (name, warnings) in expected {
        assert_eq!(subjects(&analyze(&text(name), None).unwrap()), warnings, "{name}");
    }
    let degree = |name| analyze(&text(name), None).unwrap().security.embedding_degree;
    assert_eq!(["bls12-381-g1", "bls12-381-g2", "pallas"].map(degree), [Some(12), Some(6), None]);
}

#[test]
fn an_anomalous_curve_has_no_security() {
    let analysis = toy(1009, [5, 126], [1009, 1], [0, 743]);
    assert_eq!(subjects(&analysis), ["small order", "anomalous curve"]);
    assert_eq!(analysis.security.bits(), 0.0);
}

#[test]
fn a_curve_without_maps_gets_the_reason() {
    let reason = |analysis: Analysis| {
        assert_eq!((analysis.split.maps.len(), analysis.split.terms.len()), (0, 1));
        analysis.split.reason.unwrap()
    };
    let of = |text: String| reason(analyze(&text, None).unwrap());
    assert!(of(example("p256")).contains("CM discriminant is below -65536"));
    assert!(of(text("sect283r1")).contains("no proper subfield"));
    assert!(of(text("kummer127")).contains("ladder"));
    // y^2 = x^3 + x has p + 1 points when p = 3 (mod 4).
    let supersingular = toy(1051, [1, 0], [263, 4], [16, 778]);
    assert_eq!(supersingular.security.embedding_degree, Some(2));
    assert!(reason(supersingular).contains("supersingular"));
    assert_eq!(valid_eigenvalues(&example("p256")), []);
}

#[test]
fn every_listed_eigenvalue_can_be_chosen() {
    // A map and its conjugate, and their negatives; so for each kind of map that the curve has.
    let counts = [
        ("wtls9", 4),
        ("cm7-fp", 4),
        ("hlx-e2", 2),
        ("ls-e3", 4),
        ("cm4-fp2", 6),
        ("ls-e1", 10),
        ("bk128", 4),
        ("sub-q16-n47", 1),
    ];
    for (name, count) in counts {
        let (text, usual) = (text(name), analyze(&text(name), None).unwrap());
        let valid = valid_eigenvalues(&text);
        assert_eq!(valid.len(), count, "{name}");
        for wanted in valid {
            let split = analyze(&text, Some(&(&wanted - &usual.order))).unwrap().split;
            let choice = &split.choice;
            assert_eq!([&choice.eigenvalues[1], &split.maps[0].eigenvalue], [&wanted; 2], "{name}");
            assert_eq!(split.terms.len(), usual.split.terms.len(), "{name}");
            assert!(choice.rounding.basis().annihilates(&usual.order, &choice.eigenvalues));
            assert!(choice.rounding.bits() <= usual.split.choice.rounding.bits() + 1, "{name}");
            let residue = test_eigenvalue(&split).map(|value| value % &usual.order);
            let has_equation = usual.cofactor > 1.into();
            assert_eq!(residue, has_equation.then_some(BigInt::ZERO), "{name}");
            assert!(choice.candidates.iter().all(Candidate::meets_guarantee), "{name}");
        }
    }
}

#[test]
fn the_report_sets_each_basis_beside_its_published_bound() {
    let report = analyze(&text("ls-e3"), None).unwrap().to_string();
    for name in ["LLL:", "twofold Cornacchia:"] {
        let line = report.lines().find(|line| line.trim_start().starts_with(name)).unwrap();
        assert!(line.contains("published: ") && line.ends_with(", met"), "{line}");
    }
}
