//! What the size of the field says of a Jacobian.

use std::ops::RangeInclusive;

use endomul_data::Attacks;
use num_bigint::BigInt;

use crate::algebra::Field;
use crate::attacks::Target;

/// The size of a Jacobian lies within (sqrt(q) +- 1)^4 = q^2 + 6q + 1 +- 4 (q + 1) sqrt(q).
pub(super) fn weil_interval(field: &Field) -> RangeInclusive<BigInt> {
    let q = field.size();
    let (middle, reach) = (&q * (&q + 6u8) + 1u8, ((&q + 1u8).pow(2) * q * 16u8).sqrt());
    &middle - &reach..=middle + reach
}

pub(super) fn attacks(field: &Field, r: &BigInt, automorphisms: f64) -> Attacks {
    Target { r, p: field.p(), degree: field.degree() as u32, genus: 2, automorphisms }.attacks()
}
