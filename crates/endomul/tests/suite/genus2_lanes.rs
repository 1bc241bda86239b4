//! Jacobians and Kummer surfaces in SIMD lanes, against single products.
//!
//! Lanes that always failed would still give right answers, by handing every point back. So these
//! tests also count the points that the lanes finish.
#![cfg(all(feature = "genus2", feature = "counts"))]

use endomul::curves::{BK61, BK63, BK64, BK128, KUMMER61, KUMMER127};
use endomul::{Codec, Curve, Point, Points, Scalar, points_in_lanes};
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::properties::{order, random, scalar};
use crate::vectors::{lines, own, products};
use crate::{defaults, multipliers};

fn twin(curve: Curve) -> Curve {
    curve.with_backend("ifma-twin").unwrap()
}

/// Each shipped curve on each backend that has lanes for it.
fn shipped() -> impl Iterator<Item = Curve> {
    let all = [BK61, BK128, KUMMER61, BK63, BK64, KUMMER127];
    let on = move |name, count| all.into_iter().take(count).flat_map(move |c| c.with_backend(name));
    on("ifma-twin", 6).chain(on("ifma", 6)).chain(on("adx", 3))
}

fn list(curve: Curve, points: impl IntoIterator<Item = Point>) -> Points {
    Points::from_points(curve, points).unwrap()
}

fn random_scalars(count: usize) -> Vec<Scalar> {
    let rng = &mut ChaCha8Rng::seed_from_u64(17);
    (0..count).map(|_| scalar(&random(rng, 80))).collect()
}

fn multiples(curve: Curve, scalars: &[Scalar]) -> Points {
    list(curve, scalars.iter().map(|k| curve.generator() * k))
}

/// Returns how many points the lanes finish in `work`.
fn finished(work: impl FnOnce()) -> usize {
    let before = points_in_lanes();
    work();
    points_in_lanes() - before
}

/// Checks one scalar each, and returns how many products the lanes finish.
fn check_each(points: &Points, scalars: &[Scalar]) -> usize {
    let curve = points.curve();
    let expected = list(curve, points.iter().zip(scalars).map(|(p, k)| p * k));
    finished(|| assert_eq!(defaults(curve)[0].mul_each(points, scalars), Ok(expected), "{curve}"))
}

/// Checks that each text fares in a batch as it does alone, and returns how many the lanes accept.
fn check_parsing(codec: Codec, texts: &[String]) -> usize {
    finished(|| {
        let (faults, points) = match codec.parse_batch(texts) {
            Ok(points) => (Vec::new(), points),
            Err(error) => (error.faults().to_vec(), error.into_points()),
        };
        for (i, (text, point)) in texts.iter().zip(points.iter()).enumerate() {
            let fault = faults.iter().find(|(index, _)| *index == i);
            assert_eq!(fault.map_or(Ok(point), |fault| Err(fault.1)), codec.parse(text), "{text}");
        }
    })
}

#[test]
fn the_lanes_finish_ordinary_points_by_every_method() {
    let scalars = &random_scalars(15);
    for curve in shipped() {
        let (points, k) = (&multiples(curve, scalars), &scalars[0]);
        assert!(check_each(points, scalars) >= 12, "{curve}");
        let (points, expected) = (
            &list(curve, points.iter().take(8)),
            &list(curve, points.iter().take(8).map(|p| p * k)),
        );
        for multiplier in multipliers(curve) {
            let count = finished(|| {
                assert_eq!(&multiplier.mul_batch(points, k).unwrap(), expected, "{multiplier:?}");
            });
            let has_lanes = multiplier.method() != "glv8-montgomery";
            assert_eq!(count, if has_lanes { 8 } else { 0 }, "{multiplier:?}");
        }
        let texts = Vec::from_iter(points.iter().map(|p| p.to_string()));
        assert_eq!(check_parsing(Codec::new(curve), &texts), 8, "{curve}");
    }
}

/// They have products of degree 1, and points of degree 1 or with a zero coordinate.
#[test]
fn the_vectors_as_one_batch() {
    for curve in shipped() {
        let all = products(curve);
        let points = list(curve, all.iter().map(|(_, p, _)| *p));
        let count = finished(|| {
            let found = defaults(curve)[0].mul_each(&points, all.iter().map(|(k, ..)| k)).unwrap();
            let expected = all.iter().map(|(.., product)| product.clone());
            assert!(found.iter().map(|p| p.to_string()).eq(expected), "{curve}");
        });
        assert!(count > all.len() / 2, "{curve}: {count} of {}", all.len());
    }
}

