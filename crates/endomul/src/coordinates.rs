//! A point's coordinates as plain integers, the form in which it passes to and from `endomul-core`.

use endomul_arith::limbs;
use endomul_data::{CurveData, FieldData, Model, Polynomial, Prime};
use endomul_law::PointList;

use crate::error::{Cause, Error};

/// A divisor over F_p^2 may have eight coordinates of 16 limbs, and a point of a shipped curve has no
/// more than on BW6-761.
const MAX_WORDS: usize = if cfg!(feature = "load") { 128 } else { 24 };

/// Base-field coordinates, in the order of the text form. The identity has none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Coordinates(
    /// A [`PointList`] of one point, and then zeros.
    [u64; 1 + MAX_WORDS],
);

impl Coordinates {
    pub const IDENTITY: Self = Self([0; 1 + MAX_WORDS]);

    pub fn from_words(words: &[u64]) -> Self {
        let mut coordinates = Self::IDENTITY;
        coordinates.0[0] = words.len() as u64;
        coordinates.0[1..][..words.len()].copy_from_slice(words);
        coordinates
    }

    /// Copies a list of one point, which may be secret.
    #[cfg(feature = "alloc")]
    pub fn from_list(list: PointList<&[u64]>) -> Self {
        let mut coordinates = Self::IDENTITY;
        coordinates.0[..list.words().len()].copy_from_slice(list.words());
        coordinates
    }

    #[cfg(feature = "alloc")]
    pub fn list(&self, data: &CurveData) -> PointList<&[u64]> {
        PointList::new(data, &self.0[..endomul_law::stride(data)])
    }

    pub fn list_mut(&mut self, data: &CurveData) -> PointList<&mut [u64]> {
        PointList::new(data, &mut self.0[..endomul_law::stride(data)])
    }

    pub fn is_identity(&self) -> bool {
        self.0[0] == 0
    }

    pub fn words(&self) -> &[u64] {
        &self.0[1..][..self.0[0] as usize]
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
            FieldData::BinaryField(polynomial) => return Self::binary(data, polynomial, 1),
            FieldData::BinaryExtensionField(base) => return Self::binary(data, base, 2),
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

    fn binary(data: &CurveData, base: Polynomial, degree: usize) -> Self {
        let (count, bytes) = (2 * degree, base.degree.div_ceil(8) as usize);
        Self {
            p: base.bound,
            limbs: data.generator.len() / count,
            bytes,
            degree,
            count,
            short_count: None,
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
