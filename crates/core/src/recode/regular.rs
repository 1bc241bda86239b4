//! The regular recoding of odd parts: every digit is odd, so every column costs the same.
//!
//! An odd k with |k| < 2^l is the sum of (2 t_i - 1) 2^i over the l bits t_i of
//! t = (k + 2^l - 1)/2. Read w bits at a time, these are the digits of Joye and Tunstall that Longa
//! and Sica use; read across parts, they are sign-aligned columns as in FourQ.

use endomul_arith::Mask;

use crate::scalar::Parts;

/// How the parts share tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The parts that one table serves: 1 interleaves them, more align their signs.
    pub joint: usize,
    /// The bits of each part per column. A table has 2^(`joint` `window` - 1) entries.
    pub window: usize,
}

impl Layout {
    /// Tables of sums of up to four parts. The window gives each 8 entries.
    pub fn columns(dimension: usize) -> Self {
        let joint = dimension.min(4);
        Self { joint, window: 4 / joint }
    }

    /// The entries of one table.
    pub fn entries(self) -> usize {
        1 << (self.joint * self.window - 1)
    }
}

/// Fills a matrix with a row for each table, column by column. A digit is the byte that
/// [`Law::lookup`](endomul_law::Law::lookup) takes, and goes wherever `places` has a 1.
pub fn recode(parts: &Parts, Layout { joint, window }: Layout, places: u64, digits: &mut [u64]) {
    let (tables, top) = (parts.dimension() / joint, columns(parts, window) - 1);

    for table in 0..tables {
        let row = digits[table..].iter_mut().step_by(tables).enumerate();
        let put = |(column, word): (usize, &mut u64), joint: usize, window: usize| {
            let (index, negate) = digit(parts, table * joint, joint, window, column, column == top);
            *word |= (u64::from(index) | negate.word() & 0x80).wrapping_mul(places);
        };
        // Reading the digits is slow unless the loop over the parts is unrolled.
        match (joint, window) {
            (1, _) => row.for_each(|cell| put(cell, 1, window)),
            (4, 1) => row.for_each(|cell| put(cell, 4, 1)),
            _ => row.for_each(|cell| put(cell, joint, window)),
        }
    }
}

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
