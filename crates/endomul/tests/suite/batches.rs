//! Batches give what single products do.
#![cfg(feature = "alloc")]

use endomul::{Codec, Curve, ErrorKind, Format, Multiplier, Point, Points, Scalar};
use num_bigint::BigInt;
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::properties::{order, random, scalar};
use crate::vectors::{lines, own};
use crate::{defaults, every_curve, kind, multipliers, on_backends, on_twin, windowed_multipliers};

/// Scalars that make additions exceptional, between random ones.
fn scalars(curve: Curve, count: usize) -> Vec<Scalar> {
    let (rng, r) = (&mut ChaCha8Rng::seed_from_u64(7), order(curve));
    let edges = [BigInt::ZERO, &r - 1, 2.into(), 1.into(), &r - 2, (&r + 1) / 2];
    let pick = |i: usize| if i % 2 == 1 { edges[i / 2 % 6].clone() } else { random(rng, 80) };
    (0..count).map(pick).map(|k| scalar(&k)).collect()
}

/// With the identity, equal points and opposite points among them.
fn points(curve: Curve, count: usize) -> Vec<Point> {
    let mut points: Vec<_> =
        scalars(curve, 2 * count).iter().step_by(2).map(|k| curve.generator() * k).collect();
    (points[3], points[4], points[6]) = (points[0], -points[0], curve.identity());
    points
}

fn list(curve: Curve, points: &[Point]) -> Points {
    Points::from_points(curve, points).unwrap()
}

/// Checks both kinds of batch, for each of `lengths`, on inputs that repeat.
fn check(curve: Curve, multipliers: &[Multiplier], inputs: &[Point], lengths: &[usize]) {
    let scalars = scalars(curve, inputs.len());
    let shared: Vec<_> = inputs.iter().map(|p| p * &scalars[0]).collect();
    let each: Vec<_> = inputs.iter().zip(&scalars).map(|(p, k)| p * k).collect();
    for &length in lengths {
        let first =
            |all: &[Point]| Points::from_points(curve, all.iter().cycle().take(length)).unwrap();
        for multiplier in multipliers {
            let place = format!("{multiplier:?} on {}, {length} points", curve.backend());
            assert_eq!(
                multiplier.mul_batch(&first(inputs), &scalars[0]),
                Ok(first(&shared)),
                "{place}"
            );
            let scalars = scalars.iter().cycle().take(length);
            assert_eq!(multiplier.mul_each(&first(inputs), scalars), Ok(first(&each)), "{place}");
        }
    }
}

#[test]
fn every_curve_at_lengths_around_the_lanes() {
    for curve in every_curve() {
        let inputs = points(curve, 18);
        check(curve, &defaults(curve), &inputs, &[0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 18]);
        check(curve, &multipliers(curve), &inputs[..7], &[7]);
        // A few points among identities reach the ends of the shares and pieces at little cost.
        let mut sparse = vec![curve.identity(); 128];
        (sparse[0], sparse[126], sparse[127]) = (inputs[0], inputs[1], inputs[2]);
        check(curve, &defaults(curve)[..1], &sparse, &[127, 128, 129, 511, 512, 513]);
    }
}

#[test]
fn one_special_scalar_for_all() {
    for curve in every_curve() {
        let inputs = &points(curve, 7)[..5];
        for k in scalars(curve, 8).iter().skip(1).step_by(2) {
            let expected = list(curve, &inputs.iter().map(|p| p * k).collect::<Vec<_>>());
            for multiplier in defaults(curve) {
                assert_eq!(
                    multiplier.mul_batch(&list(curve, inputs), k).unwrap(),
                    expected,
                    "{multiplier:?}"
                );
            }
        }
    }
}

#[test]
fn long_batches_and_every_window() {
    let chosen =
        every_curve().filter(|curve| ["secp256k1", "bandersnatch"].contains(&curve.name()));
    for curve in chosen {
        let (inputs, multiplier) = (points(curve, 13), defaults(curve)[0]);
        check(curve, &[multiplier], &inputs, &[600]);
        #[cfg(feature = "rayon")]
        check(curve, &[multiplier.parallel()], &inputs, &[1, 9, 16, 17, 1025]);
        let windows = windowed_multipliers(curve)
            .filter(|(width, form)| *width < 4 || !form.method().contains("joint"));
        check(curve, &windows.map(|(_, form)| form).collect::<Vec<_>>(), &inputs, &[13]);
    }
}

#[cfg(feature = "load")]
#[test]
fn loaded_curves() {
    for name in ["p-256", "p-384", "ed25519", "p-521"] {
        let loaded = crate::loading::example(name);
        for curve in on_backends(loaded).chain([on_twin(loaded)]) {
            let inputs = points(curve, 10);
            check(curve, &defaults(curve), &inputs, &[10]);
            let encoded = inputs.iter().map(|p| p.encode(Format::Compressed));
            assert_eq!(Codec::new(curve).decode_batch(encoded).unwrap(), list(curve, &inputs));
        }
    }
}

