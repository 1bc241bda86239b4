//! Limbs below 2^32, for vectors that multiply the low halves of their lanes.
//!
//! A *reduced* element is below 2p, and each limb but the top one is below 2^`RADIX`; with `FOLD`
//! it may be up to 2^6 more. A *loose* one is below 5p, with limbs below 4.1 2^`RADIX`.

use endomul_data::Prime;

use super::Vectors;
use super::kernels::{
    Factors, Kernels, Limbs, MAX_LIMBS, MAX_WORDS, distance, limb, limbs, unseen,
};
use crate::limbs as words;

type Operands<'a, V, const L: usize> = (&'a Limbs<V, L>, &'a Limbs<V, L>, bool);

type Columns<V> = [<V as Vectors>::Vector; 2 * MAX_LIMBS];

/// The kernels for 9 limbs of 29 bits, for 14 of 28, or, if the prime folds, for 5 of 26.
#[derive(Clone, Copy)]
pub struct Mul32<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool> {
    p: Limbs<V, L>,
    /// 3p, with every limb at least that of any element.
    bias: Limbs<V, L>,
    /// R - p, or with `FOLD`, c.
    complement: Limbs<V, L>,
    neg_inverse: V::Vector,
    /// 2^40 over one more than the top limb of p.
    reciprocal: V::Vector,
    /// With `FOLD`: R modulo p, and the size of the top limb of p.
    wrap: [V::Vector; 2],
    top_bits: V::Vector,
    top_mask: V::Vector,
    has_gap: bool,
    v: V,
}

impl<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool> Kernels<L>
    for Mul32<V, L, RADIX, FOLD>
{
    type V = V;
    const RADIX: usize = RADIX;
    const FOLD: bool = FOLD;

    /// Montgomery's reduction takes 245 to 256 bits in 9 limbs, and 377 to 384 in 14. Folding takes
    /// 252 to 256 bits with c below 2^36, and 124 to 128 bits with R modulo p below 2^26.
    fn fits(prime: &Prime) -> bool {
        let (bits, below_top) = (prime.bits as usize, RADIX * (L - 1));
        if !FOLD {
            return bits >= below_top + 13 && 64 * prime.p.len() + 5 <= RADIX * L;
        }
        let in_range = bits >= below_top + 20 && 64 * prime.p.len() + 2 <= RADIX * L;
        in_range
            && distance(prime)
                .is_some_and(|c| c >> if Self::SHORT { bits - below_top } else { 36 } == 0)
    }

    fn new(prime: &Prime, v: V) -> Self {
        // A column of products, and so 6.1 L 4^RADIX, must fit in a lane.
        const { assert!(L <= MAX_LIMBS && (61 * L as u128) << (2 * RADIX) < 10 << 64) };
        let all = |word| V::from_fn(|_| word);
        let spread = |integer: &[u64]| core::array::from_fn(|i| all(limb(integer, RADIX, i)));
        let top_bits = prime.bits as usize - RADIX * (L - 1);
        let mut scaled = [[0; MAX_WORDS + 1]; 2];
        words::add_product(&mut scaled[0], prime.p, 3);
        words::sub(&mut scaled[1], prime.p, 0);
        let c = distance(prime).filter(|_| FOLD).unwrap_or(0);
        let borrowed = |i| (u64::from(i + 1 < L) << RADIX).wrapping_sub(u64::from(i > 0)) << 1;
        Self {
            p: spread(prime.p),
            bias: core::array::from_fn(|i| {
                all(limb(&scaled[0], RADIX, i).wrapping_add(borrowed(i)))
            }),
            complement: if FOLD { spread(&[c]) } else { spread(&scaled[1]) },
            neg_inverse: all(prime.neg_inverse & Self::LOW),
            reciprocal: all((1 << 40) / (limb(prime.p, RADIX, L - 1) + 1)),
            wrap: [0, 1].map(|i| all(limb(&[c << (RADIX - top_bits)], RADIX, i))),
            top_bits: all(top_bits as u64),
            top_mask: all((1 << top_bits) - 1),
            has_gap: { Self::GAP }.all(|i| limb(prime.p, RADIX, i) == 0),
            v,
        }
    }

    #[inline(always)]
    fn p(&self, limb: usize) -> V::Vector {
        self.p[limb]
    }

    #[inline(always)]
    fn reduce_sum(&self, sum: Limbs<V, L>) -> Limbs<V, L> {
        self.reduce(sum)
    }

    #[inline(always)]
    fn sub<const TWICE: bool>(&self, a: &Limbs<V, L>, b: &Limbs<V, L>) -> Limbs<V, L> {
        let once = self.sub_loose(a, b);
        self.reduce(if TWICE { self.sub_loose(&once, b) } else { once })
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Limbs<V, L>, b: &Limbs<V, L>) -> Limbs<V, L> {
        let mut t = *a;
        limbs!(i < L, { t[i] = self.v.sub(self.v.add(a[i], self.bias[i]), b[i]) });
        t
    }

    /// With one loose factor, a column stays below 6.1 `L` 4^`RADIX`, and the sum below 14 p^2.
    #[inline(always)]
    fn products(&self, first: Factors<'_, V, L>, second: Option<Factors<'_, V, L>>) -> Limbs<V, L> {
        if const { FOLD } { self.folded(first, second) } else { self.montgomery(first, second) }
    }

    #[inline(always)]
    fn below_2p(&self, a: &Limbs<V, L>) -> Limbs<V, L> {
        *a
    }
}

