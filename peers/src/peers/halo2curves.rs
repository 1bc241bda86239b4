//! halo2curves, the one constant-time peer on BN254.

use halo2curves::CurveAffine;
use halo2curves::bn256::{G1Affine, G2Affine};
use halo2curves::ff::PrimeField;
use halo2curves::group::Curve;
use halo2curves::msm::msm_best;
use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry, VARIABLE_TIME};
use crate::case::{Case, Coordinates, le_bytes};
use crate::job::{self, Job, per_case};

/// An element's representation is this many little-endian bytes for each of its parts.
const PART_BYTES: usize = 32;

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::mul("bn254-g1", "halo2curves", "G1Affine * Fr", CONSTANT_TIME, mul::<G1Affine>),
        Entry::mul("bn254-g2", "halo2curves", "G2Affine * Fr", CONSTANT_TIME, mul::<G2Affine>),
        Entry::mul("bn254-g1", "halo2curves", "msm_best", VARIABLE_TIME, msm).of("msm"),
    ]
}

fn mul<A: CurveAffine<Base: PrimeField>>(cases: &[Case]) -> Box<dyn Job> {
    per_case(cases, parse::<A>, |&(point, scalar)| (point * scalar).to_affine(), coordinates)
}

fn msm(cases: &[Case]) -> Box<dyn Job> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    job::sum(
        cases,
        parse::<G1Affine>,
        move |points, scalars| pool.install(|| msm_best(scalars, points).to_affine()),
        coordinates,
    )
}

fn parse<A: CurveAffine<Base: PrimeField>>(case: &Case) -> (A, A::ScalarExt) {
    let (x, y) = case.point.split_at(case.point.len() / 2);
    let point = A::from_xy(element(x), element(y)).expect("a point on the curve");
    (point, element(std::slice::from_ref(&case.scalar)))
}

fn coordinates<A: CurveAffine<Base: PrimeField>>(point: A) -> Coordinates {
    let xy = point.coordinates().expect("a product other than the identity");
    let bytes = [xy.x().to_repr().as_ref(), xy.y().to_repr().as_ref()].concat();
    bytes.chunks(PART_BYTES).map(BigUint::from_bytes_le).collect()
}

fn element<F: PrimeField>(parts: &[BigUint]) -> F {
    let bytes: Vec<u8> = parts.iter().flat_map(le_bytes::<PART_BYTES>).collect();
    let mut repr = F::Repr::default();
    repr.as_mut().copy_from_slice(&bytes);
    F::from_repr(repr).expect("a reduced element")
}
