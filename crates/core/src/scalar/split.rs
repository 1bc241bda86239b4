//! Babai rounding in fixed point, for every dimension.

use endomul_arith::words::IS_NATIVE;
use endomul_arith::{Mask, limbs};
use endomul_data::{Lattice, MAX_DIMENSION, MAX_ORDER_LIMBS};
use zeroize::Zeroize;

/// The words of all parts together. Rounding up and the sign add under two words to each.
pub const MAX_PART_WORDS: usize = MAX_ORDER_LIMBS + 2 * MAX_DIMENSION;

/// Which lattice vector to subtract from (k, 0, ...).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// The nearest. The parts' coordinates in the basis are within 1/2 + 2^-64, so no part
    /// exceeds the lattice's `bound`.
    Nearest,
    /// The nearest that leaves every part odd. The coordinates are within 1 + 2^-64, so every
    /// part is below 2^(`bits` + 1) in absolute value.
    Odd,
}

/// The parts k_j of a secret k, whose sum with the eigenvalues is k modulo r. Wiped on drop.
#[derive(Clone)]
pub struct Parts {
    /// Each part in two's complement, then one more word of its sign.
    words: [u64; MAX_PART_WORDS],
    stride: usize,
    dimension: usize,
    bits: usize,
}

impl Parts {
    /// Splits the residue `k`.
    pub fn new(lattice: &Lattice, k: &[u64], rounding: Rounding) -> Self {
        // With the lengths of the usual curves as constants, the loops unroll. Small processors have no room for that.
        match (k.len(), lattice.part_limbs, lattice.fraction_limbs) {
            (4, 1, 5) if IS_NATIVE => Self::split(lattice, &k[..4], rounding, 1, &mut [0; 6]),
            (4, 2, 5) if IS_NATIVE => Self::split(lattice, &k[..4], rounding, 2, &mut [0; 7]),
            (4, 3, 5) if IS_NATIVE => Self::split(lattice, &k[..4], rounding, 3, &mut [0; 8]),
            (_, len, fraction) => {
                let product = &mut [0; 2 * MAX_ORDER_LIMBS + 3][..fraction + len];
                Self::split(lattice, k, rounding, len, product)
            }
        }
    }

    /// The parts fit in `len` words, so the quotients and sums are needed only that far. `product` has
    /// room for such a quotient and its fraction.
    #[inline(always)]
    fn split(
        lattice: &Lattice,
        k: &[u64],
        rounding: Rounding,
        len: usize,
        product: &mut [u64],
    ) -> Self {
        let fraction = product.len() - len;
        let (stride, dimension) = (len + 1, lattice.basis.len());
        let bits = lattice.bits as usize + usize::from(rounding == Rounding::Odd);
        let mut parts = Self { words: [0; MAX_PART_WORDS], stride, dimension, bits };
        let parities =
            Mask::odd(k[0]).select(lattice.odd_for_odd.into(), lattice.odd_for_even.into());
        for (i, (row, constant)) in lattice.basis.iter().zip(lattice.rounding).enumerate() {
            product.fill(0);
            limbs::add_long_product(product, k, constant);
            let round_up = match rounding {
                Rounding::Nearest => product[fraction - 1] >> 63,
                Rounding::Odd => (product[fraction] ^ parities >> i) & 1,
            };
            let quotient = &mut product[fraction..];
            limbs::add_masked(quotient, &[], Mask::NO, round_up);
            limbs::negate_if(quotient, Mask::YES);
            if let [quotient] = *quotient {
                // Short parts are the rule in high dimensions, where this loop is long.
                for (part, entry) in parts.words.chunks_exact_mut(2).zip(*row) {
                    part[0] = part[0].wrapping_add(entry.wrapping_mul(quotient));
                }
                continue;
            }
            for j in 0..dimension {
                limbs::add_long_product(
                    &mut parts.words[j * stride..][..len],
                    &row[j * len..][..len],
                    quotient,
                );
            }
        }
        product.zeroize();
        limbs::add_masked(&mut parts.words[..len], k, Mask::YES, 0);
        for j in 0..dimension {
            parts.words[j * stride + len] =
                Mask::negative(parts.words[j * stride + len - 1]).word();
        }
        parts
    }

    /// The number of parts.
    #[inline(always)]
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// Every part is below 2^`bits` in absolute value.
    #[inline(always)]
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// Part `j`, in two's complement. The last word is all sign.
    #[inline(always)]
    pub fn part(&self, j: usize) -> &[u64] {
        &self.words[j * self.stride..][..self.stride]
    }

    /// Whether part `j` is negative.
    #[inline(always)]
    pub fn is_negative(&self, j: usize) -> Mask {
        Mask::negative(self.part(j)[self.stride - 1])
    }

    /// The low 64 bits of floor(part `j` / 2^`position`).
    #[inline(always)]
    pub fn bits_from(&self, j: usize, position: usize) -> u64 {
        let word = |i: usize| u128::from(self.part(j)[i.min(self.stride - 1)]);
        ((word(position / 64) | word(position / 64 + 1) << 64) >> (position % 64)) as u64
    }

    /// Returns `count` of the parts: number `first`, and those `gap` apart from there on.
    pub fn subset(&self, first: usize, gap: usize, count: usize) -> Self {
        let mut subset = Self { words: [0; MAX_PART_WORDS], dimension: count, ..*self };
        for (i, part) in subset.words.chunks_mut(self.stride).enumerate().take(count) {
            part.copy_from_slice(self.part(first + i * gap));
        }
        subset
    }

    /// The `width` bits of part `j` from `position` up, which is at most [`Parts::bits`].
    #[inline(always)]
    pub fn window(&self, j: usize, position: usize, width: usize) -> u64 {
        let bits = if position % 64 + width <= 64 {
            self.words[j * self.stride + position / 64] >> (position % 64)
        } else {
            self.bits_from(j, position)
        };
        bits & ((1 << width) - 1)
    }

    /// Returns the absolute values of the parts.
    pub fn magnitudes(&self) -> Self {
        let mut magnitudes = self.clone();
        for (j, part) in magnitudes.words.chunks_mut(self.stride).enumerate().take(self.dimension) {
            limbs::negate_if(part, self.is_negative(j));
        }
        magnitudes
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        self.words[..self.dimension * self.stride].zeroize();
    }
}
