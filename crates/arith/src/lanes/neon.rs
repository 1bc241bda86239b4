//! Four lanes on aarch64, in two vectors of NEON.

use core::arch::aarch64::*;

use super::Vectors;

/// NEON, which is part of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon;

macro_rules! on_both {
    ($($name:ident |$a:ident, $b:ident| $half:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            // SAFETY: the target has NEON.
            let half = |$a, $b| unsafe { $half };
            [half(a[0], b[0]), half(a[1], b[1])]
        }
    )+};
}

impl Vectors for Neon {
    type Vector = [uint64x2_t; 2];

    #[inline(always)]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(never)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Vector {
        bytemuck::cast([word; 4])
    }

    #[inline(always)]
    fn opaque(self, [mut low, mut high]: Self::Vector) -> Self::Vector {
        // SAFETY: the template is a comment.
        unsafe {
            core::arch::asm!("/* {0:v} {1:v} */", inout(vreg) low, inout(vreg) high, options(nomem, nostack, preserves_flags));
        }
        [low, high]
    }

    #[inline(always)]
    fn where_zero(self, a: Self::Vector) -> Self::Vector {
        // SAFETY: the target has NEON.
        self.opaque(unsafe { [vceqzq_u64(a[0]), vceqzq_u64(a[1])] })
    }

    /// One vector holds the four low halves of a factor.
    #[inline(always)]
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: the target has NEON.
        unsafe {
            let halves = |[low, high]: Self::Vector| {
                vuzp1q_u32(vreinterpretq_u32_u64(low), vreinterpretq_u32_u64(high))
            };
            let (a, b) = (halves(a), halves(b));
            [vmull_u32(vget_low_u32(a), vget_low_u32(b)), vmull_high_u32(a, b)]
        }
    }

    on_both! {
        add |a, b| vaddq_u64(a, b);
        sub |a, b| vsubq_u64(a, b);
        and |a, b| vandq_u64(a, b);
        xor |a, b| veorq_u64(a, b);
        shr |a, b| vshlq_u64(a, vnegq_s64(vreinterpretq_s64_u64(b)));
        shl |a, b| vshlq_u64(a, vreinterpretq_s64_u64(b));
    }
}
