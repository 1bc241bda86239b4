//! Affine additions that share one inversion, for sums of many points: 5M + 1S each.

use alloc::{vec, vec::Vec};

use bytemuck::Zeroable;
use endomul_arith::Mask;
use endomul_arith::field::{OddField, invert_all};
use endomul_data::Decomposition;

use super::{Jacobian, Weierstrass};
use crate::models::{Affine, PlaneCurve};
use crate::mul::sums::bins::{Batched, Pairwise};
use crate::mul::sums::columns::Columns;
use crate::mul::sums::{Summable, Summands, horner, octal};
use crate::{Group, Wiped};

/// Fewer additions than this do not pay for their inversion.
const LEAST_BATCH: usize = 12;

impl<F: OddField> Weierstrass<F> {
    /// Returns 3 x^2 + a z^4, given z^2 unless it is 1.
    fn tangent_rise(&self, x: &F::Elem, zz: Option<&F::Elem>) -> F::Elem {
        let (f, xx) = (&self.f, self.f.sqr(x));
        let rise = f.add(&f.double(&xx), &xx);
        if self.a_is_zero() {
            return rise;
        }
        f.add(&rise, &f.scale(&zz.map_or(f.one(), |zz| f.sqr(zz)), self.a))
    }

    /// Adds each of `right` to its partner in `left`, given their slope as a rise and a run other
    /// than zero. Where there is a `settled` mask and it is true, `left` stays.
    ///
    /// This is Montgomery's trick with the rises multiplied in. Neighbouring products of each
    /// loop are independent, so that the CPU overlaps them.
    #[inline(never)]
    fn follow(
        &self,
        left: &mut [Affine<F>],
        right: &[Affine<F>],
        slopes: &mut [[F::Elem; 2]],
        settled: &[u64],
    ) {
        let (f, mut product) = (&self.f, self.f.one());
        for [rise, run] in &mut *slopes {
            let before = product;
            product = f.mul_inline(&before, run);
            *rise = f.mul_inline(&before, rise);
        }
        let mut inverse = f.invert(&product);
        for [slope, run] in slopes.iter_mut().rev() {
            let own = inverse;
            inverse = f.mul_inline(&own, run);
            *slope = f.mul_inline(&own, slope);
        }
        for ([slope, x], (p, q)) in slopes.iter_mut().zip(left.iter().zip(right)) {
            let both = f.add(&p[0], &q[0]);
            *x = f.sub(&f.sqr_inline(slope), &both);
        }
        for (i, ([slope, x], p)) in slopes.iter().zip(left).enumerate() {
            let y = f.sub(&f.mul_inline(slope, &f.sub(&p[0], x)), &p[1]);
            match settled.get(i).map(|&word| Mask::odd(word)) {
                None => (p[0], p[1]) = (*x, y),
                Some(mask) => (p[0], p[1]) = (f.select(mask, &p[0], x), f.select(mask, &p[1], &y)),
            }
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
            let rise = f.select(vertical, &self.tangent_rise(x, None), &f.sub(y, &p[1]));
            let run = f.select(vertical, &f.add(y, &p[1]), &run);
            let (cancel, only_right, only_left) = (f.is_zero(&run), f.is_zero(&p[1]), f.is_zero(y));
            slopes[i] = [rise, f.select(cancel, &f.one(), &run)];
            // A sum that needs no slope takes the place of `p` now.
            let kept = f.select(cancel & !only_left, &f.zero(), &p[1]);
            *p = [f.select(only_right, x, &p[0]), f.select(only_right, y, &kept)];
            settled[i] = (cancel | only_right | only_left).word();
        }
        self.follow(left, right, &mut slopes, &settled);
    }

