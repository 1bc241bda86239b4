//! F_p for p = 2^61 - 1, with the NIST-like reduction of Bos, Costello, Hisil and Lauter.

use endomul_data::{Prime, Reduction};

use super::{Field, OddField, Pair, PrimeField, sqrt};
use crate::backend::Backend;
use crate::words::{add_double, signed_product as wide, sub_double};
use crate::{Mask, limbs};

const P: i64 = (1 << 61) - 1;

/// F_p for p = 2^61 - 1, held as a signed word in `-4..=p + 4`.
///
/// 2^61 = 1, so the bits above 61 are added back in. With a sign a difference needs no multiple of
/// p first, and with the slack no result needs a comparison.
#[derive(Clone, Copy)]
pub struct Mersenne61<B> {
    prime: &'static Prime,
    backend: B,
}

#[inline(always)]
fn signed([a]: &[u64; 1]) -> i64 {
    *a as i64
}

/// Brings any word into `-4..=p + 3`.
#[inline(always)]
fn fold(a: i64) -> [u64; 1] {
    // Left to itself, the compiler pairs folds up in SSE2, which has no signed shift of 64 bits.
    [crate::mask::opaque((a & P).wrapping_add(a >> 61) as u64)]
}

/// Reduces a value from -(2 + 1/2) p^2 to (2 + 1/2) p^2, so that its first fold fits in a word.
#[inline(always)]
fn reduce(t: i128) -> [u64; 1] {
    fold(first_fold(t))
}

/// Reduces a value from -p^2 to (4 + 1/2) p^2. Taking 2p off its first fold makes that fit.
#[inline(always)]
fn reduce_long(t: i128) -> [u64; 1] {
    fold(first_fold(t).wrapping_sub(2 * P))
}

#[inline(always)]
fn first_fold(t: i128) -> i64 {
    let (low, high) = (t as u64, (t >> 64) as i64);
    (low as i64 & P).wrapping_add((low >> 61) as i64).wrapping_add(high.wrapping_mul(8))
}

/// Both halves of `a b`, unreduced: within p^2 of zero, and from 0 to 2 p^2, but for the slack.
#[inline(always)]
fn complex_product(a: &[[u64; 1]; 2], b: &[[u64; 1]; 2]) -> [i128; 2] {
    let (a0, a1, b0, b1) = (signed(&a[0]), signed(&a[1]), signed(&b[0]), signed(&b[1]));
    [sub_double(wide(a0, b0), wide(a1, b1)), add_double(wide(a0, b1), wide(a1, b0))]
}

/// The same for `a^2`.
#[inline(always)]
fn complex_square(a: &[[u64; 1]; 2]) -> [i128; 2] {
    let (a0, a1) = (signed(&a[0]), signed(&a[1]));
    [wide(a0.wrapping_add(a1), a0.wrapping_sub(a1)), wide(a0.wrapping_add(a0), a1)]
}

impl<B: Backend> Mersenne61<B> {
    #[inline]
    fn canonical(&self, a: &[u64; 1]) -> [u64; 1] {
        let p = [P as u64];
        self.backend.reduce_once(self.backend.add_if(*a, &p, Mask::negative(a[0])), &p)
    }
}

impl<B: Backend> Field for Mersenne61<B> {
    type Elem = [u64; 1];
    type Mask = Mask;
    type Backend = B;

    #[inline(always)]
    fn backend(&self) -> B {
        self.backend
    }

    #[inline(always)]
    fn one(&self) -> [u64; 1] {
        [1]
    }

