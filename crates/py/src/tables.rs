//! Tables of one point, and of many.

use pyo3::prelude::*;
use rayon::prelude::*;

use crate::gil;
use crate::multiplier::Multiplier;
use crate::points::{Point, Points};
use crate::pool::Pool;
use crate::scalars::Scalars;

#[pyclass(frozen, module = "endomul._native")]
pub struct FixedBase {
    pub curve: endomul::Curve,
    pub table: endomul::FixedBase,
}

#[pymethods]
impl FixedBase {
    fn nbytes(&self) -> usize {
        self.table.size_in_bytes()
    }

    fn mul(&self, py: Python<'_>, k: &Scalars) -> Point {
        gil::released(py, || self.table.mul(&k.get(0)).into())
    }

    /// The table outlives any pool, so its multiplier is not parallel. This call uses the threads.
    fn mul_each(&self, py: Python<'_>, pool: &Pool, scalars: &Scalars) -> PyResult<Points> {
        let products = pool.try_run(py, |parallel| {
            if !parallel {
                return Ok(self.table.mul_each(scalars.iter()));
            }
            let threads = rayon::current_num_threads();
            let edge = |share: usize| scalars.len() * share / threads;
            let shares: Vec<_> = (0..threads)
                .into_par_iter()
                .map(|share| self.table.mul_each(scalars.range(edge(share)..edge(share + 1))))
                .collect();
            endomul::Points::from_points(self.curve, shares.iter().flat_map(|share| share.iter()))
        });
        products.map(Points)
    }
}

#[pyclass(frozen, module = "endomul._native")]
pub struct FixedBases {
    pub multiplier: Multiplier,
    pub table: endomul::FixedBases,
}

#[pymethods]
impl FixedBases {
    fn nbytes(&self) -> usize {
        self.table.size_in_bytes()
    }

    fn msm(&self, py: Python<'_>, pool: &Pool, scalars: &Scalars) -> PyResult<Point> {
        let sum = |m| self.table.msm_like(&m, scalars.iter()).map(Point::from);
        self.multiplier.on(py, pool, sum)
    }
}
