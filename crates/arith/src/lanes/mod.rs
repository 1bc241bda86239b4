//! F_p, on four or eight elements at once, one in each SIMD lane. The point formulas run on it
//! unchanged. Its masks and its table indices hold one byte for each lane.

mod kernels;
mod vectors;

use bytemuck::{Pod, Zeroable};
use endomul_data::{Prime, Reduction};

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use vectors::{Avx2, Avx512};
pub use vectors::{Plain, Shuffles, Vectors};

use self::kernels::limbs;
pub(crate) use self::kernels::unseen;
use crate::backend::Portable;
use crate::field::{Field, OddField, invert, pow_vartime};
use crate::{LaneMask, Mask, Masks, limbs as words};

const MAX_LIMBS: usize = 14;

/// The most words of p.
pub const MAX_WORDS: usize = 6;

/// The most lanes.
pub const MAX_LANES: usize = 8;

type Limbs<V, const L: usize> = [<V as Vectors>::Vector; L];

/// F_p in `L` limbs of `RADIX` bits, with R = 2^(`L` `RADIX`). The bounds in `kernels` hold for
/// 9 limbs of 29 bits and for 14 of 28.
///
/// With `FOLD`, p is 2^bits - c and an element is held as it is. Else x is held as x R.
#[derive(Clone, Copy)]
pub struct Lanes<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool> {
    p: Limbs<V, L>,
    /// 3p, with every limb at least that of any element.
    bias: Limbs<V, L>,
    /// R - p, or with `FOLD`, c.
    complement: Limbs<V, L>,
    one: Limbs<V, L>,
    /// The factors that bring a plain integer, and a constant of the curve, into this form.
    entry: [Limbs<V, L>; 2],
    neg_inverse: V::Vector,
    /// 2^40 over one more than the top limb of p.
    reciprocal: V::Vector,
    /// With `FOLD`: R modulo p, and the size of the top limb of p.
    wrap: [V::Vector; 2],
    top_bits: V::Vector,
    top_mask: V::Vector,
    has_gap: bool,
    prime: &'static Prime,
    v: V,
}

impl<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool> Lanes<V, L, RADIX, FOLD> {
    const LOW: u64 = (1 << RADIX) - 1;
    /// The limbs that are zero in a power of two plus a number half as long, as in the Pasta primes.
    const GAP: core::ops::Range<usize> = if L == 9 { 5..8 } else { 0..0 };

    /// Whether the prime has this shape: 245 to 256 bits for 9 limbs, and 377 to 384 for 14. To
    /// fold, it has 252 bits or more and c is below 2^36.
    pub fn fits(prime: &Prime) -> bool {
        let (bits, below_top) = (prime.bits as usize, RADIX * (L - 1));
        let folds = bits >= below_top + 20 && Self::distance(prime).is_some_and(|c| c < 1 << 36);
        bits >= below_top + 13 && 64 * prime.p.len() + 5 <= RADIX * L && (folds || !FOLD)
    }

    /// The c of a prime 2^bits - c.
    fn distance(prime: &Prime) -> Option<u64> {
        matches!(prime.reduction, Reduction::PseudoMersenne { .. })
            .then(|| prime.p[0].wrapping_neg())
    }

    /// Returns the field, or `None` if the prime has another shape.
    pub fn new(prime: &'static Prime, v: V) -> Option<Self> {
        // A column of products, and so 6.1 L 4^RADIX, must fit in a lane.
        const { assert!(L <= MAX_LIMBS && (61 * L as u128) << (2 * RADIX) < 10 << 64) };
        if !Self::fits(prime) {
            return None;
        }
        let (zero, all) = (Zeroable::zeroed(), |word| Self::vector(|_| word));
        let top_bits = prime.bits as usize - RADIX * (L - 1);
        let mut scaled = [[0; MAX_WORDS + 1]; 2];
        words::add_product(&mut scaled[0], prime.p, 3);
        words::sub(&mut scaled[1], prime.p, 0);
        let c = if FOLD { Self::distance(prime)? } else { 0 };
        let borrowed = |i| (u64::from(i + 1 < L) << RADIX).wrapping_sub(u64::from(i > 0)) << 1;
        let mut f = Self {
            p: Self::broadcast(prime.p),
            bias: core::array::from_fn(
                |i| all(Self::limb(&scaled[0], i).wrapping_add(borrowed(i))),
            ),
            complement: if FOLD { Self::broadcast(&[c]) } else { Self::broadcast(&scaled[1]) },
            one: Self::broadcast(&[1]),
            entry: [zero; 2],
            neg_inverse: all(prime.neg_inverse & Self::LOW),
            reciprocal: all((1 << 40) / (Self::limb(prime.p, L - 1) + 1)),
            wrap: [0, 1].map(|i| all(Self::limb(&[c << (RADIX - top_bits)], i))),
            top_bits: all(top_bits as u64),
            top_mask: all((1 << top_bits) - 1),
            has_gap: { Self::GAP }.all(|i| Self::limb(prime.p, i) == 0),
            prime,
            v,
        };
        if const { !FOLD } {
            f.one = zero;
            f.one[L - 1] = all(1 << (top_bits - 1));
            for _ in top_bits - 1..RADIX {
                f.one = f.double(&f.one);
            }
            // A constant has the factor of the scalar field's form already.
            let theirs = if Self::distance(prime).is_some() { 0 } else { 64 * prime.p.len() };
            f.entry = [0, theirs]
                .map(|bits| pow_vartime(&f, &f.double(&f.one), &[(RADIX * L - bits) as u64]));
        }
        Some(f)
    }

