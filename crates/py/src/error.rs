//! The exceptions of `endomul._errors`.

use std::fmt::Display;

use pyo3::prelude::*;

pyo3::import_exception!(endomul._errors, Error);
pyo3::import_exception!(endomul._errors, WrongType);

/// The argument that holds a bad item, and the item's index. `None` if the item stands alone.
pub type Place = Option<(&'static str, usize)>;

/// What the library refused.
pub fn refused(error: endomul::Error) -> PyErr {
    refused_at(error, None)
}

pub fn refused_at(error: endomul::Error, place: Place) -> PyErr {
    new(error, &format!("{:?}", error.kind()), place)
}

pub fn new(reason: impl Display, kind: &str, place: Place) -> PyErr {
    let (argument, index) = place.unzip();
    Error::new_err((reason.to_string(), kind.to_owned(), argument, index))
}

/// Names the type of `item` and never its value, which may be a scalar.
pub fn wrong_type(expected: &str, item: &Bound<'_, PyAny>, place: Place) -> PyErr {
    let (argument, index) = place.unzip();
    match item.get_type().name() {
        Ok(name) => {
            WrongType::new_err((format!("{expected}, not {name}"), "Type", argument, index))
        }
        Err(error) => error,
    }
}
