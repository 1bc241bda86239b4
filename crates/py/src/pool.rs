//! The threads of one job.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::gil;

/// It ends with its job. A pool that stayed, as rayon's global one does, would have no threads in
/// a forked child.
#[pyclass(frozen, module = "endomul._native")]
pub struct Pool(Option<ThreadPool>);

#[pymethods]
impl Pool {
    #[new]
    fn new(threads: usize) -> PyResult<Self> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        pool.transpose()
            .map(Self)
            .map_err(|error| PyRuntimeError::new_err(format!("cannot start a thread: {error}")))
    }
}

impl Pool {
    pub fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `work` without the GIL. It may use rayon only if its argument is true.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce(bool) -> T + Send) -> T {
        gil::released(py, || match &self.0 {
            Some(pool) => pool.install(|| work(true)),
            None => work(false),
        })
    }
}
