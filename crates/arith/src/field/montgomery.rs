//! F_p for any odd p below R = 2^(64 N).

use endomul_data::{Factor, Prime, Reduction};

use super::{Field, OddField, Pair, PrimeField, inline_if, invert, sqrt};
use crate::backend::{Backend, ROW_LIMBS, Wide, shift_out, window};
use crate::{Mask, limbs};

/// F_p in Montgomery form: x is held as x R mod p, always below p.
///
/// Without `FULL`, p is below R/2, so a sum of two elements has no carry.
#[derive(Clone, Copy)]
pub struct Montgomery<B, const N: usize, const FULL: bool = false> {
    p: [u64; N],
    neg_inverse: u64,
    one: &'static [u64; N],
    r_squared: &'static [u64; N],
    prime: &'static Prime,
    backend: B,
}

impl<B: Backend, const N: usize, const FULL: bool> Montgomery<B, N, FULL> {
    const INLINE: bool = B::ASSEMBLY && N <= 4;

    /// Returns `wide/R` modulo p, for `wide` < p R.
    #[inline(always)]
    fn reduce(&self, wide: Wide<N>) -> [u64; N] {
        self.reduce_sum(self.reduce_partly(wide))
    }

    /// The same, but only to below 2p, and with the carry.
    #[inline(always)]
    fn reduce_partly(&self, mut wide: Wide<N>) -> ([u64; N], Mask) {
        let backend = self.backend;
        if const { N > ROW_LIMBS } {
            // Each row's carry waits in the limb that the row has cleared.
            for i in 0..N {
                let multiple = wide[0][i].wrapping_mul(self.neg_inverse);
                wide[0][i] = backend.mac_in_place(window(&mut wide, i), &self.p, multiple);
            }
            return backend.add::<N, false, FULL>(wide[0], &wide[1], Mask::NO);
        }
        let [mut low, high] = wide;
        unrolled!(_row < N, {
            let multiple = low[0].wrapping_mul(self.neg_inverse);
            (_, low) = shift_out(backend.mac_row_stored(low, &self.p, multiple));
        });
        // low <= p and high < p.
        backend.add::<N, false, FULL>(low, &high, Mask::NO)
    }

    /// Reduces a sum below 2p, given with its carry.
    #[inline(always)]
    fn reduce_sum(&self, (sum, carry): ([u64; N], Mask)) -> [u64; N] {
        if const { !FULL } {
            return self.backend.reduce_once(sum, &self.p);
        }
        let (difference, borrow) = self.backend.sub::<N, false, true>(sum, &self.p, Mask::NO);
        // A carry always comes with a borrow, which it pays for.
        self.backend.add_if(difference, &self.p, borrow ^ carry)
    }

    /// Reduces the sum of two products.
    #[inline(always)]
    fn reduce_two(&self, a: Wide<N>, b: &Wide<N>) -> [u64; N] {
        // With a spare bit, the sum is below 2 p^2 < p R as it is.
        self.reduce(if const { FULL } {
            self.add_wide(a, b)
        } else {
            self.backend.add_wide::<N, false>(a, b).0
        })
    }

    /// Returns `a - b` modulo p R, for operands below p R.
    #[inline(always)]
    fn sub_wide(&self, a: Wide<N>, b: &Wide<N>) -> Wide<N> {
        let ([low, high], borrow) = self.backend.sub_wide::<N, true>(a, b);
        [low, self.backend.add_if(high, &self.p, borrow)]
    }

    /// Returns `a + b` modulo p R, for operands below p R.
    #[inline(always)]
    fn add_wide(&self, a: Wide<N>, b: &Wide<N>) -> Wide<N> {
        let ([low, high], carry) = self.backend.add_wide::<N, FULL>(a, b);
        [low, self.reduce_sum((high, carry))]
    }

    // The parts of wide F_p^2 products are calls, so that one copy of each stays in the cache.
    // With `inline_if!` in place of these methods, a product on six limbs takes 8% longer.
    #[inline(always)]
    fn product(&self, a: &[u64; N], b: &[u64; N]) -> Wide<N> {
        if const { Self::INLINE } { self.backend.mul_wide(a, b) } else { self.called_product(a, b) }
    }

