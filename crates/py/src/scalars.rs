//! Scalars from Python's ints, bytes and arrays.

use std::collections::BTreeSet;
use std::ops::Range;

use endomul::Scalar;
use endomul::boundary::{try_wiped, wiped};
use endomul::disguises::{self, Lengths};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PyString};
use zeroize::Zeroize;

use crate::arrow::Column;
use crate::curve::Curve;
use crate::error::{self, Place};
use crate::residue::Residue;
use crate::rows::{Rows, null_at};

/// The limit of [`Scalar`].
const MAX_BITS: usize = 4096;

/// Scalars as their bytes. A [`Scalar`] has room for 4096 bits, so each is made only when used.
#[pyclass(frozen, module = "endomul._native")]
pub struct Scalars {
    rows: Rows,
    big_endian: bool,
}

#[pymethods]
impl Scalars {
    /// Reads a list, a column or the rows of an array. `start` is the index of the first in the
    /// whole job, or `None` for a scalar that stands alone. With `keep_going`, a null counts as zero.
    #[new]
    fn new(
        items: &Bound<'_, PyAny>,
        curve: &Curve,
        order: &Bound<'_, PyInt>,
        big_endian: Option<bool>,
        start: Option<usize>,
        keep_going: bool,
    ) -> PyResult<Self> {
        try_wiped(|| Self::read(items, curve.0, order, big_endian, start, keep_going))
    }

    /// Whether the first is zero modulo the order.
    fn is_zero(&self, curve: &Curve) -> bool {
        wiped(|| curve.0.scalars().equal(&self.get(0), &Scalar::from(0)))
    }

    fn nulls(&self) -> BTreeSet<usize> {
        self.rows.nulls.clone()
    }
}

