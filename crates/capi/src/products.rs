//! Products, batches and sums.

use endomul::{Point, Scalar};

use crate::curve::Curve;
use crate::pointers::{Items, Output, handle, items};
use crate::slots::Checked;
use crate::status::{Result, Status, guard};

pub fn only(curve: &Curve, scalar: Items) -> Result<Scalar> {
    Ok(curve.scalars(&scalar)?.next().expect("there is one"))
}

/// Writes the product that `multiply` gives for the only scalar.
pub fn single(
    curve: &Curve,
    out: Output<u8>,
    scalar: Items,
    multiply: impl FnOnce(&Scalar) -> Result<Point>,
) -> Result<()> {
    curve.slots.write(&multiply(&only(curve, scalar)?)?, out)
}

/// Writes the `count` products that `multiply` gives, and their statuses.
pub fn batch(
    curve: &Curve,
    (out, statuses): (Output<u8>, Output<Status>),
    count: usize,
    multiply: impl FnOnce(&Curve) -> Result<Checked> + Send,
) -> Result<()> {
    let products = curve.spread(count, |curve| -> Result<Checked> {
        let mut products = multiply(curve)?;
        out.fill(0, |out| curve.slots.write_all(&mut products, out));
        Ok(products)
    });
    products??.report(statuses)
}

/// Checks the room for the results of a batch, under the caller's contract.
pub unsafe fn room(
    curve: &Curve,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    count: usize,
) -> Result<(Output<u8>, Output<Status>)> {
    // SAFETY: the caller's contract.
    unsafe {
        let out = Output::points(out, out_len, curve.slots.size(), count)?;
        Ok((out, Output::new("statuses", statuses, count)?))
    }
}

/// Checks a point and multiplies it. A scalar has 1 to 512 bytes, and is taken modulo the order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_mul(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    scalar: *const u8,
    scalar_size: usize,
    point: *const u8,
    point_size: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let out = Output::points(out, out_len, curve.slots.size(), 1)?;
        let point = items("point", point, point_size, 1)?;
        single(curve, out, items("scalar", scalar, scalar_size, 1)?, |k| {
            Ok(curve.multiplier.mul(&curve.slots.read(point)?, k)?)
        })
    })
}

/// Multiplies the generator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_mul_base(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    scalar: *const u8,
    scalar_size: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let out = Output::points(out, out_len, curve.slots.size(), 1)?;
        let scalar = items("scalar", scalar, scalar_size, 1)?;
        single(curve, out, scalar, |k| Ok(curve.multiplier.mul_base(k)))
    })
}

/// Computes `a` times the generator plus `b` times a point. Both scalars have `scalar_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_mul_double(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    a: *const u8,
    b: *const u8,
    scalar_size: usize,
    point: *const u8,
    point_size: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let out = Output::points(out, out_len, curve.slots.size(), 1)?;
        let point = items("point", point, point_size, 1)?;
        let b = only(curve, items("b", b, scalar_size, 1)?)?;
        single(curve, out, items("a", a, scalar_size, 1)?, |a| {
            Ok(curve.multiplier.mul_double(a, &curve.slots.read(point)?, &b)?)
        })
    })
}

/// Multiplies `count` points by one scalar, and stores `count` statuses. A bad point stops no
/// other: its result is zeros, and the call returns ENDOMUL_SOME_FAILED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_mul_batch(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    scalar: *const u8,
    scalar_size: usize,
    points: *const u8,
    point_size: usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let room = room(curve, out, out_len, statuses, count)?;
        let points = items("points", points, point_size, count)?;
        let k = only(curve, items("scalar", scalar, scalar_size, 1)?)?;
        batch(curve, room, count, move |curve| {
            let checked = curve.slots.read_all(points);
            let products = curve.multiplier.mul_batch(&checked.points, &k)?;
            Ok(checked.with(products))
        })
    })
}

/// Like endomul_mul_batch, with a scalar for each point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_mul_each(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    scalars: *const u8,
    scalar_size: usize,
    points: *const u8,
    point_size: usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let room = room(curve, out, out_len, statuses, count)?;
        let points = items("points", points, point_size, count)?;
        let scalars = items("scalars", scalars, scalar_size, count)?;
        batch(curve, room, count, move |curve| {
            let checked = curve.slots.read_all(points);
            let products = curve.multiplier.mul_each(&checked.points, curve.scalars(&scalars)?)?;
            Ok(checked.with(products))
        })
    })
}

/// Sums `count` points, each times its scalar. It fails with the status of the first bad point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_msm(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    scalars: *const u8,
    scalar_size: usize,
    points: *const u8,
    point_size: usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let out = Output::points(out, out_len, curve.slots.size(), 1)?;
        let points = items("points", points, point_size, count)?;
        let scalars = items("scalars", scalars, scalar_size, count)?;
        let sum = curve.spread(count, move |curve| -> Result<Point> {
            let points = curve.slots.require_all(curve.slots.read_all(points))?;
            Ok(curve.multiplier.msm(&points, curve.scalars(&scalars)?)?)
        });
        curve.slots.write(&sum??, out)
    })
}
