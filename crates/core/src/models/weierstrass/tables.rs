//! Tables of affine points, from chains of additions that share Z (Longa and Miri, PKC 2008).
//!
//! For a = 0 the entries are brought to one Z and cost no inversion. Else they cost one.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use endomul_arith::field::OddField;
use endomul_data::{MAX_DIMENSION, Map};

use super::formulas::{add_same_z, rescaled};
use super::{Jacobian, Weierstrass};
use crate::Group;
use crate::models::Affine;
use crate::mul::tables::MAX_ENTRIES;
use crate::recode::eisenstein::unit;

/// A point's images under the maps of order 3: (x, beta x, beta^2 x, y).
pub type Orbit<E> = [E; 4];

impl<F: OddField> Weierstrass<F> {
    /// Stores in `slots[i][0]` the factor that takes `z(i)` to the frame, and returns the frame.
    /// This is Montgomery's trick, with or without its inversion.
    pub(super) fn factors(&self, z: impl Fn(usize) -> F::Elem, slots: &mut [Affine<F>]) -> F::Elem {
        let f = &self.f;
        let mut product = z(0);
        for (i, slot) in slots.iter_mut().enumerate().skip(1) {
            (slot[0], product) = (product, f.mul(&product, &z(i)));
        }
        let (mut rest, frame) = match (self.a_is_zero(), F::DEGREE) {
            (false, _) => (f.invert(&product), f.one()),
            (true, 1) => (f.one(), product),
            (true, _) => (f.conjugate(&product), f.mul(&product, &f.conjugate(&product))),
        };
        for (i, slot) in slots.iter_mut().enumerate().skip(1).rev() {
            (slot[0], rest) = (f.mul(&slot[0], &rest), f.mul(&rest, &z(i)));
        }
        slots[0][0] = rest;
        frame
    }

    pub(super) fn normalize(
        &self,
        points: &[Jacobian<F::Elem>],
        entries: &mut [Affine<F>],
    ) -> F::Elem {
        let frame = self.factors(|i| points[i].z, entries);
        for (entry, p) in entries.iter_mut().zip(points) {
            *entry = rescaled(&self.f, &[p.x, p.y], &entry[0]);
        }
        frame
    }

    /// Brings chains of equal length into one frame, and returns it. A chain's first entry has
    /// its Z in `growth`; each later entry has there the factor by which Z grew.
    fn settle(&self, entries: &mut [Affine<F>], growth: &[F::Elem], length: usize) -> F::Elem {
        let f = &self.f;
        // Rescales the entries, last first, and returns the factor of the first one times its Z.
        let unwind = |chain: &mut [Affine<F>], growth: &[F::Elem], mut factor: F::Elem| {
            for (entry, grown) in chain.iter_mut().zip(growth).rev() {
                (*entry, factor) = (rescaled(f, entry, &factor), f.mul(&factor, grown));
            }
            factor
        };
        if self.a_is_zero() && F::DEGREE == 1 && entries.len() == length {
            // The last entry's Z will do as the frame.
            return unwind(&mut entries[..length - 1], &growth[..length - 1], growth[length - 1]);
        }
        let ends = growth
            .chunks(length)
            .map(|chain| chain[1..].iter().fold(chain[0], |z, grown| f.mul(&z, grown)));
        let ends: ArrayVec<F::Elem, MAX_DIMENSION> = ends.collect();
        let mut factors = [Affine::<F>::zeroed(); MAX_DIMENSION];
        let frame = self.factors(|i| ends[i], &mut factors[..ends.len()]);
        for ((chain, growth), factor) in
            entries.chunks_mut(length).zip(growth.chunks(length)).zip(factors)
        {
            unwind(chain, growth, factor[0]);
        }
        frame
    }

    pub(super) fn odd_chains(
        &self,
        bases: &[Jacobian<F::Elem>],
        entries: &mut [Affine<F>],
    ) -> F::Elem {
        let (f, length) = (&self.f, entries.len() / bases.len());
        let mut growth = ArrayVec::<F::Elem, MAX_ENTRIES>::new();
        for (p, chain) in bases.iter().zip(entries.chunks_mut(length)) {
            let mut twice = *p;
            self.double(&mut twice, 1);
            // The doubling multiplied Z by Y, or by -Y for a = 0.
            chain[0] = rescaled(f, &[p.x, p.y], &if self.a_is_zero() { f.neg(&p.y) } else { p.y });
            growth.push(twice.z);
            let mut step = [twice.x, twice.y];
            for i in 1..length {
                let grown;
                (chain[i], grown) = add_same_z(f, &mut step, &chain[i - 1]);
                growth.push(grown);
            }
        }
        self.settle(entries, &growth, length)
    }

    /// Returns (x, beta x, beta^2 x, y), given the first two: 1 + beta + beta^2 = 0.
    fn orbit(&self, [x, y]: Affine<F>, beta_x: F::Elem) -> Orbit<F::Elem> {
        [x, beta_x, self.f.neg(&self.f.add(&x, &beta_x)), y]
    }

    /// Fills `orbits` with the multiples of `p` by the Eisenstein integers of `walk`, which starts
    /// at 1 and moves by units, and returns their frame. `phi` is the map of order 3.
    ///
    /// No step is +- the value that it is added to, so none is exceptional.
    pub(crate) fn orbits<const N: usize>(
        &self,
        p: &Jacobian<F::Elem>,
        phi: &Map,
        walk: &[[i8; 2]; N],
        orbits: &mut [Orbit<F::Elem>; N],
    ) -> F::Elem {
        let f = &self.f;
        let Map::Scaling { x: beta, .. } = phi else {
            unreachable!("the map of order 3 is a scaling")
        };
        let mut step = [p.x, p.y];
        let (mut entries, mut growth) = ([step; N], [p.z; N]);
        let (mut rotation, mut sign) = (0, 0);
        for i in 1..N {
            let next = unit(walk[i - 1], walk[i]);
            if next.rotation() != rotation {
                step[0] = self.orbit(step, f.scale(&step[0], beta))
                    [usize::from((next.rotation() + 3 - rotation) % 3)];
            }
            if next.sign() != sign {
                step = self.neg_entry(&step);
            }
            (rotation, sign) = (next.rotation(), next.sign());
            (entries[i], growth[i]) = add_same_z(f, &mut step, &entries[i - 1]);
        }
        let frame = self.settle(&mut entries, &growth, N);
        for (orbit, entry) in orbits.iter_mut().zip(entries) {
            *orbit = self.orbit(entry, f.scale(&entry[0], beta));
        }
        frame
    }

    /// Applies a scaling to each point of an orbit.
    pub(crate) fn map_orbit(
        &self,
        map: &Map,
        [x, beta_x, _, y]: &Orbit<F::Elem>,
    ) -> Orbit<F::Elem> {
        let Map::Scaling { conjugate, x: factor, .. } = map else {
            unreachable!("only scalings map entries")
        };
        let beta_x = if *conjugate { self.f.conjugate(beta_x) } else { *beta_x };
        self.orbit(self.map_entry(map, &[*x, *y]), self.f.scale(&beta_x, factor))
    }
}
