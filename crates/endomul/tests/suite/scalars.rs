//! Arithmetic modulo the order, against big integers.

use endomul::{Curve, ErrorKind, Scalar};
use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::kind;
use crate::properties::{random, scalar};

#[test]
fn every_curve_computes_modulo_its_order() {
    let rng = &mut ChaCha8Rng::seed_from_u64(19);
    for curve in Curve::all() {
        let (field, r) = (curve.scalars(), &BigUint::from_bytes_be(&curve.order_be_bytes()));
        let value = |k: Scalar| {
            let (big, little) = (field.to_be_bytes(&k), field.to_le_bytes(&k));
            assert!(
                big.iter().eq(little.iter().rev()) && big.len() == curve.order_be_bytes().len()
            );
            BigUint::from_bytes_be(&big)
        };
        let long = random(rng, 100).into_parts().1;
        let all = [BigUint::ZERO, 1u8.into(), r - 1u8, r.clone(), r / 2u8 + 1u8, long];
        for a in &all {
            for b in &all {
                let (x, y) = (&scalar(&a.clone().into()), &scalar(&b.clone().into()));
                assert_eq!(value(field.add(x, y)), (a + b) % r, "{curve}");
                assert_eq!(value(field.sub(x, y)), (a + r - b % r) % r, "{curve}");
                assert_eq!(value(field.mul(x, y)), a * b % r, "{curve}");
                assert_eq!(field.equal(x, y), a % r == b % r, "{curve}");
            }
            let x = &scalar(&a.clone().into());
            match a.modinv(r) {
                Some(inverse) => assert_eq!(field.invert(x).map(value), Ok(inverse)),
                None => assert_eq!(kind(field.invert(x)), Some(ErrorKind::NoInverse)),
            }
        }
    }
}

/// The system's generator has no seed, but this fails less than once in 2^100 runs.
#[cfg(feature = "load")]
#[test]
fn random_scalars_are_all_residues_but_zero() {
    let curve = Curve::from_toml(include_str!("../toys/tiny-prime.toml")).unwrap();
    let draw = |_| curve.scalars().to_be_bytes(&curve.scalars().random().unwrap())[0];
    let drawn = std::collections::BTreeSet::from_iter((0..12_000).map(draw));
    assert!(drawn.into_iter().eq(1..curve.order_be_bytes()[0]));
}
