//! Groups, scalar splitting, recoding and the multiplication loops.
//!
//! Data flows one way: a scalar is [reduced and split](scalar), its parts are [recoded](recode),
//! and a [loop](mul) runs the digits on a [`Group`]. No curve is known by name.
//!
//! This crate is internal to `endomul` and has no stable interface.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod group;
pub mod models;
pub mod mul;
pub mod recode;
pub mod scalar;
#[cfg(feature = "alloc")]
mod wiped;

pub use group::Group;
#[cfg(feature = "alloc")]
pub use wiped::Wiped;
