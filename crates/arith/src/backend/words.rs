//! Modular subtraction in a single word.

use super::{Chains, Portable};
use crate::Mask;

/// The one conditional step that fields of one word need.
pub trait Words: Chains {
    /// Returns `a - b`, plus `p` if that is negative.
    #[inline(always)]
    fn sub_word(self, a: u64, b: u64, p: u64) -> u64 {
        let ([difference], borrow) = self.sub::<1, false, true>([a], &[b], Mask::NO);
        difference.wrapping_add(p & borrow.word())
    }
}

impl Words for Portable {}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Words for super::Adx {
    #[inline(always)]
    fn sub_word(self, mut a: u64, b: u64, p: u64) -> u64 {
        // SAFETY: the block touches only its declared registers and the flags.
        unsafe {
            core::arch::asm!(
                "sub {a}, {b}", "lea {b}, [{a} + {p}]", "cmovc {a}, {b}",
                a = inout(reg) a, b = inout(reg) b => _, p = in(reg) p,
                options(pure, nomem, nostack),
            );
        }
        a
    }
}
