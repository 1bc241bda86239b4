//! Products and checks of many points.

use alloc::vec::Vec;

use crate::Error;
use crate::bulk::rows;
use crate::coordinates::Coordinates;
use crate::engine::{Context, Engine};
use crate::error::Cause;

/// The rows that were refused, by rising index. Each has become the identity.
pub(crate) type Faults = Vec<(usize, Error)>;

pub(crate) trait Batches {
    /// Completes each row that holds half a point, which is the coordinate that compressed forms
    /// keep, to either point that has it. Only for an encoding that has a compressed form.
    fn decompress_all_vartime(&self, context: Context, rows: &mut [u64]) -> Faults;

    /// Runs [`Engine::check_vartime`] on each row but the empty ones, in place.
    fn check_all_vartime(&self, context: Context, rows: &mut [u64], subgroup: bool) -> Faults;
}

/// Replaces the rows for which `step` has a result.
fn each(
    context: Context,
    all: &mut [u64],
    step: &dyn Fn(&[u64]) -> Option<Result<Coordinates, Error>>,
) -> Faults {
    let mut faults = Vec::new();
    for (index, row) in all.chunks_exact_mut(rows::stride(context.data)).enumerate() {
        match step(row) {
            None => {}
            Some(Ok(point)) => rows::write(row, &point),
            Some(Err(error)) => {
                row.fill(0);
                faults.push((index, error));
            }
        }
    }
    faults
}

impl<T: Engine> Batches for T {
    fn decompress_all_vartime(&self, context: Context, all: &mut [u64]) -> Faults {
        each(context, all, &|row| {
            (rows::words(row).len() == row.len() / 2).then(|| {
                self.decompress_vartime(context, rows::words(row)).ok_or(Cause::NoSuchPoint.into())
            })
        })
    }

    fn check_all_vartime(&self, context: Context, all: &mut [u64], subgroup: bool) -> Faults {
        each(context, all, &|row| {
            (row[0] != 0).then(|| self.check_vartime(context, &rows::read(row), subgroup))
        })
    }
}
