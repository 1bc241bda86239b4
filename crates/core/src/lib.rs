//! Scalar splitting, recoding and the multiplication loops.
//!
//! A scalar flows one way: it is [reduced and split](scalar), its parts are [recoded](recode), and
//! a [loop](mul) runs the digits on a [`Law`](endomul_law::Law). Nothing here is generic over the
//! field, so each loop is compiled once. An [`Engine`] applies the loops to lists of points.
//!
//! This crate is internal to `endomul` and has no stable interface.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod blinded;
#[cfg(feature = "alloc")]
mod columns;
mod engine;
mod fixed_base;
#[cfg(feature = "alloc")]
mod hash;
#[cfg(feature = "alloc")]
mod lanes;
pub mod mul;
mod multiply;
#[cfg(feature = "alloc")]
mod packed;
pub mod papers;
#[cfg(feature = "alloc")]
mod parallelism;
mod plan;
pub mod product;
pub mod random;
pub mod recode;
#[cfg(feature = "alloc")]
mod room;
pub mod scalar;
#[cfg(feature = "alloc")]
mod sums;

pub use engine::{Blinds, Engine, Refusal};
pub use fixed_base::{FixedBaseTable, Summand};
pub use multiply::Scalars;
#[cfg(feature = "alloc")]
pub use packed::PackedShapes;
#[cfg(feature = "alloc")]
pub use parallelism::{Parallelism, wiped};
pub use plan::{Loop, Plan};
#[cfg(feature = "alloc")]
pub use sums::{FEWEST_IN_LANES, Helpers, Prepared, add_up};
