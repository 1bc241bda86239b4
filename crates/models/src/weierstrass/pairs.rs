//! Affine additions that share one inversion, for sums of many points: 5M + 1S each.

use endomul_arith::field::OddField;
use endomul_arith::{LaneMask, Masks, entered};

use super::{Jacobian, Weierstrass};
use crate::words::Affine;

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

    /// Takes each slope as a rise and a run. Multiplies each rise by the runs before it, and returns
    /// the product of all runs.
    ///
    /// This is Montgomery's trick with the rises multiplied in. Neighbouring products of each
    /// loop are independent, so that the CPU overlaps them.
    #[inline(never)]
    fn multiply_runs(&self, slopes: &mut [[F::Elem; 2]]) -> F::Elem {
        let (f, mut product) = (&self.f, self.f.one());
        entered!(
            f,
            for [rise, run] in slopes {
                let next = f.mul_inline(&product, run);
                (*rise, product) = (f.mul_inline(&product, rise), next);
            }
        );
        product
    }

    /// Adds each of `right` to its partner in `left`, or else doubles `left`, given their slopes.
    /// Where there is a `keep` mask and it is true, `left` stays. Returns the lanes in which some
    /// run was zero, and so all results are wrong.
    fn add_with_slopes(
        &self,
        left: &mut [Affine<F>],
        right: Option<&[Affine<F>]>,
        slopes: &mut [[F::Elem; 2]],
        keep: &[u64],
    ) -> LaneMask {
        let product = &self.multiply_runs(slopes);
        self.finish_additions(left, right, (slopes, product), keep);
        self.f.is_zero(product).into()
    }

    /// The same additions, after [`Self::multiply_runs`].
    #[inline(never)]
    fn finish_additions(
        &self,
        left: &mut [Affine<F>],
        right: Option<&[Affine<F>]>,
        (slopes, product): (&mut [[F::Elem; 2]], &F::Elem),
        keep: &[u64],
    ) {
        let f = &self.f;
        entered!(f, {
            let mut inverse = f.invert(product);
            for [slope, run] in slopes.iter_mut().rev() {
                let next = f.mul_inline(&inverse, run);
                (*slope, inverse) = (f.mul_inline(&inverse, slope), next);
            }
            for (i, ([slope, x], p)) in slopes.iter_mut().zip(&*left).enumerate() {
                let square = &f.sqr_inline(slope);
                *x = match right {
                    Some(right) => f.sub(square, &f.add(&p[0], &right[i][0])),
                    None => f.sub_twice(square, &p[0]),
                };
            }
            for (i, ([slope, x], p)) in slopes.iter().zip(left).enumerate() {
                let y = f.sub(&f.mul_inline(slope, &f.sub_loose(&p[0], x)), &p[1]);
                match keep.get(i).map(|&word| !F::Mask::from_bytes(word)) {
                    None => (p[0], p[1]) = (*x, y),
                    Some(mask) => {
                        f.assign_if(mask, &mut p[0], x);
                        f.assign_if(mask, &mut p[1], &y);
                    }
                }
            }
        });
    }

    /// Doubles each of `points`: 5M + 2S.
    pub(super) fn double_all(
        &self,
        points: &mut [Affine<F>],
        slopes: &mut [[F::Elem; 2]],
    ) -> LaneMask {
        let (f, half_a) = (&self.f, self.f.half(&self.f.scale(&self.f.one(), self.a)));
        entered!(
            f,
            for ([rise, run], [x, y]) in slopes.iter_mut().zip(&*points) {
                (*rise, *run) = (f.add(&f.three_halves(&f.sqr(x)), &half_a), *y);
            }
        );
        self.add_with_slopes(points, None, slopes, &[])
    }

    /// Sets each of `slopes` to the loose rise and the run of a chord.
    #[inline(never)]
    fn chords(&self, left: &[Affine<F>], right: &[Affine<F>], slopes: &mut [[F::Elem; 2]]) {
        let f = &self.f;
        entered!(
            f,
            for ([rise, run], (p, [x, y])) in slopes.iter_mut().zip(left.iter().zip(right)) {
                (*rise, *run) = (f.sub_loose(y, &p[1]), f.sub(x, &p[0]));
            }
        );
    }

    /// Adds pairs of points with different x.
    pub(super) fn add_all(
        &self,
        left: &mut [Affine<F>],
        right: &[Affine<F>],
        slopes: &mut [[F::Elem; 2]],
    ) -> LaneMask {
        self.chords(left, right, slopes);
        self.add_with_slopes(left, Some(right), slopes, &[])
    }

    /// Adds each of `right` to its partner in `left`, in every case and in constant time. Here
    /// y = 0 stands for the identity.
    pub(super) fn add_secret_pairs(
        &self,
        left: &mut [Affine<F>],
        right: &[Affine<F>],
        slopes: &mut [[F::Elem; 2]],
        finished: &mut [u64],
    ) {
        let f = &self.f;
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
            finished[i] = Into::<LaneMask>::into(cancel | only_right | only_left).word();
        }
        self.add_with_slopes(left, Some(right), slopes, finished);
    }

    /// The same addition, to an accumulator: 10M + 4S for a = 0.
    pub(super) fn add_secret(&self, p: &mut Jacobian<F::Elem>, entry @ [x, y]: &Affine<F>) {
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
        let mut sum = Jacobian { x, y: f.sub(&f.mul(&rise, &f.sub(&px, &x)), &py), z };
        self.assign_if(f.is_zero(&p.z), &mut sum, &self.lift(entry));
        self.assign_if(!f.is_zero(y), p, &sum);
    }

    /// Adds public pairs, and reports those that cancel.
    pub(super) fn add_public_pairs(
        &self,
        left: &mut [Affine<F>],
        right: &[Affine<F>],
        slopes: &mut [[F::Elem; 2]],
        cancel: &mut dyn FnMut(usize, LaneMask),
    ) {
        let f = &self.f;
        // Equal x are rare, and in lanes one test of all runs costs far less than a test of each.
        self.chords(left, right, slopes);
        let product = &self.multiply_runs(slopes);
        if !f.is_zero(product).any_vartime() {
            return self.finish_additions(left, Some(right), (slopes, product), &[]);
        }
        let pairs = left.iter().zip(right).enumerate();
        for ([rise, run], (pair, (p, [x, y]))) in slopes.iter_mut().zip(pairs) {
            *rise = f.sub(y, &p[1]);
            let vertical = f.is_zero(run);
            if vertical.any_vartime() {
                f.assign_if(vertical, rise, &self.tangent_rise(x, None));
                f.assign_if(vertical, run, &f.add(y, &p[1]));
                let opposite = f.is_zero(run);
                f.assign_if(opposite, run, &f.one());
                if opposite.any_vartime() {
                    cancel(pair, opposite.into());
                }
            }
        }
        self.add_with_slopes(left, Some(right), slopes, &[]);
    }
}
