//! The few vector instructions that lanes need, and their portable twin.

use bytemuck::Pod;

/// Operations on vectors of 64-bit lanes. Holding a value proves that the CPU has them.
pub trait Vectors: Copy + Send + Sync + 'static {
    /// `LANES` words.
    type Vector: Pod + Sync;
    /// 1, 4 or 8.
    const LANES: usize = size_of::<Self::Vector>() / 8;

    /// Returns the token if this CPU and its operating system have the instructions.
    fn detect() -> Option<Self>;
    /// Runs `body` in a function of its own, in which the other methods are single instructions.
    fn enter<T>(self, body: impl FnOnce() -> T) -> T;
    /// Returns `word` in every lane.
    fn splat(self, word: u64) -> Self::Vector;
    /// Returns `a + b`, modulo 2^64.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Returns `a - b`, modulo 2^64.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Returns the products of the low halves.
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Returns `a & b`.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Returns `a ^ b`.
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Returns `a >> counts`, for counts below 64.
    fn shr(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector;
    /// Returns `a << counts`, modulo 2^64, for counts below 64.
    fn shl(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector;
    /// Returns `a`, hidden from the optimiser.
    fn opaque(self, a: Self::Vector) -> Self::Vector;

    /// Returns all ones in the lanes of `a` that are zero, as a value that the optimiser cannot
    /// turn into a masked load or a branch.
    fn where_zero(self, a: Self::Vector) -> Self::Vector;

    /// Returns the vector with `lane(i)` in lane i.
    #[inline(always)]
    fn from_fn(lane: impl Fn(usize) -> u64) -> Self::Vector {
        let mut vector = [bytemuck::Zeroable::zeroed()];
        for (i, word) in bytemuck::cast_slice_mut(&mut vector).iter_mut().enumerate() {
            *word = lane(i);
        }
        vector[0]
    }

    /// Returns `sum ^ a & b`, which AVX-512 does in one instruction.
    #[inline(always)]
    fn xor_and(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.xor(sum, self.and(a, b))
    }

    /// Returns `yes` where `mask` is all ones, else `no`, likewise.
    #[inline(always)]
    fn blend(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector {
        self.xor_and(no, mask, self.xor(yes, no))
    }

    /// Adds `a b` to `sum`. Left alone, the compiler computes all products first and spills them.
    #[inline(always)]
    fn mac(self, sum: &mut Self::Vector, a: Self::Vector, b: Self::Vector) {
        *sum = self.opaque(self.add(*sum, self.mul(a, b)));
    }
}

/// Eight lanes with the instructions of AVX-512 IFMA. A factor must be below 2^52.
pub trait Madd52: Vectors {
    /// Returns `sum` plus the low 52 bits of `a b`.
    fn madd_low(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Returns `sum` plus the high 52 bits of `a b`.
    fn madd_high(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Returns a factor that stands for the low 52 bits of `a`. The instructions read no more, so
    /// this costs nothing.
    fn low_52(self, a: Self::Vector) -> Self::Vector;
    /// Returns the signed `a >> counts`, for counts below 64.
    fn sar(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector;
    /// Returns the lanes of `table` that the low three bits of `indices` name. They may be secret.
    fn permute(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;
    /// Returns the lanes that the public `order` names: 0 to 7 for those of `a`, 8 to 15 for `b`.
    fn permute_two(self, a: Self::Vector, b: Self::Vector, order: Self::Vector) -> Self::Vector;
}

/// Four lanes that can change places.
pub trait Shuffles: Vectors {
    /// Returns the lanes that `order` names: 0 to 3 for those of `a`, 4 to 7 for those of `b`.
    /// `order` is a constant, for which the compiler finds the fewest instructions.
    #[inline(always)]
    fn shuffle(self, a: Self::Vector, b: Self::Vector, order: [usize; 4]) -> Self::Vector {
        let lanes: [u64; 8] = bytemuck::cast([a, b]);
        bytemuck::cast([lanes[order[0]], lanes[order[1]], lanes[order[2]], lanes[order[3]]])
    }
}

impl Shuffles for Plain<4> {}
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Shuffles for Avx2 {}

/// `N` lanes in plain Rust. It is slower than the scalar fields, and serves to test the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plain<const N: usize>;

macro_rules! plain {
    ($($name:ident |$a:ident, $b:ident| $lane:expr;)+) => {$(
        fn $name(self, a: [u64; N], b: [u64; N]) -> [u64; N] {
            core::array::from_fn(|i| {
                let ($a, $b) = (a[i], b[i]);
                $lane
            })
        }
    )+};
}

impl<const N: usize> Vectors for Plain<N> {
    type Vector = [u64; N];

    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(never)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    fn splat(self, word: u64) -> [u64; N] {
        [word; N]
    }

    fn opaque(self, a: [u64; N]) -> [u64; N] {
        a.map(crate::opaque)
    }

    fn where_zero(self, a: [u64; N]) -> [u64; N] {
        a.map(|word| crate::Mask::zero(word).word())
    }

    plain! {
        add |a, b| a.wrapping_add(b);
        sub |a, b| a.wrapping_sub(b);
        mul |a, b| (a & 0xffff_ffff).wrapping_mul(b & 0xffff_ffff);
        and |a, b| a & b;
        xor |a, b| a ^ b;
        shr |a, b| a >> b;
        shl |a, b| a << b;
    }
}

/// Declares the token `$name` of the CPU feature `$feature`, with its intrinsics.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! x86 {
    ($doc:literal $name:ident [$($detected:tt)+] $feature:tt $vector:ident $register:ident $splat:ident |$a:ident| $is_zero:expr; $($method:ident $intrinsic:ident)+) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(());

        impl Vectors for $name {
            type Vector = core::arch::x86_64::$vector;

            #[inline]
            fn detect() -> Option<Self> {
                cpufeatures::new!(features, $($detected),+);
                features::get().then_some(Self(()))
            }

            #[inline(always)]
            fn where_zero(self, $a: Self::Vector) -> Self::Vector {
                use core::arch::x86_64::*;
                // SAFETY: `self` proves the feature.
                self.opaque(unsafe { $is_zero })
            }

            #[inline(always)]
            fn enter<T>(self, body: impl FnOnce() -> T) -> T {
                #[inline(never)]
                #[target_feature(enable = $feature)]
                fn enabled<T>(body: impl FnOnce() -> T) -> T {
                    body()
                }
                // SAFETY: `self` proves the feature.
                unsafe { enabled(body) }
            }

            #[inline(always)]
            fn splat(self, word: u64) -> Self::Vector {
                // SAFETY: `self` proves the feature.
                unsafe { core::arch::x86_64::$splat(word as i64) }
            }

            #[inline(always)]
            fn opaque(self, a: Self::Vector) -> Self::Vector {
                #[inline]
                #[target_feature(enable = $feature)]
                fn enabled(mut a: core::arch::x86_64::$vector) -> core::arch::x86_64::$vector {
                    // SAFETY: the template is a comment.
                    unsafe {
                        core::arch::asm!("/* {0} */", inout($register) a, options(nomem, nostack, preserves_flags));
                    }
                    a
                }
                // SAFETY: `self` proves the feature.
                unsafe { enabled(a) }
            }

            $(#[inline(always)]
            fn $method(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
                // SAFETY: `self` proves the feature.
                unsafe { core::arch::x86_64::$intrinsic(a, b) }
            })+
        }
    };
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
x86! {
    "Four lanes of AVX2." Avx2 ["avx2"] "avx2" __m256i ymm_reg _mm256_set1_epi64x
    |a| _mm256_cmpeq_epi64(a, _mm256_setzero_si256());
    add _mm256_add_epi64 sub _mm256_sub_epi64 mul _mm256_mul_epu32
    and _mm256_and_si256 xor _mm256_xor_si256 shr _mm256_srlv_epi64 shl _mm256_sllv_epi64
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
x86! {
    "Eight lanes of AVX-512F." Avx512 ["avx512f"] "avx512f" __m512i zmm_reg _mm512_set1_epi64
    |a| _mm512_maskz_set1_epi64(_mm512_testn_epi64_mask(a, a), -1);
    add _mm512_add_epi64 sub _mm512_sub_epi64 mul _mm512_mul_epu32
    and _mm512_and_si512 xor _mm512_xor_si512 shr _mm512_srlv_epi64 shl _mm512_sllv_epi64
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
x86! {
    "Eight lanes of AVX-512 IFMA." Ifma ["avx512f" "avx512ifma"] "avx512f,avx512ifma" __m512i zmm_reg _mm512_set1_epi64
    |a| _mm512_maskz_set1_epi64(_mm512_testn_epi64_mask(a, a), -1);
    add _mm512_add_epi64 sub _mm512_sub_epi64 mul _mm512_mul_epu32
    and _mm512_and_si512 xor _mm512_xor_si512 shr _mm512_srlv_epi64 shl _mm512_sllv_epi64
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Madd52 for Ifma {
    #[inline(always)]
    fn madd_low(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves the feature.
        unsafe { core::arch::x86_64::_mm512_madd52lo_epu64(sum, a, b) }
    }

    #[inline(always)]
    fn madd_high(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves the feature.
        unsafe { core::arch::x86_64::_mm512_madd52hi_epu64(sum, a, b) }
    }

    #[inline(always)]
    fn low_52(self, a: Self::Vector) -> Self::Vector {
        a
    }

    #[inline(always)]
    fn sar(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves the feature.
        unsafe { core::arch::x86_64::_mm512_srav_epi64(a, counts) }
    }

    #[inline(always)]
    fn permute(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves the feature.
        unsafe { core::arch::x86_64::_mm512_permutexvar_epi64(indices, table) }
    }

    #[inline(always)]
    fn permute_two(self, a: Self::Vector, b: Self::Vector, order: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves the feature.
        unsafe { core::arch::x86_64::_mm512_permutex2var_epi64(a, order, b) }
    }
}
