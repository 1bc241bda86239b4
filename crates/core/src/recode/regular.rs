//! The regular recoding of odd parts: every digit is odd, so every column costs the same.
//!
//! An odd k with |k| < 2^l is the sum of (2 t_i - 1) 2^i over the l bits t_i of
//! t = (k + 2^l - 1)/2. Read w bits at a time, these are the digits of Joye and Tunstall that Longa
//! and Sica use; read across parts, they are sign-aligned columns as in FourQ.

use endomul_arith::Mask;

use crate::scalar::Parts;

/// How many columns of `window` bits cover the parts.
pub fn columns(parts: &Parts, window: usize) -> usize {
    parts.bits().div_ceil(window)
}

/// Returns the table index and the sign for one column of the `joint` parts from number `first`.
///
/// The index strings the parts' windows of t together, the first one highest. Complementing them
/// negates every digit, so the table keeps only the half whose top bit is set.
#[inline(always)]
pub fn digit(
    parts: &Parts,
    first: usize,
    joint: usize,
    window: usize,
    column: usize,
    is_top: bool,
) -> (u32, Mask) {
    // t is k shifted down by one, with its top bit flipped.
    let flip = u64::from(is_top) << (window - 1);
    let all = (first..first + joint)
        .fold(0, |all, j| all << window | parts.window(j, 1 + column * window, window) ^ flip);
    let index_bits = joint * window - 1;
    let negate = !Mask::odd(all >> index_bits);
    (((all ^ negate.word()) & ((1 << index_bits) - 1)) as u32, negate)
}