#[test]
fn the_regressions_as_one_batch() {
    let all = lines::<4>(&own("regressions.txt"));
    for curve in every_curve() {
        let lines: Vec<_> =
            all.iter().filter(|line| line[0] == curve.name() && line[3] != "reject").collect();
        let generator = curve.generator().to_string();
        let column = |i: usize| {
            let texts = lines.iter().map(|line| if line[i] == "G" { &generator } else { &line[i] });
            Codec::new(curve).parse_batch(texts).unwrap()
        };
        for multiplier in defaults(curve) {
            let scalars = lines.iter().map(|line| line[1].parse::<Scalar>().unwrap());
            assert_eq!(multiplier.mul_each(&column(2), scalars), Ok(column(3)), "{multiplier:?}");
        }
    }
}

/// Each lane has its own exceptional cases, even a lane whose point should not have been trusted.
#[test]
fn a_wrongly_trusted_point_spoils_no_other() {
    for curve in every_curve().filter(|curve| own(&format!("{curve}.reject.txt")).exists()) {
        let trusting = Codec::new(curve).trusted_points();
        let rejects = lines::<2>(&own(&format!("{curve}.reject.txt")));
        let strays = rejects.iter().filter_map(|[text, _]| trusting.parse(text).ok());
        let (g, scalars) = (curve.generator(), scalars(curve, 4));
        let inputs: Vec<_> = strays.take(2).flat_map(|stray| [g, stray, -g]).collect();
        for (multiplier, k) in
            multipliers(curve).iter().flat_map(|m| scalars[..2].iter().map(move |k| (m, k)))
        {
            let products = multiplier.mul_batch(&list(curve, &inputs), k).unwrap();
            for (i, product) in products.iter().enumerate().filter(|(i, _)| i % 3 != 1) {
                assert_eq!(product, inputs[i] * k, "{multiplier:?}");
            }
        }
    }
}

/// A point of order 2 puts a zero into an inversion that the whole batch shares.
#[test]
fn a_wrongly_trusted_point_spoils_no_long_batch() {
    let found = Curve::named("cm4-fp").unwrap();
    for curve in on_backends(found).chain([on_twin(found)]) {
        let (g, k) = (curve.generator(), &scalars(curve, 1)[0]);
        let mut inputs = vec![g; 400];
        inputs[9] = Codec::new(curve).trusted_points().parse("0,0").unwrap();
        let products = defaults(curve)[0].mul_batch(&list(curve, &inputs), k).unwrap();
        let expected = g * k;
        assert!(products.iter().enumerate().all(|(i, product)| i == 9 || product == expected));
    }
}

/// A shortcut that is right for one lane must not be taken for the others.
#[cfg(feature = "load")]
#[test]
fn points_of_small_order_are_refused_in_any_company() {
    let loaded = crate::loading::example("cofactor-12");
    for curve in on_backends(loaded).chain([on_twin(loaded)]) {
        // Of order r, 3, 2 and 6.
        let half = "0x7c8c1fa95ef6c3fba7bfa6742604175f8b04751e939f432c98d69ade5a4d60d,0";
        let texts = [&curve.generator().to_string(), "0,1", half, "2,3"];
        let kinds: Vec<usize> = (0..256).flat_map(|i| [0, 2, 4, 6].map(|at| i >> at & 3)).collect();
        let error =
            Codec::new(curve).parse_batch(kinds.iter().map(|&kind| texts[kind])).unwrap_err();
        let faults = error.faults().iter().map(|(index, cause)| (*index, cause.kind()));
        let bad = (0..kinds.len()).filter(|&index| kinds[index] != 0);
        assert!(
            faults.eq(bad.map(|index| (index, ErrorKind::OutsideSubgroup))),
            "{}",
            curve.backend()
        );

        let strays = Codec::new(curve).trusted_points().parse_batch(texts).unwrap();
        let k = &scalars(curve, 1)[0];
        for multiplier in multipliers(curve) {
            assert_eq!(
                multiplier.mul_batch(&strays, k).unwrap().get(0),
                Some(curve.generator() * k),
                "{multiplier:?}"
            );
        }
    }
}

#[test]
fn unequal_lists_and_other_curves_are_refused() {
    let [curve, other] = [0, 1].map(|i| Curve::all().nth(i).unwrap());
    let (multiplier, two) = (defaults(curve)[0], list(curve, &[curve.generator(); 2]));
    for count in [0, 1, 3] {
        let error = multiplier.mul_each(&two, scalars(curve, count)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Lengths);
        assert_eq!(
            error.to_string(),
            format!("the lists differ in length: {count} scalars, 2 points")
        );
    }
    let error = defaults(other)[0].mul_batch(&two, &Scalar::from(1)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::CurveMismatch);
    assert_eq!(Points::new(other).push(&curve.generator()), Err(error));
    assert_eq!(
        (two.get(1), two.get(2), two.get(usize::MAX)),
        (Some(curve.generator()), None, None)
    );
}