    #[inline(always)]
    fn add(&self, a: &[u64; 1], b: &[u64; 1]) -> [u64; 1] {
        fold(signed(a).wrapping_add(signed(b)))
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; 1], b: &[u64; 1]) -> [u64; 1] {
        fold(signed(a).wrapping_sub(signed(b)))
    }

    #[inline(always)]
    fn neg(&self, a: &[u64; 1]) -> [u64; 1] {
        [P.wrapping_sub(signed(a)) as u64]
    }

    #[inline(always)]
    fn mul_inline(&self, a: &[u64; 1], b: &[u64; 1]) -> [u64; 1] {
        reduce(wide(signed(a), signed(b)))
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &[u64; 1]) -> [u64; 1] {
        self.mul_inline(a, a)
    }

    #[inline(always)]
    fn hadamard(&self, [x, y, z, t]: [&[u64; 1]; 4]) -> [[u64; 1]; 4] {
        // Without p, the sum of all four fits in a word too.
        let (x, y, z, t) = (signed(x).wrapping_sub(P), signed(y), signed(z), signed(t));
        let (a, b) = (x.wrapping_add(y), x.wrapping_sub(y));
        let (c, d) = (z.wrapping_add(t), z.wrapping_sub(t));
        [
            fold(a.wrapping_add(c)),
            fold(b.wrapping_add(d)),
            fold(a.wrapping_sub(c)),
            fold(b.wrapping_sub(d)),
        ]
    }

    fn invert(&self, a: &[u64; 1]) -> [u64; 1] {
        // The power p - 2 = 4 (2^59 - 1) + 1, which is faster than division steps in so small a
        // field. `ones_n` is the power 2^n - 1.
        let append = |power: [u64; 1], shift: u32, low: [u64; 1]| {
            self.mul_inline(&(0..shift).fold(power, |power, _| self.sqr_inline(&power)), &low)
        };
        let ones_3 = append(append(*a, 1, *a), 1, *a);
        let ones_7 = append(append(ones_3, 3, ones_3), 1, *a);
        let ones_14 = append(ones_7, 7, ones_7);
        let ones_28 = append(ones_14, 14, ones_14);
        append(append(append(ones_28, 28, ones_28), 3, ones_3), 2, *a)
    }

    fn sqrt_vartime(&self, a: &[u64; 1]) -> Option<[u64; 1]> {
        sqrt::tonelli_shanks_vartime(self, a)
    }

    #[inline]
    fn is_zero(&self, a: &[u64; 1]) -> Mask {
        limbs::is_zero(&self.canonical(a))
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &[u64; 1], no: &[u64; 1]) -> [u64; 1] {
        self.backend.select(mask, yes, *no)
    }

    #[inline]
    fn import(&self, words: &[u64]) -> [u64; 1] {
        limbs::to_array(words)
    }

    #[inline]
    fn export(&self, a: &[u64; 1], words: &mut [u64]) {
        words.copy_from_slice(&self.canonical(a));
    }
}

impl<B: Backend> OddField for Mersenne61<B> {
    const DEGREE: usize = 1;

    fn half(&self, a: &[u64; 1]) -> [u64; 1] {
        self.backend.half(self.canonical(a), &[P as u64])
    }

    #[inline(always)]
    fn mul_base(&self, a: &[u64; 1], factor: &[u64]) -> [u64; 1] {
        self.mul_inline(a, &self.constant(factor))
    }
}

impl<B: Backend> PrimeField for Mersenne61<B> {
    #[inline(always)]
    fn from_prime(prime: &'static Prime, backend: B) -> Option<Self> {
        matches!(prime.reduction, Reduction::Mersenne61).then_some(Self { prime, backend })
    }

    fn prime(&self) -> &'static Prime {
        self.prime
    }

    #[inline(always)]
    fn complex_mul(&self, a: &Pair<Self>, b: &Pair<Self>) -> Pair<Self> {
        let [real, imaginary] = complex_product(a, b);
        [reduce(real), reduce(imaginary)]
    }

    #[inline(always)]
    fn complex_sqr(&self, a: &Pair<Self>) -> Pair<Self> {
        let [real, imaginary] = complex_square(a);
        [reduce(real), reduce(imaginary)]
    }

    #[inline(always)]
    fn complex_mul_add(
        &self,
        a: &Pair<Self>,
        b: &Pair<Self>,
        c: &Pair<Self>,
        d: Option<&Pair<Self>>,
    ) -> Pair<Self> {
        let [x0, x1] = complex_product(a, b);
        let [y0, y1] = match d {
            Some(d) => complex_product(c, d),
            None => complex_square(c),
        };
        [reduce(add_double(x0, y0)), reduce_long(add_double(x1, y1))]
    }
}
