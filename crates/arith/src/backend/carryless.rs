//! Polynomials over F_2, two words at a time.

use super::Portable;

/// The operations that binary fields are made of. Call them inside [`Carryless::enter`].
///
/// The provided methods work on the words of a single lane. A [vector](crate::lanes::CarrylessLanes)
/// of several replaces them, and has no use for [`Carryless::words`].
pub trait Carryless: Copy {
    /// Two words, the low one first, or a vector of such pairs.
    type Lane: bytemuck::Pod;

    /// Runs `body`, which must be marked `#[inline(always)]`, with the backend's instructions
    /// enabled. Outside, each of them would be a call.
    #[inline(never)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    /// Returns the lane of two words.
    #[inline(always)]
    fn lane(self, words: [u64; 2]) -> Self::Lane {
        bytemuck::cast(words)
    }

    /// Returns the words of a lane.
    #[inline(always)]
    fn words(self, a: Self::Lane) -> [u64; 2] {
        bytemuck::cast(a)
    }

    /// Returns `a + b`.
    #[inline(always)]
    fn xor(self, a: Self::Lane, b: Self::Lane) -> Self::Lane {
        let (a, b) = (self.words(a), self.words(b));
        self.lane([a[0] ^ b[0], a[1] ^ b[1]])
    }

    /// Returns the high word of `a`, then the low word of `b`.
    #[inline(always)]
    fn straddle(self, a: Self::Lane, b: Self::Lane) -> Self::Lane {
        self.lane([self.words(a)[1], self.words(b)[0]])
    }

    /// Returns `a` with its high word cleared.
    #[inline(always)]
    fn low(self, a: Self::Lane) -> Self::Lane {
        self.lane([self.words(a)[0], 0])
    }

    /// Returns the low words and the high words of both words of `a` times z^`count`, for a public
    /// `count` below 64.
    #[inline(always)]
    fn shift(self, a: Self::Lane, count: u32) -> [Self::Lane; 2] {
        let a = self.words(a);
        [self.lane(a.map(|word| word << count)), self.lane(a.map(|word| word >> 1 >> (63 - count)))]
    }

    /// Returns the product of word `i` of `a` and word `i` of `b`.
    #[inline(always)]
    fn product(self, a: Self::Lane, b: Self::Lane, i: usize) -> Self::Lane {
        self.lane(halves(product(self.words(a)[i], self.words(b)[i])))
    }

    /// Returns word `i` of `a` times a public word with few bits set.
    #[inline(always)]
    fn sparse_product(self, a: Self::Lane, i: usize, mut public: u64) -> Self::Lane {
        let mut sum = 0;
        while public != 0 {
            sum ^= u128::from(self.words(a)[i]) << public.trailing_zeros();
            public &= public - 1;
        }
        self.lane(halves(sum))
    }

    /// Returns the square of word `i` of `a`, which is its bits with zeros between them.
    #[inline(always)]
    fn square(self, a: Self::Lane, i: usize) -> Self::Lane {
        let spread = |half: u64| {
            [16, 8, 4, 2, 1]
                .iter()
                .fold(half, |x, gap| (x | x << gap) & (u64::MAX / ((1 << gap) + 1)))
        };
        let word = self.words(a)[i];
        self.lane([spread(word & 0xffff_ffff), spread(word >> 32)])
    }
}

#[inline(always)]
fn halves(a: u128) -> [u64; 2] {
    [a as u64, (a >> 64) as u64]
}

/// Multiplies as integers with three zeros after each bit, where the carries stay (Pornin, in
/// BearSSL). They hold a count up to 15, so the low four bits of `a` go apart: 20 products.
#[inline(never)]
fn product(a: u64, b: u64) -> u128 {
    if const { !crate::words::IS_NATIVE } {
        return product_by_halves(a, b);
    }
    const COMB: u128 = u128::MAX / 15;
    let comb = |word: u64, i: usize| u128::from(word & (COMB as u64) << (i % 4));
    let mut sum = 0;
    for i in 0..4 {
        let column = (0..4).fold(0, |x, j| x ^ comb(a & !15, j).wrapping_mul(comb(b, 4 + i - j)));
        sum ^= column & COMB << i ^ u128::from(a & 15).wrapping_mul(comb(b, i));
    }
    sum
}

