//! Four elements modulo 2^127 - 1 in the lanes of AVX2, after Bernstein, Chuengsatiansup, Lange
//! and Schwabe (Asiacrypt 2014).

use core::arch::x86_64::*;

use super::PackedArithmetic;
use crate::Mask;
use crate::backend::{Adx, Backend};

const RADIX: i32 = 26;
const LOW: i64 = (1 << RADIX) - 1;

/// Five limbs of 26 bits, each in the low half of a lane; 2^130 = 8. A reduced limb is from 0 to
/// 2^26 + 2^20. After `hadamard` it is signed, and within 2^28 + 2^22 of zero.
type Quad = [__m256i; 5];

/// Quads modulo 2^127 - 1, with constants below 2^12 in absolute value.
#[derive(Clone, Copy)]
pub struct PackedMersenne(Adx);

/// Calls intrinsics.
macro_rules! avx2 {
    ($body:expr) => {
        // SAFETY: a `PackedMersenne` is in scope, and its token proves AVX2.
        unsafe { $body }
    };
}

impl PackedMersenne {
    /// Returns the lanes, unless the backend is the portable one.
    #[inline]
    pub fn of<B: Backend>(_backend: B) -> Option<Self> {
        if B::ASSEMBLY { Adx::detect().map(Self) } else { None }
    }

    /// Reads four integers below 2^128.
    #[inline]
    pub fn load(&self, elements: &[[u64; 2]; 4]) -> Quad {
        let limb = |i: usize| {
            elements.map(|a| crate::limbs::bits_from(&a, RADIX as usize * i) as i64 & LOW)
        };
        limbs!(i => self.lanes(limb(i)))
    }

    /// Returns a reduced quad as integers in `0..=p`.
    #[inline]
    pub fn store(&self, quad: &Quad) -> [[u64; 2]; 4] {
        // SAFETY: the sizes are equal, and any bits are integers.
        let limbs: [[u64; 4]; 5] = unsafe { core::mem::transmute(*quad) };
        let fold = |a: u128| (a & u128::MAX >> 1).wrapping_add(a >> 127);
        [0, 1, 2, 3].map(|lane| {
            // Bit 23 of the top limb is bit 127.
            let top = u128::from(limbs[4][lane]);
            let mut sum = ((top & ((1 << 23) - 1)) << 104).wrapping_add(top >> 23);
            for (i, limb) in limbs[..4].iter().enumerate() {
                sum = sum.wrapping_add(u128::from(limb[lane]) << (RADIX as usize * i));
            }
            let sum = fold(sum);
            [sum as u64, (sum >> 64) as u64]
        })
    }

    /// Reads four constants, in two's complement.
    #[inline]
    pub fn constants(&self, words: &[u64]) -> __m256i {
        self.lanes([0, 1, 2, 3].map(|i| words[i] as i64))
    }

    #[inline(always)]
    fn lanes(&self, words: [i64; 4]) -> __m256i {
        // SAFETY: the sizes are equal, and any bits are a vector.
        unsafe { core::mem::transmute(words) }
    }

    /// Limb `i` of 8p 2^`shift`. It is nearly 2^(26 + `shift`), and makes a limb positive, which
    /// its carry needs: AVX2 has no signed shift of 64 bits.
    #[inline(always)]
    fn bias(&self, i: usize, shift: u32) -> __m256i {
        self.lanes([(LOW - if i == 0 { 7 } else { 0 }) << shift; 4])
    }

    /// Returns `sum + a b`, for the signed low halves of `a` and `b`.
    #[inline(always)]
    fn mac(&self, sum: __m256i, a: __m256i, b: __m256i) -> __m256i {
        avx2!(_mm256_add_epi64(sum, _mm256_mul_epi32(a, b)))
    }

    /// Returns the low 26 bits of limb `i`, and what the rest adds to the next limb.
    #[inline(always)]
    fn cut(&self, quad: &Quad, i: usize) -> [__m256i; 2] {
        avx2!({
            let carry = _mm256_srli_epi64::<RADIX>(quad[i]);
            let carry = if i == 4 { _mm256_slli_epi64::<3>(carry) } else { carry };
            [_mm256_and_si256(quad[i], self.lanes([LOW; 4])), carry]
        })
    }

    /// Reduces limbs below 2^63, by two chains of carries side by side.
    #[inline(always)]
    fn carried(&self, mut quad: Quad) -> Quad {
        macro_rules! carry {
            ($($i:literal)+) => {$(
                let [low, carry] = self.cut(&quad, $i);
                quad[$i] = low;
                quad[($i + 1) % 5] = avx2!(_mm256_add_epi64(quad[($i + 1) % 5], carry));
            )+};
        }
        carry!(0 3 1 4 2 0 3);
        quad.map(
            #[inline(always)]
            |limb| self.opaque(limb),
        )
    }