    /// The same addition, to an accumulator: 10M + 4S for a = 0.
    fn add_cell(&self, p: &Jacobian<F::Elem>, cell @ [x, y]: &Affine<F>) -> Jacobian<F::Elem> {
        let (f, zz) = (&self.f, self.f.sqr(&p.z));
        let (yz, u) = (f.mul(y, &p.z), f.mul(x, &zz));
        let (s, run) = (f.mul(&yz, &zz), f.sub(&u, &p.x));
        let vertical = f.is_zero(&run);
        // The slope is rise / (run Z). Opposite points leave Z = 0.
        let rise = f.select(vertical, &self.tangent_rise(&p.x, Some(&zz)), &f.sub(&s, &p.y));
        let run = f.select(vertical, &f.add(&s, &p.y), &run);
        let (run2, rise2) = (f.sqr(&run), f.sqr(&rise));
        let (px, run3) = (f.mul(&p.x, &run2), f.mul(&run, &run2));
        let x = f.sub(&f.sub(&rise2, &px), &f.mul(&u, &run2));
        let (z, py) = (f.mul(&p.z, &run), f.mul(&p.y, &run3));
        let sum = Jacobian { x, y: f.sub(&f.mul(&rise, &f.sub(&px, &x)), &py), z };
        self.select(f.is_zero(y), p, &self.select(self.is_identity(p), &self.load(cell), &sum))
    }

    /// Returns the sum of a matrix of `width` columns that are `window` doublings apart.
    ///
    /// The columns are independent, so one half of the rows is added to the other in one batch,
    /// and so on, before Horner's rule takes what is left.
    pub(crate) fn sum_matrix(
        &self,
        matrix: &mut [Affine<F>],
        (width, window): (usize, usize),
    ) -> Jacobian<F::Elem> {
        let mut rows = matrix.len() / width;
        while rows / 2 * width >= LEAST_BATCH {
            let (left, right) = matrix[..rows * width].split_at_mut(rows.div_ceil(2) * width);
            self.add_pairs(&mut left[..right.len()], right);
            rows = rows.div_ceil(2);
        }
        horner(self, self.identity(), (width, window), |sum, column| {
            (0..rows).for_each(|row| *sum = self.add_cell(sum, &matrix[row * width + column]));
        })
    }

    /// [`Summable::share_frame`] for a = 0, on entries that are some values of x and then y.
    pub(crate) fn rescale_tables<const N: usize>(
        &self,
        frames: &[F::Elem],
        entries: &mut [[F::Elem; N]],
    ) -> F::Elem {
        let (f, mut factors) = (&self.f, vec![Affine::<F>::zeroed(); frames.len()]);
        let frame = self.factors(|i| frames[i], &mut factors);
        for (table, [c, _]) in entries.chunks_mut(entries.len() / frames.len()).zip(&factors) {
            let cc = f.sqr(c);
            let ccc = f.mul(&cc, c);
            for (i, coordinate) in table.as_flattened_mut().iter_mut().enumerate() {
                let factor = if i % N + 1 == N { &ccc } else { &cc };
                *coordinate = f.mul(coordinate, factor);
            }
        }
        frame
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
        if self.a_is_zero() { self.rescale_tables(frames, entries) } else { frames[0] }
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

    fn sum_columns(&self, columns: &Columns<Self>) -> Jacobian<F::Elem> {
        let shape @ (width, _) = columns.shape();
        let mut matrix = Wiped::<Affine<F>>::zeros(columns.rows() * width);
        let mut cells = matrix.iter_mut();
        columns.each_row(self, |row| {
            (0..width).zip(&mut cells).for_each(|(column, cell)| *cell = row(column));
        });
        self.sum_matrix(&mut matrix, shape)
    }

    fn sum_octal(
        &self,
        decomposition: &Decomposition,
        digits: usize,
        summands: Summands<'_, Jacobian<F::Elem>>,
        len: usize,
    ) -> Jacobian<F::Elem> {
        octal::sum(self, decomposition, digits, summands, len)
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
                return [self.tangent_rise(x, None), run];
            }
            cancel(pair);
            [f.one(); 2]
        });
        let mut slopes: Vec<_> = slopes.collect();
        self.follow(left, right, &mut slopes, &[]);
    }
}
