//! Products, sums and transforms.

use endomul::Method;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::curve::Curve;
use crate::error::refused;
use crate::gil;
use crate::points::{Point, Points};
use crate::pool::Pool;
use crate::scalars::Scalars;
use crate::tables::{FixedBase, FixedBases};

#[pyclass(frozen, module = "endomul._native")]
pub struct Multiplier(endomul::Multiplier);

#[pymethods]
impl Multiplier {
    #[new]
    fn new(curve: &Curve, vartime: bool) -> PyResult<Self> {
        let new = if vartime { endomul::Multiplier::new_vartime } else { endomul::Multiplier::new };
        new(curve.0, Method::default()).map(Self).map_err(refused)
    }

    fn mul(&self, py: Python<'_>, point: &Point, k: &Scalars) -> PyResult<Point> {
        gil::try_released(py, || self.0.mul(&point.0, &k.get(0)).map(Point::from)).map_err(refused)
    }

    fn mul_base(&self, py: Python<'_>, k: &Scalars) -> Point {
        gil::released(py, || self.0.mul_base(&k.get(0)).into())
    }

    fn mul_double(
        &self,
        py: Python<'_>,
        a: &Scalars,
        point: &Point,
        b: &Scalars,
    ) -> PyResult<Point> {
        let sum = || self.0.mul_double(&a.get(0), &point.0, &b.get(0)).map(Point::from);
        gil::try_released(py, sum).map_err(refused)
    }

    fn mul_batch(
        &self,
        py: Python<'_>,
        pool: &Pool,
        points: &Points,
        k: &Scalars,
    ) -> PyResult<Points> {
        self.on(py, pool, |m| m.mul_batch(&points.0, &k.get(0))).map(Points)
    }

    fn mul_each(
        &self,
        py: Python<'_>,
        pool: &Pool,
        points: &Points,
        scalars: &Scalars,
    ) -> PyResult<Points> {
        self.on(py, pool, |m| m.mul_each(&points.0, scalars.iter())).map(Points)
    }

    fn mul_base_each(&self, py: Python<'_>, pool: &Pool, scalars: &Scalars) -> PyResult<Points> {
        self.on(py, pool, |m| Ok(m.mul_base_each(scalars.iter()))).map(Points)
    }

    fn add_each(
        &self,
        py: Python<'_>,
        pool: &Pool,
        points: &Points,
        others: &Points,
    ) -> PyResult<Points> {
        self.on(py, pool, |m| m.add_each(&points.0, &others.0)).map(Points)
    }

    fn add_batch(
        &self,
        py: Python<'_>,
        pool: &Pool,
        points: &Points,
        other: &Point,
    ) -> PyResult<Points> {
        self.on(py, pool, |m| m.add_batch(&points.0, &other.0)).map(Points)
    }

    fn add_up(&self, py: Python<'_>, pool: &Pool, points: &Points) -> PyResult<Point> {
        self.on(py, pool, |m| m.add_up(&points.0).map(Point::from))
    }

    /// Starts a sum that takes on at most `most` terms at once.
    fn sum(&self, most: usize) -> PyResult<Sum> {
        Ok(Sum { multiplier: Self(self.0), most, sum: Some(self.0.sum().map_err(refused)?) })
    }

    fn fixed_base(
        &self,
        py: Python<'_>,
        point: &Point,
        max_bytes: Option<usize>,
    ) -> PyResult<FixedBase> {
        let table = gil::released(py, || match max_bytes {
            Some(bytes) => self.0.fixed_base_sized(&point.0, bytes),
            None => self.0.fixed_base(&point.0),
        });
        Ok(FixedBase { curve: point.0.curve(), table: table.map_err(refused)? })
    }

    fn fixed_bases(
        &self,
        py: Python<'_>,
        pool: &Pool,
        points: &Points,
        max_bytes: Option<usize>,
    ) -> PyResult<FixedBases> {
        let table = self.on(py, pool, |m| match max_bytes {
            Some(bytes) => m.fixed_bases_sized(&points.0, bytes),
            None => m.fixed_bases(&points.0),
        });
        Ok(FixedBases { multiplier: Self(self.0), table: table? })
    }

    /// Goes a layer at a time, so that Python sees a Ctrl-C between two.
    fn transform(
        &self,
        py: Python<'_>,
        pool: &Pool,
        points: &Points,
        root: &Scalars,
        inverse: bool,
    ) -> PyResult<Points> {
        let start = || self.0.transform(&points.0, &root.get(0), inverse);
        let mut transform = gil::try_released(py, start).map_err(refused)?;
        while self.on(py, pool, |m| Ok(transform.layer(&m)))? {
            py.check_signals()?;
        }
        Ok(Points(transform.into_points()))
    }

    /// Each part and its eigenvalue, in hex.
    fn split_vartime(&self, k: &Scalars) -> Vec<(String, String)> {
        let parts = endomul::boundary::wiped(|| self.0.split_vartime(&k.get(0)));
        parts.iter().map(|part| (part.value().into(), part.eigenvalue().into())).collect()
    }
}

impl Multiplier {
    pub fn on<T: Send>(
        &self,
        py: Python<'_>,
        pool: &Pool,
        work: impl FnOnce(endomul::Multiplier) -> Result<T, endomul::Error> + Send,
    ) -> PyResult<T> {
        pool.try_run(py, |parallel| work(if parallel { self.0.parallel() } else { self.0 }))
    }
}

#[pyclass(module = "endomul._native")]
pub struct Sum {
    multiplier: Multiplier,
    most: usize,
    sum: Option<endomul::Sum>,
}

#[pymethods]
impl Sum {
    fn add(&mut self, py: Python<'_>, pool: &Pool, points: &Points, k: &Scalars) -> PyResult<()> {
        let sum = self.sum.as_mut().ok_or_else(finished)?;
        self.multiplier.on(py, pool, |m| {
            sum.pace(&m, self.most);
            sum.add(&points.0, k.iter())
        })
    }

    fn finish(&mut self, py: Python<'_>, pool: &Pool) -> PyResult<Point> {
        let mut sum = self.sum.take().ok_or_else(finished)?;
        self.multiplier.on(py, pool, |m| {
            sum.pace(&m, self.most);
            Ok(sum.finish().into())
        })
    }
}

fn finished() -> PyErr {
    PyRuntimeError::new_err("the sum is finished")
}
