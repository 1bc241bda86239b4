//! Points from and to Python's bytes, strings and arrays.

use std::collections::BTreeSet;

use endomul::boundary::{try_wiped, wiped};
use endomul::{BatchError, Format};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use zeroize::Zeroizing;

use crate::arrow::{Column, ColumnBuilder};
use crate::curve::Curve;
use crate::error::{self, Place, refused, refused_at};
use crate::gil;
use crate::points::{Point, Points};
use crate::pool::Pool;
use crate::rows::{Rows, null_at};

/// Fills the row of a bad point. No encoding takes it: its tag is wrong, or a coordinate too large.
const BAD_ROW: u8 = 0xff;

const REFUSED_IDENTITY: &str = "the point is the identity, whose product everyone knows; pass \
                                allow_identity=True if that is no concern";

/// A list with the identity in the bad places, and those places with their causes.
type Decoded = (endomul::Points, Vec<(usize, endomul::Error)>);
/// Rows of equal width, padded with zeros, and the length of each good one.
type Encoded = (Zeroizing<Vec<u8>>, Vec<Option<usize>>);

#[pyclass(frozen, module = "endomul._native")]
pub struct Codec {
    curve: endomul::Curve,
    pub codec: endomul::Codec,
    clears_cofactor: bool,
}

#[pymethods]
impl Codec {
    #[new]
    fn new(curve: &Curve, encoding: &str, trusted: bool, clear_cofactor: bool) -> PyResult<Self> {
        let encoding = encoding.parse().map_err(refused)?;
        let mut codec = endomul::Codec::new(curve.0).encoding(encoding).map_err(refused)?;
        if trusted {
            codec = codec.trusted_points();
        }
        if clear_cofactor {
            codec = codec.clear_cofactor();
        }
        Ok(Self { curve: curve.0, codec, clears_cofactor: clear_cofactor })
    }

    fn decode(&self, item: &Bound<'_, PyAny>) -> PyResult<Point> {
        let mut items = Items::default();
        self.gather(&mut items, item, None)?;
        gil::try_released(item.py(), || self.decode_item(&items, 0).map(Point::from))
            .map_err(refused)
    }

    /// Reads a list, a column or the rows of an array. `origin` is the argument that holds them,
    /// and the index of the first in it.
    /// With `keep_going`, it also returns the bad places instead of failing at the first.
    /// Without `allow_identity`, an encoded identity is bad.
    fn decode_batch(
        &self,
        pool: &Pool,
        items: &Bound<'_, PyAny>,
        origin: (String, usize),
        keep_going: bool,
        allow_identity: bool,
    ) -> PyResult<(Points, BTreeSet<usize>)> {
        let place = |index| Some((origin.0.as_str(), origin.1 + index));
        let codec = |parallel| if parallel { self.codec.parallel() } else { self.codec };
        let mut gathered = Items::default();
        let (points, faults) = if let Ok(list) = items.cast::<PyList>() {
            for (index, item) in list.iter().enumerate() {
                if keep_going && item.is_none() {
                    gathered.rows.push_null();
                    gathered.kinds.push(gathered.kinds.last().map_or(Kind::Bytes, Kind::encoded));
                } else {
                    self.gather(&mut gathered, &item, place(index))?;
                }
            }
            pool.run(items.py(), |parallel| self.decode_items(codec(parallel), &gathered))
        } else if let Ok(column) = items.cast::<Column>() {
            let (is_text, rows) = (column.get().is_text(), &mut gathered.rows);
            *rows = Rows::from_array(items)?;
            // A null has no bytes, and so is no point.
            pool.run(items.py(), |parallel| match is_text {
                true => {
                    decoded(codec(parallel).parse_batch(rows.iter().map(String::from_utf8_lossy)))
                }
                false => decoded(
                    codec(parallel).decode_batch(rows.iter().map(|row| self.codec.unpadded(row))),
                ),
            })
        } else {
            let rows = Rows::from_array(items)?;
            pool.run(items.py(), |parallel| {
                let rows = rows.iter().map(|row| self.codec.unpadded(row));
                decoded(codec(parallel).decode_batch(rows))
            })
        };
        let mut bad = BTreeSet::from_iter(faults.iter().map(|fault| fault.0));
        if !allow_identity {
            let is_encoded =
                |index: &usize| !matches!(gathered.kinds.get(*index), Some(Kind::Point(_)));
            let identities = points.iter().enumerate().filter(|(_, point)| point.is_identity());
            wiped(|| bad.extend(identities.map(|(index, _)| index).filter(is_encoded)));
        }
        match (bad.first().filter(|_| !keep_going), faults.first()) {
            (None, _) => Ok((Points(points), bad)),
            (Some(index), _) if gathered.rows.nulls.contains(index) => Err(null_at(place(*index))),
            (Some(&index), Some(&(at, fault))) if at == index => Err(refused_at(fault, place(at))),
            (Some(&index), _) => Err(error::new(REFUSED_IDENTITY, "Identity", place(index))),
        }
    }

