//! Tables that are kept.

pub(crate) trait FixedBases {}

impl<T> FixedBases for T {}
