//! Products and checks of many points.

pub(crate) trait Batches {}

impl<T> Batches for T {}
