//! Arrow arrays of bytes or text, through the C data interface and its Python capsules.

use std::ffi::CStr;
use std::sync::Arc;

use arrow_array::builder::{BinaryBuilder, LargeBinaryBuilder};
use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type, to_ffi};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{Array, ArrayRef, make_array};
use arrow_schema::{ArrowError, DataType};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PySlice};

use crate::error;

/// The chunks of a column. It shares their memory.
#[pyclass(frozen, module = "endomul._native")]
pub struct Column(Vec<ArrayRef>);

fn failed(cause: ArrowError) -> PyErr {
    error::new(format_args!("cannot read the Arrow array: {cause}"), "Type", None)
}

fn holds_text(kind: &DataType) -> Option<bool> {
    use DataType::*;
    match kind {
        Binary | LargeBinary | BinaryView | FixedSizeBinary(_) | Null => Some(false),
        Utf8 | LargeUtf8 | Utf8View => Some(true),
        Dictionary(_, values) if !matches!(**values, Dictionary(..)) => holds_text(values),
        _ => None,
    }
}

fn pointer<T>(capsule: &Bound<'_, PyAny>, name: &CStr) -> PyResult<*mut T> {
    Ok(capsule.cast::<PyCapsule>()?.pointer_checked(Some(name))?.as_ptr().cast())
}

/// The chunks of `source`, unless its items are neither bytes nor text.
#[allow(unsafe_code)]
fn import(source: &Bound<'_, PyAny>) -> PyResult<Option<Vec<ArrayRef>>> {
    let kind_of = |schema| DataType::try_from(schema).ok().filter(|it| holds_text(it).is_some());
    // SAFETY, of each block: the protocol says what a capsule of each name holds, and that its
    // consumer may move that out. The arrays are checked against their type before any use.
    let chunk = |array, kind: &DataType| {
        // SAFETY: see above.
        let data = unsafe { from_ffi_and_data_type(array, kind.clone()) }.map_err(failed)?;
        data.validate().map(|()| make_array(data)).map_err(failed)
    };
    if source.hasattr("__arrow_c_array__")? {
        let (schema, array): (Bound<'_, PyAny>, Bound<'_, PyAny>) =
            source.call_method0("__arrow_c_array__")?.extract()?;
        // SAFETY: see above.
        let (schema, array) = unsafe {
            (
                &*pointer::<FFI_ArrowSchema>(&schema, c"arrow_schema")?,
                FFI_ArrowArray::from_raw(pointer(&array, c"arrow_array")?),
            )
        };
        return kind_of(schema).map(|kind| Ok(vec![chunk(array, &kind)?])).transpose();
    }
    // The library's own reader takes only streams of tables.
    let capsule = source.call_method0("__arrow_c_stream__")?;
    let stream = pointer::<Stream>(&capsule, c"arrow_array_stream")?;
    let broken = || failed(ArrowError::CDataInterface("its stream failed".into()));
    let (mut schema, mut chunks) = (FFI_ArrowSchema::empty(), Vec::new());
    // SAFETY: see above. The capsule releases the stream.
    let Stream { get_schema: Some(get_schema), get_next: Some(get_next), release: Some(_), .. } =
        (unsafe { *stream })
    else {
        return Err(broken());
    };
    // SAFETY: see above.
    if unsafe { get_schema(stream.cast(), &mut schema) } != 0 {
        return Err(broken());
    }
    let Some(kind) = kind_of(&schema) else { return Ok(None) };
    loop {
        let mut array = FFI_ArrowArray::empty();
        // SAFETY: see above.
        if unsafe { get_next(stream.cast(), &mut array) } != 0 {
            return Err(broken());
        } else if array.is_released() {
            return Ok(Some(chunks));
        }
        chunks.push(chunk(array, &kind)?);
    }
}

/// The start of the interface's `ArrowArrayStream`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Stream {
    get_schema:
        Option<unsafe extern "C" fn(*mut FFI_ArrowArrayStream, *mut FFI_ArrowSchema) -> i32>,
    get_next: Option<unsafe extern "C" fn(*mut FFI_ArrowArrayStream, *mut FFI_ArrowArray) -> i32>,
    get_last_error: Option<unsafe extern "C" fn()>,
    release: Option<unsafe extern "C" fn()>,
}

