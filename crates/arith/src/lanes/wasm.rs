//! Vectors for WebAssembly, which has neither a carry flag nor the high word of a product. Limbs of under
//! 32 bits need neither, so they serve a single product too.
//!
//! A program cannot ask for SIMD there: it has it if it is compiled with `+simd128`.

use core::hint::black_box;

use super::Vectors;

/// The methods that the two have in common.
macro_rules! common {
    () => {
        #[inline(always)]
        fn detect() -> Option<Self> {
            Some(Self)
        }

        #[inline(never)]
        fn enter<T>(self, body: impl FnOnce() -> T) -> T {
            body()
        }

        #[inline(always)]
        fn opaque(self, a: Self::Vector) -> Self::Vector {
            black_box(a)
        }

        /// A barrier would be a trip through memory here.
        #[inline(always)]
        fn mac(self, sum: &mut Self::Vector, a: Self::Vector, b: Self::Vector) {
            *sum = self.add(*sum, self.mul(a, b));
        }
    };
}

macro_rules! operations {
    ($($name:ident |$a:ident, $b:ident| $result:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $a: Self::Vector, $b: Self::Vector) -> Self::Vector {
            $result
        }
    )+};
}

/// One lane, in an ordinary word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OneLane;

impl Vectors for OneLane {
    type Vector = u64;

    common!();

    #[inline(always)]
    fn splat(self, word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn where_zero(self, a: u64) -> u64 {
        crate::Mask::zero(a).word()
    }

    operations! {
        add |a, b| a.wrapping_add(b);
        sub |a, b| a.wrapping_sub(b);
        mul |a, b| (a & 0xffff_ffff).wrapping_mul(b & 0xffff_ffff);
        and |a, b| a & b;
        xor |a, b| a ^ b;
        shr |a, b| a.wrapping_shr(b as u32);
        shl |a, b| a.wrapping_shl(b as u32);
    }
}

#[cfg(target_feature = "simd128")]
pub use simd::Simd128;

#[cfg(target_feature = "simd128")]
mod simd {
    use core::arch::wasm32::*;

    use super::{Vectors, black_box};

    /// Four lanes, in two vectors. On two lanes the compiler would multiply whole words, which is slow.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Simd128;

    /// Applies a shift, which has one count for a whole vector. The `counts` are public.
    #[inline(always)]
    fn shifted<const UP: bool>(a: v128, counts: v128) -> v128 {
        let shift = |a, count| if UP { u64x2_shl(a, count) } else { u64x2_shr(a, count) };
        let [low, high] = [u32x4_extract_lane::<0>(counts), u32x4_extract_lane::<2>(counts)];
        if low == high {
            shift(a, low)
        } else {
            u64x2_shuffle::<0, 3>(shift(a, low), shift(a, high))
        }
    }

    impl Vectors for Simd128 {
        type Vector = [v128; 2];

        common!();

        #[inline(always)]
        fn splat(self, word: u64) -> [v128; 2] {
            [u64x2_splat(word); 2]
        }

        #[inline(always)]
        fn where_zero(self, a: [v128; 2]) -> [v128; 2] {
            self.opaque([u64x2_eq(a[0], u64x2_splat(0)), u64x2_eq(a[1], u64x2_splat(0))])
        }

        operations! {
            add |a, b| [u64x2_add(a[0], b[0]), u64x2_add(a[1], b[1])];
            sub |a, b| [u64x2_sub(a[0], b[0]), u64x2_sub(a[1], b[1])];
            mul |a, b| {
                let (a, b) = (u32x4_shuffle::<0, 2, 4, 6>(a[0], a[1]), u32x4_shuffle::<0, 2, 4, 6>(b[0], b[1]));
                [u64x2_extmul_low_u32x4(a, b), u64x2_extmul_high_u32x4(a, b)]
            };
            and |a, b| [v128_and(a[0], b[0]), v128_and(a[1], b[1])];
            xor |a, b| [v128_xor(a[0], b[0]), v128_xor(a[1], b[1])];
            shr |a, b| [shifted::<false>(a[0], b[0]), shifted::<false>(a[1], b[1])];
            shl |a, b| [shifted::<true>(a[0], b[0]), shifted::<true>(a[1], b[1])];
        }
    }
}