    fn encode<'py>(
        &self,
        py: Python<'py>,
        point: &Point,
        compressed: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        try_wiped(|| {
            Ok(PyBytes::new(py, &self.codec.encode(&point.0, format(compressed)).map_err(refused)?))
        })
    }

    /// With `bad`, those places and any point that has no encoding give `None`.
    fn encode_list<'py>(
        &self,
        py: Python<'py>,
        points: &Points,
        compressed: bool,
        start: usize,
        bad: Option<BTreeSet<usize>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let width = self.width(compressed);
        let (bytes, lengths) = self.encode_rows(py, points, compressed, start, bad)?;
        let item = |(row, len): (&[u8], Option<usize>)| Some(PyBytes::new(py, &row[..len?]));
        PyList::new(py, bytes.chunks_exact(width).zip(lengths).map(item))
    }

    /// Like `encode_list`, into the rows of an array.
    fn encode_into(
        &self,
        array: &Bound<'_, PyAny>,
        points: &Points,
        compressed: bool,
        start: usize,
        bad: Option<BTreeSet<usize>>,
    ) -> PyResult<()> {
        let (bytes, _) = self.encode_rows(array.py(), points, compressed, start, bad)?;
        if bytes.is_empty() {
            return Ok(());
        }
        PyBuffer::get(array)?.copy_from_slice(array.py(), &bytes)
    }

    /// Like `encode_list`, onto the end of a column.
    fn encode_onto(
        &self,
        mut column: PyRefMut<'_, ColumnBuilder>,
        points: &Points,
        compressed: bool,
        start: usize,
        bad: Option<BTreeSet<usize>>,
    ) -> PyResult<()> {
        let (bytes, lengths) = self.encode_rows(column.py(), points, compressed, start, bad)?;
        let rows = bytes.chunks_exact(self.width(compressed)).zip(lengths);
        rows.for_each(|(row, len)| column.push(len.map(|len| &row[..len])));
        Ok(())
    }

    /// The length of the longest encoding in a format.
    fn width(&self, compressed: bool) -> usize {
        self.codec.row_width(format(compressed))
    }
}

impl Codec {
    fn gather(&self, items: &mut Items, item: &Bound<'_, PyAny>, place: Place) -> PyResult<()> {
        let kind = if let Ok(bytes) = item.cast::<PyBytes>() {
            items.rows.push(bytes.as_bytes());
            Kind::Bytes
        } else if let Ok(text) = item.cast::<PyString>() {
            items.rows.push(text.to_string_lossy().as_bytes());
            Kind::Text
        } else if let Some(point) = unwrap_point(item)? {
            let curve = point.get().0.curve();
            if curve != self.curve {
                let reason = format!("the point is on {curve}, not on {}", self.curve);
                return Err(error::new(reason, "CurveMismatch", place));
            } else if self.clears_cofactor {
                let reason = "clear_cofactor applies to encoded points, and this one is decoded";
                return Err(error::new(reason, "Option", place));
            }
            items.rows.push(&[]);
            Kind::Point(point.unbind())
        } else if items.rows.push_object(item)? {
            // A row that was taken out of an array keeps its padding.
            if item.hasattr("__array__")? {
                items.rows.shorten_last(|row| self.codec.unpadded(row).len());
            }
            Kind::Bytes
        } else {
            return Err(error::wrong_type("a point is bytes, a str or a Point", item, place));
        };
        items.kinds.push(kind);
        Ok(())
    }

