//! Work on many points or scalars at once.

mod batch;
mod fixed;
#[cfg(feature = "std")]
mod generators;
mod points;
pub(crate) mod rows;
pub(crate) mod spread;
mod sum;

pub use fixed::FixedBase;
pub use points::Points;
