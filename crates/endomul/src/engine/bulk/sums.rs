//! Multi-scalar sums.

pub(crate) trait Sums {}

impl<T> Sums for T {}
