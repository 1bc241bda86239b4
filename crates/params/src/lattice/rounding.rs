//! Babai rounding in fixed point, and its exact bound.

use endomul_data::{Decomposition, Lattice, Term};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::{Basis, Row};
use crate::algebra::integer::div_round;
use crate::algebra::integer::words;
use crate::algebra::{Pair, QuadraticRing};
use crate::emit::{leak, limbs};

/// The [`Lattice::clearance`] that the narrowest window of the engine needs.
pub const MIN_CLEARANCE: u32 = 4;

/// A basis with the constants that split a scalar in it; [`Lattice`] defines them.
#[derive(Clone, Debug)]
pub struct Rounding {
    basis: Basis,
    fixed: FixedPoint,
    clearance: u32,
}

/// The first row (c_i) of the inverse basis, to m binary places.
///
/// The parts of k are the sum of e_i times row i, where e_i = k c_i - round(k g_i / 2^m). For
/// k < r, |e_i| <= 1/2 + (r - 1) |c_i - g_i / 2^m|. These ranges make up the rounding cell.
#[derive(Clone, Debug)]
struct FixedPoint {
    limbs: usize,
    multipliers: Row,
    /// The bounds on the |e_i|, times `scale`.
    errors: Row,
    scale: BigInt,
    bound: BigInt,
}

impl FixedPoint {
    /// `numerators` are the r c_i.
    fn new(r: &BigInt, basis: &Basis, numerators: &[BigInt], limbs: usize) -> Self {
        let m = 64 * limbs;
        let multipliers: Row = numerators.iter().map(|n| div_round(&(n << m), r)).collect();
        let scale = r << m;
        let error =
            |(n, g): (&BigInt, &BigInt)| (&scale >> 1) + (r - 1u8) * ((n << m) - g * r).abs();
        let errors: Row = numerators.iter().zip(&multipliers).map(error).collect();
        let bound = basis.reach(&errors) / &scale;
        Self { limbs, multipliers, errors, scale, bound }
    }
}

impl Rounding {
    /// Prepares a basis of determinant `r` or `-r`. Odd parts need an odd `r`.
    ///
    /// Returns `None` if the basis has no clearance at all: a vector of zeros and ones already
    /// has a coordinate of 1/4 or more.
    pub fn new(r: &BigInt, mut basis: Basis) -> Option<Self> {
        let n = basis.dimension();
        let sign = basis.determinant().signum();
        let mut numerators: Row = (0..n).map(|i| basis.cofactor(i, 0) * &sign).collect();
        for (row, numerator) in basis.rows.iter_mut().zip(&mut numerators) {
            if numerator.is_negative() {
                row.iter_mut().chain([numerator]).for_each(|entry| *entry = -&*entry);
            }
        }
        // Entries up to 2^c give coordinates up to 2^c widest / r.
        let column_sum = |i| (0..n).map(|j| basis.cofactor(i, j).abs()).sum::<BigInt>();
        let widest = (0..n).map(column_sum).max()?;
        let clearance = ((r - 1u8) / (widest * 4u8)).bits().checked_sub(1)? as u32;
        let order_limbs = r.bits().div_ceil(64) as usize;
        let fixed = [1, 2]
            .map(|extra| FixedPoint::new(r, &basis, &numerators, order_limbs + extra))
            .into_iter()
            .min_by_key(|fixed| fixed.bound.bits())?;
        Some(Self { basis, fixed, clearance })
    }

    /// The basis, with the signs that the rounding uses.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// No part exceeds this in absolute value.
    pub fn bound(&self) -> &BigInt {
        &self.fixed.bound
    }

    /// Whether the engine can loop over these parts.
    pub fn has_clearance(&self) -> bool {
        self.clearance >= MIN_CLEARANCE
    }

    /// The bit length of the bound.
    pub fn bits(&self) -> u32 {
        self.bound().bits() as u32
    }

    /// The g_i.
    pub fn multipliers(&self) -> &[BigInt] {
        &self.fixed.multipliers
    }

    /// m.
    pub fn fraction_bits(&self) -> usize {
        64 * self.fixed.limbs
    }

    /// The parts of a `k` in `0..r`.
    pub fn split_vartime(&self, k: &BigInt) -> Row {
        let unit = BigInt::one() << self.fraction_bits();
        let quotients: Row =
            self.multipliers().iter().map(|g| -div_round(&(k * g), &unit)).collect();
        let mut parts = self.basis.combine(&quotients);
        parts[0] += k;
        parts
    }

    /// The base-8 digits that each pair of parts needs as an Eisenstein integer; see
    /// [`Decomposition::eisenstein_digits`].
    pub fn eisenstein_digits(&self) -> u32 {
        // The norm is convex, so it peaks at a corner of the cell.
        let mut peak = BigInt::one();
        for signs in 0..1u32 << self.basis.dimension() {
            let signed =
                |(i, e): (usize, &BigInt)| if signs >> i & 1 == 1 { -e } else { e.clone() };
            let weights: Row = self.fixed.errors.iter().enumerate().map(signed).collect();
            let corner = self.basis.combine(&weights);
            let pairs: &[Pair] = corner.as_chunks().0;
            peak = pairs.iter().map(|z| QuadraticRing::EISENSTEIN.norm(z)).fold(peak, Ord::max);
        }
        let excess = peak * 49u8 / (self.fixed.scale.pow(2) * 684u16);
        1 + excess.bits().div_ceil(6) as u32
    }

    /// The split into `terms`, which have these eigenvalues, as the engine reads it.
    pub(crate) fn decomposition(
        &self,
        terms: impl IntoIterator<Item = Term>,
        eigenvalues: &[BigInt],
    ) -> Decomposition {
        Decomposition {
            terms: leak(terms),
            eigenvalues: leak(eigenvalues.iter().map(limbs)),
            lattice: self.data(),
            eisenstein_digits: None,
        }
    }

    /// The form that the engine reads.
    pub fn data(&self) -> Lattice {
        let part_limbs = (self.bits() as usize + 2).div_ceil(64);
        let row = |row: &Row| leak(row.iter().flat_map(|entry| words(entry, part_limbs)));
        Lattice {
            basis: leak(self.basis.rows.iter().map(row)),
            part_limbs,
            rounding: leak(self.fixed.multipliers.iter().map(limbs)),
            fraction_limbs: self.fixed.limbs,
            odd_for_even: self.parities(0),
            odd_for_odd: self.parities(1),
            bound: limbs(self.bound()),
            bits: self.bits(),
            clearance: self.clearance,
        }
    }

    /// The parities of the quotients that leave every part of `k` odd.
    fn parities(&self, k: u8) -> u8 {
        let all_odd = |mask: &u8| {
            let quotients: Row =
                (0..self.basis.dimension()).map(|i| (mask >> i & 1).into()).collect();
            let mut parts = self.basis.combine(&quotients);
            parts[0] += k;
            parts.iter().all(Integer::is_odd)
        };
        // An odd determinant makes the basis invertible modulo 2. Others only round to nearest.
        (0..=u8::MAX).find(all_odd).unwrap_or(0)
    }
}
