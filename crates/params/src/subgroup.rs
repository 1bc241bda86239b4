//! The order and the cofactor, whatever the model.

use endomul_data::{MAX_ORDER_LIMBS, Order};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use crate::algebra::integer::{is_prime, log2};
use crate::emit::{limbs, padded};
use crate::error::{Error, ensure};
use crate::file::CurveFile;

/// A subgroup of prime order `r` and index `h`, where `r` does not divide `h`.
pub(crate) struct Subgroup {
    pub r: BigInt,
    pub h: BigInt,
}

impl Subgroup {
    pub fn read(file: &CurveFile) -> Result<Self, Error> {
        let (r, h) = (file.integer("order")?, file.integer("cofactor")?);
        let most = 64 * MAX_ORDER_LIMBS as u64;
        ensure(r.bits() <= most, "order", &format!("has {} bits; the limit is {most}", r.bits()))?;
        ensure(r > BigInt::from(5), "order", "must be at least 7")?;
        ensure(is_prime(&r), "order", "is not prime")?;
        ensure(h.is_positive(), "cofactor", "must be positive")?;
        ensure(!h.is_multiple_of(&r), "cofactor", "must not be a multiple of the order")?;
        Ok(Self { r, h })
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

    /// Pollard's rho takes sqrt(pi r / 2m) steps on the orbits of m cheap automorphisms.
    pub fn rho_centibits(&self, automorphisms: f64) -> u32 {
        (50.0 * (log2(&self.r) + (std::f64::consts::PI / (2.0 * automorphisms)).log2())) as u32
    }
}
