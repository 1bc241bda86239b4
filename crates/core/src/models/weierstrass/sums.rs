//! Affine additions that share one inversion, for sums of many points: 5M + 1S each.

use alloc::{vec, vec::Vec};

use bytemuck::Zeroable;
use endomul_arith::Mask;
use endomul_arith::field::{OddField, invert_all};

use super::{Jacobian, Weierstrass};
use crate::models::{Affine, PlaneCurve};
use crate::mul::sums::bins::{Batched, Pairwise};
use crate::mul::sums::columns::Columns;
use crate::mul::sums::{Summable, horner};
use crate::{Group, Wiped};

/// Fewer additions than this do not pay for their inversion.
const LEAST_BATCH: usize = 12;

impl<F: OddField> Weierstrass<F> {
    /// Returns 3 x^2 + a.
    fn tangent_rise(&self, x: &F::Elem) -> F::Elem {
        let (f, xx) = (&self.f, self.f.sqr(x));
        let rise = f.add(&f.double(&xx), &xx);
        if self.a_is_zero() { rise } else { f.add(&rise, &f.scale(&f.one(), self.a)) }
    }

    /// Replaces each slope, given as a rise and a run other than zero, by the sum of its pair.
    ///
    /// This is Montgomery's trick with the rises multiplied in. Neighbouring products of each
    /// loop are independent, so that the CPU overlaps them.
    #[inline(never)]
    fn follow(&self, left: &[Affine<F>], right: &[Affine<F>], slopes: &mut [[F::Elem; 2]]) {
        let (f, mut product) = (&self.f, self.f.one());
        for [rise, run] in &mut *slopes {
            let before = product;
            product = f.mul(&before, run);
            *rise = f.mul(&before, rise);
        }
        let mut inverse = f.invert(&product);
        for [slope, run] in slopes.iter_mut().rev() {
            let own = inverse;
            inverse = f.mul(&own, run);
            *slope = f.mul(&own, slope);
        }
        for ([slope, x], (p, q)) in slopes.iter_mut().zip(left.iter().zip(right)) {
            *x = f.sub(&f.sqr(slope), &f.add(&p[0], &q[0]));
        }
        for (sum, p) in slopes.iter_mut().zip(left) {
            let [slope, x] = &*sum;
            *sum = [*x, f.sub(&f.mul(slope, &f.sub(&p[0], x)), &p[1])];
        }
    }

    /// Adds each of `right` to its partner in `left`, in every case and in constant time. Here
    /// y = 0 stands for the identity: no point of odd order has it.
    fn add_pairs(&self, left: &mut [Affine<F>], right: &[Affine<F>]) {
        let f = &self.f;
        let (mut slopes, mut settled) = (Wiped::zeros(left.len()), Wiped::<u64>::zeros(left.len()));
        for (i, (p, [x, y])) in left.iter_mut().zip(right).enumerate() {
            // Points with one x are equal or opposite, so their y add up to 2y or to zero.
            let run = f.sub(x, &p[0]);
            let vertical = f.is_zero(&run);
            let rise = f.select(vertical, &self.tangent_rise(x), &f.sub(y, &p[1]));
            let run = f.select(vertical, &f.add(y, &p[1]), &run);
            let (cancel, only_right, only_left) = (f.is_zero(&run), f.is_zero(&p[1]), f.is_zero(y));
            slopes[i] = [rise, f.select(cancel, &f.one(), &run)];
            // A sum that needs no slope takes the place of `p` now.
            let kept = f.select(cancel & !only_left, &f.zero(), &p[1]);
            *p = [f.select(only_right, x, &p[0]), f.select(only_right, y, &kept)];
            settled[i] = (cancel | only_right | only_left).word();
        }
        self.follow(left, right, &mut slopes);
        for ((p, sum), &settled) in left.iter_mut().zip(&*slopes).zip(&*settled) {
            let settled = Mask::odd(settled);
            *p = [f.select(settled, &p[0], &sum[0]), f.select(settled, &p[1], &sum[1])];
        }
    }
}

