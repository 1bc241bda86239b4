//! F_2^m on two or four elements at once, one in each 128 bits of a vector.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use endomul_data::{FieldData, Polynomial};

use super::{CarrylessLanes, Vectors};
use crate::backend::Portable;
use crate::field::{
    BaseField, Binary, BinaryField, Field, FromData, Pair, invert_binary, solve_quadratic,
};
use crate::{LaneMask, limbs};

/// [`Binary`], with an element in each lane of `K`.
#[derive(Clone, Copy)]
pub struct BinaryLanes<K, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool>
{
    single: Binary<Portable, N, V, FOLD, TRINOMIAL>,
    k: K,
}

impl<K: CarrylessLanes, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool>
    BinaryLanes<K, N, V, FOLD, TRINOMIAL>
{
    /// Returns the byte of `word` for each lane, in both of its words.
    #[inline(always)]
    fn bytes(&self, word: u64) -> K::Lane {
        let v = self.k.vectors();
        v.and(v.shr(v.splat(word), K::V::from_fn(|i| 8 * (i / 2) as u64)), v.splat(0xff))
    }

    /// Returns all ones in the lanes where `countdown` has reached zero, and lowers it.
    #[inline(always)]
    fn tick(&self, countdown: &mut K::Lane) -> K::Lane {
        let v = self.k.vectors();
        v.where_zero(core::mem::replace(countdown, v.sub(*countdown, v.splat(1))))
    }

    const IS_Z127: bool = Binary::<Portable, N, V, FOLD, TRINOMIAL>::IS_Z127;

    /// Applies `map` to one lane after another.
    #[inline(always)]
    fn each_lane(a: &[K::Lane; V], map: impl Fn(&[[u64; 2]; V]) -> [[u64; 2]; V]) -> [K::Lane; V] {
        let mut all = *a;
        for lane in 0..Self::LANES {
            for (i, pair) in map(&Self::one_lane(a, lane)).into_iter().enumerate() {
                cast_slice_mut(&mut all)[i * Self::LANES + lane] = pair;
            }
        }
        all
    }

    /// Returns the element in one lane.
    #[inline(always)]
    fn one_lane(a: &[K::Lane; V], lane: usize) -> [[u64; 2]; V] {
        core::array::from_fn(|i| cast_slice(a)[i * Self::LANES + lane])
    }
}

impl<K: CarrylessLanes, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool>
    Field for BinaryLanes<K, N, V, FOLD, TRINOMIAL>
{
    type Elem = [K::Lane; V];
    type Mask = LaneMask;
    type Backend = Portable;
    const LANES: usize = K::V::LANES / 2;
    const CARRYLESS: bool = true;

    fn backend(&self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.k.enter(body)
    }

    #[inline(always)]
    fn one(&self) -> Self::Elem {
        self.constant(self.single.one().as_flattened())
    }

    #[inline(always)]
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        entered!(self, {
            let mut sum = *a;
            unrolled!(i < V, { sum[i] = self.k.xor(a[i], b[i]) });
            sum
        })
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.add(a, b)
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
        entered!(self, self.single.dot_on(self.k, [[a, b]]))
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &Self::Elem) -> Self::Elem {
        entered!(self, self.single.square_on(self.k, a))
    }

    #[inline(always)]
    fn mul_add(
        &self,
        a: &Self::Elem,
        b: &Self::Elem,
        c: &Self::Elem,
        d: &Self::Elem,
    ) -> Self::Elem {
        entered!(self, self.single.dot_on(self.k, [[a, b], [c, d]]))
    }

    #[inline(always)]
    fn sqr_times(&self, a: &Self::Elem, count: usize) -> Self::Elem {
        let mut power = [*a];
        self.sqr_each(&mut power, count);
        power[0]
    }

    #[inline(never)]
    fn invert(&self, a: &Self::Elem) -> Self::Elem {
        invert_binary(self, a)
    }

    fn sqrt_vartime(&self, a: &Self::Elem) -> Option<Self::Elem> {
        Some(self.sqrt(a))
    }

    #[inline(never)]
    fn is_zero(&self, a: &Self::Elem) -> LaneMask {
        let mut zero = [crate::Mask::NO; 4];
        for (lane, zero) in zero.iter_mut().enumerate().take(Self::LANES) {
            *zero = self.single.is_zero(&Self::one_lane(a, lane));
        }
        LaneMask::from_lanes(Self::LANES, |lane| zero[lane])
    }

    #[inline(always)]
    fn select(&self, mask: LaneMask, yes: &Self::Elem, no: &Self::Elem) -> Self::Elem {
        entered!(self, {
            let (mask, mut chosen) = (self.k.vectors().where_zero(self.bytes(!mask.word())), *no);
            unrolled!(i < V, { chosen[i] = self.k.blend(mask, yes[i], no[i]) });
            chosen
        })
    }

    /// An entry is made of elements.
    #[inline(always)]
    fn scan<T: Pod>(&self, table: &[T], indices: u64) -> T {
        entered!(self, {
            let (v, mut found) = (self.k.vectors(), [T::zeroed()]);
            for (j, element) in cast_slice_mut(&mut found).iter_mut().enumerate() {
                let (mut sum, mut countdown) = (self.zero(), self.bytes(indices));
                for entry in table {
                    let here = self.tick(&mut countdown);
                    let entry: &Self::Elem = &cast_slice(core::slice::from_ref(entry))[j];
                    unrolled!(i < V, { sum[i] = v.xor_and(sum[i], here, entry[i]) });
                }
                *element = sum;
            }
            found[0]
        })
    }

    /// Those of all lanes, one polynomial after another.
    fn words(&self) -> usize {
        Self::WORDS
    }

    /// A constant is one polynomial, for all lanes.
    #[inline(always)]
    fn constant(&self, words: &[u64]) -> Self::Elem {
        entered!(self, {
            let (single, mut all) = (self.single.constant(words), self.zero());
            unrolled!(i < V, { all[i] = self.k.lane(single[i]) });
            all
        })
    }

    #[inline(never)]
    fn import(&self, words: &[u64]) -> Self::Elem {
        let mut all = self.zero();
        for (at, pair) in cast_slice_mut::<_, [u64; 2]>(&mut all).iter_mut().enumerate() {
            let first = 2 * (at % Self::LANES * V + at / Self::LANES);
            *pair = [limbs::word(words, first), limbs::word(words, first + 1)];
        }
        all
    }

    #[inline(never)]
    fn export(&self, a: &Self::Elem, words: &mut [u64]) {
        for (lane, words) in words.chunks_mut(2 * V).enumerate() {
            self.single.export(&Self::one_lane(a, lane), words);
        }
    }
}

