//! The boundary between the point formulas, which are compiled for each field, and the loops,
//! which are compiled once.
//!
//! Points cross it as slices of words whose meaning only the formulas know. The caller owns all
//! memory, and takes it from [`endomul_arith::scratch`] or from a `Wiped`, which align it for any
//! vector. Where an operation takes one point or one entry, it uses the start of its slice.
//!
//! This crate is internal to `endomul` and has no stable interface.
#![no_std]
#![forbid(unsafe_code)]

mod law;
mod list;
mod model;
mod packed;

pub use law::{BinaryLaw, Kind, Law, Sizes, WeierstrassLaw};
pub use list::{PointList, stride};
pub use model::{Ladder, Model, Operations, Shape};
pub use packed::{EisensteinLoop, Job, Packed, PackedShape};
