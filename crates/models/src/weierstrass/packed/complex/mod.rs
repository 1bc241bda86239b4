//! y^2 = x^3 + b over F_p(i), i^2 = -n, in Jacobian coordinates, which need no product by b. A
//! doubling takes three rounds, and an addition five.
//!
//! A row has four *slots*, each a real and an imaginary lane. A round gives two products of slots,
//! or two squares and a product, as sums below 4p in size. Points and tables are sums too. Each is
//! made afresh from a few of those, so none exceeds 100p. For n = 3 or 5 all these bounds grow by
//! n at most, which the bias covers twice over.

mod orbits;

use endomul_arith::lanes::{Madd52, Row, Rows};
use endomul_data::{CurveData, Factor, FieldData, Model};

/// Such a curve. A point is the sums (X, Y, Z).
pub struct ComplexJacobian<V: Madd52, const L: usize> {
    f: Rows<V, L, false>,
    /// log2 (n - 1), unless n is 1.
    excess: Option<u64>,
}

/// The lanes of four slots. Slots 4 to 7 are those of a second row.
#[inline(always)]
const fn lanes([a, b, c, d]: [u64; 4]) -> [u64; 8] {
    [2 * a, 2 * a + 1, 2 * b, 2 * b + 1, 2 * c, 2 * c + 1, 2 * d, 2 * d + 1]
}

impl<V: Madd52, const L: usize> ComplexJacobian<V, L> {
    /// Returns the curve, or `None` if it has another shape.
    pub fn new(data: &'static CurveData, v: V) -> Option<Self> {
        match (&data.field, &data.model) {
            (
                FieldData::QuadraticField { base, nonresidue: Factor::Minus(n @ (1 | 3 | 5)) },
                Model::Weierstrass { a: Factor::Plus(0), .. },
            ) => Some(Self {
                f: Rows::new(base, v)?,
                excess: (n - 1).checked_ilog2().map(u64::from),
            }),
            _ => None,
        }
    }

    #[inline(always)]
    fn slots(&self, a: &Row<V, L>, b: &Row<V, L>, order: [u64; 4]) -> Row<V, L> {
        self.f.pick(a, b, lanes(order))
    }

    /// Returns the slots of `a` that `order` names, or zeros for 4, each doubled `counts` times.
    #[inline(always)]
    fn doubled(&self, a: &Row<V, L>, order: [u64; 4], [w, x, y, z]: [u64; 4]) -> Row<V, L> {
        self.f.doubled(&self.f.spread(a, lanes(order)), [w, w, x, x, y, y, z, z])
    }

    /// Multiplies the `chosen` lanes of the sum `a` by n. The others have an 8 there.
    #[inline(always)]
    fn times_n(&self, a: &Row<V, L>, chosen: [u64; 8]) -> Row<V, L> {
        let (f, Some(shift)) = (&self.f, self.excess) else { return *a };
        f.add(a, &f.doubled(&f.spread(a, chosen), [shift; 8]))
    }

    /// Returns the sums (p q, r s, 0, 0), for slots of the factors `a` and `b`.
    #[inline(always)]
    fn products(&self, a: &Row<V, L>, b: &Row<V, L>, order: [u64; 4]) -> Row<V, L> {
        let (f, [p0, p1, q0, q1, r0, r1, s0, s1]) = (&self.f, lanes(order));
        let t = &f.mul(
            &f.pick(a, b, [p0, p0, r0, r0, p1, p1, r1, r1]),
            &f.pick(a, b, [q0, q1, s0, s1, q1, q0, s1, s0]),
        );
        let others = &f.signed(t, [12, 5, 14, 7, 12, 13, 14, 15]);
        f.add(t, &self.times_n(others, [0, 8, 2, 8, 8, 8, 8, 8]))
    }

