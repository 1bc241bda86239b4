//! From an integer to the short parts that the loops multiply by, with no division and no heap.

mod reduce;
mod split;

pub use reduce::Residue;
#[cfg(not(feature = "alloc"))]
pub(crate) use split::MAX_PART_WORDS;
pub use split::{Parts, Rounding};
