//! F_2^m in a polynomial basis.

mod general;
mod wide;

use endomul_data::{FieldData, Polynomial};

use super::{Field, FromData, sqrt};
use crate::backend::Backend;
use crate::{Mask, limbs};
pub use general::GeneralBinary;
use wide::Wide;

/// F_2^m, with the maps that are linear over F_2.
pub trait BinaryField: Field<Mask = Mask> {
    /// The modulus.
    fn polynomial(&self) -> &'static Polynomial;

    /// Squares each element `count` times. The chains are independent, so they overlap.
    fn sqr_each<const K: usize>(&self, elements: &mut [Self::Elem; K], count: usize);

    /// Returns the square root, which every element has.
    fn sqrt(&self, a: &Self::Elem) -> Self::Elem {
        self.sqr_times(a, self.polynomial().degree as usize - 1)
    }

    /// Whether bit 0 of `a` is set.
    fn is_odd(&self, a: &Self::Elem) -> Mask {
        parity(self, a, &[1])
    }

    /// Whether the trace of `a` is 1.
    fn trace(&self, a: &Self::Elem) -> Mask {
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
        let tau = self.import(&words[..self.words()]);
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
fn invert<F: BinaryField>(f: &F, a: &F::Elem) -> F::Elem {
    f.sqr(&sqrt::pow_ones(f, F::sqr_times, a, f.polynomial().degree as usize - 1, |_, _| {}))
}

/// Whether an odd number of the `chosen` bits of `a` are set.
fn parity<F: Field + ?Sized>(field: &F, a: &F::Elem, chosen: &[u64]) -> Mask {
    let mut words = [0; MAX_WORDS];
    field.export(a, &mut words[..field.words()]);
    let sum = words.iter().zip(chosen).fold(0, |sum, (word, mask)| sum ^ word & mask);
    Mask::odd([32, 16, 8, 4, 2, 1].iter().fold(sum, |sum, shift| sum ^ sum >> shift))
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

    #[inline(always)]
    fn reduce(&self, sum: Wide<B, N>) -> [B::Lane; V] {
        sum.reduce::<V, FOLD, TRINOMIAL>(&self.fold)
    }

    #[inline(always)]
    fn square(&self, a: &[B::Lane; V]) -> [B::Lane; V] {
        let mut sum = Wide::zero(self.backend);
        sum.add_square(a);
        self.reduce(sum)
    }

    /// Returns the sum of the products of the pairs, with one reduction.
    #[inline(always)]
    fn dot<const K: usize>(&self, pairs: [[&[[u64; 2]; V]; 2]; K]) -> [[u64; 2]; V] {
        self.backend.enter(
            #[inline(always)]
            move || {
                let mut sum = Wide::zero(self.backend);
                for [a, b] in pairs {
                    sum.add_product(&self.lanes(a), &self.lanes(b));
                }
                bytemuck::cast(self.reduce(sum))
            },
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
            move || bytemuck::cast(self.square(&self.lanes(a))),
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
                let field = *self;
                let mut powers: [[B::Lane; V]; K] = bytemuck::cast(*elements);
                for _ in 0..count {
                    for power in &mut powers {
                        *power = field.square(power);
                    }
                }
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
