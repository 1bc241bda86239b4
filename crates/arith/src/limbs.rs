//! Integers as slices of 64-bit words, the least significant first, in portable code.
//!
//! Where two lengths may differ, the first operand's decides: the other is cut or zero-extended.

use crate::Mask;
use crate::words::adc;
pub use crate::words::mac;

/// Returns word `index`, or zero past the end.
#[inline(always)]
pub fn word(a: &[u64], index: usize) -> u64 {
    a.get(index).copied().unwrap_or(0)
}

/// Returns the 64 bits from bit `position` up.
#[inline(always)]
pub fn bits_from(a: &[u64], position: usize) -> u64 {
    let pair = u128::from(word(a, position / 64)) | u128::from(word(a, position / 64 + 1)) << 64;
    (pair >> (position % 64)) as u64
}

/// Adds `b & mask` and a carry bit to `a`, and returns the carry bit.
#[inline(always)]
pub fn add_masked(a: &mut [u64], b: &[u64], mask: Mask, mut carry: u64) -> u64 {
    for (i, limb) in a.iter_mut().enumerate() {
        (*limb, carry) = adc(word(b, i) & mask.word(), *limb, carry);
    }
    carry
}

/// Subtracts `b` and a borrow bit from `a`, and returns the borrow bit.
#[inline(always)]
pub fn sub(a: &mut [u64], b: &[u64], borrow: u64) -> u64 {
    let mut carry = borrow ^ 1;
    for (i, limb) in a.iter_mut().enumerate() {
        (*limb, carry) = adc(!word(b, i), *limb, carry);
    }
    carry ^ 1
}

/// Adds `b factor` to `a`, and returns the word that carries out.
#[inline(always)]
pub fn add_product(a: &mut [u64], b: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    for (i, limb) in a.iter_mut().enumerate() {
        (*limb, carry) = mac(word(b, i), factor, *limb, carry);
    }
    carry
}

/// Adds `b c` to `a`, modulo the size of `a`.
#[inline(always)]
pub fn add_long_product(a: &mut [u64], b: &[u64], c: &[u64]) {
    // The carry bit out of each row waits for the next row, which ends one word higher.
    let mut pending = 0;
    for (i, &factor) in c.iter().enumerate().take(a.len()) {
        let row = &mut a[i..];
        let (low, high) = row.split_at_mut(b.len().min(row.len()));
        let carry = add_product(low, b, factor);
        if let Some(top) = high.first_mut() {
            (*top, pending) = adc(carry, *top, pending);
        }
    }
    if let Some(rest) = a.get_mut(b.len() + c.len()..) {
        add_masked(rest, &[], Mask::NO, pending);
    }
}

/// Replaces `a` by its two's complement where `mask` is true.
#[inline]
pub fn negate_if(a: &mut [u64], mask: Mask) {
    let mut carry = mask.word() & 1;
    for limb in a {
        (*limb, carry) = adc(*limb ^ mask.word(), 0, carry);
    }
}

/// Whether `a` is zero.
#[inline(always)]
pub fn is_zero(a: &[u64]) -> Mask {
    Mask::zero(a.iter().fold(0, |any, limb| any | limb))
}

/// Whether `a < b`.
#[inline]
pub fn less(a: &[u64], b: &[u64]) -> Mask {
    let carry = (0..a.len().max(b.len())).fold(1, |carry, i| adc(!word(b, i), word(a, i), carry).1);
    !Mask::odd(carry)
}

/// Returns the number of bits up to the highest one that is set.
#[inline]
pub fn bit_length_vartime(a: &[u64]) -> usize {
    a.iter()
        .rposition(|&limb| limb != 0)
        .map_or(0, |i| 64 * (i + 1) - a[i].leading_zeros() as usize)
}

/// Returns `a`, cut or zero-extended to `N` words.
#[inline(always)]
pub fn to_array<const N: usize>(a: &[u64]) -> [u64; N] {
    core::array::from_fn(|i| word(a, i))
}

/// Sets `a` to `b` where `mask` is true.
#[inline]
pub fn assign_if(mask: Mask, a: &mut [u64], b: &[u64]) {
    a.iter_mut().zip(b).for_each(|(a, b)| *a = mask.select(*b, *a));
}
