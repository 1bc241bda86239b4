//! F_2^m in a polynomial basis, and its quadratic extension.

mod extension;
mod general;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod halves;
mod sparse;
mod wide;
mod z127;

use bytemuck::Pod;
use endomul_data::{Coefficient, FieldData, Polynomial};

use super::{Field, Pair, powers};
use crate::backend::Exchange;
use crate::{LaneMask, Mask, Masks, limbs};
pub use extension::BinaryExtension;
pub use general::GeneralBinary;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use halves::Halves;
pub use sparse::Binary;

/// F_2^m or F_2^m(u), with the maps that are linear over F_2.
pub trait BinaryField: Field + Sized {
    /// The degree over F_2^m.
    const DEGREE: usize = 1;

    /// The modulus of F_2^m.
    fn polynomial(&self) -> &'static Polynomial;

    /// Squares each element `count` times. The chains are independent, so they overlap.
    fn sqr_each<const K: usize>(&self, elements: &mut [Self::Elem; K], count: usize);

    /// Stores `value` in `table[put]`, then loads it from `table[get]`, and rewrites the whole table.
    /// Each lane takes its indices from its own byte.
    #[inline(always)]
    fn exchange<T: Pod>(&self, table: &mut [T], value: &mut T, put: u64, get: u64) {
        self.backend().exchange(table, value, (put as u8).into(), (get as u8).into());
    }

    /// Returns `a^(2^m)`.
    #[inline(always)]
    fn conjugate(&self, a: &Self::Elem) -> Self::Elem {
        *a
    }

    /// Multiplies by a public constant.
    #[inline(always)]
    fn scale(&self, a: &Self::Elem, coefficient: &Coefficient) -> Self::Elem {
        match coefficient {
            Coefficient::Zero => self.zero(),
            Coefficient::Dense(words) => self.mul_inline(a, &self.constant(words)),
            _ => *a,
        }
    }

    /// Returns `a (1 + z^n)`, for an `n` from 1 to 63.
    #[inline(always)]
    fn times_binomial(&self, a: &Self::Elem, n: u8) -> Self::Elem {
        let words: [u64; MAX_WORDS] = limbs::to_array(&[1 | 1 << n]);
        self.mul(a, &self.constant(&words[..self.words() / Self::LANES]))
    }

    /// Returns the sum of the products of the pairs in F_2^m(u), by Karatsuba's method. It stands here
    /// since only this field knows how long a reduction can wait.
    #[inline(always)]
    fn extension_dot<const K: usize>(&self, pairs: [[&Pair<Self>; 2]; K]) -> Pair<Self> {
        pairs.into_iter().fold([self.zero(); 2], |[c0, c1], [[a0, a1], [b0, b1]]| {
            let (low, all) = (self.mul(a0, b0), self.mul(&self.add(a0, a1), &self.add(b0, b1)));
            [
                self.add(&self.add(&c0, &low), &self.mul(a1, b1)),
                self.add(&self.add(&c1, &low), &all),
            ]
        })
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
        solve_quadratic(self, e)
    }
}

/// F_2^m itself.
pub trait BaseField: BinaryField {
    /// Returns the field, or `None` if the modulus has another shape.
    fn from_polynomial(polynomial: &'static Polynomial, backend: Self::Backend) -> Option<Self>;

    /// The same, unless the data describes another kind of field.
    #[inline(always)]
    fn from_field(data: &'static FieldData, backend: Self::Backend) -> Option<Self> {
        let FieldData::BinaryField(polynomial) = data else { return None };
        Self::from_polynomial(polynomial, backend)
    }
}

const MAX_WORDS: usize = 16;

/// [`BinaryField::solve_quadratic`], for any modulus.
pub(crate) fn solve_quadratic<F: BinaryField>(f: &F, e: &F::Elem) -> F::Elem {
    let Polynomial { degree, traces, .. } = *f.polynomial();
    if degree % 2 == 1 {
        // The half-trace: the sum of e^(4^i).
        return (0..degree / 2).fold(*e, |sum, _| f.add(&f.sqr_times(&sum, 2), e));
    }
    // IEEE 1363, A.4.7, with a fixed tau of trace 1: the highest such power of z.
    let (mut words, bit) = ([0; MAX_WORDS], limbs::bit_length_vartime(traces) - 1);
    words[bit / 64] = 1 << (bit % 64);
    let tau = f.constant(&words[..f.words() / F::LANES]);
    let (mut root, mut g) = (f.zero(), tau);
    for _ in 1..degree {
        let square = f.sqr(&g);
        (root, g) = (f.mul_add_sqr(&square, e, &root), f.add(&square, &tau));
    }
    root
}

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
fn parity<F: Field>(field: &F, a: &F::Elem, chosen: &[u64]) -> F::Mask {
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
