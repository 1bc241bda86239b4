//! The Jacobian of y^2 = x^5 + a.
//!
//! A divisor is a pair of polynomials (u, v), where u is monic and divides x^5 + a - v^2. The fast
//! formulas know only divisors of degree 2. [`Jacobian`] uses them where they apply, and Cantor's
//! algorithm where they do not.

mod affine;
mod cantor;
mod fast;
mod formulas;
mod lanes;
mod pairs;
mod polynomial;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
pub use cantor::Divisor;
use endomul_arith::field::OddField;
use endomul_arith::taint::declassify;
use endomul_arith::{LaneMask, Mask, scratch};
use endomul_data::{CurveData, Map};
use endomul_law::{Kind, Law, Model, Operations, Sizes};
use fast::{Fast, Point, parts_of};
use formulas::{Mumford, Weighted};
pub use lanes::FastJacobian;

use crate::words::{read, sizes, view, view_mut, with_inverses, words_of, write};

/// Every divisor. All operations are complete, and all but `export` take variable time.
///
/// A divisor of degree 2 is a point of the fast law that has not failed. The others have y = 0: the
/// identity is all zeros, and a divisor of degree 1 has z = 1, with u0 and v0 as its first elements.
pub struct Jacobian<F> {
    fast: Fast<F>,
    a: &'static [u64],
}

impl<F: OddField<Mask = Mask>> Jacobian<F> {
    /// Returns the Jacobian over `f`, or `None` if the curve has another model.
    #[inline(always)]
    pub fn new(f: F, data: &'static CurveData) -> Option<Self> {
        let endomul_data::Model::Genus2 { a, .. } = data.model else { return None };
        Some(Self { fast: Fast { f }, a })
    }

    /// The degree of `p`. That of a product is no secret: its encoding has another length.
    fn degree(&self, p: &Point<F>) -> usize {
        let is_zero = |element| {
            let mut mask = self.fast.f.is_zero(element);
            declassify(&mut mask);
            mask.to_bool_vartime()
        };
        if is_zero(&p.y) { usize::from(!is_zero(&p.z)) } else { 2 }
    }

    fn read(&self, coordinates: &[u64]) -> Divisor<F::Elem> {
        let f = &self.fast.f;
        self.divisor(&read::<F, 4>(f, coordinates)[..coordinates.len() / f.words()])
    }

    fn point_of(&self, d: &Divisor<F::Elem>) -> Point<F> {
        match self.coordinates_vartime(d) {
            (mumford, 4) => self.fast.lift(&mumford),
            (mumford, 2) => Weighted { mumford, z: self.fast.f.one(), ..Zeroable::zeroed() },
            _ => Zeroable::zeroed(),
        }
    }

    /// Passes `take` the coordinates of each of `points`, with room for their words.
    #[allow(clippy::type_complexity, reason = "`dyn` keeps it to one copy for each field")]
    fn each_affine(&self, points: &[u64], take: &mut dyn FnMut(&[F::Elem], &mut [u64])) {
        let finish = |p: &Point<F>, inverse: &F::Elem, room: &mut [u64]| match self.degree(p) {
            2 => take(&self.fast.unweighted(p, inverse), room),
            degree => take(&p.mumford[..2 * degree], room),
        };
        with_inverses(&self.fast.f, points, |p: &Point<F>| self.fast.f.mul(&p.z, &p.y), finish);
    }

    /// Applies `fast` to `p`, and returns true, unless that fails.
    fn try_fast(&self, p: &mut [u64], fast: impl FnOnce(&mut [u64])) -> bool {
        let before: Point<F> = *view(p);
        fast(p);
        let failed = self.fast.is_identity(p).lane(0).to_bool_vartime();
        if failed {
            *view_mut(p) = before;
        }
        !failed
    }

    #[inline(never)]
    fn add_by_cantor(&self, p: &mut Point<F>, q: &Point<F>) {
        if self.degree(p) == 0 {
            *p = *q;
        } else if self.degree(q) > 0 {
            let Sizes { point, entry, .. } = self.sizes();
            scratch([2 * point, 2 * entry], |[points, operands]| {
                (*view_mut(points), *view_mut(&mut points[point..])) = (*p, *q);
                self.to_entries(points, operands, &mut []);
                *p = self.point_of(&self.cantor_vartime(view(operands), view(&operands[entry..])));
            });
        }
    }
}

impl<F: OddField<Mask = Mask>> Model for Jacobian<F> {
    fn lanes(&self) -> usize {
        F::LANES
    }

    fn point_words(&self) -> usize {
        self.sizes().point
    }

    fn operations(&self) -> Operations<'_> {
        Operations::Law(self)
    }

    fn contains_vartime(&self, coordinates: &[u64]) -> LaneMask {
        Mask::odd(self.is_divisor_vartime(&self.read(coordinates)).into()).into()
    }

    fn import(&self, p: &mut [u64], coordinates: &[u64]) {
        *view_mut(p) = self.point_of(&self.read(coordinates));
    }

    fn export(&self, points: &[u64], take: &mut dyn FnMut(&[u64], LaneMask)) {
        self.each_affine(points, &mut |elements, room| {
            take(write(&self.fast.f, elements, room), Mask::zero(elements.len() as u64).into());
        });
    }

    fn neg_coordinates(&self, coordinates: &mut [u64]) {
        self.fast.neg_coordinates(coordinates);
    }
}

