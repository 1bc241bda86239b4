//! F_p^2.

use bytemuck::Pod;
use endomul_data::{Factor, FieldData, Prime};

use super::{Elementwise, Field, FromData, OddField, Pair, PrimeField, inline_if};
use crate::Masks;
use crate::backend::Backend;
use crate::lanes::Transposer;

/// F_p(i). `COMPLEX` says that i^2 = -1, which has faster products than other non-residues.
/// In lanes that is tested at run time instead, since a product is long beside the test.
#[derive(Clone, Copy)]
pub struct Quadratic<F, const COMPLEX: bool> {
    base: F,
    nonresidue: &'static Factor,
}

impl<F: PrimeField, const COMPLEX: bool> Quadratic<F, COMPLEX> {
    /// In one limb, or two with assembly, an operation is short enough to expand in place.
    const NARROW: bool = F::WORDS == 1 || F::Backend::ASSEMBLY && F::WORDS == 2;

    const INLINE: bool = Self::NARROW && COMPLEX;

    /// Returns the field over the F_p that `base` makes, or `None` if the data has another shape.
    #[inline(always)]
    pub fn over(
        data: &'static FieldData,
        base: impl FnOnce(&'static Prime) -> Option<F>,
    ) -> Option<Self> {
        let FieldData::QuadraticField { base: prime, nonresidue } = data else { return None };
        (!COMPLEX || matches!(nonresidue, Factor::Minus(1)))
            .then_some(Self { base: base(prime)?, nonresidue })
    }

    /// F_p.
    #[inline(always)]
    pub fn base(&self) -> &F {
        &self.base
    }

    #[inline(always)]
    fn is_complex(&self) -> bool {
        COMPLEX || F::LANES > 1 && matches!(self.nonresidue, Factor::Minus(1))
    }

    #[inline(always)]
    fn product(&self, a: &Pair<F>, b: &Pair<F>) -> Pair<F> {
        let f = &self.base;
        if self.is_complex() {
            return f.complex_mul(a, b);
        }
        let ([a0, a1], [b0, b1]) = (a, b);
        inline_if!(F::LANES == 1, {
            [f.mul_add(a0, b0, &f.scale_loose(a1, self.nonresidue), b1), f.mul_add(a0, b1, a1, b0)]
        })
    }

    #[inline(always)]
    fn square(&self, a: &Pair<F>) -> Pair<F> {
        let (f, [a0, a1]) = (&self.base, a);
        if self.is_complex() {
            f.complex_sqr(a)
        } else if const { F::LANES > 1 } {
            self.mul(a, a)
        } else {
            [
                f.mul_add_sqr(&f.scale_loose(a1, self.nonresidue), a1, a0),
                f.mul_inline(&f.double(a0), a1),
            ]
        }
    }

    /// Lanes do without this: their product is a call already, and a second would copy its result.
    #[inline(never)]
    fn called_product(&self, a: &Pair<F>, b: &Pair<F>) -> Pair<F> {
        self.product(a, b)
    }

    #[inline(never)]
    fn called_square(&self, a: &Pair<F>) -> Pair<F> {
        self.square(a)
    }

    fn norm(&self, [a0, a1]: &Pair<F>) -> F::Elem {
        let f = &self.base;
        f.sub(&f.sqr(a0), &f.scale(&f.sqr(a1), self.nonresidue))
    }
}

impl<F: PrimeField, const COMPLEX: bool> Field for Quadratic<F, COMPLEX> {
    type Elem = Pair<F>;
    type Mask = F::Mask;
    type Backend = F::Backend;

    const LANES: usize = F::LANES;
    const TRANSPOSER: Transposer = F::TRANSPOSER;

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.base.enter(body)
    }

    #[inline(always)]
    fn scan<T: Pod>(&self, table: &[T], index: u64) -> T {
        self.base.scan(table, index)
    }

    #[inline(always)]
    fn pack<T: Pod>(&self, table: &mut [T]) {
        self.base.pack(table);
    }

