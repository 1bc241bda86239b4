//! Additions of many points.

use alloc::vec::Vec;

use crate::error::Cause;
use crate::{Error, Multiplier, Point, Points};

impl Multiplier {
    /// Adds each of `others` to its partner in `points`. The sums share their inversions, and any
    /// two may be equal, opposite or the identity.
    ///
    /// It fails if the lists differ in length, or are on another curve or on a Kummer surface.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Points, Scalar, curves::SECP256K1};
    ///
    /// let (g, multiplier) = (SECP256K1.generator(), Multiplier::new(SECP256K1, Method::default())?);
    /// let points = Points::from_points(SECP256K1, [g, -g])?;
    /// let sums = multiplier.add_batch(&points, &g)?;
    /// assert!(sums.iter().eq([g * Scalar::from(2), SECP256K1.identity()]));
    /// assert_eq!(multiplier.add_up(&multiplier.add_each(&points, &sums)?)?, g * Scalar::from(2));
    /// # Ok::<(), endomul::Error>(())
    /// ```
    pub fn add_each(&self, points: &Points, others: &Points) -> Result<Points, Error> {
        self.curve.require_same(&points.curve())?;
        self.curve.require_same(&others.curve())?;
        self.curve.require_addition()?;
        if points.len() != others.len() {
            return Err(Cause::Partners { points: points.len(), others: others.len() }.into());
        }
        Ok(self.add_all(points, others, false))
    }

    /// Adds one point to each of `points`, as [`Multiplier::add_each`] would.
    pub fn add_batch(&self, points: &Points, other: &Point) -> Result<Points, Error> {
        self.curve.require_same(&other.curve())?;
        let copies = core::iter::repeat_n(other, points.len());
        self.add_each(points, &Points::from_points(self.curve, copies)?)
    }

    /// Returns the sum of `points`, which is the identity if there are none. It fails if they are on
    /// another curve or on a Kummer surface.
    pub fn add_up(&self, points: &Points) -> Result<Point, Error> {
        self.curve.require_same(&points.curve())?;
        self.curve.require_addition()?;
        let mut sum = self.curve.identity();
        self.with_helpers(points.len(), |engine, helpers| {
            engine.export(&engine.total(helpers, points.list.view()), &mut sum.list_mut(), &[0]);
        });
        Ok(sum)
    }

    /// Adds each of `others` to its partner in `points`, or subtracts it.
    pub(crate) fn add_all(&self, points: &Points, others: &Points, subtract: bool) -> Points {
        let (context, mut sums) = (self.curve.context(), points.clone());
        let piece = self.piece(points.len());
        let pieces = sums.list.chunks_mut(piece).zip(others.list.chunks(piece));
        self.parallelism.map(pieces, &|(mut list, others)| {
            let whole = |i: usize| list.padded(i).1.min(others.padded(i).1) > 0;
            let (usual, mut rest): (Vec<_>, Vec<_>) = (0..list.len()).partition(|&i| whole(i));
            rest.extend(context.in_lanes(&usual, &mut |engine, chosen| {
                engine.add_in_lanes(&mut list, (others, subtract), chosen)
            }));
            context.with(|engine| engine.add(&mut list, (others, subtract), &rest));
        });
        sums
    }
}
