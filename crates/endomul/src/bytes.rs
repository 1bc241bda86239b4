//! The string that holds an encoded point or a number.

use core::fmt;
use core::ops::Deref;

use arrayvec::ArrayVec;

use crate::text;

/// A tag and eight coordinates of 1024 bits.
pub(crate) const MAX_BYTES: usize = 1 + 8 * 128;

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

impl zeroize::Zeroize for Bytes {
    fn zeroize(&mut self) {
        self.0[..].zeroize();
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
