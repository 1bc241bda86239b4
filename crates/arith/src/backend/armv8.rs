//! Carry chains for aarch64. The compiler would move each carry through a register.
//!
//! Only the chains are assembly. The word products stay with the compiler, which can then schedule them.

use super::{
    Backend, Carryless, Chains, Divsteps, Exchange, Folds, Portable, Products, Scan, Words,
};
use crate::{Mask, limbs};

/// Any aarch64 processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Armv8;

/// Whether this is a Neoverse N1, whose multiplier of words is slow. By llvm-mca a batch in lanes takes
/// two thirds of the time there, but up to 1.6 times as long on a Neoverse V2 or a Cortex-A55.
pub(super) fn gains_by_lanes() -> bool {
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
    static ANSWER: AtomicU8 = AtomicU8::new(u8::MAX);
    if ANSWER.load(Relaxed) == u8::MAX {
        // The maker and the part number.
        ANSWER.store((identity() & 0xff00_fff0 == 0x4100_d0c0).into(), Relaxed);
    }
    ANSWER.load(Relaxed) == 1
}

/// The register MIDR_EL1, where the system lets a program read it, and else 0.
fn identity() -> u64 {
    #[cfg(target_os = "linux")]
    {
        use core::ffi::c_ulong;
        unsafe extern "C" {
            safe fn getauxval(key: c_ulong) -> c_ulong;
        }
        const AT_HWCAP: c_ulong = 16;
        const HWCAP_CPUID: c_ulong = 1 << 11;
        if getauxval(AT_HWCAP) & HWCAP_CPUID != 0 {
            let value;
            // SAFETY: with that capability Linux answers this read.
            unsafe {
                core::arch::asm!("mrs {}, midr_el1", out(reg) value, options(nomem, nostack))
            };
            return value;
        }
    }
    0
}

/// Runs `$first` and then `$rest` along the limbs of `$a` and `$b`, between two other lines.
macro_rules! chain {
    ($a:ident, $b:ident, [$before:expr, $first:literal $rest:literal, $after:expr], $longer:expr $(, $($operands:tt)+)?) => {
        chain!(@ ($) $a $b $before, $first $rest $after, $longer $(, $($operands)+)?)
    };
    (@ ($d:tt) $a:ident $b:ident $before:expr, $first:literal $rest:literal $after:expr, $longer:expr $(, $($operands:tt)+)?) => {{
        macro_rules! kernel {
            ($d mode:ident [$d($d i:tt $d t:ident $d u:ident),+] $d top:ident) => {
                asm_with!(reg $b [$d($d i)+],
                    [$before, $d(op!(at!($d i: $first, $rest), r!($d t), r!($d t), source!(reg $d i)),)+ $after],
                    $d($d t = inout(reg) $a[$d i]),+ $(, $($operands)+)?)
            };
        }
        by_width!(N <= 8, kernel, $longer)
    }};
}

/// An addition or a subtraction. `$set` moves the mask into the carry flag, and `$get` moves it back.
macro_rules! carrying {
    ($name:ident, $plain:literal $with_carry:literal, $set:literal, $get:literal) => {
        #[inline(always)]
        fn $name<const N: usize, const IN: bool, const OUT: bool>(self, mut a: [u64; N], b: &[u64; N], carry: Mask) -> ([u64; N], Mask) {
            let mut flag = carry.word();
            if const { N > 8 } {
                return Portable.$name::<N, IN, OUT>(a, b, carry);
            }
            match (IN, OUT) {
                (false, false) => chain!(a, b, ["", $plain $with_carry, ""], ()),
                (false, true) => chain!(a, b, ["", $plain $with_carry, $get], (), c = lateout(reg) flag),
                (true, _) => chain!(a, b, [$set, $with_carry $with_carry, $get], (), c = inout(reg) flag),
            }
            (a, Mask::from_word(flag))
        }
    };
}

impl Chains for Armv8 {
    carrying!(add, "adds" "adcs", "cmn {c}, {c}", "csetm {c}, cs");
    carrying!(sub, "subs" "sbcs", "cmp xzr, {c}", "csetm {c}, cc");

    #[inline(always)]
    fn add_if<const N: usize>(self, a: [u64; N], p: &[u64; N], mask: Mask) -> [u64; N] {
        self.wrapping_add(a, &p.map(|limb| limb & mask.word()))
    }

    #[inline(always)]
    fn half<const N: usize>(self, a: [u64; N], p: &[u64; N]) -> [u64; N] {
        let odd = Mask::odd(a[0]).word();
        let (sum, carry) = self.add::<N, false, true>(a, &p.map(|limb| limb & odd), Mask::NO);
        core::array::from_fn(|i| sum[i] >> 1 | sum.get(i + 1).unwrap_or(&carry.word()) << 63)
    }

    #[inline(always)]
    fn select<const N: usize>(self, mask: Mask, yes: &[u64; N], mut no: [u64; N]) -> [u64; N] {
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => {
                asm_with!(reg yes [$($i)+],
                    ["cmp {m}, #0", $(op!("csel", r!($t), source!(reg $i), r!($t), "ne")),+],
                    $($t = inout(reg) no[$i],)+ m = in(reg) mask.word())
            };
        }
        by_width!(N <= 8, kernel, return Portable.select(mask, yes, no));
        no
    }
}

impl Armv8 {
    /// Adds the high words of `a b` to a row, which has its low words and the limb `top`.
    #[inline(always)]
    fn add_high_words<const N: usize>(
        self,
        row: [u64; N],
        top: u64,
        a: &[u64; N],
        b: u64,
    ) -> ([u64; N], u64) {
        let (lowest, rest) = super::shift_out((row, top));
        let sum = self.wrapping_add(rest, &a.map(|limb| limbs::mac(limb, b, 0, 0).1));
        (core::array::from_fn(|i| if i == 0 { lowest } else { sum[i - 1] }), sum[N - 1])
    }
}

impl Products for Armv8 {
    #[inline(always)]
    fn mul_row<const N: usize>(self, a: &[u64; N], b: u64) -> ([u64; N], u64) {
        self.add_high_words(a.map(|limb| limb.wrapping_mul(b)), 0, a, b)
    }

    #[inline(always)]
    fn mac_row<const N: usize>(self, mut t: [u64; N], a: &[u64; N], b: u64) -> ([u64; N], u64) {
        let low = a.map(|limb| limb.wrapping_mul(b));
        let top;
        chain!(t, low, ["", "adds" "adcs", "cset {c}, cs"], return Portable.mac_row(t, a, b), c = lateout(reg) top);
        self.add_high_words(t, top, a, b)
    }
}

impl Backend for Armv8 {
    const ASSEMBLY: bool = true;
}

impl Carryless for Armv8 {
    type Lane = [u64; 2];
}

impl Divsteps for Armv8 {}
impl Exchange for Armv8 {}
impl Folds for Armv8 {}
impl Scan for Armv8 {}
impl Words for Armv8 {}
