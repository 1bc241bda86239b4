//! Laws that hold on every curve, on seeded inputs.

use endomul::{Curve, ErrorKind, Format, Method, Multiplier, Scalar};
use num_bigint::{BigInt, Sign};
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

use crate::{every_curve, multipliers, windowed_multipliers};

pub fn order(curve: Curve) -> BigInt {
    BigInt::from_bytes_be(Sign::Plus, &curve.order_be_bytes())
}

pub fn scalar(value: &BigInt) -> Scalar {
    value.to_string().parse().unwrap()
}

pub fn integer(hex: &str) -> BigInt {
    BigInt::parse_bytes(hex.replace("0x", "").as_bytes(), 16).unwrap()
}

pub fn random(rng: &mut ChaCha8Rng, bytes: usize) -> BigInt {
    let mut buffer = vec![0; bytes];
    rng.fill_bytes(&mut buffer);
    BigInt::from_signed_bytes_le(&buffer)
}

#[test]
fn products_are_linear_and_round_trip() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for curve in every_curve() {
        let g = curve.generator();
        assert!((g * scalar(&order(curve))).is_identity());
        for bytes in [1, 20, 33, 200] {
            let (a, b) = (random(rng, bytes), random(rng, bytes));
            let (p, q) = (g * scalar(&a), g * scalar(&b));
            assert_eq!(p * scalar(&b), g * scalar(&(&a * &b)), "{curve}");
            assert_eq!(-p, g * -scalar(&a), "{curve}");
            for (other, multiple) in
                [(q, &a + &b), (p, &a + &a), (-p, BigInt::ZERO), (curve.identity(), a.clone())]
            {
                let sum = p.try_add(&other).map_err(|error| error.kind());
                let expected = if curve.model() == "kummer" {
                    Err(ErrorKind::NoAddition)
                } else {
                    Ok(g * scalar(&multiple))
                };
                assert_eq!(sum, expected, "{curve}");
            }
            for point in [p, curve.identity()] {
                assert_eq!(curve.parse_point(&point.to_string()), Ok(point));
                for format in [Format::Compressed, Format::Uncompressed] {
                    assert_eq!(curve.decode(&point.encode(format)), Ok(point));
                }
            }
        }
    }
}

#[test]
fn parts_add_up_to_the_scalar() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for curve in Curve::all() {
        for multiplier in multipliers(curve) {
            for bytes in [1, 16, 32, 512] {
                let k = random(rng, bytes);
                let parts = multiplier.split_vartime(&scalar(&k));
                let sum: BigInt = parts
                    .iter()
                    .map(|part| integer(part.value()) * integer(part.eigenvalue()))
                    .sum();
                assert_eq!((sum - k) % order(curve), BigInt::ZERO, "{multiplier:?}");
            }
        }
    }
}

/// The last additions of a loop meet equal, opposite and empty operands on these scalars.
#[test]
fn small_combinations_of_the_eigenvalues_are_right() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    // A Kummer surface has no additions, and no second method to compare with.
    for curve in Curve::all().filter(|curve| curve.model() != "kummer") {
        let plain = Multiplier::new_vartime(curve, Method::named("double-and-add")).unwrap();
        let parts =
            Multiplier::new(curve, Method::default()).unwrap().split_vartime(&Scalar::from(1));
        let narrow = windowed_multipliers(curve)
            .filter(|(width, _)| *width <= 2)
            .map(|(_, multiplier)| multiplier);
        let all: Vec<_> = narrow.chain(multipliers(curve)).collect();
        for round in 0..24 {
            let reach = [1, 2, 6, 62][round % 4];
            let mut coefficient = || (rng.next_u32() % (2 * reach + 1)) as i32 - reach as i32;
            let k = scalar(
                &parts.iter().take(8).map(|part| coefficient() * integer(part.eigenvalue())).sum(),
            );
            let expected = plain.mul(&curve.generator(), &k);
            for multiplier in &all {
                assert_eq!(
                    multiplier.mul(&curve.generator(), &k),
                    expected,
                    "{multiplier:?}, round {round}"
                );
            }
        }
    }
}

#[test]
fn damaged_encodings_are_refused_or_canonical() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for curve in Curve::all() {
        for format in [Format::Compressed, Format::Uncompressed] {
            let good = curve.generator().encode(format);
            for round in 0..32 {
                let mut bytes = good.to_vec();
                let at =
                    [0, good.len() - 1, rng.next_u32() as usize % good.len()][(round / 8).min(2)];
                bytes[at] ^= 1 << (round % 8);
                if let Ok(point) = curve.decode(&bytes) {
                    assert_eq!(*point.encode(format), bytes, "{curve}");
                    assert_ne!(point, curve.generator());
                }
            }
        }
    }
}
