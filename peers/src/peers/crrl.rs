//! crrl's secp256k1.

use crrl::field::GFsecp256k1 as Element;
use crrl::secp256k1::{Point, Scalar};
use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry, VARIABLE_TIME};
use crate::case::{Case, Coordinates, le_bytes};
use crate::job::{Job, per_case, per_pair};

pub fn entries() -> Vec<Entry> {
    let entry = |call, ct, prepare| Entry::mul("secp256k1", "crrl", call, ct, prepare);
    vec![
        entry("Point * Scalar", CONSTANT_TIME, mul),
        entry("mulgen", CONSTANT_TIME, mul_base).of("mul_base"),
        entry("mul_add_mulgen_vartime", VARIABLE_TIME, mul_double).of("mul_double"),
        entry("Point::decode", CONSTANT_TIME, decode).of("decode"),
    ]
}

fn mul(cases: &[Case]) -> Box<dyn Job> {
    let parse = |case: &Case| (point(case), scalar(&case.scalar));
    per_case(cases, parse, |(point, scalar)| (point * scalar).to_affine(), coordinates)
}

fn mul_base(cases: &[Case]) -> Box<dyn Job> {
    per_case(cases, |case| scalar(&case.scalar), |k| Point::mulgen(k).to_affine(), coordinates)
}

fn mul_double(cases: &[Case]) -> Box<dyn Job> {
    per_pair(
        cases,
        |a, case| (scalar(a), point(case), scalar(&case.scalar)),
        |(a, point, b)| point.mul_add_mulgen_vartime(b, a).to_affine(),
        coordinates,
    )
}

/// A decoded point has Z = 1, so it is affine already.
fn decode(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        |case| point(case).encode_compressed(),
        |bytes| Point::decode(bytes).expect("a point on the curve"),
        |point| coordinates(point.to_affine()),
    )
}

fn point(case: &Case) -> Point {
    let [x, y] = [0, 1].map(|i| Element::decode_reduce(&le_bytes::<32>(&case.point[i])));
    Point::from_affine(x, y).expect("a point on the curve")
}

fn scalar(value: &BigUint) -> Scalar {
    Scalar::decode_reduce(&le_bytes::<32>(value))
}

fn coordinates((x, y, _): (Element, Element, u32)) -> Coordinates {
    [x, y].map(|element| BigUint::from_bytes_le(&element.encode())).into()
}
