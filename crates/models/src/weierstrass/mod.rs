//! y^2 = x^3 + a x + b, in Jacobian coordinates.

mod formulas;
mod orbits;
pub mod packed;
mod pairs;
mod tables;

use bytemuck::{cast_slice, cast_slice_mut};
use endomul_arith::field::{Elementwise, Field, OddField};
use endomul_arith::lanes::Transposer;
use endomul_arith::{LaneMask, Masks, entered, only_with_heap};
use endomul_data::{CurveData, Factor, Map};
use endomul_law::{Kind, Law, Model, Operations, Sizes};

use self::formulas::Jacobian;
use crate::rational;
use crate::words::{Affine, index_and_sign, read, sizes, view, view_mut, with_inverses, write};

type Point<F> = Jacobian<<F as Field>::Elem>;

/// A short Weierstrass curve over F_p or F_p^2.
pub struct Weierstrass<F> {
    f: F,
    a: &'static Factor,
    b: &'static [u64],
}

impl<F: OddField> Weierstrass<F> {
    /// Returns the curve over `f`, or `None` if it has another model.
    #[inline(always)]
    pub fn new(f: F, data: &'static CurveData) -> Option<Self> {
        let endomul_data::Model::Weierstrass { a, b } = &data.model else { return None };
        Some(Self { f, a, b })
    }

    /// With a = 0 the formulas use no constant of the curve, so they hold on every isomorphic
    /// curve (c^2 x, c^3 y) too. Points that share Z = c are affine there, for no inversion.
    #[inline(always)]
    fn a_is_zero(&self) -> bool {
        matches!(self.a, Factor::Plus(0))
    }

    fn right_side(&self, x: &F::Elem) -> F::Elem {
        let f = &self.f;
        f.add(&f.add(&f.mul(&f.sqr(x), x), &f.scale(x, self.a)), &f.constant(self.b))
    }

    /// Applies a scaling to (x, y), or to (X, Y) whose Z the caller conjugates.
    fn scaled(&self, map: &Map, point: &Affine<F>) -> Affine<F> {
        let (f, Map::Scaling { conjugate, x, y }) = (&self.f, map) else {
            unreachable!("only scalings map entries")
        };
        [(&point[0], x), (&point[1], y)]
            .map(|(c, factor)| f.scale(&if *conjugate { f.conjugate(c) } else { *c }, factor))
    }

    #[inline(always)]
    fn lift(&self, [x, y]: &Affine<F>) -> Point<F> {
        Jacobian { x: *x, y: *y, z: self.f.one() }
    }

    #[inline(always)]
    fn assign_if(&self, mask: F::Mask, p: &mut Point<F>, q: &Point<F>) {
        self.f.assign_if(mask, &mut p.x, &q.x);
        self.f.assign_if(mask, &mut p.y, &q.y);
        self.f.assign_if(mask, &mut p.z, &q.z);
    }

    #[inline(always)]
    fn double_point(&self, p: &mut Point<F>, count: usize) {
        match count {
            0 => {}
            _ if self.a_is_zero() => formulas::double(&self.f, p, count),
            _ => formulas::double_with_a(&self.f, self.a, p, count),
        }
    }

    #[inline(never)]
    fn add_in_every_case(&self, p: &mut Point<F>, q: &Point<F>) {
        let (f, (mut sum, rise), mut twice) = (&self.f, formulas::add(&self.f, p, q), *p);
        self.double_point(&mut twice, 1);
        self.assign_if(f.is_zero(&sum.z) & f.is_zero(&rise), &mut sum, &twice);
        self.assign_if(f.is_zero(&p.z), &mut sum, q);
        self.assign_if(!f.is_zero(&q.z), p, &sum);
    }
}

