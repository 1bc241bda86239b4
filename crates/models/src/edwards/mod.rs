//! a x^2 + y^2 = 1 + d x^2 y^2, in extended coordinates (Hisil, Wong, Carter, Dawson 2008).
//!
//! The unified addition is exact on points of odd order, so no operation here is incomplete.
//! Outside the subgroup it may give four zeros, which stay and never pass for the identity.

mod packed;

use bytemuck::{cast_slice, cast_slice_mut};
use endomul_arith::field::{Elementwise, Field, OddField};
use endomul_arith::lanes::Transposer;
use endomul_arith::{LaneMask, Masks, entered};
use endomul_data::{CurveData, Factor, Map};
use endomul_law::{Kind, Law, Model, Operations, Sizes};

use crate::rational;
use crate::words::{index_and_sign, read, sizes, view, view_mut, with_inverses, write};

endomul_arith::elements! {
    /// (X/Z, Y/Z), with T = X Y / Z kept as two factors: only an addition needs their product.
    struct Extended<E> { x: E, y: E, z: E, t: [E; 2] }
}

type Point<F> = Extended<<F as Field>::Elem>;

/// (Y + X, Y - X, 2 Z, 2 d T) for a = -1, else (X, Y, Z, d T). Making a table affine would save
/// 1M an addition, which is less than it costs.
type Entry<F> = [<F as Field>::Elem; 4];

/// A twisted Edwards curve over F_p or F_p^2.
pub struct Edwards<F> {
    f: F,
    a: &'static Factor,
    d: &'static [u64],
}

impl<F: OddField> Edwards<F> {
    /// Returns the curve over `f`, or `None` if it has another model.
    #[inline(always)]
    pub fn new(f: F, data: &'static CurveData) -> Option<Self> {
        let endomul_data::Model::Edwards { a, d } = &data.model else { return None };
        Some(Self { f, a, d })
    }

    #[inline(always)]
    fn a_is_minus_one(&self) -> bool {
        matches!(self.a, Factor::Minus(1))
    }

    /// Sets `p` to the point (e/g, h/f), given e and h as the factors of its T: 3M. `f` may be loose.
    #[inline(always)]
    fn assemble(&self, p: &mut Extended<F::Elem>, f: &F::Elem, g: &F::Elem) {
        p.x = self.f.mul_inline(&p.t[0], f);
        p.y = self.f.mul_inline(g, &p.t[1]);
        p.z = self.f.mul_inline(f, g);
    }

    /// Returns `p` as an entry: 2M.
    fn entry(&self, p: &Extended<F::Elem>) -> [F::Elem; 4] {
        let f = &self.f;
        let dt = f.mul(&f.mul(&p.t[0], &p.t[1]), &f.constant(self.d));
        if self.a_is_minus_one() {
            [f.add(&p.y, &p.x), f.sub(&p.y, &p.x), f.double(&p.z), f.double(&dt)]
        } else {
            [p.x, p.y, p.z, dt]
        }
    }

    /// Returns -a `u`. A small negative a, which is the usual one, costs additions alone.
    #[inline(always)]
    fn times_minus_a(&self, u: &F::Elem) -> F::Elem {
        match self.a {
            Factor::Minus(small) => self.f.times(u, *small),
            a => self.f.neg(&self.f.scale(u, a)),
        }
    }

    /// 3M + 4S a doubling for a = -1. Else 4M + 3S, which saves two additions, and a product by a.
    #[inline(never)]
    fn double_with<const MINUS_ONE: bool>(&self, p: &mut Extended<F::Elem>, count: usize) {
        let f = &self.f;
        entered!(
            f,
            for _ in 0..count {
                let (xx, yy) = (f.sqr_inline(&p.x), f.sqr_inline(&p.y));
                let minus_axx = if MINUS_ONE { xx } else { self.times_minus_a(&xx) };
                let cross = if MINUS_ONE {
                    f.sqr_inline(&f.add(&p.x, &p.y))
                } else {
                    f.mul_inline(&p.x, &p.y)
                };
                let zz = f.sqr_inline(&p.z);
                let (g, h) = (f.sub(&yy, &minus_axx), f.add(&yy, &minus_axx));
                p.t[0] = if MINUS_ONE { f.sub(&cross, &h) } else { f.double(&cross) };
                p.t[1] = h;
                self.assemble(p, &f.sub_loose(&f.double(&zz), &g), &g);
            }
        );
    }

