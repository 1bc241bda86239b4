//! F_2^m for a modulus with few terms, and a length that is known at compile time.

use bytemuck::Pod;
use endomul_data::{FieldData, Polynomial};

use super::wide::Wide;
use super::{BaseField, BinaryField, MAX_WORDS, invert, solve_quadratic, z127};
use crate::backend::{Backend, Carryless};
use crate::field::{Field, FromData, Pair};
use crate::{Mask, limbs};

/// F_2^m for an m of `N` words, in `V` = ceil(`N`/2) lanes. An element is any polynomial of `N`
/// words, so that reduction moves whole words; only comparison and export reduce it fully.
///
/// z^(64 `N`) reduces to `FOLD` words. With `TRINOMIAL` they are two bits, applied by shifts.
/// `N` = `FOLD` = 2 stands for the modulus z^127 + z^63 + 1, which has formulas of its own.
#[derive(Clone, Copy)]
pub struct Binary<B, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool> {
    polynomial: &'static Polynomial,
    fold: [u64; FOLD],
    backend: B,
}

impl<B: Backend, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool>
    Binary<B, N, V, FOLD, TRINOMIAL>
{
    pub(crate) const IS_Z127: bool = N == FOLD;

    #[inline(always)]
    fn lanes(&self, a: &[[u64; 2]; V]) -> [B::Lane; V] {
        bytemuck::cast(*a)
    }

    /// Returns `a^2`, inside [`Carryless::enter`] of `k`.
    #[inline(always)]
    pub(crate) fn square_on<C: Carryless>(&self, k: C, a: &[C::Lane; V]) -> [C::Lane; V] {
        if const { Self::IS_Z127 } {
            return [z127::square(k, a[0]); V];
        }
        let mut sum = Wide::<C, N>::zero(k);
        sum.add_square(a);
        sum.reduce::<V, FOLD, TRINOMIAL>(&self.fold)
    }

    /// Likewise squares each of `powers` `count` times.
    #[inline(always)]
    pub(crate) fn squares_on<C: Carryless, const K: usize>(
        self,
        k: C,
        mut powers: [[C::Lane; V]; K],
        count: usize,
    ) -> [[C::Lane; V]; K] {
        for _ in 0..count {
            for power in &mut powers {
                *power = self.square_on(k, power);
            }
        }
        powers
    }

    /// Likewise returns the sum of the products of the pairs, with one reduction.
    #[inline(always)]
    pub(crate) fn dot_on<C: Carryless, const K: usize>(
        &self,
        k: C,
        pairs: [[&impl Pod; 2]; K],
    ) -> [C::Lane; V] {
        let mut sum = Wide::<C, N>::zero(k);
        for [a, b] in pairs {
            sum.add_product::<V>(&bytemuck::cast(*a), &bytemuck::cast(*b));
        }
        sum.reduce::<V, FOLD, TRINOMIAL>(&self.fold)
    }

    /// Likewise [`BinaryField::extension_dot`], with two reductions.
    #[inline(always)]
    pub(crate) fn extension_dot_on<C: Carryless, const K: usize>(
        &self,
        k: C,
        pairs: [[&[impl Pod; 2]; 2]; K],
    ) -> [[C::Lane; V]; 2] {
        let (mut low, mut high, mut all) =
            (Wide::<C, N>::zero(k), Wide::<C, N>::zero(k), Wide::<C, N>::zero(k));
        for [a, b] in pairs {
            let [[mut a0, a1], [mut b0, b1]]: [[[C::Lane; V]; 2]; 2] = bytemuck::cast([*a, *b]);
            low.add_product(&a0, &b0);
            high.add_product(&a1, &b1);
            unrolled!(i < V, { (a0[i], b0[i]) = (k.xor(a0[i], a1[i]), k.xor(b0[i], b1[i])) });
            all.add_product(&a0, &b0);
        }
        high.add_all(&low);
        all.add_all(&low);
        [
            high.reduce::<V, FOLD, TRINOMIAL>(&self.fold),
            all.reduce::<V, FOLD, TRINOMIAL>(&self.fold),
        ]
    }

    /// Likewise [`BinaryField::times_binomial`].
    #[inline(always)]
    pub(crate) fn times_binomial_on<C: Carryless>(
        &self,
        k: C,
        a: &[C::Lane; V],
        n: u8,
    ) -> [C::Lane; V] {
        let mut sum = Wide::<C, N>::zero(k);
        sum.add_times_binomial(a, n);
        sum.reduce::<V, FOLD, TRINOMIAL>(&self.fold)
    }

    /// Applies a linear map modulo z^127 + z^63 + 1.
    #[inline(never)]
    fn apply(&self, matrix: &z127::Matrix, a: &[[u64; 2]; V]) -> [[u64; 2]; V] {
        [self.backend.enter(
            #[inline(always)]
            || matrix.apply(a[0]),
        ); V]
    }

    /// [`invert`] with no call between its steps, which all wait for each other.
    #[inline(always)]
    fn invert_z127(&self, a: &[[u64; 2]; V]) -> [[u64; 2]; V] {
        let mut power = *a;
        for count in [1, 3, 7, 15, 31, 63] {
            let shifted = match z127::squarings(count) {
                Some(matrix) => [matrix.apply(power[0]); V],
                None => bytemuck::cast(self.squares_on(self.backend, [self.lanes(&power)], count)),
            };
            power = self.sqr_inline(&self.mul_inline(&shifted, &power));
            if count < 63 {
                power = self.mul_inline(&power, a);
            }
        }
        power
    }

    #[inline(always)]
    fn dot<const K: usize>(&self, pairs: [[&[[u64; 2]; V]; 2]; K]) -> [[u64; 2]; V] {
        self.backend.enter(
            #[inline(always)]
            move || bytemuck::cast(self.dot_on(self.backend, pairs)),
        )
    }

    /// Returns the form of degree below m. The tail is below z^(m - 64), so one pass is enough.
    fn canonical(&self, a: &[[u64; 2]; V]) -> [[u64; 2]; V] {
        let (mut reduced, degree) = (*a, self.polynomial.degree as usize);
        let words = reduced.as_flattened_mut();
        let excess = u128::from(limbs::bits_from(words, degree));
        words[N - 1] &= u64::MAX >> (64 * N - degree);
        for &exponent in self.polynomial.tail {
            let (word, term) = (exponent as usize / 64, excess << (exponent % 64));
            words[word] ^= term as u64;
            words[word + 1] ^= (term >> 64) as u64;
        }
        reduced
    }
}