impl<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool> Mul32<V, L, RADIX, FOLD> {
    const LOW: u64 = (1 << RADIX) - 1;
    /// The limbs that are zero in a power of two plus a number half as long, as in the Pasta primes.
    const GAP: core::ops::Range<usize> = if L == 9 { 5..8 } else { 0..0 };
    /// Whether c, and R modulo p, take a single limb.
    const SHORT: bool = L == 5;

    /// Returns the bits of `a` above a limb, and those in it.
    #[inline(always)]
    fn split(&self, a: V::Vector) -> (V::Vector, V::Vector) {
        let v = self.v;
        (v.shr(a, v.splat(RADIX as u64)), v.and(a, v.splat(Self::LOW)))
    }

    #[inline(always)]
    fn carry(&self, t: &mut [V::Vector], i: usize) {
        let high;
        (high, t[i]) = self.split(t[i]);
        t[i + 1] = self.v.add(t[i + 1], high);
    }

    #[inline(always)]
    fn carry_all(&self, t: &mut Limbs<V, L>) {
        limbs!(i < L, {
            if i + 1 < L {
                self.carry(t, i);
            }
        });
    }

    /// Moves the bits from 2^bits up onto the two lowest limbs, since 2^bits = c.
    #[inline(always)]
    fn fold_excess(&self, t: &mut Limbs<V, L>) {
        let excess = self.v.shr(t[L - 1], self.top_bits);
        t[L - 1] = self.v.and(t[L - 1], self.top_mask);
        self.v.mac(&mut t[0], excess, self.complement[0]);
        if !Self::SHORT {
            self.v.mac(&mut t[1], excess, self.complement[1]);
        }
    }

    /// Reduces limbs below 2^32 whose value is below 16p.
    #[inline(always)]
    fn reduce(&self, mut t: Limbs<V, L>) -> Limbs<V, L> {
        let v = self.v;
        if const { FOLD } {
            self.fold_excess(&mut t);
            // From the top down, no carry waits for another. Each is below 2^6.
            limbs!(i < L, {
                if i + 1 < L {
                    self.carry(&mut t, L - 2 - i);
                }
            });
        } else {
            // The top limb of p has 13 bits or more, so the quotient is never 1.01 short.
            let quotient = v.shr(v.mul(t[L - 1], self.reciprocal), v.splat(40));
            limbs!(i < L, {
                self.v.mac(&mut t[i], quotient, self.complement[i]);
                if i + 1 < L {
                    self.carry(&mut t, i);
                }
            });
            t[L - 1] = self.split(t[L - 1]).1;
        }
        t
    }

    /// Adds the products of limb `i` of the first factor.
    #[inline(always)]
    fn row(&self, t: &mut Columns<V>, i: usize, (a, b): Factors<'_, V, L>) {
        let (limb, twice, other) = (a[i], self.v.add(a[i], a[i]), unseen(b.unwrap_or(a)));
        limbs!(j < L, {
            if b.is_some() || j >= i {
                self.v.mac(
                    &mut t[i + j],
                    if b.is_none() && j > i { twice } else { limb },
                    other[j],
                );
            }
        });
    }