    fn decode_item(&self, items: &Items, index: usize) -> Result<endomul::Point, endomul::Error> {
        match &items.kinds[index] {
            Kind::Bytes => self.codec.decode(items.rows.get(index)),
            Kind::Text => self.codec.parse(text(items.rows.get(index))),
            Kind::Point(point) => Ok(*point.get().0),
        }
    }

    fn decode_items(&self, codec: endomul::Codec, items: &Items) -> Decoded {
        if items.kinds.iter().all(|kind| matches!(kind, Kind::Bytes)) {
            return decoded(codec.decode_batch(items.rows.iter()));
        } else if items.kinds.iter().all(|kind| matches!(kind, Kind::Text)) {
            return decoded(codec.parse_batch(items.rows.iter().map(text)));
        }
        let mut faults = Vec::new();
        let points = (0..items.kinds.len()).map(|index| {
            self.decode_item(items, index).unwrap_or_else(|fault| {
                faults.push((index, fault));
                self.curve.identity()
            })
        });
        let points = endomul::Points::from_points(self.curve, points);
        (points.expect("`gather` checked the curve"), faults)
    }

    fn encode_rows(
        &self,
        py: Python<'_>,
        points: &Points,
        compressed: bool,
        start: usize,
        bad: Option<BTreeSet<usize>>,
    ) -> PyResult<Encoded> {
        let width = self.width(compressed);
        gil::try_released(py, || {
            let mut rows = Zeroizing::new(vec![0; width * points.0.len()]);
            let mut lengths = Vec::with_capacity(points.0.len());
            for (index, (point, row)) in points.0.iter().zip(rows.chunks_mut(width)).enumerate() {
                lengths.push(match (&self.codec.encode(&point, format(compressed)), &bad) {
                    (Ok(bytes), _) if !bad.as_ref().is_some_and(|bad| bad.contains(&index)) => {
                        row[..bytes.len()].copy_from_slice(bytes);
                        Some(bytes.len())
                    }
                    (Err(fault), None) => {
                        return Err(refused_at(*fault, Some(("results", start + index))));
                    }
                    _ => {
                        row.fill(BAD_ROW);
                        None
                    }
                });
            }
            Ok((rows, lengths))
        })
    }
}

/// The items of a list. Each has a row, which for a decoded point is empty.
#[derive(Default)]
struct Items {
    rows: Rows,
    kinds: Vec<Kind>,
}

enum Kind {
    Bytes,
    Text,
    Point(Py<Point>),
}

impl Kind {
    /// The kind for a null beside this one, which keeps a list of one kind on its fast path.
    fn encoded(&self) -> Self {
        if matches!(self, Self::Text) { Self::Text } else { Self::Bytes }
    }
}

/// The native point inside an `endomul.Point`.
fn unwrap_point<'py>(item: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, Point>>> {
    Ok(item.getattr_opt("_raw")?.and_then(|raw| raw.cast_into().ok()))
}

fn text(row: &[u8]) -> &str {
    std::str::from_utf8(row).expect("it was copied from a str")
}

fn format(compressed: bool) -> Format {
    if compressed { Format::Compressed } else { Format::Uncompressed }
}

fn decoded(outcome: Result<endomul::Points, BatchError>) -> Decoded {
    match outcome {
        Ok(points) => (points, Vec::new()),
        Err(error) => {
            let faults = error.faults().to_vec();
            (error.into_points(), faults)
        }
    }
}
