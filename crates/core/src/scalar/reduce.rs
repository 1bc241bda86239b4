//! Reduction modulo the order.

use endomul_arith::words::IS_NATIVE;
use endomul_arith::{FixedTiming, Mask, limbs};
use endomul_data::{MAX_ORDER_LIMBS, Order};
use zeroize::{Zeroize, Zeroizing};

/// A secret in `0..r`. Wiped on drop.
pub struct Residue {
    /// One word more than r takes, for the reduction.
    words: [u64; MAX_ORDER_LIMBS + 1],
    len: usize,
}

impl Residue {
    /// Reduces an integer of any length; only the length is public.
    pub fn new(order: &Order, magnitude: &[u64], negative: Mask) -> Self {
        let _timing = FixedTiming::enter();
        // With the usual length as a constant, the loops unroll.
        match order.r.len() {
            4 if IS_NATIVE => Self::reduce(order, magnitude, negative, &mut [0; 4 + 3]),
            n => Self::reduce(order, magnitude, negative, &mut [0; MAX_ORDER_LIMBS + 3][..n + 3]),
        }
    }

    /// `scratch` has three words more than r.
    #[inline(always)]
    fn reduce(order: &Order, magnitude: &[u64], negative: Mask, scratch: &mut [u64]) -> Self {
        let n = scratch.len() - 3;
        let (r, reciprocal) = (&order.r[..n], &order.reciprocal[..3]);
        let mut residue = Self { words: [0; MAX_ORDER_LIMBS + 1], len: n };
        let x = &mut residue.words[..=n];
        // The top n - 1 words are below r as they are. Each further word takes one Barrett step.
        let (rest, top) = magnitude.split_at(magnitude.len().saturating_sub(n - 1));
        x[..top.len()].copy_from_slice(top);
        for &word in rest.iter().rev() {
            x.copy_within(..n, 1);
            x[0] = word;
            // x < 2^64 r, so the quotient is one word, and this estimate is at most 1 short.
            scratch.fill(0);
            limbs::add_long_product(scratch, x, reciprocal);
            let quotient = scratch[n + 2];
            scratch.fill(0);
            limbs::add_product(&mut scratch[..=n], r, quotient);
            limbs::sub(x, scratch, 0);
            let borrow = limbs::sub(x, r, 0);
            limbs::add_masked(x, r, Mask::odd(borrow), 0);
        }
        scratch.zeroize();
        limbs::negate_if(x, negative);
        let below_zero = Mask::negative(x[n]);
        limbs::add_masked(x, r, below_zero, 0);
        residue
    }

    /// Copies the words of a residue.
    pub fn from_reduced(words: &[u64]) -> Self {
        let mut residue = Self { words: [0; MAX_ORDER_LIMBS + 1], len: words.len() };
        residue.words[..words.len()].copy_from_slice(words);
        residue
    }

    /// Returns `a b` modulo r, for factors that are no longer than r.
    pub fn product(order: &Order, a: &[u64], b: &[u64]) -> Self {
        let mut wide = Zeroizing::new([0; 2 * MAX_ORDER_LIMBS]);
        let wide = &mut wide[..a.len() + b.len()];
        limbs::add_long_product(wide, a, b);
        Self::new(order, wide, Mask::NO)
    }

    /// Returns `a + b` modulo r, for residues.
    pub fn sum(order: &Order, a: &[u64], b: &[u64]) -> Self {
        let mut sum = Self::from_reduced(a);
        let x = &mut sum.words[..=a.len()];
        limbs::add_masked(x, b, Mask::YES, 0);
        Self::new(order, x, Mask::NO)
    }

    /// Returns 1/`a` modulo r, or zero for zero, as its power r - 2.
    pub fn inverse(order: &Order, a: &[u64]) -> Self {
        let exponent = Self::new(order, &[2], Mask::YES);
        (0..order.bits as usize).rev().fold(Self::new(order, &[1], Mask::NO), |power, bit| {
            let square = Self::product(order, &power, &power);
            if limbs::bits_from(&exponent, bit) & 1 == 1 {
                Self::product(order, &square, a)
            } else {
                square
            }
        })
    }

    /// Returns the residue `k` divided by 2^`count`, modulo r.
    pub fn halved(order: &Order, k: &[u64], count: usize) -> Self {
        let mut half = Self::from_reduced(k);
        let x = &mut half.words[..=k.len()];
        for _ in 0..count {
            let odd = Mask::odd(x[0]);
            limbs::add_masked(x, order.r, odd, 0);
            for i in 0..x.len() {
                x[i] = limbs::bits_from(x, 64 * i + 1);
            }
        }
        half
    }
}

/// The value, in as many words as r has.
impl core::ops::Deref for Residue {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.words[..self.len]
    }
}

impl Drop for Residue {
    fn drop(&mut self) {
        self.words[..=self.len].zeroize();
    }
}
