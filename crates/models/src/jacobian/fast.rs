//! The constant-time law on the divisors of degree 2, which marks a result that it cannot compute.

use bytemuck::{cast_slice, cast_slice_mut};
use endomul_arith::field::{Field, OddField};
use endomul_arith::{LaneMask, Masks, entered, scratch};
use endomul_data::{Factor, Map};
use endomul_law::{Kind, Law, Sizes};

use super::affine;
use super::formulas::{self, Mumford, Weighted};
use crate::words::{index_and_sign, sizes, view, view_mut, words_of};

pub(super) type Point<F> = Weighted<<F as Field>::Elem>;
type Entry<F> = Mumford<<F as Field>::Elem>;

/// The law of [`Kind::FastJacobian`].
pub(super) struct Fast<F> {
    pub f: F,
}

/// Whether a map of a Jacobian conjugates, and its factors.
#[inline(always)]
pub(super) fn parts_of(map: &Map) -> (bool, &'static [Factor]) {
    let Map::Mumford { conjugate, factors } = *map else {
        unreachable!("a Jacobian has only maps of Mumford coordinates")
    };
    (conjugate, factors)
}

impl<F: OddField> Fast<F> {
    #[inline(always)]
    pub fn lift(&self, mumford: &Entry<F>) -> Point<F> {
        let one = self.f.one();
        Weighted { mumford: *mumford, z: one, y: one, v: one }
    }

    /// Whether the weights of `p` are 1.
    pub fn is_affine_vartime(&self, p: &Point<F>) -> bool {
        let is_one = |weight| self.f.equal(weight, &self.f.one()).all_vartime();
        is_one(&p.z) && is_one(&p.y)
    }

    /// Returns the coordinates of `p`, given 1/(z y).
    pub fn unweighted(&self, p: &Point<F>, inverse: &F::Elem) -> Entry<F> {
        let f = &self.f;
        formulas::scale(f, &p.mumford, &f.mul(inverse, &p.y), &f.mul(inverse, &p.z))
    }

    /// Brings `p` under the weights of both, and returns the coordinates of `q` under the same.
    /// Cost: 13M + 2S.
    fn align(&self, p: &mut Point<F>, q: &Point<F>) -> Entry<F> {
        let (f, other) = (&self.f, formulas::scale(&self.f, &q.mumford, &p.z, &p.y));
        p.mumford = formulas::scale(f, &p.mumford, &q.z, &q.y);
        (p.z, p.y, p.v) = (f.mul(&p.z, &q.z), f.mul(&p.y, &q.y), f.mul(&p.v, &q.v));
        other
    }

    #[inline(always)]
    pub fn negated(&self, [u1, u0, v1, v0]: &Entry<F>) -> Entry<F> {
        [*u1, *u0, self.f.neg(v1), self.f.neg(v0)]
    }

    /// Negates a divisor of any degree that is given by its `coordinates`.
    pub fn neg_coordinates(&self, coordinates: &mut [u64]) {
        let (f, half) = (&self.f, coordinates.len() / 2);
        coordinates[half..].chunks_mut(f.words()).for_each(|v| f.export(&f.neg(&f.import(v)), v));
    }

    /// Applies one coordinate's share of a map.
    #[inline(always)]
    pub fn scaled(&self, conjugate: bool, element: &F::Elem, factor: &Factor) -> F::Elem {
        let f = &self.f;
        if conjugate { f.scale(&f.conjugate(element), factor) } else { f.scale(element, factor) }
    }

    fn map_mumford(&self, map: &Map, entry: &mut Entry<F>) {
        let (conjugate, factors) = parts_of(map);
        let image = |i: usize| self.scaled(conjugate, &entry[i], &factors[i]);
        *entry = [image(0), image(1), image(2), image(3)];
    }

    /// Each addition also brings 2P under the weights of the sum, ready for the next one.
    fn odd_multiples(&self, bases: &[Point<F>], multiples: &mut [Point<F>]) {
        for (base, chain) in bases.iter().zip(multiples.chunks_mut(multiples.len() / bases.len())) {
            chain[0] = *base;
            if chain.len() > 1 {
                let mut twice = *base;
                let mut last = formulas::double(&self.f, &mut twice);
                for multiple in &mut chain[1..] {
                    let step = formulas::add_alike(&self.f, &mut twice, &last);
                    *multiple = twice;
                    last = core::mem::replace(&mut twice.mumford, step);
                }
            }
        }
    }
}

impl<F: OddField> Law for Fast<F> {
    fn sizes(&self) -> Sizes {
        sizes::<Point<F>, Entry<F>, ()>()
    }

