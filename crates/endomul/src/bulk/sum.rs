//! Multi-scalar sums.

use core::borrow::Borrow;

use super::{Points, rows};
use crate::engine::bulk::sums::Input;
use crate::{Error, Multiplier, Point, Scalar};

impl Multiplier {
    /// Returns the sum of each point times its scalar. It fails if the points are on another curve
    /// or on a Kummer surface, or if their number is not that of the scalars.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Points, Scalar, curves::SECP256K1};
    ///
    /// let g = SECP256K1.generator();
    /// let points = Points::from_points(SECP256K1, [g, -g, SECP256K1.identity()])?;
    /// let sum = Multiplier::new(SECP256K1, Method::default())?;
    /// assert_eq!(sum.msm(&points, [7, 2, 9].map(Scalar::from))?, g * Scalar::from(5));
    /// assert!(sum.msm(&points, [Scalar::from(7)]).is_err());
    /// # Ok::<(), endomul::Error>(())
    /// ```
    ///
    /// Points may be equal, opposite or the identity, and scalars zero. The sum of no points is the
    /// identity. The method decides how scalars are split, and whether time is constant; the sum
    /// picks its own loop and windows.
    ///
    /// | Multiplier | Points | Algorithm |
    /// |---|---|---|
    /// | constant time | any number | regular digits; up to 128 points share their doublings |
    /// | variable time | up to some dozens | interleaved NAFs, which share their doublings |
    /// | variable time | more | buckets; the cost of a point falls as their number grows |
    ///
    /// On Weierstrass curves, and in variable time on Jacobians, the additions are affine and share
    /// inversions. A `frobenius` method has no doublings to share, so short of buckets its sum
    /// costs little less than its products.
    ///
    /// In constant time the points and their number are public, and no partial sum shows. On a
    /// Jacobian, as with one product, timing shows whether the whole sum has degree below 2.
    ///
    /// Besides the reduced scalars, each thread needs little more than its buckets, which take at
    /// most 32 MiB. A point that was wrongly trusted to be in the subgroup makes the sum
    /// meaningless.
    pub fn msm(
        &self,
        points: &Points,
        scalars: impl IntoIterator<Item: Borrow<Scalar>>,
    ) -> Result<Point, Error> {
        let Self { curve, plan, spread, .. } = *self;
        curve.require_same(&points.curve())?;
        let scalars = rows::residues(&curve.data().order, scalars, Some(points.len()))?;
        let input = Input { data: curve.data(), points: &points.rows, scalars: &scalars, spread };
        Ok(Point::trusted(curve, curve.engine().sum(curve.context(), &plan, input)?))
    }
}
