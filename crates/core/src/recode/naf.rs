//! The non-adjacent form with fractional windows (Moeller, ICISC 2002), for public scalars.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::scalar::Parts;

/// The longest run of zeros that one step passes. The rest of the 64 bits that it reads hold the
/// digit that follows.
pub(super) const MAX_ZEROS: u32 = 48;

/// Mostly zero digits: `rows` for each position, the lowest position first.
pub struct Sparse {
    #[cfg(feature = "alloc")]
    digits: endomul_arith::Wiped,
    #[cfg(not(feature = "alloc"))]
    digits: [u64; 8 * crate::scalar::MAX_PART_WORDS],
    rows: usize,
    positions: usize,
}

impl Sparse {
    /// Makes room for parts of `bits` bits, and for the carries out of them.
    pub(super) fn new(rows: usize, bits: usize) -> Self {
        #[cfg(feature = "alloc")]
        let digits = endomul_arith::Wiped::zeros(rows * (bits / 8 + 8));
        #[cfg(not(feature = "alloc"))]
        let (digits, _) = ([0; 8 * crate::scalar::MAX_PART_WORDS], bits);
        Self { digits, rows, positions: 0 }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, position: usize, row: usize, digit: i8) {
        cast_slice_mut(&mut self.digits[..])[position * self.rows + row] = digit;
        self.positions = self.positions.max(position + 1);
    }

    /// One more than the highest position in use.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// The number of digits at each position.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Calls `visit` with the position, the row and the value of each digit but zero, from the
    /// highest position down.
    #[inline(always)]
    pub fn each_vartime(&self, mut visit: impl FnMut(usize, usize, i8)) {
        let digits: &[i8] = cast_slice(&self.digits[..]);
        for position in (0..self.positions).rev() {
            for (row, &digit) in digits[position * self.rows..][..self.rows].iter().enumerate() {
                if digit != 0 {
                    visit(position, row, digit);
                }
            }
        }
    }

    /// One digit.
    #[inline(always)]
    pub fn get(&self, position: usize, row: usize) -> i8 {
        cast_slice(&self.digits[..])[position * self.rows + row]
    }
}

/// Recodes each part into its own row, with odd digits below 2 `entries` in absolute value, for
/// `entries` from 1 to 64. With 2^(w - 2) entries this is the width-w NAF.
pub fn recode_vartime(parts: &Parts, entries: usize) -> Sparse {
    let narrow = entries.ilog2() + 2;
    let mut digits = Sparse::new(parts.dimension(), parts.bits());
    for j in 0..parts.dimension() {
        let sign = parts.is_negative(j).word() & 1;
        // What is left to recode is (part >> position) + carry.
        let (mut position, mut carry) = (0, 0);
        while position < parts.bits() || carry != sign {
            let rest = parts.bits_from(j, position).wrapping_add(carry);
            let zeros = rest.trailing_zeros();
            if zeros >= MAX_ZEROS {
                position += MAX_ZEROS as usize;
                continue;
            }
            let centred = |width: u32| (rest << (64 - width - zeros)) as i64 >> (64 - width);
            let width = narrow + u32::from(centred(narrow + 1).unsigned_abs() < 2 * entries as u64);
            let digit = centred(width);
            position += zeros as usize;
            digits.set(position, j, digit as i8);
            (position, carry) = (position + width as usize, u64::from(digit < 0));
        }
    }
    digits
}
