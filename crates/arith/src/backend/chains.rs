//! Carry chains and conditional moves.

#[cfg(not(umaal))]
use super::Portable;
use crate::{Mask, limbs};

/// Additions, subtractions and selections of `N` limbs. R is 2^(64 N).
pub trait Chains: Copy {
    /// Returns `a + b + carry` modulo R, and the carry. The carry coming in is ignored without
    /// `IN`, and the one going out is meaningless without `OUT`.
    #[inline(always)]
    fn add<const N: usize, const IN: bool, const OUT: bool>(
        self,
        mut a: [u64; N],
        b: &[u64; N],
        carry: Mask,
    ) -> ([u64; N], Mask) {
        let carry = limbs::add_masked(&mut a, b, Mask::YES, carry.word() & u64::from(IN));
        (a, Mask::odd(carry))
    }

    /// Returns `a - b - borrow` modulo R, and the borrow, with `IN` and `OUT` as in `add`.
    #[inline(always)]
    fn sub<const N: usize, const IN: bool, const OUT: bool>(
        self,
        mut a: [u64; N],
        b: &[u64; N],
        borrow: Mask,
    ) -> ([u64; N], Mask) {
        let borrow = limbs::sub(&mut a, b, borrow.word() & u64::from(IN));
        (a, Mask::odd(borrow))
    }

    /// Returns `a + b` modulo R.
    #[inline(always)]
    fn wrapping_add<const N: usize>(self, a: [u64; N], b: &[u64; N]) -> [u64; N] {
        self.add::<N, false, false>(a, b, Mask::NO).0
    }

    /// Returns `a + p` modulo R where `mask` is true, else `a`.
    #[inline(always)]
    fn add_if<const N: usize>(self, mut a: [u64; N], p: &[u64; N], mask: Mask) -> [u64; N] {
        limbs::add_masked(&mut a, p, mask, 0);
        a
    }

    /// Returns `a - p` if that is not negative, else `a`.
    #[inline(always)]
    fn reduce_once<const N: usize>(self, a: [u64; N], p: &[u64; N]) -> [u64; N] {
        let (difference, borrow) = self.sub::<N, false, true>(a, p, Mask::NO);
        self.select(borrow, &a, difference)
    }

    /// Returns `a/2` or `(a + p)/2`, whichever is whole, for an odd `p`.
    #[inline(always)]
    fn half<const N: usize>(self, mut a: [u64; N], p: &[u64; N]) -> [u64; N] {
        let odd = Mask::odd(a[0]);
        let carry = limbs::add_masked(&mut a, p, odd, 0);
        core::array::from_fn(|i| a[i] >> 1 | a.get(i + 1).unwrap_or(&carry) << 63)
    }

    /// Returns `yes` where `mask` is true, else `no`.
    #[inline(always)]
    fn select<const N: usize>(self, mask: Mask, yes: &[u64; N], no: [u64; N]) -> [u64; N] {
        core::array::from_fn(|i| mask.select(yes[i], no[i]))
    }
}

#[cfg(not(umaal))]
impl Chains for Portable {}

