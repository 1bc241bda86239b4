//! All the constants of a curve, as plain data.
//!
//! `endomul-params` derives a [`CurveData`] from a curve file, and the engine reads it in place.
//! *The engine* is the code that multiplies points: `endomul-core` and the formulas that it calls.
//! This crate is internal to `endomul` and has no stable interface.
//!
//! The catalog is the `{:x?}` output of these types with every enum's variants in scope. So they
//! hold no signed integer, float or array, and no two variants share a name.
#![no_std]
#![forbid(unsafe_code)]

mod binary;
mod curve;
mod field;
mod map;
mod split;
mod suite;
mod surface;

pub use binary::{Coefficients, Digit, Frobenius, Link, Recoding, Summand};
pub use binary::{MAX_BINARY_ORDER_LIMBS, MAX_CHAIN, MAX_DIGITS, MAX_EXPANSION};
pub use curve::{Attacks, CurveData, Encoding, Membership, Model};
pub use field::{Coefficient, Factor, FieldData, Polynomial, Prime, Reduction};
pub use map::{MAX_REGISTERS, Map, Op, Term};
pub use split::{Decomposition, Lattice, Order, Signed};
pub use suite::{Clearing, HashFunction, Mapping, Roots, Suite};
pub use surface::Surface;

/// An unsigned integer in 64-bit words, the least significant first.
pub type Limbs = &'static [u64];

/// An element of the curve's field in its internal form (see [`Reduction`]), padded to the
/// field's limb count. Over F_p^2 it is c0, then c1.
pub type Element = &'static [u64];

/// The most limbs that the order of a subgroup may take: that of a Jacobian over F_p^2, for a p
/// of 1024 bits. A program that cannot derive curves needs room only for the shipped ones.
pub const MAX_ORDER_LIMBS: usize = if cfg!(feature = "derived") { 65 } else { 9 };

/// The most parts that a scalar is split into.
pub const MAX_DIMENSION: usize = 8;

/// Every type and variant, for the generated catalog.
pub mod prelude {
    pub use crate::{
        Coefficient::*, Encoding::*, Factor::*, FieldData::*, HashFunction::*, Map::*,
    };
    pub use crate::{Mapping::*, Membership::*, Model::*, Op::*, Reduction::*, *};
}
