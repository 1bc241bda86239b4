//! Byte strings, copied out of Python so that they can be read without the GIL.

use std::collections::BTreeSet;

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use zeroize::Zeroizing;

use crate::arrow::Column;
use crate::error::{self, Place};

/// Byte strings, end to end. They may be secret, and are wiped.
#[derive(Default)]
pub struct Rows {
    bytes: Zeroizing<Vec<u8>>,
    ends: Vec<usize>,
    /// The places of the nulls, whose rows are empty.
    pub nulls: BTreeSet<usize>,
}

pub fn null_at(place: Place) -> PyErr {
    error::new("the item is null", "Null", place)
}

impl Rows {
    /// The rows of a two-dimensional array of bytes, with any strides, or the items of a [`Column`].
    pub fn from_array(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(column) = array.cast::<Column>() {
            let mut rows = Self::default();
            column.get().for_each(|item| match item {
                Some(bytes) => rows.push(bytes),
                None => rows.push_null(),
            });
            return Ok(rows);
        }
        let buffer = PyBuffer::<u8>::get(array)?;
        let &[count, width] = buffer.shape() else {
            return Err(error::wrong_type("rows need two dimensions", array, None));
        };
        let mut bytes = Zeroizing::new(vec![0; count * width]);
        if !bytes.is_empty() {
            buffer.copy_to_slice(array.py(), &mut bytes)?;
        }
        Ok(Self {
            bytes,
            ends: (1..=count).map(|row| row * width).collect(),
            nulls: BTreeSet::new(),
        })
    }

    /// Appends `item` if it is bytes or any flat buffer of them, and says whether it is.
    pub fn push_object(&mut self, item: &Bound<'_, PyAny>) -> PyResult<bool> {
        if let Ok(bytes) = item.cast::<PyBytes>() {
            self.push(bytes.as_bytes());
            return Ok(true);
        }
        match PyBuffer::<u8>::get(item) {
            Ok(buffer) if buffer.dimensions() == 1 => {
                buffer.copy_to_slice(item.py(), self.append(buffer.item_count())).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    pub fn push(&mut self, row: &[u8]) {
        self.append(row.len()).copy_from_slice(row);
    }

    pub fn push_null(&mut self) {
        self.nulls.insert(self.len());
        self.push(&[]);
    }

    /// Cuts the last row to the length that `kept` gives for it.
    pub fn shorten_last(&mut self, kept: impl FnOnce(&[u8]) -> usize) {
        let last = self.len() - 1;
        let row = self.get(last);
        self.ends[last] -= row.len() - kept(row);
        self.bytes.truncate(self.ends[last]);
    }

    fn append(&mut self, len: usize) -> &mut [u8] {
        let start = self.bytes.len();
        if start + len > self.bytes.capacity() {
            // Growing in place would leave a copy behind that nothing wipes.
            let mut larger = Zeroizing::new(Vec::with_capacity(2 * start + len));
            larger.extend_from_slice(&self.bytes);
            self.bytes = larger;
        }
        self.bytes.resize(start + len, 0);
        self.ends.push(start + len);
        &mut self.bytes[start..]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> &[u8] {
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }
}
