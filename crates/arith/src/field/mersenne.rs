//! F_p for p = 2^127 - 1.

use endomul_data::{Prime, Reduction};

use super::{Field, OddField, Pair, PrimeField, inline_if, invert, sqrt};
use crate::backend::Backend;
use crate::{Mask, limbs};

const P: [u64; 2] = [u64::MAX, u64::MAX >> 1];

/// F_p for p = 2^127 - 1, held in `0..=p`: zero has two forms.
#[derive(Clone, Copy)]
pub struct Mersenne127<B> {
    prime: &'static Prime,
    backend: B,
}

impl<B: Backend> Mersenne127<B> {
    fn canonical(&self, a: &[u64; 2]) -> [u64; 2] {
        self.backend.reduce_once(*a, &P)
    }
}

impl<B: Backend> Field for Mersenne127<B> {
    type Elem = [u64; 2];
    type Mask = Mask;
    type Backend = B;

    #[inline(always)]
    fn backend(&self) -> B {
        self.backend
    }

    #[inline(always)]
    fn one(&self) -> [u64; 2] {
        [1, 0]
    }

    #[inline(always)]
    fn add(&self, a: &[u64; 2], b: &[u64; 2]) -> [u64; 2] {
        self.backend.add_m127(*a, b)
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; 2], b: &[u64; 2]) -> [u64; 2] {
        self.backend.sub_m127(*a, b)
    }

    #[inline(always)]
    fn neg(&self, a: &[u64; 2]) -> [u64; 2] {
        [a[0] ^ P[0], a[1] ^ P[1]]
    }

    #[inline(always)]
    fn mul_inline(&self, a: &[u64; 2], b: &[u64; 2]) -> [u64; 2] {
        self.backend.reduce_m127(self.backend.mul_wide(a, b))
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &[u64; 2]) -> [u64; 2] {
        self.backend.reduce_m127(self.backend.sqr_wide(a))
    }

    #[inline(always)]
    fn mul_add(&self, a: &[u64; 2], b: &[u64; 2], c: &[u64; 2], d: &[u64; 2]) -> [u64; 2] {
        let k = self.backend;
        inline_if!(
            B::ASSEMBLY,
            k.reduce_m127(k.add_wide::<2, false>(k.mul_wide(a, b), &k.mul_wide(c, d)).0)
        )
    }

    fn invert(&self, a: &[u64; 2]) -> [u64; 2] {
        invert::divide(self.backend, self.prime, &self.one(), &self.canonical(a))
    }

    fn sqrt_vartime(&self, a: &[u64; 2]) -> Option<[u64; 2]> {
        sqrt::tonelli_shanks_vartime(self, a)
    }

    fn is_zero(&self, a: &[u64; 2]) -> Mask {
        limbs::is_zero(&self.canonical(a))
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &[u64; 2], no: &[u64; 2]) -> [u64; 2] {
        self.backend.select(mask, yes, *no)
    }

    fn import(&self, words: &[u64]) -> [u64; 2] {
        limbs::to_array(words)
    }

    fn export(&self, a: &[u64; 2], words: &mut [u64]) {
        words.copy_from_slice(&self.canonical(a));
    }
}

impl<B: Backend> OddField for Mersenne127<B> {
    const DEGREE: usize = 1;

    #[inline(always)]
    fn half(&self, a: &[u64; 2]) -> [u64; 2] {
        // 2^127 = 1, so halving rotates the 127 bits.
        [a[0] >> 1 | a[1] << 63, a[1] >> 1 | (a[0] & 1) << 62]
    }
}

impl<B: Backend> PrimeField for Mersenne127<B> {
    #[inline(always)]
    fn from_prime(prime: &'static Prime, backend: B) -> Option<Self> {
        matches!(prime.reduction, Reduction::Mersenne127).then_some(Self { prime, backend })
    }

    fn prime(&self) -> &'static Prime {
        self.prime
    }

    /// Karatsuba's three products. A sum of two elements fits in 128 bits unreduced.
    #[inline(always)]
    fn complex_mul(&self, [a0, a1]: &Pair<Self>, [b0, b1]: &Pair<Self>) -> Pair<Self> {
        let k = self.backend;
        let real = k.mul_wide(a0, b0);
        let cross = k
            .sub_wide::<2, false>(
                k.mul_wide(&k.wrapping_add(*a0, a1), &k.wrapping_add(*b0, b1)),
                &real,
            )
            .0;
        let imaginary = k.mul_wide(a1, b1);
        let c1 = k.reduce_m127(k.sub_wide::<2, false>(cross, &imaginary).0);
        [k.reduce_m127(k.sub_wide_m127(real, &imaginary)), c1]
    }

    #[inline(always)]
    fn complex_sqr(&self, [a0, a1]: &Pair<Self>) -> Pair<Self> {
        let k = self.backend;
        [
            self.mul_inline(&k.wrapping_add(*a0, a1), &self.sub(a0, a1)),
            self.mul_inline(&k.wrapping_add(*a0, a0), a1),
        ]
    }
}
