//! Releases the GIL for the library's work.
//!
//! Another thread may fork at any moment, so nothing here holds a lock that a child would need. That
//! rules out PyO3's lazy statics, such as `intern!`: they let go of the GIL while they are locked.

use endomul::boundary;
use pyo3::prelude::*;

/// Runs `work`, which must not touch Python, while other Python threads go on. Then it wipes the
/// stack that `work` used.
pub fn released<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    py.detach(|| boundary::wiped(work))
}

/// The same for work that may fail.
pub fn try_released<T: Send, E: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, E> + Send,
) -> Result<T, E> {
    py.detach(|| boundary::try_wiped(work))
}

/// Sets up the lazy statics that cannot be avoided, before any call can.
pub fn prepare_for_forks(py: Python<'_>) {
    boundary::prepare_for_forks();
    // PyO3 compares each exception that it takes with this type.
    py.get_type::<pyo3::panic::PanicException>();
}
