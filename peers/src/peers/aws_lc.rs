//! AWS-LC's P-256, and its X25519, which is the yardstick for curves that no other library implements.

use std::ptr::{null, null_mut};

use aws_lc_sys::*;
use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry};
use crate::case::{Case, be_bytes, le_bytes};
use crate::job::{Job, per_case};

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::mul("x25519", "AWS-LC", "X25519", CONSTANT_TIME, x25519),
        Entry::mul("p256", "AWS-LC", "EC_POINT_mul", CONSTANT_TIME, p256),
    ]
}

/// The library's objects last until the program ends.
fn p256(cases: &[Case]) -> Box<dyn Job> {
    // SAFETY: these have no preconditions.
    let (group, product) = unsafe {
        CRYPTO_library_init();
        (EC_group_p256(), EC_POINT_new(EC_group_p256()))
    };
    let parse = move |case: &Case| {
        let bytes =
            [&[4][..], &be_bytes::<32>(&case.point[0]), &be_bytes::<32>(&case.point[1])].concat();
        // SAFETY: each buffer has the length that is given with it.
        unsafe {
            let point = EC_POINT_new(group);
            assert_eq!(
                EC_POINT_oct2point(group, point, bytes.as_ptr(), bytes.len(), null_mut()),
                1
            );
            (point, BN_bin2bn(be_bytes::<32>(&case.scalar).as_ptr(), 32, null_mut()))
        }
    };
    let call = move |&(point, scalar): &(*mut EC_POINT, *mut BIGNUM)| {
        let (mut bytes, form) = ([0; 65], point_conversion_form_t::POINT_CONVERSION_UNCOMPRESSED);
        // SAFETY: the objects are alive, and an uncompressed point takes 65 bytes.
        unsafe {
            EC_POINT_mul(group, product, null(), point, scalar, null_mut());
            EC_POINT_point2oct(group, product, form, bytes.as_mut_ptr(), bytes.len(), null_mut());
        }
        bytes
    };
    per_case(cases, parse, call, |bytes| {
        bytes[1..].chunks(32).map(BigUint::from_bytes_be).collect()
    })
}

fn x25519(cases: &[Case]) -> Box<dyn Job> {
    // SAFETY: it has no preconditions. It detects the CPU features that select the assembly.
    unsafe { CRYPTO_library_init() };
    per_case(
        cases,
        |case| (le_bytes::<32>(&case.scalar), le_bytes::<32>(&case.point[0])),
        |(scalar, u)| {
            let mut product = [0; 32];
            // SAFETY: each of the three buffers holds 32 bytes.
            unsafe { X25519(product.as_mut_ptr(), scalar.as_ptr(), u.as_ptr()) };
            product
        },
        |product| vec![BigUint::from_bytes_le(&product)],
    )
}
