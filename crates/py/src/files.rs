//! Text files of points, by the command's rules.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use endomul_cli::shared::{PointLine, point_lines_for};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::codec::Codec;
use crate::{error, gil};

type Batches = Box<dyn Iterator<Item = Result<Vec<PointLine>, String>> + Send>;

/// A line's number, its point's text, and why it is bad. A bad line's text is empty.
type Line = (u64, String, Option<String>);

#[pyclass(frozen, module = "endomul._native")]
pub struct PointFile(Mutex<Batches>);

#[pymethods]
impl PointFile {
    #[new]
    fn new(py: Python<'_>, codec: &Codec, path: PathBuf) -> PyResult<Self> {
        let name = path.display().to_string();
        gil::released(py, || {
            let file = File::open(path).map_err(|error| {
                PyOSError::new_err((error.raw_os_error(), error.kind().to_string(), name.clone()))
            })?;
            Ok(Self(Mutex::new(Box::new(point_lines_for(codec.codec, name, file)))))
        })
    }

    /// The next lines, or `None` at the end.
    fn read(&self, py: Python<'_>) -> PyResult<Option<Vec<Line>>> {
        let line = |(number, point): PointLine| match point {
            Ok(text) => (number, text, None),
            Err(reason) => (number, String::new(), Some(reason)),
        };
        gil::released(py, || {
            let batch = self.0.lock().unwrap_or_else(PoisonError::into_inner).next();
            Ok(batch.transpose().map_err(refused)?.map(|all| all.into_iter().map(line).collect()))
        })
    }
}

fn refused(reason: String) -> PyErr {
    error::new(reason, "Encoding", None)
}