    #[inline(never)]
    fn called_product(&self, a: &[u64; N], b: &[u64; N]) -> Wide<N> {
        self.backend.mul_wide(a, b)
    }

    #[inline(always)]
    fn reduced(&self, wide: &Wide<N>) -> [u64; N] {
        if const { Self::INLINE } { self.reduce(*wide) } else { self.called_reduce(wide) }
    }

    #[inline(never)]
    fn called_reduce(&self, wide: &Wide<N>) -> [u64; N] {
        self.reduce(*wide)
    }

    /// Karatsuba's three products, unreduced: both halves are below p R. The sums of two
    /// coordinates fit, since the prime is not `FULL`.
    #[inline(never)]
    fn complex_product(&self, [a0, a1]: &Pair<Self>, [b0, b1]: &Pair<Self>) -> [Wide<N>; 2] {
        let backend = self.backend;
        let (a, b) = (backend.wrapping_add(*a0, a1), backend.wrapping_add(*b0, b1));
        let (all, imaginary) = (self.product(&a, &b), self.product(a1, b1));
        let partial = backend.sub_wide::<N, false>(all, &imaginary).0;
        let real = self.product(a0, b0);
        let cross = backend.sub_wide::<N, false>(partial, &real).0;
        [self.sub_wide(real, &imaginary), cross]
    }

    /// The factors of the two halves of `a^2`. Each product is below 2 p^2 < p R.
    #[inline(always)]
    fn complex_square_factors(&self, [a0, a1]: &Pair<Self>) -> [[u64; N]; 3] {
        [self.backend.wrapping_add(*a0, a1), self.sub(a0, a1), self.backend.wrapping_add(*a0, a0)]
    }
}

impl<B: Backend, const N: usize, const FULL: bool> Field for Montgomery<B, N, FULL> {
    type Elem = [u64; N];
    type Mask = Mask;
    type Backend = B;

    #[inline(always)]
    fn backend(&self) -> B {
        self.backend
    }

    #[inline(always)]
    fn one(&self) -> [u64; N] {
        *self.one
    }

    #[inline(always)]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        inline_if!(
            B::ASSEMBLY,
            self.reduce_sum(self.backend.add::<N, false, FULL>(*a, b, Mask::NO))
        )
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        inline_if!(B::ASSEMBLY, {
            let (difference, borrow) = self.backend.sub::<N, false, true>(*a, b, Mask::NO);
            self.backend.add_if(difference, &self.p, borrow)
        })
    }

    #[inline(never)]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.reduce(self.backend.mul_wide(a, b))
    }

    #[inline(never)]
    fn sqr(&self, a: &[u64; N]) -> [u64; N] {
        self.reduce(self.backend.sqr_wide(a))
    }

    #[inline(always)]
    fn mul_inline(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if const { Self::INLINE } {
            self.reduce(self.backend.mul_wide(a, b))
        } else {
            self.mul(a, b)
        }
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &[u64; N]) -> [u64; N] {
        if const { Self::INLINE } { self.reduce(self.backend.sqr_wide(a)) } else { self.sqr(a) }
    }

    #[inline(never)]
    fn sqr_times(&self, a: &[u64; N], count: usize) -> [u64; N] {
        // With two spare bits, the square of a value below 2p is below p R as it is.
        let mut power = *a;
        if const { !B::ASSEMBLY || FULL } || self.p[N - 1] >> 62 != 0 {
            for _ in 0..count {
                power = self.sqr_inline(&power);
            }
            return power;
        }
        for _ in 0..count {
            power = self.reduce_partly(self.backend.sqr_wide(&power)).0;
        }
        self.backend.reduce_once(power, &self.p)
    }

    #[inline(always)]
    fn mul_add(&self, a: &[u64; N], b: &[u64; N], c: &[u64; N], d: &[u64; N]) -> [u64; N] {
        let k = self.backend;
        inline_if!(Self::INLINE, self.reduce_two(k.mul_wide(a, b), &k.mul_wide(c, d)))
    }

    #[inline(always)]
    fn mul_add_sqr(&self, a: &[u64; N], b: &[u64; N], c: &[u64; N]) -> [u64; N] {
        let k = self.backend;
        inline_if!(Self::INLINE, {
            let square = k.sqr_wide(c);
            self.reduce_two(k.mul_wide(a, b), &square)
        })
    }

    fn invert(&self, a: &[u64; N]) -> [u64; N] {
        // R^2 / (x R) = (1/x) R.
        invert::divide(self.backend, self.prime, self.r_squared, a)
    }

    fn sqrt_vartime(&self, a: &[u64; N]) -> Option<[u64; N]> {
        sqrt::tonelli_shanks_vartime(self, a)
    }

    #[inline(always)]
    fn is_zero(&self, a: &[u64; N]) -> Mask {
        limbs::is_zero(a)
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &[u64; N], no: &[u64; N]) -> [u64; N] {
        self.backend.select(mask, yes, *no)
    }

    fn import(&self, words: &[u64]) -> [u64; N] {
        self.mul(&limbs::to_array(words), self.r_squared)
    }

    fn export(&self, a: &[u64; N], words: &mut [u64]) {
        words.copy_from_slice(&self.reduced(&[*a, [0; N]]));
    }
}

