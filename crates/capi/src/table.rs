//! Fixed-base tables.

use endomul::FixedBase;

use crate::curve::Curve;
use crate::pointers::{self, Output, handle, items};
use crate::products::{batch, room, single};
use crate::slots::Checked;
use crate::status::{Status, guard};

/// A point, prepared for many products. It keeps the flags and the thread count of its curve.
pub struct Table {
    curve: Curve,
    base: FixedBase,
}

/// Checks a point, and builds its fastest table of at most `max_bytes`; 0 picks the usual size.
/// A failure stores null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_table_new(
    out: *mut *mut Table,
    curve: *const Curve,
    point: *const u8,
    point_size: usize,
    max_bytes: usize,
) -> Status {
    let make = || {
        // SAFETY: the caller's contract.
        let (curve, point) =
            unsafe { (handle("curve", curve)?, items("point", point, point_size, 1)?) };
        let point = curve.slots.read(point)?;
        let base = curve.spread(usize::MAX, |curve| match max_bytes {
            0 => curve.multiplier.fixed_base(&point),
            _ => curve.multiplier.fixed_base_sized(&point, max_bytes),
        });
        Ok(Table { curve: curve.clone(), base: base?? })
    };
    // SAFETY: the caller's contract.
    guard(|| unsafe { pointers::create(out, make) })
}

/// Multiplies the table's point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_table_mul(
    table: *const Table,
    out: *mut u8,
    out_len: usize,
    scalar: *const u8,
    scalar_size: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let Table { curve, base } = handle("table", table)?;
        let out = Output::points(out, out_len, curve.slots.size(), 1)?;
        single(curve, out, items("scalar", scalar, scalar_size, 1)?, |k| Ok(base.mul(k)))
    })
}

/// Multiplies the table's point by each of `count` scalars, with statuses as in endomul_mul_batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_table_mul_each(
    table: *const Table,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    scalars: *const u8,
    scalar_size: usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let Table { curve, base } = handle("table", table)?;
        let room = room(curve, out, out_len, statuses, count)?;
        let scalars = items("scalars", scalars, scalar_size, count)?;
        batch(curve, room, count, move |curve| {
            Ok(Checked::all_good(base.mul_each(curve.scalars(&scalars)?)))
        })
    })
}

/// Frees a table, or does nothing to null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_table_free(table: *mut Table) {
    // SAFETY: the caller's contract.
    unsafe { pointers::free(table) }
}
