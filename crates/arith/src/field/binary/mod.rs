//! F_2^m in a polynomial basis.

mod general;
mod wide;

use bytemuck::Pod;
use endomul_data::{FieldData, Polynomial};

use super::{Field, FromData, powers};
use crate::backend::{Backend, Carryless, Exchange};
use crate::{LaneMask, Mask, Masks, limbs};
pub use general::GeneralBinary;
use wide::Wide;

/// F_2^m, with the maps that are linear over F_2.
pub trait BinaryField: Field {
    /// The modulus.
    fn polynomial(&self) -> &'static Polynomial;

    /// Squares each element `count` times. The chains are independent, so they overlap.
    fn sqr_each<const K: usize>(&self, elements: &mut [Self::Elem; K], count: usize);

    /// Stores `value` in `table[put]`, then loads it from `table[get]`, and rewrites the whole table.
    /// Each lane takes its indices from its own byte.
    #[inline(always)]
    fn exchange<T: Pod>(&self, table: &mut [T], value: &mut T, put: u64, get: u64) {
        self.backend().exchange(table, value, (put as u8).into(), (get as u8).into());
    }

    /// Returns the square root, which every element has.
    fn sqrt(&self, a: &Self::Elem) -> Self::Elem {
        self.sqr_times(a, self.polynomial().degree as usize - 1)
    }

    /// Whether bit 0 of `a` is set.
    fn is_odd(&self, a: &Self::Elem) -> Self::Mask {
        parity(self, a, &[1])
    }

    /// Whether the trace of `a` is 1.
    fn trace(&self, a: &Self::Elem) -> Self::Mask {
        parity(self, a, self.polynomial().traces)
    }

    /// Returns an l with l^2 + l = `e`, if the trace of `e` is 0. The other is l + 1.
    fn solve_quadratic(&self, e: &Self::Elem) -> Self::Elem {
        let Polynomial { degree, traces, .. } = *self.polynomial();
        if degree % 2 == 1 {
            // The half-trace: the sum of e^(4^i).
            return (0..degree / 2).fold(*e, |sum, _| self.add(&self.sqr_times(&sum, 2), e));
        }
        // IEEE 1363, A.4.7, with a fixed tau of trace 1: the highest such power of z.
        let (mut words, bit) = ([0; MAX_WORDS], limbs::bit_length_vartime(traces) - 1);
        words[bit / 64] = 1 << (bit % 64);
        let tau = self.constant(&words[..self.words() / Self::LANES]);
        let (mut root, mut g) = (self.zero(), tau);
        for _ in 1..degree {
            let square = self.sqr(&g);
            (root, g) = (self.mul_add_sqr(&square, e, &root), self.add(&square, &tau));
        }
        root
    }
}

const MAX_WORDS: usize = 16;

/// Returns a^(2^m - 2).
#[inline(always)]
pub(crate) fn invert<F: BinaryField>(f: &F, a: &F::Elem) -> F::Elem {
    let mut power = *a;
    for (_, count, appends) in powers::ones_chain(f.polynomial().degree as usize - 1) {
        power = f.mul(&f.sqr_times(&power, count), &power);
        if appends {
            power = f.mul(&f.sqr(&power), a);
        }
    }
    f.sqr(&power)
}

/// Whether an odd number of the `chosen` bits of `a` are set.
fn parity<F: Field + ?Sized>(field: &F, a: &F::Elem, chosen: &[u64]) -> F::Mask {
    let (mut words, mut bytes) = ([0; 4 * MAX_WORDS], 0);
    let words = &mut words[..field.words()];
    field.export(a, words);
    for (lane, words) in words.chunks(field.words() / F::LANES).enumerate() {
        let sum = words.iter().zip(chosen).fold(0, |sum, (word, mask)| sum ^ word & mask);
        let odd = Mask::odd([32, 16, 8, 4, 2, 1].iter().fold(sum, |sum, shift| sum ^ sum >> shift));
        bytes |= odd.word() & LaneMask::first_of(F::LANES) << (8 * lane);
    }
    F::Mask::from_bytes(bytes)
}

/// F_2^m for an m of `N` words, in `V` = ceil(`N`/2) lanes. An element is any polynomial of `N`
/// words, so that reduction moves whole words; only comparison and export reduce it fully.
///
/// z^(64 `N`) reduces to `FOLD` words. With `TRINOMIAL` they are two bits, applied by shifts.
#[derive(Clone, Copy)]
pub struct Binary<B, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool> {
    polynomial: &'static Polynomial,
    fold: [u64; FOLD],
    backend: B,
}

impl<B: Backend, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool>
    Binary<B, N, V, FOLD, TRINOMIAL>
{
    #[inline(always)]
    fn lanes(&self, a: &[[u64; 2]; V]) -> [B::Lane; V] {
        bytemuck::cast(*a)
    }

    /// Returns `a^2`, inside [`Carryless::enter`] of `k`.
    #[inline(always)]
    pub(crate) fn square_on<C: Carryless>(&self, k: C, a: &[C::Lane; V]) -> [C::Lane; V] {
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
        let mut power = [*a];
        self.sqr_each(&mut power, count);
        power[0]
    }

    fn invert(&self, a: &Self::Elem) -> Self::Elem {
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

impl<B: Backend, const N: usize, const V: usize, const FOLD: usize, const TRINOMIAL: bool> FromData
    for Binary<B, N, V, FOLD, TRINOMIAL>
{
    #[inline(always)]
    fn from_data(data: &'static FieldData, backend: B) -> Option<Self> {
        const { assert!(FOLD < N && V == N.div_ceil(2) && 2 * V <= MAX_WORDS) };
        let FieldData::BinaryField(polynomial) = data else { return None };
        let fits = if TRINOMIAL {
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
