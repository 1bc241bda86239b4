//! Secret integers.

use core::fmt;
use core::ops::Neg;
use core::str::FromStr;

use endomul_arith::Mask;
use endomul_core::scalar::Residue;
use endomul_data::Order;
use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::error::{Cause, Error};
use crate::text;

const MAX_WORDS: usize = 4096 / 64;

/// A secret integer of up to 4096 bits and either sign. A product takes it modulo the order of
/// the point's curve, so one type serves every curve.
///
/// It is wiped on drop, and `Debug` hides it. Its value steers no branch and no address; the
/// length of the bytes or text that it was read from is public.
///
/// ```
/// use endomul::{Scalar, curves::PALLAS};
///
/// let g = PALLAS.generator();
/// assert_eq!(g * "-0x10".parse::<Scalar>()?, -(g * Scalar::from(16)));
/// assert_eq!(format!("{:?}", Scalar::from(16)), "Scalar(..)");
/// # Ok::<(), endomul::Error>(())
/// ```
#[derive(Clone)]
pub struct Scalar {
    words: [u64; MAX_WORDS],
    len: usize,
    negative: Mask,
}

impl Scalar {
    fn zeros(len: usize) -> Self {
        Self { words: [0; MAX_WORDS], len, negative: Mask::NO }
    }

    fn from_low_bytes_first<'a>(
        bytes: impl ExactSizeIterator<Item = &'a u8>,
    ) -> Result<Self, Error> {
        if bytes.len() > 8 * MAX_WORDS {
            return Err(Cause::TooLong.into());
        }
        let mut scalar = Self::zeros(bytes.len().div_ceil(8));
        text::pack_bytes(bytes, &mut scalar.words);
        Ok(scalar)
    }

    /// Reads up to 512 big-endian bytes, the order of SEC 1, Bitcoin, Ethereum and gnark.
    pub fn from_be_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_low_bytes_first(bytes.iter().rev())
    }

    /// Reads up to 512 little-endian bytes, the order of arkworks, Pasta and FourQlib.
    pub fn from_le_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_low_bytes_first(bytes.iter())
    }

    /// Reads hexadecimal digits, after an optional sign and an optional `0x`.
    pub fn from_hex(text: &str) -> Result<Self, Error> {
        Self::parse(text, true)
    }

    fn parse(text: &str, bare_is_hex: bool) -> Result<Self, Error> {
        // Until the length is known, a drop must wipe every word.
        let mut scalar = Self::zeros(MAX_WORDS);
        let (len, negative) = text::parse_integer(text, bare_is_hex, &mut scalar.words)?;
        (scalar.len, scalar.negative) = (len, Mask::odd(negative.into()));
        Ok(scalar)
    }

    pub(crate) fn from_words(words: &[u64]) -> Self {
        let mut scalar = Self::zeros(words.len());
        scalar.words[..words.len()].copy_from_slice(words);
        scalar
    }

    pub(crate) fn reduce(&self, order: &Order) -> Residue {
        Residue::new(order, &self.words[..self.len], self.negative)
    }
}

/// Reduces `scalars`, one after another. With `points`, there must be as many.
#[cfg(feature = "alloc")]
pub(crate) fn reduce_all(
    order: &Order,
    scalars: impl IntoIterator<Item: core::borrow::Borrow<Scalar>>,
    points: Option<usize>,
) -> Result<endomul_arith::Wiped, Error> {
    use core::borrow::Borrow;
    let (mut scalars, words) = (scalars.into_iter(), order.r.len());
    let mut all = endomul_arith::Wiped::with_capacity(words * points.unwrap_or(0));
    for scalar in scalars.by_ref().take(points.unwrap_or(usize::MAX)) {
        all.grow(words).copy_from_slice(&scalar.borrow().reduce(order));
    }
    let scalars = match (points, all.len() / words) {
        (Some(points), count) if count < points => Some(count),
        // The rest may be endless, so only an iterator that knows its length is asked for it.
        (Some(_), count) if scalars.next().is_some() => match scalars.size_hint() {
            (least, Some(most)) if least == most => most.checked_add(count + 1),
            _ => None,
        },
        _ => return Ok(all),
    };
    Err(Cause::Lengths { scalars, points: points.unwrap_or(0) }.into())
}

/// Reads a decimal or `0x` hexadecimal integer, after an optional sign. A decimal one with leading
/// zeros is refused, since it is more likely hexadecimal.
impl FromStr for Scalar {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, false)
    }
}

impl From<u64> for Scalar {
    fn from(value: u64) -> Self {
        let mut scalar = Self::zeros(1);
        scalar.words[0] = value;
        scalar
    }
}

impl Neg for Scalar {
    type Output = Self;

    fn neg(mut self) -> Self {
        self.negative = !self.negative;
        self
    }
}

impl Zeroize for Scalar {
    fn zeroize(&mut self) {
        self.words[..self.len].zeroize();
        self.negative = Mask::NO;
    }
}

impl Drop for Scalar {
    fn drop(&mut self) {
        self.zeroize();
    }
}

impl ZeroizeOnDrop for Scalar {}

impl fmt::Debug for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scalar(..)")
    }
}
