//! Reads JavaScript's values. wasm-bindgen alone would take a string for bytes, and read it as zeros.

use std::fmt::Display;

use js_sys::{Array, Error, Reflect, TypeError, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use zeroize::Zeroizing;

pub type Result<T> = std::result::Result<T, JsValue>;

/// Bytes, which may be secret.
pub type Bytes = Zeroizing<Vec<u8>>;

pub fn error(cause: impl Display) -> JsValue {
    Error::new(&cause.to_string()).into()
}

pub fn wrong_type(what: impl Display, expected: &str) -> JsValue {
    TypeError::new(&format!("{what} must be {expected}")).into()
}

/// Gives an error the `index` of the item that it is about.
pub fn at(index: usize, error: JsValue) -> JsValue {
    _ = Reflect::set(&error, &"index".into(), &index.into());
    error
}

pub fn text(value: &JsValue, what: &str) -> Result<String> {
    value.as_string().ok_or_else(|| wrong_type(what, "a string"))
}

pub fn bytes(value: &JsValue, what: impl Display) -> Result<Bytes> {
    let array = value.dyn_ref::<Uint8Array>().ok_or_else(|| wrong_type(what, "a Uint8Array"))?;
    Ok(array.to_vec().into())
}

/// Bytes, or a string as UTF-8.
pub fn message(value: &JsValue, what: impl Display) -> Result<Bytes> {
    match value.dyn_ref::<js_sys::JsString>() {
        // Replacing a lone surrogate would give two messages one point.
        Some(text) if !text.is_valid_utf16() => Err(wrong_type(what, "valid Unicode")),
        Some(text) => Ok(String::from(text).into_bytes().into()),
        None if value.is_instance_of::<Uint8Array>() => bytes(value, what),
        None => Err(wrong_type(what, "a string or a Uint8Array")),
    }
}

/// Reads each item of an array, with its name for an error.
pub fn each<T>(
    value: &JsValue,
    what: &str,
    read: impl Fn(&JsValue, std::fmt::Arguments<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let array = value.dyn_ref::<Array>().ok_or_else(|| wrong_type(what, "an array"))?;
    // A vector that grew would leave its former items in freed memory.
    let mut items = Vec::with_capacity(array.length() as usize);
    for (index, item) in array.iter().enumerate() {
        items.push(read(&item, format_args!("{what}[{index}]")).map_err(|error| at(index, error))?);
    }
    Ok(items)
}

pub fn messages_of(value: &JsValue) -> Result<Vec<Bytes>> {
    each(value, "messages", |item, what| message(item, what))
}
