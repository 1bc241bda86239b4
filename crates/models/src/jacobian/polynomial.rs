//! Short polynomials with public coefficients, for Cantor's algorithm.

use core::cell::Cell;

use endomul_arith::field::Field;
use endomul_arith::{Mask, scratch};

/// The constant term first, and no zero at the top.
pub type Polynomial<'a, F> = &'a [<F as Field>::Elem];

/// Polynomials over a field. Every method is variable time.
pub struct RingVartime<'a, F: Field> {
    f: &'a F,
    /// Where the results go. Over a wide field they would not fit the stack.
    room: Cell<&'a mut [F::Elem]>,
}

/// Lends `job` a ring whose results may have this many `coefficients` in all.
pub fn with_ring<F: Field, T>(
    f: &F,
    coefficients: usize,
    job: impl FnOnce(RingVartime<'_, F>) -> T,
) -> T {
    scratch([coefficients * F::WORDS], |[room]| {
        job(RingVartime { f, room: Cell::new(bytemuck::cast_slice_mut(room)) })
    })
}

impl<'a, F: Field<Mask = Mask>> RingVartime<'a, F> {
    /// Returns a copy of `a`, padded with zeros to `len` coefficients.
    fn padded(&self, a: &[F::Elem], len: usize) -> &'a mut [F::Elem] {
        let (copy, rest) = self.room.take().split_at_mut(len);
        self.room.set(rest);
        copy[..a.len()].copy_from_slice(a);
        copy[a.len()..].fill(self.f.zero());
        copy
    }

    fn trimmed(&self, a: &'a [F::Elem]) -> Polynomial<'a, F> {
        let top = a.iter().rposition(|c| !self.f.is_zero(c).to_bool_vartime());
        &a[..top.map_or(0, |top| top + 1)]
    }

    pub fn of(&self, coefficients: &[F::Elem]) -> Polynomial<'a, F> {
        self.trimmed(self.padded(coefficients, coefficients.len()))
    }

    /// Returns `a + b c`.
    #[inline(never)]
    pub fn add_product(&self, a: &[F::Elem], b: &[F::Elem], c: &[F::Elem]) -> Polynomial<'a, F> {
        let (f, sum) = (self.f, self.padded(a, a.len().max((b.len() + c.len()).saturating_sub(1))));
        for (i, x) in b.iter().enumerate() {
            for (j, y) in c.iter().enumerate() {
                sum[i + j] = f.add(&sum[i + j], &f.mul(x, y));
            }
        }
        self.trimmed(sum)
    }

    pub fn mul(&self, a: &[F::Elem], b: &[F::Elem]) -> Polynomial<'a, F> {
        self.add_product(&[], a, b)
    }

    pub fn neg(&self, a: &[F::Elem]) -> Polynomial<'a, F> {
        let negative = self.padded(a, a.len());
        negative.iter_mut().for_each(|c| *c = self.f.neg(c));
        negative
    }

    /// Returns the constant that makes `a`, which is not zero, monic.
    pub fn normalizer(&self, a: &[F::Elem]) -> [F::Elem; 1] {
        let (f, top) = (self.f, &a[a.len() - 1]);
        [if f.equal(top, &f.one()).to_bool_vartime() { *top } else { f.invert(top) }]
    }

    /// Returns the quotient and the remainder by a monic `b`.
    #[inline(never)]
    pub fn divide(&self, a: &[F::Elem], b: &[F::Elem]) -> [Polynomial<'a, F>; 2] {
        let (f, degree, digits) = (self.f, b.len() - 1, self.padded(a, a.len()));
        for top in (degree..a.len()).rev() {
            for (j, y) in b[..degree].iter().enumerate() {
                let i = top - degree + j;
                digits[i] = f.sub(&digits[i], &f.mul(&digits[top], y));
            }
        }
        let (remainder, quotient) = digits.split_at(degree.min(a.len()));
        [self.trimmed(quotient), self.trimmed(remainder)]
    }

    /// Returns `[d, s, t]`, where d = s `a` + t `b` is the monic gcd of a monic `a` and any `b`.
    pub fn gcd(&self, a: Polynomial<'a, F>, b: Polynomial<'a, F>) -> [Polynomial<'a, F>; 3] {
        let one = self.of(&[self.f.one()]);
        let (mut old, mut new) = ([a, one, &[]], [b, &[], one]);
        while !new[0].is_empty() {
            let normalizer = self.normalizer(new[0]);
            let monic = new.map(|row| self.mul(row, &normalizer));
            let quotient = self.neg(self.divide(old[0], monic[0])[0]);
            new = [0, 1, 2].map(|i| self.add_product(old[i], quotient, monic[i]));
            old = monic;
        }
        old
    }
}
