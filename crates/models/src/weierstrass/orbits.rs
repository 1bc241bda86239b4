//! The tables for j = 0, where one entry serves all six automorphisms, and the operations of
//! constant-time sums.

use bytemuck::{cast_slice, cast_slice_mut};
use endomul_arith::field::{Field, OddField};
use endomul_arith::{LaneMask, Masks, entered, only_with_heap, scratch};
use endomul_data::Map;
use endomul_law::WeierstrassLaw;

use super::formulas::{add_affine, add_same_z};
use super::{Jacobian, Point, Weierstrass};
use crate::words::{Affine, view, view_mut};

/// A point's images under the maps of order 3: (x, beta x, beta^2 x, y).
type Orbit<F> = [<F as Field>::Elem; 4];

impl<F: OddField> Weierstrass<F> {
    /// Completes an orbit, since 1 + beta + beta^2 = 0.
    fn orbit(&self, [x, y]: Affine<F>, beta_x: F::Elem) -> Orbit<F> {
        [x, beta_x, self.f.neg(&self.f.add(&x, &beta_x)), y]
    }
}

impl<F: OddField> WeierstrassLaw for Weierstrass<F> {
    fn orbits(&self, p: &[u64], phi: &Map, steps: &[u8], orbits: &mut [u64], z: &mut [u64]) {
        let (f, p, count): (_, &Point<F>, _) = (&self.f, view(p), 1 + steps.len());
        let Map::Scaling { x: beta, .. } = phi else {
            unreachable!("the map of order 3 is a scaling")
        };
        // The chain is built in the room of the orbits, which then overtake no entry before they read it.
        let all: &mut [F::Elem] = cast_slice_mut(&mut orbits[..4 * count * F::WORDS]);
        let (growth, entries) = all.split_at_mut(2 * count);
        let (growth, entries) = (&mut growth[..count], cast_slice_mut(entries));
        let (mut step, mut last) = ([p.x, p.y], 0);
        (entries[0], growth[0]) = (step, p.z);
        for (i, &next) in steps.iter().enumerate() {
            let turns = (3 + (next & 3) - (last & 3)) % 3;
            if turns != 0 {
                step[0] = self.orbit(step, f.scale(&step[0], beta))[usize::from(turns)];
            }
            if (next ^ last) & 4 != 0 {
                step[1] = f.neg(&step[1]);
            }
            ((entries[i + 1], growth[i + 1]), last) = (add_same_z(f, &mut step, &entries[i]), next);
        }
        *view_mut(z) = self.unwind(entries, growth, count);
        for i in 0..count {
            let entry = [all[2 * (count + i)], all[2 * (count + i) + 1]];
            cast_slice_mut(all)[i] = self.orbit(entry, f.scale(&entry[0], beta));
        }
    }

    fn map_orbits(&self, map: &Map, orbits: &mut [u64]) {
        let Map::Scaling { conjugate, x: factor, .. } = map else {
            unreachable!("only scalings map entries")
        };
        for orbit in cast_slice_mut::<_, Orbit<F>>(orbits) {
            let [x, beta_x, _, y] = *orbit;
            let beta_x = if *conjugate { self.f.conjugate(&beta_x) } else { beta_x };
            *orbit = self.orbit(self.scaled(map, &[x, y]), self.f.scale(&beta_x, factor));
        }
    }

    fn pack_orbits(&self, orbits: &mut [u64]) {
        self.f.pack::<Orbit<F>>(cast_slice_mut(orbits));
    }

    fn lookup_orbit(&self, entry: &mut [u64], orbits: &[u64], digit: u64) {
        let (f, ones) = (&self.f, LaneMask::ONES);
        // Each byte is the orbit's index, or 127 for a zero digit.
        let index = (digit >> 3 & (15 * ones)).wrapping_add(127 * ones) & (127 * ones);
        let bit = |number: u32| F::Mask::from_bytes(digit >> number);
        let (orbits, entry): (_, &mut Affine<F>) = (cast_slice(orbits), view_mut(entry));
        entered!(f, {
            let [x0, x1, x2, y]: &Orbit<F> = &f.scan_packed(orbits, index);
            entry[0] = f.select(bit(1), x2, &f.select(bit(0), x1, x0));
            entry[1] = f.neg_if(bit(2), y);
        });
    }