impl Scalars {
    fn read(
        items: &Bound<'_, PyAny>,
        curve: endomul::Curve,
        order: &Bound<'_, PyInt>,
        big_endian: Option<bool>,
        start: Option<usize>,
        keep_going: bool,
    ) -> PyResult<Self> {
        let place = |index| start.map(|start| ("scalars", start + index));
        // The places of scalars that are no bytes of the caller's, and so no files.
        let (lengths, mut trusted) = (Lengths::of(curve), BTreeSet::new());
        let rows = if let Ok(list) = items.cast::<PyList>() {
            let (reader, mut rows) = (Reader::new(order, big_endian)?, Rows::default());
            for (index, item) in list.iter().enumerate() {
                if keep_going && item.is_none() {
                    rows.push_null();
                } else if let Some(residue) = Residue::inside(&item)? {
                    rows.push(&residue.get().bytes_for(
                        curve,
                        big_endian.unwrap_or(true),
                        place(index),
                    )?);
                    trusted.insert(index);
                } else {
                    reader.push(&mut rows, &item, place(index))?;
                }
            }
            rows
        } else if items.cast::<Column>().is_ok_and(|column| column.get().is_text()) {
            return Err(error::new("the scalars are ints or bytes, not text", "Type", None));
        } else if big_endian.is_some() {
            Rows::from_array(items)?
        } else {
            return Err(no_byteorder(None));
        };
        for (index, row) in rows.iter().enumerate().filter(|(index, _)| !trusted.contains(index)) {
            if rows.nulls.contains(&index) {
                keep_going.then_some(()).ok_or_else(|| null_at(place(index)))?;
            } else if let Some(reason) = lengths.file(row) {
                return Err(error::new(reason, "Number", place(index)));
            } else if !is_length(row.len()) {
                let reason =
                    format!("a scalar has from 1 to {} bytes, not {}", MAX_BITS / 8, row.len());
                return Err(error::new(reason, "Number", place(index)));
            }
        }
        // One random scalar of that length would often look so, as might a job's short last piece.
        if start == Some(0) && lengths.are_points(rows.iter()) {
            return Err(error::new(disguises::POINTS, "Number", place(0)));
        }
        Ok(Self { rows, big_endian: big_endian.unwrap_or(true) })
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn get(&self, index: usize) -> Scalar {
        let row = self.rows.get(index);
        let read = if self.big_endian { Scalar::from_be_bytes } else { Scalar::from_le_bytes };
        read(row).expect("`new` checked the length")
    }

    pub fn range(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = Scalar> {
        range.map(|index| self.get(index))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Scalar> {
        self.range(0..self.len())
    }
}

/// No bytes at all are more likely an empty key file than zero.
fn is_length(bytes: usize) -> bool {
    (1..=MAX_BITS / 8).contains(&bytes)
}

fn no_byteorder(place: Place) -> PyErr {
    error::new("a scalar in bytes needs byteorder='big' or 'little'", "Number", place)
}

struct Reader<'a, 'py> {
    order: &'a Bound<'py, PyInt>,
    /// The arguments of `int.to_bytes` that fit any number below the order.
    form: Bound<'py, pyo3::types::PyTuple>,
    to_bytes: Bound<'py, PyString>,
    takes_bytes: bool,
}

impl<'a, 'py> Reader<'a, 'py> {
    fn new(order: &'a Bound<'py, PyInt>, big_endian: Option<bool>) -> PyResult<Self> {
        let py = order.py();
        let name = if big_endian == Some(false) { "little" } else { "big" };
        let form = (bit_length(order)?.div_ceil(8), name).into_pyobject(py)?;
        Ok(Self {
            order,
            form,
            to_bytes: PyString::intern(py, "to_bytes"),
            takes_bytes: big_endian.is_some(),
        })
    }

    fn push(&self, rows: &mut Rows, item: &Bound<'py, PyAny>, place: Place) -> PyResult<()> {
        if item.is_exact_instance_of::<PyInt>() {
            self.push_int(rows, item, place)
        } else if rows.push_object(item)? {
            if self.takes_bytes { Ok(()) } else { Err(no_byteorder(place)) }
        } else {
            let wrong_type = || error::wrong_type("a scalar is an int or bytes", item, place);
            match item.py().import("operator")?.call_method1("index", (item,)) {
                Ok(int) => self.push_int(rows, &int, place),
                Err(error) if error.is_instance_of::<PyTypeError>(item.py()) => Err(wrong_type()),
                Err(error) => Err(error),
            }
        }
    }

    fn push_int(&self, rows: &mut Rows, int: &Bound<'py, PyAny>, place: Place) -> PyResult<()> {
        let bytes = |int: &Bound<'py, PyAny>| int.call_method1(&self.to_bytes, &self.form);
        let bytes = match bytes(int) {
            Ok(bytes) => bytes,
            Err(error) if !error.is_instance_of::<PyOverflowError>(int.py()) => return Err(error),
            // It is negative, or longer than the order.
            Err(_) if bit_length(int)? <= MAX_BITS => bytes(&int.rem(self.order)?)?,
            Err(_) => {
                let reason = format!("the number has more than {MAX_BITS} bits");
                return Err(error::new(reason, "Number", place));
            }
        };
        let bytes = bytes.cast_into::<PyBytes>()?;
        rows.push(bytes.as_bytes());
        wipe(bytes);
        Ok(())
    }
}

/// Wipes the result of `int.to_bytes`, which Python would free as it is.
#[allow(unsafe_code)]
fn wipe(bytes: Bound<'_, PyBytes>) {
    let (object, len) = (bytes.as_ptr(), bytes.as_bytes().len());
    // SAFETY: the object is alive and has `len` bytes. With one reference, which is ours, nothing
    // else can see it change. Python shares its shortest strings, and those have more.
    unsafe {
        if pyo3::ffi::Py_REFCNT(object) == 1 {
            std::slice::from_raw_parts_mut(pyo3::ffi::PyBytes_AsString(object), len).zeroize();
        }
    }
}

fn bit_length(int: &Bound<'_, PyAny>) -> PyResult<usize> {
    int.call_method0("bit_length")?.extract()
}
