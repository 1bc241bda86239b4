//! The exceptions of `endomul._errors`.

use std::fmt::Display;

use pyo3::prelude::*;

/// The argument that holds a bad item, and the item's index. `None` if the item stands alone.
pub type Place<'a> = Option<(&'a str, usize)>;

/// What the library refused.
pub fn refused(error: endomul::Error) -> PyErr {
    refused_at(error, None)
}

pub fn refused_at(error: endomul::Error, place: Place) -> PyErr {
    new(error, &format!("{:?}", error.kind()), place)
}

pub fn new(reason: impl Display, kind: &str, place: Place) -> PyErr {
    raised("Error", reason.to_string(), kind, place)
}

/// Looks the class up each time, for the reason that `gil` gives.
fn raised(class: &str, reason: String, kind: &str, place: Place) -> PyErr {
    let (argument, index) = place.unzip();
    Python::attach(|py| {
        let errors = py.import("endomul._errors")?;
        errors.call_method1(class, (reason, kind, argument, index)).map(PyErr::from_value)
    })
    .unwrap_or_else(|failure| failure)
}

/// Names the type of `item` and never its value, which may be a scalar.
pub fn wrong_type(expected: &str, item: &Bound<'_, PyAny>, place: Place) -> PyErr {
    match item.get_type().name() {
        Ok(name) => raised("WrongType", format!("{expected}, not {name}"), "Type", place),
        Err(error) => error,
    }
}
