//! Single products on `ifma` and its twin give what the scalar fields do.
//!
//! The twin's counter shows that they ran in lanes. It serves one thread at a time, which is why
//! these tests are a program of their own and take turns.
#![cfg(all(feature = "std", feature = "prime", feature = "quadratic"))]

use std::sync::Mutex;

use endomul::{Curve, Method, Multiplier, Point, Scalar};
use endomul_arith::lanes::IfmaTwin;

static TURN: Mutex<()> = Mutex::new(());

/// The curves with a packed form.
const CURVES: &str =
    "secp256k1 bn254-g1 pallas vesta bls12-381-g1 bn254-g2 bls12-381-g2 fourq ls-et3";

fn on_ifma(curve: Curve) -> impl Iterator<Item = Curve> {
    let real = endomul::backends().filter(|name| *name == "ifma");
    real.chain(["ifma-twin"]).map(move |name| curve.with_backend(name).unwrap())
}

fn curves() -> impl Iterator<Item = Curve> {
    CURVES.split(' ').map(|name| Curve::named(name).unwrap())
}

/// Compares every form of every method, at each window, on the `scalars`. Returns how many of
/// them ran on the twin. One that does not is left after its first product.
fn compare(curve: Curve, scalars: &[Scalar]) -> usize {
    let plain = curve.with_backend("portable").unwrap();
    let point = plain.generator() * Scalar::from(5);
    let products: Vec<Point> = scalars.iter().map(|k| point * k).collect();
    let mut ran = 0;
    for curve in on_ifma(curve) {
        let named = curve.methods().map(Method::named);
        for method in named.flat_map(|m| (0..=9).map(move |w| m.window(w)).chain([m])) {
            let forms = [Multiplier::new(curve, method), Multiplier::new_vartime(curve, method)];
            for form in forms.into_iter().flatten() {
                let check = |i: usize| {
                    assert_eq!(
                        form.mul(&point, &scalars[i]).unwrap(),
                        products[i],
                        "{form:?}, {i}"
                    );
                };
                let is_counted = IfmaTwin::count(|| check(0)).products > 0;
                ran += usize::from(is_counted);
                if is_counted || curve.backend() == "ifma" {
                    (1..scalars.len()).for_each(check);
                }
            }
        }
    }
    ran
}

#[test]
fn no_scalar_changes_the_number_of_instructions() {
    let _turn = TURN.lock();
    for curve in curves() {
        let g = curve.with_backend("ifma-twin").unwrap().generator();
        let counts = [0, 1, u64::MAX].map(|k| IfmaTwin::count(|| _ = g * Scalar::from(k)));
        assert!(counts[0].products > 0 && counts == [counts[0]; 3], "{curve}: {counts:?}");
    }
}

#[test]
fn the_vectors_hold() {
    let _turn = TURN.lock();
    for curve in curves().flat_map(on_ifma) {
        let path = format!("{}/tests/vectors/{curve}.txt", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let lines = Vec::from_iter(text.lines().filter(|l| !l.is_empty() && !l.starts_with('#')));
        assert!(!lines.is_empty());
        for line in lines {
            let [k, p, product] = Vec::from_iter(line.split(' ')).try_into().unwrap();
            let (k, p): (Scalar, _) = (k.parse().unwrap(), curve.parse_point(p).unwrap());
            assert_eq!(p * &k, curve.parse_point(product).unwrap(), "{curve}: {line}");
        }
    }
}

#[test]
fn every_method_and_window_agrees() {
    let _turn = TURN.lock();
    let long = format!("0x{}", "9e3779b97f4a7c15".repeat(4)).parse().unwrap();
    let scalars = [long, 0.into(), 1.into(), 8.into(), -Scalar::from(1)];
    curves().for_each(|curve| assert!(compare(curve, &scalars) >= 2, "{curve} did not run packed"));
}

/// Their orders are so small that every exceptional addition is in reach.
#[cfg(feature = "load")]
#[test]
fn small_subgroups_over_wide_fields_agree() {
    let _turn = TURN.lock();
    let scalars = Vec::from_iter((0..200).chain((200..22640).step_by(97)).map(Scalar::from));
    let ran = ["bls12-381", "bn254", "secp256k1-tiny", "secp256k1"].map(|name| {
        let path = format!("{}/tests/toys/wide-{name}.toml", env!("CARGO_MANIFEST_DIR"));
        compare(Curve::from_file(path).unwrap(), &scalars)
    });
    assert!(ran[3] > 0, "the toy with room for a split did not run packed");
}

/// Its field is not compiled, so its elements are padded to more words than a packed form reads.
#[cfg(feature = "load")]
#[test]
fn a_prime_that_fills_its_words_over_an_extension_agrees() {
    let _turn = TURN.lock();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/curves/bn256-g2.toml");
    compare(Curve::from_file(path).unwrap(), &[-Scalar::from(3)]);
}
