//! The threads of one job.

use endomul::boundary;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::refused;
use crate::gil;

/// It ends with its job. A pool that stayed, as rayon's global one does, would have no threads in
/// a forked child.
#[pyclass(frozen, module = "endomul._native")]
pub struct Pool(Option<boundary::Pool>);

#[pymethods]
impl Pool {
    #[new]
    fn new(threads: usize) -> PyResult<Self> {
        let pool = (threads > 1).then(|| boundary::Pool::new(threads)).transpose();
        pool.map(Self)
            .map_err(|error| PyRuntimeError::new_err(format!("cannot start a thread: {error}")))
    }
}

impl Pool {
    /// Runs `work` without the GIL. It may use rayon only if its argument is true.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce(bool) -> T + Send) -> T {
        gil::released(py, || self.install(work))
    }

    /// The same for work that may fail.
    pub fn try_run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(bool) -> Result<T, endomul::Error> + Send,
    ) -> PyResult<T> {
        gil::try_released(py, || self.install(work)).map_err(refused)
    }

    fn install<T: Send>(&self, work: impl FnOnce(bool) -> T + Send) -> T {
        match self.0.as_ref().and_then(boundary::Pool::get) {
            Some(pool) => pool.install(|| work(true)),
            None => work(false),
        }
    }
}
