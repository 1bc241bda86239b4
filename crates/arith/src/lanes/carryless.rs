//! Carry-less products in each 128 bits of a vector, and their portable twin.

use super::{IfmaTwin, Vectors};
use crate::backend::{Carryless, Portable};

/// [`Carryless`] on vectors, in which each two words belong to a polynomial of their own. Holding a
/// value proves that the CPU has the instructions.
pub trait CarrylessLanes: Carryless + Sync {
    /// The other instructions on these vectors.
    type V: Vectors<Vector = Self::Lane>;

    /// Returns the token if this CPU and its operating system have the instructions.
    fn detect() -> Option<Self>;
    /// The token of the other instructions.
    fn vectors(self) -> Self::V;

    /// Returns `yes` where `mask` is all ones, else `no`.
    #[inline(always)]
    fn blend(self, mask: Self::Lane, yes: Self::Lane, no: Self::Lane) -> Self::Lane {
        self.vectors().blend(mask, yes, no)
    }
}

/// The twin of `Clmul512`. [`IfmaTwin::count`] counts its instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClmulTwin;

impl ClmulTwin {
    /// Runs one instruction, which `multiplies` or not, on each lane of `a` and `b`.
    #[inline(always)]
    fn each(
        multiplies: bool,
        [a, b]: [[u64; 8]; 2],
        lane: impl Fn([u64; 2], [u64; 2]) -> [u64; 2],
    ) -> [u64; 8] {
        IfmaTwin::note(multiplies, 1);
        let [a, b]: [[[u64; 2]; 4]; 2] = bytemuck::cast([a, b]);
        bytemuck::cast(core::array::from_fn::<_, 4, _>(|i| lane(a[i], b[i])))
    }
}

impl Carryless for ClmulTwin {
    type Lane = [u64; 8];

    fn lane(self, words: [u64; 2]) -> [u64; 8] {
        bytemuck::cast([words; 4])
    }

    #[inline(never)]
    fn xor(self, a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        Self::each(false, [a, b], |a, b| Portable.xor(a, b))
    }

    #[inline(never)]
    fn straddle(self, a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        Self::each(false, [a, b], |a, b| Portable.straddle(a, b))
    }

    #[inline(never)]
    fn low(self, a: [u64; 8]) -> [u64; 8] {
        Self::each(false, [a, a], |a, _| Portable.low(a))
    }

    #[inline(never)]
    fn shift(self, a: [u64; 8], count: u32) -> [[u64; 8]; 2] {
        [0, 1].map(|half| Self::each(false, [a, a], |a, _| Portable.shift(a, count)[half]))
    }

    #[inline(never)]
    fn product(self, a: [u64; 8], b: [u64; 8], i: usize) -> [u64; 8] {
        Self::each(true, [a, b], |a, b| Portable.product(a, b, i))
    }

    #[inline(never)]
    fn sparse_product(self, a: [u64; 8], i: usize, public: u64) -> [u64; 8] {
        Self::each(true, [a, a], |a, _| Portable.sparse_product(a, i, public))
    }

    #[inline(never)]
    fn square(self, a: [u64; 8], i: usize) -> [u64; 8] {
        Self::each(true, [a, a], |a, _| Portable.square(a, i))
    }
}

impl CarrylessLanes for ClmulTwin {
    type V = IfmaTwin;

    fn detect() -> Option<Self> {
        Some(Self)
    }

