//! Between JavaScript's bytes and the scalars and points of a curve, by its settings.

use std::fmt::Display;

use endomul::{Hasher, Point, Points, Scalar};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;

use crate::Curve;
use crate::values::{Result, at, bytes, each, error, message};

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

    pub(crate) fn scalar(&self, value: &JsValue, what: impl Display) -> Result<Scalar> {
        let read =
            if self.is_big_endian()? { Scalar::from_be_bytes } else { Scalar::from_le_bytes };
        read(&bytes(value, &what)?).map_err(|cause| error(format_args!("{what}: {cause}")))
    }

    pub(crate) fn scalars(&self, value: &JsValue) -> Result<Vec<Scalar>> {
        each(value, "scalars", |item, what| self.scalar(item, what))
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
