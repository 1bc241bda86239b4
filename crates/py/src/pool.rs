//! The threads of one job.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::gil;

/// It ends with its job. A pool that stayed, as rayon's global one does, would have no threads in
/// a forked child.
#[pyclass(frozen, module = "endomul._native")]
pub struct Pool {
    pool: Option<ThreadPool>,
    process: u32,
}

#[pymethods]
impl Pool {
    #[new]
    fn new(threads: usize) -> PyResult<Self> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        match pool.transpose() {
            Ok(pool) => Ok(Self { pool, process: std::process::id() }),
            Err(error) => Err(PyRuntimeError::new_err(format!("cannot start a thread: {error}"))),
        }
    }
}

/// A child may inherit a pool, as a traceback keeps one alive. Ending it there would take the locks
/// of threads that the child does not have.
impl Drop for Pool {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(self.pool.take());
        }
    }
}

impl Pool {
    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `work` without the GIL. It may use rayon only if its argument is true.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce(bool) -> T + Send) -> T {
        gil::released(py, || match &self.pool {
            Some(pool) => pool.install(|| work(true)),
            None => work(false),
        })
    }
}
