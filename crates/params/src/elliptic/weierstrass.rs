//! Short Weierstrass curves and their affine group law.

use num_bigint::BigInt;

use crate::algebra::{Element, Field, Poly};

/// A point other than the identity, as the (u, v) that steps act on. Here that is (x, y).
pub(super) type Point = (Element, Element);

/// y^2 = x^3 + a x + b.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Weierstrass {
    pub a: Element,
    pub b: Element,
}

impl Weierstrass {
    pub fn field(&self) -> &Field {
        self.a.field()
    }

    /// The right-hand side.
    pub fn cubic(&self) -> Poly {
        let field = self.field();
        Poly::new(field, [self.b.clone(), self.a.clone(), field.int(0), field.int(1)])
    }

    /// The j-invariant, unless the curve is singular.
    pub fn j(&self) -> Option<Element> {
        Some(6912 * self.a.cube() * (4 * self.a.cube() + 27 * self.b.square()).inverse()?)
    }

    /// The curve whose coefficients are raised to the power p.
    pub fn conjugate(&self) -> Self {
        Self { a: self.a.conjugate(), b: self.b.conjugate() }
    }

    /// Every c in the field for which (c^2 x, c^3 y) takes this curve to `target`.
    pub fn scalings_to(&self, target: &Self) -> Vec<Element> {
        let condition =
            |power, from, to| Poly::x(self.field()).pow(power).scale(from) - Poly::constant(to);
        condition(4, &self.a, &target.a).gcd(&condition(6, &self.b, &target.b)).roots()
    }

    pub fn contains(&self, (x, y): &Point) -> bool {
        y.square() == self.cubic().at(x)
    }

    /// One point for each x that has any, in a fixed order.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.field().elements().filter_map(|x| {
            let y = self.cubic().at(&x).roots(2).pop()?;
            Some((x, y))
        })
    }

    /// `k` times `point`, for k >= 0; `None` is the identity.
    pub fn multiply(&self, k: &BigInt, point: &Point) -> Option<Point> {
        (0..k.bits()).rev().fold(None, |sum: Option<Point>, bit| {
            match (sum.and_then(|sum| self.add(&sum, &sum)), k.bit(bit)) {
                (Some(double), true) => self.add(&double, point),
                (None, true) => Some(point.clone()),
                (double, false) => double,
            }
        })
    }

    fn add(&self, (x1, y1): &Point, (x2, y2): &Point) -> Option<Point> {
        let slope = if x1 == x2 {
            (3 * x1.square() + &self.a) * (y1 + y2).inverse()?
        } else {
            (y2 - y1) / (x2 - x1)
        };
        let x = slope.square() - x1 - x2;
        let y = slope * (x1 - &x) - y1;
        Some((x, y))
    }
}
