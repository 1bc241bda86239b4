//! aarch64's carry-less products. Binary fields need no other kernel.

use super::{Backend, Chains, Divsteps, Exchange, Folds, Products, Scan, Words};

/// aarch64 with PMULL. Only binary fields gain from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pmull(());

impl Pmull {
    /// Returns the token if this CPU has the instruction. The answer is cached.
    #[inline]
    pub fn detect() -> Option<Self> {
        // Rust's `aes` stands for both FEAT_AES and FEAT_PMULL.
        cpufeatures::new!(features, "aes");
        (cfg!(all(target_feature = "neon", target_endian = "little")) && features::get())
            .then_some(Self(()))
    }
}

impl Backend for Pmull {
    const ASSEMBLY: bool = false;
}

impl Chains for Pmull {}
impl Divsteps for Pmull {}
impl Exchange for Pmull {}
impl Folds for Pmull {}
impl Products for Pmull {}
impl Scan for Pmull {}
impl Words for Pmull {}

/// No token exists on these targets. A kernel's, for one, must leave the vector registers alone.
#[cfg(not(all(target_feature = "neon", target_endian = "little")))]
impl super::Carryless for Pmull {
    type Lane = [u64; 2];
}

#[cfg(all(target_feature = "neon", target_endian = "little"))]
mod neon {
    use core::arch::aarch64::*;

    #[target_feature(enable = "aes")]
    fn enabled<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    // The intrinsics are inlined only into a function that has their features.
    #[inline]
    #[target_feature(enable = "aes")]
    fn low_product(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        vreinterpretq_u64_p128(vmull_p64(vgetq_lane_u64::<0>(a), vgetq_lane_u64::<0>(b)))
    }

    #[inline]
    #[target_feature(enable = "aes")]
    fn high_product(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        vreinterpretq_u64_p128(vmull_high_p64(vreinterpretq_p64_u64(a), vreinterpretq_p64_u64(b)))
    }

    impl crate::backend::Carryless for super::Pmull {
        type Lane = uint64x2_t;

        #[inline(always)]
        fn enter<T>(self, body: impl FnOnce() -> T) -> T {
            // SAFETY: `self` proves AES and PMULL.
            unsafe { enabled(body) }
        }

        #[inline(always)]
        fn xor(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
            // SAFETY: this module is compiled only for targets with NEON.
            unsafe { veorq_u64(a, b) }
        }

        #[inline(always)]
        fn straddle(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
            // SAFETY: the target has NEON.
            unsafe { vextq_u64::<1>(a, b) }
        }

        #[inline(always)]
        fn low(self, a: uint64x2_t) -> uint64x2_t {
            // SAFETY: the target has NEON.
            unsafe { vsetq_lane_u64::<1>(0, a) }
        }

        #[inline(always)]
        fn shift(self, a: uint64x2_t, count: u32) -> [uint64x2_t; 2] {
            let count = i64::from(count);
            // SAFETY: the target has NEON. A negative count shifts right, and -64 gives zero.
            unsafe { [vshlq_u64(a, vdupq_n_s64(count)), vshlq_u64(a, vdupq_n_s64(count - 64))] }
        }

        #[inline(always)]
        fn product(self, a: uint64x2_t, b: uint64x2_t, i: usize) -> uint64x2_t {
            // SAFETY: `self` proves PMULL.
            unsafe { if i == 0 { low_product(a, b) } else { high_product(a, b) } }
        }

        #[inline(always)]
        fn sparse_product(self, a: uint64x2_t, i: usize, public: u64) -> uint64x2_t {
            self.product(a, self.lane([public; 2]), i)
        }

        #[inline(always)]
        fn square(self, a: uint64x2_t, i: usize) -> uint64x2_t {
            self.product(a, a, i)
        }
    }
}
