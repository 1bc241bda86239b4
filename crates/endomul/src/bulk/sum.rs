//! Multi-scalar sums.

use core::borrow::Borrow;

use super::Points;
use crate::{Error, Multiplier, Point, Scalar};

impl Multiplier {
    /// Returns the sum of each point times its scalar. It fails if the points are on another curve
    /// or on a Kummer surface, or if their number is not that of the scalars.
    pub fn msm(
        &self,
        points: &Points,
        scalars: impl IntoIterator<Item: Borrow<Scalar>>,
    ) -> Result<Point, Error> {
        let zero = self.curve.identity().try_add(&self.curve.identity())?;
        self.mul_each(points, scalars)?.iter().try_fold(zero, |sum, product| sum.try_add(&product))
    }
}