    /// Returns the sum `a` as a factor, and the sums (a0^2, a1^2, p q, 0) for its slots.
    #[inline(always)]
    fn squares(&self, a: &Row<V, L>, [p, q]: [u64; 2]) -> [Row<V, L>; 2] {
        let (f, [p0, p1, q0, q1, ..]) = (&self.f, lanes([p, q, 0, 0]));
        // A square is (x + y)(x - n y) + (n - 1) x y + 2 x y i. The real part of p q is
        // q0 (p0 - p1) + p1 (q0 - n q1).
        let others = &f.signed(a, [1, 9, 1, 3, 11, 3, p1 + 8, q1 + 8]);
        let others = self.times_n(others, [8, 1, 8, 8, 4, 8, 8, 7]);
        let mixed = &f.factor(&f.add(&f.spread(a, [0, 0, 1, 2, 2, 3, p0, q0]), &others));
        let a = f.factor(a);
        let t = &f.mul(
            &f.pick(&a, mixed, [8, 0, 11, 2, q0, p0, p1, p1]),
            &f.pick(&a, mixed, [9, 10, 12, 13, 14, q1, 15, q0]),
        );
        let mut sums = f.add(&f.spread(t, lanes([0, 1, 2, 4])), &f.spread(t, lanes([4, 4, 3, 4])));
        if let Some(shift) = self.excess {
            sums = f.add(&sums, &f.doubled(&f.spread(t, [1, 8, 3, 8, 8, 8, 8, 8]), [shift - 1; 8]));
        }
        [a, sums]
    }

    #[inline(always)]
    fn double(&self, p: &Row<V, L>) -> Row<V, L> {
        let f = &self.f;
        // (XX, YY, YZ), and then (E, B, X, Z3) = (3 XX, 2 YY, X, 2 YZ).
        let [_, t] = &self.squares(p, [1, 2]);
        let parts = &f.add(&self.slots(t, p, [0, 3, 4, 3]), &self.doubled(t, [0, 1, 4, 2], [1; 4]));
        // (EE, BB, XB), and then (EE - 4 XB, -2 BB, Z3, 0), which lacks only E (2 XB - X3).
        let [factors, t] = &self.squares(parts, [1, 2]);
        let most = &f
            .sub(&self.slots(t, parts, [0, 3, 7, 3]), &self.doubled(t, [2, 1, 4, 4], [2, 1, 0, 0]));
        let run = &f.factor(&f.sub(&self.doubled(t, [2, 4, 4, 4], [1; 4]), most));
        f.add(most, &f.spread(&self.products(factors, run, [0, 4, 0, 4]), lanes([2, 1, 2, 2])))
    }

    /// Adds the affine point in the sums `entry` to `p`. Incomplete.
    #[inline(always)]
    fn add(&self, p: &Row<V, L>, entry: &Row<V, L>) -> Row<V, L> {
        let (f, entry) = (&self.f, &self.f.factor(entry));
        // (ZZ, y Z), and then (x ZZ, y ZZZ).
        let t = &self.products(&f.factor(p), entry, [2, 2, 2, 5]);
        let t = &self.products(&f.factor(t), entry, [0, 4, 0, 1]);
        self.add_same_z(p, &self.slots(t, p, [0, 1, 6, 2]))[0]
    }

    /// Adds the point `q` to the (X, Y) in `p`, which has the same Z. Returns the sum, whose last
    /// slot is zero, and (X, Y, H): `p` with the Z of the sum, and the factor by which Z grew.
    #[inline(always)]
    fn add_same_z(&self, p: &Row<V, L>, q: &Row<V, L>) -> [Row<V, L>; 2] {
        let f = &self.f;
        // (H, R, Z), then (HH, RR, Z3), and then (HHH, V) with V = X HH.
        let slope = &f.sub(q, &f.spread(p, lanes([0, 1, 4, 4])));
        let [factors, s] = &self.squares(slope, [0, 2]);
        let t = &self.products(&f.factor(&self.slots(s, p, [0, 4, 3, 3])), factors, [0, 4, 0, 1]);
        // (X3, 0, Z3, 0) with X3 = RR - HHH - 2 V.
        let most = f.sub(&f.spread(s, lanes([1, 3, 2, 3])), &self.doubled(t, [1, 2, 2, 2], [1; 4]));
        let most = &f.sub(&most, &f.spread(t, lanes([0, 2, 2, 2])));
        // Y3 = R (V - X3) - Y HHH.
        let rest = &f.factor(&f.sub(&self.slots(t, p, [1, 0, 2, 5]), most));
        let u = &self.products(rest, factors, [0, 5, 1, 3]);
        let y = f.sub(&f.spread(u, lanes([2, 0, 2, 2])), &f.spread(u, lanes([2, 1, 2, 2])));
        [f.add(most, &y), self.slots(&self.slots(t, u, [1, 5, 2, 2]), slope, [0, 1, 4, 3])]
    }
}
