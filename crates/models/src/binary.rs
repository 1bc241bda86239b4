//! y^2 + x y = x^3 + a x^2 + b over F_2^m.
//!
//! With s = y + x^2 + (a + 1) x the curve is the quartic s^2 + s x = x^4 + a^2 x^2 + b. The
//! formulas are Pornin's (ePrint 2022/1325), rescaled so that each takes one product by a root of
//! b instead of two. An addition fails only if its operands differ by the point of order 2, so
//! never among points of odd order.

use bytemuck::{cast_slice, cast_slice_mut};
use endomul_arith::field::{BinaryField, Field};
use endomul_arith::{LaneMask, Mask, Masks, entered};
use endomul_data::{CurveData, Factor, Map};
use endomul_law::{BinaryLaw, Kind, Law, Model, Operations, Sizes};

use crate::words::{Affine, index_and_sign, read, sizes, view, view_mut, with_inverses, write};

/// An ordinary binary curve.
pub struct BinaryCurve<F> {
    field: F,
    a: &'static Factor,
    a_squared: &'static Factor,
    root_b: &'static Factor,
}

/// (X, S, Z), for x = X/Z and s = S/Z^2. The identity is (1, 1, 0).
type Point<F> = [<F as Field>::Elem; 3];

impl<F: BinaryField> BinaryCurve<F> {
    /// Returns the curve over `field`, or `None` if it has another model.
    #[inline(always)]
    pub fn new(field: F, data: &'static CurveData) -> Option<Self> {
        let endomul_data::Model::Binary { a, a_squared, root_b, .. } = &data.model else {
            return None;
        };
        Some(Self { field, a, a_squared, root_b })
    }

    /// Multiplies by a coefficient, which is 0 or 1 on a Koblitz curve.
    #[inline(always)]
    fn scale(&self, u: &F::Elem, factor: &Factor) -> F::Elem {
        match factor {
            Factor::Full(words) => self.field.mul_inline(u, &self.field.constant(words)),
            Factor::Plus(0) => self.field.zero(),
            _ => *u,
        }
    }

    /// Returns x^2 + (a + 1) x, by which s and y differ.
    fn offset(&self, x: &F::Elem) -> F::Elem {
        let f = &self.field;
        f.add(&f.add(&f.sqr(x), x), &self.scale(x, self.a))
    }

    /// The addition, from X1 X2, Z1 Z2, and each operand's S and T = X Z: 4M + 2S, one more
    /// product unless a = 0, and those by a^2 and by the root of b.
    #[inline(always)]
    fn sum(
        &self,
        [xx, zz]: [&F::Elem; 2],
        [s1, t1]: [&F::Elem; 2],
        [s2, t2]: [&F::Elem; 2],
    ) -> Point<F> {
        let f = &self.field;
        let (u, v) = (f.sqr_inline(xx), f.sqr_inline(&self.scale(zz, self.root_b)));
        let mut h = f.mul_inline(s1, s2);
        let mut j = f.mul_inline(&f.add(s1, t1), &f.add(s2, t2));
        let z = f.add(&h, &j);
        if !matches!(self.a_squared, Factor::Plus(0)) {
            let k = self.scale(&f.mul_inline(t1, t2), self.a_squared);
            (h, j) = (f.add(&h, &k), f.add(&j, &k));
        }
        [f.add(&u, &v), f.mul_add(&u, &h, &v, &j), z]
    }

    /// Returns the entry (x, s), negated where `negate` is true.
    #[inline(always)]
    fn signed(&self, [x, s]: &Affine<F>, negate: F::Mask) -> Affine<F> {
        let f = &self.field;
        [*x, f.add(s, &f.select(negate, x, &f.zero()))]
    }
}

