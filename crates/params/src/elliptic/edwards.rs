//! Twisted Edwards curves, treated as a change of coordinates on a Weierstrass curve.

use super::chart::chart;
use super::step::Step;
use super::weierstrass::{Point, Weierstrass};
use crate::algebra::Element;

/// a x^2 + y^2 = 1 + d x^2 y^2.
pub(super) struct Edwards {
    pub a: Element,
    pub d: Element,
}

impl Edwards {
    pub fn is_smooth(&self) -> bool {
        !(&self.a * &self.d * (&self.a - &self.d)).is_zero()
    }

    pub fn contains(&self, (x, y): &(Element, Element)) -> bool {
        (&self.a * x.square() + y.square() - &self.d * (x * y).square()).is_one()
    }

    /// For each y that has any points, in a fixed order, the one with the smaller x.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        let field = self.a.field();
        field.elements().filter_map(|y| {
            let inverse = (&self.a - &self.d * y.square()).inverse()?;
            Some((((field.int(1) - y.square()) * inverse).sqrt()?, y))
        })
    }

    /// The image of a point on [`Self::weierstrass`], unless its order is 1 or 2.
    pub fn lift(&self, (x, y): Point) -> Option<Point> {
        if x.is_zero() { None } else { self.chart().inverse().apply(&(y, x)) }
    }

    /// An isomorphic curve.
    pub fn weierstrass(&self) -> Weierstrass {
        let (c, s) = self.shifts();
        Weierstrass { a: c.square() - 3 * s.square(), b: &s * (2 * s.square() - c.square()) }
    }

    /// From (X, Y) on [`Self::weierstrass`] to (y, x) on this curve.
    pub fn chart(&self) -> Step {
        let (c, s) = self.shifts();
        chart(&self.weierstrass(), &(&s + &c), &(&s - &c), &s)
    }

    /// (c, s): the point (0, -1) has X = s, and its halves have X = s + c and s - c.
    pub fn shifts(&self) -> (Element, Element) {
        let field = self.a.field();
        ((&self.a - &self.d) / field.int(4), (&self.a + &self.d) / field.int(6))
    }
}
