//! Schoolbook fields on big integers. They share nothing with the library.

use std::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::BigUint;

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Prime(BigUint),
    /// p, and i^2.
    Quadratic(BigUint, BigUint),
    /// The modulus, as bits.
    Binary(BigUint),
    /// That of F_2^m(u), with u^2 = u + 1.
    BinaryExtension(BigUint),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Element {
    pub field: &'static Field,
    /// The second is zero, except in an extension.
    parts: [BigUint; 2],
}

impl Field {
    pub fn degree(&self) -> usize {
        1 + usize::from(matches!(self, Self::Quadratic(..) | Self::BinaryExtension(_)))
    }

    pub fn is_binary(&self) -> bool {
        matches!(self, Self::Binary(_) | Self::BinaryExtension(_))
    }

    /// The number of values that one coordinate takes.
    pub fn base_size(&self) -> BigUint {
        match self {
            Self::Prime(p) | Self::Quadratic(p, _) => p.clone(),
            Self::Binary(modulus) | Self::BinaryExtension(modulus) => {
                BigUint::from(1u8) << (modulus.bits() - 1)
            }
        }
    }

    pub fn size(&self) -> BigUint {
        self.base_size().pow(self.degree() as u32)
    }

    pub fn element(&'static self, parts: &[BigUint]) -> Element {
        Element { field: self, parts: [0, 1].map(|i| parts.get(i).cloned().unwrap_or_default()) }
    }

    /// Numbers the elements from 0, cyclically.
    pub fn nth(&'static self, n: u64) -> Element {
        let size = self.base_size();
        self.element(&[n % &size, n / &size % &size][..self.degree()])
    }
}

impl Element {
    pub fn is_zero(&self) -> bool {
        self.parts.iter().all(|part| part.bits() == 0)
    }

    pub fn coordinates(&self) -> &[BigUint] {
        &self.parts[..self.field.degree()]
    }

    fn sum(&self, other: &Self) -> Self {
        let part = |i: usize| match self.field {
            Field::Prime(p) | Field::Quadratic(p, _) => (&self.parts[i] + &other.parts[i]) % p,
            _ => &self.parts[i] ^ &other.parts[i],
        };
        Self { field: self.field, parts: [0, 1].map(part) }
    }

    fn product(&self, other: &Self) -> Self {
        let ([a0, a1], [b0, b1]) = (&self.parts, &other.parts);
        let parts = match self.field {
            Field::Prime(p) => [a0 * b0 % p, BigUint::ZERO],
            Field::Quadratic(p, n) => [(a0 * b0 + a1 * b1 * n) % p, (a0 * b1 + a1 * b0) % p],
            Field::Binary(modulus) | Field::BinaryExtension(modulus) => {
                let times = |a: &BigUint, b: &BigUint| {
                    (0..a.bits()).rev().fold(BigUint::ZERO, |mut sum, bit| {
                        sum <<= 1;
                        if sum.bits() == modulus.bits() {
                            sum ^= modulus;
                        }
                        if a.bit(bit) { sum ^ b } else { sum }
                    })
                };
                let high = times(a1, b1);
                [times(a0, b0) ^ &high, times(a0, b1) ^ times(a1, b0) ^ high]
            }
        };
        Self { field: self.field, parts }
    }

    pub fn inverse(&self) -> Option<Self> {
        let ([a0, a1], field) = (&self.parts, self.field);
        Some(match field {
            Field::Prime(p) => field.element(&[a0.modinv(p)?]),
            Field::Quadratic(p, _) => {
                let conjugate = field.element(&[a0.clone(), (p - a1) % p]);
                field.element(&[(self * &conjugate).parts[0].modinv(p)?]) * conjugate
            }
            Field::BinaryExtension(_) if a1.bits() > 0 => {
                let conjugate = field.element(&[a0 ^ a1, a1.clone()]);
                (self * &conjugate).inverse()? * conjugate
            }
            Field::Binary(modulus) | Field::BinaryExtension(modulus) => {
                // Euclid's algorithm. Each pair is a remainder, and its quotient by `self`.
                let mut u = (a0.clone(), BigUint::from(1u8));
                let mut v = (modulus.clone(), BigUint::ZERO);
                while u.0.bits() > 1 {
                    if u.0.bits() < v.0.bits() {
                        std::mem::swap(&mut u, &mut v);
                    }
                    let shift = u.0.bits() - v.0.bits();
                    u = (u.0 ^ &v.0 << shift, u.1 ^ &v.1 << shift);
                }
                (u.0.bits() == 1).then(|| field.element(&[u.1]))?
            }
        })
    }

