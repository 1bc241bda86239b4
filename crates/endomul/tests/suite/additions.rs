//! Additions in bulk, against the logarithms of their points.

use endomul::{Accumulator, Curve, ErrorKind, Multiplier, Points, Scalar, curves};

use crate::{kind, on_backends, on_twin};

fn scalar(n: i64) -> Scalar {
    n.to_string().parse().unwrap()
}

#[test]
fn equal_opposite_and_identity_points_add_in_every_lane() {
    for curve in Curve::all().filter(|curve| curve.model() != "kummer") {
        let multiples = Vec::from_iter((-8..=8).map(|n| curve.generator().mul_vartime(&scalar(n))));
        let twin = ["secp256k1", "fourq"].contains(&curve.name()).then(|| on_twin(curve));
        for curve in on_backends(curve).chain(twin) {
            let m = Multiplier::new(curve, Default::default()).unwrap();
            let list = |logarithm: &dyn Fn(i64) -> i64| {
                Points::from_points(curve, (0..83).map(|i| multiples[(8 + logarithm(i)) as usize]))
                    .unwrap()
            };
            let (left, right) = (|i: i64| i % 9 - 4, |i: i64| i / 9 % 9 - 4);
            let sums = list(&|i| left(i) + right(i));
            assert_eq!(m.add_each(&list(&left), &list(&right)), Ok(sums.clone()), "{curve}");
            assert_eq!(m.add_batch(&list(&left), &multiples[11]), Ok(list(&|i| left(i) + 3)));
            let total = curve.generator() * scalar((0..83).map(|i| left(i) + right(i)).sum());
            assert_eq!(m.add_up(&sums), Ok(total), "{curve}");
            #[cfg(feature = "rayon")]
            assert_eq!(m.parallel().add_up(&sums), Ok(total), "{curve}");
            assert_eq!(m.add_up(&Points::new(curve)), Ok(curve.identity()));

            // The first addend is on the default backend.
            let mut chain = Accumulator::new(&curve.identity()).unwrap();
            for point in [multiples[8]].into_iter().chain(sums.iter()) {
                chain.add(&Accumulator::new(&point).unwrap()).unwrap();
            }
            chain.add(&Accumulator::new(&multiples[9]).unwrap()).unwrap();
            assert_eq!((-chain).to_point(), -total.try_add(&multiples[9]).unwrap(), "{curve}");
        }
    }
}

#[test]
fn lists_that_do_not_belong_together_are_refused() {
    let list =
        |curve: Curve, count| Points::from_points(curve, vec![curve.generator(); count]).unwrap();
    let (curve, other) = (curves::PALLAS, curves::VESTA);
    let m = Multiplier::new(curve, Default::default()).unwrap();
    assert_eq!(kind(m.add_each(&list(curve, 2), &list(curve, 3))), Some(ErrorKind::Lengths));
    assert_eq!(kind(m.add_each(&list(curve, 2), &list(other, 2))), Some(ErrorKind::CurveMismatch));
    assert_eq!(
        kind(m.add_batch(&list(curve, 0), &other.generator())),
        Some(ErrorKind::CurveMismatch)
    );
    assert_eq!(kind(m.add_up(&list(other, 1))), Some(ErrorKind::CurveMismatch));
    for curve in Curve::all().filter(|curve| curve.model() == "kummer") {
        let m = Multiplier::new(curve, Default::default()).unwrap();
        assert_eq!(kind(m.add_up(&list(curve, 1))), Some(ErrorKind::NoAddition));
        assert_eq!(kind(m.add_each(&list(curve, 1), &list(curve, 1))), Some(ErrorKind::NoAddition));
        assert_eq!(kind(Accumulator::new(&curve.generator())), Some(ErrorKind::NoAddition));
    }
}