#[test]
fn only_a_lane_that_fails_is_handed_back() {
    for curve in shipped() {
        let mut scalars = random_scalars(16);
        let points = &multiples(curve, &scalars);
        (scalars[2], scalars[5], scalars[6]) = (0.into(), scalar(&(order(curve) - 1)), 1.into());
        // The ladder reaches the identity, and the fast law does not.
        assert_eq!(check_each(points, &scalars), 16 - usize::from(curve.model() == "genus2"));
        for multiplier in defaults(curve) {
            for k in [&scalars[2], &scalars[5]] {
                let expected = list(curve, points.iter().map(|p| p * k));
                assert_eq!(multiplier.mul_batch(points, k), Ok(expected), "{multiplier:?}");
            }
        }
    }
}

#[test]
fn fixed_bases() {
    for curve in shipped().filter(|curve| curve.backend() != "adx" || curve.model() == "kummer") {
        let mut scalars = random_scalars(if curve.model() == "kummer" { 8 } else { 256 });
        (scalars[2], scalars[5]) = (0.into(), scalar(&(order(curve) - 1)));
        let base = defaults(curve)[0].fixed_base(&curve.generator()).unwrap();
        let expected = list(curve, scalars.iter().map(|k| base.mul(k)));
        let count = finished(|| assert_eq!(base.mul_each(&scalars), expected, "{curve}"));
        assert_eq!(count, scalars.len() - usize::from(curve.model() == "genus2"), "{curve}");
    }
}

#[test]
fn bad_points_beside_good_ones() {
    for curve in shipped() {
        let rejects = lines::<2>(&own(&format!("{curve}.reject.txt")));
        let good = products(curve).into_iter().map(|(_, p, _)| p.to_string()).rev();
        let texts = rejects.into_iter().zip(good.cycle()).flat_map(|([bad, _], good)| [bad, good]);
        let texts = Vec::from_iter(texts.chain(vec![curve.generator().to_string(); 8]));
        for codec in [Codec::new(curve), Codec::new(curve).trusted_points()] {
            assert!(check_parsing(codec, &texts) > 0, "{curve}");
        }
    }
}

/// In these groups failures are common.
#[cfg(feature = "load")]
#[test]
fn toys() {
    for (name, p) in [
        ("tiny-jacobian", 11),
        ("small-jacobian", 41),
        ("tiny-kummer", 31),
        ("large-jacobian-8", 0),
    ] {
        let file = format!("{}/tests/toys/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let (curve, scalars) = (twin(Curve::from_file(file).unwrap()), random_scalars(512));
        let (logarithms, scalars) = scalars.split_at(256);
        let points = &multiples(curve, logarithms);
        // Over 11 elements nearly every product fails.
        assert!(check_each(points, scalars) > 0 || p == 11, "{name}");
        for multiplier in multipliers(curve) {
            let few = &list(curve, points.iter().take(24));
            let expected = list(curve, few.iter().map(|p| p * &scalars[0]));
            assert_eq!(multiplier.mul_batch(few, &scalars[0]), Ok(expected), "{multiplier:?}");
        }
        assert_eq!(defaults(curve)[0].mul_base_each(logarithms), *points, "{name}");
        // About one tuple in p^2 is a divisor, and most of those are outside the subgroup.
        let tuple = |n: u32| format!("1,{},{},{}", n % p, n / p % p, n / p / p);
        let texts = (0..p.pow(3)).map(tuple).filter(|text| {
            text.len() % 4 == 0 && text.ends_with(",1")
                || Codec::new(curve).trusted_points().parse(text).is_ok()
        });
        let texts = Vec::from_iter(texts.take(400).chain(points.iter().map(|p| p.to_string())));
        assert!(check_parsing(Codec::new(curve), &texts) > 0, "{name}");
    }
}

/// The wider ones run on a thread of their own.
#[cfg(feature = "load")]
#[test]
fn loaded_curves() {
    for name in ["genus2-64", "genus2-101", "genus2-160"] {
        let (curve, scalars) = (twin(crate::loading::example(name)), &random_scalars(8));
        assert_eq!(check_each(&multiples(curve, scalars), scalars), 8, "{name}");
    }
}
