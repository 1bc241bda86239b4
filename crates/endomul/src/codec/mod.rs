//! Reading and writing points. A point is read in stages, which a batch runs on many at once:
//! its bytes or text, the square root, the sign, and the checks.

#[cfg(feature = "alloc")]
mod batch;
mod form;
mod padded;
mod scheme;
mod sign;

#[cfg(feature = "alloc")]
pub use batch::BatchError;
use endomul_data::{Membership, Model};
use endomul_law::PointList;
pub(crate) use form::Form;
use form::{Forms, Reading};
use scheme::Scheme;

use crate::bytes::MAX_BYTES;
use crate::context::refused;
use crate::coordinates::{Coordinates, Layout};
use crate::error::{Cause, Error};
use crate::{Bytes, Curve, Encoding, Format, Point, text};

/// Reads and writes the points of one curve, in a chosen [`Encoding`] and with chosen checks.
///
/// ```
/// use endomul::{Codec, Encoding, Format, curves::SECP256K1};
///
/// let x_only = Codec::new(SECP256K1).encoding(Encoding::Bip340)?;
/// let key = x_only.encode(&SECP256K1.generator(), Format::Compressed)?;
/// assert_eq!(x_only.decode(&key)?, SECP256K1.generator());
///
/// // Nothing is guessed, but an error tells which encoding was meant.
/// let error = SECP256K1.decode(&key).unwrap_err();
/// assert_eq!(error.other_encoding(), Some(Encoding::Bip340));
/// # Ok::<(), endomul::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Codec {
    curve: Curve,
    encoding: Encoding,
    scheme: Scheme,
    trusted: bool,
    clear: bool,
    hex: bool,
    #[cfg(feature = "alloc")]
    parallelism: endomul_core::Parallelism,
}

