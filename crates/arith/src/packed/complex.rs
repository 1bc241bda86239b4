//! Four elements of F_p(i), i^2 = -1, in the lanes of a vector, for p = 2^bits - c below 2^127.
//!
//! A number is five limbs of 26 bits, modulo the multiple m = 2^130 - `wrap` of p. For
//! p = 2^127 - 1, m is p, and the top limb has 23 bits. A lane holds a real limb in its low half
//! and the imaginary one in its high half, so one instruction adds both.
//!
//! A quad is *tight* if no limb is over twice that of m. A *loose* quad is a sum of up to three
//! tight ones. The limbs of a product are at most 2/3 of tight ones.

use bytemuck::Pod;
use endomul_data::Prime;

use crate::Mask;
use crate::backend::{Chains, Portable, Scan};
use crate::lanes::{Shuffles, Vectors, unseen};

const RADIX: u64 = 26;
const LOW: u64 = (1 << RADIX) - 1;
const BOTH_HALVES: u64 = 1 << 32 | 1;

/// Four elements, as five limbs each.
pub type ComplexQuad<V> = [<V as Vectors>::Vector; 5];

/// Five limbs in the low halves of the lanes. Products ignore the high halves.
type Half<V> = ComplexQuad<V>;

type Columns<V> = [<V as Vectors>::Vector; 9];

/// The arithmetic on quads. All but `load` and `store` belongs inside `enter`.
///
/// It is a trait so that a test can run the formulas on quads that carry their bounds.
pub trait ComplexArithmetic: Sync {
    /// Four elements.
    type Quad: Pod + Sync;

    /// Runs `body`, which must be marked `#[inline(always)]`, with the vectors' instructions.
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T;
    /// Reads four elements, each a real and an imaginary integer below p, in two words. The quad is tight.
    fn load(&self, elements: &[[u64; 4]; 4]) -> Self::Quad;
    /// Returns a loose quad as `load` takes it, with each integer below p.
    fn store(&self, quad: &Self::Quad) -> [[u64; 4]; 4];
    /// Four zeros.
    fn zero(&self) -> Self::Quad;
    /// Returns `a + b`, with no reduction.
    fn add(&self, a: &Self::Quad, b: &Self::Quad) -> Self::Quad;
    /// Returns `-a`. Both are tight.
    fn neg(&self, a: &Self::Quad) -> Self::Quad;
    /// Returns the elements that `order` names: 0 to 3 for those of `a`, 4 to 7 for those of `b`.
    fn shuffle(&self, a: &Self::Quad, b: &Self::Quad, order: [usize; 4]) -> Self::Quad;
    /// Returns `yes` where `mask` is true, else `no`.
    fn select(&self, mask: Mask, yes: &Self::Quad, no: &Self::Quad) -> Self::Quad;
    /// Returns the quad at a secret `index`. It reads the whole table.
    #[inline(always)]
    fn scan(&self, backend: impl Scan, table: &[Self::Quad], index: u8) -> Self::Quad {
        backend.scan(table, index.into())
    }
    /// Returns `a b`, for loose quads.
    fn mul(&self, a: &Self::Quad, b: &Self::Quad) -> Self::Quad;
    /// Returns `a^2`, for a sum of up to two tight quads.
    fn sqr(&self, a: &Self::Quad) -> Self::Quad;
}

/// That arithmetic, on the vectors `V`.
#[derive(Clone, Copy)]
pub struct PackedComplex<V: Vectors> {
    /// Twice and six times each limb of m, in both halves: the largest tight and loose quads.
    tight: ComplexQuad<V>,
    loose: ComplexQuad<V>,
    /// `wrap`, and 2^6 times it for the high half of a column.
    wrap: [V::Vector; 2],
    is_mersenne: bool,
    p: [u64; 2],
    bits: u32,
    v: V,
}

