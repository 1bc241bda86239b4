//! Limbs of 52 bits, for AVX-512 IFMA.
//!
//! Let U = 2^(52 `L` - 4) = R/16, which is above p. In a *reduced* element every limb but the top
//! one is below 2^52, and the top one is at most 2^49 + 8, so the value is barely over 2U. A *loose*
//! one has such limbs too, and is barely over 5U. Neither bound depends on p, so one width serves
//! every smaller prime.

use endomul_data::Prime;

use super::Madd52;
use super::kernels::{
    Factors, Kernels, Limbs, MAX_LIMBS, MAX_WORDS, distance, limb, limbs, unseen,
};
use crate::{Mask, limbs as words};

const RADIX: usize = 52;
const LOW: u64 = (1 << RADIX) - 1;
/// The bits of the top limb that lie below U.
const TOP: usize = RADIX - 4;

type Integer = [u64; MAX_WORDS + 1];
type Columns<V> = [<V as super::Vectors>::Vector; 2 * MAX_LIMBS];

/// The kernels for `L` limbs.
#[derive(Clone, Copy)]
pub struct Mul52<V: Madd52, const L: usize, const FOLD: bool> {
    /// For sums and for differences: lane j modulo 8 holds a number that is congruent to j U, and
    /// lies less than p above 4 units of the top limb.
    multiples: [Limbs<V, L>; 2],
    p: [u64; L],
    /// The least multiple of p that is above every element.
    bias: [u64; L],
    neg_inverse: u64,
    /// (p `neg_inverse` + 1)/2^52, which is 2^-52 modulo p.
    shifter: [u64; L],
    /// With `FOLD`: c, U modulo p, and the size of the top limb of p.
    c: u64,
    wrap: u64,
    top_bits: u64,
    v: V,
}

/// Arithmetic modulo p on single integers, for the constants.
struct Modulo<'a>(&'a Prime);

impl Modulo<'_> {
    fn sub(&self, mut a: Integer, b: &[u64]) -> Integer {
        let used = &mut a[..=self.0.p.len()];
        let borrow = words::sub(used, b, 0);
        words::add_masked(used, self.0.p, Mask::odd(borrow), 0);
        a
    }

    fn add(&self, mut a: Integer, b: &Integer) -> Integer {
        words::add_masked(&mut a[..=self.0.p.len()], b, Mask::YES, 0);
        self.sub(a, self.0.p)
    }

    fn power_of_two(&self, exponent: usize) -> Integer {
        let start = exponent.min(self.0.bits as usize - 1);
        (start..exponent).fold(power_of_two(start), |power, _| self.add(power, &power))
    }
}

fn power_of_two(exponent: usize) -> Integer {
    core::array::from_fn(|i| u64::from(i == exponent / 64) << (exponent % 64))
}

impl<V: Madd52, const L: usize, const FOLD: bool> Kernels<L> for Mul52<V, L, FOLD> {
    type V = V;
    const RADIX: usize = RADIX;
    const FOLD: bool = FOLD;
    /// That is below 8U, and there are eight `multiples`.
    const SUM_BITS: usize = RADIX * L - 1;

    /// To fold, p reaches into the top limb, and R modulo p takes one limb.
    fn fits(prime: &Prime) -> bool {
        let (bits, below_top) = (prime.bits as usize, RADIX * (L - 1));
        let folds =
            || bits > below_top && distance(prime).is_some_and(|c| c >> (bits - below_top) == 0);
        bits <= below_top + TOP && prime.p.len() <= MAX_WORDS && (!FOLD || folds())
    }

    fn new(prime: &Prime, v: V) -> Self {
        const { assert!(2 <= L && L <= MAX_LIMBS) };
        let (ring, below_top, zero) = (Modulo(prime), RADIX * (L - 1), [0; MAX_WORDS + 1]);
        let (unit, floor) = (ring.power_of_two(below_top + TOP), ring.power_of_two(below_top + 2));
        // Number i is (i - 5) U, less the 4 units that its top limb then gets back.
        let mut residues = [(0..5).fold(ring.sub(zero, &floor), |sum, _| ring.sub(sum, &unit)); 13];
        (1..13).for_each(|i| residues[i] = ring.add(residues[i - 1], &unit));
        let lifted = |integer: &Integer, i: usize, top: u64| {
            limb(integer, RADIX, i) + if i + 1 == L { top } else { 0 }
        };
        let table = |negative_from: usize| {
            let residue = |j: usize| &residues[if j < negative_from { j + 5 } else { j - 3 }];
            core::array::from_fn(|i| V::from_fn(|j| lifted(residue(j), i, 4)))
        };
        // 2U + 12 units, and then up to a multiple of p.
        let gap = ring.sub(ring.sub(residues[3], &floor), &floor);
        Self {
            multiples: [table(8), table(3)],
            bias: core::array::from_fn(|i| lifted(&gap, i, (2 << TOP) + 12)),
            ..Self::for_products(prime, v)
        }
    }

