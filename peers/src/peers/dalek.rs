//! curve25519-dalek, which takes its AVX2 or IFMA backend where it can.

use curve25519_dalek::Scalar;
use curve25519_dalek::edwards::{CompressedEdwardsY, EdwardsPoint};
use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry};
use crate::case::{Case, Coordinates, le_bytes};
use crate::job::{self, Job, per_case};

pub fn entries() -> Vec<Entry> {
    let entry =
        |call, prepare| Entry::mul("ed25519", "curve25519-dalek", call, CONSTANT_TIME, prepare);
    vec![
        entry("EdwardsPoint * Scalar", mul),
        entry("*, compress_batch_alloc", mul_batch).of("mul_batch"),
    ]
}

/// Compressing is its way to an affine point.
fn mul(cases: &[Case]) -> Box<dyn Job> {
    per_case(cases, parse, |(point, scalar)| (point * scalar).compress(), coordinates)
}

fn mul_batch(cases: &[Case]) -> Box<dyn Job> {
    let call = |points: &[EdwardsPoint], scalar: &Scalar| {
        EdwardsPoint::compress_batch_alloc(&Vec::from_iter(
            points.iter().map(|point| point * scalar),
        ))
    };
    job::batch(cases, parse, call, coordinates)
}

fn parse(case: &Case) -> (EdwardsPoint, Scalar) {
    let mut bytes = le_bytes::<32>(&case.point[1]);
    bytes[31] |= u8::from(case.point[0].bit(0)) << 7;
    let point = CompressedEdwardsY(bytes).decompress().expect("a point on the curve");
    (point, Scalar::from_bytes_mod_order(le_bytes(&case.scalar)))
}

/// The library never shows x, so this solves the curve's equation for it.
fn coordinates(point: CompressedEdwardsY) -> Coordinates {
    let (one, mut y) = (BigUint::from(1u8), BigUint::from_bytes_le(point.as_bytes()));
    let (p, is_odd) = ((&one << 255u32) - 19u8, y.bit(255));
    y.set_bit(255, false);
    // x^2 = (y^2 - 1)/(d y^2 + 1), with d = -121665/121666.
    let denominator = (&y * &y * (&p - 121_665u32) + 121_666u32) % &p;
    let square =
        (&y * &y + &p - &one) * 121_666u32 * denominator.modinv(&p).expect("it is not 0") % &p;
    let mut x = square.modpow(&((&p + 3u8) >> 3u8), &p);
    if &x * &x % &p != square {
        x = x * BigUint::from(2u8).modpow(&(&p >> 2u8), &p) % &p;
    }
    vec![if x.bit(0) == is_odd { x } else { p - x }, y]
}
