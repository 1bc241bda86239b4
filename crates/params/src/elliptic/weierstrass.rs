//! Short Weierstrass curves and their affine group law.

use num_bigint::BigInt;

use crate::algebra::{Element, Field, Poly};

/// A point other than the identity, as the (u, v) that steps act on. Here that is (x, y).
pub(crate) type Point = (Element, Element);

/// (x z^2, y z^3, z), with z = 0 for the identity. An inversion costs a hundred products here.
type Jacobian = [Element; 3];

/// y^2 = x^3 + a x + b.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weierstrass {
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

    /// For each x that has any points, in a fixed order, the one with the smaller y.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.field().elements().filter_map(|x| {
            let y = self.cubic().at(&x).sqrt()?;
            Some((x, y))
        })
    }

    /// `k` times `point`, for k >= 0; `None` is the identity.
    pub fn multiply(&self, k: &BigInt, point: &Point) -> Option<Point> {
        self.combine(&[(k, point.clone())])
    }

    /// The sum of each point times the absolute value of its integer.
    pub fn combine(&self, terms: &[(&BigInt, Point)]) -> Option<Point> {
        let identity = [1, 1, 0].map(|c| self.field().int(c));
        let bits = terms.iter().map(|(k, _)| k.bits()).max()?;
        let [x, y, z] = (0..bits).rev().fold(identity, |sum, bit| {
            let due = terms.iter().filter(|(k, _)| k.magnitude().bit(bit));
            due.fold(self.double(sum), |sum, (_, point)| self.add(sum, point))
        });
        let inverse = z.inverse()?;
        Some((x * inverse.square(), y * inverse.cube()))
    }

    fn double(&self, [x, y, z]: Jacobian) -> Jacobian {
        let (slope, yy) = (3 * x.square() + &self.a * z.square().square(), 2 * y.square());
        let old = 2 * x * &yy;
        let new = slope.square() - 2 * &old;
        let height = slope * (old - &new) - 2 * yy.square();
        [new, height, 2 * y * z]
    }

    fn add(&self, [x1, y1, z]: Jacobian, (x2, y2): &Point) -> Jacobian {
        if z.is_zero() {
            return [x2.clone(), y2.clone(), self.field().int(1)];
        }
        let zz = z.square();
        let (run, rise) = (x2 * &zz - &x1, y2 * zz * &z - &y1);
        if run.is_zero() && rise.is_zero() {
            return self.double([x1, y1, z]);
        }
        let square = run.square();
        let (cube, old) = (&square * &run, x1 * square);
        let new = rise.square() - &cube - 2 * &old;
        let height = rise * (old - &new) - y1 * cube;
        [new, height, z * run]
    }
}
