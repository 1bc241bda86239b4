//! Eight different elements of F_p side by side, for the independent products of one formula.
//!
//! Sums cost one instruction a limb, since only [`Rows::factor`] carries. There are three kinds of
//! rows:
//! - A *product* has limbs below 2^52, and values below 2p. Without its carries it is a sum.
//! - A *sum* has limbs of either sign below 2^62, and values below B - 2p in size, where B is the
//!   *bias*: 2^10 p on five limbs, and 2^14 p on eight.
//! - A *factor* has limbs below 2^52, and values that are not negative. On five limbs they are
//!   below 3p, and on eight below 2^15 p. Since R is over 16p or 2^32 p, two give a product.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use endomul_data::{Prime, Reduction};

use super::Madd52;
use super::kernels::{Kernels, Limbs, limb, limbs, shifted_limb};
use super::mul52::Mul52;
use crate::{Mask, limbs as words};

const RADIX: usize = 52;

/// Eight elements, as one vector for each limb.
pub type Row<V, const L: usize> = Limbs<V, L>;

/// The arithmetic on rows of five or eight limbs. With `FOLD`, p is 2^256 - c, for c below 2^44.
///
/// The methods that are always inlined belong inside [`Rows::enter`].
pub struct Rows<V: Madd52, const L: usize, const FOLD: bool> {
    k: Mul52<V, L, FOLD>,
    /// The limbs of B. The top one may be long.
    bias: [u64; L],
    /// With `FOLD` this is c. Else it is 2^60 over the top limb of p, rounded down.
    reducer: u64,
    prime: &'static Prime,
    v: V,
}

impl<V: Madd52, const L: usize, const FOLD: bool> Rows<V, L, FOLD> {
    /// Whether the prime has this shape. On five limbs its top one must be long enough to divide by.
    pub fn fits(prime: &Prime) -> bool {
        const { assert!(L == 5 || L == 8 && !FOLD) };
        let montgomery = matches!(prime.reduction, Reduction::Montgomery { .. });
        let shaped = if FOLD {
            prime.bits == 256 && prime.p[0].wrapping_neg() >> 44 == 0
        } else {
            montgomery && prime.bits >= 232
        };
        let words = if L == 5 { 4..=4 } else { 5..=6 };
        shaped && words.contains(&prime.p.len()) && Mul52::<V, L, FOLD>::fits(prime)
    }

    /// Returns the arithmetic, or `None` if the prime has another shape.
    pub fn new(prime: &'static Prime, v: V) -> Option<Self> {
        if !Self::fits(prime) {
            return None;
        }
        let (shift, top) = (if L == 5 { 10 } else { 14 }, limb(prime.p, RADIX, L - 1));
        let mut bias = core::array::from_fn(|i| shifted_limb(prime.p, RADIX, shift, i));
        bias[L - 1] |= top >> (RADIX - shift) << RADIX;
        let reducer = if FOLD { prime.p[0].wrapping_neg() } else { (1 << 60) / (top + 1) };
        Some(Self { k: Mul52::for_products(prime, v), bias, reducer, prime, v })
    }

    /// The words of an element of the scalar field.
    #[inline(always)]
    pub fn words(&self) -> usize {
        if L == 5 { 4 } else { self.prime.p.len() }
    }

    /// The scalar field holds x as x times 2 to this power.
    #[inline(always)]
    pub fn scale(&self) -> usize {
        if FOLD { 0 } else { 64 * self.words() }
    }

    /// A product here divides by so many more factors of 2 than one in the scalar field does.
    #[inline(always)]
    pub fn gap(&self) -> usize {
        if FOLD { 0 } else { RADIX * L - self.scale() }
    }

    /// 1 and 2^`scale`, in the form of the scalar field.
    pub fn one_and_scale(&self) -> [&'static [u64]; 2] {
        match self.prime.reduction {
            Reduction::Montgomery { one, r_squared } => [one, r_squared],
            _ => [&[1], &[1]],
        }
    }

