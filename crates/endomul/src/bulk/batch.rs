//! Products of many points.

use core::borrow::Borrow;

use endomul_core::scalar::Residue;

use super::{Points, rows};
use crate::{Error, Multiplier, Scalar};

impl Multiplier {
    /// The same multiplier, with its batches and sums spread over rayon's current pool: the one
    /// whose `install` makes the call, or else the global one. Without this they use one thread.
    #[cfg(feature = "rayon")]
    pub fn parallel(self) -> Self {
        Self { spread: super::spread::Spread::Pool, ..self }
    }

    /// Multiplies every point by one scalar, or fails if they are on another curve.
    pub fn mul_batch(&self, points: &Points, scalar: &Scalar) -> Result<Points, Error> {
        self.mul_each(points, core::iter::repeat_n(scalar, points.len()))
    }

    /// Multiplies each point by a scalar of its own. It fails if the points are on another curve,
    /// or if their number is not that of the scalars.
    pub fn mul_each(
        &self,
        points: &Points,
        scalars: impl IntoIterator<Item: Borrow<Scalar>>,
    ) -> Result<Points, Error> {
        self.curve.require_same(&points.curve())?;
        let order = &self.curve.data().order;
        let scalars = rows::residues(order, scalars, Some(points.len()))?;
        let mut products = points.clone();
        for (row, k) in products.rows.chunks_mut(points.stride()).zip(scalars.chunks(order.r.len()))
        {
            if row[0] != 0 {
                let (context, k) = (self.curve.context(), Residue::from_reduced(k));
                rows::write(
                    row,
                    &self.curve.engine().mul(context, &self.plan, &k, &rows::read(row)),
                );
            }
        }
        Ok(products)
    }
}
