//! Curves from files.
#![cfg(feature = "load")]

use endomul::{Curve, Method, Multiplier, Points, Scalar};

use crate::{multipliers, on_backends, on_twin};

pub fn example(name: &str) -> Curve {
    Curve::from_file(format!("{}/tests/curves/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Handles are equal only if every constant is.
#[test]
fn a_shipped_curve_loads_as_itself() {
    for curve in Curve::all() {
        assert_eq!(Curve::from_toml(curve.source()), Ok(curve));
    }
}

#[test]
fn each_shape_of_file_gives_the_products_of_big_integers() {
    let vectors =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/curves/products.txt"))
            .unwrap();
    let lines: Vec<Vec<&str>> = vectors
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split(' ').collect())
        .collect();
    assert!(!lines.is_empty());
    for line in lines {
        let (k, expected): (Scalar, _) = (line[1].parse().unwrap(), line[2]);
        for curve in on_backends(example(line[0])) {
            let point = curve.parse_point(expected).unwrap();
            assert_eq!(curve.decode(&point.encode(endomul::Format::Compressed)), Ok(point));
            for multiplier in multipliers(curve) {
                assert_eq!(multiplier.mul(&curve.generator(), &k), Ok(point), "{multiplier:?}");
            }
        }
    }
}

#[test]
fn five_words_agree_on_the_twin() {
    let (curve, k) = (example("j0-320"), -Scalar::from(u64::MAX));
    let (twin, expected) = (on_twin(curve), curve.generator() * &k);
    assert_eq!(twin.generator() * &k, expected);
    let points = Points::from_points(twin, [twin.generator(); 8]).unwrap();
    let products =
        Multiplier::new(twin, Method::default()).unwrap().mul_batch(&points, &k).unwrap();
    assert!(products.iter().all(|product| product == expected));
}

#[test]
fn a_curve_without_an_endomorphism_runs_with_window() {
    let p256 = example("p-256");
    assert_eq!(p256.dimension(), 1);
    assert_eq!(Multiplier::new(p256, Method::default()).unwrap().method(), "window");
}

#[test]
fn the_same_group_is_one_curve_and_another_name_is_not() {
    let p256 = example("p-256");
    assert_eq!(Curve::from_toml(&format!("# A comment.\n{}", p256.source())), Ok(p256));
    assert_ne!(
        Curve::from_toml(&p256.source().replace("name = \"p-256\"", "name = \"other\"")).unwrap(),
        p256
    );
}

#[test]
fn an_error_names_the_file_and_the_key() {
    assert!(
        Curve::from_file("missing.toml").unwrap_err().to_string().starts_with("missing.toml: ")
    );
    let wrong = example("p-256").source().replace("a = \"-3\"", "a = \"-2\"");
    assert!(Curve::from_toml(&wrong).unwrap_err().to_string().contains("generator"));
}