impl<F: OddField> Model for Weierstrass<F> {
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
        let [x, y] = &read(&self.f, coordinates);
        self.f.equal(&self.f.sqr(y), &self.right_side(x)).into()
    }

    fn import(&self, p: &mut [u64], coordinates: &[u64]) {
        *view_mut(p) = self.lift(&read(&self.f, coordinates));
    }

    fn export(&self, points: &[u64], take: &mut dyn FnMut(&[u64], LaneMask)) {
        let f = &self.f;
        let finish = |p: &Point<F>, inverse: &F::Elem, room: &mut [u64]| {
            let affine = formulas::rescaled(f, &[p.x, p.y], inverse);
            take(write(f, &affine, room), f.is_zero(&p.z).into());
        };
        with_inverses(f, points, |p: &Point<F>| p.z, finish);
    }

    fn neg_coordinates(&self, coordinates: &mut [u64]) {
        let (f, y) = (&self.f, &mut coordinates[self.f.words()..]);
        write(f, &[f.neg(&f.import(y))], y);
    }

    fn prime_field(&self) -> Option<&dyn Elementwise> {
        only_with_heap();
        Some(self.f.prime_field())
    }

    fn decompress_vartime(&self, coordinates: &mut [u64]) -> bool {
        let (f, (x, y)) = (&self.f, coordinates.split_at_mut(self.f.words()));
        f.sqrt_vartime(&self.right_side(&f.import(x))).map(|root| f.export(&root, y)).is_some()
    }
}

impl<F: OddField> Law for Weierstrass<F> {
    /// The shared Z lies in F_p, so that conjugation keeps it.
    fn sizes(&self) -> Sizes {
        sizes::<Point<F>, Affine<F>, F::Elem>()
    }

