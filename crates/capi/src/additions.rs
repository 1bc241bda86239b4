//! Additions and conversions of many points.

use endomul::Point;

use crate::curve::Curve;
use crate::pointers::{Output, handle, items};
use crate::products::{batch, room};
use crate::status::{Result, Status, guard};

/// Adds one point to each of `count` points, and stores `count` statuses as endomul_mul_batch does.
/// It fails if that one point is bad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_add_batch(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    other: *const u8,
    other_size: usize,
    points: *const u8,
    point_size: usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let room = room(curve, out, out_len, statuses, count)?;
        let points = items("points", points, point_size, count)?;
        let other = curve.slots.read(items("other", other, other_size, 1)?)?;
        batch(curve, room, count, move |curve| {
            let checked = curve.slots.without_identities(curve.slots.read_all(points));
            let sums = curve.multiplier.add_batch(&checked.points, &other)?;
            Ok(checked.with(sums))
        })
    })
}

/// Like endomul_add_batch, with another point for each. A pair is bad if either point is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_add_each(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    others: *const u8,
    other_size: usize,
    points: *const u8,
    point_size: usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let room = room(curve, out, out_len, statuses, count)?;
        let both = [
            items("points", points, point_size, count)?,
            items("others", others, other_size, count)?,
        ];
        batch(curve, room, count, move |curve| {
            let [points, others] =
                both.map(|list| curve.slots.without_identities(curve.slots.read_all(list)));
            let sums = curve.multiplier.add_each(&points.points, &others.points)?;
            Ok(points.and(&others).with(sums))
        })
    })
}

/// Adds up `count` points. It fails with the status of the first bad point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_sum(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    points: *const u8,
    point_size: usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let out = Output::points(out, out_len, curve.slots.size(), 1)?;
        let points = items("points", points, point_size, count)?;
        let sum = curve.spread(count, move |curve| -> Result<Point> {
            Ok(curve.multiplier.add_up(&curve.slots.require_all(curve.slots.read_all(points))?)?)
        });
        curve.slots.write(&sum??, out)
    })
}

/// Checks `count` points, and writes them in the handle's format and output encoding. It stores
/// `count` statuses as endomul_mul_batch does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_convert(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    points: *const u8,
    point_size: usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let room = room(curve, out, out_len, statuses, count)?;
        let points = items("points", points, point_size, count)?;
        batch(curve, room, count, move |curve| Ok(curve.slots.read_all(points)))
    })
}
