//! Checks a curve file and derives from it all that `endomul-core` needs: the field's constants,
//! the endomorphisms, their lattices and the proven bounds.
//!
//! This crate is internal to `endomul` and has no stable interface. It works on public values
//! with big integers, in variable time.
#![forbid(unsafe_code)]

pub mod algebra;
pub mod analysis;
mod attacks;
pub mod binary;
mod claim;
pub mod cm;
mod derived;
mod description;
mod draft;
mod elliptic;
mod emit;
mod error;
mod evidence;
mod expression;
mod file;
mod genus2;
pub mod import;
pub mod lattice;
mod models;
pub mod search;
mod subgroup;
mod suggestion;
mod syntax;

pub use derived::{Derived, Family};
pub use elliptic::to_edwards;
pub use emit::Layout;
pub use error::Error;
pub use evidence::{CofactorCheck, Evidence};
pub use models::derive;
pub use suggestion::nearest;
pub use syntax::read_text;
