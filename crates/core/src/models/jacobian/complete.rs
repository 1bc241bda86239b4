//! The whole Jacobian: the fast formulas where they apply, and Cantor's algorithm where not.

use endomul_arith::Mask;
use endomul_arith::field::OddField;
use endomul_data::Map;

use super::{Divisor, Jacobian, Weighted, parts_of};
use crate::Group;

/// Every divisor. All operations are complete, and all are variable time.
pub struct Complete<'a, F>(pub &'a Jacobian<F>);

/// A divisor, in the form that its degree allows.
#[derive(Clone, Copy)]
pub enum Any<E> {
    /// Degree 0.
    Identity,
    /// Degree 1, as (u0, v0): a point of the curve.
    Single([E; 2]),
    /// Degree 2. It has not failed.
    Pair(Weighted<E>),
}

impl<F: OddField> Complete<'_, F> {
    /// Returns the polynomials of `p`.
    pub fn to_divisor_vartime(&self, p: &Any<F::Elem>) -> Divisor<F::Elem> {
        match p {
            Any::Identity => self.0.divisor(&[]),
            Any::Single(coordinates) => self.0.divisor(coordinates),
            Any::Pair(p) => self.0.divisor(&self.0.to_affine(p)),
        }
    }

    /// Returns `p + q`, which is `fast` if there is such a result and it has not failed.
    fn settle_vartime(
        &self,
        fast: Option<Weighted<F::Elem>>,
        p: &Any<F::Elem>,
        q: &Any<F::Elem>,
    ) -> Any<F::Elem> {
        match (fast, p, q) {
            (Some(sum), ..) if !self.0.failed(&sum).to_bool_vartime() => Any::Pair(sum),
            (_, Any::Identity, other) | (_, other, Any::Identity) => *other,
            _ => self.load(
                &self.0.cantor_vartime(&self.to_divisor_vartime(p), &self.to_divisor_vartime(q)),
            ),
        }
    }
}

impl<F: OddField> Group for Complete<'_, F> {
    type Point = Any<F::Elem>;
    type Entry = Divisor<F::Elem>;
    type Frame = ();

    fn identity(&self) -> Self::Point {
        Any::Identity
    }

    fn is_identity(&self, p: &Self::Point) -> Mask {
        Mask::odd(matches!(p, Any::Identity).into())
    }

    fn neg(&self, p: &Self::Point) -> Self::Point {
        match p {
            Any::Identity => *p,
            Any::Single([u0, v0]) => Any::Single([*u0, self.0.f.neg(v0)]),
            Any::Pair(p) => Any::Pair(self.0.neg(p)),
        }
    }

    fn double(&self, p: &mut Self::Point, count: usize) {
        for _ in 0..count {
            let mut fast = if let Any::Pair(p) = p { Some(*p) } else { None };
            fast.iter_mut().for_each(|p| self.0.double(p, 1));
            *p = self.settle_vartime(fast, p, p);
        }
    }

    fn add(&self, p: &Self::Point, q: &Self::Point) -> Self::Point {
        let fast =
            if let (Any::Pair(p), Any::Pair(q)) = (p, q) { Some(self.0.add(p, q)) } else { None };
        self.settle_vartime(fast, p, q)
    }

    fn add_complete(&self, p: &Self::Point, q: &Self::Point) -> Self::Point {
        self.add(p, q)
    }

    fn add_entry(&self, p: &mut Self::Point, entry: &Self::Entry) {
        *p = self.add(p, &self.load(entry));
    }

    fn load(&self, entry: &Self::Entry) -> Self::Point {
        match self.0.coordinates_vartime(entry) {
            (mumford, 4) => Any::Pair(self.0.load(&mumford)),
            ([u0, v0, ..], 2) => Any::Single([u0, v0]),
            _ => Any::Identity,
        }
    }

    fn neg_entry(&self, [u2, u1, u0, v1, v0]: &Self::Entry) -> Self::Entry {
        [*u2, *u1, *u0, self.0.f.neg(v1), self.0.f.neg(v0)]
    }

    fn lookup(&self, table: &[Self::Entry], index: impl Into<u64>, negate: Mask) -> Self::Entry {
        let entry = self.0.f.scan(table, index.into());
        if negate.to_bool_vartime() { self.neg_entry(&entry) } else { entry }
    }

    fn to_entries(&self, points: &[Self::Point], entries: &mut [Self::Entry]) {
        for (p, entry) in points.iter().zip(entries) {
            *entry = self.to_divisor_vartime(p);
        }
    }

    fn leave(&self, p: &Self::Point, (): &()) -> Self::Point {
        *p
    }

    fn map(&self, map: &Map, p: &Self::Point) -> (Self::Point, Mask) {
        let (conjugate, factors) = parts_of(map);
        let image = match p {
            Any::Identity => *p,
            // -u0 is x and v0 is y, whose factors are those of u1 and v0 in degree 2.
            Any::Single([u0, v0]) => Any::Single([
                self.0.scaled(conjugate, u0, &factors[0]),
                self.0.scaled(conjugate, v0, &factors[3]),
            ]),
            Any::Pair(p) => Any::Pair(self.0.map(map, p).0),
        };
        (image, Mask::NO)
    }
}
