//! libsecp256k1, through the `secp256k1` crate.

use num_bigint::BigUint;
use secp256k1::{PublicKey, Scalar, SecretKey, ecdh};

use super::{CONSTANT_TIME, Entry, VARIABLE_TIME};
use crate::case::{Case, Coordinates, be_bytes};
use crate::job::{Job, per_case};

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::mul("secp256k1", "libsecp256k1", "ecdh", CONSTANT_TIME, shared_point),
        Entry::mul("secp256k1", "libsecp256k1", "mul_tweak", VARIABLE_TIME, mul_tweak),
    ]
}

/// ECDH without its hash.
fn shared_point(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        parse,
        |(point, scalar)| ecdh::shared_secret_point(point, scalar),
        |xy| coordinates(&xy),
    )
}

fn mul_tweak(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        |case| {
            let (point, scalar) = parse(case);
            (point, Scalar::from(scalar))
        },
        |(point, scalar)| point.mul_tweak(scalar).expect("a scalar other than zero"),
        |product| coordinates(&product.serialize_uncompressed()[1..]),
    )
}

fn parse(case: &Case) -> (PublicKey, SecretKey) {
    let sec1 =
        [&[4][..], &be_bytes::<32>(&case.point[0]), &be_bytes::<32>(&case.point[1])].concat();
    (
        PublicKey::from_slice(&sec1).expect("a point on the curve"),
        SecretKey::from_secret_bytes(be_bytes(&case.scalar)).expect("a reduced scalar, not zero"),
    )
}

fn coordinates(xy: &[u8]) -> Coordinates {
    xy.chunks(32).map(BigUint::from_bytes_be).collect()
}
