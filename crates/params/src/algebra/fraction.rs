//! Rational functions.

use super::{Element, Poly};

/// A quotient of coprime polynomials.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    /// The numerator.
    pub num: Poly,
    /// The denominator, which is not zero.
    pub den: Poly,
}

impl Fraction {
    /// `num / den`, in lowest terms.
    pub fn new(num: Poly, den: Poly) -> Self {
        let common = num.gcd(&den);
        Self { num: num / &common, den: den / common }
    }

    /// The degree as a map of the projective line.
    pub fn degree(&self) -> usize {
        self.num.degree().max(self.den.degree())
    }

    /// The value at `x`, unless that is a pole.
    pub fn at(&self, x: &Element) -> Option<Element> {
        Some(self.num.at(x) * self.den.at(x).inverse()?)
    }

    /// The product.
    pub fn times(&self, other: &Self) -> Self {
        Self::new(&self.num * &other.num, &self.den * &other.den)
    }

    /// The derivative.
    pub fn derivative(&self) -> Self {
        let Self { num, den } = self;
        Self::new(num.derivative() * den - num * den.derivative(), den.pow(2))
    }

    /// `self(inner(x))`. Nothing can cancel.
    pub fn of(&self, inner: &Self) -> Self {
        let degree = self.degree();
        let monomials: Vec<_> =
            (0..=degree).map(|i| inner.num.pow(i) * inner.den.pow(degree - i)).collect();
        let substitute = |outer: &Poly| {
            let terms = outer.coefficients().iter().zip(&monomials).map(|(c, m)| m.scale(c));
            terms.fold(Poly::new(outer.field(), []), |sum, term| sum + term)
        };
        Self { num: substitute(&self.num), den: substitute(&self.den) }
    }

    /// Applies `f` to every coefficient. It must keep the two sides coprime.
    pub fn map(&self, f: impl Fn(&Element) -> Element) -> Self {
        Self { num: self.num.map(&f), den: self.den.map(&f) }
    }

    /// Every coefficient of both sides.
    pub fn coefficients(&self) -> impl Iterator<Item = &Element> {
        self.num.coefficients().iter().chain(self.den.coefficients())
    }
}

impl From<Poly> for Fraction {
    fn from(num: Poly) -> Self {
        Self { den: Poly::one(num.field()), num }
    }
}
