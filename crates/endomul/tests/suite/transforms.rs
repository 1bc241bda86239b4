//! Transforms of known multiples of the generator, against the same sums on their logarithms.
#![cfg(feature = "alloc")]

use endomul::{Curve, ErrorKind, Multiplier, Points, Scalar};
use num_bigint::BigUint;

use crate::{defaults, kind, on_backends, on_twin};

fn scalar(k: &BigUint) -> Scalar {
    Scalar::from_be_bytes(&k.to_bytes_be()).unwrap()
}

fn order(curve: Curve) -> BigUint {
    BigUint::from_bytes_be(&curve.order_be_bytes())
}

/// The longest transform up to `most`, and its root.
fn longest(curve: Curve, most: usize) -> (usize, BigUint) {
    let (r, units) = (order(curve), order(curve) - 1u8);
    let len = most.min(1 << units.trailing_zeros().unwrap().min(20));
    let nonsquare = (2u32..).map(BigUint::from).find(|g| g.modpow(&(&units >> 1), &r) == units);
    (len, nonsquare.unwrap().modpow(&(&units / len), &r))
}

/// Ordinary points, and those whose butterflies meet equal points, opposite ones and the identity.
fn inputs(curve: Curve, len: usize, root: &BigUint) -> [Vec<BigUint>; 4] {
    let r = &order(curve);
    let each = |log: &dyn Fn(usize) -> BigUint| (0..len).map(|i| log(i) % r).collect();
    [
        each(&|i| BigUint::from(i + 3).pow(200)),
        each(&|_| 5u8.into()),
        each(&|i| root.modpow(&(3 * i).into(), r)),
        each(&|i| [0u8.into(), r - 1u8, 1u8.into()][i % 3].clone()),
    ]
}

pub fn check(curve: Curve, multipliers: &[Multiplier], most: usize) {
    let ((len, root), r) = (longest(curve, most), order(curve));
    let powers: Vec<_> = (0..len).map(|i| root.modpow(&i.into(), &r)).collect();
    let plain = defaults(curve.with_backend(endomul::backends().next().unwrap()).unwrap())[0];
    let points = |logs: &[BigUint]| plain.mul_base_each(logs.iter().map(scalar));
    for logs in inputs(curve, len, &root) {
        let sum =
            |j: usize| logs.iter().enumerate().map(|(i, log)| log * &powers[i * j % len]).sum();
        let (input, output) = (points(&logs), points(&Vec::from_iter((0..len).map(sum))));
        for multiplier in multipliers {
            let place = format!("{multiplier:?} on {}, {len} points", curve.backend());
            assert_eq!(multiplier.fft(&input, &scalar(&root)).unwrap(), output, "{place}");
            assert_eq!(multiplier.ifft(&output, &scalar(&root)).unwrap(), input, "{place}");
        }
    }
}

#[test]
fn every_curve_that_can_add() {
    for curve in Curve::all().filter(|curve| curve.model() != "kummer") {
        [1, 2, 8].into_iter().for_each(|most| check(curve, &defaults(curve), most));
    }
}

#[cfg(feature = "prime")]
#[test]
fn long_lists_on_every_backend() {
    for curve in [endomul::curves::BN254_G1, endomul::curves::BANDERSNATCH] {
        on_backends(curve).for_each(|curve| check(curve, &defaults(curve), 64));
        check(on_twin(curve), &defaults(on_twin(curve))[..1], 16);
        #[cfg(feature = "rayon")]
        check(curve, &[defaults(curve)[1].parallel()], 128);
    }
}

#[test]
fn bad_operands_are_errors() {
    for curve in Curve::all() {
        let (multiplier, g) = (defaults(curve)[0], curve.generator());
        let run = |len: usize, root: Scalar| {
            let points = Points::from_points(curve, vec![g; len]).unwrap();
            assert_eq!(multiplier.fft(&points, &root).err(), multiplier.ifft(&points, &root).err());
            multiplier.fft(&points, &root)
        };
        if curve.model() == "kummer" {
            assert_eq!(kind(run(1, 1.into())), Some(ErrorKind::NoAddition));
            continue;
        }
        for len in [0, 3, 6] {
            assert!(run(len, 1.into()).unwrap_err().to_string().contains("power of two"));
        }
        // Too small an order, too large a one, and none.
        let minus = || -Scalar::from(1);
        for (len, root) in [(2, 1.into()), (4, minus()), (1, minus()), (2, 0.into()), (2, 2.into())]
        {
            assert_eq!(kind(run(len, root)), Some(ErrorKind::Transform), "{len} on {curve}");
        }
        if let Some(other) = Curve::all().find(|other| *other != curve) {
            let strays = Points::from_points(other, [other.generator()]).unwrap();
            assert_eq!(kind(multiplier.fft(&strays, &1.into())), Some(ErrorKind::CurveMismatch));
        }
    }
}