    fn limb(integer: &[u64], i: usize) -> u64 {
        words::bits_from(integer, RADIX * i) & Self::LOW
    }

    #[inline(always)]
    fn vector(lane: impl Fn(usize) -> u64) -> V::Vector {
        let mut vector = [V::Vector::zeroed()];
        for (i, word) in bytemuck::cast_slice_mut(&mut vector).iter_mut().enumerate() {
            *word = lane(i);
        }
        vector[0]
    }

    fn broadcast(integer: &[u64]) -> Limbs<V, L> {
        core::array::from_fn(|i| Self::vector(|_| Self::limb(integer, i)))
    }

    /// Returns the byte of `word` for each lane.
    #[inline(always)]
    fn bytes(&self, word: u64) -> V::Vector {
        let v = self.v;
        v.and(v.shr(v.splat(word), Self::vector(|lane| 8 * lane as u64)), v.splat(0xff))
    }

    /// Returns all ones where `a` < 2^63 is zero.
    #[inline(always)]
    fn where_zero(&self, a: V::Vector) -> V::Vector {
        let v = self.v;
        v.opaque(v.sub(v.splat(0), v.shr(v.sub(a, v.splat(1)), v.splat(63))))
    }

    /// Returns element number `j` of the entry that each lane's index names, or zeros.
    #[inline(always)]
    fn scan_element<T: Pod>(&self, table: &[T], j: usize, indices: u64) -> Limbs<V, L> {
        let v = self.v;
        let (mut sum, mut countdown) = ([v.splat(0); L], self.bytes(indices));
        for entry in table {
            let here = self.where_zero(v.and(countdown, v.splat(0xff)));
            countdown = v.sub(countdown, v.splat(1));
            let element = &Self::elements(entry)[j];
            limbs!(i < L, { sum[i] = v.xor(sum[i], v.and(here, element[i])) });
        }
        sum
    }

    #[inline(always)]
    fn elements<T: Pod>(entry: &T) -> &[Limbs<V, L>] {
        bytemuck::cast_slice(core::slice::from_ref(entry))
    }

    #[inline(always)]
    fn elements_mut<T: Pod>(entry: &mut T) -> &mut [Limbs<V, L>] {
        bytemuck::cast_slice_mut(core::slice::from_mut(entry))
    }

    /// Tonelli and Shanks' algorithm, with every step that some lane might need.
    fn root(&self, a: &Limbs<V, L>) -> Limbs<V, L> {
        let power = pow_vartime(self, a, self.prime.sqrt_exponent);
        let mut root = self.mul(a, &power);
        // Throughout, root^2 = a error, and for a square the order of `error` divides 2^order.
        let (mut error, mut unity) =
            (self.mul(&root, &power), self.constant(self.prime.root_of_unity));
        for order in (1..self.prime.two_adicity).rev() {
            let done = self.equal(&(1..order).fold(error, |power, _| self.sqr(&power)), &self.one);
            root = self.select(done, &root, &self.mul(&root, &unity));
            unity = self.sqr(&unity);
            error = self.select(done, &error, &self.mul(&error, &unity));
        }
        root
    }

    /// Returns `a - b`, loose.
    #[inline(always)]
    fn difference(&self, a: &Limbs<V, L>, b: &Limbs<V, L>) -> Limbs<V, L> {
        let mut t = *a;
        limbs!(i < L, { t[i] = self.v.sub(self.v.add(a[i], self.bias[i]), b[i]) });
        t
    }
}

