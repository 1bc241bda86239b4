//! Releases the GIL, but never across a fork.
//!
//! The library takes a lock to load a curve or to build a table. A child that was forked at that
//! moment would wait for ever on a thread that it does not have. So a fork first waits for the
//! calls that run without the GIL, and until it is over new calls keep the GIL, which a fork needs.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use pyo3::prelude::*;

/// Calls that run without the GIL. It rises only under the GIL.
static RUNNING: AtomicUsize = AtomicUsize::new(0);
/// Forks that have begun. It changes only under the GIL.
static FORKS: AtomicUsize = AtomicUsize::new(0);

/// Ends a call's count, also if it panics.
struct Running;

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, SeqCst);
    }
}

/// Runs `work`, which must not touch Python, while other Python threads go on.
pub fn released<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    if FORKS.load(SeqCst) > 0 {
        return work();
    }
    RUNNING.fetch_add(1, SeqCst);
    py.detach(|| {
        let _running = Running;
        work()
    })
}

#[pyfunction]
pub fn before_fork() {
    FORKS.fetch_add(1, SeqCst);
    while RUNNING.load(SeqCst) > 0 {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[pyfunction]
pub fn after_fork_in_parent() {
    // A fork that was under way during the import has not been counted.
    FORKS.store(FORKS.load(SeqCst).saturating_sub(1), SeqCst);
}

#[pyfunction]
pub fn after_fork_in_child() {
    FORKS.store(0, SeqCst);
}
