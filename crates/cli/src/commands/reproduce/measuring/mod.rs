//! Measures endomul's value for each kind of claim. Nothing here knows a published value.

pub mod expansions;
pub mod field_operations;
pub mod group_operations;
pub mod splits;
pub mod times;

use std::fmt::Display;

use endomul_params::algebra::integer::log2;
use num_bigint::BigInt;

use crate::failure::Failure;

/// For a step that cannot fail on the curves that are built in.
pub fn fault(cause: impl Display) -> Failure {
    Failure::Input(format!("a built-in curve was refused, which is a fault in endomul: {cause}"))
}

/// `a / b`, for positive integers of any size.
fn quotient(a: &BigInt, b: &BigInt) -> f64 {
    (log2(a) - log2(b)).exp2()
}
