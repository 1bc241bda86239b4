//! The fields F_p and F_p^2.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::rc::Rc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::by_value;
use super::integer::nearest_zero;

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
        let nonresidue = Some(nearest_zero(n, p));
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

    /// The sum of the products of `pairs`, with one reduction for all: those take most of the time.
    pub fn dot<'a>(&self, pairs: impl Iterator<Item = (&'a Element, &'a Element)>) -> Element {
        let [mut low, mut middle, mut high] = [BigInt::ZERO; 3];
        for (Element { c: [a, b], .. }, Element { c: [c, d], .. }) in pairs {
            low += a * c;
            middle += a * d;
            middle += b * c;
            high += b * d;
        }
        if let Some(n) = &self.0.nonresidue {
            low += high * n;
        }
        self.reduce(low, middle)
    }

    fn reduce(&self, c0: BigInt, c1: BigInt) -> Element {
        let p = self.p();
        let residue = |c: BigInt| {
            // A sum or a difference needs no division.
            let c = if c.is_negative() {
                c + p
            } else if c >= *p {
                c - p
            } else {
                c
            };
            if c.is_negative() || c >= *p { c.mod_floor(p) } else { c }
        };
        Element { c: [residue(c0), residue(c1)], field: self.clone() }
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
        // In F_p^2 the squares are the elements whose norm is a square in F_p.
        let norm = if self.field.degree() == 2 { self * self.conjugate() } else { self.clone() };
        self.is_zero() || norm.pow(&(self.field.p() >> 1)).is_one()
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
        self.field.dot([(self, rhs)].into_iter())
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
