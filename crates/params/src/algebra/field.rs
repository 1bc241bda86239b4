//! The fields F_p and F_p^2.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::rc::Rc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{Poly, by_value};

/// F_p, or F_p(i) with i^2 in F_p. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field(Rc<Definition>);

#[derive(Debug, PartialEq, Eq)]
struct Definition {
    p: BigInt,
    /// i^2, as the residue nearest zero, since it is mostly a small negative number.
    nonresidue: Option<BigInt>,
}

/// `c0 + c1 i`, with both in `0..p`. Dividing by zero panics.
#[derive(Clone, PartialEq, Eq)]
pub struct Element {
    c: [BigInt; 2],
    field: Field,
}

impl Field {
    /// F_p, for an odd prime `p`.
    pub fn prime(p: BigInt) -> Self {
        Self(Rc::new(Definition { p, nonresidue: None }))
    }

    /// The extension of F_p by a root of its non-square `nonresidue`.
    pub fn quadratic(nonresidue: &Element) -> Self {
        let (p, n) = (nonresidue.field.p(), &nonresidue.c[0]);
        let nonresidue = Some(if n * 2u8 > *p { n - p } else { n.clone() });
        Self(Rc::new(Definition { p: p.clone(), nonresidue }))
    }

    /// The characteristic.
    pub fn p(&self) -> &BigInt {
        &self.0.p
    }

    /// 1 or 2.
    pub fn degree(&self) -> usize {
        1 + usize::from(self.0.nonresidue.is_some())
    }

    /// The number of elements.
    pub fn size(&self) -> BigInt {
        self.p().pow(self.degree() as u32)
    }

    /// i^2, over F_p^2.
    pub fn nonresidue(&self) -> Option<Element> {
        self.0.nonresidue.clone().map(|n| self.int(n))
    }

    /// The image of an integer.
    pub fn int(&self, n: impl Into<BigInt>) -> Element {
        self.reduce(n.into(), BigInt::zero())
    }

    /// The element with these [`Self::degree`] coordinates, which need not be reduced.
    pub fn element(&self, coordinates: &[BigInt]) -> Element {
        assert_eq!(coordinates.len(), self.degree());
        self.reduce(coordinates[0].clone(), coordinates.get(1).cloned().unwrap_or_default())
    }

    /// Every element once, in a fixed order. Over F_p^2 the elements n + i come first, because
    /// those of F_p are all squares and so make poor trial values.
    pub fn elements(&self) -> impl Iterator<Item = Element> + '_ {
        let size = self.size();
        let indices = (0u64..).map(BigInt::from).take_while(move |n| *n < size);
        indices.map(|n| {
            let (high, low) = n.div_rem(self.p());
            self.reduce(low, high + (self.degree() - 1))
        })
    }

    fn reduce(&self, c0: BigInt, c1: BigInt) -> Element {
        Element { c: [c0, c1].map(|c| c.mod_floor(self.p())), field: self.clone() }
    }
}

impl Element {
    /// The field that holds it.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// `c0`, and over F_p^2 also `c1`.
    pub fn coordinates(&self) -> &[BigInt] {
        &self.c[..self.field.degree()]
    }

    /// Its value in `0..p`, if it lies in F_p.
    pub fn in_base(&self) -> Option<&BigInt> {
        self.c[1].is_zero().then_some(&self.c[0])
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        self.in_base().is_some_and(Zero::is_zero)
    }

    /// Whether it is 1.
    pub fn is_one(&self) -> bool {
        self.in_base().is_some_and(One::is_one)
    }

    /// Whether it has a square root in the field; 0 has.
    pub fn is_square(&self) -> bool {
        self.is_zero() || self.pow(&(self.field.size() >> 1)).is_one()
    }

    /// Its square.
    pub fn square(&self) -> Self {
        self * self
    }

    /// Its cube.
    pub fn cube(&self) -> Self {
        self.square() * self
    }

    /// Its power p.
    pub fn conjugate(&self) -> Self {
        self.field.reduce(self.c[0].clone(), -&self.c[1])
    }

    /// Its inverse, unless it is 0.
    pub fn inverse(&self) -> Option<Self> {
        let invert = |n: &BigInt| n.modinv(self.field.p()).map(|n| self.field.int(n));
        match self.in_base() {
            Some(n) => invert(n),
            None => Some(self.conjugate() * invert(&(self * self.conjugate()).c[0])?),
        }
    }

