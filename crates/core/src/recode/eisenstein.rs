//! Recoding of two parts (a, b) together, as the Eisenstein integer a + b w, w^2 + w + 1 = 0.
//!
//! A digit is a shortest member of its class modulo 8. The six units cost nothing to apply to a
//! point, so a table needs one entry per orbit: 11 for all digits, 8 for the odd ones.

use endomul_arith::{Mask, opaque};

use super::naf::{MAX_ZEROS, Sparse};
use crate::scalar::Parts;

/// One member of each orbit, starting at 1. Neighbours differ by a unit, so each entry of the
/// table costs one addition.
pub const ORBITS: [[i8; 2]; 11] =
    [[1, 0], [2, 1], [2, 0], [3, 1], [3, 2], [3, 3], [4, 3], [4, 2], [5, 2], [4, 1], [4, 0]];

/// The same for the orbits that 2 does not divide.
pub const ODD_ORBITS: [[i8; 2]; 8] =
    [[1, 0], [2, 1], [3, 1], [3, 2], [4, 3], [3, 3], [3, 4], [3, 5]];

/// The sign in a digit, whose bits [`WeierstrassLaw`](endomul_law::WeierstrassLaw) lays out.
const NEGATIVE: u64 = 4;

/// For each class 8 b + a modulo 8, its digit; then in bits 7 and 8 whether the digit's two
/// coordinates are negative, which is the carry that it leaves.
const fn classes(orbits: &[[i8; 2]]) -> [u16; 64] {
    let mut table = [0; 64];
    let mut i = 0;
    while i < 6 * orbits.len() {
        let (orbit, rotation, negative) = (i / 6, i % 3, i % 6 >= 3);
        let [a, b] = orbits[orbit];
        let [a, b] = [[a, b], [-b, a - b], [b - a, -a]][rotation];
        let [a, b] = if negative { [-a, -b] } else { [a, b] };
        let digit = ((orbit + 1) << 3 | (negative as usize) << 2 | rotation) as u16;
        table[(8 * (b & 7) + (a & 7)) as usize] =
            digit | ((a < 0) as u16) << 7 | ((b < 0) as u16) << 8;
        i += 1;
    }
    table
}

const ODD_CLASSES: [u16; 64] = classes(&ODD_ORBITS);

/// `classes(&ORBITS)` as nine bit planes, so that a secret class is a shift and not an address.
const PLANES: [u64; 9] = {
    let (table, mut planes, mut i) = (classes(&ORBITS), [0; 9], 0);
    while i < 9 * 64 {
        planes[i / 64] |= ((table[i % 64] >> (i / 64) & 1) as u64) << (i % 64);
        i += 1;
    }
    planes
};

/// The units that lead from each of [`ORBITS`] to the next, as digits.
pub const STEPS: [u8; 10] = steps(&ORBITS);
/// The same for [`ODD_ORBITS`].
pub const ODD_STEPS: [u8; 7] = steps(&ODD_ORBITS);

const fn steps<const N: usize>(orbits: &[[i8; 2]]) -> [u8; N] {
    let (mut steps, mut i) = ([0; N], 0);
    while i < N {
        let (from, to) = (orbits[i], orbits[i + 1]);
        let class = 8 * ((to[1] - from[1]) & 7) + ((to[0] - from[0]) & 7);
        (steps[i], i) = (ODD_CLASSES[class as usize] as u8 & 0x7f, i + 1);
    }
    steps
}

/// Bit `index` of `plane`.
#[inline(always)]
fn plane_bit(plane: u64, index: u64) -> u64 {
    // A shift of 64 bits by a secret may branch on a 32-bit CPU.
    let shifted = if cfg!(target_pointer_width = "64") {
        plane >> (index & 63)
    } else {
        (Mask::odd(index >> 5).select(plane >> 32, plane) as u32 >> (index & 31)).into()
    };
    // Else the compiler picks `bt`, which valgrind takes for an address.
    opaque(shifted) & 1
}

/// Fills a matrix with a row for each pair of secret parts, column by column, with as many digits
/// in base 8 as their bound allows. A digit is a byte, and goes wherever `places` has a 1.
pub fn recode(parts: &Parts, places: u64, digits: &mut [u64]) {
    let pairs = parts.dimension() / 2;
    let count = digits.len() / pairs;
    for pair in 0..pairs {
        let mut carries = [0; 2];
        for (i, word) in digits[pair..].iter_mut().step_by(pairs).enumerate() {
            let [a, b] =
                [0, 1].map(|j| (parts.bits_from(2 * pair + j, 3 * i) & 7).wrapping_add(carries[j]));
            let class = (b & 7) << 3 | a & 7;
            let digit = (0..7).fold(0, |digit, bit| digit | plane_bit(PLANES[bit], class) << bit);
            *word |= digit.wrapping_mul(places);
            // A sum of 8 carries by itself; its digit has the coordinate 0, which adds no carry.
            carries =
                [(a >> 3) | plane_bit(PLANES[7], class), (b >> 3) | plane_bit(PLANES[8], class)];
        }
        // The top value has norm below 19, so it is its own digit, but for the tie between 4 u
        // and -4 u. Then something is left over, and the other sign is the right one.
        let left =
            [0, 1].map(|j| parts.bits_from(2 * pair + j, 3 * count).wrapping_add(carries[j]));
        digits[(count - 1) * pairs + pair] ^=
            (NEGATIVE * places) & !Mask::zero(left[0] | left[1]).word();
    }
}

/// The width-3 NAF of each pair of parts, as digits of [`ODD_ORBITS`]: 0.3 additions a bit.
///
/// It ends because an odd value of norm below 19 is its own digit, and any other value shrinks.
pub fn naf_vartime(parts: &Parts) -> Sparse {
    let mut digits = Sparse::new(parts.dimension() / 2, parts.bits());
    for pair in 0..digits.rows() {
        let signs = [0, 1].map(|j| parts.is_negative(2 * pair + j).word() & 1);
        let (mut position, mut carries) = (0, [0; 2]);
        while position < parts.bits() || carries != signs {
            let [a, b] = [0, 1].map(|j| parts.bits_from(2 * pair + j, position));
            let zeros = (a.wrapping_add(carries[0]) | b.wrapping_add(carries[1])).trailing_zeros();
            if zeros >= MAX_ZEROS {
                position += MAX_ZEROS as usize;
                continue;
            }
            // A carry passes unchanged through the zeros that it makes.
            let [a, b] = [(a >> zeros & 7) + carries[0], (b >> zeros & 7) + carries[1]];
            let class = u64::from(ODD_CLASSES[(8 * (b & 7) + (a & 7)) as usize]);
            position += zeros as usize;
            digits.set(position, pair, class as i8 & 0x7f);
            (position, carries) = (position + 3, [a >> 3 | class >> 7 & 1, b >> 3 | class >> 8]);
        }
    }
    digits
}
