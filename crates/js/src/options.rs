//! The settings of a curve.

use endomul::{Encoding, Format};
use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

use crate::values::{Result, error, text, wrong_type};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Options {
  /** How scalars are stored. There is no default, since the ecosystems differ. */
  byteOrder?: "big" | "little";
  /** Whose bytes a point is, such as "arkworks" or "eip2537". The default is the curve's usual one. */
  encoding?: string;
  /** The format of results. Input may have either. */
  format?: "compressed" | "uncompressed";
  /** Takes the identity as a point and as a result. A key exchange must not set this. */
  allowIdentity?: boolean;
  /** The scalars are public: use the fastest methods, whose time reveals them. */
  vartime?: boolean;
}
"#;

pub struct Options {
    pub big_endian: Option<bool>,
    pub encoding: Encoding,
    pub format: Format,
    pub allow_identity: bool,
    pub vartime: bool,
}

/// A map's entries and inherited properties are not among an object's own, and would be ignored.
fn is_plain(value: &JsValue) -> bool {
    let is_root =
        |prototype: Object| prototype.is_null() || Object::get_prototype_of(&prototype).is_null();
    value.is_object() && is_root(Object::get_prototype_of(value))
}

impl Options {
    pub fn read(value: &JsValue) -> Result<Self> {
        let mut options = Self {
            big_endian: None,
            encoding: Encoding::Usual,
            format: Format::Compressed,
            allow_identity: false,
            vartime: false,
        };
        if value.is_undefined() {
            return Ok(options);
        } else if !is_plain(value) {
            return Err(wrong_type("options", "a plain object"));
        }
        for entry in Object::entries(value.unchecked_ref::<Object>()).iter() {
            let entry: Array = entry.unchecked_into();
            let (key, value) = (text(&entry.get(0), "a key")?, entry.get(1));
            let flag = || value.as_bool().ok_or_else(|| wrong_type(&key, "true or false"));
            let is_first = |first: &str, second: &str| match value.as_string() {
                Some(word) if word == first || word == second => Ok(word == first),
                _ => Err(wrong_type(&key, &format!("{first:?} or {second:?}"))),
            };
            match key.as_str() {
                _ if value.is_undefined() => {}
                "byteOrder" => options.big_endian = Some(is_first("big", "little")?),
                "encoding" => options.encoding = text(&value, &key)?.parse().map_err(error)?,
                "format" if is_first("compressed", "uncompressed")? => {}
                "format" => options.format = Format::Uncompressed,
                "allowIdentity" => options.allow_identity = flag()?,
                "vartime" => options.vartime = flag()?,
                _ => {
                    return Err(wrong_type(
                        format_args!("the option {key:?}"),
                        "one of byteOrder, encoding, format, allowIdentity and vartime",
                    ));
                }
            }
        }
        Ok(options)
    }
}
