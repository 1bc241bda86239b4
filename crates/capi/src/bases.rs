//! Many sums over the same points.

use endomul::{FixedBases, Point};

use crate::curve::Curve;
use crate::pointers::{self, Output, handle, items};
use crate::status::{Result, Status, guard};

/// Points, prepared for many sums. They keep the flags and the thread count of their curve.
pub struct Bases {
    curve: Curve,
    bases: FixedBases,
}

/// Checks `count` points. With ENDOMUL_VARTIME it also builds their fastest table of at most
/// `max_bytes`; 0 stands for 64 MiB. It fails with the status of the first bad point, and then
/// stores null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_bases_new(
    out: *mut *mut Bases,
    curve: *const Curve,
    points: *const u8,
    point_size: usize,
    count: usize,
    max_bytes: usize,
) -> Status {
    let make = || {
        // SAFETY: the caller's contract.
        let (curve, points) =
            unsafe { (handle("curve", curve)?, items("points", points, point_size, count)?) };
        let bases = curve.spread(count, move |curve| -> Result<FixedBases> {
            let points = curve.slots.require_all(curve.slots.read_all(points))?;
            Ok(match max_bytes {
                0 => curve.multiplier.fixed_bases(&points)?,
                _ => curve.multiplier.fixed_bases_sized(&points, max_bytes)?,
            })
        });
        Ok(Bases { curve: curve.clone(), bases: bases?? })
    };
    // SAFETY: the caller's contract.
    guard(|| unsafe { pointers::create(out, make) })
}

/// Sums the points, each times its scalar. `count` must be their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_bases_msm(
    bases: *const Bases,
    out: *mut u8,
    out_len: usize,
    scalars: *const u8,
    scalar_size: usize,
    count: usize,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let Bases { curve, bases } = handle("bases", bases)?;
        let out = Output::points(out, out_len, curve.slots.size(), 1)?;
        let scalars = items("scalars", scalars, scalar_size, count)?;
        let sum = curve.spread(count, move |curve| -> Result<Point> {
            Ok(bases.msm_like(&curve.multiplier, curve.scalars(&scalars)?)?)
        });
        curve.slots.write(&sum??, out)
    })
}

/// Frees prepared points, or does nothing to null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_bases_free(bases: *mut Bases) {
    // SAFETY: the caller's contract.
    unsafe { pointers::free(bases) }
}
