//! Products, carry chains and scans for the 32-bit ARM processors that have `umaal`. They stay in memory, since the
//! registers hold too few words.
//!
//! Every processor of such a target can run them, so they are part of [`Portable`], and a
//! microcontroller carries no second copy of the formulas.

use core::arch::asm;
use core::mem::MaybeUninit;

use bytemuck::Pod;

use super::{Chains, Folds, Portable, Products, Scan, Wide};
use crate::Mask;
use crate::words::{adc, mac};

/// Declares that a block takes up to `size` bytes. The compiler does not see through `.rept`, and would
/// put its constants and branch targets out of reach.
macro_rules! sized {
    () => {
        ".if 0\n.space {size}\n.endif"
    };
}

/// An addition or a subtraction. `$set` moves a mask into the carry flag, and `$get` moves it back.
macro_rules! chain {
    ($name:ident, $set:literal, $step:literal, $get:literal) => {
        #[inline(always)]
        fn $name<const N: usize, const IN: bool, const OUT: bool>(self, a: [u64; N], b: &[u64; N], carry: Mask) -> ([u64; N], Mask) {
            let (mut result, mut flag) = (MaybeUninit::<[u64; N]>::uninit(), if IN { carry.word() as u32 } else { 0 });
            // SAFETY: besides its declared registers and the flags, the block reads the N limbs of `a`
            // and `b`, and writes all of `result`.
            unsafe {
                asm!(
                    sized!(), $set, ".rept {n}",
                    "ldm {a}!, {{r0, r1}}", "ldm {b}!, {{r2, r3}}",
                    concat!($step, " r0, r2"), concat!($step, " r1, r3"), "stm {result}!, {{r0, r1}}",
                    ".endr", $get,
                    a = inout(reg) a.as_ptr() => _, b = inout(reg) b.as_ptr() => _,
                    result = inout(reg) result.as_mut_ptr() => _, c = inout(reg) flag, n = const N, size = const 20 * N,
                    out("r0") _, out("r1") _, out("r2") _, out("r3") _, options(nostack),
                );
                (result.assume_init(), Mask::from_word(u64::from(flag) << 32 | u64::from(flag)))
            }
        }
    };
}

impl Chains for Portable {
    chain!(add, "cmn {c}, {c}", "adcs", "sbc {c}, {c}, {c}\n mvn {c}, {c}");
    chain!(sub, "rsbs {c}, {c}, #0", "sbcs", "sbc {c}, {c}, {c}");
}

/// Adds a limb of `a`, at r1, times a word to the limb in r2 and r3, and stores that at r0. Each half
/// of the word has a row and a carry of its own.
macro_rules! limb {
    () => {
        "ldm r1!, {{r4, r5}}
         umaal r2, {low}, r4, {b0}
         umaal r3, {low}, r5, {b0}
         umaal r3, {high}, r4, {b1}
         umaal {low}, {high}, r5, {b1}
         stm r0!, {{r2, r3}}"
    };
}

impl Products for Portable {
    #[inline(always)]
    fn mac_in_place<const N: usize>(self, t: &mut [u64; N], a: &[u64; N], b: u64) -> u64 {
        let (low, high): (u32, u32);
        // SAFETY: besides its declared registers, the block writes the N limbs of `t` and reads those of `a`.
        unsafe {
            asm!(
                sized!(), ".rept {n}", "ldm r0, {{r2, r3}}", limb!(), ".endr",
                low = inout(reg) 0u32 => low, high = inout(reg) 0u32 => high,
                b0 = in(reg) b as u32, b1 = in(reg) (b >> 32) as u32, n = const N, size = const 28 * N,
                inout("r0") t.as_mut_ptr() => _, inout("r1") a.as_ptr() => _,
                out("r2") _, out("r3") _, out("r4") _, out("r5") _, options(nostack, preserves_flags),
            );
        }
        u64::from(high) << 32 | u64::from(low)
    }

    /// It serves squares too: doubling their cross products would cost more than it saves.
    #[inline(never)]
    fn mul_wide<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> Wide<N> {
        let mut wide = MaybeUninit::<Wide<N>>::uninit();
        // SAFETY: besides its declared registers, the block reads the N limbs of `a` and `b`, and
        // writes each limb of `wide` before it reads it.
        unsafe {
            asm!(
                sized!(), ".set .Lrow, 0", ".rept {n}",
                    "ldr {b0}, [{b}, #.Lrow]", "ldr {b1}, [{b}, #.Lrow + 4]", "mov {low}, #0", "mov {high}, #0",
                    ".rept {n}",
                        ".if .Lrow", "ldm r0, {{r2, r3}}", ".else", "mov r2, #0", "mov r3, #0", ".endif",
                        limb!(),
                    ".endr",
                    "str {high}, [r0, #4]", "str {low}, [r0], #8 - 8 * {n}", "sub r1, r1, #8 * {n}",
                ".set .Lrow, .Lrow + 8", ".endr",
                low = out(reg) _, high = out(reg) _, b0 = out(reg) _, b1 = out(reg) _,
                b = in(reg) b.as_ptr(), n = const N, size = const 32 * N * (N + 1),
                inout("r0") wide.as_mut_ptr() => _, inout("r1") a.as_ptr() => _,
                out("r2") _, out("r3") _, out("r4") _, out("r5") _, options(nostack, preserves_flags),
            );
            wide.assume_init()
        }
    }
}

impl Folds for Portable {
    /// Word by word, so that `low` is loaded and stored only once.
    #[inline(always)]
    fn fold_top<const N: usize>(self, mut low: [u64; N], top: u64, fold: u64) -> [u64; N] {
        let mut carry;
        (low[0], carry) = mac(top, fold, low[0], 0);
        (low[1], carry) = adc(low[1], carry, 0);
        unrolled!(i < N, {
            if i > 1 {
                (low[i], carry) = adc(low[i], 0, carry);
            }
        });
        (low[0], carry) = adc(low[0], fold & Mask::odd(carry).word(), 0);
        low[1] = low[1].wrapping_add(carry);
        low
    }
}

impl Scan for Portable {
    /// A product by 0 or 1 masks a word and adds it in one instruction.
    #[inline]
    fn scan<T: Pod>(self, table: &[T], index: u32) -> T {
        const { assert!(size_of::<T>().is_multiple_of(8) && align_of::<T>() >= 4) };
        let mut found = T::zeroed();
        for (i, entry) in table.iter().enumerate() {
            let here = Mask::zero(i as u64 ^ u64::from(index)).word() as u32 & 1;
            // SAFETY: besides its declared registers, the block reads `entry` and rewrites `found`.
            unsafe {
                asm!(
                    sized!(), ".rept {n}",
                    "ldm {found}, {{r0, r1}}", "ldm {entry}!, {{r2, r3}}",
                    "mla r0, r2, {here}, r0", "mla r1, r3, {here}, r1", "stm {found}!, {{r0, r1}}",
                    ".endr",
                    found = inout(reg) &raw mut found => _, entry = inout(reg) core::ptr::from_ref(entry) => _,
                    here = in(reg) here, n = const size_of::<T>() / 8, size = const 3 * size_of::<T>(),
                    out("r0") _, out("r1") _, out("r2") _, out("r3") _, options(nostack, preserves_flags),
                );
            }
        }
        found
    }
}
