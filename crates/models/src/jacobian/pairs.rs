//! Affine additions of many public divisors, which share one inversion: 24M + 2S each.

use bytemuck::{cast_slice, cast_slice_mut};
use endomul_arith::field::{OddField, invert_all};
use endomul_arith::{LaneMask, Mask};
use endomul_law::Law;

use super::affine::{cubic_through, finish};
use super::fast::Point;
use super::formulas::Mumford;
use super::{Divisor, Jacobian};

impl<F: OddField<Mask = Mask>> Jacobian<F> {
    /// The coordinates of `d`, if it has degree 2.
    pub(super) fn pair_vartime<'d>(&self, d: &'d Divisor<F::Elem>) -> Option<&'d Mumford<F::Elem>> {
        let [leading, mumford @ ..] = d;
        (!self.fast.f.is_zero(leading).to_bool_vartime()).then_some(mumford)
    }

    /// `spare` has ten elements for each pair.
    pub(super) fn add_public_pairs(
        &self,
        left: &mut [Divisor<F::Elem>],
        right: &[Divisor<F::Elem>],
        spare: &mut [F::Elem],
        cancel: &mut dyn FnMut(usize, LaneMask),
    ) {
        let (f, count) = (&self.fast.f, left.len());
        let (inverses, rest) = spare.split_at_mut(count);
        let (products, rest) = rest.split_at_mut(count);
        // A pair waits with its cubic and y = 0, or else with its sum.
        let waiting: &mut [Point<F>] = cast_slice_mut(&mut rest[..7 * count]);
        for (pair, ((p, q), sum)) in left.iter_mut().zip(right).zip(&mut *waiting).enumerate() {
            if let (Some(p), Some(q)) = (self.pair_vartime(p), self.pair_vartime(q)) {
                let [a, b, c] = cubic_through(f, p, q);
                inverses[pair] = f.mul(&b, &c);
                if !f.is_zero(&inverses[pair]).to_bool_vartime() {
                    (sum.mumford, sum.y) = ([a, b, c, a], f.zero());
                    continue;
                }
            }
            *sum = self.exceptional_sum(p, q);
            inverses[pair] = f.mul(&sum.z, &sum.y);
            match self.degree(sum) {
                0 => cancel(pair, LaneMask::YES),
                1 => *p = self.divisor(&sum.mumford[..2]),
                _ => {}
            }
        }
        invert_all(f, inverses, products);
        for (((p, q), sum), inverse) in left.iter_mut().zip(right).zip(waiting).zip(inverses) {
            if !f.is_zero(&sum.y).to_bool_vartime() {
                *p = self.divisor(&self.fast.unweighted(sum, inverse));
            } else if !f.is_zero(inverse).to_bool_vartime() {
                let ([_, p @ ..], [_, q @ ..], [cubic @ .., _]) = (p, q, &sum.mumford);
                *p = finish(f, p, q, cubic, inverse);
            }
        }
    }

    /// A repeated point makes equal and opposite operands common, so they avoid Cantor's algorithm.
    #[inline(never)]
    fn exceptional_sum(&self, p: &Divisor<F::Elem>, q: &Divisor<F::Elem>) -> Point<F> {
        let (f, mut sum) = (&self.fast.f, [self.point_of(p)]);
        let same =
            |q: &Divisor<F::Elem>| p.iter().zip(q).all(|(a, b)| f.equal(a, b).to_bool_vartime());
        if same(&[q[0], q[1], q[2], f.neg(&q[3]), f.neg(&q[4])]) {
            self.identity(cast_slice_mut(&mut sum));
        } else if same(q) {
            self.double(cast_slice_mut(&mut sum), 1);
        } else {
            self.add_entry(cast_slice_mut(&mut sum), cast_slice(q));
        }
        sum[0]
    }
}