impl<F: BinaryField> Model for BinaryCurve<F> {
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
        let (f, [x, y]) = (&self.field, &read(&self.field, coordinates));
        let [a, root_b] = [self.a, self.root_b].map(|factor| self.scale(&f.one(), factor));
        let right = f.add(&f.mul(&f.sqr(x), &f.add(x, &a)), &f.sqr(&root_b));
        f.equal(&f.mul(y, &f.add(x, y)), &right).into()
    }

    fn import(&self, p: &mut [u64], coordinates: &[u64]) {
        let (f, [x, y]) = (&self.field, read(&self.field, coordinates));
        *view_mut(p) = [x, f.add(&y, &self.offset(&x)), f.one()];
    }

    fn export(&self, points: &[u64], take: &mut dyn FnMut(&[u64], LaneMask)) {
        let f = &self.field;
        let finish = |[x, s, z]: &Point<F>, inverse: &F::Elem, room: &mut [u64]| {
            let x = f.mul(x, inverse);
            let y = f.add(&f.mul(s, &f.sqr(inverse)), &self.offset(&x));
            take(write(f, &[x, y], room), f.is_zero(z).into());
        };
        with_inverses(f, points, |p: &Point<F>| p[2], finish);
    }

    fn neg_coordinates(&self, coordinates: &mut [u64]) {
        let (x, y) = coordinates.split_at_mut(self.field.words());
        y.iter_mut().zip(x).for_each(|(y, x)| *y ^= *x);
    }

    /// y/x solves l^2 + l = x + a + b/x^2. Taking the even root gives the sign 0, which saves the
    /// caller an inversion.
    fn decompress_vartime(&self, coordinates: &mut [u64]) -> bool {
        let (f, (x, y)) = (&self.field, coordinates.split_at_mut(self.field.words()));
        let x = &f.import(x);
        let (zero, root_b) = (f.is_zero(x), self.scale(&f.one(), self.root_b));
        let ratio = f.mul(&f.invert(x), &root_b);
        let e = f.add(&f.add(x, &self.scale(&f.one(), self.a)), &f.sqr(&ratio));
        let solve = || {
            let root = f.solve_quadratic(&e);
            let even = f.select(f.is_odd(&root), &f.add(&root, &f.one()), &root);
            f.export(&f.select(zero, &root_b, &f.mul(x, &even)), y);
        };
        (zero | !f.trace(&e)).all_vartime().then(solve).is_some()
    }

    /// Bit 0 of y/x, as in SEC 1, in the first lane.
    fn sign(&self, coordinates: &[u64]) -> Option<Mask> {
        let (f, [x, y]) = (&self.field, &read(&self.field, coordinates));
        Some(f.is_odd(&f.mul(y, &f.invert(x))).into().lane(0))
    }
}

impl<F: BinaryField> Law for BinaryCurve<F> {
    /// An entry is (x, s).
    fn sizes(&self) -> Sizes {
        sizes::<Point<F>, Affine<F>, ()>()
    }

