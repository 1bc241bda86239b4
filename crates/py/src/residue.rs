//! One secret scalar modulo a curve's order, with arithmetic.

use endomul::boundary::{try_wiped, wiped};
use endomul::{Bytes, Scalar, ScalarField};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use zeroize::Zeroizing;

use crate::curve::Curve;
use crate::error::{self, Place, refused};
use crate::scalars::Scalars;

/// It stays in one place on the heap, and is wiped there.
#[pyclass(frozen, module = "endomul._native")]
pub struct Residue {
    curve: endomul::Curve,
    value: Box<Scalar>,
}

#[pymethods]
impl Residue {
    #[new]
    fn new(curve: &Curve, k: &Scalars) -> Self {
        wiped(|| Self { curve: curve.0, value: Box::new(curve.0.scalars().reduce(&k.get(0))) })
    }

    #[staticmethod]
    fn random(curve: &Curve) -> PyResult<Self> {
        let value = try_wiped(|| curve.0.scalars().random().map(Box::new));
        Ok(Self { curve: curve.0, value: value.map_err(refused)? })
    }

    fn add(&self, k: &Scalars) -> Self {
        self.with(ScalarField::add, k)
    }

    fn sub(&self, k: &Scalars) -> Self {
        self.with(ScalarField::sub, k)
    }

    fn mul(&self, k: &Scalars) -> Self {
        self.with(ScalarField::mul, k)
    }

    fn equal(&self, k: &Scalars) -> bool {
        wiped(|| self.curve.scalars().equal(&self.value, &k.get(0)))
    }

    fn inverse(&self) -> PyResult<Self> {
        let value = try_wiped(|| self.curve.scalars().invert(&self.value).map(Box::new));
        Ok(Self { curve: self.curve, value: value.map_err(refused)? })
    }

    fn to_bytes<'py>(&self, py: Python<'py>, big_endian: bool) -> Bound<'py, PyBytes> {
        wiped(|| PyBytes::new(py, &self.bytes(big_endian)))
    }
}

impl Residue {
    fn with(&self, operation: fn(&ScalarField, &Scalar, &Scalar) -> Scalar, k: &Scalars) -> Self {
        let value = wiped(|| Box::new(operation(&self.curve.scalars(), &self.value, &k.get(0))));
        Self { curve: self.curve, value }
    }

    fn bytes(&self, big_endian: bool) -> Zeroizing<Bytes> {
        let field = self.curve.scalars();
        if big_endian { field.to_be_bytes(&self.value) } else { field.to_le_bytes(&self.value) }
    }

    /// The native scalar inside an `endomul.Scalar`.
    pub fn inside<'py>(item: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, Self>>> {
        if item.is_exact_instance_of::<PyInt>() || item.is_exact_instance_of::<PyBytes>() {
            return Ok(None);
        }
        Ok(item.getattr_opt("_raw")?.and_then(|raw| raw.cast_into().ok()))
    }

    /// Its bytes, if `curve` has the same order, as the two groups of a pairing do.
    pub fn bytes_for(
        &self,
        curve: endomul::Curve,
        big_endian: bool,
        place: Place,
    ) -> PyResult<Zeroizing<Bytes>> {
        if curve != self.curve && curve.order_be_bytes() != self.curve.order_be_bytes() {
            let reason = format!("the scalar is one of {}, not of {curve}", self.curve);
            return Err(error::new(reason, "CurveMismatch", place));
        }
        Ok(self.bytes(big_endian))
    }
}
