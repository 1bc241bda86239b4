//! Expansions of x + y Phi in powers of the Frobenius map Phi.
//!
//! Each takes (x, y) in two's complement, as [`crate::scalar::Parts::part`] gives them. That they
//! end, and within [`Recoding::length`] digits, is proved when the curve's data is derived.

mod expander;
mod remainder;

use arrayvec::ArrayVec;
use endomul_arith::Mask;
use endomul_data::{Digit, Frobenius, MAX_DIGITS, MAX_EXPANSION, Recoding};
use zeroize::{DefaultIsZeroes, Zeroize};

pub use expander::{Expander, Variant, ring};
use remainder::{Remainder, Small, widen};

/// A digit other than zero, in its place.
#[derive(Clone, Copy, Default)]
pub struct Placed {
    position: u16,
    index: u8,
    negative: u8,
}

impl DefaultIsZeroes for Placed {}

impl Placed {
    /// The exponent of Phi.
    #[inline(always)]
    pub fn position(self) -> usize {
        self.position.into()
    }

    /// Which of [`Recoding::digits`] it is, in bits 0 to 6, and whether negated, in bit 7.
    #[inline(always)]
    pub fn byte(self) -> u64 {
        const { assert!(MAX_DIGITS <= 128) };
        (self.index | self.negative << 7).into()
    }
}

/// A sum of digits times powers of Phi. Wiped on drop.
pub struct Expansion<'a> {
    ring: &'a Frobenius,
    recoding: &'a Recoding,
    digits: ArrayVec<Placed, MAX_EXPANSION>,
}

impl<'a> Expansion<'a> {
    /// Returns an empty sum. It is filled in place, once, because it is too large to move.
    #[inline(always)]
    pub fn empty(ring: &'a Frobenius, recoding: &'a Recoding) -> Self {
        Self { ring, recoding, digits: ArrayVec::new() }
    }

    /// Fills in exactly `length` digits, w places apart, for an odd x, in constant time (Oliveira,
    /// Aranha, Lopez and Rodriguez-Henriquez, SAC 2014, for q = 2).
    ///
    /// With W = q^w, each digit leaves the value W modulo 2W, so that the next x is odd too.
    pub fn fill_regular(&mut self, element: [&[u64]; 2]) {
        let Recoding { width, length, digits, .. } = *self.recoding;
        let half = 1 << (self.ring.subfield_bits * width);
        let mut rest = Remainder::new(self.ring, element);
        for i in 0..length {
            // What is left at the end is itself a digit.
            let value = rest.value() ^ if i + 1 == length { half } else { 0 };
            let odd = (value & (2 * half - 1)).wrapping_sub(half) as u64;
            let sign = Mask::negative(odd).word();
            let index = (odd ^ sign) >> 1;
            let packed = digits.iter().enumerate().fold(0, |found, (j, &Digit(x, y))| {
                found | Mask::zero(j as u64 ^ index).word() & (u64::from(y) << 16 | u64::from(x))
            });
            let digit = widen(Digit(packed as u16, (packed >> 16) as u16));
            rest.step(digit.map(|word| (word ^ sign as i64).wrapping_sub(sign as i64)), width);
            let position = (i * width as usize) as u16;
            self.digits.push(Placed { position, index: index as u8, negative: sign as u8 });
        }
    }

    /// Fills in the width-w non-adjacent form (Solinas, 2000, for q = 2).
    pub fn fill_sparse_vartime(&mut self, element: [&[u64]; 2]) {
        self.divide_vartime(element, 0);
    }

    /// Fills in the integer digits of Mueller, which is Algorithm 1 of Park, Oh, Lee, Lim and Sung.
    /// The last two are x and y themselves: dividing on to zero would never end for some q and t.
    pub fn fill_plain_vartime(&mut self, element: [&[u64]; 2]) {
        let (position, last) = self.divide_vartime(element, 1 << (self.ring.subfield_bits - 1));
        for (position, value) in (position..).zip(last).filter(|&(_, value)| value != 0) {
            self.push_vartime(position, value);
        }
    }

    /// Takes digits off until both coordinates are at most `bound`. Returns the position that it
    /// has reached, and what is left.
    #[inline(always)]
    fn divide_vartime(&mut self, element: [&[u64]; 2], bound: u64) -> (u16, Small) {
        let bits = self.ring.subfield_bits;
        let (q, modulus) = (1 << bits, 1 << (bits * self.recoding.width));
        let (mut rest, mut position) = (Remainder::new(self.ring, element), 0);
        loop {
            if let Some(last) = rest.within_vartime(bound) {
                return (position, last);
            }
            let value = modulus / 2 - ((modulus / 2i64).wrapping_sub(rest.value()) & (modulus - 1));
            let digit =
                if value & (q - 1) == 0 { [0; 2] } else { self.push_vartime(position, value) };
            // This may pass over (0, y), whose digits are those of the (y, 0) that follows.
            position += rest.step_vartime(digit) as u16;
        }
    }

    /// Appends and returns the digit of a `value` that q does not divide.
    #[inline(always)]
    fn push_vartime(&mut self, position: u16, value: i64) -> Small {
        let index = (value.abs() - 1 - (value.abs() >> self.ring.subfield_bits)) as u8;
        self.digits.push(Placed { position, index, negative: (value < 0).into() });
        widen(self.recoding.digits[usize::from(index)]).map(|word| word * value.signum())
    }

    /// The ring.
    pub fn ring(&self) -> &'a Frobenius {
        self.ring
    }

    /// The digit set.
    pub fn recoding(&self) -> &'a Recoding {
        self.recoding
    }

    /// The digits other than zero, the lowest first.
    pub fn digits(&self) -> &[Placed] {
        &self.digits
    }

    /// Returns the integer that multiplies each power of Phi, without zeros at the top. A digit
    /// x + y Phi gives x to its own place and y to the next.
    pub fn coefficients_vartime(&self) -> ArrayVec<i16, { MAX_EXPANSION + 1 }> {
        let mut sums = ArrayVec::from([0; MAX_EXPANSION + 1]);
        for placed in &self.digits {
            let digit = widen(self.recoding.digits[usize::from(placed.index)]);
            for (sum, word) in sums[placed.position()..].iter_mut().zip(digit) {
                *sum += if placed.negative == 0 { word } else { -word } as i16;
            }
        }
        sums.truncate(sums.iter().rposition(|&sum| sum != 0).map_or(0, |top| top + 1));
        sums
    }
}

impl Drop for Expansion<'_> {
    fn drop(&mut self) {
        self.digits.as_mut_slice().zeroize();
    }
}
