//! Reads JavaScript's values. wasm-bindgen alone would take a string for bytes, and read it as zeros.

use std::fmt::Display;

use js_sys::{Array, ArrayBuffer, Error, RangeError, Reflect, Symbol, TypeError, Uint8Array};
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

pub type Result<T> = std::result::Result<T, JsValue>;

/// Bytes, which may be secret.
pub type Bytes = Zeroizing<Vec<u8>>;

/// The most items of an array. A batch of so many points on the widest curve fits a module's 4 GiB.
const MOST_ITEMS: u32 = 1 << 21;

#[wasm_bindgen]
extern "C" {
    // An exception that is not caught here would pass through the module, and skip its wiping.
    #[wasm_bindgen(catch, js_namespace = ["Uint8Array", "prototype", "set"], js_name = call)]
    fn copy(to: &mut [u8], from: &JsValue) -> Result<()>;
}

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

fn is_bytes(value: &JsValue) -> bool {
    // `instanceof` fails for an array of another frame, or of a test runner's sandbox.
    let is_tagged =
        || Reflect::get(value, &Symbol::to_string_tag()).is_ok_and(|tag| tag == "Uint8Array");
    value.is_instance_of::<Uint8Array>() || ArrayBuffer::is_view(value) && is_tagged()
}

pub fn bytes(value: &JsValue, what: impl Display) -> Result<Bytes> {
    if !is_bytes(value) {
        return Err(wrong_type(what, "a Uint8Array"));
    }
    let (length, mut bytes) =
        (value.unchecked_ref::<Uint8Array>().length() as usize, Bytes::default());
    if bytes.try_reserve_exact(length).is_err() {
        return Err(RangeError::new(&format!("{what} does not fit the module's memory")).into());
    }
    bytes.resize(length, 0);
    copy(&mut bytes, value)
        .map_err(|_| wrong_type(what, "a Uint8Array whose buffer is not detached"))?;
    Ok(bytes)
}

/// Bytes, or a string as UTF-8.
pub fn message(value: &JsValue, what: impl Display) -> Result<Bytes> {
    match value.dyn_ref::<js_sys::JsString>() {
        // Replacing a lone surrogate would give two messages one point.
        Some(text) if !text.is_valid_utf16() => Err(wrong_type(what, "valid Unicode")),
        Some(text) => Ok(String::from(text).into_bytes().into()),
        None if is_bytes(value) => bytes(value, what),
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
    if array.length() > MOST_ITEMS {
        return Err(RangeError::new(&format!("{what} has more than {MOST_ITEMS} items")).into());
    }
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
