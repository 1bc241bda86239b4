//! What is left to expand, and its division by powers of Phi.

use endomul_arith::words::{add_double, mixed_product, signed_product, sub_double};
use endomul_arith::{Mask, limbs};
use endomul_data::{Digit, Frobenius, MAX_BINARY_ORDER_LIMBS};
use zeroize::Zeroize;

/// x + y Phi, modulo 2^64.
pub type Small = [i64; 2];

/// log2 of the largest norm that one step divides by.
const STEP_BITS: u32 = 12;

/// The bits of the low words that a batch may use up. Before each step at least 20 are left.
const BATCH_BITS: u32 = 56;

/// An unreduced scalar, and a word for its sign and for the products of a batch.
const MAX_WORDS: usize = MAX_BINARY_ORDER_LIMBS + 1;

#[inline(always)]
pub fn widen(Digit(x, y): Digit) -> Small {
    [(x as i16).into(), (y as i16).into()]
}

/// Z\[Phi\], on single words.
#[derive(Clone, Copy)]
struct Ring {
    q: i64,
    t: i64,
}

impl Ring {
    #[inline(always)]
    fn mul(self, [a, b]: Small, [c, d]: Small) -> Small {
        let (bq, abt) = (b.wrapping_mul(self.q), a.wrapping_add(b.wrapping_mul(self.t)));
        [
            a.wrapping_mul(c).wrapping_sub(bq.wrapping_mul(d)),
            b.wrapping_mul(c).wrapping_add(abt.wrapping_mul(d)),
        ]
    }

    #[inline(always)]
    fn conjugate(self, [x, y]: Small) -> Small {
        [x + self.t * y, -y]
    }
}

/// An element of Z\[Phi\] that loses a digit at each step. Wiped on drop.
///
/// A digit depends on low bits alone. So the steps run on one word of each coordinate, and the
/// long integers catch up once per batch.
pub struct Remainder {
    ring: Ring,
    root: i64,
    /// log2 q.
    bits: u32,
    /// Phi^0, Phi^1, ...
    powers: [Small; STEP_BITS as usize + 1],
    /// The value when the batch began, in two's complement, with a word to spare.
    long: [[u64; MAX_WORDS]; 2],
    len: usize,
    /// The value now, modulo 2^(64 - `used`).
    low: Small,
    used: u32,
    /// The value now is (`long` - `removed`)/`power`.
    removed: Small,
    power: Small,
}

impl Remainder {
    /// Starts from (x, y) in two's complement, of equal lengths. Their last words are all sign.
    #[inline(always)]
    pub fn new(data: &Frobenius, [x, y]: [&[u64]; 2]) -> Self {
        let ring = Ring { q: 1 << data.subfield_bits, t: (data.trace as i16).into() };
        let mut powers = [[1, 0]; STEP_BITS as usize + 1];
        for i in 1..powers.len() {
            powers[i] = ring.mul([0, 1], powers[i - 1]);
        }
        Self {
            ring,
            root: data.root.into(),
            bits: data.subfield_bits,
            powers,
            long: [limbs::to_array(x), limbs::to_array(y)],
            len: x.len(),
            low: [x[0] as i64, y[0] as i64],
            used: 0,
            removed: [0; 2],
            power: [1, 0],
        }
    }

    /// Returns x + y `root`, of which the low 16 bits are right.
    #[inline(always)]
    pub fn value(&self) -> i64 {
        self.low[0].wrapping_add(self.low[1].wrapping_mul(self.root))
    }

    /// Subtracts `digit`, and divides by as high a power of Phi as one step can. Returns its
    /// exponent, which is not zero if the digit has the right value.
    #[inline(always)]
    pub fn step_vartime(&mut self, digit: Small) -> u32 {
        let value = digit[0] + digit[1] * self.root;
        let zeros = (self.value().wrapping_sub(value) | 1 << STEP_BITS).trailing_zeros();
        let count = if self.bits == 1 { zeros } else { zeros / self.bits };
        self.step(digit, count);
        count
    }

    /// Subtracts `digit`, and divides by Phi^`count`, which must divide the difference.
    #[inline(always)]
    pub fn step(&mut self, digit: Small, count: u32) {
        let (ring, divisor, bits) = (self.ring, self.powers[count as usize], self.bits * count);
        let rest = [0, 1].map(|i| self.low[i].wrapping_sub(digit[i]));
        self.low = ring.mul(ring.conjugate(divisor), rest).map(|word| word >> bits);
        let term = ring.mul(self.power, digit);
        self.removed = [0, 1].map(|i| self.removed[i].wrapping_add(term[i]));
        self.power = ring.mul(divisor, self.power);
        self.used += bits;
        if self.used + STEP_BITS > BATCH_BITS {
            (self.low, self.used) = (self.catch_up(), 0);
            (self.removed, self.power) = ([0; 2], [1, 0]);
        }
    }

    /// Multiplies `long` - `removed` by the conjugate of `power`, and divides by its norm. The
    /// factors are below 2^40, so the spare word holds the products.
    #[inline(always)]
    fn catch_up(&mut self) -> Small {
        let factor = self.ring.conjugate(self.power);
        let (first, second) = (factor, self.ring.mul(factor, [0, 1]));
        let [x, y] = self.long;
        for (j, long) in self.long.iter_mut().enumerate() {
            let (u, v) = (first[j], second[j]);
            let removed =
                add_double(signed_product(self.removed[0], u), signed_product(self.removed[1], v));
            let mut carry = sub_double(0, removed);
            for i in 0..self.len {
                carry =
                    add_double(carry, add_double(mixed_product(x[i], u), mixed_product(y[i], v)));
                (long[i], carry) = (carry as u64, carry >> 64);
            }
            for i in 1..self.len {
                long[i - 1] = long[i - 1] >> self.used | long[i] << (64 - self.used);
            }
            long[self.len - 1] = (long[self.len - 1] as i64 >> self.used) as u64;
        }
        [self.long[0][0] as i64, self.long[1][0] as i64]
    }

    /// Returns the value if both coordinates are at most `bound`, which is below 2^7.
    #[inline(always)]
    pub fn within_vartime(&self, bound: u64) -> Option<Small> {
        // A batch shrinks a value by under 2^29. So one that began above 2^45 is still large, and
        // one that began below has overflowed no word: a step's factors are below 2^9.
        let short = |long: &[u64; MAX_WORDS]| {
            let sign = Mask::negative(long[0]).word();
            (long[0] ^ sign) >> 45 == 0 && long[1..self.len].iter().all(|&word| word == sign)
        };
        (self.low.iter().all(|word| word.unsigned_abs() <= bound) && self.long.iter().all(short))
            .then_some(self.low)
    }
}

impl Drop for Remainder {
    fn drop(&mut self) {
        self.long.as_flattened_mut().zeroize();
    }
}