    fn kind(&self) -> Kind<'_> {
        Kind::Weierstrass(self)
    }

    fn transposer(&self) -> Transposer {
        only_with_heap();
        F::TRANSPOSER
    }

    fn identity(&self, p: &mut [u64]) {
        *view_mut(p) = Jacobian { x: self.f.one(), y: self.f.one(), z: self.f.zero() };
    }

    fn is_identity(&self, p: &[u64]) -> LaneMask {
        self.f.is_zero(&view::<Point<F>>(p).z).into()
    }

    fn neg(&self, p: &mut [u64]) {
        let p: &mut Point<F> = view_mut(p);
        p.y = self.f.neg(&p.y);
    }

    fn double(&self, p: &mut [u64], count: usize) {
        self.double_point(view_mut(p), count);
    }

    fn add(&self, p: &mut [u64], q: &[u64]) {
        *view_mut(p) = formulas::add(&self.f, view(p), view(q)).0;
    }

    fn add_complete(&self, p: &mut [u64], q: &[u64]) {
        self.add_in_every_case(view_mut(p), view(q));
    }

    fn add_vartime(&self, p: &mut [u64], q: &[u64]) {
        let (f, p, q): (_, &mut Point<F>, &Point<F>) = (&self.f, view_mut(p), view(q));
        if f.is_zero(&p.z).all_vartime() {
            return *p = *q;
        }
        let mut sum = *p;
        // A subgroup test adds only affine points, at 11 products rather than 16.
        if f.equal(&q.z, &f.one()).all_vartime() {
            formulas::add_affine(f, &mut sum, &[q.x, q.y]);
        } else {
            sum = formulas::add(f, p, q).0;
        }
        // Every exceptional case leaves Z = 0.
        if f.is_zero(&sum.z).any_vartime() { self.add_in_every_case(p, q) } else { *p = sum }
    }

    fn map(&self, map: &Map, p: &mut [u64]) -> LaneMask {
        let (f, p): (_, &mut Point<F>) = (&self.f, view_mut(p));
        *p = match map {
            Map::Scaling { conjugate, .. } => {
                let [x, y] = self.scaled(map, &[p.x, p.y]);
                Jacobian { x, y, z: if *conjugate { f.conjugate(&p.z) } else { p.z } }
            }
            Map::Rational { ops, results } => {
                let zz = f.sqr(&p.z);
                let [xn, xd, yn, yd] =
                    rational::run(f, ops, results, [p.x, zz, p.y, f.mul(&zz, &p.z)]);
                let z = f.mul(&xd, &yd);
                let (x, y) = (f.mul(&f.mul(&xn, &yd), &z), f.mul(&f.mul(&yn, &xd), &f.sqr(&z)));
                Jacobian { x, y, z }
            }
            _ => unreachable!("that map belongs to another model"),
        };
        f.is_zero(&p.z).into()
    }

    fn load(&self, p: &mut [u64], entry: &[u64]) {
        *view_mut(p) = self.lift(view(entry));
    }

    fn add_entry(&self, p: &mut [u64], entry: &[u64]) {
        formulas::add_affine(&self.f, view_mut(p), view(entry));
    }

    fn add_entry_complete(&self, p: &mut [u64], entry: &[u64]) {
        self.add_in_every_case(view_mut(p), &self.lift(view(entry)));
    }

    fn add_entry_vartime(&self, p: &mut [u64], entry: &[u64]) {
        only_with_heap();
        let before: Point<F> = *view(p);
        self.add_entry(p, entry);
        // Every exceptional case leaves Z = 0.
        if self.is_identity(p).any_vartime() {
            *view_mut(p) = before;
            self.add_entry_complete(p, entry);
        }
    }

    fn neg_entry(&self, negative: &mut [u64], entry: &[u64]) {
        let [x, y]: &Affine<F> = view(entry);
        *view_mut(negative) = [*x, self.f.neg(y)];
    }

    fn lookup(&self, entry: &mut [u64], table: &[u64], digit: u64) {
        let (f, (index, negate)) = (&self.f, index_and_sign(digit));
        let (table, entry): (_, &mut Affine<F>) = (cast_slice(table), view_mut(entry));
        entered!(f, {
            let [x, y]: &Affine<F> = &f.scan(table, index);
            (entry[0], entry[1]) = (*x, f.neg_if(negate, y));
        });
    }

    fn to_entries(&self, points: &[u64], entries: &mut [u64], z: &mut [u64]) -> bool {
        *view_mut(z) = self.normalize(cast_slice(points), cast_slice_mut(entries));
        true
    }

    fn to_plain_entries_vartime(&self, points: &[u64], entries: &mut [u64]) {
        only_with_heap();
        let (f, all): (_, &[Point<F>]) = (&self.f, cast_slice(points));
        let mut entries = cast_slice_mut::<_, Affine<F>>(entries).iter_mut();
        // A map that only scales x and y leaves Z = 1, so such points need no inversion.
        if all.iter().all(|p| f.equal(&p.z, &f.one()).all_vartime()) {
            return entries.zip(all).for_each(|(entry, p)| *entry = [p.x, p.y]);
        }
        let finish = |p: &Point<F>, inverse: &F::Elem, _: &mut [u64]| {
            *entries.next().expect("each point has one") =
                formulas::rescaled(f, &[p.x, p.y], inverse);
        };
        with_inverses(f, points, |p: &Point<F>| p.z, finish);
    }

    fn to_original_curve(&self, p: &mut [u64], z: &[u64]) {
        if self.a_is_zero() {
            let p: &mut Point<F> = view_mut(p);
            p.z = self.f.mul(&p.z, view(z));
        }
    }

    fn own_tables(
        &self,
        bases: &[u64],
        joint: usize,
        entries: &mut [u64],
        z: &mut [u64],
    ) -> Option<bool> {
        (joint == 1).then(|| {
            *view_mut(z) = self.odd_multiples(cast_slice(bases), cast_slice_mut(entries));
            true
        })
    }

    fn maps_entries(&self, map: &Map) -> bool {
        matches!(map, Map::Scaling { .. })
    }

    fn map_entries(&self, map: &Map, entries: &mut [u64]) {
        for entry in cast_slice_mut(entries) {
            *entry = self.scaled(map, entry);
        }
    }

    fn add_pairs_vartime(
        &self,
        left: &mut [u64],
        right: &[u64],
        spare: &mut [u64],
        cancel: &mut dyn FnMut(usize, LaneMask),
    ) {
        only_with_heap();
        let slopes = cast_slice_mut(&mut spare[..left.len()]);
        self.add_public_pairs(cast_slice_mut(left), cast_slice(right), slopes, cancel);
    }
}
