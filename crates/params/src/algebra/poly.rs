//! Polynomials over a finite field.

use std::ops::{Add, Div, Mul, Rem, Sub};

use num_bigint::BigInt;

use super::{Element, Field, by_value};

/// A polynomial in one variable. Dividing by zero panics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Poly {
    /// The constant term first; the last is not zero.
    coefficients: Vec<Element>,
    field: Field,
}

impl Element {
    /// Every `n`-th root in the field.
    pub fn roots(&self, n: usize) -> Vec<Self> {
        (Poly::x(self.field()).pow(n) - Poly::constant(self)).roots()
    }
}

impl Poly {
    /// The polynomial with these coefficients, the constant term first.
    pub fn new(field: &Field, coefficients: impl IntoIterator<Item = Element>) -> Self {
        let mut coefficients: Vec<_> = coefficients.into_iter().collect();
        while coefficients.pop_if(|c| c.is_zero()).is_some() {}
        Self { coefficients, field: field.clone() }
    }

    /// The constant `c`.
    pub fn constant(c: &Element) -> Self {
        Self::new(c.field(), [c.clone()])
    }

    /// The constant 1.
    pub fn one(field: &Field) -> Self {
        Self::constant(&field.int(1))
    }

    /// The variable.
    pub fn x(field: &Field) -> Self {
        Self::linear(&field.int(0))
    }

    /// `x - root`.
    pub fn linear(root: &Element) -> Self {
        Self::new(root.field(), [-root, root.field().int(1)])
    }

    /// The field of the coefficients.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The coefficients up to the leading one, the constant term first.
    pub fn coefficients(&self) -> &[Element] {
        &self.coefficients
    }

    /// The coefficient of `x^power`.
    pub fn coefficient(&self, power: usize) -> Element {
        self.coefficients.get(power).cloned().unwrap_or_else(|| self.field.int(0))
    }

    /// The coefficient of the highest power.
    pub fn leading(&self) -> Element {
        self.coefficient(self.degree())
    }

    /// The degree; 0 for every constant.
    pub fn degree(&self) -> usize {
        self.coefficients.len().saturating_sub(1)
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        self.coefficients.is_empty()
    }

    /// The value at `x`.
    pub fn at(&self, x: &Element) -> Element {
        self.coefficients.iter().rev().fold(self.field.int(0), |sum, c| sum * x + c)
    }

    /// Applies `f` to each coefficient.
    pub fn map(&self, f: impl Fn(&Element) -> Element) -> Self {
        Self::new(&self.field, self.coefficients.iter().map(f))
    }

    /// Its multiple by `factor`.
    pub fn scale(&self, factor: &Element) -> Self {
        self.map(|c| c * factor)
    }

    /// The derivative.
    pub fn derivative(&self) -> Self {
        Self::new(&self.field, (0i64..).zip(&self.coefficients).skip(1).map(|(n, c)| n * c))
    }

    /// A small power.
    pub fn pow(&self, exponent: usize) -> Self {
        (0..exponent).fold(Self::one(&self.field), |power, _| power * self)
    }

    /// The power `exponent` modulo `modulus`.
    fn pow_mod(&self, exponent: &BigInt, modulus: &Self) -> Self {
        (0..exponent.bits()).rev().fold(Self::one(&self.field), |power, bit| {
            let square = &power * &power % modulus;
            if exponent.bit(bit) { square * self % modulus } else { square }
        })
    }

    /// Its multiple with leading coefficient 1; 0 stays 0.
    pub fn monic(&self) -> Self {
        self.leading().inverse().map_or_else(|| self.clone(), |inverse| self.scale(&inverse))
    }