impl<F: OddField<Mask = Mask>> Law for Jacobian<F> {
    fn sizes(&self) -> Sizes {
        sizes::<Point<F>, Divisor<F::Elem>, ()>()
    }

    fn kind(&self) -> Kind<'_> {
        Kind::Jacobian { fast: &self.fast }
    }

    fn identity(&self, p: &mut [u64]) {
        self.fast.identity(p);
    }

    fn is_identity(&self, p: &[u64]) -> LaneMask {
        Mask::zero(self.degree(view(p)) as u64).into()
    }

    fn neg(&self, p: &mut [u64]) {
        match (self.degree(view(p)), &mut view_mut::<Point<F>>(p).mumford[1]) {
            (2, _) => self.fast.neg(p),
            (_, v0) => *v0 = self.fast.f.neg(v0),
        }
    }

    fn double(&self, p: &mut [u64], count: usize) {
        for _ in 0..count {
            if !self.try_fast(p, |p| self.fast.double(p, 1)) {
                let same = *view(p);
                self.add_by_cantor(view_mut(p), &same);
            }
        }
    }

    fn add(&self, p: &mut [u64], q: &[u64]) {
        if !self.try_fast(p, |p| self.fast.add(p, q)) {
            self.add_by_cantor(view_mut(p), view(q));
        }
    }

    fn map(&self, map: &Map, p: &mut [u64]) -> LaneMask {
        if self.degree(view(p)) == 2 {
            return self.fast.map(map, p);
        }
        // -u0 is x and v0 is y, whose factors are those of u1 and v0 in degree 2.
        let ((conjugate, factors), [u0, v0, ..]) =
            (parts_of(map), &mut view_mut::<Point<F>>(p).mumford);
        *u0 = self.fast.scaled(conjugate, u0, &factors[0]);
        *v0 = self.fast.scaled(conjugate, v0, &factors[3]);
        LaneMask::NO
    }

    fn load(&self, p: &mut [u64], entry: &[u64]) {
        *view_mut(p) = self.point_of(view(entry));
    }

    fn add_entry(&self, p: &mut [u64], entry: &[u64]) {
        let add = |p: &mut [u64]| self.fast.add_entry(p, &entry[F::WORDS..]);
        if !(self.pair_vartime(view(entry)).is_some() && self.try_fast(p, add)) {
            self.add_by_cantor(view_mut(p), &self.point_of(view(entry)));
        }
    }

    fn neg_entry(&self, negative: &mut [u64], entry: &[u64]) {
        let (f, [u2, u1, u0, v1, v0]): (_, &Divisor<F::Elem>) = (&self.fast.f, view(entry));
        *view_mut(negative) = [*u2, *u1, *u0, f.neg(v1), f.neg(v0)];
    }

    fn lookup(&self, _: &mut [u64], _: &[u64], _: u64) {
        unreachable!("secret digits run on the fast law")
    }

    fn to_entries(&self, points: &[u64], entries: &mut [u64], _: &mut [u64]) -> bool {
        let (all, mut entries): (&[Point<F>], _) =
            (cast_slice(points), cast_slice_mut(entries).iter_mut());
        if all.iter().all(|p| self.fast.is_affine_vartime(p)) {
            entries.zip(all).for_each(|(entry, p)| *entry = self.divisor(&p.mumford));
        } else {
            self.each_affine(points, &mut |elements, _| {
                *entries.next().expect("each point has one") = self.divisor(elements);
            });
        }
        true
    }

    /// Those of the fast law, unless it fails.
    fn own_tables(
        &self,
        bases: &[u64],
        joint: usize,
        entries: &mut [u64],
        _: &mut [u64],
    ) -> Option<bool> {
        let entries: &mut [Divisor<F::Elem>] = cast_slice_mut(entries);
        scratch([entries.len() * words_of::<Mumford<F::Elem>>()], |[fast]| {
            self.fast.own_tables(bases, joint, fast, &mut []).filter(|&exists| exists)?;
            let fast: &[Mumford<F::Elem>] = cast_slice(fast);
            entries.iter_mut().zip(fast).for_each(|(entry, pair)| *entry = self.divisor(pair));
            Some(true)
        })
    }

    fn maps_entries(&self, _map: &Map) -> bool {
        true
    }

    fn map_entries(&self, map: &Map, entries: &mut [u64]) {
        for entry in cast_slice_mut(entries) {
            let mut p = [self.point_of(entry)];
            self.map(map, cast_slice_mut(&mut p));
            *entry = self.divisor(&p[0].mumford[..2 * self.degree(&p[0])]);
        }
    }

    fn add_pairs_vartime(
        &self,
        left: &mut [u64],
        right: &[u64],
        spare: &mut [u64],
        cancel: &mut dyn FnMut(usize, LaneMask),
    ) {
        let spare = cast_slice_mut(&mut spare[..2 * left.len()]);
        self.add_public_pairs(cast_slice_mut(left), cast_slice(right), spare, cancel);
    }
}
