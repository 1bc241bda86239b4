//! The few vector instructions that lanes need, and their portable twin.

use bytemuck::Pod;

/// Operations on vectors of 64-bit lanes. Holding a value proves that the CPU has them.
pub trait Vectors: Copy + Send + Sync + 'static {
    /// `LANES` words.
    type Vector: Pod + Sync;
    /// 4 or 8.
    const LANES: usize = size_of::<Self::Vector>() / 8;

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

    /// Adds `a b` to `sum`. Left alone, the compiler computes all products first and spills them.
    #[inline(always)]
    fn mac(self, sum: &mut Self::Vector, a: Self::Vector, b: Self::Vector) {
        *sum = self.opaque(self.add(*sum, self.mul(a, b)));
    }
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
    ($doc:literal $name:ident $feature:tt $vector:ident $register:ident $splat:ident $($method:ident $intrinsic:ident)+) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(());

        impl $name {
            /// Returns the token if this CPU and its operating system have the instructions.
            #[inline]
            pub fn detect() -> Option<Self> {
                cpufeatures::new!(features, $feature);
                features::get().then_some(Self(()))
            }
        }

        impl Vectors for $name {
            type Vector = core::arch::x86_64::$vector;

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
    "Four lanes of AVX2." Avx2 "avx2" __m256i ymm_reg _mm256_set1_epi64x
    add _mm256_add_epi64 sub _mm256_sub_epi64 mul _mm256_mul_epu32
    and _mm256_and_si256 xor _mm256_xor_si256 shr _mm256_srlv_epi64 shl _mm256_sllv_epi64
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
x86! {
    "Eight lanes of AVX-512F." Avx512 "avx512f" __m512i zmm_reg _mm512_set1_epi64
    add _mm512_add_epi64 sub _mm512_sub_epi64 mul _mm512_mul_epu32
    and _mm512_and_si512 xor _mm512_xor_si512 shr _mm512_srlv_epi64 shl _mm512_sllv_epi64
}
