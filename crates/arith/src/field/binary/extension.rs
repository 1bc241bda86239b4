//! F_2^m(u), with u^2 = u + 1, for an odd m.

use bytemuck::Pod;
use endomul_data::{Coefficient, FieldData, Polynomial};

use super::{BaseField, BinaryField};
use crate::field::{Field, FromData, Pair};

/// The quadratic extension of `F`. An element is (c0, c1), for c0 + c1 u.
#[derive(Clone, Copy)]
pub struct BinaryExtension<F>(pub(super) F);

impl<F: BinaryField> Field for BinaryExtension<F> {
    type Elem = Pair<F>;
    type Mask = F::Mask;
    type Backend = F::Backend;
    const LANES: usize = F::LANES;
    const CARRYLESS: bool = true;

    #[inline(always)]
    fn backend(&self) -> F::Backend {
        self.0.backend()
    }

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.0.enter(body)
    }

    #[inline(always)]
    fn scan<T: Pod>(&self, table: &[T], index: u64) -> T {
        self.0.scan(table, index)
    }

    #[inline(always)]
    fn one(&self) -> Pair<F> {
        [self.0.one(), self.0.zero()]
    }

    #[inline(always)]
    fn add(&self, [a0, a1]: &Pair<F>, [b0, b1]: &Pair<F>) -> Pair<F> {
        [self.0.add(a0, b0), self.0.add(a1, b1)]
    }

    #[inline(always)]
    fn sub(&self, a: &Pair<F>, b: &Pair<F>) -> Pair<F> {
        self.add(a, b)
    }

    #[inline(always)]
    fn mul_inline(&self, a: &Pair<F>, b: &Pair<F>) -> Pair<F> {
        self.0.extension_dot([[a, b]])
    }

    #[inline(always)]
    fn sqr_inline(&self, [a0, a1]: &Pair<F>) -> Pair<F> {
        [self.0.sqr_inline(&self.0.add(a0, a1)), self.0.sqr_inline(a1)]
    }

    #[inline(always)]
    fn mul_add(&self, a: &Pair<F>, b: &Pair<F>, c: &Pair<F>, d: &Pair<F>) -> Pair<F> {
        self.0.extension_dot([[a, b], [c, d]])
    }

    /// The conjugate over the norm.
    #[inline(never)]
    fn invert(&self, a: &Pair<F>) -> Pair<F> {
        let (f, [sum, a1]) = (&self.0, &self.conjugate(a));
        let inverse = f.invert(&f.add(&f.sqr(sum), &f.mul(&a[0], a1)));
        [f.mul(sum, &inverse), f.mul(a1, &inverse)]
    }

    fn sqrt_vartime(&self, a: &Pair<F>) -> Option<Pair<F>> {
        Some(self.sqrt(a))
    }

    fn is_zero(&self, [a0, a1]: &Pair<F>) -> F::Mask {
        self.0.is_zero(a0) & self.0.is_zero(a1)
    }

    #[inline(always)]
    fn select(&self, mask: F::Mask, yes: &Pair<F>, no: &Pair<F>) -> Pair<F> {
        [self.0.select(mask, &yes[0], &no[0]), self.0.select(mask, &yes[1], &no[1])]
    }

    #[inline(always)]
    fn words(&self) -> usize {
        2 * self.0.words()
    }

    #[inline(always)]
    fn constant(&self, words: &[u64]) -> Pair<F> {
        let (c0, c1) = words.split_at(self.0.words() / F::LANES);
        [self.0.constant(c0), self.0.constant(c1)]
    }

    fn import(&self, words: &[u64]) -> Pair<F> {
        let (c0, c1) = words.split_at(self.0.words());
        [self.0.import(c0), self.0.import(c1)]
    }

    fn export(&self, [a0, a1]: &Pair<F>, words: &mut [u64]) {
        let (c0, c1) = words.split_at_mut(self.0.words());
        self.0.export(a0, c0);
        self.0.export(a1, c1);
    }
}

impl<F: BinaryField> BinaryField for BinaryExtension<F> {
    const DEGREE: usize = 2;

    fn polynomial(&self) -> &'static Polynomial {
        self.0.polynomial()
    }

    fn sqr_each<const K: usize>(&self, elements: &mut [Pair<F>; K], count: usize) {
        elements.iter_mut().for_each(|a| (0..count).for_each(|_| *a = self.sqr(a)));
    }

    fn exchange<T: Pod>(&self, table: &mut [T], value: &mut T, put: u64, get: u64) {
        self.0.exchange(table, value, put, get);
    }

    #[inline(always)]
    fn conjugate(&self, [a0, a1]: &Pair<F>) -> Pair<F> {
        [self.0.add(a0, a1), *a1]
    }

    #[inline(always)]
    fn scale(&self, a @ [a0, a1]: &Pair<F>, coefficient: &Coefficient) -> Pair<F> {
        let f = &self.0;
        match *coefficient {
            Coefficient::Zero => self.zero(),
            Coefficient::One => *a,
            Coefficient::CubeRoot(0) => [*a1, f.add(a0, a1)],
            Coefficient::CubeRoot(_) => [f.add(a0, a1), *a0],
            Coefficient::Binomial(n) => [f.times_binomial(a0, n), f.times_binomial(a1, n)],
            Coefficient::Dense(words) => self.mul(a, &self.constant(words)),
        }
    }

    #[inline(never)]
    fn sqrt(&self, a: &Pair<F>) -> Pair<F> {
        self.conjugate(a).map(|c| self.0.sqrt(&c))
    }

    fn is_odd(&self, [a0, _]: &Pair<F>) -> F::Mask {
        self.0.is_odd(a0)
    }

    fn trace(&self, [_, a1]: &Pair<F>) -> F::Mask {
        self.0.trace(a1)
    }

    /// Two half-traces: l1^2 + l1 = e1, and l0^2 + l0 = e0 + l1^2, which the right l1 makes solvable.
    /// If the trace of `e` is 1, this solves for `e` + u.
    #[inline(never)]
    fn solve_quadratic(&self, [e0, e1]: &Pair<F>) -> Pair<F> {
        let (f, root) = (&self.0, self.0.solve_quadratic(e1));
        let l1 = f.select(f.trace(&f.add(&root, e0)), &f.add(&root, &f.one()), &root);
        [f.solve_quadratic(&f.add(e0, &f.sqr(&l1))), l1]
    }
}

impl<F: BaseField> FromData for BinaryExtension<F> {
    #[inline(always)]
    fn from_data(data: &'static FieldData, backend: F::Backend) -> Option<Self> {
        let FieldData::BinaryExtensionField(polynomial) = data else { return None };
        F::from_polynomial(polynomial, backend).map(Self)
    }
}