impl<V: Shuffles> PackedComplex<V> {
    /// Returns the quads, unless p has over 127 bits or `wrap` over 20.
    #[inline]
    pub fn new(prime: &Prime, v: V) -> Option<Self> {
        let p: [u64; 2] = prime.p.try_into().ok()?;
        let bits = Some(prime.bits).filter(|bits| (111..128).contains(bits))?;
        let c = (1 << bits) - (u128::from(p[1]) << 64 | u128::from(p[0]));
        let wrap = (c < 1 << (bits - 110)).then_some((c as u64) << (130 - bits))?;
        let all = |word: u64| bytemuck::cast([word; 4]);
        let is_mersenne = wrap == 8;
        let m = if is_mersenne {
            [LOW, LOW, LOW, LOW, LOW >> 3]
        } else {
            [LOW + 1 - wrap, LOW, LOW, LOW, LOW]
        };
        let [tight, loose] = [2, 6].map(|times| m.map(|limb| all(times * limb * BOTH_HALVES)));
        Some(Self { tight, loose, wrap: [all(wrap), all(wrap << 6)], is_mersenne, p, bits, v })
    }

    /// Gauss's three products. All are added, so no column is negative.
    #[inline(always)]
    fn mul_for<const MERSENNE: bool>(
        &self,
        a: &ComplexQuad<V>,
        b: &ComplexQuad<V>,
    ) -> ComplexQuad<V> {
        let (a1, b1) = (self.imaginary(a), self.imaginary(b));
        let (b_sum, b_difference) = (self.add(b, &b1), self.add(&b1, &self.neg_loose(b)));
        let shared = self.product::<MERSENNE>([self.v.splat(0); 9], b, &self.add(a, &a1));
        let real = self.product::<MERSENNE>(shared, &self.neg_loose(&a1), &b_sum);
        let real = self.reduce::<MERSENNE>(real);
        let imaginary = self.product::<MERSENNE>(shared, a, &b_difference);
        self.join(&real, &self.reduce::<MERSENNE>(imaginary))
    }

    #[inline(always)]
    fn sqr_for<const MERSENNE: bool>(&self, a: &ComplexQuad<V>) -> ComplexQuad<V> {
        let (a1, zeros) = (self.imaginary(a), [self.v.splat(0); 9]);
        let (twice, difference) = (self.add(&a1, &a1), self.add(a, &self.neg_loose(&a1)));
        let real = self.product::<MERSENNE>(zeros, &self.add(a, &a1), &difference);
        let real = self.reduce::<MERSENNE>(real);
        self.join(&real, &self.reduce::<MERSENNE>(self.product::<MERSENNE>(zeros, a, &twice)))
    }

    #[inline(always)]
    fn imaginary(&self, a: &ComplexQuad<V>) -> Half<V> {
        limbs!(i => self.v.shr(a[i], self.v.splat(32)))
    }

    #[inline(always)]
    fn join(&self, real: &Half<V>, imaginary: &Half<V>) -> ComplexQuad<V> {
        limbs!(i => self.v.add(real[i], self.v.shl(imaginary[i], self.v.splat(32))))
    }

    #[inline(always)]
    fn neg_loose(&self, a: &Half<V>) -> Half<V> {
        limbs!(i => self.v.sub(self.loose[i], a[i]))
    }

    /// Adds `a b` to `t`. In units of 2^26, the limbs of `a` are below 8, and the products of limbs
    /// that `mul` or `sqr` adds up are at most 144 together. So a column is below 5 144 2^52 < 2^62,
    /// and the top one below 2^59.2.
    ///
    /// Modulo 2^127 - 1 the high columns wrap at once, times 8. A top limb is an eighth of another,
    /// so column 0, the largest, is below (1 + 1 + 8 + 8 + 1) 144 2^52 < 2^64.
    #[inline(always)]
    fn product<const MERSENNE: bool>(
        &self,
        mut t: Columns<V>,
        a: &Half<V>,
        b: &Half<V>,
    ) -> Columns<V> {
        let v = self.v;
        limbs!(i => {
            // Five columns leave enough registers for `b`.
            let b = if MERSENNE { b } else { unseen(b) };
            let limb = v.opaque(a[i]);
            let wrapped = v.shl(limb, v.splat(3));
            limbs!(j => if MERSENNE && i + j >= 5 {
                self.v.mac(&mut t[i + j - 5], wrapped, b[j]);
            } else {
                self.v.mac(&mut t[i + j], limb, b[j]);
            })
        });
        t
    }