impl<K: CarrylessLanes, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool>
    BinaryField for BinaryLanes<K, N, V, FOLD, TRINOMIAL>
{
    fn polynomial(&self) -> &'static Polynomial {
        self.single.polynomial()
    }

    #[inline(always)]
    fn times_binomial(&self, a: &Self::Elem, n: u8) -> Self::Elem {
        entered!(self, self.single.times_binomial_on(self.k, a, n))
    }

    #[inline(always)]
    fn extension_dot<const C: usize>(&self, pairs: [[&Pair<Self>; 2]; C]) -> Pair<Self> {
        entered!(self, self.single.extension_dot_on(self.k, pairs))
    }

    fn sqrt(&self, a: &Self::Elem) -> Self::Elem {
        if const { Self::IS_Z127 } {
            return Self::each_lane(a, |a| self.single.sqrt(a));
        }
        self.sqr_times(a, self.polynomial().degree as usize - 1)
    }

    fn solve_quadratic(&self, e: &Self::Elem) -> Self::Elem {
        if const { Self::IS_Z127 } {
            return Self::each_lane(e, |e| self.single.solve_quadratic(e));
        }
        solve_quadratic(self, e)
    }

    #[inline(always)]
    fn sqr_each<const C: usize>(&self, elements: &mut [Self::Elem; C], count: usize) {
        entered!(self, *elements = self.single.squares_on(self.k, *elements, count));
    }

    /// An entry is made of elements. One at a time fits the registers.
    #[inline(always)]
    fn exchange<T: Pod>(&self, table: &mut [T], value: &mut T, put: u64, get: u64) {
        let (k, v) = (self.k, self.k.vectors());
        entered!(self, {
            let elements: &mut [Self::Elem] = cast_slice_mut(core::slice::from_mut(value));
            for (j, element) in elements.iter_mut().enumerate() {
                let (stored, mut found) = (*element, self.zero());
                let (mut put, mut get) = (self.bytes(put), self.bytes(get));
                for entry in &mut *table {
                    let (put, get) = (self.tick(&mut put), self.tick(&mut get));
                    let entry: &mut Self::Elem =
                        &mut cast_slice_mut(core::slice::from_mut(entry))[j];
                    unrolled!(i < V, {
                        // The compiler would make a masked store of a blend that it can see.
                        entry[i] = v.opaque(k.blend(put, stored[i], entry[i]));
                        found[i] = k.blend(get, entry[i], found[i]);
                    });
                }
                *element = found;
            }
        });
    }
}

impl<K: CarrylessLanes, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool>
    FromData for BinaryLanes<K, N, V, FOLD, TRINOMIAL>
{
    #[inline(always)]
    fn from_data(data: &'static FieldData, _: Portable) -> Option<Self> {
        Self::from_field(data, Portable)
    }
}

impl<K: CarrylessLanes, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool>
    BaseField for BinaryLanes<K, N, V, FOLD, TRINOMIAL>
{
    /// It also fails if the CPU lacks the instructions.
    #[inline(always)]
    fn from_polynomial(polynomial: &'static Polynomial, _: Portable) -> Option<Self> {
        Some(Self { single: Binary::from_polynomial(polynomial, Portable)?, k: K::detect()? })
    }
}