impl<B: Backend, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool> Field
    for Binary<B, N, V, FOLD, TRINOMIAL>
{
    type Elem = [[u64; 2]; V];
    type Mask = Mask;
    type Backend = B;
    const CARRYLESS: bool = true;

    #[inline(always)]
    fn backend(&self) -> B {
        self.backend
    }

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        // Only for the wider registers, which the portable code lacks.
        if const { B::ASSEMBLY } { self.backend.enter(body) } else { body() }
    }

    #[inline(always)]
    fn one(&self) -> Self::Elem {
        self.import(&[1])
    }

    #[inline(always)]
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        let mut sum = self.lanes(a);
        for (lane, other) in sum.iter_mut().zip(self.lanes(b)) {
            *lane = self.backend.xor(*lane, other);
        }
        bytemuck::cast(sum)
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.add(a, b)
    }

    #[inline(always)]
    fn mul_inline(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.dot([[a, b]])
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &Self::Elem) -> Self::Elem {
        self.backend.enter(
            #[inline(always)]
            move || bytemuck::cast(self.square_on(self.backend, &self.lanes(a))),
        )
    }

    #[inline(always)]
    fn mul_add(
        &self,
        a: &Self::Elem,
        b: &Self::Elem,
        c: &Self::Elem,
        d: &Self::Elem,
    ) -> Self::Elem {
        self.dot([[a, b], [c, d]])
    }

    #[inline(always)]
    fn sqr_times(&self, a: &Self::Elem, count: usize) -> Self::Elem {
        if const { Self::IS_Z127 }
            && let Some(matrix) = z127::squarings(count)
        {
            return self.apply(matrix, a);
        }
        let mut power = [*a];
        self.sqr_each(&mut power, count);
        power[0]
    }

    fn invert(&self, a: &Self::Elem) -> Self::Elem {
        if const { Self::IS_Z127 && B::ASSEMBLY } {
            return entered!(self, self.invert_z127(a));
        }
        invert(self, a)
    }

    fn sqrt_vartime(&self, a: &Self::Elem) -> Option<Self::Elem> {
        Some(self.sqrt(a))
    }

    fn is_zero(&self, a: &Self::Elem) -> Mask {
        limbs::is_zero(self.canonical(a).as_flattened())
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &Self::Elem, no: &Self::Elem) -> Self::Elem {
        let mut chosen = *no;
        for (word, other) in chosen.as_flattened_mut().iter_mut().zip(yes.as_flattened()) {
            *word = mask.select(*other, *word);
        }
        chosen
    }

    #[inline(always)]
    fn import(&self, words: &[u64]) -> Self::Elem {
        core::array::from_fn(|i| [limbs::word(words, 2 * i), limbs::word(words, 2 * i + 1)])
    }

    fn export(&self, a: &Self::Elem, words: &mut [u64]) {
        words.copy_from_slice(self.canonical(a).as_flattened());
    }
}

