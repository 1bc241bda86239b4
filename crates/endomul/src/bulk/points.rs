//! Lists of checked points.

use alloc::vec::Vec;
use core::fmt;

use super::rows;
use crate::{Curve, Error, Point};

/// A list of points of one curve, for batches and sums. It stores only their coordinates, where a
/// [`Point`] has room for those of any curve.
///
/// ```
/// use endomul::{Points, curves::PALLAS};
///
/// let mut points = Points::new(PALLAS);
/// points.push(&PALLAS.generator())?;
/// points.push(&PALLAS.identity())?;
/// assert_eq!(points.iter().filter(|point| point.is_identity()).count(), 1);
/// # Ok::<(), endomul::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Points {
    curve: Curve,
    pub(crate) rows: Vec<u64>,
}

impl Points {
    /// An empty list.
    pub fn new(curve: Curve) -> Self {
        Self::identities(curve, 0)
    }

    /// Collects points, or fails if one is on another curve.
    pub fn from_points(
        curve: Curve,
        points: impl IntoIterator<Item: core::borrow::Borrow<Point>>,
    ) -> Result<Self, Error> {
        let mut list = Self::new(curve);
        points.into_iter().try_for_each(|point| list.push(core::borrow::Borrow::borrow(&point)))?;
        Ok(list)
    }

    pub(crate) fn identities(curve: Curve, len: usize) -> Self {
        Self { curve, rows: alloc::vec![0; len * rows::stride(curve.data())] }
    }

    /// Appends a point, or fails if it is on another curve.
    pub fn push(&mut self, point: &Point) -> Result<(), Error> {
        self.curve.require_same(&point.curve())?;
        let end = self.rows.len();
        self.rows.resize(end + self.stride(), 0);
        rows::write(&mut self.rows[end..], point.coordinates());
        Ok(())
    }

    /// The curve that they lie on.
    pub fn curve(&self) -> Curve {
        self.curve
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.rows.len() / self.stride()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The point at `index`, if the list is that long.
    pub fn get(&self, index: usize) -> Option<Point> {
        self.iter().nth(index)
    }

    /// The points, in order. Skipping some costs nothing.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Point> + DoubleEndedIterator + Clone {
        Iter { curve: self.curve, rows: self.rows.chunks_exact(self.stride()) }
    }

    pub(crate) fn stride(&self) -> usize {
        rows::stride(self.curve.data())
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// Unlike a `map`, it skips rows without reading them.
#[derive(Clone)]
struct Iter<'a> {
    curve: Curve,
    rows: core::slice::ChunksExact<'a, u64>,
}

impl Iterator for Iter<'_> {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Point> {
        Some(Point::trusted(self.curve, rows::read(self.rows.nth(n)?)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl DoubleEndedIterator for Iter<'_> {
    fn next_back(&mut self) -> Option<Point> {
        Some(Point::trusted(self.curve, rows::read(self.rows.next_back()?)))
    }
}

impl ExactSizeIterator for Iter<'_> {}