impl<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool> Field
    for Lanes<V, L, RADIX, FOLD>
{
    type Elem = Limbs<V, L>;
    type Mask = LaneMask;
    type Backend = Portable;
    const LANES: usize = V::LANES;

    fn backend(&self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.v.enter(body)
    }

    fn one(&self) -> Self::Elem {
        self.one
    }

    #[inline(always)]
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        entered!(self, {
            let mut t = *a;
            limbs!(i < L, { t[i] = self.v.add(a[i], b[i]) });
            self.reduce(t)
        })
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        entered!(self, self.reduce(self.difference(a, b)))
    }

    #[inline(always)]
    fn sub_twice(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        entered!(self, self.reduce(self.difference(&self.difference(a, b), b)))
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.difference(a, b)
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.mul_inline(a, b)
    }

    #[inline(always)]
    fn sqr(&self, a: &Self::Elem) -> Self::Elem {
        self.sqr_inline(a)
    }

    #[inline(always)]
    fn mul_inline(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        entered!(self, self.products((a, Some(b)), None))
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &Self::Elem) -> Self::Elem {
        entered!(self, self.products((a, None), None))
    }

    #[inline(always)]
    fn mul_add(
        &self,
        a: &Self::Elem,
        b: &Self::Elem,
        c: &Self::Elem,
        d: &Self::Elem,
    ) -> Self::Elem {
        entered!(self, self.products((a, Some(b)), Some((c, Some(d)))))
    }

    #[inline(always)]
    fn mul_add_sqr(&self, a: &Self::Elem, b: &Self::Elem, c: &Self::Elem) -> Self::Elem {
        entered!(self, self.products((a, Some(b)), Some((c, None))))
    }

    /// The lanes share one inversion, by Montgomery's trick on a tree.
    fn invert(&self, a: &Self::Elem) -> Self::Elem {
        let zero = self.is_zero(a);
        let (mut all, mut others) = (self.select(zero, &self.one, a), self.one);
        for level in 0..V::LANES.ilog2() {
            let partner = all
                .map(|limb| Self::vector(|lane| bytemuck::cast_slice(&[limb])[lane ^ 1 << level]));
            (all, others) = (self.mul(&all, &partner), self.mul(&others, &partner));
        }
        let (n, mut plain) = (self.prime.p.len(), [0; MAX_LANES * MAX_WORDS]);
        self.export(&all, &mut plain[..self.words()]);
        let [one, all] = [&[1], &plain[..n]].map(words::to_array::<MAX_WORDS>);
        let inverse = invert::divide(Portable, self.prime, &one, &all);
        plain.chunks_exact_mut(n).for_each(|lane| lane.copy_from_slice(&inverse[..n]));
        self.select(zero, &self.zero(), &self.mul(&self.import(&plain), &others))
    }

    fn sqrt_vartime(&self, a: &Self::Elem) -> Option<Self::Elem> {
        let root = self.root(a);
        self.equal(&self.sqr(&root), a).all_vartime().then_some(root)
    }

    fn is_zero(&self, a: &Self::Elem) -> LaneMask {
        let v = self.v;
        // A reduced zero is 0 or p. The sums cannot overflow, so they serve as ORs.
        let sums = entered!(self, {
            let (mut sums, mut a) = ([v.splat(0); 2], *a);
            self.carry_all(&mut a);
            limbs!(i < L, {
                sums = [v.add(sums[0], a[i]), v.add(sums[1], v.xor(a[i], self.p[i]))]
            });
            sums
        });
        let sums: &[u64] = bytemuck::cast_slice(&sums);
        LaneMask::from_lanes(V::LANES, |i| Mask::zero(sums[i]) | Mask::zero(sums[V::LANES + i]))
    }

    #[inline(always)]
    fn select(&self, mask: LaneMask, yes: &Self::Elem, no: &Self::Elem) -> Self::Elem {
        let v = self.v;
        entered!(self, {
            let (mask, mut t) = (self.where_zero(self.bytes(!mask.word())), *no);
            limbs!(i < L, { t[i] = v.xor(no[i], v.and(mask, v.xor(yes[i], no[i]))) });
            t
        })
    }

    #[inline(always)]
    fn assign_if(&self, mask: LaneMask, target: &mut Self::Elem, value: &Self::Elem) {
        let v = self.v;
        entered!(self, {
            let mask = self.where_zero(self.bytes(!mask.word()));
            limbs!(i < L, {
                target[i] = v.xor(target[i], v.and(mask, v.xor(value[i], target[i])))
            });
        });
    }

    /// An entry is made of elements.
    fn scan<T: Pod>(&self, table: &[T], indices: u64) -> T {
        let mut found = T::zeroed();
        entered!(
            self,
            for (j, element) in Self::elements_mut(&mut found).iter_mut().enumerate() {
                *element = self.scan_element(table, j, indices);
            }
        );
        found
    }

    /// Each odd element moves into the unused high halves of the one before, which halves a scan.
    fn pack<T: Pod>(&self, table: &mut [T]) {
        const { assert!(size_of::<T>().is_multiple_of(2 * size_of::<Self::Elem>())) };
        let v = self.v;
        entered!(
            self,
            for [low, high] in bytemuck::cast_slice_mut::<T, [Self::Elem; 2]>(table) {
                limbs!(i < L, { low[i] = v.add(low[i], v.shl(high[i], v.splat(32))) });
            }
        );
    }

    #[inline(always)]
    fn scan_packed<T: Pod>(&self, table: &[T], indices: u64) -> T {
        let (v, mut found) = (self.v, T::zeroed());
        entered!(
            self,
            for (j, pair) in Self::elements_mut(&mut found).chunks_exact_mut(2).enumerate() {
                let both = self.scan_element(table, 2 * j, indices);
                limbs!(i < L, {
                    pair[0][i] = v.and(both[i], v.splat(u32::MAX.into()));
                    pair[1][i] = v.shr(both[i], v.splat(32));
                });
            }
        );
        found
    }

    /// Those of all lanes, one integer after another.
    fn words(&self) -> usize {
        V::LANES * self.prime.p.len()
    }

    fn import(&self, integers: &[u64]) -> Self::Elem {
        let n = self.prime.p.len();
        let plain = core::array::from_fn(|i| {
            Self::vector(|lane| Self::limb(&integers[lane * n..][..n], i))
        });
        if const { FOLD } { plain } else { self.mul(&plain, &self.entry[0]) }
    }

    fn export(&self, a: &Self::Elem, integers: &mut [u64]) {
        let mut plain = if const { FOLD } { *a } else { self.mul(a, &Self::broadcast(&[1])) };
        entered!(self, self.carry_all(&mut plain));
        let (plain, p): (&[u64], _) = (bytemuck::cast_slice(&plain), self.prime.p);
        for (lane, integer) in integers.chunks_exact_mut(p.len()).enumerate() {
            let mut wide = [0u64; MAX_WORDS + 1];
            limbs!(i < L, {
                let (word, shift) = (RADIX * i / 64, RADIX * i % 64);
                let shifted = u128::from(plain[i * V::LANES + lane]) << shift;
                wide[word] |= shifted as u64;
                wide[word + 1] |= (shifted >> 64) as u64;
            });
            let borrow = words::sub(&mut wide, p, 0);
            words::add_masked(&mut wide, p, Mask::odd(borrow), 0);
            integer.copy_from_slice(&wide[..p.len()]);
        }
    }

    fn constant(&self, words: &[u64]) -> Self::Elem {
        let theirs = Self::broadcast(words);
        if const { FOLD } { theirs } else { self.mul(&theirs, &self.entry[1]) }
    }
}

