//! What the fields of odd characteristic add to [`Field`].

use endomul_data::{Factor, FieldData, Prime};

use super::{Elementwise, Field, FromData};
use crate::Masks;

/// F_p or F_p^2, for an odd p.
pub trait OddField: Field + Sized {
    /// The degree over F_p.
    const DEGREE: usize;

    /// Returns `a/2`.
    fn half(&self, a: &Self::Elem) -> Self::Elem;

    /// Returns `3 a/2`.
    #[inline(always)]
    fn three_halves(&self, a: &Self::Elem) -> Self::Elem {
        self.add(&self.half(a), a)
    }

    /// [`Field::sqr_times`], for a public `a`.
    #[inline(always)]
    fn sqr_times_vartime(&self, a: &Self::Elem, count: usize) -> Self::Elem {
        self.sqr_times(a, count)
    }

    /// Returns `a^p`.
    #[inline(always)]
    fn conjugate(&self, a: &Self::Elem) -> Self::Elem {
        *a
    }

    /// Multiplies by a constant of F_p, in internal form.
    #[inline(always)]
    fn mul_base(&self, a: &Self::Elem, factor: &[u64]) -> Self::Elem {
        self.mul(a, &self.constant(factor))
    }

    /// Multiplies by a public constant.
    #[inline(never)]
    fn scale(&self, a: &Self::Elem, factor: &Factor) -> Self::Elem {
        let (small, negative) = match *factor {
            Factor::Base(words) => return self.mul_base(a, words),
            Factor::Full(words) => return self.mul(a, &self.constant(words)),
            Factor::Plus(small) => (small, false),
            Factor::Minus(small) => (small, true),
        };
        let product = self.times(a, small);
        if negative { self.neg(&product) } else { product }
    }

    /// Multiplies by a small public integer, with additions alone.
    #[inline(always)]
    fn times(&self, a: &Self::Elem, small: u8) -> Self::Elem {
        let Some(top) = small.checked_ilog2() else { return self.zero() };
        let mut product = *a;
        for bit in (0..top).rev() {
            product = self.double(&product);
            if small >> bit & 1 == 1 {
                product = self.add(&product, a);
            }
        }
        product
    }

    /// F_p, behind a table of functions.
    fn prime_field(&self) -> &dyn Elementwise {
        self
    }

    /// The prime, if this is F_p(i) with i^2 = -1.
    #[inline(always)]
    fn complex_prime(&self) -> Option<&'static Prime> {
        None
    }
}

/// An element of a quadratic extension, as (c0, c1).
pub type Pair<F> = [<F as Field>::Elem; 2];

/// F_p, with the products of F_p(i) for i^2 = -1, since only the base field knows how long a
/// reduction can wait.
pub trait PrimeField: OddField {
    /// Returns the field, or `None` if the prime has another shape.
    fn from_prime(prime: &'static Prime, backend: Self::Backend) -> Option<Self>;

    /// The prime.
    fn prime(&self) -> &'static Prime;

    /// Returns a square root of `a` in each lane that has one, and which lanes those are.
    fn roots_vartime(&self, a: &Self::Elem) -> (Self::Elem, Self::Mask) {
        let root = self.sqrt_vartime(a);
        (root.unwrap_or(*a), Self::Mask::from_bytes(root.is_some().into()))
    }

    /// [`OddField::scale`], perhaps unreduced. The result may only be the one such factor of a sum of
    /// two products.
    #[inline(always)]
    fn scale_loose(&self, a: &Self::Elem, factor: &Factor) -> Self::Elem {
        self.scale(a, factor)
    }

    /// Returns `a + b`.
    #[inline(always)]
    fn pair_add(&self, [a0, a1]: &Pair<Self>, [b0, b1]: &Pair<Self>) -> Pair<Self> {
        [self.add(a0, b0), self.add(a1, b1)]
    }

    /// Returns `a - b`.
    #[inline(always)]
    fn pair_sub(&self, [a0, a1]: &Pair<Self>, [b0, b1]: &Pair<Self>) -> Pair<Self> {
        [self.sub(a0, b0), self.sub(a1, b1)]
    }

    /// Returns `a b`: four products, two reductions.
    #[inline(always)]
    fn complex_mul(&self, a: &Pair<Self>, b: &Pair<Self>) -> Pair<Self> {
        schoolbook_mul(self, a, b)
    }

    /// Returns `a^2`: two products.
    #[inline(always)]
    fn complex_sqr(&self, [a0, a1]: &Pair<Self>) -> Pair<Self> {
        [
            self.mul_inline(&self.add(a0, a1), &self.sub(a0, a1)),
            self.mul_inline(&self.double(a0), a1),
        ]
    }

    /// Returns `a b + c d`, or `a b + c^2` without `d`.
    #[inline(always)]
    fn complex_mul_add(
        &self,
        a: &Pair<Self>,
        b: &Pair<Self>,
        c: &Pair<Self>,
        d: Option<&Pair<Self>>,
    ) -> Pair<Self> {
        let first = self.complex_mul(a, b);
        let second = match d {
            Some(d) => self.complex_mul(c, d),
            None => self.complex_sqr(c),
        };
        self.pair_add(&first, &second)
    }
}

#[inline(always)]
pub(super) fn schoolbook_mul<F: PrimeField>(
    f: &F,
    [a0, a1]: &Pair<F>,
    [b0, b1]: &Pair<F>,
) -> Pair<F> {
    [f.mul_add(a0, b0, &f.neg(a1), b1), f.mul_add(a0, b1, a1, b0)]
}

impl<F: PrimeField> FromData for F {
    #[inline(always)]
    fn from_data(data: &'static FieldData, backend: F::Backend) -> Option<Self> {
        let FieldData::PrimeField(prime) = data else { return None };
        Self::from_prime(prime, backend)
    }
}
