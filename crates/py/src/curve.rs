//! Finding, loading and describing a curve.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::points::Point;
use crate::{error, gil};

#[pyclass(frozen, eq, hash, module = "endomul._native")]
#[derive(PartialEq, Hash)]
pub struct Curve(pub endomul::Curve);

fn loaded(curve: Result<endomul::Curve, endomul::LoadError>) -> PyResult<Curve> {
    curve.map(Curve).map_err(|refusal| error::new(refusal, "CurveFile", None))
}

#[pymethods]
impl Curve {
    #[staticmethod]
    fn all() -> Vec<Self> {
        endomul::Curve::all().map(Self).collect()
    }

    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        endomul::Curve::named(name).map(Self).map_err(error::refused)
    }

    /// Takes a name or a path, by the command's rules.
    #[staticmethod]
    fn find(py: Python<'_>, name: &str) -> PyResult<Self> {
        if endomul_cli::shared::is_path(name) {
            return Self::from_file(py, name.into());
        }
        endomul::Curve::named(name).map(Self).map_err(|refusal| {
            let advice = endomul_cli::shared::advice_on_curve(name);
            error::new(advice, &format!("{:?}", refusal.kind()), None)
        })
    }

    #[staticmethod]
    fn from_file(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        loaded(gil::released(py, || endomul::Curve::from_file(path)))
    }

    #[staticmethod]
    fn from_toml(py: Python<'_>, text: &str) -> PyResult<Self> {
        loaded(gil::released(py, || endomul::Curve::from_toml(text)))
    }

    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn aliases(&self) -> Vec<&'static str> {
        self.0.aliases().collect()
    }

    fn model(&self) -> &'static str {
        self.0.model()
    }

    fn suite(&self) -> Option<&'static str> {
        self.0.suite()
    }

    fn source(&self) -> &'static str {
        self.0.source()
    }

    fn backend(&self) -> &'static str {
        self.0.backend()
    }

    fn dimension(&self) -> usize {
        self.0.dimension()
    }

    fn security_bits(&self) -> f64 {
        self.0.security_bits()
    }

    fn is_standard(&self) -> bool {
        self.0.is_standard()
    }

    fn is_shipped(&self) -> bool {
        endomul::Curve::all().any(|shipped| shipped == self.0)
    }

    fn order_be_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.order_be_bytes())
    }

    fn generator(&self) -> Point {
        self.0.generator().into()
    }

    fn identity(&self) -> Point {
        self.0.identity().into()
    }

    /// What `endomul analyze --json` prints.
    fn analysis(&self, py: Python<'_>, eigenvalue: Option<&str>) -> PyResult<String> {
        gil::released(py, || endomul_cli::shared::analysis_json(self.0.source(), eigenvalue))
            .map_err(|reason| error::new(reason, "Option", None))
    }
}