    #[inline(always)]
    fn scan_packed<T: Pod>(&self, table: &[T], index: u64) -> T {
        self.base.scan_packed(table, index)
    }

    #[inline(always)]
    fn assign_if(&self, mask: F::Mask, [a0, a1]: &mut Pair<F>, [b0, b1]: &Pair<F>) {
        self.base.assign_if(mask, a0, b0);
        self.base.assign_if(mask, a1, b1);
    }

    #[inline(always)]
    fn sub_twice(&self, a: &Pair<F>, b: &Pair<F>) -> Pair<F> {
        match F::LANES {
            1 => self.sub(a, &self.double(b)),
            _ => [self.base.sub_twice(&a[0], &b[0]), self.base.sub_twice(&a[1], &b[1])],
        }
    }

    #[inline(always)]
    fn backend(&self) -> F::Backend {
        self.base.backend()
    }

    #[inline(always)]
    fn one(&self) -> Pair<F> {
        [self.base.one(), self.base.zero()]
    }

    #[inline(always)]
    fn add(&self, a: &Pair<F>, b: &Pair<F>) -> Pair<F> {
        inline_if!(Self::NARROW || F::LANES > 1, self.base.pair_add(a, b))
    }

    #[inline(always)]
    fn sub(&self, a: &Pair<F>, b: &Pair<F>) -> Pair<F> {
        inline_if!(Self::NARROW || F::LANES > 1, self.base.pair_sub(a, b))
    }

    #[inline(always)]
    fn neg(&self, [a0, a1]: &Pair<F>) -> Pair<F> {
        [self.base.neg(a0), self.base.neg(a1)]
    }

    #[inline(always)]
    fn mul(&self, a: &Pair<F>, b: &Pair<F>) -> Pair<F> {
        if const { F::LANES > 1 } { self.product(a, b) } else { self.called_product(a, b) }
    }

    #[inline(always)]
    fn sqr(&self, a: &Pair<F>) -> Pair<F> {
        if const { F::LANES > 1 } { self.square(a) } else { self.called_square(a) }
    }

    #[inline(always)]
    fn mul_inline(&self, a: &Pair<F>, b: &Pair<F>) -> Pair<F> {
        if const { Self::INLINE } { self.product(a, b) } else { self.mul(a, b) }
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &Pair<F>) -> Pair<F> {
        if const { Self::INLINE } { self.square(a) } else { self.sqr(a) }
    }

    #[inline(always)]
    fn mul_add(&self, a: &Pair<F>, b: &Pair<F>, c: &Pair<F>, d: &Pair<F>) -> Pair<F> {
        if const { !COMPLEX } {
            return self.add(&self.mul(a, b), &self.mul(c, d));
        }
        inline_if!(Self::INLINE, self.base.complex_mul_add(a, b, c, Some(d)))
    }

    #[inline(always)]
    fn mul_add_sqr(&self, a: &Pair<F>, b: &Pair<F>, c: &Pair<F>) -> Pair<F> {
        if const { !COMPLEX } {
            return self.add(&self.mul(a, b), &self.sqr(c));
        }
        inline_if!(Self::INLINE, self.base.complex_mul_add(a, b, c, None))
    }

    #[inline(always)]
    fn hadamard(&self, [x, y, z, t]: [&Pair<F>; 4]) -> [Pair<F>; 4] {
        let [x0, y0, z0, t0] = self.base.hadamard([&x[0], &y[0], &z[0], &t[0]]);
        let [x1, y1, z1, t1] = self.base.hadamard([&x[1], &y[1], &z[1], &t[1]]);
        [[x0, x1], [y0, y1], [z0, z1], [t0, t1]]
    }

    fn invert(&self, a: &Pair<F>) -> Pair<F> {
        let f = &self.base;
        let inverse = f.invert(&self.norm(a));
        [f.mul(&a[0], &inverse), f.neg(&f.mul(&a[1], &inverse))]
    }

