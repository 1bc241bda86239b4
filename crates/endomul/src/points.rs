//! Lists of checked points.

use core::fmt;

use endomul_arith::Wiped;
use endomul_law::{PointList, stride};

use crate::coordinates::Coordinates;
use crate::{Curve, Error, Point};

/// A list of points of one curve, for batches and sums. It stores only their coordinates, where a
/// [`Point`] has room for those of any curve. They may be shared secrets, so they are wiped on drop.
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
#[derive(Clone)]
pub struct Points {
    curve: Curve,
    pub(crate) list: PointList<Wiped>,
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
        Self { curve, list: PointList::new(curve.data(), Wiped::zeros(len * stride(curve.data()))) }
    }

    /// Appends a point, or fails if it is on another curve.
    pub fn push(&mut self, point: &Point) -> Result<(), Error> {
        self.curve.require_same(&point.curve())?;
        self.extend(point.coordinates().list(self.curve.data()));
        Ok(())
    }

    pub(crate) fn extend(&mut self, list: PointList<&[u64]>) {
        self.list.storage().grow(list.words().len()).copy_from_slice(list.words());
    }

    /// The curve that they lie on.
    pub fn curve(&self) -> Curve {
        self.curve
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The point at `index`, if the list is that long.
    pub fn get(&self, index: usize) -> Option<Point> {
        self.iter().nth(index)
    }

    /// The points, in order. Skipping some costs nothing.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Point> + DoubleEndedIterator + Clone {
        Iter { points: self, range: 0..self.len() }
    }

    fn at(&self, index: usize) -> Point {
        Point::trusted(self.curve, Coordinates::from_list(self.list.slice(index..index + 1)))
    }
}

impl PartialEq for Points {
    fn eq(&self, other: &Self) -> bool {
        self.curve == other.curve && self.list.words() == other.list.words()
    }
}

impl Eq for Points {}

impl fmt::Debug for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// Unlike a `map`, it skips points without reading them.
#[derive(Clone)]
struct Iter<'a> {
    points: &'a Points,
    range: core::ops::Range<usize>,
}

impl Iterator for Iter<'_> {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Point> {
        Some(self.points.at(self.range.nth(n)?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.range.size_hint()
    }
}

impl DoubleEndedIterator for Iter<'_> {
    fn next_back(&mut self) -> Option<Point> {
        Some(self.points.at(self.range.next_back()?))
    }
}

impl ExactSizeIterator for Iter<'_> {}
