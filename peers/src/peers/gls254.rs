//! crrl's GLS254. Encoding is its way to an affine point, and it never shows x and y.

use crrl::field::GFb254 as Element;
use crrl::gls254::{Point, Scalar};
use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry};
use crate::case::{Case, Coordinates, le_bytes};
use crate::job::{Job, per_case};

const U: Element = Element::w64le(0, 0, 1, 0);
const B: Element = Element::w64le(1 << 27 | 1, 0, 0, 0);

pub fn entries() -> Vec<Entry> {
    let entry = |call, prepare| Entry::mul("gls254", "crrl", call, CONSTANT_TIME, prepare);
    vec![entry("Point * Scalar", mul), entry("mulgen", mul_base).of("mul_base")]
}

fn mul(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        |case| (point(case), scalar(case)),
        |(point, scalar)| (point * scalar).encode(),
        coordinates,
    )
}

fn mul_base(cases: &[Case]) -> Box<dyn Job> {
    per_case(cases, scalar, |k| Point::mulgen(k).encode(), coordinates)
}

fn scalar(case: &Case) -> Scalar {
    Scalar::decode_reduce(&le_bytes::<32>(&case.scalar))
}

/// Its bytes are those of w = l^2 + u, where l = x + y/x.
fn point(case: &Case) -> Point {
    let element =
        |i: usize| Element::decode(&le_bytes::<32>(&(&case.point[i + 1] << 128 | &case.point[i])));
    let [x, y] = [0, 2].map(|i| element(i).expect("an element in range"));
    Point::decode(&((x + y / x).square() + U).encode()).expect("a point of the subgroup")
}

/// x^2 is the root of X^2 + d X + b whose trace is 1, for d = l^2 + l + u.
fn coordinates(bytes: [u8; 32]) -> Coordinates {
    let l = (Element::decode(&bytes).expect("an element in range") + U).sqrt();
    let d = l.square() + l + U;
    let root = d * (B / d.square()).qsolve();
    let x = if root.trace() == 1 { root } else { root + d }.sqrt();
    [x, x * (l + x)]
        .map(Element::encode)
        .as_flattened()
        .chunks(16)
        .map(BigUint::from_bytes_le)
        .collect()
}
