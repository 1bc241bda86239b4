//! Checked points, alone and in lists.

use std::fmt::Write;

use endomul::boundary::{try_wiped, wiped};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use zeroize::Zeroizing;

use crate::{error, gil};

/// It may be a shared secret. So it stays in one place on the heap, and is wiped there.
#[pyclass(frozen, eq, hash, module = "endomul._native")]
#[derive(PartialEq, Hash)]
pub struct Point(pub Box<endomul::Point>);

impl From<endomul::Point> for Point {
    fn from(point: endomul::Point) -> Self {
        Self(Box::new(point))
    }
}

impl Drop for Point {
    fn drop(&mut self) {
        *self.0 = self.0.curve().identity();
        zeroize::optimization_barrier(&*self.0);
    }
}

#[pymethods]
impl Point {
    fn is_identity(&self) -> bool {
        self.0.is_identity()
    }

    fn text<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        wiped(|| {
            // Growing would leave a copy behind. No point has half as many characters.
            let mut text = Zeroizing::new(String::with_capacity(1 << 13));
            write!(text, "{}", self.0).expect("a string takes any text");
            PyString::new(py, &text)
        })
    }

    fn neg(&self) -> Self {
        wiped(|| Self::from(-*self.0))
    }
}

/// A sum that has not been made affine yet.
#[pyclass(frozen, module = "endomul._native")]
pub struct Accumulator(endomul::Accumulator);

enum Addend<'py> {
    Point(PyRef<'py, Point>),
    Sum(PyRef<'py, Accumulator>),
}

impl<'py> Addend<'py> {
    fn of(value: &Bound<'py, PyAny>) -> PyResult<Self> {
        match value.cast::<Point>() {
            Ok(point) => Ok(Self::Point(point.borrow())),
            Err(_) => Ok(Self::Sum(value.cast::<Accumulator>()?.borrow())),
        }
    }

    fn lifted(&self) -> Result<endomul::Accumulator, endomul::Error> {
        match self {
            Self::Point(point) => endomul::Accumulator::new(&point.0),
            Self::Sum(sum) => Ok(sum.0.clone()),
        }
    }
}

#[pymethods]
impl Accumulator {
    /// The sum of two points or sums, or with `subtract` their difference.
    #[new]
    fn new(first: &Bound<'_, PyAny>, second: &Bound<'_, PyAny>, subtract: bool) -> PyResult<Self> {
        let (first, second) = (Addend::of(first)?, Addend::of(second)?);
        let sum = try_wiped(|| {
            let (mut sum, addend) = (first.lifted()?, second.lifted()?);
            sum.add(&if subtract { -addend } else { addend }).map(|()| sum)
        });
        sum.map(Self).map_err(error::refused)
    }

    fn to_point(&self) -> Point {
        wiped(|| self.0.to_point().into())
    }
}

#[pyclass(frozen, eq, module = "endomul._native")]
#[derive(PartialEq)]
pub struct Points(pub endomul::Points);

#[pymethods]
impl Points {
    #[staticmethod]
    fn join(py: Python<'_>, pieces: Vec<Py<Self>>) -> PyResult<Self> {
        let curve = pieces.first().ok_or_else(|| PyIndexError::new_err(0))?.get().0.curve();
        let points = pieces.iter().flat_map(|piece| piece.get().0.iter());
        Self::collect(py, curve, points)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: usize) -> PyResult<Point> {
        wiped(|| self.0.get(index).map(Point::from)).ok_or_else(|| PyIndexError::new_err(index))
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
        let list = gil::try_released(py, || endomul::Points::from_points(curve, points));
        list.map(Self).map_err(error::refused)
    }
}