/// An addition or a subtraction; doubling the mask moves it into the carry flag.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! chain {
    ($name:ident, $plain:literal, $with_carry:literal) => {
        #[inline(always)]
        fn $name<const N: usize, const IN: bool, const OUT: bool>(self, mut a: [u64; N], b: &[u64; N], carry: Mask) -> ([u64; N], Mask) {
            let mut flag = carry.word();
            chain!(@kernel ($) a b flag $plain $with_carry);
            by_width!(N <= 8, kernel, in_memory!(a, b,
                ["add {c}, {c}"],
                ["mov {c}, [{t} + .Lat]", op!($with_carry, "{c}, [{s} + .Lat]"), "mov [{t} + .Lat], {c}"],
                ["sbb {c}, {c}"],
                c = inout(reg) if IN { flag } else { 0 } => flag));
            (a, Mask::from_word(flag))
        }
    };
    (@kernel ($d:tt) $a:ident $b:ident $flag:ident $plain:literal $with_carry:literal) => {
        macro_rules! kernel {
            ($d mode:ident [$d($d i:tt $d t:ident $d u:ident),+] $d top:ident) => {
                match (IN, OUT) {
                    (false, false) => asm_with!($d mode $b [$d($d i)+],
                        [$d(op!(at!($d i: $plain, $with_carry), r!($d t), source!($d mode $d i))),+],
                        $d($d t = inout(reg) $a[$d i]),+),
                    (false, true) => asm_with!($d mode $b [$d($d i)+],
                        [$d(op!(at!($d i: $plain, $with_carry), r!($d t), source!($d mode $d i)),)+ "sbb {c}, {c}"],
                        $d($d t = inout(reg) $a[$d i],)+ c = lateout(reg) $flag),
                    (true, _) => asm_with!($d mode $b [$d($d i)+],
                        ["add {c}, {c}", $d(op!($with_carry, r!($d t), source!($d mode $d i)),)+ ".if {out}", "sbb {c}, {c}", ".endif"],
                        $d($d t = inout(reg) $a[$d i],)+ c = inout(reg) $flag, out = const OUT as u8),
                }
            };
        }
    };
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Chains for super::Adx {
    chain!(add, "add", "adc");
    chain!(sub, "sub", "sbb");

    #[inline(always)]
    fn add_if<const N: usize>(self, mut a: [u64; N], p: &[u64; N], mask: Mask) -> [u64; N] {
        // `adcx` keeps the zero flag, so one register takes each limb of p in turn, or stays zero.
        // `cmov` loads its operand either way.
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => {
                asm_with!(mem p [$($i)+],
                    ["test {m}, {m}", $(op!("cmovnz", "{m}", source!(mem $i)), op!("adcx", r!($t), "{m}")),+],
                    $($t = inout(reg) a[$i],)+ m = inout(reg) mask.word() => _)
            };
        }
        by_width!(
            N <= 8,
            kernel,
            in_memory!(a, p,
            ["test {m}, {m}"],
            ["cmovnz {m}, [{s} + .Lat]", "mov {x}, [{t} + .Lat]", "adcx {x}, {m}", "mov [{t} + .Lat], {x}"],
            [],
            m = inout(reg) mask.word() => _, x = out(reg) _)
        );
        a
    }

    #[inline(always)]
    fn reduce_once<const N: usize>(self, a: [u64; N], p: &[u64; N]) -> [u64; N] {
        let mut out = a;
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => {
                // SAFETY: the block touches its declared registers and the flags, and reads the
                // N limbs of `p`.
                unsafe {
                    core::arch::asm!(
                        $(op!(at!($i: "sub", "sbb"), r!($t), concat!("qword ptr [{p} + 8 * ", $i, "]")),)+
                        $(op!("cmovc", r!($t), source!(reg $i)),)+
                        $(in(reg) a[$i],)+ $($t = inout(reg) out[$i],)+ p = in(reg) p.as_ptr(),
                        options(readonly, nostack),
                    )
                }
            };
        }
        by_width!(N <= 6, kernel, {
            let (difference, borrow) = self.sub::<N, false, true>(a, p, Mask::NO);
            out = self.add_if(difference, p, borrow);
        });
        out
    }

    #[inline(always)]
    fn half<const N: usize>(self, mut a: [u64; N], p: &[u64; N]) -> [u64; N] {
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => {
                asm_with!(mem p [$($i)+],
                    [
                        "mov {m}, {t0}", "and {m}, 1",
                        $(op!("cmovnz", "{m}", source!(mem $i)), op!("adcx", r!($t), "{m}"),)+
                        reversed!($(op!("rcr", r!($t), "1")),+),
                    ],
                    $($t = inout(reg) a[$i],)+ m = out(reg) _)
            };
        }
        by_width!(N <= 8, kernel, return Portable.half(a, p));
        a
    }

    #[inline(always)]
    fn select<const N: usize>(self, mask: Mask, yes: &[u64; N], mut no: [u64; N]) -> [u64; N] {
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => {
                asm_with!($mode yes [$($i)+],
                    ["test {m}, {m}", $(op!("cmovnz", r!($t), source!($mode $i))),+],
                    $($t = inout(reg) no[$i],)+ m = in(reg) mask.word())
            };
        }
        by_width!(N <= 8, kernel, return Portable.select(mask, yes, no));
        no
    }
}
