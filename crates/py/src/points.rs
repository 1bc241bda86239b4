//! Checked points, alone and in lists.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::{error, gil};

#[pyclass(frozen, eq, hash, module = "endomul._native")]
#[derive(PartialEq, Hash)]
pub struct Point(pub endomul::Point);

#[pymethods]
impl Point {
    fn is_identity(&self) -> bool {
        self.0.is_identity()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn add(&self, other: &Self) -> PyResult<Self> {
        self.0.try_add(&other.0).map(Self).map_err(error::refused)
    }

    fn neg(&self) -> Self {
        Self(-self.0)
    }
}

#[pyclass(frozen, eq, module = "endomul._native")]
#[derive(PartialEq)]
pub struct Points(pub endomul::Points);

#[pymethods]
impl Points {
    #[staticmethod]
    fn join(py: Python<'_>, curve: &crate::curve::Curve, pieces: Vec<Py<Self>>) -> PyResult<Self> {
        let points = pieces.iter().flat_map(|piece| piece.get().0.iter());
        Self::collect(py, curve.0, points)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: usize) -> PyResult<Point> {
        self.0.get(index).map(Point).ok_or_else(|| PyIndexError::new_err(index))
    }

    /// The `count` points from `start` on, `step` apart.
    fn slice(&self, py: Python<'_>, start: usize, step: isize, count: usize) -> PyResult<Self> {
        let at = |i: usize| self.0.get(start.checked_add_signed(step.checked_mul(i as isize)?)?);
        Self::collect(py, self.0.curve(), (0..count).map_while(at))
    }
}

impl Points {
    fn collect(
        py: Python<'_>,
        curve: endomul::Curve,
        points: impl Iterator<Item = endomul::Point> + Send,
    ) -> PyResult<Self> {
        let list = gil::released(py, || endomul::Points::from_points(curve, points));
        list.map(Self).map_err(error::refused)
    }
}