impl<B: Backend, const N: usize, const FULL: bool> OddField for Montgomery<B, N, FULL> {
    const DEGREE: usize = 1;

    #[inline(always)]
    fn half(&self, a: &[u64; N]) -> [u64; N] {
        self.backend.half(*a, &self.p)
    }
}

impl<B: Backend, const N: usize, const FULL: bool> PrimeField for Montgomery<B, N, FULL> {
    #[inline(always)]
    fn from_prime(prime: &'static Prime, backend: B) -> Option<Self> {
        let Reduction::Montgomery { one, r_squared } = prime.reduction else { return None };
        let (p, one, r_squared) =
            (prime.p.try_into().ok()?, one.try_into().ok()?, r_squared.try_into().ok()?);
        (FULL || prime.bits < 64 * N as u32).then_some(Self {
            p,
            neg_inverse: prime.neg_inverse,
            one,
            r_squared,
            prime,
            backend,
        })
    }

    fn prime(&self) -> &'static Prime {
        self.prime
    }

    /// With four spare bits, 8 p^2 and a further product stay below p R.
    #[inline(always)]
    fn scale_loose(&self, a: &[u64; N], factor: &Factor) -> [u64; N] {
        let k = self.backend;
        match (*factor, self.p[N - 1] >> 60) {
            (Factor::Plus(small), 0) => k.mul_row(a, small.into()).0,
            (Factor::Minus(small), 0) => {
                k.mul_row(&k.sub::<N, false, false>(self.p, a, Mask::NO).0, small.into()).0
            }
            _ => self.scale(a, factor),
        }
    }

    #[inline(always)]
    fn complex_mul(&self, a: &Pair<Self>, b: &Pair<Self>) -> Pair<Self> {
        if const { FULL } {
            return super::odd::schoolbook_mul(self, a, b);
        }
        let [real, imaginary] = &self.complex_product(a, b);
        [self.reduced(real), self.reduced(imaginary)]
    }

    #[inline(always)]
    fn complex_sqr(&self, a: &Pair<Self>) -> Pair<Self> {
        if const { FULL } {
            return self.complex_mul(a, a);
        }
        let [sum, difference, twice] = &self.complex_square_factors(a);
        let (real, imaginary) = (self.product(sum, difference), self.product(twice, &a[1]));
        [self.reduced(&real), self.reduced(&imaginary)]
    }

    #[inline(always)]
    fn complex_mul_add(
        &self,
        a: &Pair<Self>,
        b: &Pair<Self>,
        c: &Pair<Self>,
        d: Option<&Pair<Self>>,
    ) -> Pair<Self> {
        if const { FULL } {
            let (x, y) = (self.complex_mul(a, b), self.complex_mul(c, d.unwrap_or(c)));
            return [self.add(&x[0], &y[0]), self.add(&x[1], &y[1])];
        }
        let [x0, x1] = self.complex_product(a, b);
        let [y0, y1] = &match d {
            Some(d) => self.complex_product(c, d),
            None => {
                let [sum, difference, twice] = &self.complex_square_factors(c);
                [self.product(sum, difference), self.product(twice, &c[1])]
            }
        };
        [self.reduced(&self.add_wide(x0, y0)), self.reduced(&self.add_wide(x1, y1))]
    }
}
