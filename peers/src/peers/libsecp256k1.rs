//! libsecp256k1, through the `secp256k1` crate.

use num_bigint::BigUint;
use secp256k1::constants::CURVE_ORDER;
use secp256k1::{Message, PublicKey, Scalar, Secp256k1, SecretKey, ecdh, ecdsa, ffi};

use super::{CONSTANT_TIME, Entry, VARIABLE_TIME};
use crate::case::{Case, Coordinates, be_bytes};
use crate::job::{Job, per_case, per_pair};

pub fn entries() -> Vec<Entry> {
    let entry = |call, ct, prepare| Entry::mul("secp256k1", "libsecp256k1", call, ct, prepare);
    vec![
        entry("ecdh", CONSTANT_TIME, shared_point),
        entry("mul_tweak", VARIABLE_TIME, mul_tweak),
        entry("ec_pubkey_create", CONSTANT_TIME, mul_base).of("mul_base"),
        entry("ecdsa_verify", VARIABLE_TIME, verify).of("mul_double"),
        entry("ec_pubkey_parse", VARIABLE_TIME, decode).of("decode"),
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
        read,
    )
}

/// Through the C interface, because the safe one also re-randomises the context.
fn mul_base(cases: &[Case]) -> Box<dyn Job> {
    let context = Secp256k1::new();
    per_case(
        cases,
        |case| be_bytes::<32>(&case.scalar),
        // SAFETY: the context is alive, the scalar has 32 bytes, and the key is written before use.
        move |scalar| unsafe {
            let (context, mut product) = (context.ctx().as_ptr(), ffi::PublicKey::new());
            assert_eq!(ffi::secp256k1_ec_pubkey_create(context, &mut product, scalar.as_ptr()), 1);
            PublicKey::from(product)
        },
        read,
    )
}

/// The library offers aG + bP only inside a verification, which inverts a scalar but not Z. So this
/// verifies a signature that is valid just if aG + bP has the x of the point that it then reports.
fn verify(cases: &[Case]) -> Box<dyn Job> {
    let order = BigUint::from_bytes_be(&CURVE_ORDER);
    per_pair(
        cases,
        |a, case| {
            let (point, b) = parse(case);
            let scalar = Scalar::from_be_bytes(be_bytes(a)).expect("a reduced scalar");
            let sum = point.mul_tweak(&b.into()).and_then(|product| product.add_exp_tweak(&scalar));
            let sum = sum.expect("a sum other than the identity");
            // Verifying computes (z/s)G + (r/s)P.
            let r = &read(sum)[0] % &order;
            let s = &r * case.scalar.modinv(&order).expect("a scalar other than zero") % &order;
            let message = Message::from_digest(be_bytes(&(a * &s % &order)));
            let bytes = [be_bytes::<32>(&r), be_bytes(&s)].concat();
            let mut signature = ecdsa::Signature::from_compact(&bytes).expect("reduced numbers");
            signature.normalize_s();
            (signature, message, point, sum)
        },
        |(signature, message, point, sum)| {
            ecdsa::verify(signature, *message, point).expect("a valid signature");
            *sum
        },
        read,
    )
}

fn decode(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        |case| parse(case).0.serialize(),
        |bytes| PublicKey::from_slice(bytes).expect("a point on the curve"),
        read,
    )
}

fn read(point: PublicKey) -> Coordinates {
    coordinates(&point.serialize_uncompressed()[1..])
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
