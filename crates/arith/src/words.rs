//! Products and carries of single words, in the way that suits the processor.
//!
//! Only a 64-bit processor may leave them to `u128`. Elsewhere a product of those is a slow call, and
//! without conditional moves the compiler turns a carry into a branch. So no other code adds or
//! multiplies secrets as 128-bit integers.

use crate::Mask;

/// Whether the processor multiplies two words in one or two instructions.
pub const IS_NATIVE: bool = cfg!(all(target_pointer_width = "64", not(target_family = "wasm")));

#[inline(always)]
fn halves(a: u64) -> [u32; 2] {
    [a as u32, (a >> 32) as u32]
}

#[inline(always)]
fn whole([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// Returns the low and high words of `a`.
#[inline(always)]
pub fn split(a: u128) -> (u64, u64) {
    (a as u64, (a >> 64) as u64)
}

/// The inverse of [`split`].
#[inline(always)]
pub fn join((low, high): (u64, u64)) -> u128 {
    u128::from(low) | u128::from(high) << 64
}

/// Returns the low and high words of `a b + c + d`, which cannot overflow.
#[inline(always)]
pub fn mac(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    if const { IS_NATIVE } {
        let product = u128::from(a).wrapping_mul(b.into());
        return split(product.wrapping_add(c.into()).wrapping_add(d.into()));
    }
    mac_by_halves(a, b, c, d)
}

#[inline(always)]
fn mac_by_halves(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    let ([a0, a1], [b0, b1], [c0, c1], [d0, d1]) = (halves(a), halves(b), halves(c), halves(d));
    // Each half of `b` has a row, whose carry is the same half of `d`.
    let [lowest, first] = mac_half(a0, b0, c0, d0);
    let [middle, first] = mac_half(a1, b0, c1, first);
    let [middle, second] = mac_half(a0, b1, middle, d1);
    (whole([lowest, middle]), whole(mac_half(a1, b1, first, second)))
}

/// [`mac`], on 32 bits.
#[inline(always)]
#[allow(unreachable_code, unused_mut)]
fn mac_half(a: u32, b: u32, mut c: u32, mut d: u32) -> [u32; 2] {
    #[cfg(umaal)]
    // SAFETY: the target has the instruction, which touches only its declared registers.
    unsafe {
        core::arch::asm!(
            "umaal {}, {}, {}, {}", inout(reg) c, inout(reg) d, in(reg) a, in(reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
        return [c, d];
    }
    halves(u64::from(a).wrapping_mul(b.into()).wrapping_add(c.into()).wrapping_add(d.into()))
}

/// Returns `a + b + carry` and the carry out. Both carries are 0 or 1.
#[inline(always)]
#[allow(unreachable_code)]
pub fn adc(a: u64, b: u64, carry: u64) -> (u64, u64) {
    if const { IS_NATIVE } {
        return mac(a, 1, b, carry);
    }
    #[cfg(target_arch = "arm")]
    // SAFETY: the block touches only its declared registers and the flags.
    unsafe {
        let ([mut low, mut high], [b0, b1], mut carry) = (halves(a), halves(b), carry as u32);
        core::arch::asm!(
            "lsrs {c}, {c}, #1", "adcs {0}, {2}", "adcs {1}, {3}", "adcs {c}, {c}",
            inout(reg) low, inout(reg) high, in(reg) b0, in(reg) b1, c = inout(reg) carry,
            options(pure, nomem, nostack),
        );
        return (whole([low, high]), carry.into());
    }
    if const { cfg!(target_family = "wasm") } {
        let (partial, first) = a.overflowing_add(b);
        let (sum, second) = partial.overflowing_add(carry);
        return (sum, u64::from(first) | u64::from(second));
    }
    adc_by_halves(a, b, carry)
}

#[inline(always)]
fn adc_by_halves(a: u64, b: u64, carry: u64) -> (u64, u64) {
    let sum = |a: u32, b: u32, carry: u32| {
        halves(crate::opaque(u64::from(a).wrapping_add(b.into()).wrapping_add(carry.into())))
    };
    let ([a0, a1], [b0, b1]) = (halves(a), halves(b));
    let [low, carry] = sum(a0, b0, carry as u32);
    let [high, carry] = sum(a1, b1, carry);
    (whole([low, high]), carry.into())
}

/// Returns `a b`.
#[inline(always)]
pub fn signed_product(a: i64, b: i64) -> i128 {
    if const { IS_NATIVE } {
        return i128::from(a).wrapping_mul(b.into());
    }
    from_unsigned(a as u64, b, Mask::negative(a as u64))
}

/// Likewise, for an unsigned `a`.
#[inline(always)]
pub fn mixed_product(a: u64, b: i64) -> i128 {
    if const { IS_NATIVE } {
        return i128::from(a).wrapping_mul(b.into());
    }
    from_unsigned(a, b, Mask::NO)
}

/// Read as unsigned, a negative factor is 2^64 too large.
#[inline(always)]
fn from_unsigned(a: u64, b: i64, a_is_negative: Mask) -> i128 {
    let (b, b_is_negative) = (b as u64, Mask::negative(b as u64));
    let excess = (a_is_negative.word() & b).wrapping_add(b_is_negative.word() & a);
    let (low, high) = mac(a, b, 0, 0);
    join((low, high.wrapping_sub(excess))) as i128
}

/// Returns `a + b`, modulo 2^128.
#[inline(always)]
pub fn add_double(a: i128, b: i128) -> i128 {
    if const { IS_NATIVE } { a.wrapping_add(b) } else { add_by_words(a, b, 0) }
}

/// Returns `a - b`, modulo 2^128.
#[inline(always)]
pub fn sub_double(a: i128, b: i128) -> i128 {
    if const { IS_NATIVE } { a.wrapping_sub(b) } else { add_by_words(a, !b, 1) }
}

#[inline(always)]
fn add_by_words(a: i128, b: i128, carry: u64) -> i128 {
    let ((a0, a1), (b0, b1)) = (split(a as u128), split(b as u128));
    let (low, carry) = adc(a0, b0, carry);
    join((low, a1.wrapping_add(b1).wrapping_add(carry))) as i128
}

#[cfg(test)]
#[test]
fn halves_agree_with_wide_integers() {
    let edges = [0, 1, 0xffff_ffff, 1 << 32, u64::MAX >> 1, 1 << 63, 0x89ab_cdef_0123_4567, !1, !0];
    for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
        let [wide_a, wide_b] = [a, b].map(u128::from);
        let signed = i128::from(a as i64) * i128::from(b as i64);
        assert_eq!(from_unsigned(a, b as i64, Mask::negative(a)), signed);
        assert_eq!(from_unsigned(a, b as i64, Mask::NO), i128::from(a) * i128::from(b as i64));
        for c in edges {
            assert_eq!(join(mac_by_halves(a, b, c, a)), wide_a * wide_b + u128::from(c) + wide_a);
            assert_eq!(join(adc_by_halves(a, b, c & 1)), wide_a + wide_b + u128::from(c & 1));
            let other = join((c, a)) as i128;
            assert_eq!(add_by_words(signed, !other, 1), signed.wrapping_sub(other));
        }
    }
}