    /// Returns limbs no larger than those of 2^130 - 1, or of 2^127 - 1, but for limb 1, which may
    /// be 2^22 more.
    #[inline(always)]
    fn reduce<const MERSENNE: bool>(&self, mut t: Columns<V>) -> Half<V> {
        let (v, wrap) = (self.v, unseen(&self.wrap));
        if !MERSENNE {
            // The halves of a column move down apart, so none waits for a carry. Column 4 ends
            // below 2^53.3.
            let high = limbs!(i => v.shr(t[4 + i], v.splat(32)));
            t[4] = v.and(t[4], v.splat(u32::MAX.into()));
            let low = limbs!(i => t[4 + i]);
            limbs!(i => {
                self.v.mac(&mut t[i], high[i], wrap[1]);
                if i > 0 {
                    self.v.mac(&mut t[i - 1], low[i], wrap[0]);
                }
            });
        }
        limbs!(i => {
            let bits = if MERSENNE && i == 4 { RADIX - 3 } else { RADIX };
            let carry = v.shr(t[i], v.splat(bits));
            t[i] = v.and(t[i], v.splat((1 << bits) - 1));
            if MERSENNE || i < 4 {
                t[(i + 1) % 5] = v.add(t[(i + 1) % 5], carry);
            } else {
                self.v.mac(&mut t[0], carry, wrap[0]);
            }
        });
        t[1] = v.add(t[1], v.shr(t[0], v.splat(RADIX)));
        [v.and(t[0], v.splat(LOW)), t[1], t[2], t[3], t[4]]
    }
}

impl<V: Shuffles> ComplexArithmetic for PackedComplex<V> {
    type Quad = ComplexQuad<V>;

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.v.enter(body)
    }

    fn load(&self, elements: &[[u64; 4]; 4]) -> Self::Quad {
        let limb = |words: &[u64], i: usize| {
            ((u128::from(words[1]) << 64 | u128::from(words[0])) >> (26 * i)) as u64 & LOW
        };
        limbs!(i => bytemuck::cast(elements.map(|e| limb(&e[..2], i) | limb(&e[2..], i) << 32)))
    }

    fn store(&self, quad: &Self::Quad) -> [[u64; 4]; 4] {
        let (limbs, top_bits): ([[u64; 4]; 5], _) = (bytemuck::cast(*quad), self.bits - 104);
        let integer = |lane: usize, shift: u32| {
            let limb = |i: usize| u64::from((limbs[i][lane] >> shift) as u32);
            // The sum is below 2^bits + 2^108 < 2p.
            let folded = (limb(4) >> top_bits).wrapping_mul(self.p[0].wrapping_neg());
            let top = u128::from(limb(4) & ((1 << top_bits) - 1)) << 104 | u128::from(folded);
            let sum = (0..4).fold(top, |sum, i| sum.wrapping_add(u128::from(limb(i)) << (26 * i)));
            Portable.reduce_once([sum as u64, (sum >> 64) as u64], &self.p)
        };
        [0, 1, 2, 3].map(|lane| bytemuck::cast([integer(lane, 0), integer(lane, 32)]))
    }

    #[inline(always)]
    fn zero(&self) -> Self::Quad {
        [self.v.splat(0); 5]
    }

    #[inline(always)]
    fn add(&self, a: &Self::Quad, b: &Self::Quad) -> Self::Quad {
        limbs!(i => self.v.add(a[i], b[i]))
    }

    #[inline(always)]
    fn neg(&self, a: &Self::Quad) -> Self::Quad {
        limbs!(i => self.v.sub(self.tight[i], a[i]))
    }

    #[inline(always)]
    fn shuffle(&self, a: &Self::Quad, b: &Self::Quad, order: [usize; 4]) -> Self::Quad {
        limbs!(i => self.v.shuffle(a[i], b[i], order))
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &Self::Quad, no: &Self::Quad) -> Self::Quad {
        let v = self.v;
        let mask = v.opaque(v.splat(mask.word()));
        limbs!(i => v.xor(no[i], v.and(mask, v.xor(yes[i], no[i]))))
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Quad, b: &Self::Quad) -> Self::Quad {
        if self.is_mersenne { self.mul_for::<true>(a, b) } else { self.mul_for::<false>(a, b) }
    }

    #[inline(always)]
    fn sqr(&self, a: &Self::Quad) -> Self::Quad {
        if self.is_mersenne { self.sqr_for::<true>(a) } else { self.sqr_for::<false>(a) }
    }
}