    /// The quotient and the remainder.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let (leading, lower) = divisor.coefficients.split_last().expect("a divisor is not zero");
        let inverse = if leading.is_one() { None } else { leading.inverse() };
        // From the top down, each coefficient yields a digit of the quotient, then of the rest.
        let (mut rest, n) = (self.coefficients.clone(), lower.len());
        for i in (0..rest.len()).rev() {
            let digits = rest.iter().enumerate().take(i + n + 1).skip(n.max(i + 1));
            let left = &rest[i] - self.field.dot(digits.map(|(j, d)| (d, &lower[i + n - j])));
            rest[i] = match &inverse {
                Some(inverse) if i >= n => left * inverse,
                _ => left,
            };
        }
        let quotient = rest.split_off(n.min(rest.len()));
        (Self::new(&self.field, quotient), Self::new(&self.field, rest))
    }

    /// The monic greatest common divisor.
    pub fn gcd(&self, other: &Self) -> Self {
        if other.is_zero() { self.monic() } else { other.gcd(&(self % other)) }
    }

    /// `[d, s, t]`, where d = s `self` + t `other` is the monic gcd. `self` is not zero.
    pub fn bezout(&self, other: &Self) -> [Self; 3] {
        let (zero, one) = (Self::new(&self.field, []), Self::one(&self.field));
        let mut old = [self.clone(), one.clone(), zero.clone()];
        let mut new = [other.clone(), zero, one];
        while !new[0].is_zero() {
            let quotient = &old[0] / &new[0];
            let next = [0, 1, 2].map(|i| &old[i] - &quotient * &new[i]);
            old = std::mem::replace(&mut new, next);
        }
        let inverse = self.field.int(1) / old[0].leading();
        old.map(|row| row.scale(&inverse))
    }

    /// The inverse modulo `modulus`, if the two are coprime.
    pub fn inverse_mod(&self, modulus: &Self) -> Option<Self> {
        let [gcd, _, inverse] = modulus.bezout(&(self % modulus));
        (gcd.degree() == 0).then_some(inverse)
    }

    /// The distinct roots in the field, in rising order of their coordinates.
    pub fn roots(&self) -> Vec<Element> {
        let is_even = self.coefficients.iter().skip(1).step_by(2).all(Element::is_zero);
        let mut roots: Vec<_> = match &self.coefficients[..] {
            [c, b] => vec![-c / b],
            [c, b, a] => {
                let roots = (b.square() - 4 * a * c).sqrt().into_iter().flat_map(|d| [-&d, d]);
                roots.map(|d| (d - b) / (2 * a)).collect()
            }
            [_, _, _, ..] if is_even => {
                let half = Self::new(&self.field, self.coefficients.iter().step_by(2).cloned());
                half.roots().iter().filter_map(Element::sqrt).flat_map(|x| [-&x, x]).collect()
            }
            _ => {
                let factors = self.fibres(&Self::x(&self.field));
                factors.iter().map(|linear| -linear.coefficient(0)).collect()
            }
        };
        roots.sort_by(|a, b| a.coordinates().cmp(b.coordinates()));
        roots.dedup();
        roots
    }

    /// For each value in the field that `s` takes at roots of `self`, wherever those lie, the
    /// monic factor with those roots. This is the method of Cantor and Zassenhaus, with `s` for x.
    pub fn fibres(&self, s: &Self) -> Vec<Self> {
        let (whole, size) = (self.monic(), self.field.size());
        let mut pending = vec![whole.gcd(&(s.pow_mod(&size, &whole) - s))];
        let (mut fibres, half) = (Vec::new(), size >> 1);
        while let Some(factor) = pending.pop() {
            if factor.degree() == 0 {
                continue;
            }
            let s = s % &factor;
            if s.degree() == 0 {
                fibres.push(factor);
                continue;
            }
            if factor.degree() == 2 {
                // Here s is linear and its values lie in the field, so the roots do too.
                fibres.extend(factor.roots().iter().map(Self::linear));
                continue;
            }
            let part = self.field.elements().find_map(|shift| {
                let character = (&s + Self::constant(&shift)).pow_mod(&half, &factor);
                let part = factor.gcd(&(character - Self::one(&self.field)));
                (1..factor.degree()).contains(&part.degree()).then_some(part)
            });
            let part = part.expect("some shift makes just one of two values a non-zero square");
            pending.extend([factor / &part, part]);
        }
        fibres
    }

    fn product(&self, other: &Self) -> Self {
        let coefficient = |power: usize| {
            let terms = self.coefficients.iter().enumerate().take(power + 1);
            self.field.dot(terms.filter_map(|(i, a)| Some((a, other.coefficients.get(power - i)?))))
        };
        Self::new(&self.field, (0..=self.degree() + other.degree()).map(coefficient))
    }

    fn zip(&self, other: &Self, f: impl Fn(Element, Element) -> Element) -> Self {
        let powers = 0..=self.degree().max(other.degree());
        Self::new(&self.field, powers.map(|n| f(self.coefficient(n), other.coefficient(n))))
    }
}

impl Add for &Poly {
    type Output = Poly;
    fn add(self, rhs: Self) -> Poly {
        self.zip(rhs, Add::add)
    }
}

impl Sub for &Poly {
    type Output = Poly;
    fn sub(self, rhs: Self) -> Poly {
        self.zip(rhs, Sub::sub)
    }
}

impl Mul for &Poly {
    type Output = Poly;
    fn mul(self, rhs: Self) -> Poly {
        self.product(rhs)
    }
}

impl Div for &Poly {
    type Output = Poly;
    fn div(self, rhs: Self) -> Poly {
        self.div_rem(rhs).0
    }
}

impl Rem for &Poly {
    type Output = Poly;
    fn rem(self, rhs: Self) -> Poly {
        self.div_rem(rhs).1
    }
}

by_value!(Poly: Add add, Sub sub, Mul mul, Div div, Rem rem);
