//! Between JavaScript's bytes and the scalars and points of a curve, by its settings.

use std::fmt::Display;

use endomul::disguises::{Lengths, POINTS};
use endomul::{Hasher, Point, Points, Scalar};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;

use crate::Curve;
use crate::values::{Result, at, bytes, each, error, message};

type Reader = fn(&[u8]) -> std::result::Result<Scalar, endomul::Error>;

/// Reads a scalar, unless its bytes are something else.
fn checked(read: Reader, bytes: &[u8], what: impl Display, lengths: &Lengths) -> Result<Scalar> {
    let refusal = |cause: &dyn Display| error(format_args!("{what}: {cause}"));
    match lengths.file(bytes) {
        Some(cause) => Err(refusal(&cause)),
        // No bytes at all are more likely an empty key file than zero.
        None if bytes.is_empty() => Err(refusal(&"it has no bytes")),
        None => read(bytes).map_err(|cause| refusal(&cause)),
    }
}

impl Curve {
    fn is_big_endian(&self) -> Result<bool> {
        let unset = || {
            error(
                r#"scalars need the option byteOrder: "big", as in SEC 1, or "little", as in arkworks"#,
            )
        };
        self.options.big_endian.ok_or_else(unset)
    }

    fn refuse_identity(&self, point: &Point, what: impl Display) -> Result<()> {
        match point.is_identity() && !self.options.allow_identity {
            true => Err(error(format_args!(
                "{what} is the identity; the option allowIdentity takes it"
            ))),
            false => Ok(()),
        }
    }

    fn reader(&self) -> Result<Reader> {
        Ok(if self.is_big_endian()? { Scalar::from_be_bytes } else { Scalar::from_le_bytes })
    }

    pub(crate) fn scalar(&self, value: &JsValue) -> Result<Scalar> {
        let (read, lengths) = (self.reader()?, Lengths::of(self.codec.curve()));
        checked(read, &bytes(value, "scalar")?, "scalar", &lengths)
    }

    /// A `Scalar` takes half a KiB, so only the bytes are kept.
    pub(crate) fn scalars(&self, value: &JsValue) -> Result<impl Iterator<Item = Scalar>> {
        let (read, lengths) = (self.reader()?, Lengths::of(self.codec.curve()));
        let all = each(value, "scalars", |item, what| {
            let bytes = bytes(item, what)?;
            checked(read, &bytes, what, &lengths).map(|_| bytes)
        })?;
        if lengths.are_points(all.iter().map(|bytes| &bytes[..])) {
            return Err(error(POINTS));
        }
        Ok(all.into_iter().map(move |bytes| read(&bytes).expect("they were read before")))
    }

    pub(crate) fn point(&self, value: &JsValue) -> Result<Point> {
        let point = self.codec.decode(&bytes(value, "point")?);
        let point = point.map_err(|cause| error(format_args!("point: {cause}")))?;
        self.refuse_identity(&point, "point").map(|()| point)
    }

    pub(crate) fn points(&self, value: &JsValue, what: &str) -> Result<Points> {
        let points = self
            .codec
            .decode_batch(each(value, what, |item, what| bytes(item, what))?)
            .map_err(|faults| {
                let (index, cause) = faults.faults()[0];
                at(index, error(format_args!("{what}[{index}]: {cause}")))
            })?;
        for (index, point) in points.iter().enumerate() {
            self.refuse_identity(&point, format_args!("{what}[{index}]"))
                .map_err(|error| at(index, error))?;
        }
        Ok(points)
    }

    pub(crate) fn hasher(&self, dst: &JsValue) -> Result<Hasher> {
        Hasher::new(self.codec.curve(), message(dst, "dst")?).map_err(error)
    }

    pub(crate) fn written_scalar(&self, scalar: &Scalar) -> Result<Uint8Array> {
        let field = self.codec.curve().scalars();
        let bytes = if self.is_big_endian()? {
            field.to_be_bytes(scalar)
        } else {
            field.to_le_bytes(scalar)
        };
        Ok(bytes[..].into())
    }

    pub(crate) fn written(&self, point: &Point) -> Result<Uint8Array> {
        self.refuse_identity(point, "the result")?;
        Ok(self.codec.encode(point, self.options.format).map_err(error)?[..].into())
    }

    pub(crate) fn all_written(&self, points: &Points) -> Result<Array> {
        points
            .iter()
            .enumerate()
            .map(|(index, point)| self.written(&point).map_err(|error| at(index, error)))
            .collect()
    }
}
