//! AWS-LC's X25519, the yardstick for curves that no other library implements.

use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry};
use crate::case::{Case, le_bytes};
use crate::job::{Job, per_case};

pub fn entries() -> Vec<Entry> {
    vec![Entry::mul("x25519", "AWS-LC", "X25519", CONSTANT_TIME, x25519)]
}

fn x25519(cases: &[Case]) -> Box<dyn Job> {
    // SAFETY: it has no preconditions. It detects the CPU features that select the assembly.
    unsafe { aws_lc_sys::CRYPTO_library_init() };
    per_case(
        cases,
        |case| (le_bytes::<32>(&case.scalar), le_bytes::<32>(&case.point[0])),
        |(scalar, u)| {
            let mut product = [0; 32];
            // SAFETY: each of the three buffers holds 32 bytes.
            unsafe { aws_lc_sys::X25519(product.as_mut_ptr(), scalar.as_ptr(), u.as_ptr()) };
            product
        },
        |product| vec![BigUint::from_bytes_le(&product)],
    )
}
