//! The names of the point encodings and formats, and the bytes of one encoded point.

use core::fmt;
use core::ops::Deref;
use core::str::FromStr;

use arrayvec::ArrayVec;

use crate::error::{Cause, Error};
use crate::text;

/// A tag and eight coordinates of 1024 bits.
pub(crate) const MAX_BYTES: usize = 1 + 8 * 128;

/// The two lengths of an encoding. A curve with no standard compressed form has one form for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One coordinate and a sign.
    Compressed,
    /// Every coordinate.
    Uncompressed,
}

/// Whose bytes a [`Codec`](crate::Codec) reads and writes. `Display` and `FromStr` use the names in
/// lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// The curve's own, which [`Curve::decode`](crate::Curve::decode) reads. Every curve has one.
    #[default]
    Usual,
    /// That of arkworks' `CanonicalSerialize`, on Weierstrass and Edwards curves.
    Arkworks,
    /// That of Ethereum's precompiles for BLS12-381. Both formats are the same.
    Eip2537,
    /// Bitcoin's x-only keys, on secp256k1. Both formats are the same. A point and its negative
    /// have the same bytes, which are read as the one with an even y. The identity has none.
    Bip340,
    /// That of the crate `halo2curves`, on the Pasta curves and on Weierstrass curves whose prime
    /// leaves two bits of its top byte free, such as BN254's groups.
    Halo2curves,
    /// x and then y, big-endian and with no tag, as in Ethereum's 64-byte keys, on Weierstrass
    /// curves over F_p. Both formats are the same, and the identity is zeros.
    Raw,
}

impl Encoding {
    /// Every encoding.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Usual, Self::Arkworks, Self::Eip2537, Self::Bip340, Self::Halo2curves, Self::Raw]
            .into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Usual => "usual",
            Self::Arkworks => "arkworks",
            Self::Eip2537 => "eip2537",
            Self::Bip340 => "bip340",
            Self::Halo2curves => "halo2curves",
            Self::Raw => "raw",
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes any letter case.
impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::all().find(|known| known.name().eq_ignore_ascii_case(name));
        found.ok_or(Cause::UnknownEncoding.into())
    }
}

/// A short string of bytes that needs no heap. It derefs to `[u8]`, and `Display` gives bare hex.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bytes(pub(crate) ArrayVec<u8, MAX_BYTES>);

impl Bytes {
    pub(crate) const fn new() -> Self {
        Self(ArrayVec::new_const())
    }

    pub(crate) fn big_endian(words: &[u64], len: usize) -> Self {
        let mut bytes = Self::new();
        bytes.push_number(words, len, true);
        bytes
    }

    /// Appends the low `len` bytes of a number.
    pub(crate) fn push_number(&mut self, words: &[u64], len: usize, big_endian: bool) {
        let mut push = |bytes: &[u8]| self.0.try_extend_from_slice(bytes).expect("a point fits");
        let word = |i| endomul_arith::limbs::word(words, i);
        let (whole, rest) = (len / 8, len % 8);
        if big_endian {
            push(&word(whole).to_be_bytes()[8 - rest..]);
            (0..whole).rev().for_each(|i| push(&word(i).to_be_bytes()));
        } else {
            (0..whole).for_each(|i| push(&word(i).to_le_bytes()));
            push(&word(whole).to_le_bytes()[..rest]);
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chunks(8).try_for_each(|chunk| {
            let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            text::write_digits(f, &text::hex_digits(word)[16 - 2 * chunk.len()..])
        })
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bytes({self})")
    }
}
