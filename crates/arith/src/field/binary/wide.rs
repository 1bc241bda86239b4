//! Products of polynomials of `N` words, and their reduction to `N` words.

use super::z127;
use crate::backend::Carryless;

/// The lanes of the longest product.
const LANES: usize = 10;

/// Runs `$body` for `$i` in `0..$n`, spelled out, so that every index is a constant and the lanes
/// stay in registers.
macro_rules! each {
    ($i:ident < $n:expr, $body:block) => {
        each!($i < $n, $body, 0 1 2 3 4 5 6 7 8)
    };
    ($i:ident < $n:expr, $body:block, $($index:literal)+) => {{$(
        if const { $index < $n } {
            let $i: usize = $index;
            $body
        }
    )+}};
}

/// A polynomial of up to 2 `N` words, as a sum of lanes that start at even and at odd words.
pub struct Wide<B: Carryless, const N: usize> {
    k: B,
    /// Entry i starts at word i.
    at: [B::Lane; 2 * LANES],
}

impl<B: Carryless, const N: usize> Wide<B, N> {
    #[inline(always)]
    pub fn zero(k: B) -> Self {
        Self { k, at: [k.lane([0; 2]); 2 * LANES] }
    }

    #[inline(always)]
    fn add(&mut self, word: usize, lane: B::Lane) {
        self.at[word] = self.k.xor(self.at[word], lane);
    }

    #[inline(always)]
    pub fn add_all(&mut self, other: &Self) {
        each!(i < N, {
            self.add(i, other.at[i]);
            self.add(N + i, other.at[N + i]);
        });
    }

    /// Adds `a (1 + z^n)`, for an `n` from 1 to 63.
    #[inline(always)]
    pub fn add_times_binomial<const V: usize>(&mut self, a: &[B::Lane; V], n: u8) {
        each!(i < V, {
            let [low, carried] = self.k.shift(a[i], n.into());
            self.add(2 * i, self.k.xor(a[i], low));
            self.add(2 * i + 1, carried);
        });
    }

    /// Adds `a^2`: `N` word products.
    #[inline(always)]
    pub fn add_square<const V: usize>(&mut self, a: &[B::Lane; V]) {
        for i in 0..N {
            self.add(2 * i, self.k.square(a[i / 2], i % 2));
        }
    }

    /// Adds `a b`, by Karatsuba's method on the even and the odd words: 7, 9, 15, 18, 26 and 40
    /// word products for `N` = 3, 4, 5, 6, 7 and 9.
    #[inline(always)]
    pub fn add_product<const V: usize>(&mut self, a: &[B::Lane; V], b: &[B::Lane; V]) {
        let k = self.k;
        let (mut a_sums, mut b_sums) = (*a, *b);
        for i in 0..N / 2 {
            a_sums[i] = k.xor(a[i], k.straddle(a[i], a[i]));
            b_sums[i] = k.xor(b[i], k.straddle(b[i], b[i]));
        }
        let even = convolve(k, a, b, 0, V);
        let odd = convolve(k, a, b, 1, N / 2);
        let sums = convolve(k, &a_sums, &b_sums, 0, V);
        each!(i < 2 * V - 1, {
            self.add(2 * i, even[i]);
            // When N is odd, the top terms of `sums` and `even` cancel.
            if i < N - 1 {
                self.add(2 * i + 1, k.xor(k.xor(even[i], odd[i]), sums[i]));
                self.add(2 * i + 2, odd[i]);
            }
        });
    }

    /// Returns words `word` and `word + 1` of the sum.
    #[inline(always)]
    fn lane(&self, word: usize) -> B::Lane {
        let below = if word == 0 { self.k.lane([0; 2]) } else { self.at[word - 1] };
        self.k.xor(self.at[word], self.k.straddle(below, self.at[word + 1]))
    }

    /// Replaces the `count` words from `N` up by their product with `fold`.
    #[inline(always)]
    fn fold<const FOLD: usize, const TRINOMIAL: bool>(&mut self, fold: &[u64; FOLD], count: usize) {
        let (k, zero) = (self.k, self.k.lane([0; 2]));
        let mut high = [zero; LANES / 2];
        for (i, lane) in high.iter_mut().enumerate().take(count.div_ceil(2)) {
            *lane = self.lane(N + 2 * i);
        }
        self.at[N - 1] = k.low(self.at[N - 1]);
        for i in N..2 * N {
            self.at[i] = zero;
        }
        if TRINOMIAL {
            for (i, lane) in high.iter().enumerate().take(count.div_ceil(2)) {
                for j in [0, FOLD - 1] {
                    let [low, carried] = k.shift(*lane, fold[j].trailing_zeros());
                    self.add(2 * i + j, low);
                    self.add(2 * i + j + 1, carried);
                }
            }
        } else {
            for i in 0..count {
                for (j, word) in fold.iter().enumerate() {
                    self.add(i + j, k.sparse_product(high[i / 2], i % 2, *word));
                }
            }
        }
    }

    /// Returns a polynomial of `N` words that is congruent to the sum, given z^(64 `N`) = `fold`.
    /// With `TRINOMIAL`, `fold` is one bit in its first word and one in its last.
    #[inline(always)]
    pub fn reduce<const V: usize, const FOLD: usize, const TRINOMIAL: bool>(
        mut self,
        fold: &[u64; FOLD],
    ) -> [B::Lane; V] {
        if const { N == FOLD } {
            return [z127::reduce(self.k, [self.at[0], self.at[1], self.at[2]]); V];
        }
        // Each pass shortens the excess by N - FOLD words.
        each!(pass < if N > FOLD { N.div_ceil(N - FOLD) } else { 0 }, {
            self.fold::<FOLD, TRINOMIAL>(fold, N - pass * (N - FOLD));
        });
        let mut lanes = [self.at[0]; V];
        for (i, lane) in lanes.iter_mut().enumerate() {
            *lane = self.lane(2 * i);
        }
        lanes
    }
}

/// Multiplies the polynomials in z^128 whose `n` coefficients are word `half` of each lane, with
/// n (n + 1)/2 products: a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) + a_i b_i + a_j b_j.
#[inline(always)]
fn convolve<B: Carryless, const V: usize>(
    k: B,
    a: &[B::Lane; V],
    b: &[B::Lane; V],
    half: usize,
    n: usize,
) -> [B::Lane; LANES] {
    let mut out = [k.lane([0; 2]); LANES];
    // Term i takes the a_j b_j with j from i - n + 1 to i: a prefix sum, or the total less one.
    for i in 0..n {
        out[i] = k.xor(out[i.saturating_sub(1)], k.product(a[i], b[i], half));
    }
    for i in 0..n - 1 {
        out[n + i] = k.xor(out[n - 1], out[i]);
    }
    for i in 0..n {
        for j in 0..n {
            if i < j {
                let product = k.product(k.xor(a[i], a[j]), k.xor(b[i], b[j]), half);
                out[i + j] = k.xor(out[i + j], product);
            }
        }
    }
    out
}
