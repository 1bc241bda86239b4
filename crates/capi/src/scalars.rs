//! Random scalars, and arithmetic modulo the order.

use endomul::{Scalar, ScalarField};

use crate::curve::Curve;
use crate::pointers::{Output, handle, items};
use crate::products::only;
use crate::status::{Result, Status, guard};

/// Writes the scalar that `compute` gives, in the handle's byte order and as long as the order.
unsafe fn write(
    curve: *const Curve,
    (out, out_len): (*mut u8, usize),
    compute: impl FnOnce(&Curve, ScalarField) -> Result<Scalar>,
) -> Status {
    guard(|| {
        // SAFETY: the caller's contract.
        let curve = unsafe { handle("curve", curve) }?;
        // SAFETY: the caller's contract.
        let out = unsafe { Output::points(out, out_len, curve.order_size, 1) }?;
        let field = curve.slots.curve().scalars();
        let k = &compute(curve, field)?;
        let bytes = if curve.big_endian { field.to_be_bytes(k) } else { field.to_le_bytes(k) };
        out.fill(0, |room| room.copy_from_slice(&bytes));
        Ok(())
    })
}

unsafe fn combine(
    operation: fn(&ScalarField, &Scalar, &Scalar) -> Scalar,
    curve: *const Curve,
    out: (*mut u8, usize),
    [a, b]: [*const u8; 2],
    size: usize,
) -> Status {
    // SAFETY: the caller's contract.
    unsafe {
        write(curve, out, |curve, field| {
            let a = only(curve, items("a", a, size, 1)?)?;
            Ok(operation(&field, &a, &only(curve, items("b", b, size, 1)?)?))
        })
    }
}

/// Draws a secret other than zero from the operating system. Like each scalar result, it takes as
/// many bytes as the order, in the handle's byte order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_scalar_random(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
) -> Status {
    // SAFETY: the caller's contract.
    unsafe { write(curve, (out, out_len), |_, field| Ok(field.random()?)) }
}

/// Computes `a + b` modulo the order, in constant time. Both have `scalar_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_scalar_add(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    a: *const u8,
    b: *const u8,
    scalar_size: usize,
) -> Status {
    // SAFETY: the caller's contract.
    unsafe { combine(ScalarField::add, curve, (out, out_len), [a, b], scalar_size) }
}

/// Likewise computes `a - b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_scalar_sub(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    a: *const u8,
    b: *const u8,
    scalar_size: usize,
) -> Status {
    // SAFETY: the caller's contract.
    unsafe { combine(ScalarField::sub, curve, (out, out_len), [a, b], scalar_size) }
}

/// Likewise computes `a b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_scalar_mul(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    a: *const u8,
    b: *const u8,
    scalar_size: usize,
) -> Status {
    // SAFETY: the caller's contract.
    unsafe { combine(ScalarField::mul, curve, (out, out_len), [a, b], scalar_size) }
}

/// Likewise computes `1/a`. It fails with ENDOMUL_BAD_ARGUMENT if `a` is zero modulo the order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_scalar_invert(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    a: *const u8,
    scalar_size: usize,
) -> Status {
    // SAFETY: the caller's contract.
    unsafe {
        write(curve, (out, out_len), |curve, field| {
            Ok(field.invert(&only(curve, items("a", a, scalar_size, 1)?)?)?)
        })
    }
}
