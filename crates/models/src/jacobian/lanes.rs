//! The divisors of degree 2 as a model of their own, for fields of lanes.

use endomul_arith::LaneMask;
use endomul_arith::field::OddField;
use endomul_data::CurveData;
use endomul_law::{Law, Model, Operations};

use super::fast::{Fast, Point};
use crate::words::{read, view_mut, with_inverses, write};

/// The fast law alone. Lanes cannot each take their own way through Cantor's algorithm, so whatever
/// [fails](endomul_law::Kind::FastJacobian) here is left to [`Jacobian`](super::Jacobian).
pub struct FastJacobian<F> {
    fast: Fast<F>,
    a: &'static [u64],
}

impl<F: OddField> FastJacobian<F> {
    /// Returns the model over `f`, or `None` if the curve has another.
    #[inline(always)]
    pub fn new(f: F, data: &'static CurveData) -> Option<Self> {
        let endomul_data::Model::Genus2 { a, .. } = data.model else { return None };
        Some(Self { fast: Fast { f }, a })
    }
}

impl<F: OddField> Model for FastJacobian<F> {
    fn lanes(&self) -> usize {
        F::LANES
    }

    fn point_words(&self) -> usize {
        self.fast.sizes().point
    }

    fn operations(&self) -> Operations<'_> {
        Operations::Law(&self.fast)
    }

    /// Whether x^5 + a - v^2 is zero modulo u.
    fn contains_vartime(&self, coordinates: &[u64]) -> LaneMask {
        let (f, [u1, u0, v1, v0]) = (&self.fast.f, &read(&self.fast.f, coordinates));
        // Horner's rule, from the remainder of x^2 on. The last three coefficients are not zero.
        let [mut c1, mut c0] = [f.neg(u1), f.neg(u0)];
        let lower = [f.sqr(v1), f.double(&f.mul(v1, v0)), f.sub(&f.sqr(v0), &f.constant(self.a))];
        for taken in &lower {
            [c1, c0] = [f.sub(&c0, &f.mul(&c1, u1)), f.neg(&f.add(taken, &f.mul(&c1, u0)))];
        }
        (f.is_zero(&c1) & f.is_zero(&c0)).into()
    }

    fn import(&self, p: &mut [u64], coordinates: &[u64]) {
        *view_mut(p) = self.fast.lift(&read(&self.fast.f, coordinates));
    }

    /// As in the law, the identity stands for a failure.
    fn export(&self, points: &[u64], take: &mut dyn FnMut(&[u64], LaneMask)) {
        let f = &self.fast.f;
        let finish = |p: &Point<F>, inverse: &F::Elem, room: &mut [u64]| {
            take(write(f, &self.fast.unweighted(p, inverse), room), f.is_zero(&p.y).into());
        };
        with_inverses(f, points, |p: &Point<F>| f.mul(&p.z, &p.y), finish);
    }

    fn neg_coordinates(&self, coordinates: &mut [u64]) {
        self.fast.neg_coordinates(coordinates);
    }
}