impl<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool> OddField
    for Lanes<V, L, RADIX, FOLD>
{
    const DEGREE: usize = 1;

    fn half(&self, a: &Self::Elem) -> Self::Elem {
        entered!(self, {
            let mut t = self.halved(a);
            self.carry_all(&mut t);
            t
        })
    }

    #[inline(always)]
    fn three_halves(&self, a: &Self::Elem) -> Self::Elem {
        entered!(self, {
            let mut t = self.halved(a);
            limbs!(i < L, { t[i] = self.v.add(t[i], a[i]) });
            self.reduce(t)
        })
    }
}

impl<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool> Lanes<V, L, RADIX, FOLD> {
    /// Returns `a/2`, without its carries.
    #[inline(always)]
    fn halved(&self, a: &Limbs<V, L>) -> Limbs<V, L> {
        let v = self.v;
        let (one, mut t) = (v.splat(1), *a);
        let odd = v.opaque(v.sub(v.splat(0), v.and(a[0], one)));
        limbs!(i < L, {
            let even = v.add(a[i], v.and(odd, self.p[i]));
            t[i] = v.shr(even, one);
            if i > 0 {
                t[i - 1] = v.add(t[i - 1], v.mul(v.and(even, one), v.splat(1 << (RADIX - 1))));
            }
        });
        t
    }
}
