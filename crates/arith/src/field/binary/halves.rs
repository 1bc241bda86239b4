//! F_2^127(u) for one product at a time, with c0 and c1 in the halves of a 256-bit vector.
//!
//! A carry-less product of that width costs what a narrow one does, so M and S take 6 and 2 of them
//! in place of 9 and 4. Its twin is the [`BinaryExtension`] that serves its rarer operations.

use core::arch::x86_64::__m256i;

use bytemuck::cast;
use endomul_data::{Coefficient, FieldData, Polynomial};

use super::{Binary, BinaryExtension, BinaryField};
use crate::Mask;
use crate::backend::{Adx, AnyBackend, Carryless};
use crate::field::{Field, FromData};
use crate::lanes::{CarrylessLanes, Clmul256, Vectors};

/// The extension of F_2[z]/(z^127 + z^63 + 1).
#[derive(Clone, Copy)]
pub struct Halves {
    pairs: BinaryExtension<Binary<Adx, 2, 1, 2, true>>,
    k: Clmul256,
}

// Orders of the halves (c0, c1).
const SWAPPED: i32 = 0x01;
const C1_C1: i32 = 0x11;
const C1_ZERO: i32 = 0x81;
const ZERO_C0: i32 = 0x08;

impl Halves {
    /// Returns the field, or `None` if it is another, or if the CPU lacks VPCLMULQDQ.
    pub fn new(data: &'static FieldData, backend: AnyBackend) -> Option<Self> {
        let (AnyBackend::Adx(adx) | AnyBackend::Avx512(adx) | AnyBackend::Ifma(adx)) = backend
        else {
            return None;
        };
        Some(Self { pairs: FromData::from_data(data, adx)?, k: Clmul256::detect()? })
    }

    #[inline(always)]
    fn arranged<const ORDER: i32>(&self, a: &__m256i) -> __m256i {
        // From the intrinsic the compiler makes `vpermq`, which takes twice as long on a Zen 3.
        #[inline]
        #[target_feature(enable = "avx2")]
        fn enabled<const ORDER: i32>(a: __m256i) -> __m256i {
            let arranged;
            // SAFETY: the block touches only its declared registers.
            unsafe {
                core::arch::asm!(
                    "vperm2i128 {0}, {1}, {1}, {2}", lateout(ymm_reg) arranged, in(ymm_reg) a, const ORDER,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            arranged
        }
        // SAFETY: `self.k` proves AVX2.
        unsafe { enabled::<ORDER>(*a) }
    }

    /// The factors of two products by halves whose sum is `a b`: (a0, a1)(b0, b0 + b1) + (a1, a0) b1.
    #[inline(always)]
    fn factors(&self, a: &__m256i, b: &__m256i) -> [__m256i; 4] {
        let first = self.k.xor(*b, self.arranged::<ZERO_C0>(b));
        [*a, first, self.arranged::<SWAPPED>(a), self.arranged::<C1_C1>(b)]
    }
}

impl Field for Halves {
    type Elem = __m256i;
    type Mask = Mask;
    type Backend = Adx;
    const CARRYLESS: bool = true;

    #[inline(always)]
    fn backend(&self) -> Adx {
        self.pairs.backend()
    }

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.k.enter(body)
    }

    #[inline(always)]
    fn one(&self) -> __m256i {
        cast(self.pairs.one())
    }

    #[inline(always)]
    fn add(&self, a: &__m256i, b: &__m256i) -> __m256i {
        entered!(self, self.k.xor(*a, *b))
    }

    #[inline(always)]
    fn sub(&self, a: &__m256i, b: &__m256i) -> __m256i {
        self.add(a, b)
    }

    #[inline(always)]
    fn mul(&self, a: &__m256i, b: &__m256i) -> __m256i {
        self.mul_inline(a, b)
    }

    #[inline(always)]
    fn sqr(&self, a: &__m256i) -> __m256i {
        self.sqr_inline(a)
    }

    #[inline(always)]
    fn mul_inline(&self, a: &__m256i, b: &__m256i) -> __m256i {
        entered!(self, {
            let [p, q, r, s] = &self.factors(a, b);
            self.pairs.0.dot_on(self.k, [[p, q], [r, s]])[0]
        })
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &__m256i) -> __m256i {
        entered!(self, self.pairs.0.square_on(self.k, &[self.conjugate(a)])[0])
    }

    #[inline(always)]
    fn mul_add(&self, a: &__m256i, b: &__m256i, c: &__m256i, d: &__m256i) -> __m256i {
        entered!(self, {
            let ([p, q, r, s], [t, u, v, w]) = (&self.factors(a, b), &self.factors(c, d));
            self.pairs.0.dot_on(self.k, [[p, q], [r, s], [t, u], [v, w]])[0]
        })
    }

    fn invert(&self, a: &__m256i) -> __m256i {
        cast(self.pairs.invert(&cast(*a)))
    }

    fn sqrt_vartime(&self, a: &__m256i) -> Option<__m256i> {
        Some(self.sqrt(a))
    }

    fn is_zero(&self, a: &__m256i) -> Mask {
        self.pairs.is_zero(&cast(*a))
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &__m256i, no: &__m256i) -> __m256i {
        let v = self.k.vectors();
        entered!(self, v.blend(v.opaque(v.splat(mask.word())), *yes, *no))
    }

    #[inline(always)]
    fn constant(&self, words: &[u64]) -> __m256i {
        cast(self.pairs.constant(words))
    }

    fn import(&self, words: &[u64]) -> __m256i {
        cast(self.pairs.import(words))
    }

    fn export(&self, a: &__m256i, words: &mut [u64]) {
        self.pairs.export(&cast(*a), words);
    }
}

impl BinaryField for Halves {
    const DEGREE: usize = 2;

    fn polynomial(&self) -> &'static Polynomial {
        self.pairs.polynomial()
    }

    fn sqr_each<const K: usize>(&self, elements: &mut [__m256i; K], count: usize) {
        elements.iter_mut().for_each(|a| *a = self.sqr_times(a, count));
    }

    #[inline(always)]
    fn conjugate(&self, a: &__m256i) -> __m256i {
        entered!(self, self.k.xor(*a, self.arranged::<C1_ZERO>(a)))
    }

    #[inline(always)]
    fn scale(&self, a: &__m256i, coefficient: &Coefficient) -> __m256i {
        let (k, v) = (self.k, self.k.vectors());
        // The match stands outside `enter`, so that a known coefficient leaves a short body to inline.
        match *coefficient {
            Coefficient::Zero => self.zero(),
            Coefficient::One => *a,
            Coefficient::CubeRoot(bit) => entered!(self, {
                let kept = if bit == 0 { [0, u128::MAX] } else { [u128::MAX, 0] };
                k.xor(self.arranged::<SWAPPED>(a), v.and(*a, cast(kept)))
            }),
            Coefficient::Binomial(n) => {
                entered!(self, self.pairs.0.times_binomial_on(k, &[*a], n)[0])
            }
            Coefficient::Dense(words) => self.mul(a, &self.constant(words)),
        }
    }

    fn sqrt(&self, a: &__m256i) -> __m256i {
        cast(self.pairs.sqrt(&cast(*a)))
    }

    fn is_odd(&self, a: &__m256i) -> Mask {
        self.pairs.is_odd(&cast(*a))
    }

    fn trace(&self, a: &__m256i) -> Mask {
        self.pairs.trace(&cast(*a))
    }

    fn solve_quadratic(&self, e: &__m256i) -> __m256i {
        cast(self.pairs.solve_quadratic(&cast(*e)))
    }
}
