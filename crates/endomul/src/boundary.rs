//! Helpers for the C and Python bindings, which make sure that a call leaves no secret on a stack
//! and no thread running. This is not a stable interface.

use std::thread::{self, JoinHandle};
use std::vec::Vec;

pub use endomul_core::wiped;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// A waiting worker runs other jobs on top of its own, so its stack gets deeper than a caller's.
const WORKER_DEPTH: usize = 320 << 10;

/// Like [`wiped`]. A `Result` is copied whole, and its unused bytes hold what lay on the stack before,
/// so here each variant leaves by a place of its own.
pub fn try_wiped<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let (mut value, mut failure) = (None, None);
    wiped(|| match work() {
        Ok(found) => value = Some(found),
        Err(error) => failure = Some(error),
    });
    value.ok_or_else(|| failure.expect("the work gave one or the other"))
}

/// Sets up what all of rayon's pools share. That takes a lock, which a fork by another thread would
/// leave taken in the child, so call this while no thread can fork.
pub fn prepare_for_forks() {
    crossbeam_epoch::default_collector();
}

/// The threads of one call. Dropping it wipes their stacks, which the system would hand on as they
/// are, and waits for their end, so that none is lost in a fork or outlives an unloaded library.
pub struct Pool {
    pool: Option<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
    process: u32,
}

impl Pool {
    /// Starts `count` threads.
    pub fn new(count: usize) -> Result<Self, ThreadPoolBuildError> {
        let mut own = Self { pool: None, threads: Vec::new(), process: std::process::id() };
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            own.threads.push(thread::Builder::new().stack_size(2 << 20).spawn(|| {
                wiped(|| worker.run());
                zeroize::zeroize_stack::<WORKER_DEPTH>();
            })?);
            Ok(())
        });
        own.pool = Some(builder.build()?);
        Ok(own)
    }

    /// The pool, or `None` in a forked child, which does not have its threads.
    pub fn get(&self) -> Option<&ThreadPool> {
        self.pool.as_ref().filter(|_| self.process == std::process::id())
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let (pool, threads) = (self.pool.take(), core::mem::take(&mut self.threads));
        if self.process == std::process::id() {
            drop(pool);
            threads.into_iter().for_each(|thread| _ = thread.join());
        } else {
            core::mem::forget((pool, threads));
        }
    }
}