    /// 8M for a = -1. Else 10M, two of them unreduced, and a product by a.
    #[inline(never)]
    fn add_with<const MINUS_ONE: bool>(
        &self,
        p: &mut Extended<F::Elem>,
        [u, v, z, dt]: &[F::Elem; 4],
    ) {
        let f = &self.f;
        entered!(f, {
            let t = f.mul_inline(&p.t[0], &p.t[1]);
            let zz = f.mul_inline(&p.z, z);
            (p.t[0], p.t[1]) = if MINUS_ONE {
                let (plus, minus) = (
                    f.mul_inline(&f.add(&p.y, &p.x), u),
                    f.mul_inline(&f.sub_loose(&p.y, &p.x), v),
                );
                (f.sub(&plus, &minus), f.add(&plus, &minus))
            } else {
                (f.mul_add(&p.x, v, &p.y, u), f.mul_add(&p.y, v, &p.x, &self.times_minus_a(u)))
            };
            let tt = f.mul_inline(&t, dt);
            self.assemble(p, &f.sub_loose(&zz, &tt), &f.add(&zz, &tt));
        });
    }

    #[inline(always)]
    fn add_to(&self, p: &mut [u64], entry: &Entry<F>) {
        if self.a_is_minus_one() {
            self.add_with::<true>(view_mut(p), entry)
        } else {
            self.add_with::<false>(view_mut(p), entry)
        }
    }

    #[inline(always)]
    fn negated(&self, [u, v, z, dt]: &Entry<F>) -> Entry<F> {
        let f = &self.f;
        if self.a_is_minus_one() { [*v, *u, *z, f.neg(dt)] } else { [f.neg(u), *v, *z, f.neg(dt)] }
    }

    fn lift(&self, [x, y]: [F::Elem; 2]) -> Point<F> {
        Extended { x, y, z: self.f.one(), t: [x, y] }
    }

    fn is_neutral(&self, p: &Point<F>) -> LaneMask {
        (self.f.is_zero(&p.x) & self.f.equal(&p.y, &p.z) & !self.f.is_zero(&p.z)).into()
    }

    /// Applies `map` to `p`, and returns whether that was a pole.
    fn apply(&self, map: &Map, p: &mut Point<F>) -> LaneMask {
        let f = &self.f;
        *p = match map {
            Map::Scaling { conjugate, x: factor, .. } => {
                let [x, y, z, t0, t1] = [p.x, p.y, p.z, p.t[0], p.t[1]]
                    .map(|c| if *conjugate { f.conjugate(&c) } else { c });
                Extended { x: f.scale(&x, factor), y, z, t: [f.scale(&t0, factor), t1] }
            }
            Map::Rational { ops, results } => {
                let [yn, yd, xn, xd] = rational::run(f, ops, results, [p.y, p.z, p.x, p.z]);
                Extended { x: f.mul(&xn, &yd), y: f.mul(&yn, &xd), z: f.mul(&xd, &yd), t: [xn, yn] }
            }
            _ => unreachable!("that map belongs to another model"),
        };
        f.is_zero(&p.z).into()
    }
}

impl<F: OddField> Model for Edwards<F> {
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
        let f = &self.f;
        let [xx, yy] = read(f, coordinates).map(|c| f.sqr(&c));
        let right = f.add(&f.one(), &f.mul(&f.mul(&xx, &yy), &f.constant(self.d)));
        f.equal(&f.add(&f.scale(&xx, self.a), &yy), &right).into()
    }

    fn import(&self, p: &mut [u64], coordinates: &[u64]) {
        *view_mut(p) = self.lift(read(&self.f, coordinates));
    }

    fn export(&self, points: &[u64], take: &mut dyn FnMut(&[u64], LaneMask)) {
        let f = &self.f;
        let finish = |p: &Point<F>, inverse: &F::Elem, room: &mut [u64]| {
            take(write(f, &[f.mul(&p.x, inverse), f.mul(&p.y, inverse)], room), self.is_neutral(p));
        };
        with_inverses(f, points, |p: &Point<F>| p.z, finish);
    }

    fn neg_coordinates(&self, coordinates: &mut [u64]) {
        let (f, x) = (&self.f, &mut coordinates[..self.f.words()]);
        write(f, &[f.neg(&f.import(x))], x);
    }

    fn prime_field(&self) -> Option<&dyn Elementwise> {
        Some(self.f.prime_field())
    }

    fn decompress_vartime(&self, coordinates: &mut [u64]) -> bool {
        let (f, [y]) = (&self.f, read(&self.f, coordinates));
        let yy = f.sqr(&y);
        let denominator = f.sub(&f.scale(&f.one(), self.a), &f.mul(&yy, &f.constant(self.d)));
        let x = || f.sqrt_vartime(&f.mul(&f.sub(&f.one(), &yy), &f.invert(&denominator)));
        !f.is_zero(&denominator).any_vartime()
            && x().map(|x| write(f, &[x, y], coordinates)).is_some()
    }
}