    fn kind(&self) -> Kind<'_> {
        Kind::FastJacobian
    }

    fn identity(&self, p: &mut [u64]) {
        *view_mut::<Point<F>>(p) = bytemuck::Zeroable::zeroed();
    }

    fn is_identity(&self, p: &[u64]) -> LaneMask {
        self.f.is_zero(&view::<Point<F>>(p).y).into()
    }

    fn neg(&self, p: &mut [u64]) {
        let p: &mut Point<F> = view_mut(p);
        p.mumford = self.negated(&p.mumford);
    }

    fn double(&self, p: &mut [u64], count: usize) {
        let p = view_mut(p);
        for _ in 0..count {
            formulas::double(&self.f, p);
        }
    }

    /// Cost: 39M + 5S.
    fn add(&self, p: &mut [u64], q: &[u64]) {
        let other = self.align(view_mut(p), view(q));
        formulas::add_alike(&self.f, view_mut(p), &other);
    }

    /// A subgroup test adds affine points, whose coordinates come first, as those of an entry do.
    fn add_vartime(&self, p: &mut [u64], q: &[u64]) {
        if self.is_affine_vartime(view(q)) { self.add_entry(p, q) } else { self.add(p, q) }
    }

    fn add_and_sub(&self, sum: &mut [u64], difference: &mut [u64], q: &[u64]) -> bool {
        let (sum, difference) = (view_mut(sum), view_mut(difference));
        let other = self.align(sum, view(q));
        *difference = *sum;
        formulas::add_alike(&self.f, sum, &other);
        formulas::add_alike(&self.f, difference, &self.negated(&other));
        true
    }

    fn map(&self, map: &Map, p: &mut [u64]) -> LaneMask {
        let p: &mut Point<F> = view_mut(p);
        if parts_of(map).0 {
            [p.z, p.y, p.v] = [p.z, p.y, p.v].map(|weight| self.f.conjugate(&weight));
        }
        self.map_mumford(map, &mut p.mumford);
        LaneMask::NO
    }

    fn load(&self, p: &mut [u64], entry: &[u64]) {
        *view_mut(p) = self.lift(view(entry));
    }

    /// Cost: 31M + 4S.
    fn add_entry(&self, p: &mut [u64], entry: &[u64]) {
        let p: &mut Point<F> = view_mut(p);
        let other = formulas::scale(&self.f, view(entry), &p.z, &p.y);
        formulas::add_alike(&self.f, p, &other);
    }

    /// The last doubling and the addition cost 57M + 7S, as (p + entry) + p.
    fn double_and_add_entry(&self, p: &mut [u64], count: usize, entry: &[u64]) {
        self.double(p, count - 1);
        let p: &mut Point<F> = view_mut(p);
        let other = formulas::scale(&self.f, view(entry), &p.z, &p.y);
        let again = formulas::add_alike(&self.f, p, &other);
        formulas::add_alike(&self.f, p, &again);
    }

    fn neg_entry(&self, negative: &mut [u64], entry: &[u64]) {
        *view_mut(negative) = self.negated(view(entry));
    }

    fn lookup(&self, entry: &mut [u64], table: &[u64], digit: u64) {
        let (f, (index, negate)) = (&self.f, index_and_sign(digit));
        entered!(f, {
            let [u1, u0, v1, v0]: Entry<F> = f.scan(cast_slice(table), index);
            *view_mut(entry) = [u1, u0, f.neg_if(negate, &v1), f.neg_if(negate, &v0)];
        });
    }

    fn to_entries(&self, points: &[u64], entries: &mut [u64], _: &mut [u64]) -> bool {
        let (points, entries): (&[Point<F>], &mut [Entry<F>]) =
            (cast_slice(points), cast_slice_mut(entries));
        // Montgomery's trick. Each entry first holds its own z y, and the product of those before.
        let (f, mut product) = (&self.f, self.f.one());
        for (p, entry) in points.iter().zip(&mut *entries) {
            (entry[0], entry[1]) = (f.mul(&p.z, &p.y), product);
            product = f.mul(&product, &entry[0]);
        }
        let mut inverse = f.invert(&product);
        for (p, entry) in points.iter().zip(entries).rev() {
            let own = f.mul(&inverse, &entry[1]);
            inverse = f.mul(&inverse, &entry[0]);
            *entry = self.unweighted(p, &own);
        }
        // Tables are of public points.
        !f.is_zero(&product).any_vartime()
    }

    fn own_tables(
        &self,
        bases: &[u64],
        joint: usize,
        entries: &mut [u64],
        _: &mut [u64],
    ) -> Option<bool> {
        let (bases, count): (&[Point<F>], _) =
            (cast_slice(bases), entries.len() / words_of::<Entry<F>>());
        match (bases, joint, count) {
            (_, 1, _) => Some(scratch([count * words_of::<Point<F>>()], |[multiples]| {
                self.odd_multiples(bases, cast_slice_mut(multiples));
                self.to_entries(multiples, entries, &mut [])
            })),
            // Tables are of public points, so their form may choose the formulas.
            ([a, b, c, d], 4, 8) if bases.iter().all(|p| self.is_affine_vartime(p)) => {
                let terms = [a, b, c, d].map(|p| &p.mumford);
                Some(!affine::signed_sums(&self.f, terms, cast_slice_mut(entries)).any_vartime())
            }
            _ => None,
        }
    }

    fn maps_entries(&self, _map: &Map) -> bool {
        true
    }

    fn map_entries(&self, map: &Map, entries: &mut [u64]) {
        cast_slice_mut(entries).iter_mut().for_each(|entry| self.map_mumford(map, entry));
    }
}
