//! Reduction by folding the overflow back in, for primes just below a power of two.

#[cfg(not(umaal))]
use super::Portable;
use super::{Chains, Wide};
use crate::{Mask, limbs};

const M127: u128 = u128::MAX >> 1;

/// Arithmetic modulo R - `fold`, on any values below R = 2^(64 N), for N from 2; and modulo
/// 2^127 - 1, on values up to that prime.
pub trait Folds: Chains {
    /// Returns `a + b`, for `fold` < 2^63.
    #[inline(always)]
    fn add_fold<const N: usize>(self, a: [u64; N], b: &[u64; N], fold: u64) -> [u64; N] {
        let (sum, carry) = self.add::<N, false, true>(a, b, Mask::NO);
        let folded = limbs::to_array(&[fold & carry.word()]);
        let (mut sum, again) = self.add::<N, false, true>(sum, &folded, Mask::NO);
        // A second carry leaves less than `fold`, so a third cannot happen.
        sum[0] = sum[0].wrapping_add(fold & again.word());
        sum
    }

    /// Returns `a - b`, for `fold` < 2^63.
    #[inline(always)]
    fn sub_fold<const N: usize>(self, a: [u64; N], b: &[u64; N], fold: u64) -> [u64; N] {
        let (difference, borrow) = self.sub::<N, false, true>(a, b, Mask::NO);
        let folded = limbs::to_array(&[fold & borrow.word()]);
        let (mut difference, again) = self.sub::<N, false, true>(difference, &folded, Mask::NO);
        // A second borrow leaves at least R - `fold`, so a third cannot happen.
        difference[0] = difference[0].wrapping_sub(fold & again.word());
        difference
    }

    /// Returns `low + top R`, where `(top + 1) fold` is below 2^128, or below 2^64 if N is 2.
    #[inline(always)]
    fn fold_top<const N: usize>(self, low: [u64; N], top: u64, fold: u64) -> [u64; N] {
        let product: [u64; 2] = limbs::mac(top, fold, 0, 0).into();
        let (mut sum, carry) =
            self.add::<N, false, true>(low, &limbs::to_array(&product), Mask::NO);
        // A carry leaves less than `top fold`.
        [sum[0], sum[1]] = self.wrapping_add([sum[0], sum[1]], &[fold & carry.word(), 0]);
        sum
    }

    /// Returns `a + b` modulo 2^127 - 1.
    #[inline(always)]
    fn add_m127(self, a: [u64; 2], b: &[u64; 2]) -> [u64; 2] {
        // With the top bit set the rest is below the prime, so one fold is enough.
        fold_bit(self, join(&self.wrapping_add(a, b)))
    }

    /// Returns `a - b` modulo 2^127 - 1.
    #[inline(always)]
    fn sub_m127(self, a: [u64; 2], b: &[u64; 2]) -> [u64; 2] {
        self.add_m127(a, &split(join(b) ^ M127))
    }

    /// Returns `a - b + 2^254 - 1`, for products `a` and `b` modulo 2^127 - 1. The constant is a
    /// multiple of the prime, and keeps the result in the range of `reduce_m127`.
    #[inline(always)]
    fn sub_wide_m127(self, mut a: Wide<2>, b: &Wide<2>) -> Wide<2> {
        let borrow;
        (a[0], borrow) = self.sub::<2, true, true>(a[0], &b[0], Mask::YES);
        a[1] = self.sub::<2, true, false>(a[1], &b[1], borrow).0;
        a[1][1] = a[1][1].wrapping_add(1 << 62);
        a
    }

    /// Returns `wide` modulo p = 2^127 - 1, for `wide` < 2^255 - 2^127.
    #[inline(always)]
    fn reduce_m127(self, wide: Wide<2>) -> [u64; 2] {
        let low = join(&wide[0]);
        // At most 2p, so its own fold is at most p.
        let high = join(&wide[1]) << 1 | low >> 127;
        self.add_m127(split(low & M127), &fold_bit(self, high))
    }
}

#[inline(always)]
fn fold_bit(backend: impl Chains, a: u128) -> [u64; 2] {
    backend.wrapping_add(split(a & M127), &split(a >> 127))
}

#[inline(always)]
fn join(a: &[u64; 2]) -> u128 {
    u128::from(a[0]) | u128::from(a[1]) << 64
}

#[inline(always)]
fn split(a: u128) -> [u64; 2] {
    [a as u64, (a >> 64) as u64]
}

#[cfg(not(umaal))]
impl Folds for Portable {}