    #[inline(always)]
    fn p(&self, limb: usize) -> V::Vector {
        self.v.splat(self.p[limb])
    }

    #[inline(always)]
    fn reduce_sum(&self, sum: Limbs<V, L>) -> Limbs<V, L> {
        self.reduce(sum, &self.multiples[0])
    }

    #[inline(always)]
    fn sub<const TWICE: bool>(&self, a: &Limbs<V, L>, b: &Limbs<V, L>) -> Limbs<V, L> {
        let (v, mut t) = (self.v, *a);
        limbs!(i < L, {
            t[i] = v.sub(a[i], if TWICE { v.add(b[i], b[i]) } else { b[i] });
        });
        self.reduce(t, &self.multiples[1])
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Limbs<V, L>, b: &Limbs<V, L>) -> Limbs<V, L> {
        let (v, mut t) = (self.v, *a);
        limbs!(i < L, { t[i] = v.sub(v.add(a[i], v.splat(self.bias[i])), b[i]) });
        self.carried(t)
    }

    /// With one loose factor the sum is barely over 14 U^2 = 7/8 U R, and a column is below 2^59.
    #[inline(always)]
    fn products(&self, first: Factors<'_, V, L>, second: Option<Factors<'_, V, L>>) -> Limbs<V, L> {
        let mut t = [self.v.splat(0); 2 * MAX_LIMBS];
        // A square comes first, since it doubles what the columns hold.
        if let Some(second) = second {
            self.add_product(&mut t, second);
        }
        self.add_product(&mut t, first);
        self.carried(if const { FOLD } { self.folded::<false>(t) } else { self.montgomery(t) })
    }

    #[inline(always)]
    fn below_2p(&self, a: &Limbs<V, L>) -> Limbs<V, L> {
        let (v, mut t) = (self.v, *a);
        if const { !FOLD } {
            // a/R is below 1.
            let mut columns = [v.splat(0); 2 * MAX_LIMBS];
            limbs!(i < L, { columns[i] = a[i] });
            return self.montgomery(columns);
        }
        // The excess times c is about 2 `wrap`, so it is far below p.
        let excess = v.shr(a[L - 1], v.splat(self.top_bits));
        t[L - 1] = v.and(a[L - 1], v.splat((1 << self.top_bits) - 1));
        t[0] = v.madd_low(t[0], excess, v.splat(self.c));
        t
    }
}

impl<V: Madd52, const L: usize, const FOLD: bool> Mul52<V, L, FOLD> {
    /// Sets up for products alone, which takes far less time than the constants of sums do.
    pub(super) fn for_products(prime: &Prime, v: V) -> Self {
        let top_bits = (prime.bits as usize).saturating_sub(RADIX * (L - 1));
        let c = distance(prime).filter(|_| FOLD).unwrap_or(0);
        let (neg_inverse, mut multiple) = (prime.neg_inverse & LOW, power_of_two(0));
        words::add_product(&mut multiple, prime.p, neg_inverse);
        Self {
            multiples: [[bytemuck::Zeroable::zeroed(); L]; 2],
            p: core::array::from_fn(|i| limb(prime.p, RADIX, i)),
            bias: [0; L],
            neg_inverse,
            shifter: core::array::from_fn(|i| limb(&multiple, RADIX, i + 1)),
            c,
            wrap: c << (TOP - top_bits),
            top_bits: top_bits as u64,
            v,
        }
    }

    /// Carries limbs of either sign, whose value is not negative.
    #[inline(always)]
    pub(super) fn carried(&self, mut t: Limbs<V, L>) -> Limbs<V, L> {
        let v = self.v;
        limbs!(i < L, {
            if i + 1 < L {
                t[i + 1] = v.add(t[i + 1], v.sar(t[i], v.splat(RADIX as u64)));
                t[i] = v.and(t[i], v.splat(LOW));
            }
        });
        t
    }

    /// Replaces the j U in the top limb by one of the `multiples`. A sum has j from 0 to 4, and a
    /// difference from -5 to 2. The lower limbs are worth less than 3 units of the top one either
    /// way, so the result is positive, and at most U + p + 7 units.
    #[inline(always)]
    fn reduce(&self, mut t: Limbs<V, L>, multiples: &Limbs<V, L>) -> Limbs<V, L> {
        let v = self.v;
        let j = v.shr(t[L - 1], v.splat(TOP as u64));
        t[L - 1] = v.and(t[L - 1], v.splat((1 << TOP) - 1));
        limbs!(i < L, { t[i] = v.add(t[i], v.permute(multiples[i], j)) });
        self.carried(t)
    }

    #[inline(always)]
    fn mac(&self, t: &mut Columns<V>, column: usize, a: V::Vector, b: V::Vector) {
        t[column] = self.v.madd_low(t[column], a, b);
        t[column + 1] = self.v.madd_high(t[column + 1], a, b);
    }

