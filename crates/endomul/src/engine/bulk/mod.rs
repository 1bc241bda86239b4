//! What an engine does with a heap. Points and scalars come as [rows](crate::bulk::rows).

pub(crate) mod batches;
pub(crate) mod fixed;
#[cfg(target_arch = "x86_64")]
mod lanes;
pub(crate) mod sums;

pub(crate) use endomul_core::Wiped;

pub(crate) trait Bulk: batches::Batches + fixed::FixedBases + sums::Sums {}

impl<T: batches::Batches + fixed::FixedBases + sums::Sums> Bulk for T {}