impl<F: OddField> Law for Edwards<F> {
    fn sizes(&self) -> Sizes {
        sizes::<Point<F>, Entry<F>, ()>()
    }

    fn kind(&self) -> Kind<'_> {
        Kind::Edwards
    }

    fn transposer(&self) -> Transposer {
        F::TRANSPOSER
    }

    fn identity(&self, p: &mut [u64]) {
        *view_mut(p) = self.lift([self.f.zero(), self.f.one()]);
    }

    fn is_identity(&self, p: &[u64]) -> LaneMask {
        self.is_neutral(view(p))
    }

    fn neg(&self, p: &mut [u64]) {
        let p: &mut Point<F> = view_mut(p);
        (p.x, p.t[0]) = (self.f.neg(&p.x), self.f.neg(&p.t[0]));
    }

    fn double(&self, p: &mut [u64], count: usize) {
        if self.a_is_minus_one() {
            self.double_with::<true>(view_mut(p), count)
        } else {
            self.double_with::<false>(view_mut(p), count)
        }
    }

    fn add(&self, p: &mut [u64], q: &[u64]) {
        self.add_to(p, &self.entry(view(q)));
    }

    fn add_and_sub(&self, sum: &mut [u64], difference: &mut [u64], q: &[u64]) -> bool {
        let entry = self.entry(view(q));
        self.add_to(sum, &entry);
        self.add_to(difference, &self.negated(&entry));
        true
    }

    fn map(&self, map: &Map, p: &mut [u64]) -> LaneMask {
        self.apply(map, view_mut(p))
    }

    fn load(&self, p: &mut [u64], entry: &[u64]) {
        let (f, [u, v, z, _]): (_, &Entry<F>) = (&self.f, view(entry));
        let [x, y] = if self.a_is_minus_one() { [f.sub(u, v), f.add(u, v)] } else { [*u, *v] };
        *view_mut(p) = Extended { x: f.mul(&x, z), y: f.mul(&y, z), z: f.sqr(z), t: [x, y] };
    }

    fn add_entry(&self, p: &mut [u64], entry: &[u64]) {
        self.add_to(p, view(entry));
    }

    fn neg_entry(&self, negative: &mut [u64], entry: &[u64]) {
        *view_mut(negative) = self.negated(view(entry));
    }

    fn lookup(&self, entry: &mut [u64], table: &[u64], digit: u64) {
        let (f, (index, negate)) = (&self.f, index_and_sign(digit));
        let (table, entry): (_, &mut Entry<F>) = (cast_slice(table), view_mut(entry));
        entered!(f, {
            let [u, v, z, dt]: &Entry<F> = &f.scan(table, index);
            if self.a_is_minus_one() {
                (entry[0], entry[1]) = (f.select(negate, v, u), f.select(negate, u, v));
            } else {
                (entry[0], entry[1]) = (f.neg_if(negate, u), *v);
            }
            (entry[2], entry[3]) = (*z, f.neg_if(negate, dt));
        });
    }

    fn to_entries(&self, points: &[u64], entries: &mut [u64], _: &mut [u64]) -> bool {
        for (entry, p) in cast_slice_mut(entries).iter_mut().zip(cast_slice(points)) {
            *entry = self.entry(p);
        }
        true
    }

    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    fn packed(&self, points: &mut [u64], job: &mut dyn FnMut(&dyn Law, &mut [u64])) -> bool {
        // The constant test saves compiling the packed formulas for fields that cannot have them.
        if const { Self::MAY_PACK } {
            self.pack().map(|packed| packed.run(points, job)).is_some()
        } else {
            false
        }
    }
}