    /// Adds a product to the columns, which for a square must be zero.
    #[inline(always)]
    fn add_product(&self, t: &mut Columns<V>, (a, b): Factors<'_, V, L>) {
        limbs!(i < L, {
            // With many limbs, the columns need all the registers.
            let (left, right) = (a, b.unwrap_or(a));
            let (left, right) = if L > 8 { (unseen(left), unseen(right)) } else { (left, right) };
            // The carries reach the high limbs last, so their products come last.
            limbs!(j < L, {
                if j < i {
                    self.mac(t, i + j, a[i], right[j]);
                }
                if let Some(b) = b.filter(|_| j <= i) {
                    self.mac(t, i + j, left[j], b[i]);
                }
            });
        });
        if b.is_none() {
            limbs!(i < L, {
                t[2 * i] = self.v.add(t[2 * i], t[2 * i]);
                t[2 * i + 1] = self.v.add(t[2 * i + 1], t[2 * i + 1]);
                self.mac(t, 2 * i, a[i], a[i]);
            });
        }
    }

    /// Returns a product without its last carries, in limbs below 2^58. The low and the high halves
    /// add up apart, which takes more instructions but less time when nothing else can run.
    #[inline(always)]
    pub(super) fn lone_product(&self, a: &Limbs<V, L>, b: &Limbs<V, L>) -> Limbs<V, L> {
        let (v, [mut t, mut high]) = (self.v, [[self.v.splat(0); 2 * MAX_LIMBS]; 2]);
        limbs!(i < L, {
            limbs!(j < L, {
                if j < i {
                    t[i + j] = v.madd_low(t[i + j], a[i], b[j]);
                    high[i + j + 1] = v.madd_high(high[i + j + 1], a[i], b[j]);
                }
                if j <= i {
                    t[i + j] = v.madd_low(t[i + j], a[j], b[i]);
                    high[i + j + 1] = v.madd_high(high[i + j + 1], a[j], b[i]);
                }
            });
            t[i] = v.add(t[i], high[i]);
        });
        limbs!(i < L, { t[L + i] = v.add(t[L + i], high[L + i]) });
        if const { FOLD } { self.folded::<true>(t) } else { self.montgomery(t) }
    }

    /// Divides by R, and leaves the carries. The result is barely over 7/8 U + p at most.
    #[inline(always)]
    fn montgomery(&self, mut t: Columns<V>) -> Limbs<V, L> {
        let (v, zero, radix) = (self.v, self.v.splat(0), self.v.splat(RADIX as u64));
        limbs!(i < L, {
            let (f, low) = (unseen(self), v.low_52(t[i]));
            if i + 2 < L {
                // This needs no quotient, so the next step can start sooner. It adds up to
                // 2^52 p, which only the last two steps cannot afford.
                t[i + 1] = v.add(t[i + 1], v.shr(t[i], radix));
                limbs!(j < L, { self.mac(&mut t, i + j + 1, low, v.splat(f.shifter[j])) });
            } else {
                let multiple = v.madd_low(zero, low, v.splat(f.neg_inverse));
                // Adding the multiple of p rounds this column up to whole limbs.
                let carry = v.shr(v.add(t[i], v.splat(LOW)), radix);
                t[i + 1] = v.madd_high(v.add(t[i + 1], carry), multiple, f.p(0));
                limbs!(j < L, {
                    if j > 0 {
                        self.mac(&mut t, i + j, multiple, f.p(j));
                    }
                });
            }
        });
        let mut result = [zero; L];
        limbs!(i < L, { result[i] = t[L + i] });
        result
    }

    /// Moves the high columns down by R = 16 `wrap`, and what then exceeds U by U = `wrap`. The top
    /// column is below 7/128 2^52, so that excess fits a limb. It leaves the last carries.
    ///
    /// With `APART` the high columns do not wait for each other's carries, which are below 16 and
    /// move down on their own. `wrap` must then be below 2^44.
    #[inline(always)]
    fn folded<const APART: bool>(&self, mut t: Columns<V>) -> Limbs<V, L> {
        let (v, zero, wrap) = (self.v, self.v.splat(0), self.v.splat(self.wrap << 4));
        let (mut high, mut result) = ([zero; L], [zero; L]);
        limbs!(i < L, {
            if i > 0 {
                let carry = v.shr(t[L + i - 1], v.splat(RADIX as u64));
                if APART {
                    t[i] = v.add(t[i], v.madd_low(zero, carry, wrap));
                } else {
                    t[L + i] = v.add(t[L + i], carry);
                }
            }
            high[i] = v.low_52(t[L + i]);
        });
        t[L] = zero;
        limbs!(i < L, { self.mac(&mut t, i, high[i], wrap) });
        let excess = v.add(v.shl(t[L], v.splat(4)), v.shr(t[L - 1], v.splat(TOP as u64)));
        t[L - 1] = v.and(t[L - 1], v.splat((1 << TOP) - 1));
        self.mac(&mut t, 0, excess, v.splat(self.wrap));
        limbs!(i < L, { result[i] = t[i] });
        result
    }
}