impl<F: OddField> Summable for Weierstrass<F> {
    type Bins = Batched<Self>;

    fn to_plain_entries_vartime(&self, points: &[Jacobian<F::Elem>], entries: &mut [Affine<F>]) {
        let f = &self.f;
        // Scalings keep points affine.
        if points.iter().all(|p| f.equal(&p.z, &f.one()).to_bool_vartime()) {
            return entries.iter_mut().zip(points).for_each(|(entry, p)| *entry = [p.x, p.y]);
        }
        let mut inverses: Vec<_> = points.iter().map(|p| p.z).collect();
        invert_all(f, &mut inverses, &mut vec![f.zero(); points.len()]);
        for ((entry, p), inverse) in entries.iter_mut().zip(points).zip(&inverses) {
            *entry = self.to_affine_with(p, inverse);
        }
    }

    fn share_frame(&self, frames: &[F::Elem], entries: &mut [Affine<F>]) -> F::Elem {
        if !self.a_is_zero() {
            return frames[0];
        }
        let (f, mut factors) = (&self.f, vec![Affine::<F>::zeroed(); frames.len()]);
        let frame = self.factors(|i| frames[i], &mut factors);
        for (table, [c, _]) in entries.chunks_mut(entries.len() / frames.len()).zip(&factors) {
            let cc = f.sqr(c);
            let ccc = f.mul(&cc, c);
            table.iter_mut().for_each(|[x, y]| (*x, *y) = (f.mul(x, &cc), f.mul(y, &ccc)));
        }
        frame
    }

    fn add_entry_vartime(&self, p: &mut Jacobian<F::Elem>, entry: &Affine<F>) {
        let before = *p;
        self.add_entry(p, entry);
        // Every exceptional case leaves Z = 0.
        if self.is_identity(p).to_bool_vartime() {
            *p = before;
            self.add_entry_complete(p, entry);
        }
    }

    /// The columns are independent, so one half of the rows is added to the other in one batch,
    /// and so on, before Horner's rule takes what is left.
    fn sum_columns(&self, columns: &Columns<Self>) -> Jacobian<F::Elem> {
        let (mut rows, shape @ (width, _)) = (columns.rows(), columns.shape());
        let mut matrix = Wiped::<Affine<F>>::zeros(rows * width);
        let mut cells = matrix.iter_mut();
        columns.each_row(self, |row| {
            (0..width).zip(&mut cells).for_each(|(column, cell)| *cell = row(column));
        });
        while rows / 2 * width >= LEAST_BATCH {
            let (left, right) = matrix[..rows * width].split_at_mut(rows.div_ceil(2) * width);
            self.add_pairs(&mut left[..right.len()], right);
            rows = rows.div_ceil(2);
        }
        horner(self, self.identity(), shape, |sum, column| {
            for entry in (0..rows).map(|row| &matrix[row * width + column]) {
                let before = *sum;
                self.add_entry_complete(sum, entry);
                *sum = self.select(self.f.is_zero(&entry[1]), &before, sum);
            }
        })
    }
}

impl<F: OddField> Pairwise for Weierstrass<F> {
    fn add_pairs_vartime(
        &self,
        left: &mut [Affine<F>],
        right: &[Affine<F>],
        cancel: &mut dyn FnMut(usize),
    ) {
        let f = &self.f;
        let slopes = left.iter().zip(right).enumerate().map(|(pair, (p, [x, y]))| {
            let run = f.sub(x, &p[0]);
            if !f.is_zero(&run).to_bool_vartime() {
                return [f.sub(y, &p[1]), run];
            }
            let run = f.add(y, &p[1]);
            if !f.is_zero(&run).to_bool_vartime() {
                return [self.tangent_rise(x), run];
            }
            cancel(pair);
            [f.one(); 2]
        });
        let mut slopes: Vec<_> = slopes.collect();
        self.follow(left, right, &mut slopes);
        left.copy_from_slice(&slopes);
    }
}
