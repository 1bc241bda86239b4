//! FourQlib, as built by the `fourq` crate, whose own interface hides the coordinates.

use std::array;

// Naming the crate links its C library.
#[cfg(feature = "fourq")]
use fourq as _;

use super::{CONSTANT_TIME, Entry};
use crate::case::{Case, le_bytes};
use crate::job::{Job, per_case};

/// `point_affine`: x.c0, x.c1, y.c0, y.c1.
type Point = [u128; 4];

/// Four 64-bit words, least significant first.
#[repr(C, align(8))]
struct Scalar([u8; 32]);

unsafe extern "C" {
    fn ecc_mul(point: &Point, scalar: &Scalar, product: &mut Point, clear_cofactor: bool) -> bool;
    fn ecc_mul_fixed(scalar: &Scalar, product: &mut Point) -> bool;
}

pub fn entries() -> Vec<Entry> {
    let entry = |call, prepare| Entry::mul("fourq", "FourQlib", call, CONSTANT_TIME, prepare);
    vec![entry("ecc_mul", mul), entry("ecc_mul_fixed", mul_base).of("mul_base")]
}

fn mul(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        |case| {
            let point = array::from_fn(|i| u128::from_le_bytes(le_bytes(&case.point[i])));
            (point, Scalar(le_bytes(&case.scalar)))
        },
        |(point, scalar)| {
            let mut product = Point::default();
            // SAFETY: the types have the layouts of the C ones, and only `product` is written.
            let on_curve = unsafe { ecc_mul(point, scalar, &mut product, false) };
            assert!(on_curve, "FourQlib refused a point");
            product
        },
        |product| product.map(Into::into).into(),
    )
}

fn mul_base(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        |case| Scalar(le_bytes(&case.scalar)),
        |scalar| {
            let mut product = Point::default();
            // SAFETY: as in `mul`.
            unsafe { ecc_mul_fixed(scalar, &mut product) };
            product
        },
        |product| product.map(Into::into).into(),
    )
}