    pub fn pow(&self, exponent: &BigUint) -> Self {
        (0..exponent.bits()).rev().fold(self.field.nth(1), |power, bit| {
            if exponent.bit(bit) { &power * &power * self } else { &power * &power }
        })
    }

    /// A square root in a field of odd size, by Tonelli and Shanks.
    pub fn sqrt(&self) -> Option<Self> {
        let (order, one) = (self.field.size() - 1u8, self.field.nth(1));
        let is_square = |x: &Self| x.is_zero() || x.pow(&(&order >> 1)) == one;
        if self.is_zero() || !is_square(self) {
            return self.is_zero().then(|| self.clone());
        }
        let twos = order.trailing_zeros()?;
        let mut candidates = (1..).map(|n: u64| self.field.nth(n.wrapping_mul(0x9e37_79b9)));
        let mut unit = candidates.find(|x| !is_square(x))?.pow(&(&order >> twos));
        let mut root = self.pow(&((&order >> twos >> 1) + 1u8));
        for left in (0..twos - 1).rev() {
            if (&root * &root / self).pow(&(BigUint::from(1u8) << left)) != one {
                root = root * &unit;
            }
            unit = &unit * &unit;
        }
        Some(root)
    }

    /// A z with z^2 + z = `self` in a binary field, by elimination.
    pub fn solve_quadratic(&self) -> Option<Self> {
        let mut basis: Vec<[BigUint; 2]> = Vec::new();
        let reduce = |basis: &[[BigUint; 2]], start| {
            basis.iter().fold(start, |[image, z]: [BigUint; 2], [row, source]| {
                if image.bit(row.bits() - 1) { [image ^ row, z ^ source] } else { [image, z] }
            })
        };
        let size = &self.field.base_size();
        let (join, split) = (
            |x: &Self| &x.parts[1] * size + &x.parts[0],
            |n: BigUint| self.field.element(&[&n % size, n / size]),
        );
        for bit in 1..self.field.size().bits() - 1 {
            let z = split(BigUint::from(1u8) << bit);
            basis.push(reduce(&basis, [&z * &z + &z, z].each_ref().map(join)));
        }
        let [rest, z] = reduce(&basis, [join(self), BigUint::ZERO]);
        (rest.bits() == 0).then(|| split(z))
    }
}

impl Neg for &Element {
    type Output = Element;

    fn neg(self) -> Element {
        let parts = match self.field {
            Field::Prime(p) | Field::Quadratic(p, _) => self.parts.each_ref().map(|c| (p - c) % p),
            _ => self.parts.clone(),
        };
        Element { field: self.field, parts }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $body:expr;)+) => {$(
        operators!($name $method $body, Element, &Element);
    )+};
    ($name:ident $method:ident $body:expr, $($left:ty),+) => {$(
        impl<T: std::borrow::Borrow<Element>> $name<T> for $left {
            type Output = Element;

            fn $method(self, other: T) -> Element {
                let body: fn(&Element, &Element) -> Element = $body;
                body(&self, other.borrow())
            }
        }
    )+};
}

operators! {
    Add add Element::sum;
    Sub sub |a, b| a.sum(&-b);
    Mul mul Element::product;
    Div div |a, b| a.product(&b.inverse().expect("the divisor is not zero"));
}
