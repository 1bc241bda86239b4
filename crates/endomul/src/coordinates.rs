//! Points as plain integers: the form that passes between the interface and the engines.

#[cfg(feature = "genus2")]
use endomul_arith::field::Field;
use endomul_arith::limbs;
use endomul_data::{CurveData, FieldData, Model, Polynomial, Prime};

use crate::error::{Cause, Error};

/// A divisor over F_p^2: eight coordinates of 16 limbs.
const MAX_WORDS: usize = 128;

/// Base-field coordinates, in the order of the text form. The identity has none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Coordinates {
    /// Zero from `len` on.
    words: [u64; MAX_WORDS],
    len: usize,
}

impl Coordinates {
    pub const IDENTITY: Self = Self::zeros(0);

    pub const fn zeros(len: usize) -> Self {
        Self { words: [0; MAX_WORDS], len }
    }

    pub fn from_words(words: &[u64]) -> Self {
        let mut coordinates = Self::zeros(words.len());
        coordinates.words_mut().copy_from_slice(words);
        coordinates
    }

    /// The first `len` of `padded`, whose other words are zero. `len` steers nothing.
    #[cfg(feature = "alloc")]
    pub fn from_padded(padded: &[u64], len: usize) -> Self {
        Self { len, ..Self::from_words(padded) }
    }

    /// The inverse of `from_padded`, with `count` words.
    #[cfg(feature = "alloc")]
    pub fn padded(&self, count: usize) -> (&[u64], usize) {
        (&self.words[..count], self.len)
    }

    /// Writes elements of `f`.
    #[cfg(feature = "genus2")]
    pub fn from_elements<F: Field>(f: &F, elements: &[F::Elem]) -> Self {
        let mut coordinates = Self::zeros(elements.len() * f.words());
        for (element, words) in elements.iter().zip(coordinates.words_mut().chunks_mut(f.words())) {
            f.export(element, words);
        }
        coordinates
    }

    /// Reads up to four elements of `f`; the rest are zero.
    #[cfg(feature = "genus2")]
    pub fn elements<F: Field>(f: &F, words: &[u64]) -> [F::Elem; 4] {
        let mut chunks = words.chunks(f.words());
        core::array::from_fn(|_| chunks.next().map_or(f.zero(), |words| f.import(words)))
    }

    pub fn is_identity(&self) -> bool {
        self.len == 0
    }

    pub fn words(&self) -> &[u64] {
        &self.words[..self.len]
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words[..self.len]
    }

    /// Keeps the first `len` words. The others are zero.
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// Becomes the identity where `mask` is true, without a branch: a product is secret.
    pub fn clear_if(&mut self, mask: endomul_arith::Mask) {
        self.words_mut().iter_mut().for_each(|word| *word &= !mask.word());
        self.len &= !mask.word() as usize;
    }
}

/// The sizes of a curve's coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// The characteristic; for F_2^m, 2^m.
    pub p: &'static [u64],
    /// Words per base-field element.
    pub limbs: usize,
    /// Bytes per base-field element.
    pub bytes: usize,
    /// Base-field elements per coordinate.
    pub degree: usize,
    /// Base-field elements per point.
    pub count: usize,
    /// The same for a divisor of degree 1, on a Jacobian.
    pub short_count: Option<usize>,
}

impl Layout {
    pub fn of(data: &CurveData) -> Self {
        let (Prime { p, bits, .. }, degree) = match data.field {
            FieldData::PrimeField(prime) => (prime, 1),
            FieldData::QuadraticField { base, .. } => (base, 2),
            FieldData::BinaryField(Polynomial { bound, degree, .. }) => {
                let (limbs, bytes) = (data.generator.len() / 2, degree.div_ceil(8) as usize);
                return Self { p: bound, limbs, bytes, degree: 1, count: 2, short_count: None };
            }
        };
        Self {
            p,
            limbs: p.len(),
            bytes: bits.div_ceil(8) as usize,
            degree,
            count: data.generator.len() / p.len(),
            short_count: matches!(data.model, Model::Genus2 { .. }).then_some(2 * degree),
        }
    }

    /// Refuses an element that is not below p. The first one in `words` is number `first`.
    pub fn check_range(&self, words: &[u64], first: usize) -> Result<(), Error> {
        match words
            .chunks(self.limbs)
            .position(|element| !limbs::less(element, self.p).to_bool_vartime())
        {
            Some(i) => Err(Cause::OutOfRange { coordinate: first + i + 1 }.into()),
            None => Ok(()),
        }
    }
}
