//! The encoding and the map of Pornin's library crrl (ePrint 2022/1325), for a = u and the cofactor 2,
//! modulo z^127 + z^63 + 1.
//!
//! On the curve of the formulas, a point is known by w, the root of s/x. With d = w^2 + w + a, its x is
//! the root of x^2 + d x + sqrt(b) whose trace is 1. The other root belongs to a point of even order.

use endomul_arith::field::BinaryField;
use endomul_arith::{LaneMask, Mask, Masks};

use super::BinaryCurve;
use crate::words::{Affine, write};

/// 1/z^2 = z^125 + z^61.
const INVERSE_SQUARE: [u64; 4] = [1 << 61, 1 << 61, 0, 0];

impl<F: BinaryField> BinaryCurve<F> {
    /// Returns w, which in the curve's own coordinates is (x + y/x)^2 + a.
    pub(super) fn encode(&self, [x, y]: &Affine<F>) -> F::Elem {
        let f = &self.field;
        f.add(&f.sqr(&f.add(x, &f.mul(y, &f.invert(x)))), &self.a())
    }

    /// Replaces the w in the first half of `coordinates` by its point, if every lane has one.
    pub(super) fn decode_vartime(&self, coordinates: &mut [u64]) -> bool {
        let f = &self.field;
        let w = &f.import(&coordinates[..f.words()]);
        let d = &f.add(&f.add(&f.sqr(w), w), &self.a());
        let e = &self.scale(&f.sqr(&f.invert(d)), &self.coefficients.root_b);
        let solve = || _ = write(f, &self.coordinates(self.lift(w, d, e)), coordinates);
        (!f.trace(e)).all_vartime().then(solve).is_some()
    }

    /// The entry of `w`, given e = sqrt(b)/d^2, whose trace is 0.
    fn lift(&self, w: &F::Elem, d: &F::Elem, e: &F::Elem) -> Affine<F> {
        let f = &self.field;
        let root = f.mul(d, &f.solve_quadratic(e));
        let x = f.select(f.trace(&root), &root, &f.add(&root, d));
        [x, f.mul(&x, &f.sqr(w))]
    }

    /// Maps an `element` to an entry.
    ///
    /// Two of its bits are set so that c, c + z^2 and c + c^2/z^2 all have the trace 1, as d^2 must.
    /// Their inverses add up to zero, so one of them gives an e of trace 0.
    pub(super) fn mapped(&self, element: &mut [u64]) -> Affine<F> {
        let (f, c1) = (&self.field, &mut element[2 * F::LANES..]);
        let odd = F::Mask::from_bytes((0..F::LANES).fold(0, |bytes, lane| {
            bytes | Mask::odd(c1[2 * lane]).word() & LaneMask::first_of(F::LANES) << (8 * lane)
        }));
        c1.iter_mut().step_by(2).for_each(|word| *word = *word & !2 | 1);
        let first = f.import(element);
        let second = f.add(&first, &f.constant(&[4, 0, 0, 0]));
        // The third is the product of the others, over z^2.
        let third = f.mul(&f.mul(&first, &second), &f.constant(&INVERSE_SQUARE));
        let last = self.scale(&f.invert(&third), &self.coefficients.root_b);
        let middle = f.mul(&f.mul(&last, &first), &f.constant(&INVERSE_SQUARE));
        let (mut square, mut e) = (third, last);
        for (candidate, quotient) in [(second, middle), (first, f.add(&middle, &last))] {
            let fails = f.trace(&quotient);
            (square, e) = (f.select(fails, &square, &candidate), f.select(fails, &e, &quotient));
        }
        let d = f.sqrt(&square);
        let w = f.solve_quadratic(&d);
        let other = f.add(&w, &f.one());
        let even = f.select(f.is_odd(&w), &other, &w);
        self.lift(&f.select(odd, &f.add(&even, &f.one()), &even), &d, &e)
    }
}
