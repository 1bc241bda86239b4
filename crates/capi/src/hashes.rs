//! Hashing to curves.

use std::ffi::c_char;

use crate::curve::Curve;
use crate::pointers::{self, Output, handle, items};
use crate::products::{batch, only, room};
use crate::slots::Checked;
use crate::status::Status::{self, ENDOMUL_UNSUPPORTED};
use crate::status::{Result, fail, guard};

/// A hash-to-curve suite with its tag. It keeps the flags, encodings and thread count of its curve.
pub struct Hasher {
    curve: Curve,
    hasher: endomul::Hasher,
}

/// Prepares to hash by RFC 9380, under the domain separation tag `dst`. `suite` is an ID, or null
/// for the curve's that ends in `_RO_`. A failure stores null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_hasher_new(
    out: *mut *mut Hasher,
    curve: *const Curve,
    suite: *const c_char,
    dst: *const u8,
    dst_len: usize,
) -> Status {
    // SAFETY: the caller's contract.
    let make = || unsafe {
        let (curve, dst) = (handle("curve", curve)?, pointers::bytes("dst", dst, dst_len)?);
        let mut hasher = match endomul::Hasher::new(curve.slots.curve(), dst.as_slice()) {
            Err(error) if curve.slots.curve().suite().is_none() => {
                fail(ENDOMUL_UNSUPPORTED, error)?
            }
            other => other?,
        };
        if !suite.is_null() {
            hasher = hasher.with_suite(&pointers::string("suite", suite)?.to_string_lossy())?;
        }
        Ok(Hasher { curve: curve.clone(), hasher })
    };
    // SAFETY: the caller's contract.
    guard(|| unsafe { pointers::create(out, make) })
}

/// Hashes one message, which is secret but for its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_hash(
    hasher: *const Hasher,
    out: *mut u8,
    out_len: usize,
    message: *const u8,
    message_len: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let Hasher { curve, hasher } = handle("hasher", hasher)?;
        let out = Output::points(out, out_len, curve.slots.size(), 1)?;
        let point = hasher.hash(pointers::bytes("message", message, message_len)?.as_slice());
        curve.slots.write(&point, out)
    })
}

/// Hashes `count` messages, which lie one after another and have these `lengths`. It multiplies
/// each point by `scalar`, unless that is null and its size is 0. It stores `count` statuses as
/// endomul_mul_batch does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_hash_batch(
    hasher: *const Hasher,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    scalar: *const u8,
    scalar_size: usize,
    messages: *const u8,
    lengths: *const usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let Hasher { curve, hasher } = handle("hasher", hasher)?;
        let room = room(curve, out, out_len, statuses, count)?;
        let messages = pointers::strings("messages", messages, lengths, count)?;
        // Half of a scalar is a slip, and the points without it would give the messages away.
        let has_scalar = scalar_size > 0 || !scalar.is_null();
        let read = || only(curve, items("scalar", scalar, scalar_size, 1)?);
        let k = has_scalar.then(read).transpose()?;
        batch(curve, room, count, move |curve| -> Result<Checked> {
            let hasher = if curve.is_parallel() { &hasher.clone().parallel() } else { hasher };
            Ok(Checked::all_good(match &k {
                Some(k) => hasher.hash_and_mul_batch(messages.iter(), k),
                None => hasher.hash_batch(messages.iter()),
            }))
        })
    })
}

/// Frees a hasher, or does nothing to null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_hasher_free(hasher: *mut Hasher) {
    // SAFETY: the caller's contract.
    unsafe { pointers::free(hasher) }
}