    fn vectors(self) -> IfmaTwin {
        IfmaTwin
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use x86::{Clmul256, Clmul512};

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86 {
    use core::arch::x86_64::*;

    use super::{Carryless, CarrylessLanes, Vectors};
    use crate::lanes::{Avx2, Avx512};

    /// Declares the token `$name` of the CPU features `$features`, with its intrinsics.
    macro_rules! token {
        ($doc:literal $name:ident($vectors:ident) $features:tt $lanes:literal $product:ident $align:ident $up:ident $down:ident) => {
            #[doc = $doc]
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub struct $name($vectors);

            impl Carryless for $name {
                type Lane = <$vectors as Vectors>::Vector;

                #[inline(always)]
                fn enter<T>(self, body: impl FnOnce() -> T) -> T {
                    #[target_feature(enable = $features)]
                    fn enabled<T>(body: impl FnOnce() -> T) -> T {
                        body()
                    }
                    // SAFETY: `self` proves the features.
                    unsafe { enabled(body) }
                }

                #[inline(always)]
                fn lane(self, words: [u64; 2]) -> Self::Lane {
                    bytemuck::cast([words; $lanes])
                }

                #[inline(always)]
                fn xor(self, a: Self::Lane, b: Self::Lane) -> Self::Lane {
                    self.0.xor(a, b)
                }

                #[inline(always)]
                fn straddle(self, a: Self::Lane, b: Self::Lane) -> Self::Lane {
                    // SAFETY: `self` proves the features.
                    unsafe { $align::<8>(b, a) }
                }

                #[inline(always)]
                fn low(self, a: Self::Lane) -> Self::Lane {
                    self.0.and(a, self.lane([u64::MAX, 0]))
                }

                #[inline(always)]
                fn shift(self, a: Self::Lane, count: u32) -> [Self::Lane; 2] {
                    let (up, down) = (u64::from(count), u64::from(64 - count));
                    // SAFETY: `self` proves the features. A shift by 64 gives zero.
                    unsafe { [$up(a, self.0.splat(up)), $down(a, self.0.splat(down))] }
                }

                #[inline(always)]
                fn product(self, a: Self::Lane, b: Self::Lane, i: usize) -> Self::Lane {
                    // SAFETY: `self` proves the features.
                    unsafe { if i == 0 { $product::<0>(a, b) } else { $product::<0x11>(a, b) } }
                }

                #[inline(always)]
                fn sparse_product(self, a: Self::Lane, i: usize, public: u64) -> Self::Lane {
                    self.product(a, self.0.splat(public), i)
                }

                #[inline(always)]
                fn square(self, a: Self::Lane, i: usize) -> Self::Lane {
                    self.product(a, a, i)
                }
            }
        };
    }

    token! {
        "Two lanes of VPCLMULQDQ." Clmul256(Avx2) "avx2,vpclmulqdq" 2
        _mm256_clmulepi64_epi128 _mm256_alignr_epi8 _mm256_sllv_epi64 _mm256_srlv_epi64
    }

    token! {
        "Four lanes of VPCLMULQDQ." Clmul512(Avx512) "avx512f,avx512bw,vpclmulqdq" 4
        _mm512_clmulepi64_epi128 _mm512_alignr_epi8 _mm512_sllv_epi64 _mm512_srlv_epi64
    }

    impl CarrylessLanes for Clmul256 {
        type V = Avx2;

        #[inline]
        fn detect() -> Option<Self> {
            cpufeatures::new!(features, "pclmulqdq", "vpclmulqdq");
            // Valgrind cannot run it, whatever it says in cpuid.
            Avx2::detect().filter(|_| features::get() && !crate::taint::active()).map(Self)
        }

        #[inline(always)]
        fn vectors(self) -> Avx2 {
            self.0
        }

        #[inline(always)]
        fn blend(self, mask: __m256i, yes: __m256i, no: __m256i) -> __m256i {
            // SAFETY: `self` proves AVX2.
            unsafe { _mm256_blendv_epi8(no, yes, mask) }
        }
    }

    impl CarrylessLanes for Clmul512 {
        type V = Avx512;

        #[inline]
        fn detect() -> Option<Self> {
            cpufeatures::new!(features, "avx512bw", "pclmulqdq", "vpclmulqdq");
            Avx512::detect().filter(|_| features::get()).map(Self)
        }

        #[inline(always)]
        fn vectors(self) -> Avx512 {
            self.0
        }
    }
}