#[test]
fn endless_scalars_are_refused_at_the_first_surplus_one() {
    let curve = Curve::all().next().unwrap();
    let (multiplier, two) = (defaults(curve)[0], list(curve, &[curve.generator(); 2]));
    let endless = || (0..).inspect(|&i| assert!(i <= 2, "it reads on")).map(Scalar::from);
    assert_eq!(kind(multiplier.mul_each(&two, endless())), Some(ErrorKind::Lengths));
    assert_eq!(kind(multiplier.msm(&two, endless())), Some(ErrorKind::Lengths));
    assert_eq!(kind(multiplier.sum().unwrap().add(&two, endless())), Some(ErrorKind::Lengths));
}

/// Falling back to single products changes no result, so nothing else would notice it.
#[cfg(all(feature = "counts", feature = "load"))]
#[test]
fn whole_groups_run_in_lanes_and_the_rest_singly() {
    let shipped = "bandersnatch bls12-381-g1 bls12-381-g2 bn254-g1 bn254-g2 cm4-fp cm4-fp2 cm7-fp \
                   cm7-fp2 cm11-fp cm11-fp2 cm12-fp cm12-fp2 hlx-e1 hlx-e3 ls-e1 ls-e2 ls-e3 ls-e4 \
                   pallas secp256k1 vesta bk61 bk128 kummer61 p256 ed25519 grumpkin secq256k1 \
                   bls12-377-g1 bls12-377-g2";
    let loaded = ["p-256", "p-384", "ed25519"].map(crate::loading::example);
    #[cfg(target_arch = "x86_64")]
    let has_pairs = std::is_x86_feature_detected!("vpclmulqdq");
    #[cfg(not(target_arch = "x86_64"))]
    let has_pairs = false;
    // With IFMA even a group with idle lanes is faster than its points alone.
    let whole_groups = |curve: &Curve| !curve.backend().contains("ifma");
    for curve in Curve::all().chain(loaded).flat_map(on_backends).filter(whole_groups) {
        let in_pairs = has_pairs && curve.model() == "binary";
        let has_lanes = ["adx", "avx512"].contains(&curve.backend())
            && (in_pairs
                || loaded.contains(&curve)
                || shipped.split(' ').any(|name| name == curve.name()));
        let (g, k) = (curve.generator(), Scalar::from(5));
        // Four of the points that eight lanes leave over still fill the narrower ones.
        for (count, grouped) in [(3, 0), (4, 4), (7, 4), (8, 8), (13, 12)] {
            let grouped = if in_pairs { count / 2 * 2 } else { grouped };
            let check = |call: &str, stages: usize, run: &dyn Fn() -> bool| {
                let before = endomul::points_in_lanes();
                assert!(run());
                let expected = if has_lanes { stages * grouped } else { 0 };
                let place = format!("{call} of {count} on {curve}, {}", curve.backend());
                assert_eq!(endomul::points_in_lanes() - before, expected, "{place}");
            };
            let points = list(curve, &vec![g; count]);
            for m in defaults(curve) {
                check("mul_batch", 1, &|| m.mul_batch(&points, &k).is_ok());
                let stages = usize::from(m.is_constant_time() || curve.name() != "bk128");
                check("mul_each", stages, &|| m.mul_each(&points, vec![&k; count]).is_ok());
            }
            let (codec, encoded) = (Codec::new(curve), |format| vec![g.encode(format); count]);
            let (short, long) = (encoded(Format::Compressed), encoded(Format::Uncompressed));
            // An Edwards point is checked after its root even if it is trusted.
            let stages = |encoded: &[endomul::Bytes]| {
                let has_root = encoded[0].len() < 2 * curve.order_be_bytes().len();
                1 + usize::from(has_root && curve.model() == "edwards")
            };
            check("roots", stages(&short), &|| codec.trusted_points().decode_batch(&short).is_ok());
            check("checks", stages(&long), &|| codec.decode_batch(&long).is_ok());
        }
    }
}

/// With IFMA even a group with idle lanes may be faster than its points alone.
#[cfg(all(feature = "counts", feature = "load"))]
#[test]
fn every_elliptic_curve_up_to_768_bits_has_lanes_of_52_bits() {
    let loaded =
        ["p-256", "p-384", "p-521", "ed25519", "brainpool-512"].map(crate::loading::example);
    let is_elliptic = |curve: &Curve| ["weierstrass", "edwards"].contains(&curve.model());
    for curve in Curve::all().filter(is_elliptic).chain(loaded) {
        for curve in curve.with_backend("ifma").into_iter().chain([on_twin(curve)]) {
            // Over F_p^2 an Edwards curve has so fast a single product that only a full group gains.
            let is_choosy = curve.model() == "edwards" && curve.source().contains("nonresidue");
            for (count, grouped) in [(3, 0), (7, if is_choosy { 0 } else { 7 }), (9, 8)] {
                let (points, before) =
                    (list(curve, &vec![curve.generator(); count]), endomul::points_in_lanes());
                assert_eq!(defaults(curve)[0].mul_batch(&points, &1.into()).unwrap(), points);
                assert_eq!(endomul::points_in_lanes() - before, grouped, "{count} on {curve}");
            }
        }
    }
}
