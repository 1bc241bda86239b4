//! One step of an endomorphism: a rational map between curves that commutes with negation.

use super::weierstrass::Point;
use crate::algebra::{Element, Field, Fraction, Poly};

/// (u, v) -> (`u`(u), v `v`(u)), where negating a point negates v alone.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub u: Fraction,
    pub v: Fraction,
}

impl Step {
    pub fn identity(field: &Field) -> Self {
        Self::scaling(&field.int(1))
    }

    /// (x, y) -> (c^2 x, c^3 y).
    pub fn scaling(c: &Element) -> Self {
        Self::diagonal(&c.square(), &c.cube())
    }

    /// Multiplies each coordinate by a constant.
    pub fn diagonal(u: &Element, v: &Element) -> Self {
        Self { u: Poly::x(u.field()).scale(u).into(), v: Poly::constant(v).into() }
    }

    /// The two constants, if the step is [`Self::diagonal`].
    pub fn as_diagonal(&self) -> Option<(Element, Element)> {
        let Self { u, v } = self;
        let fits = (u.num.degree(), u.den.degree(), v.degree()) == (1, 0, 0);
        (fits && u.num.coefficient(0).is_zero())
            .then(|| (u.num.leading() / u.den.leading(), v.num.leading() / v.den.leading()))
    }

    /// The image of a point, unless that is a pole.
    pub fn apply(&self, (u, v): &Point) -> Option<Point> {
        Some((self.u.at(u)?, v * self.v.at(u)?))
    }

    /// This step followed by `next`, as one.
    pub fn then(&self, next: &Self) -> Self {
        Self { u: next.u.of(&self.u), v: self.v.times(&next.v.of(&self.u)) }
    }

    /// The inverse of a step whose `u` has degree 1.
    pub fn inverse(&self) -> Self {
        let [num, den] = [&self.u.num, &self.u.den];
        let u = Fraction {
            num: Poly::new(num.field(), [-num.coefficient(0), den.coefficient(0)]),
            den: Poly::new(num.field(), [num.coefficient(1), -den.coefficient(1)]),
        };
        let v = self.v.of(&u);
        Self { u, v: Fraction { num: v.den, den: v.num } }
    }

    /// The same step between the conjugate curves.
    pub fn conjugate(&self) -> Self {
        Self { u: self.u.map(Element::conjugate), v: self.v.map(Element::conjugate) }
    }
}
