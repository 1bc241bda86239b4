//! The conventions of `ff` and `group`, on every curve that has a type.

use endomul::typed::ff::{Field, PrimeField};
use endomul::typed::*;
use endomul::{Format, Point};
use group::{Curve, CurveAffine, Group, GroupEncoding, UncompressedEncoding};
use num_bigint::BigUint;
use subtle::{Choice, ConditionallySelectable};
use zeroize::Zeroize;

use crate::rng;

fn integer<F: PrimeField>(x: F) -> BigUint {
    BigUint::from_bytes_le(x.to_repr().as_ref())
}

fn from_integer<F: PrimeField>(x: &BigUint) -> Option<F> {
    let mut repr = F::Repr::default();
    repr.as_mut().iter_mut().zip(x.to_bytes_le()).for_each(|(byte, value)| *byte = value);
    F::from_repr(repr).into()
}

/// The primes that divide r - 1, if they are known.
fn factors(curve: endomul::Curve) -> Option<Vec<BigUint>> {
    let mut lines = include_str!("../factors.txt").lines();
    let line = lines.find_map(|line| line.strip_prefix(curve.name())?.strip_prefix(' '))?;
    Some(line.split(' ').map(|q| q.parse().unwrap()).collect())
}

fn constants<F: PrimeField>(curve: endomul::Curve) {
    let r = &BigUint::from_bytes_be(&curve.order_be_bytes());
    let (order, one, g) = (&(r - 1u8), &BigUint::from(1u8), integer(F::MULTIPLICATIVE_GENERATOR));
    assert_eq!(F::MODULUS, format!("{r:#x}"));
    assert_eq!((F::NUM_BITS, F::CAPACITY + 1), (r.bits() as u32, r.bits() as u32));
    assert_eq!(Some(F::S.into()), order.trailing_zeros());
    assert_eq!([F::ZERO, F::default(), F::ONE].map(integer), [0u8, 0, 1].map(BigUint::from));
    assert_eq!(F::TWO_INV.double(), F::ONE);
    assert_eq!(integer(F::ROOT_OF_UNITY), g.modpow(&(order >> F::S), r));
    assert_eq!(F::ROOT_OF_UNITY * F::ROOT_OF_UNITY_INV, F::ONE);
    assert_eq!(integer(F::DELTA), g.modpow(&(one << F::S), r));
    assert_eq!(g.modpow(&(order / 2u8), r), *order);
    assert_eq!((from_integer(order), from_integer::<F>(r)), (Some(-F::ONE), None));
    let Some(factors) = factors(curve) else { return assert_eq!(curve.name(), "sect571k1") };
    let mut rest = order.clone();
    for q in &factors {
        assert_ne!(g.modpow(&(order / q), r), *one, "{curve}: {g} is no generator");
        while &rest % q == BigUint::ZERO {
            rest /= q;
        }
    }
    assert_eq!(rest, *one);
}

fn arithmetic<F: PrimeField>() {
    let (rng, r) = (&mut rng(), &(integer(-F::ONE) + 1u8));
    let values = [F::ZERO, F::ONE, -F::ONE, F::from(u64::MAX), F::random(rng), F::random(rng)];
    assert_eq!(integer(values[3]), u64::MAX.into());
    assert!(integer(values[4]).bits() + 16 > r.bits());
    for a in values {
        let x = &integer(a);
        for (b, y) in values.map(|b| (b, integer(b))) {
            assert_eq!(
                [a + b, a - b, a * b].map(integer),
                [x + &y, x + r - &y, x * &y].map(|z| z % r)
            );
            assert_eq!(a == b, *x == y);
        }
        assert_eq!((a.square(), a.double(), bool::from(a.is_odd())), (a * a, a + a, x.bit(0)));
        assert_eq!(from_integer(x), Some(a));
        let (nonzero, other) = (a != F::ZERO, a.square() * F::MULTIPLICATIVE_GENERATOR);
        assert_eq!(a.invert().map(|inverse| inverse * a).into_option(), nonzero.then_some(F::ONE));
        assert_eq!(a.square().sqrt().unwrap().square(), a.square());
        assert_eq!(bool::from(other.sqrt().is_none()), nonzero);
        let (is_square, root) = F::sqrt_ratio(&a.cube(), &a);
        assert!(bool::from(is_square) && root.square() == a.square());
    }
    assert_eq!(values[1..3].iter().sum::<F>(), F::ZERO);
    assert_eq!(values[1..3].iter().product::<F>(), -F::ONE);
}

