//! Fourier transforms of points.

use endomul::{Multiplier, Points, Scalar};

use crate::curve::Curve;
use crate::pointers::{handle, items};
use crate::products::{batch, only, room};
use crate::slots::Checked;
use crate::status::{Status, guard};

type Transform = fn(&Multiplier, &Points, &Scalar) -> Result<Points, endomul::Error>;

unsafe fn transform(
    run: Transform,
    curve: *const Curve,
    (out, out_len, statuses): (*mut u8, usize, *mut Status),
    (root, root_size): (*const u8, usize),
    (points, point_size, count): (*const u8, usize, usize),
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let curve = handle("curve", curve)?;
        let room = room(curve, out, out_len, statuses, count)?;
        let points = items("points", points, point_size, count)?;
        let root = only(curve, items("root", root, root_size, 1)?)?;
        batch(curve, room, count, move |curve| {
            let points = curve.slots.require_all(curve.slots.read_all(points))?;
            Ok(Checked::all_good(run(&curve.multiplier, &points, &root)?))
        })
    })
}

/// Transforms `count` points: result j is the sum of root^(i j) times point i. `count` is a power of
/// two, and is the order of `root`, which is a public scalar. It fails with the status of the first
/// bad point. A result that is a refused identity gets a status, as in endomul_mul_batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_fft(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    root: *const u8,
    root_size: usize,
    points: *const u8,
    point_size: usize,
    count: usize,
) -> Status {
    let (room, points) = ((out, out_len, statuses), (points, point_size, count));
    // SAFETY: the caller's contract.
    unsafe { transform(Multiplier::fft, curve, room, (root, root_size), points) }
}

/// The inverse of endomul_fft with the same root. It includes the division by `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_ifft(
    curve: *const Curve,
    out: *mut u8,
    out_len: usize,
    statuses: *mut Status,
    root: *const u8,
    root_size: usize,
    points: *const u8,
    point_size: usize,
    count: usize,
) -> Status {
    let (room, points) = ((out, out_len, statuses), (points, point_size, count));
    // SAFETY: the caller's contract.
    unsafe { transform(Multiplier::ifft, curve, room, (root, root_size), points) }
}