    fn lookup_orbit_vartime(&self, entry: &mut [u64], orbits: &[u64], digit: u8) {
        let orbit: &Orbit<F> = &cast_slice(orbits)[usize::from(digit >> 3) - 1];
        let y = if digit & 4 != 0 { self.f.neg(&orbit[3]) } else { orbit[3] };
        *view_mut(entry) = [orbit[usize::from(digit & 3)], y];
    }

    fn add_entry_unless(&self, p: &mut [u64], entry: &[u64], replace: LaneMask, skip: LaneMask) {
        let (f, p, entry): (_, &mut Point<F>, &Affine<F>) = (&self.f, view_mut(p), view(entry));
        let [replace, skip] = [replace, skip].map(|mask| F::Mask::from_bytes(mask.word()));
        entered!(f, {
            let (x, y) = (f.select(skip, &p.x, &entry[0]), f.select(skip, &p.y, &entry[1]));
            let z = f.select(skip, &p.z, &f.one());
            add_affine(f, p, entry);
            f.assign_if(replace | skip, &mut p.x, &x);
            f.assign_if(replace | skip, &mut p.y, &y);
            f.assign_if(replace | skip, &mut p.z, &z);
        });
    }

    fn clear_if(&self, p: &mut [u64], mask: LaneMask) {
        let identity = Jacobian { x: self.f.one(), y: self.f.one(), z: self.f.zero() };
        self.assign_if(F::Mask::from_bytes(mask.word()), view_mut(p), &identity);
    }

    fn share_z(&self, isomorphisms: &mut [u64], tables: &mut [u64], width: usize) {
        only_with_heap();
        if !self.a_is_zero() {
            return;
        }
        let (f, zs): (_, &mut [F::Elem]) = (&self.f, cast_slice_mut(isomorphisms));
        let length = tables.len() / zs.len();
        scratch([2 * zs.len() * F::WORDS], |[factors]| {
            let factors = cast_slice_mut(factors);
            zs[0] = self.factors(&|i| zs[i], factors);
            for (table, [c, _]) in tables.chunks_mut(length).zip(factors) {
                let cc = f.sqr(c);
                let ccc = f.mul(&cc, c);
                for entry in table.chunks_mut(width) {
                    let [xs @ .., y]: &mut [F::Elem] = cast_slice_mut(entry) else { continue };
                    xs.iter_mut().for_each(|x| *x = f.mul(x, &cc));
                    *y = f.mul(y, &ccc);
                }
            }
        });
    }

    fn add_pairs(&self, left: &mut [u64], right: &[u64], spare: &mut [u64]) {
        only_with_heap();
        let ((slopes, finished), left) = (spare.split_at_mut(left.len()), cast_slice_mut(left));
        let finished = &mut finished[..left.len()];
        self.add_secret_pairs(left, cast_slice(right), cast_slice_mut(slopes), finished);
    }

    fn double_entries(&self, entries: &mut [u64], spare: &mut [u64]) -> LaneMask {
        only_with_heap();
        self.double_all(cast_slice_mut(entries), cast_slice_mut(spare))
    }

    fn add_entries(&self, left: &mut [u64], right: &[u64], spare: &mut [u64]) -> LaneMask {
        only_with_heap();
        self.add_all(cast_slice_mut(left), cast_slice(right), cast_slice_mut(spare))
    }

    fn add_any_entry(&self, p: &mut [u64], entry: &[u64]) {
        only_with_heap();
        self.add_secret(view_mut(p), view(entry));
    }
}