/// The lines of `add_fold` or `sub_fold`.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! fold_twice {
    ($plain:literal $with_carry:literal $a:ident $b:ident $fold:ident [$($i:tt $t:ident)+]) => {
        asm_with!(reg $b [$($i)+],
            [
                $(op!(at!($i: $plain, $with_carry), r!($t), source!(reg $i)),)+
                "sbb {m}, {m}", "and {m}, {fold}",
                $(at!($i: op!($plain, r!($t), "{m}"), op!($with_carry, r!($t), "0")),)+
                "sbb {m}, {m}", "and {m}, {fold}", op!($plain, "{t0}", "{m}"),
            ],
            $($t = inout(reg) $a[$i],)+ m = out(reg) _, fold = in(reg) $fold)
    };
}

/// The lines of `add_m127` or `sub_m127`: `btr` moves bit 127 into the carry flag.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! carry_bit {
    ($plain:literal $with_carry:literal $a:ident $b:ident) => {
        asm_with!(reg $b [0 1],
            [
                op!($plain, "{t0}, {0}"), op!($with_carry, "{t1}, {1}"),
                "btr {t1}, 63", op!($with_carry, "{t0}, 0"), op!($with_carry, "{t1}, 0"),
            ],
            t0 = inout(reg) $a[0], t1 = inout(reg) $a[1])
    };
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Folds for super::Adx {
    #[inline(always)]
    fn add_fold<const N: usize>(self, mut a: [u64; N], b: &[u64; N], fold: u64) -> [u64; N] {
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => { fold_twice!("add" "adc" a b fold [$($i $t)+]) };
        }
        by_width!(N <= 4, kernel, return Portable.add_fold(a, b, fold));
        a
    }

    #[inline(always)]
    fn sub_fold<const N: usize>(self, mut a: [u64; N], b: &[u64; N], fold: u64) -> [u64; N] {
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => { fold_twice!("sub" "sbb" a b fold [$($i $t)+]) };
        }
        by_width!(N <= 4, kernel, return Portable.sub_fold(a, b, fold));
        a
    }

    #[inline(always)]
    fn fold_top<const N: usize>(self, mut low: [u64; N], top: u64, fold: u64) -> [u64; N] {
        let factor = [fold];
        macro_rules! kernel {
            ($($i:tt $t:ident)+) => {
                asm_with!(reg factor [0],
                    [
                        "mulx {hi}, rdx, {0}",
                        $(at!($i: "add {t0}, rdx", "adc {t1}, {hi}", op!("adc", r!($t), "0")),)+
                        "sbb {hi}, {hi}", "and {hi}, {0}", "add {t0}, {hi}", "adc {t1}, 0",
                    ],
                    $($t = inout(reg) low[$i],)+ hi = out(reg) _, inout("rdx") top => _)
            };
        }
        match N {
            2 => asm_with!(reg factor [0],
                ["imul {m}, {0}", "add {t0}, {m}", "adc {t1}, 0", "sbb {m}, {m}", "and {m}, {0}", "add {t0}, {m}"],
                t0 = inout(reg) low[0], t1 = inout(reg) low[1], m = inout(reg) top => _),
            3 => kernel!(0 t0 1 t1 2 t2),
            4 => kernel!(0 t0 1 t1 2 t2 3 t3),
            _ => return Portable.fold_top(low, top, fold),
        }
        low
    }

    #[inline(always)]
    fn add_m127(self, mut a: [u64; 2], b: &[u64; 2]) -> [u64; 2] {
        carry_bit!("add" "adc" a b);
        a
    }

    #[inline(always)]
    fn sub_m127(self, mut a: [u64; 2], b: &[u64; 2]) -> [u64; 2] {
        carry_bit!("sub" "sbb" a b);
        a
    }

    #[inline(always)]
    fn sub_wide_m127(self, [mut low, mut high]: Wide<2>, b: &Wide<2>) -> Wide<2> {
        let b = b.as_flattened();
        asm_with!(reg b [0 1 2 3],
            ["stc", "sbb {t0}, {0}", "sbb {t1}, {1}", "sbb {t2}, {2}", "sbb {t3}, {3}"],
            t0 = inout(reg) low[0], t1 = inout(reg) low[1], t2 = inout(reg) high[0], t3 = inout(reg) high[1]);
        [low, [high[0], high[1].wrapping_add(1 << 62)]]
    }

    #[inline(always)]
    fn reduce_m127(self, [mut low, high]: Wide<2>) -> [u64; 2] {
        // SAFETY: the block touches only its declared registers and the flags.
        unsafe {
            core::arch::asm!(
                "btr {t1}, 63", "adc {t2}, {t2}", "adc {t3}, {t3}",
                "btr {t3}, 63", "adc {t0}, {t2}", "adc {t1}, {t3}",
                "btr {t1}, 63", "adc {t0}, 0", "adc {t1}, 0",
                t0 = inout(reg) low[0], t1 = inout(reg) low[1],
                t2 = inout(reg) high[0] => _, t3 = inout(reg) high[1] => _,
                options(nomem, nostack),
            );
        }
        low
    }
}
