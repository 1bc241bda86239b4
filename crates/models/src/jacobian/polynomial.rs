//! Short polynomials with public coefficients, for Cantor's algorithm.

use arrayvec::ArrayVec;
use endomul_arith::Mask;
use endomul_arith::field::Field;

/// The constant term first, and no zero at the top. Cantor's algorithm reaches degree 6.
pub type Polynomial<F> = ArrayVec<<F as Field>::Elem, 8>;

/// Polynomials over a field. Every method is variable time.
pub struct RingVartime<'a, F>(pub &'a F);

impl<F: Field<Mask = Mask>> RingVartime<'_, F> {
    pub fn of(&self, coefficients: &[F::Elem]) -> Polynomial<F> {
        let top = coefficients.iter().rposition(|c| !self.0.is_zero(c).to_bool_vartime());
        coefficients[..top.map_or(0, |top| top + 1)].iter().copied().collect()
    }

    /// Returns `a + b c`.
    #[inline(never)]
    pub fn add_product(&self, a: &[F::Elem], b: &[F::Elem], c: &[F::Elem]) -> Polynomial<F> {
        let f = self.0;
        let mut sum = [f.zero(); 8];
        sum[..a.len()].copy_from_slice(a);
        for (i, x) in b.iter().enumerate() {
            for (j, y) in c.iter().enumerate() {
                sum[i + j] = f.add(&sum[i + j], &f.mul(x, y));
            }
        }
        self.of(&sum[..a.len().max(b.len() + c.len()).min(8)])
    }

    pub fn mul(&self, a: &[F::Elem], b: &[F::Elem]) -> Polynomial<F> {
        self.add_product(&[], a, b)
    }

    pub fn neg(&self, a: &[F::Elem]) -> Polynomial<F> {
        a.iter().map(|c| self.0.neg(c)).collect()
    }

    /// Returns the constant that makes `a`, which is not zero, monic.
    pub fn normalizer(&self, a: &[F::Elem]) -> [F::Elem; 1] {
        let (f, top) = (self.0, &a[a.len() - 1]);
        [if f.equal(top, &f.one()).to_bool_vartime() { *top } else { f.invert(top) }]
    }

    /// Returns the quotient and the remainder by a monic `b`.
    #[inline(never)]
    pub fn divide(&self, a: &[F::Elem], b: &[F::Elem]) -> [Polynomial<F>; 2] {
        let (f, degree) = (self.0, b.len() - 1);
        let mut digits: Polynomial<F> = a.iter().copied().collect();
        for top in (degree..a.len()).rev() {
            for (j, y) in b[..degree].iter().enumerate() {
                let i = top - degree + j;
                digits[i] = f.sub(&digits[i], &f.mul(&digits[top], y));
            }
        }
        let (remainder, quotient) = digits.split_at(degree.min(a.len()));
        [self.of(quotient), self.of(remainder)]
    }

    /// Returns `[d, s, t]`, where d = s `a` + t `b` is the monic gcd of a monic `a` and any `b`.
    pub fn gcd(&self, a: &[F::Elem], b: &[F::Elem]) -> [Polynomial<F>; 3] {
        let (zero, one) = (self.of(&[]), self.of(&[self.0.one()]));
        let mut old = [self.of(a), one.clone(), zero.clone()];
        let mut new = [self.of(b), zero, one];
        while !new[0].is_empty() {
            let normalizer = self.normalizer(&new[0]);
            let monic = new.map(|row| self.mul(&row, &normalizer));
            let quotient = self.neg(&self.divide(&old[0], &monic[0])[0]);
            new = [0, 1, 2].map(|i| self.add_product(&old[i], &quotient, &monic[i]));
            old = monic;
        }
        old
    }
}
