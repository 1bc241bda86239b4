//! The order and the cofactor, whatever the model.

use endomul_data::Order;
use num_bigint::BigInt;
use num_traits::One;

use crate::emit::{limbs, padded};
use crate::error::Error;

/// How many points the first-point rule tries.
const MAX_FIRST_POINTS: usize = 64;

/// A subgroup of prime order `r` and index `h`, where `r` does not divide `h`.
pub(crate) struct Subgroup {
    pub r: BigInt,
    pub h: BigInt,
}

impl Subgroup {
    /// The first-point rule: the first of `points` that the cofactor does not kill, times the
    /// cofactor. `multiply` returns `None` for the identity.
    pub fn first_generator<P>(
        &self,
        points: impl Iterator<Item = P>,
        multiply: impl Fn(&BigInt, &P) -> Option<P>,
    ) -> Result<P, Error> {
        // If the order is right, the cofactor kills only one point in r.
        let first = points.take(MAX_FIRST_POINTS).find_map(|point| multiply(&self.h, &point));
        let generator = first.filter(|point| multiply(&self.r, point).is_none());
        generator.ok_or_else(|| Error::key("order", NOT_A_DIVISOR))
    }

    /// The order of the whole group.
    pub fn group_order(&self) -> BigInt {
        &self.r * &self.h
    }

    pub fn order_data(&self) -> Order {
        let r = limbs(&self.r);
        let reciprocal = (BigInt::one() << (64 * (r.len() + 2))) / &self.r;
        Order { r, bits: self.r.bits() as u32, reciprocal: padded(&reciprocal, 3) }
    }
}

/// A slip in the equation shows only here, as an order that does not fit.
pub(crate) const NOT_A_DIVISOR: &str =
    "does not divide the number of points; check it, and the coefficients of the curve";

pub(crate) const NOT_THE_GENERATORS: &str = "is not the order of the generator; check it, and that `generator` was multiplied by the cofactor";