    /// Hides a value's range, from which LLVM would pick slower products than those asked for.
    #[inline(always)]
    fn opaque(&self, limb: __m256i) -> __m256i {
        #[target_feature(enable = "avx2")]
        #[inline]
        fn hide(mut limb: __m256i) -> __m256i {
            // SAFETY: the template is a comment.
            unsafe {
                core::arch::asm!("/* {0} */", inout(ymm_reg) limb, options(pure, nomem, nostack, preserves_flags));
            }
            limb
        }
        avx2!(hide(limb))
    }

    /// Adds `a b` to `sums`, for a reduced `b`. No sum of products exceeds 2^60.
    #[inline(always)]
    fn product(&self, sums: Quad, a: &Quad, b: &Quad) -> Quad {
        let wrapped = limbs!(i => self.opaque(avx2!(_mm256_slli_epi32::<3>(b[i]))));
        self.carried(limbs!(k => {
            let mut sum = sums[k];
            limbs!(i => sum = self.mac(sum, a[i], if i <= k { b[k - i] } else { wrapped[k + 5 - i] }));
            sum
        }))
    }
}

impl PackedArithmetic for PackedMersenne {
    type Quad = Quad;
    type Constants = __m256i;
    type Mask = Mask;

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn enter<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        avx2!(enter(body))
    }

    #[inline(always)]
    fn hadamard(&self, a: &Quad) -> Quad {
        // Each butterfly adds a lane's partner to the lane, negated if it is the second of the two.
        let (odd, high) = (self.lanes([1, -1, 1, -1]), self.lanes([1, 1, -1, -1]));
        let (odd, high) = (self.opaque(odd), self.opaque(high));
        limbs!(i => avx2!({
            let half = _mm256_add_epi32(_mm256_shuffle_epi32::<0x4e>(a[i]), _mm256_sign_epi32(a[i], odd));
            _mm256_add_epi32(_mm256_permute2x128_si256::<1>(half, half), _mm256_sign_epi32(half, high))
        }))
    }

    #[inline(always)]
    fn mul(&self, a: &Quad, b: &Quad) -> Quad {
        self.product(limbs!(i => self.bias(i, 36)), a, b)
    }

    /// Both operands are reduced, so nothing is negative.
    #[inline(always)]
    fn mul_fixed(&self, a: &Quad, b: &Quad) -> Quad {
        self.product([self.lanes([0; 4]); 5], a, b)
    }

    /// No sum of products exceeds 33 (2^28 + 2^22)^2, which is below the bias.
    #[inline(always)]
    fn sqr(&self, a: &Quad) -> Quad {
        // The factors 8 and 16 of the wrapped terms are shared, so that each operand fits 32 bits.
        let twice = limbs!(i => self.opaque(avx2!(_mm256_add_epi32(a[i], a[i]))));
        let four = limbs!(i => self.opaque(avx2!(_mm256_add_epi32(twice[i], twice[i]))));
        let terms = [
            [(a[0], a[0]), (four[1], four[4]), (four[2], four[3])],
            [(twice[0], a[1]), (four[2], four[4]), (twice[3], four[3])],
            [(twice[0], a[2]), (a[1], a[1]), (four[3], four[4])],
            [(twice[0], a[3]), (twice[1], a[2]), (twice[4], four[4])],
            [(twice[0], a[4]), (twice[1], a[3]), (a[2], a[2])],
        ];
        self.carried(limbs!(i => {
            let [(a, b), (c, d), (e, f)] = terms[i];
            self.mac(self.mac(self.mac(self.bias(i, 36), a, b), c, d), e, f)
        }))
    }

    /// The biased products are below 2^43, so one round of carries is enough.
    #[inline(always)]
    fn scale(&self, a: &Quad, constants: &__m256i) -> Quad {
        let products = limbs!(i => self.mac(self.bias(i, 16), a[i], *constants));
        let cuts = limbs!(i => self.cut(&products, i));
        limbs!(i => self.opaque(avx2!(_mm256_add_epi64(cuts[i][0], cuts[(i + 4) % 5][1]))))
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &Quad, no: &Quad) -> Quad {
        let mask = self.opaque(self.lanes([mask.word() as i64; 4]));
        limbs!(i => avx2!(_mm256_blendv_epi8(no[i], yes[i], mask)))
    }
}