fn points<C: StandardCurve>() {
    let (g, none) = (Projective::<C>::generator(), Projective::<C>::identity());
    let k = Scalar::<C::Order>::random(&mut rng());
    let p = g * k;
    assert_eq!(Point::from(p.to_affine()), C::CURVE.generator() * endomul::Scalar::from(k));
    assert_eq!(Scalar::from(&-endomul::Scalar::from(k)), -k);
    assert_eq!(Projective::mul_by_generator(&k), p);
    assert_eq!([none * k, p * Scalar::ZERO, p + -p, none.double(), -none], [none; 5]);
    assert_eq!([p + p, p + p.to_affine(), p * Scalar::from(2)], [p.double(); 3]);
    assert_eq!([p + none, none + p, p - Affine::identity()], [p; 3]);
    assert!(p != none && p != -p && bool::from(none.is_identity() & !p.is_identity()));
    assert_eq!([p, g, none].iter().sum::<Projective<C>>(), g * (k + Scalar::ONE));
    assert_eq!([0, 1].map(|bit| Projective::conditional_select(&g, &p, Choice::from(bit))), [g, p]);

    // A random point whose logarithm followed from the seed would bind nothing as a Pedersen base.
    let random = Projective::<C>::random(&mut rng());
    assert!(random != p && random != -p && random != none, "{}", C::CURVE);
    assert_eq!(C::CURVE.decode(random.to_bytes().as_ref()), Ok(random.to_affine().into()));

    let (all, mut affine) = ([p, none, -p.double()], [Affine::generator(); 3]);
    Projective::batch_normalize(&all, &mut affine);
    for (point, affine) in all.into_iter().zip(affine) {
        assert_eq!((point.to_affine(), affine.to_curve()), (affine, point));
        assert_eq!(-affine, (-point).to_affine());
        assert_eq!(Affine::try_from(Point::from(affine)), Ok(affine));
        assert_eq!(Projective::from_bytes(&point.to_bytes()).into_option(), Some(point));
        assert_eq!(
            Affine::from_uncompressed(&affine.to_uncompressed()).into_option(),
            Some(affine)
        );
    }
    assert_eq!(g.to_bytes().as_ref(), &*C::CURVE.generator().encode(Format::Compressed));
    let mut bytes = affine[0].to_uncompressed();
    bytes.as_mut()[5] ^= 1;
    assert!(bool::from(Affine::<C>::from_uncompressed_unchecked(&bytes).is_none()));

    let mut secrets = (k, p, affine[0]);
    secrets.zeroize();
    assert_eq!(secrets, (Scalar::ZERO, none, Affine::identity()));
}

macro_rules! each_type {
    ($($(#[$only:meta])* $name:ident),+) => {
        #[test]
        fn every_type_keeps_the_conventions() {
            let mut covered = Vec::new();
            $($(#[$only])* {
                type Order = <$name as StandardCurve>::Order;
                constants::<Scalar<Order>>(Order::CURVE);
                arithmetic::<Scalar<Order>>();
                points::<$name>();
                covered.push($name::CURVE);
            })+
            for curve in endomul::Curve::all().filter(|curve| curve.is_standard()) {
                assert!(covered.contains(&curve), "{curve} is missing here");
            }
        }
    };
}
each_type!(
    Bandersnatch, Bls12_381G1, Bls12_381G2, Bn254G1, Bn254G2, Fourq, Pallas, Vesta, Wtls9,
    Secp160k1, Secp192k1, Secp224k1, Secp256k1, Sect163k1, Sect163r1, Sect193r1, Sect233k1,
    Sect239k1, Sect283k1, Sect283r1, Sect409k1, Sect571k1, P256, Ed25519, Grumpkin, Secq256k1,
    Bls12_377G1, Bls12_377G2, Bw6_761G1, Gls254
);

/// They take some 20,000 products, so one curve of each model runs them.
#[test]
fn the_tests_of_the_crate_group_pass() {
    fn run<C: StandardCurve>() {
        group::tests::curve_tests::<Projective<C>>();
        group::tests::random_uncompressed_encoding_tests::<Projective<C>>();
    }
    run::<Secp256k1>();
    run::<Fourq>();
    run::<Sect163k1>();
}

#[test]
fn only_unchecked_reading_takes_a_point_outside_the_subgroup() {
    // (0, 2) has order 3.
    let mut bytes = Repr([0; 48]);
    bytes.0[0] = 0x80;
    assert!(bool::from(Affine::<Bls12_381G1>::from_bytes(&bytes).is_none()));
    assert!(bool::from(Affine::<Bls12_381G1>::from_bytes_unchecked(&bytes).is_some()));
    // Zeros are the identity only where the encoding has a tag.
    assert!(bool::from(Affine::<Bls12_381G1>::from_bytes(&Repr::default()).is_none()));
    assert!(Affine::<Bls12_381G1>::try_from(Secp256k1::CURVE.generator()).is_err());
}

/// What generic code can see of a group, with each scalar as its product with the generator.
fn transcript<G: Group + GroupEncoding>() -> Vec<Vec<u8>> {
    let k = G::Scalar::from(3).pow([rand::Rng::next_u64(&mut rng())]);
    let scalars = [
        G::Scalar::ZERO,
        G::Scalar::TWO_INV,
        G::Scalar::MULTIPLICATIVE_GENERATOR,
        G::Scalar::ROOT_OF_UNITY,
        G::Scalar::ROOT_OF_UNITY_INV,
        G::Scalar::DELTA,
        G::Scalar::from(u64::from(G::Scalar::S << 16 | G::Scalar::CAPACITY)),
        k,
        k.invert().unwrap() - k,
    ];
    let products = scalars.map(|k| G::generator() * k);
    let all = products.into_iter().chain([products.iter().sum(), products[7].double() * k]);
    all.map(|point| point.to_bytes().as_ref().to_vec()).collect()
}

#[test]
fn generic_code_gives_what_it_gives_with_k256_and_bls12_381() {
    assert_eq!(transcript::<Projective<Secp256k1>>(), transcript::<k256::ProjectivePoint>());
    assert_eq!(transcript::<Projective<Bls12_381G1>>(), transcript::<bls12_381::G1Projective>());
    assert_eq!(transcript::<Projective<Bls12_381G2>>(), transcript::<bls12_381::G2Projective>());
}