/// The same on 32 bits, where no count reaches 16, with Karatsuba's method on top: 48 short products.
#[inline(always)]
fn product_by_halves(a: u64, b: u64) -> u128 {
    #[inline(never)]
    fn short(a: u32, b: u32) -> u128 {
        const COMB: u64 = u64::MAX / 15;
        let comb = |half: u32, i: usize| u64::from(half & (COMB as u32) << (i % 4));
        let column =
            |i: usize| (0..4).fold(0, |x, j| x ^ comb(a, j).wrapping_mul(comb(b, 4 + i - j)));
        (0..4).fold(0, |sum, i| sum | column(i) & COMB << i).into()
    }
    let [a0, a1, b0, b1] = [a, a >> 32, b, b >> 32].map(|half| half as u32);
    let (low, high) = (short(a0, b0), short(a1, b1));
    low ^ (low ^ high ^ short(a0 ^ a1, b0 ^ b1)) << 32 ^ high << 64
}

#[cfg(test)]
#[test]
fn halves_give_the_same_product() {
    let words = [0, 1, 1 << 63, 0xffff_ffff, 0x89ab_cdef_0123_4567, u64::MAX / 15, u64::MAX];
    for (a, b) in words.into_iter().flat_map(|a| words.map(|b| (a, b))) {
        let bits = (0..64).filter(|i| b >> i & 1 == 1);
        assert_eq!(product_by_halves(a, b), bits.fold(0, |sum, i| sum ^ u128::from(a) << i));
    }
}

impl Carryless for Portable {
    type Lane = [u64; 2];
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod pclmul {
    use core::arch::x86_64::*;

    use crate::backend::Adx;

    #[target_feature(enable = "avx2,pclmulqdq")]
    fn enabled<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    impl super::Carryless for Adx {
        type Lane = __m128i;

        #[inline(always)]
        fn enter<T>(self, body: impl FnOnce() -> T) -> T {
            // SAFETY: `self` proves AVX2 and PCLMULQDQ.
            unsafe { enabled(body) }
        }

        #[inline(always)]
        fn xor(self, a: __m128i, b: __m128i) -> __m128i {
            // SAFETY: every x86-64 CPU has SSE2.
            unsafe { _mm_xor_si128(a, b) }
        }

        #[inline(always)]
        fn straddle(self, a: __m128i, b: __m128i) -> __m128i {
            // SAFETY: `self` proves AVX2.
            unsafe { _mm_alignr_epi8::<8>(b, a) }
        }

        #[inline(always)]
        fn low(self, a: __m128i) -> __m128i {
            let mut mask = self.lane([u64::MAX, 0]);
            // SAFETY: every x86-64 CPU has SSE2, and the template is a comment. A mask that the
            // compiler knows becomes a form of `vmovq` that valgrind 3.19 cannot run.
            unsafe {
                core::arch::asm!("/* {0} */", inout(xmm_reg) mask, options(pure, nomem, nostack, preserves_flags));
                _mm_and_si128(a, mask)
            }
        }

        #[inline(always)]
        fn shift(self, a: __m128i, count: u32) -> [__m128i; 2] {
            // SAFETY: `self` proves AVX2.
            unsafe {
                let [up, down] = [count, 64 - count].map(|bits| _mm_cvtsi32_si128(bits as i32));
                [_mm_sll_epi64(a, up), _mm_srl_epi64(a, down)]
            }
        }

        #[inline(always)]
        fn product(self, a: __m128i, b: __m128i, i: usize) -> __m128i {
            // SAFETY: `self` proves PCLMULQDQ.
            unsafe {
                if i == 0 {
                    _mm_clmulepi64_si128::<0>(a, b)
                } else {
                    _mm_clmulepi64_si128::<0x11>(a, b)
                }
            }
        }

        #[inline(always)]
        fn sparse_product(self, a: __m128i, i: usize, public: u64) -> __m128i {
            let b = self.lane([public, 0]);
            // SAFETY: `self` proves PCLMULQDQ.
            unsafe {
                if i == 0 {
                    _mm_clmulepi64_si128::<0>(a, b)
                } else {
                    _mm_clmulepi64_si128::<1>(a, b)
                }
            }
        }

        #[inline(always)]
        fn square(self, a: __m128i, i: usize) -> __m128i {
            self.product(a, a, i)
        }
    }
}
