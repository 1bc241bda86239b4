//! Long lists, whose subgroup test is by random sums, are refused exactly where single points are.
#![cfg(all(feature = "load", feature = "prime", feature = "quadratic"))]

use endomul::{Codec, Curve, ErrorKind, Scalar};

use crate::vectors::{lines, own};
use crate::{defaults, on_backends, on_twin};

const LONG: usize = 700;

/// The texts of good points, among which some repeat, cancel or are the identity.
fn good(curve: Curve) -> Vec<String> {
    let logs =
        (0..LONG as u64).map(|i| [Scalar::from(i), -Scalar::from(i % 5)][i as usize % 2].clone());
    defaults(curve)[0].mul_base_each(logs).iter().map(|point| point.to_string()).collect()
}

/// Puts `bad` points into a good list, from each of some `places` on.
fn check(curve: Curve, good: &[String], bad: &[&str], places: impl IntoIterator<Item = usize>) {
    let codec = Codec::new(curve);
    for place in places {
        let mut texts: Vec<&str> = good.iter().map(String::as_str).collect();
        texts[place..][..bad.len()].copy_from_slice(bad);
        let error = codec.parse_batch(&texts).expect_err("a bad point has passed");
        let expected = (place..).zip(bad).map(|(i, text)| (i, codec.parse(text).unwrap_err()));
        assert_eq!(error.faults(), Vec::from_iter(expected), "{curve} on {}", curve.backend());
        let kept = error.into_points();
        assert_eq!(kept.get(LONG - 2).unwrap().to_string(), good[LONG - 2]);
    }
}

#[test]
fn shipped_curves() {
    for name in ["bls12-381-g1", "bn254-g2", "bandersnatch", "fourq"] {
        let (curve, rejects) =
            (Curve::named(name).unwrap(), lines::<2>(&own(&format!("{name}.reject.txt"))));
        let of = |reason: &'static str| {
            rejects.iter().filter(move |line| line[1] == reason).map(|line| &*line[0])
        };
        let (good, outside) = (good(curve), Vec::from_iter(of("outside-subgroup")));
        for curve in on_backends(curve) {
            let points = Codec::new(curve).parse_batch(&good).unwrap();
            assert!(points.iter().map(|point| point.to_string()).eq(good.iter().cloned()));
        }
        let off_curve = of("off-curve").next().unwrap();
        check(curve, &good, &[off_curve], [3]);
        check(curve, &good, &[off_curve, outside[0]], [3]);
        outside
            .iter()
            .take(6)
            .enumerate()
            .for_each(|(i, bad)| check(curve, &good, &[bad], [40 + i]));
    }
}

/// Parts of order 2 and 3 are the likeliest to hide, the more so beside their negatives.
#[test]
fn points_of_small_order_in_every_lane() {
    let curve = crate::loading::example("cofactor-12");
    let half = "0x7c8c1fa95ef6c3fba7bfa6742604175f8b04751e939f432c98d69ade5a4d60d,0";
    let minus = (-Codec::new(curve).trusted_points().parse("0,1").unwrap()).to_string();
    let (good, sets) =
        (good(curve), [&[half][..], &[half, half], &["0,1"], &["0,1", &minus], &["0,1"; 3]]);
    assert_eq!(curve.parse_point(half).unwrap_err().kind(), ErrorKind::OutsideSubgroup);
    for bad in sets {
        check(curve, &good, bad, 16..24);
        on_backends(curve).skip(1).for_each(|curve| check(curve, &good, bad, [1]));
    }
    check(on_twin(curve), &good, sets[3], [7]);
}
