//! The modulus z^127 + z^63 + 1, of GLS254. An element is any polynomial of two words, and
//! z^128 = z^64 + z (Oliveira, López, Aranha and Rodríguez-Henríquez, CHES 2013).

use crate::backend::Carryless;
use crate::opaque;

/// Reduces `low + middle z^64 + high z^128`, where `middle` and `high` have at most 127 bits.
#[inline(always)]
pub fn reduce<K: Carryless>(k: K, [low, middle, high]: [K::Lane; 3]) -> K::Lane {
    fold(k, [low, k.xor(middle, high), high], k.shift(high, 1)[1])
}

/// Returns `a^2`. No word of a square has its top bit set.
#[inline(always)]
pub fn square<K: Carryless>(k: K, a: K::Lane) -> K::Lane {
    let high = k.square(a, 1);
    fold(k, [k.square(a, 0), high, high], k.lane([0; 2]))
}

/// Reduces `low + middle z^64 + high z`, where `carried` has the top bits of the words of `high`.
#[inline(always)]
fn fold<K: Carryless>(k: K, [low, middle, high]: [K::Lane; 3], carried: K::Lane) -> K::Lane {
    let zero = k.lane([0; 2]);
    let top = k.straddle(middle, zero);
    let raised = k.straddle(zero, k.xor(k.xor(middle, carried), top));
    k.xor(k.xor(low, k.shift(k.xor(high, top), 1)[0]), raised)
}

/// For `a` = e^2 + z o^2, returns e + o (z^64 + z^32).
pub fn sqrt(a: [u64; 2]) -> [u64; 2] {
    let squeeze = |word: u64| {
        let step = |x: u64, gap: &u32| (x | x >> gap) & (u64::MAX / ((1 << (2 * gap)) + 1));
        let quarters = [1, 2, 4, 8].iter().fold(word & (u64::MAX / 3), step);
        (quarters | quarters >> 16) & 0xffff_ffff
    };
    let [even, odd] = [0, 1].map(|i| squeeze(a[0] >> i) | squeeze(a[1] >> i) << 32);
    [even ^ odd << 32, odd ^ odd >> 32]
}

/// A map that is linear over F_2. It has the image of bit i of word j as `[w][j][i]`, for its words w.
#[repr(align(64))]
pub struct Matrix([[[u64; 64]; 2]; 2]);

/// The sum of the powers e^(4^i), which solves l^2 + l = e.
pub static HALF_TRACE: Matrix = Matrix::new(2, 63, true);

/// The map that squares `count` times, for the long runs of an inversion.
#[inline(always)]
pub fn squarings(count: usize) -> Option<&'static Matrix> {
    static RUNS: [Matrix; 3] =
        [Matrix::new(15, 1, false), Matrix::new(31, 1, false), Matrix::new(63, 1, false)];
    [15, 31, 63].iter().position(|&run| run == count).map(|i| &RUNS[i])
}

impl Matrix {
    /// Takes `rounds` steps of so many `squarings`. With `adds`, each also adds the argument.
    const fn new(squarings: usize, rounds: usize, adds: bool) -> Self {
        let (mut words, mut bit) = ([[[0; 64]; 2]; 2], 0);
        while bit < 128 {
            let (mut image, mut step) = (1u128 << bit, 1);
            while step <= squarings * rounds {
                image =
                    slow_square(image) ^ if adds && step % squarings == 0 { 1 << bit } else { 0 };
                step += 1;
            }
            words[0][bit / 64][bit % 64] = image as u64;
            words[1][bit / 64][bit % 64] = (image >> 64) as u64;
            bit += 1;
        }
        Self(words)
    }

    /// The compiler makes vector code of this. It must not see that the masks are booleans.
    #[inline(always)]
    pub fn apply(&self, a: [u64; 2]) -> [u64; 2] {
        let (Self([low, high]), one, mut image) = (self, opaque(1), [0; 2]);
        for i in 0..64 {
            let [first, second] =
                [(a[0] >> i & one).wrapping_neg(), (a[1] >> i & one).wrapping_neg()];
            image[0] ^= first & low[0][i] ^ second & low[1][i];
            image[1] ^= first & high[0][i] ^ second & high[1][i];
        }
        image
    }
}

/// [`square`], for constants.
const fn slow_square(a: u128) -> u128 {
    const fn spread(word: u64) -> u128 {
        let (mut x, mut gap) = (word as u128, 32);
        while gap > 0 {
            (x, gap) = ((x | x << gap) & (u128::MAX / ((1 << gap) + 1)), gap / 2);
        }
        x
    }
    let high = spread((a >> 64) as u64);
    let both = high ^ high >> 64;
    spread(a as u64) ^ both << 64 ^ both << 1
}