#[derive(Clone, Copy)]
enum Input<'a> {
    Bytes(&'a [u8]),
    Text(&'a str),
}

impl Codec {
    /// Uses the curve's usual encoding and every check, as [`Curve::decode`] does.
    pub fn new(curve: Curve) -> Self {
        Self {
            curve,
            encoding: Encoding::Usual,
            scheme: Scheme::usual(curve.data()),
            trusted: false,
            clear: false,
            hex: false,
            #[cfg(feature = "alloc")]
            parallelism: endomul_core::Parallelism::Here,
        }
    }

    /// Uses `encoding` for all bytes, in and out, or fails if the curve does not have it.
    pub fn encoding(self, encoding: Encoding) -> Result<Self, Error> {
        let missing = Cause::NoSuchEncoding { curve: self.curve.name(), encoding };
        let scheme = Scheme::of(self.curve.data(), encoding).ok_or(missing)?;
        Ok(Self { encoding, scheme, ..self })
    }

    /// Skips the subgroup test, and no other check. It is for points that were checked before:
    /// a point outside the subgroup gets wrong products, which may reveal the scalar.
    pub fn trusted_points(self) -> Self {
        Self { trusted: true, ..self }
    }

    /// Takes any point P of the curve and gives hP, for the cofactor h. A later product is then
    /// (hK)P, as in cofactor Diffie-Hellman. This overrides [`Codec::trusted_points`].
    pub fn clear_cofactor(self) -> Self {
        Self { clear: true, ..self }
    }

    /// Takes coordinates without `0x` as hexadecimal.
    pub fn hex(self) -> Self {
        Self { hex: true, ..self }
    }

    /// The curve of its points.
    pub fn curve(&self) -> Curve {
        self.curve
    }

    /// Reads and checks a point in either [`Format`].
    pub fn decode(&self, bytes: &[u8]) -> Result<Point, Error> {
        self.point(Input::Bytes(bytes))
    }

    /// Reads and checks a point in text: `inf`, the hex of an encoding, or its coordinates joined
    /// by commas.
    pub fn parse(&self, text: &str) -> Result<Point, Error> {
        self.point(Input::Text(text))
    }

    /// Returns a point's bytes. It fails if the point is on another curve, or is the identity and
    /// the encoding has none.
    pub fn encode(&self, point: &Point, format: Format) -> Result<Bytes, Error> {
        self.curve.require_same(&point.curve())?;
        let form = Form::new(self.curve.data(), self.scheme, format);
        if point.is_identity() && !form.holds_identity() {
            return Err(Cause::NoIdentity { encoding: self.encoding }.into());
        }
        Ok(form.write(self.curve, point.coordinates().words()))
    }

    fn point(&self, input: Input<'_>) -> Result<Point, Error> {
        match self.coordinates(input) {
            Ok(point) => Ok(Point::trusted(self.curve, point)),
            Err(error) => Err(self.explained(error, input)),
        }
    }

    fn coordinates(&self, input: Input<'_>) -> Result<Coordinates, Error> {
        let (context, data, mut point) =
            (self.curve.context(), self.curve.data(), Coordinates::IDENTITY);
        let (forms, list, mut fault) =
            (Forms::new(data, self.scheme), &mut point.list_mut(data), None);
        let mut reading = self.read(&forms, input, list.padded_mut(0))?;
        list.set_len(0, reading.len);
        if reading.len == 0 {
            return Ok(point);
        } else if reading.half {
            let failed = &mut |_: &[usize]| fault = Some(Cause::NoSuchPoint.into());
            context.with(|engine| engine.decompress_vartime(list, &[0], failed));
        }
        fault.map_or(Ok(()), Err)?;
        self.choose_sign(forms.layout(), &mut reading, list.padded_mut(0));
        if self.needs_check(&reading) {
            let refuse = &mut |_, refusal| fault = Some(refused(refusal));
            context.with(|engine| engine.check_vartime(list, &[0], self.tests_subgroup(), refuse));
        }
        fault.map_or(Ok(()), Err)?;
        self.finish(reading, list, 0).map(|()| point)
    }

    /// The last stage, for a point that has passed the checks.
    fn finish(
        &self,
        reading: Reading,
        list: &mut PointList<&mut [u64]>,
        index: usize,
    ) -> Result<(), Error> {
        let is_identity = list.coordinates(index).is_empty();
        reading.require_canonical(is_identity)?;
        match self.clears() && !is_identity {
            true => self.curve.context().clear_cofactor_vartime(list, index),
            false => Ok(()),
        }
    }

    /// Reads the coordinates that `input` holds into the start of `words`, which are zero.
    fn read(&self, forms: &Forms, input: Input<'_>, words: &mut [u64]) -> Result<Reading, Error> {
        match input {
            Input::Bytes(bytes) => forms.read(bytes, words),
            Input::Text(text) if text.contains(',') => {
                let len = text::parse_coordinates(forms.layout(), text, self.hex, words)?;
                Ok(Reading { len, ..Reading::default() })
            }
            Input::Text(text) if text.trim().eq_ignore_ascii_case("inf") => Ok(Reading::default()),
            Input::Text(text) => {
                let mut buffer = [0; MAX_BYTES];
                let len = text::hex_bytes(text.trim(), &mut buffer)?;
                forms.read(buffer.get(..len).ok_or_else(|| forms.wrong_length(len))?, words)
            }
        }
    }

    /// Picks the root that the bytes name, or notes that no point has their sign.
    fn choose_sign(&self, layout: &Layout, reading: &mut Reading, point: &mut [u64]) {
        let Some((rule, sign)) = reading.sign else { return };
        // Decompression gives a binary point of sign 0.
        let known = reading.half && sign::is_binary(self.curve);
        if sign != (!known && rule.sign(self.curve, layout, point).to_bool_vartime()) {
            reading.misspelled = !(reading.half && sign::negate_vartime(self.curve, layout, point));
        }
    }

    fn clears(&self) -> bool {
        self.clear && self.curve.data().membership != Membership::EveryPoint
    }

    fn tests_subgroup(&self) -> bool {
        !(self.trusted || self.clear || self.curve.data().membership == Membership::EveryPoint)
    }

    /// A square root puts the point on the curve. On an Edwards curve it may be the identity.
    fn needs_check(&self, reading: &Reading) -> bool {
        let edwards = matches!(self.curve.data().model, Model::Edwards { .. });
        reading.len != 0 && (!reading.half || edwards || self.tests_subgroup())
    }

    /// Names every other encoding that reads the refused input.
    #[cold]
    fn explained(&self, error: Error, input: Input<'_>) -> Error {
        let others = Encoding::all().filter(|&encoding| {
            self.encoding(encoding)
                .is_ok_and(|other| other.scheme != self.scheme && other.coordinates(input).is_ok())
        });
        error.read_by(others)
    }
}

impl Reading {
    /// Refuses a second spelling of a point that has passed the checks.
    fn require_canonical(&self, is_identity: bool) -> Result<(), Error> {
        if self.misspelled || self.finite && is_identity {
            Err(Cause::SecondSpelling.into())
        } else {
            Ok(())
        }
    }
}
