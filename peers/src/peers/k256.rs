//! RustCrypto's k256, the one peer that hashes to secp256k1 by the RFC's suite.

use k256::elliptic_curve::point::AffineCoordinates;
use k256::hash2curve::GroupDigest;
use k256::{AffinePoint, Secp256k1};
use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry};
use crate::case::{Case, DST};
use crate::job::{Job, per_case};

pub fn entries() -> Vec<Entry> {
    vec![Entry::mul("secp256k1", "k256", "hash_from_bytes", CONSTANT_TIME, hash).of("hash")]
}

fn hash(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        Case::message,
        |message| Secp256k1::hash_from_bytes(&[message], &[DST]).expect("a short tag").to_affine(),
        |point: AffinePoint| [point.x(), point.y()].map(|c| BigUint::from_bytes_be(&c)).into(),
    )
}