    /// Its power `exponent`, which is not negative.
    pub fn pow(&self, exponent: &BigInt) -> Self {
        if let Some(n) = self.in_base() {
            return self.field.int(n.modpow(exponent, self.field.p()));
        }
        (0..exponent.bits()).rev().fold(self.field.int(1), |power, bit| {
            if exponent.bit(bit) { power.square() * self } else { power.square() }
        })
    }

    /// The smaller of its square roots, comparing `c0` first. This is the method of Tonelli and
    /// Shanks, which is quadratic in the power of 2 that divides q - 1.
    pub fn sqrt(&self) -> Option<Self> {
        if self.is_zero() || !self.is_square() {
            return self.is_zero().then(|| self.clone());
        }
        let units = self.field.size() - 1u8;
        let twos = units.trailing_zeros().expect("the field has units");
        if twos > 64 {
            return self.roots(2).into_iter().next();
        }
        let odd = units >> twos;
        let power = self.pow(&(&odd >> 1));
        // root^2 = self error, where the order of the error divides 2^(twos - 1).
        let (mut root, mut error) = (&power * self, power.square() * self);
        if !error.is_one() {
            let mut fix = self.field.elements().find(|x| !x.is_square())?.pow(&odd);
            for level in (0..twos - 1).rev() {
                if !(0..level).fold(error.clone(), |x, _| x.square()).is_one() {
                    (root, error) = (root * &fix, error * fix.square());
                }
                fix = fix.square();
            }
        }
        Some(std::cmp::min_by(-&root, root, |a, b| a.c.cmp(&b.c)))
    }

    /// Every `n`-th root in the field.
    pub fn roots(&self, n: usize) -> Vec<Self> {
        (Poly::x(&self.field).pow(n) - Poly::constant(self)).roots()
    }
}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.coordinates().iter().map(|c| format!("{c:#x}")).collect();
        f.write_str(&parts.join(","))
    }
}

impl Add for &Element {
    type Output = Element;
    fn add(self, rhs: Self) -> Element {
        self.field.reduce(&self.c[0] + &rhs.c[0], &self.c[1] + &rhs.c[1])
    }
}

impl Sub for &Element {
    type Output = Element;
    fn sub(self, rhs: Self) -> Element {
        self.field.reduce(&self.c[0] - &rhs.c[0], &self.c[1] - &rhs.c[1])
    }
}

impl Mul for &Element {
    type Output = Element;
    fn mul(self, rhs: Self) -> Element {
        let ([a, b], [c, d]) = (&self.c, &rhs.c);
        match &self.field.0.nonresidue {
            Some(n) => self.field.reduce(a * c + b * d * n, a * d + b * c),
            None => self.field.int(a * c),
        }
    }
}

impl Div for &Element {
    type Output = Element;
    fn div(self, rhs: Self) -> Element {
        Mul::mul(self, rhs.inverse().expect("a divisor is not zero"))
    }
}

by_value!(Element: Add add, Sub sub, Mul mul, Div div);

impl Neg for &Element {
    type Output = Element;
    fn neg(self) -> Element {
        -1 * self
    }
}

impl Neg for Element {
    type Output = Element;
    fn neg(self) -> Element {
        -&self
    }
}

impl Mul<&Element> for i64 {
    type Output = Element;
    fn mul(self, rhs: &Element) -> Element {
        rhs.field.reduce(&rhs.c[0] * self, &rhs.c[1] * self)
    }
}

impl Mul<Element> for i64 {
    type Output = Element;
    fn mul(self, rhs: Element) -> Element {
        self * &rhs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_square_root_is_the_least_root_of_the_polynomial() {
        let prime = |p: u128| Field::prime(p.into());
        let quadratic = [prime(31).int(-1), prime(17).int(3)].map(|n| Field::quadratic(&n));
        for field in [7, 13, 257, (3 << 66) + 1].map(prime).into_iter().chain(quadratic) {
            for x in field.elements().take(1000 / field.p().bits() as usize).chain([field.int(3)]) {
                assert_eq!(x.sqrt(), x.roots(2).into_iter().next(), "{x:?} in {field:?}");
            }
        }
    }
}