    /// Runs `body`, which must be marked `#[inline(always)]`, with the vectors' instructions.
    #[inline(always)]
    pub fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.v.enter(body)
    }

    /// Eight zeros.
    #[inline(always)]
    pub fn zero(&self) -> Row<V, L> {
        [Zeroable::zeroed(); L]
    }

    /// Sets a lane to `integer` times 2^`shift`, which must be below R.
    #[inline(always)]
    pub fn set(&self, row: &mut Row<V, L>, lane: usize, integer: &[u64], shift: usize) {
        let all: &mut [u64] = cast_slice_mut(row);
        limbs!(i < L, { all[8 * i + lane] = shifted_limb(integer, RADIX, shift, i) });
    }

    /// Writes a lane of a product as an integer below p.
    #[inline(never)]
    pub fn get(&self, row: &Row<V, L>, lane: usize, integer: &mut [u64]) {
        let (all, mut wide): (&[u64], _) = (cast_slice(row), [0; 8]);
        for i in 0..L {
            let shifted = u128::from(all[8 * i + lane]) << (RADIX * i % 64);
            wide[RADIX * i / 64] |= shifted as u64;
            wide[RADIX * i / 64 + 1] |= (shifted >> 64) as u64;
        }
        let borrow = words::sub(&mut wide[..=self.words()], self.prime.p, 0);
        words::add_masked(&mut wide[..self.words()], self.prime.p, Mask::odd(borrow), 0);
        integer.copy_from_slice(&wide[..self.words()]);
    }

    /// Returns the lanes that `order` names: 0 to 7 for those of `a`, 8 to 15 for those of `b`.
    #[inline(always)]
    pub fn pick(&self, a: &Row<V, L>, b: &Row<V, L>, order: [u64; 8]) -> Row<V, L> {
        let (order, mut t) = (bytemuck::cast(order), *a);
        limbs!(i < L, { t[i] = self.v.permute_two(a[i], b[i], order) });
        t
    }

    /// Returns the lanes of `a` that the bytes of `order` name. They may be secret.
    #[inline(always)]
    pub fn pick_secret(&self, a: &Row<V, L>, order: u64) -> Row<V, L> {
        let (v, mut t) = (self.v, *a);
        let order = v.opaque(v.shr(v.splat(order), V::from_fn(|lane| 8 * lane as u64)));
        limbs!(i < L, { t[i] = v.permute(a[i], order) });
        t
    }

    /// Returns the lanes of `a` that `order` names, and zeros for 8.
    #[inline(always)]
    pub fn spread(&self, a: &Row<V, L>, order: [u64; 8]) -> Row<V, L> {
        self.pick(a, &self.zero(), order)
    }

    /// Returns the lanes of `a` that `order` names, and their negatives for 8 to 15.
    #[inline(always)]
    pub fn signed(&self, a: &Row<V, L>, order: [u64; 8]) -> Row<V, L> {
        self.pick(a, &self.sub(&self.zero(), a), order)
    }

    /// Returns the sum `a + b`.
    #[inline(always)]
    pub fn add(&self, a: &Row<V, L>, b: &Row<V, L>) -> Row<V, L> {
        let mut t = *a;
        limbs!(i < L, { t[i] = self.v.add(a[i], b[i]) });
        t
    }

    /// Returns the sum `a - b`.
    #[inline(always)]
    pub fn sub(&self, a: &Row<V, L>, b: &Row<V, L>) -> Row<V, L> {
        let mut t = *a;
        limbs!(i < L, { t[i] = self.v.sub(a[i], b[i]) });
        t
    }

    /// Returns the sum `a`, with each lane doubled `counts` times.
    #[inline(always)]
    pub fn doubled(&self, a: &Row<V, L>, counts: [u64; 8]) -> Row<V, L> {
        let (counts, mut t) = (bytemuck::cast(counts), *a);
        limbs!(i < L, { t[i] = self.v.shl(a[i], counts) });
        t
    }

    /// Returns a product `a`, with or without its carries, times integers below 2^9, as a sum.
    #[inline(always)]
    pub fn times(&self, a: &Row<V, L>, small: &[u64; 8]) -> Row<V, L> {
        let (v, small, mut low) = (self.v, bytemuck::cast(*small), *a);
        limbs!(i < L, { low[i] = v.low_52(a[i]) });
        let mut t = self.scaled(&low, small);
        limbs!(i < L, {
            if i > 0 {
                t[i] = v.add(t[i], v.mul(v.shr(a[i - 1], v.splat(RADIX as u64)), small));
            }
        });
        t
    }

    #[inline(always)]
    fn scaled(&self, a: &Row<V, L>, small: V::Vector) -> Row<V, L> {
        let (v, mut t, mut high) = (self.v, *a, self.v.splat(0));
        limbs!(i < L, {
            t[i] = v.madd_low(high, a[i], small);
            high = v.madd_high(v.splat(0), a[i], small);
        });
        t[L - 1] = v.add(t[L - 1], v.shl(high, v.splat(RADIX as u64)));
        t
    }

    /// Returns `yes` where `mask` is true, else `no`.
    #[inline(always)]
    pub fn select(&self, mask: Mask, yes: &Row<V, L>, no: &Row<V, L>) -> Row<V, L> {
        let (mask, mut t) = (self.v.opaque(self.v.splat(mask.word())), *no);
        limbs!(i < L, { t[i] = self.v.blend(mask, yes[i], no[i]) });
        t
    }

    /// Turns a sum into a factor. With the bias it lies between 2p and 2B.
    #[inline(always)]
    pub fn factor(&self, sum: &Row<V, L>) -> Row<V, L> {
        let (v, mut t) = (self.v, *sum);
        limbs!(i < L, { t[i] = v.add(t[i], v.splat(self.bias[i])) });
        // The lower limbs are worth at most 2^10 units of the top one, either way. Taking one
        // multiple of p less than that limb suggests keeps the value positive.
        let (top, one, reducer) = (t[L - 1], v.splat(1), v.splat(self.reducer));
        if const { FOLD } {
            // The excess has 11 bits, and c has at most 44.
            let excess = v.sub(v.shr(top, v.splat(48)), one);
            t[L - 1] = v.sub(top, v.shl(excess, v.splat(48)));
            t[0] = v.add(t[0], v.madd_low(v.splat(0), excess, reducer));
            t[1] = v.add(t[1], v.madd_high(v.splat(0), excess, reducer));
        } else if const { L == 5 } {
            // The top limb is below 2^59, so this falls short of the true quotient by under 1.6.
            let quotient = v.madd_high(v.splat(0), v.shr(top, v.splat(8)), reducer);
            let mut p = t;
            limbs!(i < L, { p[i] = self.k.p(i) });
            t = self.sub(&t, &self.scaled(&p, v.sub(quotient, one)));
        }
        self.k.carried(t)
    }

    /// Returns the product of two factors as a sum, with limbs from 0 to 2^58. It is divided by R
    /// unless the prime folds.
    #[inline(always)]
    pub fn mul_uncarried(&self, a: &Row<V, L>, b: &Row<V, L>) -> Row<V, L> {
        self.k.lone_product(a, b)
    }

    /// Turns that into a product.
    #[inline(always)]
    pub fn carried(&self, a: &Row<V, L>) -> Row<V, L> {
        self.k.carried(*a)
    }

    /// Both, as a call, which may stand outside [`Rows::enter`].
    #[inline(never)]
    pub fn mul(&self, a: &Row<V, L>, b: &Row<V, L>) -> Row<V, L> {
        entered!(self, self.carried(&self.mul_uncarried(a, b)))
    }
}