    /// Row by row, with Montgomery's reduction. R > 32p, so the result is below 2p.
    #[inline(always)]
    fn montgomery(
        &self,
        first: Factors<'_, V, L>,
        second: Option<Factors<'_, V, L>>,
    ) -> Limbs<V, L> {
        let v = self.v;
        let (mut t, mut result) = ([v.splat(0); 2 * MAX_LIMBS], [v.splat(0); L]);
        limbs!(i < L, {
            self.row(&mut t, i, first);
            if let Some(second) = second {
                self.row(&mut t, i, second);
            }
            let f = unseen(self);
            let multiple = self.split(v.mul(t[i], f.neg_inverse)).1;
            limbs!(j < L, {
                if !Self::GAP.contains(&j) {
                    self.v.mac(&mut t[i + j], multiple, f.p[j]);
                }
                if j == 0 {
                    self.carry(&mut t, i);
                }
            });
            if !Self::GAP.is_empty() && !f.has_gap {
                limbs!(j < L, {
                    if Self::GAP.contains(&j) {
                        self.v.mac(&mut t[i + j], multiple, f.p[j]);
                    }
                });
            }
        });
        limbs!(i < L, { result[i] = t[L + i] });
        self.carry_all(&mut result);
        result
    }

    /// Returns what `column` needs: a factor, the other one, and whether they make a square. The
    /// other one is then twice the first, and is written to `twice`.
    #[inline(always)]
    fn operands<'a>(
        &self,
        (a, b): Factors<'a, V, L>,
        twice: &'a mut Limbs<V, L>,
    ) -> Operands<'a, V, L> {
        if let Some(b) = b {
            return (a, b, false);
        }
        limbs!(i < L, { twice[i] = self.v.add(a[i], a[i]) });
        (a, twice, true)
    }

    /// Returns `sum` plus column `k` of the products. The very first factor stays in registers.
    #[inline(always)]
    fn column(
        &self,
        sum: V::Vector,
        k: usize,
        (a, b, is_square): Operands<'_, V, L>,
        second: Option<Operands<'_, V, L>>,
    ) -> V::Vector {
        // A sum of its own lets these products start before the carry into `sum` is known.
        let mut own = self.v.splat(0);
        self.add_column(&mut own, k, (a, unseen(b), is_square));
        if let Some((c, d, is_square)) = second {
            self.add_column(&mut own, k, (unseen(c), unseen(d), is_square));
        }
        self.v.add(sum, own)
    }

    /// Adds column `k` to `carry`, and takes the lowest limb off it.
    #[inline(always)]
    fn shift_out(
        &self,
        carry: &mut V::Vector,
        k: usize,
        first: Operands<'_, V, L>,
        second: Option<Operands<'_, V, L>>,
    ) -> V::Vector {
        let limb;
        (*carry, limb) = self.split(self.column(*carry, k, first, second));
        limb
    }

    #[inline(always)]
    fn add_column(&self, sum: &mut V::Vector, k: usize, (a, b, is_square): Operands<'_, V, L>) {
        limbs!(i < L, {
            if i <= k && k - i < L && (!is_square || 2 * i <= k) {
                self.v.mac(sum, a[i], if is_square && 2 * i == k { a[i] } else { b[k - i] });
            }
        });
    }

    /// Column by column, so that the carries run beside the products, as in libsecp256k1. Each high
    /// column moves down at once, by R = `wrap[0]` + `wrap[1]` 2^`RADIX` modulo p.
    #[inline(always)]
    fn folded(&self, first: Factors<'_, V, L>, second: Option<Factors<'_, V, L>>) -> Limbs<V, L> {
        let (v, zero) = (self.v, self.v.splat(0));
        let ([mut t, mut twice, mut twice_second], held) = ([[zero; L]; 3], *first.0);
        let first = self.operands((&held, first.1), &mut twice);
        let second = match second {
            Some(second) => Some(self.operands(second, &mut twice_second)),
            None => None,
        };
        // The carry of the top column goes first, since it lands on the lowest high column.
        let (over, top) = self.split(self.column(zero, 2 * L - 2, first, second));
        let (mut high, mut low) =
            (if Self::SHORT { zero } else { v.mul(over, self.wrap[1]) }, zero);
        let middle = self.split(self.column(v.mul(over, self.wrap[0]), L - 1, first, second));
        (high, t[L - 1]) = (v.add(high, middle.0), middle.1);
        limbs!(i < L, {
            if i + 1 < L {
                // The top limbs have at most 27 bits, so the last digit is below 2^30.
                let digit = if i + 2 < L {
                    self.shift_out(&mut high, L + i, first, second)
                } else {
                    v.add(high, top)
                };
                let wrap = unseen(&self.wrap);
                self.v.mac(&mut low, digit, wrap[0]);
                t[i] = self.shift_out(&mut low, i, first, second);
                if !Self::SHORT {
                    self.v.mac(&mut low, digit, wrap[1]);
                }
            }
        });
        // The top limb is below 2^47, so limb 1 stays below 2^35, and its carry below 2^6.
        t[L - 1] = v.add(t[L - 1], low);
        self.fold_excess(&mut t);
        self.carry(&mut t, 0);
        self.carry(&mut t, 1);
        t
    }
}
