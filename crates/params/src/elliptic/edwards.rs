//! Twisted Edwards curves, as charts on Weierstrass curves.

use super::chart::chart;
use super::step::Step;
use super::weierstrass::Weierstrass;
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
    fn shifts(&self) -> (Element, Element) {
        let field = self.a.field();
        ((&self.a - &self.d) / field.int(4), (&self.a + &self.d) / field.int(6))
    }
}
