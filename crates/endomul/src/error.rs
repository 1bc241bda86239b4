//! Why an input was refused.

use core::fmt;

use endomul_arith::backend::AnyBackend;

use crate::Encoding;

/// A refused input. Its message names the cause and never holds a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Cause, pub(crate) Readers);

/// The encodings that would read a refused input, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Readers(u16);

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No shipped curve has this name.
    UnknownCurve,
    /// The backend does not exist, or this CPU cannot run it.
    Backend,
    /// The curve has no method of this name.
    UnknownMethod,
    /// The method has no constant-time form.
    NotConstantTime,
    /// The method does not take this window.
    Window,
    /// The product cannot be shared among these workers.
    Workers,
    /// The operands belong to different curves.
    CurveMismatch,
    /// The text is not an integer, or the integer is too long.
    Number,
    /// A number without `0x` looks hexadecimal: it has hex letters or leading zeros.
    BareHex,
    /// The bytes or the list of coordinates do not have the form of a point.
    Encoding,
    /// A coordinate is not an element of the field.
    OutOfRange,
    /// The point is not on the curve.
    OffCurve,
    /// The point is on the curve, but not in the subgroup of prime order.
    OutsideSubgroup,
    /// The points of a Kummer surface cannot be added.
    NoAddition,
    /// Two lists that belong together differ in length.
    Lengths,
    /// No encoding has this name, or the curve has not this encoding.
    UnknownEncoding,
    /// A transform's length is not a power of two, or is not the order of its root.
    Transform,
    /// The curve has no such hash-to-curve suite, or the domain separation tag is empty.
    Suite,
    /// The scalar is zero modulo the order, and so has no inverse.
    NoInverse,
    /// The operating system gave no random bytes.
    Randomness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(all(feature = "std", feature = "genus2", feature = "hash")), allow(dead_code))]
