//! The `serde` forms. Users keep them on disk, so they never change: `docs/rust.md` defines them.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::ser::{self, Serializer};
use serde::{Deserialize, Serialize};

use crate::{Bytes, Codec, Curve, Format, Point, Points, text};

/// Its name. A curve from a file is refused, since a name would not bring it back.
impl Serialize for Curve {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if Self::all().any(|shipped| shipped == *self) {
            serializer.serialize_str(self.name())
        } else {
            Err(ser::Error::custom(format_args!(
                "{self} is from a curve file, so no name stands for it: store its source, and the \
                 bytes of its points"
            )))
        }
    }
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = alloc::string::String::deserialize(deserializer)?;
        Self::named(&name).map_err(|error| de::Error::custom(format_args!("{name:?}: {error}")))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Point", deny_unknown_fields)]
struct One<B> {
    curve: Curve,
    point: B,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Points", deny_unknown_fields)]
struct Many<L> {
    curve: Curve,
    points: L,
}

/// Its curve, and its compressed encoding.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        One { curve: self.curve(), point: Written::of(*self) }.serialize(serializer)
    }
}

/// Makes every check of [`Curve::decode`].
impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let One { curve, point: Read(bytes) } = One::deserialize(deserializer)?;
        curve.decode(&bytes).map_err(de::Error::custom)
    }
}

/// Its curve, and the compressed encoding of each point.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Many { curve: self.curve(), points: Each(self) }.serialize(serializer)
    }
}

/// Makes every check of [`Curve::decode`].
impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Many { curve, points } = Many::<Vec<Read>>::deserialize(deserializer)?;
        Codec::new(curve).decode_batch(points.iter().map(|read| &read.0)).map_err(de::Error::custom)
    }
}

struct Each<'a>(&'a Points);

impl Serialize for Each<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Written::of))
    }
}

/// Hex in a format that people read, else bytes.
struct Written(Bytes);

impl Written {
    fn of(point: Point) -> Self {
        Self(point.encode(Format::Compressed))
    }
}

impl Serialize for Written {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&self.0)
        } else {
            serializer.serialize_bytes(&self.0)
        }
    }
}

/// What `Written` wrote, not yet checked. Any format may give either form: inside a tagged or
/// flattened parent, serde takes a binary one for a readable one, and `serdect` would then fail.
struct Read(Vec<u8>);

impl<'de> Deserialize<'de> for Read {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_str(Reader)
        } else {
            deserializer.deserialize_bytes(Reader)
        }
    }
}

struct Reader;

impl Visitor<'_> for Reader {
    type Value = Read;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the encoding of a point, as bytes or in hex")
    }

    fn visit_str<E: de::Error>(self, hex: &str) -> Result<Read, E> {
        let not_hex = |_| E::invalid_value(de::Unexpected::Other("other text"), &self);
        let mut bytes = alloc::vec![0; hex.len() / 2];
        let len = text::hex_bytes(hex, &mut bytes).map_err(not_hex)?;
        bytes.truncate(len);
        Ok(Read(bytes))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Read, E> {
        Ok(Read(bytes.to_vec()))
    }
}
