//! F_p for p = 2^bits - c with a small c.

use endomul_data::{Prime, Reduction};

use super::{Field, OddField, PrimeField, inline_if, invert, sqrt};
use crate::backend::{Backend, ROW_LIMBS, Wide};
use crate::{Mask, limbs};

/// F_p, computed modulo the multiple R - `fold` of p, where R = 2^(64 N). Any N limbs are an
/// element, so only comparisons and output need a full reduction.
#[derive(Clone, Copy)]
pub struct PseudoMersenne<B, const N: usize> {
    p: [u64; N],
    fold: u64,
    prime: &'static Prime,
    backend: B,
}

impl<B: Backend, const N: usize> PseudoMersenne<B, N> {
    /// Reduces `wide + carry R^2`. The first fold leaves a top limb of at most 2 `fold`.
    #[inline(always)]
    fn reduce(&self, mut wide: Wide<N>, carry: Mask) -> [u64; N] {
        let [low, high] = &mut wide;
        let top;
        if const { N > ROW_LIMBS } {
            top = self.backend.mac_in_place(low, high, self.fold);
        } else {
            (*low, top) = self.backend.mac_row(*low, high, self.fold);
        }
        self.backend.fold_top(*low, top.wrapping_add(self.fold & carry.word()), self.fold)
    }

    /// Returns the form of `a` that is below p.
    fn canonical(&self, a: &[u64; N]) -> [u64; N] {
        let spare = 64 * N as u32 - self.prime.bits;
        let mut a = *a;
        let excess = a[N - 1].checked_shr(64 - spare).unwrap_or(0);
        a[N - 1] &= u64::MAX >> spare;
        // The sum is below 2^bits + `fold` < 2p.
        limbs::add_product(&mut a, &[excess], self.fold >> spare);
        self.backend.reduce_once(a, &self.p)
    }
}

impl<B: Backend, const N: usize> Field for PseudoMersenne<B, N> {
    type Elem = [u64; N];
    type Mask = Mask;
    type Backend = B;

    #[inline(always)]
    fn backend(&self) -> B {
        self.backend
    }

    #[inline(always)]
    fn one(&self) -> [u64; N] {
        limbs::to_array(&[1])
    }

    #[inline(always)]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        inline_if!(B::ASSEMBLY || N == 2, self.backend.add_fold(*a, b, self.fold))
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        inline_if!(B::ASSEMBLY || N == 2, self.backend.sub_fold(*a, b, self.fold))
    }

    #[inline(always)]
    fn mul_inline(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        inline_if!(B::ASSEMBLY, self.reduce(self.backend.mul_wide(a, b), Mask::NO))
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &[u64; N]) -> [u64; N] {
        inline_if!(B::ASSEMBLY, self.reduce(self.backend.sqr_wide(a), Mask::NO))
    }

    #[inline(always)]
    fn mul_add(&self, a: &[u64; N], b: &[u64; N], c: &[u64; N], d: &[u64; N]) -> [u64; N] {
        let k = self.backend;
        inline_if!(B::ASSEMBLY, {
            let (sum, carry) = k.add_wide::<N, true>(k.mul_wide(a, b), &k.mul_wide(c, d));
            self.reduce(sum, carry)
        })
    }

    #[inline(always)]
    fn mul_add_sqr(&self, a: &[u64; N], b: &[u64; N], c: &[u64; N]) -> [u64; N] {
        let k = self.backend;
        inline_if!(B::ASSEMBLY, {
            let square = k.sqr_wide(c);
            let (sum, carry) = k.add_wide::<N, true>(k.mul_wide(a, b), &square);
            self.reduce(sum, carry)
        })
    }

    fn invert(&self, a: &[u64; N]) -> [u64; N] {
        invert::divide(self.backend, self.prime, &self.one(), &self.canonical(a))
    }

    fn sqrt_vartime(&self, a: &[u64; N]) -> Option<[u64; N]> {
        sqrt::tonelli_shanks_vartime(self, a)
    }

    fn is_zero(&self, a: &[u64; N]) -> Mask {
        limbs::is_zero(&self.canonical(a))
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &[u64; N], no: &[u64; N]) -> [u64; N] {
        self.backend.select(mask, yes, *no)
    }

    fn import(&self, words: &[u64]) -> [u64; N] {
        limbs::to_array(words)
    }

    fn export(&self, a: &[u64; N], words: &mut [u64]) {
        words.copy_from_slice(&self.canonical(a));
    }
}

impl<B: Backend, const N: usize> OddField for PseudoMersenne<B, N> {
    const DEGREE: usize = 1;

    #[inline(always)]
    fn half(&self, a: &[u64; N]) -> [u64; N] {
        self.backend.half(*a, &self.p)
    }

    /// The second fold hardly ever carries. A branch takes that carry out of the chain of latencies.
    #[inline(never)]
    fn sqr_times_vartime(&self, a: &[u64; N], count: usize) -> [u64; N] {
        if const { !B::ASSEMBLY || N != 4 } {
            return self.sqr_times(a, count);
        }
        let (k, mut power) = (self.backend, *a);
        for _ in 0..count {
            let [low, high] = k.sqr_wide(&power);
            let (low, top) = k.mac_row(low, &high, self.fold);
            let mut folded = [0; N];
            (folded[0], folded[1]) = limbs::mac(top, self.fold, 0, 0);
            let (sum, carry) = k.add::<N, false, true>(low, &folded, Mask::NO);
            power = if carry.to_bool_vartime() { k.fold_top(sum, 1, self.fold) } else { sum };
        }
        power
    }
}

impl<B: Backend, const N: usize> PrimeField for PseudoMersenne<B, N> {
    #[inline(always)]
    fn from_prime(prime: &'static Prime, backend: B) -> Option<Self> {
        let Reduction::PseudoMersenne { fold } = prime.reduction else { return None };
        Some(Self { p: prime.p.try_into().ok()?, fold, prime, backend })
    }

    fn prime(&self) -> &'static Prime {
        self.prime
    }
}