    fn kind(&self) -> Kind<'_> {
        Kind::Binary(self)
    }

    fn identity(&self, p: &mut [u64]) {
        *view_mut(p) = [self.field.one(), self.field.one(), self.field.zero()];
    }

    fn is_identity(&self, p: &[u64]) -> LaneMask {
        self.field.is_zero(&view::<Point<F>>(p)[2]).into()
    }

    fn neg(&self, p: &mut [u64]) {
        let [x, s, z]: &mut Point<F> = view_mut(p);
        *s = self.field.add(s, &self.field.mul(x, z));
    }

    /// 3M + 5S each, and the products by a and by the root of b.
    #[inline(never)]
    fn double(&self, p: &mut [u64], count: usize) {
        let (f, p): (_, &mut Point<F>) = (&self.field, view_mut(p));
        entered!(
            f,
            for _ in 0..count {
                let [x, s, z] = &*p;
                let (t, v) = (f.mul_inline(x, z), self.scale(&f.sqr_inline(z), self.root_b));
                let d = f.add(&f.sqr_inline(x), &v);
                let e = f.mul_add(&d, &f.add(s, &self.scale(&t, self.a)), &v, &t);
                *p = [f.sqr_inline(&d), f.sqr_inline(&e), f.sqr_inline(&t)];
            }
        );
    }

    /// 8M + 2S when a = 0 and b = 1.
    #[inline(never)]
    fn add(&self, p: &mut [u64], q: &[u64]) {
        let (f, p, [x2, s2, z2]): (_, &mut Point<F>, &Point<F>) =
            (&self.field, view_mut(p), view(q));
        entered!(f, {
            let [x1, s1, z1] = &*p;
            *p = self.sum(
                [&f.mul(x1, x2), &f.mul(z1, z2)],
                [s1, &f.mul(x1, z1)],
                [s2, &f.mul(x2, z2)],
            );
        });
    }

    fn add_vartime(&self, p: &mut [u64], q: &[u64]) {
        let (f, before): (_, Point<F>) = (&self.field, *view(p));
        self.add(p, q);
        let sum: Point<F> = *view(p);
        let failed = f.is_zero(&sum[0]) & f.is_zero(&sum[2]);
        if failed.any_vartime() {
            // The operands differ by the point of order 2, so the sum is 2p plus that point.
            *view_mut(p) = before;
            self.double(p, 1);
            self.neg(p);
            let [x, s, z]: Point<F> = *view(p);
            let mended = [self.scale(&z, self.root_b), self.scale(&s, self.root_b), x];
            *view_mut::<Point<F>>(p) =
                core::array::from_fn(|i| f.select(failed, &mended[i], &sum[i]));
        }
    }

    fn map(&self, map: &Map, p: &mut [u64]) -> LaneMask {
        let Map::Squarings(count) = *map else { unreachable!("a binary curve has no other map") };
        self.field.sqr_each::<3>(view_mut(p), count as usize);
        LaneMask::NO
    }

    fn load(&self, p: &mut [u64], entry: &[u64]) {
        let [x, s]: Affine<F> = *view(entry);
        *view_mut(p) = [x, s, self.field.one()];
    }

    /// 6M + 2S when a = 0 and b = 1.
    #[inline(never)]
    fn add_entry(&self, p: &mut [u64], entry: &[u64]) {
        let (f, p, [x2, s2]): (_, &mut Point<F>, &Affine<F>) =
            (&self.field, view_mut(p), view(entry));
        entered!(f, {
            let [x1, s1, z1] = &*p;
            *p = self.sum([&f.mul_inline(x1, x2), z1], [s1, &f.mul_inline(x1, z1)], [s2, x2]);
        });
    }

    fn neg_entry(&self, negative: &mut [u64], entry: &[u64]) {
        *view_mut(negative) = self.signed(view(entry), F::Mask::from_bytes(u64::MAX));
    }

    fn lookup(&self, entry: &mut [u64], table: &[u64], digit: u64) {
        let (f, (index, negate)) = (&self.field, index_and_sign(digit));
        let (entry, table) = (view_mut(entry), cast_slice(table));
        entered!(f, *entry = self.signed(&f.scan(table, index), negate));
    }

    /// One inversion for all, by Montgomery's trick.
    fn to_entries(&self, points: &[u64], entries: &mut [u64], _: &mut [u64]) -> bool {
        let (points, entries): (&[Point<F>], &mut [Affine<F>]) =
            (cast_slice(points), cast_slice_mut(entries));
        let (f, mut product) = (&self.field, self.field.one());
        for ([_, _, z], entry) in points.iter().zip(&mut *entries) {
            entry[0] = product;
            product = f.mul(&product, z);
        }
        // A lone point is often affine. That follows from how it was made, not from its value.
        let mut affine =
            if points.len() == 1 { f.equal(&product, &f.one()).into() } else { LaneMask::NO };
        endomul_arith::taint::declassify(&mut affine);
        let mut inverse = if affine.all_vartime() { product } else { f.invert(&product) };
        for ([x, s, z], entry) in points.iter().zip(entries).rev() {
            let scale = f.mul(&inverse, &entry[0]);
            inverse = f.mul(&inverse, z);
            *entry = [f.mul(x, &scale), f.mul(s, &f.sqr(&scale))];
        }
        true
    }
}

impl<F: BinaryField> BinaryLaw for BinaryCurve<F> {
    fn next_power(&self, addend: &mut [u64], power: &mut [u64], count: usize, negate: LaneMask) {
        let (f, addend, power) = (&self.field, view_mut(addend), view_mut(power));
        entered!(f, {
            f.sqr_each::<2>(power, count);
            *addend = self.signed(power, F::Mask::from_bytes(negate.word()));
        });
    }

    fn exchange(&self, points: &mut [u64], p: &mut [u64], put: u64, get: u64) {
        self.field.exchange::<Point<F>>(cast_slice_mut(points), view_mut(p), put, get);
    }

    /// A point is a double exactly when x + a has trace 0 (Knudsen, Asiacrypt 1999). Its halves
    /// differ by the point of order 2, which can itself be halved `times` - 1 times, so either serves.
    fn halves_vartime(&self, entry: &[u64], times: u32) -> LaneMask {
        let [x, s]: &Affine<F> = view(entry);
        let f = &self.field;
        let a = self.scale(&f.one(), self.a);
        let is_double = |x: &F::Elem| !f.trace(&f.add(x, &a)).into();
        let (mut x, mut y) = (*x, f.add(s, &self.offset(x)));
        let mut possible = is_double(&x);
        for left in (1..times).rev() {
            if !possible.any_vartime() {
                break;
            }
            let slope = f.solve_quadratic(&f.add(&x, &a));
            let square = f.add(&f.add(&y, &x), &f.mul(&x, &slope));
            // An element and its square have the same trace, so the last root is not needed.
            x = if left > 1 { f.sqrt(&square) } else { square };
            y = f.add(&square, &f.mul(&slope, &x));
            possible = possible & is_double(&x);
        }
        possible
    }
}
