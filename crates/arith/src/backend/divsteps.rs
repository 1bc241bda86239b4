//! The inner loop of inversion.

use super::Portable;
use crate::Mask;

/// Bernstein and Yang's division steps (CHES 2019), on single words.
pub trait Divsteps: Copy {
    /// Runs 20 steps on `[d, f, g]`, where d, which is twice their delta, and f are odd. A step
    /// gives (2 - d, g, (g - f)/2) if d > 0 and g is odd, else (2 + d, f, (g + f (g mod 2))/2).
    #[inline(always)]
    fn divsteps(self, [mut d, mut f, mut g]: [i64; 3]) -> [i64; 3] {
        for _ in 0..20 {
            let odd = Mask::odd(g as u64).word() as i64;
            let positive = Mask::negative(d.wrapping_neg() as u64).word() as i64;
            let swap = odd & positive;
            let addend = (f ^ positive).wrapping_sub(positive) & odd;
            f ^= (f ^ g) & swap;
            g = g.wrapping_add(addend) >> 1;
            d = (d ^ swap).wrapping_sub(swap).wrapping_add(2);
        }
        [d, f, g]
    }
}

impl Divsteps for Portable {}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Divsteps for super::Adx {
    #[inline(always)]
    fn divsteps(self, [mut d, mut f, mut g]: [i64; 3]) -> [i64; 3] {
        // Prepares the step for an odd g, then takes it or not: four cycles from g to g.
        // SAFETY: the block touches only its declared registers and the flags.
        unsafe {
            core::arch::asm!(
                ".rept 20",
                "mov {minus}, {g}", "sub {minus}, {f}", "lea {g1}, [{g} + {f}]",
                "mov {f1}, {f}", "mov {d1}, {d}", "neg {d1}",
                "cmovs {g1}, {minus}", "cmovs {f1}, {g}", "cmovns {d1}, {d}",
                "test {g:l}, 1",
                "cmovnz {g}, {g1}", "cmovnz {f}, {f1}", "cmovnz {d}, {d1}",
                "sar {g}, 1", "add {d}, 2",
                ".endr",
                d = inout(reg) d, f = inout(reg) f, g = inout(reg) g,
                d1 = out(reg) _, f1 = out(reg) _, g1 = out(reg) _, minus = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        [d, f, g]
    }
}
