//! halo2curves, the one constant-time peer on BN254.

use halo2curves::CurveAffine;
use halo2curves::bn256::{G1Affine, G2Affine};
use halo2curves::ff::PrimeField;
use halo2curves::group::Curve;
use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry};
use crate::case::{Case, le_bytes};
use crate::job::{Job, per_case};

/// An element's representation is this many little-endian bytes for each of its parts.
const PART_BYTES: usize = 32;

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::mul("bn254-g1", "halo2curves", "G1Affine * Fr", CONSTANT_TIME, mul::<G1Affine>),
        Entry::mul("bn254-g2", "halo2curves", "G2Affine * Fr", CONSTANT_TIME, mul::<G2Affine>),
    ]
}

fn mul<A: CurveAffine<Base: PrimeField>>(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        |case| {
            let (x, y) = case.point.split_at(case.point.len() / 2);
            let point = A::from_xy(element(x), element(y)).expect("a point on the curve");
            (point, element::<A::ScalarExt>(std::slice::from_ref(&case.scalar)))
        },
        |&(point, scalar)| (point * scalar).to_affine(),
        |product| {
            let xy = product.coordinates().expect("a product other than the identity");
            let bytes = [xy.x().to_repr().as_ref(), xy.y().to_repr().as_ref()].concat();
            bytes.chunks(PART_BYTES).map(BigUint::from_bytes_le).collect()
        },
    )
}

fn element<F: PrimeField>(parts: &[BigUint]) -> F {
    let bytes: Vec<u8> = parts.iter().flat_map(le_bytes::<PART_BYTES>).collect();
    let mut repr = F::Repr::default();
    repr.as_mut().copy_from_slice(&bytes);
    F::from_repr(repr).expect("a reduced element")
}