pub(crate) enum Cause {
    UnknownCurve,
    Backend,
    BackendVariable,
    UnknownMethod { curve: &'static str },
    NotConstantTime { method: &'static str },
    Window { method: &'static str, least: usize, most: usize },
    NoWindow { method: &'static str },
    NotShared { method: &'static str },
    WorkerCount { method: &'static str, most: usize },
    NoThread,
    CurveMismatch(&'static str, &'static str),
    NotANumber,
    Rounded,
    TooLong,
    HexLetters,
    LeadingZeros,
    NotHexBytes,
    Length { found: usize, compressed: usize, uncompressed: usize },
    Flags,
    SecondSpelling,
    UnknownEncoding,
    NoSuchEncoding { curve: &'static str, encoding: Encoding },
    NoIdentity { encoding: Encoding },
    CoordinateCount { found: usize, expected: usize },
    OutOfRange { coordinate: usize },
    OffCurve,
    NoSuchPoint,
    NoAddition { curve: &'static str },
    OutsideSubgroup,
    Lengths { scalars: Option<usize>, points: usize },
    NoPowerOfTwo { points: usize },
    RootOrder { points: usize },
    Partners { points: usize, others: usize },
    NoSuite { curve: &'static str },
    UnknownSuite { ids: &'static [&'static str] },
    EmptyTag,
    NoName,
    NoInverse,
    NoRandomness,
}

impl Error {
    /// Every other encoding of the curve in which the refused bytes are a valid point. They need
    /// not agree on the point, so choose that of the library which wrote the bytes.
    pub fn other_encodings(&self) -> impl Iterator<Item = Encoding> + Clone + use<> {
        let Readers(bits) = self.1;
        Encoding::all().filter(move |&encoding| bits >> encoding as u16 & 1 == 1)
    }

    /// The first of [`Error::other_encodings`].
    pub fn other_encoding(&self) -> Option<Encoding> {
        self.other_encodings().next()
    }

    pub(crate) fn read_by(self, encodings: impl Iterator<Item = Encoding>) -> Self {
        Self(self.0, Readers(encodings.fold(0, |bits, encoding| bits | 1 << encoding as u16)))
    }

    /// The kind of the cause.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Cause::UnknownCurve => ErrorKind::UnknownCurve,
            Cause::Backend | Cause::BackendVariable => ErrorKind::Backend,
            Cause::UnknownMethod { .. } => ErrorKind::UnknownMethod,
            Cause::NotConstantTime { .. } => ErrorKind::NotConstantTime,
            Cause::Window { .. } | Cause::NoWindow { .. } => ErrorKind::Window,
            Cause::NotShared { .. } | Cause::WorkerCount { .. } | Cause::NoThread => {
                ErrorKind::Workers
            }
            Cause::CurveMismatch(..) => ErrorKind::CurveMismatch,
            Cause::NotANumber | Cause::Rounded | Cause::TooLong => ErrorKind::Number,
            Cause::HexLetters | Cause::LeadingZeros => ErrorKind::BareHex,
            Cause::NotHexBytes
            | Cause::Length { .. }
            | Cause::Flags
            | Cause::SecondSpelling
            | Cause::NoIdentity { .. }
            | Cause::CoordinateCount { .. } => ErrorKind::Encoding,
            Cause::UnknownEncoding | Cause::NoSuchEncoding { .. } => ErrorKind::UnknownEncoding,
            Cause::OutOfRange { .. } => ErrorKind::OutOfRange,
            Cause::OffCurve | Cause::NoSuchPoint => ErrorKind::OffCurve,
            Cause::OutsideSubgroup => ErrorKind::OutsideSubgroup,
            Cause::NoAddition { .. } => ErrorKind::NoAddition,
            Cause::Lengths { .. } | Cause::Partners { .. } => ErrorKind::Lengths,
            Cause::NoSuite { .. }
            | Cause::UnknownSuite { .. }
            | Cause::EmptyTag
            | Cause::NoName => ErrorKind::Suite,
            Cause::NoInverse => ErrorKind::NoInverse,
            Cause::NoRandomness => ErrorKind::Randomness,
            Cause::NoPowerOfTwo { .. } | Cause::RootOrder { .. } => ErrorKind::Transform,
        }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(cause, Readers(0))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_cause(f)?;
        let count = self.other_encodings().count();
        for (i, other) in self.other_encodings().enumerate() {
            let joint = match i {
                0 => "; the",
                _ if i + 1 == count => " and",
                _ => ",",
            };
            write!(f, "{joint} {other}")?;
        }
        match count {
            0 => Ok(()),
            1 => f.write_str(" encoding would read these bytes"),
            _ => f.write_str(" encodings would read these bytes, perhaps as different points"),
        }
    }
}

impl Error {
    fn write_cause(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::UnknownCurve => f.write_str("no shipped curve has this name"),
            Cause::Backend | Cause::BackendVariable => {
                f.write_str(if self.0 == Cause::Backend {
                    "this is"
                } else {
                    "ENDOMUL_BACKEND is"
                })?;
                f.write_str(" not a backend that this CPU runs; it runs:")?;
                AnyBackend::available().try_for_each(|backend| write!(f, " {}", backend.name()))
            }
            Cause::UnknownMethod { curve } => write!(f, "{curve} has no method of this name"),
            Cause::NotConstantTime { method } => {
                write!(f, "the method {method} leaks the scalar through its timing")
            }
            Cause::Window { method, least, most } if least == most => {
                write!(f, "the window of {method} on this curve is {least}")
            }
            Cause::Window { method, least, most } => {
                write!(f, "the window of {method} on this curve is from {least} to {most}")
            }
            Cause::NoWindow { method } => write!(f, "the method {method} has no window"),
            Cause::NotShared { method } => write!(
                f,
                "workers share only the GLV methods of elliptic curves, not {method} on this curve"
            ),
            Cause::WorkerCount { method, most } => {
                write!(f, "{method} runs on {} workers", if most < 4 { "2" } else { "2 or 4" })
            }
            Cause::NoThread => f.write_str("the system refused to start a thread"),
            Cause::CurveMismatch(left, right) => {
                write!(f, "one operand is on {left}, the other on {right}")
            }
            Cause::NotANumber => f.write_str("not a decimal or 0x hexadecimal integer"),
            Cause::Rounded => f.write_str(
                "the number has an exponent: a spreadsheet has rounded it, and digits are lost",
            ),
            Cause::TooLong => f.write_str("the number has more than 4096 bits"),
            Cause::HexLetters => f.write_str("the number has hex letters but no 0x"),
            Cause::LeadingZeros => {
                f.write_str("the number has leading zeros but no 0x, so it may be hexadecimal")
            }
            Cause::NotHexBytes => f.write_str(
                "a point in one field is `inf` or an encoding: an even number of hex digits",
            ),
            Cause::Length { found, compressed, uncompressed } => {
                write!(
                    f,
                    "the encoding has {found} bytes, but a point of this curve takes {compressed}"
                )?;
                if compressed == uncompressed { Ok(()) } else { write!(f, " or {uncompressed}") }
            }
            Cause::Flags => f.write_str("the encoding's tag or flag bits are wrong for its length"),
            Cause::SecondSpelling => {
                f.write_str("the encoding is not the canonical one of its point")
            }
            Cause::UnknownEncoding => {
                f.write_str("no encoding has this name; the names are:")?;
                Encoding::all().try_for_each(|encoding| write!(f, " {encoding}"))
            }
            Cause::NoSuchEncoding { curve, encoding } => {
                write!(f, "{curve} has no {encoding} encoding, which is for ")?;
                f.write_str(match encoding {
                    Encoding::Usual => "every curve",
                    Encoding::Arkworks => "Weierstrass and Edwards curves over F_p and F_p^2",
                    Encoding::Eip2537 => "the groups of BLS12-381",
                    Encoding::Bip340 => "secp256k1",
                    Encoding::Halo2curves => {
                        "the Pasta curves, and Weierstrass curves whose p leaves two bits of a byte"
                    }
                    Encoding::Rfc8032 => "Edwards curves over F_p whose p leaves a bit of a byte",
                    Encoding::Crrl => "gls254, and files that state it",
                    Encoding::Raw => "Weierstrass curves over F_p",
                })
            }
            Cause::NoIdentity { encoding } => {
                write!(f, "the point is the identity, which the {encoding} encoding cannot hold")
            }
            Cause::CoordinateCount { found, expected } => {
                write!(f, "the point has {found} coordinates, but needs {expected}")
            }
            Cause::OutOfRange { coordinate } => {
                write!(f, "coordinate {coordinate} of the point is out of the field's range")
            }
            Cause::OffCurve => f.write_str("the point is not on the curve"),
            Cause::NoAddition { curve } => {
                write!(f, "{curve} is a Kummer surface, whose points have multiples but no sums")
            }
            Cause::Lengths { scalars: None, points } => {
                write!(f, "the lists differ in length: {points} points, and more scalars")
            }
            Cause::Lengths { scalars: Some(scalars), points } => {
                write!(f, "the lists differ in length: {scalars} scalars, {points} points")
            }
            Cause::NoPowerOfTwo { points } => {
                write!(f, "a transform takes a power of two of points, but the list has {points}")
            }
            Cause::RootOrder { points } => {
                write!(f, "the root's order modulo r is not {points}, the number of points")
            }
            Cause::Partners { points, others } => {
                write!(f, "the lists differ in length: {points} points, and {others} to add")
            }
            Cause::NoSuite { curve } => write!(
                f,
                "{curve} has no hash-to-curve suite; RFC 9380 is for elliptic curves in odd \
                 characteristic"
            ),
            Cause::UnknownSuite { ids } => {
                let [first, second] = [0, 1].map(|index| ids[index].escape_debug());
                write!(f, "the curve has no suite with this ID; it has {first} and {second}")
            }
            Cause::EmptyTag => f.write_str("the domain separation tag is empty"),
            Cause::NoName => {
                f.write_str("the tag of this suite has at most 254 bytes, and no zero byte")
            }
            Cause::NoInverse => {
                f.write_str("the scalar is zero modulo the order, so it has no inverse")
            }
            Cause::NoRandomness => f.write_str("the operating system gives no random bytes"),
            Cause::NoSuchPoint => {
                f.write_str("the point is not on the curve: none has this coordinate")
            }
            Cause::OutsideSubgroup => {
                f.write_str("the point is on the curve but outside the subgroup of prime order")
            }
        }
    }
}

impl core::error::Error for Error {}