#[pymethods]
impl Column {
    /// Takes any object with `__arrow_c_array__` or `__arrow_c_stream__`. Gives `None` if its items
    /// are neither bytes nor text.
    #[staticmethod]
    fn of(source: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        Ok(import(source)?.map(Self))
    }

    fn __len__(&self) -> usize {
        self.0.iter().map(|chunk| chunk.len()).sum()
    }

    /// A piece, whose step is 1.
    fn __getitem__(&self, piece: &Bound<'_, PySlice>) -> PyResult<Self> {
        let piece = piece.indices(self.__len__() as isize)?;
        let (mut skip, mut left, mut chunks) =
            (piece.start as usize, piece.slicelength, Vec::new());
        for chunk in &self.0 {
            let count = chunk.len().saturating_sub(skip).min(left);
            if count > 0 {
                chunks.push(chunk.slice(skip, count));
            }
            (skip, left) = (skip.saturating_sub(chunk.len()), left - count);
        }
        Ok(Self(chunks))
    }

    /// Only for a column that a builder made, which has one chunk.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        // The protocol leaves a cast to the consumer.
        drop(requested_schema);
        let (array, schema) = to_ffi(&self.0[0].to_data()).map_err(failed)?;
        Ok((
            PyCapsule::new_with_value(py, schema, c"arrow_schema")?,
            PyCapsule::new_with_value(py, array, c"arrow_array")?,
        ))
    }
}

impl Column {
    pub fn is_text(&self) -> bool {
        self.0.first().is_some_and(|chunk| holds_text(chunk.data_type()) == Some(true))
    }

    /// Passes `take` each item's bytes, or `None` for a null.
    pub fn for_each(&self, mut take: impl FnMut(Option<&[u8]>)) {
        for chunk in self.0.iter().filter(|chunk| !chunk.is_empty()) {
            match chunk.as_any_dictionary_opt() {
                Some(all) if all.values().is_empty() => (0..chunk.len()).for_each(|_| take(None)),
                Some(all) => {
                    for (index, key) in all.normalized_keys().into_iter().enumerate() {
                        take(item(all.values(), key).filter(|_| chunk.is_valid(index)));
                    }
                }
                None => (0..chunk.len()).for_each(|index| take(item(chunk, index))),
            }
        }
    }
}

fn item(array: &ArrayRef, index: usize) -> Option<&[u8]> {
    Some(match array.data_type() {
        _ if array.is_null(index) => return None,
        DataType::Binary => array.as_binary::<i32>().value(index),
        DataType::LargeBinary => array.as_binary::<i64>().value(index),
        DataType::BinaryView => array.as_binary_view().value(index),
        DataType::FixedSizeBinary(_) => array.as_fixed_size_binary().value(index),
        DataType::Utf8 => array.as_string::<i32>().value(index).as_bytes(),
        DataType::LargeUtf8 => array.as_string::<i64>().value(index).as_bytes(),
        DataType::Utf8View => array.as_string_view().value(index).as_bytes(),
        _ => return None,
    })
}

/// Collects results. Its type is `binary`, or `large_binary` if they may take 2 GiB.
#[pyclass(module = "endomul._native")]
pub struct ColumnBuilder(Builder);

enum Builder {
    Small(BinaryBuilder),
    Large(LargeBinaryBuilder),
}

#[pymethods]
impl ColumnBuilder {
    /// Makes room for all, since growing would leave a copy behind.
    #[new]
    fn new(count: usize, width: usize) -> Self {
        Self(match count * width {
            bytes if i32::try_from(bytes).is_ok() => {
                Builder::Small(BinaryBuilder::with_capacity(count, bytes))
            }
            bytes => Builder::Large(LargeBinaryBuilder::with_capacity(count, bytes)),
        })
    }

    fn finish(&mut self) -> Column {
        Column(vec![match &mut self.0 {
            Builder::Small(builder) => Arc::new(builder.finish()),
            Builder::Large(builder) => Arc::new(builder.finish()),
        }])
    }
}

impl ColumnBuilder {
    pub fn push(&mut self, item: Option<&[u8]>) {
        match &mut self.0 {
            Builder::Small(builder) => builder.append_option(item),
            Builder::Large(builder) => builder.append_option(item),
        }
    }
}
