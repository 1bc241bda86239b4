//! F_p in one word, with either reduction of Bos, Costello, Hisil and Lauter (CHES 2013).

use endomul_data::{Prime, Reduction};

use super::{Field, OddField, Pair, PrimeField, invert, sqrt};
use crate::backend::Backend;
use crate::{Mask, limbs};

/// F_p for p = 2^64 - c with c < 2^30, by the NIST-like reduction: the high word times c is added
/// back in.
pub type FoldedWord<B> = Word<B, false>;

/// F_p for a Montgomery-friendly p = c 2^32 - 1 below 2^63, holding x as 2^64 x. Since
/// 1/2^32 = c, each half of the low word leaves by one short product, with no quotient to find.
pub type FriendlyWord<B> = Word<B, true>;

/// Whether [`FriendlyWord`] takes `p`. With the top bit clear, a sum of two products is below
/// 2^64 p.
#[inline(always)]
pub const fn is_friendly(p: u64) -> bool {
    p as u32 == u32::MAX && p >> 63 == 0
}

/// F_p in one word, always below p.
#[derive(Clone, Copy)]
pub struct Word<B, const MONTGOMERY: bool> {
    p: [u64; 1],
    c: u64,
    /// The internal forms of 1 and of the factor that `import` multiplies by.
    one: [u64; 1],
    r_squared: [u64; 1],
    prime: &'static Prime,
    backend: B,
}

#[inline(always)]
fn wide([a]: &[u64; 1], [b]: &[u64; 1]) -> [u64; 2] {
    limbs::mac(*a, *b, 0, 0).into()
}

impl<B: Backend, const MONTGOMERY: bool> Word<B, MONTGOMERY> {
    /// Reduces a value below 2 p^2, of which `carry` is bit 128.
    #[inline(always)]
    fn reduce(&self, [low, high]: [u64; 2], carry: Mask) -> [u64; 1] {
        let (k, c, [p]) = (self.backend, self.c, self.p);
        if MONTGOMERY {
            let step = |x: u64| (x >> 32).wrapping_add((x & 0xffff_ffff).wrapping_mul(c));
            // `high` is below p, and two steps leave at most p.
            return [k.sub_word(high, p.wrapping_sub(step(step(low))), p)];
        }
        let (low, top) = limbs::mac(high, c, low, 0);
        // `top` is at most 2c. So what it adds is below p, and the sum below 2p.
        let folded = top.wrapping_add(c & carry.word()).wrapping_mul(c);
        [k.sub_word(low, p.wrapping_sub(folded), p)]
    }
}

impl<B: Backend, const MONTGOMERY: bool> Field for Word<B, MONTGOMERY> {
    type Elem = [u64; 1];
    type Mask = Mask;
    type Backend = B;

    #[inline(always)]
    fn backend(&self) -> B {
        self.backend
    }

    #[inline(always)]
    fn one(&self) -> [u64; 1] {
        self.one
    }

    #[inline(always)]
    fn add(&self, a: &[u64; 1], b: &[u64; 1]) -> [u64; 1] {
        // The plain sum may not fit in a word.
        self.sub(a, &[self.p[0].wrapping_sub(b[0])])
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; 1], b: &[u64; 1]) -> [u64; 1] {
        [self.backend.sub_word(a[0], b[0], self.p[0])]
    }

    #[inline(always)]
    fn mul_inline(&self, a: &[u64; 1], b: &[u64; 1]) -> [u64; 1] {
        self.reduce(wide(a, b), Mask::NO)
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &[u64; 1]) -> [u64; 1] {
        self.mul_inline(a, a)
    }

    #[inline(always)]
    fn mul_add(&self, a: &[u64; 1], b: &[u64; 1], c: &[u64; 1], d: &[u64; 1]) -> [u64; 1] {
        let (k, x, y) = (self.backend, wide(a, b), wide(c, d));
        if MONTGOMERY {
            return self.reduce(k.wrapping_add(x, &y), Mask::NO);
        }
        let (sum, carry) = k.add::<2, false, true>(x, &y, Mask::NO);
        self.reduce(sum, carry)
    }

    fn invert(&self, a: &[u64; 1]) -> [u64; 1] {
        invert::divide(self.backend, self.prime, &self.r_squared, a)
    }

    fn sqrt_vartime(&self, a: &[u64; 1]) -> Option<[u64; 1]> {
        sqrt::tonelli_shanks_vartime(self, a)
    }

    #[inline(always)]
    fn is_zero(&self, a: &[u64; 1]) -> Mask {
        limbs::is_zero(a)
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &[u64; 1], no: &[u64; 1]) -> [u64; 1] {
        self.backend.select(mask, yes, *no)
    }

    fn import(&self, words: &[u64]) -> [u64; 1] {
        self.mul(&limbs::to_array(words), &self.r_squared)
    }

    fn export(&self, a: &[u64; 1], words: &mut [u64]) {
        words.copy_from_slice(&self.mul(a, &[1]));
    }
}

impl<B: Backend, const MONTGOMERY: bool> OddField for Word<B, MONTGOMERY> {
    const DEGREE: usize = 1;

    fn half(&self, a: &[u64; 1]) -> [u64; 1] {
        self.backend.half(*a, &self.p)
    }
}

impl<B: Backend, const MONTGOMERY: bool> PrimeField for Word<B, MONTGOMERY> {
    #[inline(always)]
    fn from_prime(prime: &'static Prime, backend: B) -> Option<Self> {
        let &[p] = prime.p else { return None };
        let (c, one, r_squared) = match prime.reduction {
            Reduction::Montgomery { one: &[one], r_squared: &[r_squared] }
                if MONTGOMERY && is_friendly(p) =>
            {
                ((p >> 32) + 1, [one], [r_squared])
            }
            Reduction::PseudoMersenne { fold } if !MONTGOMERY && prime.bits == 64 => {
                (fold, [1], [1])
            }
            _ => return None,
        };
        Some(Self { p: [p], c, one, r_squared, prime, backend })
    }

    fn prime(&self) -> &'static Prime {
        self.prime
    }

    #[inline(always)]
    fn complex_mul(&self, [a0, a1]: &Pair<Self>, [b0, b1]: &Pair<Self>) -> Pair<Self> {
        // A factor may be p itself, so this negation needs no comparison.
        let negated = [self.p[0].wrapping_sub(a1[0])];
        [self.mul_add(a0, b0, &negated, b1), self.mul_add(a0, b1, a1, b0)]
    }
}
