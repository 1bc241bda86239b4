//! Many points, or many scalars, as rows of words: the form in which engines take them.

use alloc::vec::Vec;
use core::borrow::Borrow;

use endomul_arith::Mask;
use endomul_data::{CurveData, Order};
use zeroize::Zeroizing;

use crate::Scalar;
use crate::coordinates::Coordinates;
use crate::error::{Cause, Error};

/// The words of one point: how many words its coordinates take, then those, padded with zeros.
/// The identity is all zeros.
pub(crate) fn stride(data: &CurveData) -> usize {
    1 + data.generator.len()
}

/// The coordinates in a row, which for the identity are none.
pub(crate) fn words(row: &[u64]) -> &[u64] {
    &row[1..][..row[0] as usize]
}

pub(crate) fn read(row: &[u64]) -> Coordinates {
    Coordinates::from_padded(&row[1..], row[0] as usize)
}

/// Takes the same path for the identity, since a product is secret.
pub(crate) fn write(row: &mut [u64], point: &Coordinates) {
    let (padded, len) = point.padded(row.len() - 1);
    row[0] = len as u64;
    row[1..].copy_from_slice(padded);
}

/// Completes a row whose coordinates are in place: it becomes the identity where `identity` is true.
pub(crate) fn seal(row: &mut [u64], identity: Mask) {
    row[0] = row.len() as u64 - 1;
    row.iter_mut().for_each(|word| *word &= !identity.word());
}

/// Reduces scalars into rows as long as r. With `points`, there must be as many.
pub(crate) fn residues(
    order: &Order,
    scalars: impl IntoIterator<Item: Borrow<Scalar>>,
    points: Option<usize>,
) -> Result<Zeroizing<Vec<u64>>, Error> {
    let (scalars, n) = (scalars.into_iter(), order.r.len());
    let mut rows = Zeroizing::new(Vec::with_capacity(n * points.unwrap_or(1)));
    let mut count = 0;
    for scalar in scalars {
        count += 1;
        if points.is_some_and(|points| count > points) {
            continue;
        } else if rows.len() + n > rows.capacity() {
            // Growing in place would leave a copy behind that nothing wipes.
            let mut larger = Zeroizing::new(Vec::with_capacity(2 * (rows.len() + n)));
            larger.extend_from_slice(&rows);
            rows = larger;
        }
        rows.extend_from_slice(scalar.borrow().reduce(order).words());
    }
    match points {
        Some(points) if points != count => Err(Cause::Lengths { scalars: count, points }.into()),
        _ => Ok(rows),
    }
}
