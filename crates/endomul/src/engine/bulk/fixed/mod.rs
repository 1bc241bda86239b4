//! Tables that are kept.

#[cfg(feature = "genus2")]
mod jacobians;
mod plane;

use alloc::boxed::Box;

use endomul_core::mul::comb;
use endomul_core::scalar::Residue;
use endomul_data::CurveData;

use crate::coordinates::Coordinates;
use crate::engine::{Context, shape::Shared};
use crate::method::Plan;

/// The most products that share an inversion. They wait for it on the stack.
pub(crate) const MAX_PRODUCTS: usize = 64;

/// What to keep of a point.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    /// The method of any product that has no table.
    pub plan: Plan,
    /// Whether the caller chose that method, so that no other may run.
    pub named: bool,
    pub bytes: usize,
}

impl Request {
    fn comb(&self, data: &'static CurveData, entry: usize) -> Option<comb::Shape> {
        if self.named || self.bytes == 0 {
            return None;
        }
        comb::Shape::fastest(data, !self.plan.run.is_constant_time(), entry, self.bytes)
    }
}

/// A second product to add: a point of the subgroup other than the identity, and its scalar.
pub(crate) type Addend<'a> = Option<(&'a Coordinates, &'a Residue)>;

/// A point, ready for products in the form of its plan.
pub(crate) trait Kept: Shared {
    /// The size of its table, or zero if it has none.
    fn bytes(&self) -> usize;

    /// Returns `k` times the point, plus `addend`.
    fn mul(&self, k: &Residue, addend: Addend<'_>) -> Coordinates;

    /// Writes the products with up to [`MAX_PRODUCTS`] scalars into as many rows.
    fn mul_each(&self, scalars: &[u64], rows: &mut [u64]);

    /// Counts the operations of `mul`.
    #[cfg(feature = "counts")]
    fn count(&self, k: &Residue, addend: Addend<'_>) -> endomul_arith::field::Counts;
}

pub(crate) trait FixedBases {
    /// Prepares a point of the subgroup other than the identity, if the model has an addition.
    fn keep(
        &self,
        context: Context,
        request: Request,
        point: &Coordinates,
    ) -> Option<Box<dyn Kept>>;
}

#[cfg(feature = "genus2")]
impl<S> FixedBases for crate::engine::surfaces::Surfaces<S> {
    fn keep(&self, _: Context, _: Request, _: &Coordinates) -> Option<Box<dyn Kept>> {
        None
    }
}
