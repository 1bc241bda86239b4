//! Evaluates the rational steps of an endomorphism without dividing.

use endomul_arith::field::OddField;
use endomul_data::{Factor, Step};

/// A numerator and a denominator.
pub(super) type Fraction<E> = [E; 2];

/// Returns (u, v) after `steps`. At a pole, a denominator is zero.
pub(super) fn apply<F: OddField>(
    f: &F,
    steps: &[Step],
    mut u: Fraction<F::Elem>,
    mut v: Fraction<F::Elem>,
) -> [Fraction<F::Elem>; 2] {
    for step in steps {
        if step.conjugate {
            [u, v] = [u, v].map(|fraction| fraction.map(|part| f.conjugate(&part)));
        }
        let mut monomials = Monomials::new(f, &u);
        let factor = monomials.evaluate(step.v_num, step.v_den);
        v = [0, 1].map(|i| factor[i].map_or(v[i], |factor| f.mul(&v[i], &factor)));
        u = monomials.evaluate(step.u_num, step.u_den).map(|part| part.unwrap_or(f.one()));
    }
    [u, v]
}

/// The products n^i d^j for u = n/d, each computed when first needed. Which ones are known
/// depends only on the curve.
struct Monomials<'a, F: OddField> {
    f: &'a F,
    values: arrayvec::ArrayVec<F::Elem, 36>,
    /// 1 + the place of n^i d^j in `values`, or 0.
    places: [[u8; 8]; 8],
}

impl<'a, F: OddField> Monomials<'a, F> {
    #[inline(always)]
    fn new(f: &'a F, u: &Fraction<F::Elem>) -> Self {
        let mut monomials = Self { f, values: arrayvec::ArrayVec::new(), places: [[0; 8]; 8] };
        monomials.values.extend([f.one(), u[0], u[1]]);
        (monomials.places[0][0], monomials.places[1][0], monomials.places[0][1]) = (1, 2, 3);
        monomials
    }

    /// Returns the place of n^i d^j in `values`.
    fn place(&mut self, i: usize, j: usize) -> usize {
        if self.places[i][j] == 0 {
            let value = if (i | j) & 1 == 0 {
                let root = self.place(i / 2, j / 2);
                self.f.sqr(&self.values[root])
            } else {
                let known = |(a, b): &(usize, usize)| {
                    self.places[*a][*b] != 0 && self.places[i - a][j - b] != 0
                };
                let (a, b) = (0..=i)
                    .flat_map(|a| (0..=j).map(move |b| (a, b)))
                    .find(known)
                    .unwrap_or(if i % 2 == 1 { (1, 0) } else { (0, 1) });
                let (left, right) = (self.place(a, b), self.place(i - a, j - b));
                self.f.mul(&self.values[left], &self.values[right])
            };
            self.values.push(value);
            self.places[i][j] = self.values.len() as u8;
        }
        usize::from(self.places[i][j] - 1)
    }

    /// Evaluates both polynomials, made homogeneous of one degree. `None` stands for 1.
    fn evaluate(
        &mut self,
        numerator: &[Factor],
        denominator: &[Factor],
    ) -> Fraction<Option<F::Elem>> {
        let (f, degree) = (self.f, numerator.len().max(denominator.len()) - 1);
        [numerator, denominator].map(|polynomial| {
            if degree == 0 && matches!(polynomial, [Factor::Plus(1)]) {
                return None;
            }
            let terms =
                polynomial.iter().enumerate().filter(|(_, c)| !matches!(c, Factor::Plus(0)));
            terms.fold(None, |sum, (i, coefficient)| {
                let place = self.place(i, degree - i);
                let term = f.scale(&self.values[place], coefficient);
                Some(sum.map_or(term, |sum| f.add(&sum, &term)))
            })
        })
    }
}
