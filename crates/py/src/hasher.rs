//! Hashing to curves.

use std::collections::BTreeSet;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::curve::Curve;
use crate::error::{self, Place, refused};
use crate::gil;
use crate::points::{Point, Points};
use crate::pool::Pool;
use crate::rows::{Rows, null_at};
use crate::scalars::Scalars;

#[pyclass(frozen, module = "endomul._native")]
pub struct Hasher(endomul::Hasher);

#[pymethods]
impl Hasher {
    #[new]
    fn new(curve: &Curve, dst: &[u8], suite: Option<&str>, nonuniform: bool) -> PyResult<Self> {
        let mut hasher = endomul::Hasher::new(curve.0, dst).map_err(refused)?;
        if let Some(id) = suite {
            hasher = hasher.with_suite(id).map_err(refused)?;
        }
        if nonuniform && suite.is_some() && hasher.suite().ends_with("_RO_") {
            return Err(error::new(
                "nonuniform contradicts a suite that ends in _RO_",
                "Suite",
                None,
            ));
        }
        Ok(Self(if nonuniform { hasher.nonuniform() } else { hasher }))
    }

    fn hash(&self, message: &Bound<'_, PyAny>) -> PyResult<Point> {
        let mut rows = Rows::default();
        push(&mut rows, message, None)?;
        Ok(gil::released(message.py(), || self.0.hash(rows.get(0)).into()))
    }

    /// Takes a list, a column or the rows of an array, of which the first has index `start` in its
    /// job. With `keep_going`, it returns the places of the nulls instead of failing at the first.
    fn hash_batch(
        &self,
        pool: &Pool,
        messages: &Bound<'_, PyAny>,
        start: usize,
        k: Option<&Scalars>,
        keep_going: bool,
    ) -> PyResult<(Points, BTreeSet<usize>)> {
        let (place, mut rows) = (|index| Some(("messages", start + index)), Rows::default());
        if let Ok(list) = messages.cast::<PyList>() {
            for (index, item) in list.iter().enumerate() {
                if item.is_none() {
                    rows.push_null()
                } else {
                    push(&mut rows, &item, place(index))?
                }
            }
        } else {
            rows = Rows::from_array(messages)?;
        }
        if let Some(&index) = rows.nulls.first().filter(|_| !keep_going) {
            return Err(null_at(place(index)));
        }
        let points = pool.run(messages.py(), |parallel| {
            let hasher = if parallel { &self.0.clone().parallel() } else { &self.0 };
            match k {
                Some(k) => hasher.hash_and_mul_batch(rows.iter(), &k.get(0)),
                None => hasher.hash_batch(rows.iter()),
            }
        });
        Ok((Points(points), rows.nulls))
    }
}

fn push(rows: &mut Rows, message: &Bound<'_, PyAny>, place: Place) -> PyResult<()> {
    if let Ok(text) = message.cast::<PyString>() {
        // Python's own error would hold the message.
        let surrogate = |_| {
            error::new("the message has a lone surrogate, so UTF-8 cannot hold it", "Type", place)
        };
        rows.push(text.to_str().map_err(surrogate)?.as_bytes());
    } else if !rows.push_object(message)? {
        return Err(error::wrong_type("a message is bytes or a str", message, place));
    }
    Ok(())
}
