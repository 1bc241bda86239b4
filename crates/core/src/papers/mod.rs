//! The methods of the papers that no default uses. Users select them by name, to compare them.
#![cfg(feature = "alloc")]

pub mod joint;
#[cfg(feature = "std")]
pub mod logarithms;
pub mod pipeline;
pub mod subsets;
