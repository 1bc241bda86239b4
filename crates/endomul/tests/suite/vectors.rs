//! Known answers.

use std::fs;
use std::path::{Path, PathBuf};

use endomul::{Curve, ErrorKind, Format, Method, Point, Scalar, Schedule, Workers};

use crate::{every_curve, forms, multipliers, on_backends, windowed_multipliers};

pub fn own(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vectors").join(file)
}

pub fn lines<const N: usize>(path: &Path) -> Vec<[String; N]> {
    let text =
        fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let data = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<_> = data
        .map(|line| line.split(' ').map(String::from).collect::<Vec<_>>().try_into().unwrap())
        .collect();
    assert!(!lines.is_empty(), "{} is empty", path.display());
    lines
}

/// A curve that was added without vectors still has the property tests.
fn with_vectors() -> impl Iterator<Item = Curve> {
    assert!(Curve::all().any(|curve| own(&format!("{curve}.txt")).exists()));
    every_curve().filter(|curve| own(&format!("{curve}.txt")).exists())
}

pub fn products(curve: Curve) -> Vec<(Scalar, Point, String)> {
    let parse = |[k, p, expected]: [String; 3]| {
        (k.parse().unwrap(), curve.parse_point(&p).unwrap(), expected)
    };
    lines(&own(&format!("{curve}.txt"))).into_iter().map(parse).collect()
}

#[test]
fn every_method_gives_the_products() {
    for curve in with_vectors() {
        let multipliers = multipliers(curve);
        for (i, (k, p, expected)) in products(curve).into_iter().enumerate() {
            assert_eq!((p * &k).to_string(), expected, "{curve}, product {i}");
            assert_eq!(p.mul_vartime(&k).to_string(), expected, "{curve}, product {i}");
            for multiplier in &multipliers {
                assert_eq!(
                    multiplier.mul(&p, &k).unwrap().to_string(),
                    expected,
                    "{multiplier:?} on {}, product {i}",
                    curve.backend()
                );
            }
        }
    }
}

#[test]
fn every_window_gives_the_products() {
    for curve in with_vectors() {
        let products = products(curve);
        for (turn, (width, multiplier)) in windowed_multipliers(curve).enumerate() {
            // Wide joint tables take thousands of additions, so they get one fresh point.
            let joint = multiplier.method().contains("joint");
            let step = if joint && width > 3 { products.len() } else { 9 };
            for (k, p, expected) in products.iter().rev().skip(turn % 9).step_by(step) {
                assert_eq!(multiplier.mul(p, k).unwrap().to_string(), *expected, "{multiplier:?}");
            }
            let point = products.last().unwrap().1;
            let base = multiplier.fixed_base(&point).unwrap();
            assert_eq!(base.has_table(), joint && !point.is_identity());
            for (k, ..) in
                products.iter().skip(turn % 9).step_by(if joint { 9 } else { products.len() })
            {
                assert_eq!(base.mul(k), point * k, "{base:?}");
            }
        }
    }
}

#[test]
fn workers_give_the_products() {
    for curve in with_vectors().filter(|curve| ["weierstrass", "edwards"].contains(&curve.model()))
    {
        let products = products(curve);
        let shared =
            [("glv2", 2), ("glv4", 2), ("glv4", 4)].into_iter().flat_map(|(name, count)| {
                forms(curve, Method::named(name)).map(move |form| (form, count))
            });
        for (turn, (multiplier, count)) in shared.enumerate() {
            for schedule in [Schedule::Split, Schedule::Pipelined] {
                let mut workers = Workers::new(multiplier, count, schedule).unwrap();
                // The first lines are 0, 1, 2, 3 and r - 1, whose parts are zero or equal.
                for (k, p, expected) in
                    products.iter().take(5).chain(products.iter().skip(turn).step_by(6))
                {
                    assert_eq!(workers.mul(p, k).unwrap().to_string(), *expected, "{workers:?}");
                }
            }
        }
    }
}

#[test]
fn bad_points_are_refused_for_their_reason() {
    for curve in with_vectors() {
        for [point, reason] in lines(&own(&format!("{curve}.reject.txt"))) {
            let expected = match reason.as_str() {
                "off-curve" => ErrorKind::OffCurve,
                "coordinate-out-of-range" => ErrorKind::OutOfRange,
                "outside-subgroup" => ErrorKind::OutsideSubgroup,
                other => panic!("unknown reason {other}"),
            };
            assert_eq!(
                curve.parse_point(&point).map_err(|error| error.kind()),
                Err(expected),
                "{curve}: {point}"
            );
        }
    }
}

/// Runs `check` on each backend for the lines whose curve this build has.
fn for_each_line(path: &Path, check: impl Fn(Curve, &[String; 4])) {
    let mut count = 0;
    for line in &lines::<4>(path) {
        if let Ok(curve) = Curve::named(&line[0]) {
            on_backends(curve).for_each(|curve| check(curve, line));
            count += 1;
        }
    }
    println!("{}: {count} lines", path.display());
    assert!(count > 0);
}

fn check_product(curve: Curve, line @ [_, k, p, expected]: &[String; 4]) {
    let point = if p == "G" { Ok(curve.generator()) } else { curve.parse_point(p) };
    assert_eq!(point.is_err(), expected == "reject", "{line:?}: {point:?}");
    let (Ok(point), k) = (point, k.parse().unwrap()) else { return };
    for multiplier in multipliers(curve) {
        let product = multiplier.mul(&point, &k).unwrap().to_string();
        match expected.strip_prefix("x=") {
            Some(x) => assert_eq!(product.split(',').next(), Some(x), "{multiplier:?}: {line:?}"),
            None => assert_eq!(product, *expected, "{multiplier:?}: {line:?}"),
        }
    }
}

fn check_encoding(curve: Curve, line @ [_, format, hex, expected]: &[String; 4]) {
    let decoded = curve.parse_point(hex);
    assert_eq!(decoded.is_err(), expected == "reject", "{line:?}: {decoded:?}");
    if let Ok(point) = decoded {
        assert_eq!(point.to_string(), *expected, "{line:?}");
        let format = if format == "compressed" { Format::Compressed } else { Format::Uncompressed };
        assert_eq!(point.encode(format).to_string(), *hex, "{line:?}");
    }
}

#[test]
fn regressions() {
    for_each_line(&own("regressions.txt"), check_product);
}

#[test]
fn encodings() {
    for_each_line(&own("encodings.txt"), check_encoding);
}

pub fn public(file: &str) -> PathBuf {
    Path::new(&std::env::var_os("ENDOMUL_PUBLIC_VECTORS").expect("set ENDOMUL_PUBLIC_VECTORS"))
        .join(file)
}

#[test]
#[ignore = "needs ENDOMUL_PUBLIC_VECTORS"]
fn public_products() {
    for_each_line(&public("products.txt"), check_product);
    for_each_line(&public("more-products.txt"), check_product);
}

#[test]
#[ignore = "needs ENDOMUL_PUBLIC_VECTORS"]
fn public_ed25519_keys() {
    for [k, hex, point, _] in lines(&public("rfc8032.txt")) {
        let key = endomul::curves::ED25519.generator() * k.parse::<Scalar>().unwrap();
        assert_eq!(
            [key.to_string(), key.encode(Format::Compressed).to_string()],
            [point, hex.clone()]
        );
        assert_eq!(key.curve().parse_point(&hex), Ok(key));
    }
}

#[test]
#[ignore = "needs ENDOMUL_PUBLIC_VECTORS"]
fn public_encodings() {
    for_each_line(&public("encodings.txt"), check_encoding);
}
