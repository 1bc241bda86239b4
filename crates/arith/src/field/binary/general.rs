//! F_2^m for any modulus, with its length read at run time.

use endomul_data::{FieldData, Polynomial};

use super::{BaseField, BinaryField, MAX_WORDS};
use crate::backend::Backend;
use crate::field::{Field, FromData};
use crate::{Mask, limbs};

type Elem = [u64; MAX_WORDS];
type Product = [u64; 2 * MAX_WORDS];

/// F_2^m, computed modulo F = z^(64 n) + `fold`, the multiple of the modulus that fills n words.
/// An element is any polynomial of n words.
#[derive(Clone, Copy)]
pub struct GeneralBinary<B> {
    polynomial: &'static Polynomial,
    n: usize,
    backend: B,
}

impl<B: Backend> GeneralBinary<B> {
    /// Adds `a b` to `sum`.
    #[inline(never)]
    fn add_product(&self, sum: &mut Product, a: &[u64], b: &[u64]) {
        let k = self.backend;
        k.enter(
            #[inline(always)]
            || {
                for (i, &factor) in b.iter().enumerate() {
                    let mut carry = 0;
                    for (word, &limb) in sum[i..].iter_mut().zip(a) {
                        let [low, high] =
                            k.words(k.product(k.lane([limb, 0]), k.lane([factor, 0]), 0));
                        (*word, carry) = (*word ^ low ^ carry, high);
                    }
                    sum[i + a.len()] ^= carry;
                }
            },
        );
    }

    /// Barrett's reduction, whose quotient is exact for polynomials.
    fn reduce(&self, mut product: Product) -> Elem {
        let (n, mut estimate) = (self.n, product);
        self.add_product(&mut estimate, &product[n..2 * n], self.polynomial.reciprocal);
        self.add_product(&mut product, &estimate[n..2 * n], self.polynomial.fold);
        limbs::to_array(&product[..n])
    }

    /// Returns the form of degree below m: F is the modulus shifted up, so shift, reduce, and shift back.
    fn canonical(&self, a: &Elem) -> Elem {
        let spare = 64 * self.n - self.polynomial.degree as usize;
        let shifted = self.mul(a, &limbs::to_array(&[1 << spare]));
        core::array::from_fn(|i| limbs::bits_from(&shifted, 64 * i + spare))
    }
}

impl<B: Backend> Field for GeneralBinary<B> {
    type Elem = Elem;
    type Mask = Mask;
    type Backend = B;
    const CARRYLESS: bool = true;

    fn backend(&self) -> B {
        self.backend
    }

    fn words(&self) -> usize {
        self.n.next_multiple_of(2)
    }

    fn constant(&self, words: &[u64]) -> Elem {
        limbs::to_array(words)
    }

    fn one(&self) -> Elem {
        limbs::to_array(&[1])
    }

    fn add(&self, a: &Elem, b: &Elem) -> Elem {
        core::array::from_fn(|i| a[i] ^ b[i])
    }

    fn sub(&self, a: &Elem, b: &Elem) -> Elem {
        self.add(a, b)
    }

    #[inline(never)]
    fn mul_inline(&self, a: &Elem, b: &Elem) -> Elem {
        let mut product = [0; 2 * MAX_WORDS];
        self.add_product(&mut product, &a[..self.n], &b[..self.n]);
        self.reduce(product)
    }

    #[inline(never)]
    fn sqr_inline(&self, a: &Elem) -> Elem {
        let (k, mut product) = (self.backend, [0; 2 * MAX_WORDS]);
        k.enter(
            #[inline(always)]
            || {
                for (pair, &limb) in product.as_chunks_mut().0.iter_mut().zip(&a[..self.n]) {
                    *pair = k.words(k.square(k.lane([limb, 0]), 0));
                }
            },
        );
        self.reduce(product)
    }

    fn invert(&self, a: &Elem) -> Elem {
        super::invert(self, a)
    }

    fn sqrt_vartime(&self, a: &Elem) -> Option<Elem> {
        Some(self.sqrt(a))
    }

    fn is_zero(&self, a: &Elem) -> Mask {
        limbs::is_zero(&self.canonical(a))
    }

    #[inline(never)]
    fn select(&self, mask: Mask, yes: &Elem, no: &Elem) -> Elem {
        self.backend.select(mask, yes, *no)
    }

    fn import(&self, words: &[u64]) -> Elem {
        limbs::to_array(words)
    }

    fn export(&self, a: &Elem, words: &mut [u64]) {
        words.copy_from_slice(&self.canonical(a)[..self.words()]);
    }
}

impl<B: Backend> BinaryField for GeneralBinary<B> {
    fn polynomial(&self) -> &'static Polynomial {
        self.polynomial
    }

    fn sqr_each<const K: usize>(&self, elements: &mut [Elem; K], count: usize) {
        for element in elements {
            (0..count).for_each(|_| *element = self.sqr_inline(element));
        }
    }
}

impl<B: Backend> FromData for GeneralBinary<B> {
    fn from_data(data: &'static FieldData, backend: B) -> Option<Self> {
        Self::from_field(data, backend)
    }
}

impl<B: Backend> BaseField for GeneralBinary<B> {
    fn from_polynomial(polynomial: &'static Polynomial, backend: B) -> Option<Self> {
        let n = polynomial.degree.div_ceil(64) as usize;
        (n <= MAX_WORDS).then_some(Self { polynomial, n, backend })
    }
}