    fn sqrt_vartime(&self, a: &Pair<F>) -> Option<Pair<F>> {
        let (f, [a0, a1]) = (&self.base, a);
        let real = f.is_zero(a1);
        if real.all_vartime() {
            // Exactly one of a0 and a0/i^2 is a square in F_p.
            return f.sqrt_vartime(a0).map(|root| [root, f.zero()]).or_else(|| {
                let quotient = f.mul(a0, &f.invert(&f.scale(&f.one(), self.nonresidue)));
                Some([f.zero(), f.sqrt_vartime(&quotient)?])
            });
        }
        // The root (x0, x1) has x0^2 = (a0 +- sqrt(norm))/2 and 2 x0 x1 = a1.
        let n = f.sqrt_vartime(&self.norm(a)).filter(|_| !real.any_vartime())?;
        let (mut x0, found) = f.roots_vartime(&f.half(&f.add(a0, &n)));
        if !found.all_vartime() {
            let (other, instead) = f.roots_vartime(&f.half(&f.sub(a0, &n)));
            x0 = (found | instead).all_vartime().then(|| f.select(found, &x0, &other))?;
        }
        Some([x0, f.mul(a1, &f.invert(&f.double(&x0)))])
    }

    fn is_zero(&self, [a0, a1]: &Pair<F>) -> F::Mask {
        self.base.is_zero(a0) & self.base.is_zero(a1)
    }

    #[inline(always)]
    fn select(&self, mask: F::Mask, yes: &Pair<F>, no: &Pair<F>) -> Pair<F> {
        [self.base.select(mask, &yes[0], &no[0]), self.base.select(mask, &yes[1], &no[1])]
    }

    #[inline(always)]
    fn words(&self) -> usize {
        2 * self.base.words()
    }

    #[inline(always)]
    fn constant(&self, words: &[u64]) -> Pair<F> {
        let (c0, c1) = words.split_at(self.base.words() / F::LANES);
        [self.base.constant(c0), self.base.constant(c1)]
    }

    fn import(&self, words: &[u64]) -> Pair<F> {
        let (c0, c1) = words.split_at(self.base.words());
        [self.base.import(c0), self.base.import(c1)]
    }

    fn export(&self, [a0, a1]: &Pair<F>, words: &mut [u64]) {
        let (c0, c1) = words.split_at_mut(self.base.words());
        self.base.export(a0, c0);
        self.base.export(a1, c1);
    }
}

impl<F: PrimeField, const COMPLEX: bool> OddField for Quadratic<F, COMPLEX> {
    const DEGREE: usize = 2;

    #[inline(always)]
    fn half(&self, [a0, a1]: &Pair<F>) -> Pair<F> {
        [self.base.half(a0), self.base.half(a1)]
    }

    #[inline(always)]
    fn three_halves(&self, a: &Pair<F>) -> Pair<F> {
        match F::LANES {
            1 => self.add(&self.half(a), a),
            _ => [self.base.three_halves(&a[0]), self.base.three_halves(&a[1])],
        }
    }

    #[inline(always)]
    fn conjugate(&self, [a0, a1]: &Pair<F>) -> Pair<F> {
        [*a0, self.base.neg(a1)]
    }

    #[inline(always)]
    fn mul_base(&self, [a0, a1]: &Pair<F>, factor: &[u64]) -> Pair<F> {
        [self.base.mul_base(a0, factor), self.base.mul_base(a1, factor)]
    }

    fn prime_field(&self) -> &dyn Elementwise {
        &self.base
    }

    #[inline(always)]
    fn complex_prime(&self) -> Option<&'static Prime> {
        COMPLEX.then(|| self.base.prime())
    }
}

impl<F: PrimeField, const COMPLEX: bool> FromData for Quadratic<F, COMPLEX> {
    #[inline(always)]
    fn from_data(data: &'static FieldData, backend: F::Backend) -> Option<Self> {
        // The faster form takes every curve that it can.
        let fits =
            |field: &Self| F::LANES > 1 || COMPLEX == matches!(field.nonresidue, Factor::Minus(1));
        Self::over(data, |prime| F::from_prime(prime, backend)).filter(fits)
    }
}
