//! Tables of affine points, from chains of additions that share Z (Longa and Miri, PKC 2008).
//!
//! For a = 0 the entries are brought to one Z and cost no inversion. Else they cost one.

use bytemuck::cast_slice_mut;
use endomul_arith::field::OddField;
use endomul_arith::scratch;

use super::formulas::{add_same_z, rescaled};
use super::{Jacobian, Weierstrass};
use crate::words::{Affine, apart};

impl<F: OddField> Weierstrass<F> {
    /// Stores in `slots[i][0]` the factor that takes `z(i)` to a shared Z, and returns that Z.
    /// This is Montgomery's trick, with or without its inversion.
    pub(super) fn factors(&self, z: &dyn Fn(usize) -> F::Elem, slots: &mut [Affine<F>]) -> F::Elem {
        let f = &self.f;
        let mut product = z(0);
        for (i, slot) in slots.iter_mut().enumerate().skip(1) {
            (slot[0], product) = (product, f.mul(&product, &z(i)));
        }
        let (mut rest, shared) = match (self.a_is_zero(), F::DEGREE) {
            (false, _) => (f.invert(&product), f.one()),
            (true, 1) => (f.one(), product),
            (true, _) => (f.conjugate(&product), f.mul(&product, &f.conjugate(&product))),
        };
        for (i, slot) in slots.iter_mut().enumerate().skip(1).rev() {
            (slot[0], rest) = (f.mul(&slot[0], &rest), f.mul(&rest, &z(i)));
        }
        slots[0][0] = rest;
        shared
    }

    pub(super) fn normalize(
        &self,
        points: &[Jacobian<F::Elem>],
        entries: &mut [Affine<F>],
    ) -> F::Elem {
        let shared = self.factors(&|i| points[i].z, entries);
        for (entry, p) in entries.iter_mut().zip(points) {
            *entry = rescaled(&self.f, &[p.x, p.y], &entry[0]);
        }
        shared
    }

    /// Brings chains of equal length to one Z, and returns it. A chain's first entry has its Z in
    /// `growth`; each later entry has there the factor by which Z grew.
    pub(super) fn unwind(
        &self,
        entries: &mut [Affine<F>],
        growth: &[F::Elem],
        length: usize,
    ) -> F::Elem {
        let (f, count) = (&self.f, entries.len() / length);
        // Rescales the entries, last first, and returns the factor of the first one times its Z.
        let rescale = |chain: &mut [Affine<F>], growth: &[F::Elem], mut factor: F::Elem| {
            for (entry, grown) in chain.iter_mut().zip(growth).rev() {
                (*entry, factor) = (rescaled(f, entry, &factor), f.mul(&factor, grown));
            }
            factor
        };
        if self.a_is_zero() && F::DEGREE == 1 && count == 1 {
            // The last entry's Z will do for all.
            return rescale(&mut entries[..length - 1], &growth[..length - 1], growth[length - 1]);
        }
        scratch([count * F::WORDS, 2 * count * F::WORDS], |[ends, factors]| {
            let (ends, factors): (&mut [F::Elem], _) =
                (cast_slice_mut(ends), cast_slice_mut(factors));
            for (end, chain) in ends.iter_mut().zip(growth.chunks(length)) {
                *end = chain[1..].iter().fold(chain[0], |z, grown| f.mul(&z, grown));
            }
            let shared = self.factors(&|i| ends[i], factors);
            let chains = entries.chunks_mut(length).zip(growth.chunks(length));
            for ((chain, growth), factor) in chains.zip(factors) {
                rescale(chain, growth, factor[0]);
            }
            shared
        })
    }

    /// Fills `entries` with P, 3P, 5P and so on, equally many for each P of `bases`.
    pub(super) fn odd_multiples(
        &self,
        bases: &[Jacobian<F::Elem>],
        entries: &mut [Affine<F>],
    ) -> F::Elem {
        let (f, length) = (&self.f, entries.len() / bases.len());
        scratch([entries.len() * F::WORDS], |[growth]| {
            let growth: &mut [F::Elem] = cast_slice_mut(growth);
            let chains = entries.chunks_mut(length).zip(growth.chunks_mut(length));
            for (p, (chain, growth)) in bases.iter().zip(chains) {
                apart::<F::Elem, _>(
                    #[inline(always)]
                    || {
                        let mut twice = *p;
                        self.double_point(&mut twice, 1);
                        // The doubling multiplied Z by Y, or by -Y for a = 0.
                        let grown = if self.a_is_zero() { f.neg(&p.y) } else { p.y };
                        (chain[0], growth[0]) = (rescaled(f, &[p.x, p.y], &grown), twice.z);
                        let mut step = [twice.x, twice.y];
                        for i in 1..length {
                            (chain[i], growth[i]) = add_same_z(f, &mut step, &chain[i - 1]);
                        }
                    },
                );
            }
            self.unwind(entries, growth, length)
        })
    }
}