impl<B: Backend, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool>
    BinaryField for Binary<B, N, V, FOLD, TRINOMIAL>
{
    fn polynomial(&self) -> &'static Polynomial {
        self.polynomial
    }

    #[inline(always)]
    fn times_binomial(&self, a: &Self::Elem, n: u8) -> Self::Elem {
        let k = self.backend;
        k.enter(
            #[inline(always)]
            move || bytemuck::cast(self.times_binomial_on(k, &self.lanes(a), n)),
        )
    }

    #[inline(always)]
    fn extension_dot<const K: usize>(&self, pairs: [[&Pair<Self>; 2]; K]) -> Pair<Self> {
        let k = self.backend;
        k.enter(
            #[inline(always)]
            move || bytemuck::cast(self.extension_dot_on(k, pairs)),
        )
    }

    fn sqrt(&self, a: &Self::Elem) -> Self::Elem {
        if const { Self::IS_Z127 } {
            return [z127::sqrt(a[0]); V];
        }
        self.sqr_times(a, self.polynomial.degree as usize - 1)
    }

    fn solve_quadratic(&self, e: &Self::Elem) -> Self::Elem {
        if const { Self::IS_Z127 } {
            self.apply(&z127::HALF_TRACE, e)
        } else {
            solve_quadratic(self, e)
        }
    }

    #[inline(always)]
    fn sqr_each<const K: usize>(&self, elements: &mut [Self::Elem; K], count: usize) {
        self.backend.enter(
            #[inline(always)]
            move || {
                let powers =
                    self.squares_on::<B, K>(self.backend, bytemuck::cast(*elements), count);
                *elements = bytemuck::cast(powers);
            },
        );
    }
}

impl<B: Backend, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool> BaseField
    for Binary<B, N, V, FOLD, TRINOMIAL>
{
    #[inline(always)]
    fn from_polynomial(polynomial: &'static Polynomial, backend: B) -> Option<Self> {
        const { assert!((FOLD < N || N == 2) && V == N.div_ceil(2) && 2 * V <= MAX_WORDS) };
        let fits = if Self::IS_Z127 {
            polynomial.degree == 127 && polynomial.tail == [63, 0]
        } else if TRINOMIAL {
            polynomial.tail.len() == 2 && polynomial.fold.len() == FOLD && FOLD > 1
        } else {
            polynomial.fold.len() <= FOLD
        };
        (fits && polynomial.degree.div_ceil(64) as usize == N).then(|| Self {
            polynomial,
            fold: limbs::to_array(polynomial.fold),
            backend,
        })
    }
}

impl<B: Backend, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool> FromData
    for Binary<B, N, V, FOLD, TRINOMIAL>
{
    #[inline(always)]
    fn from_data(data: &'static FieldData, backend: B) -> Option<Self> {
        Self::from_field(data, backend)
    }
}
