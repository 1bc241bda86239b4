//! y^2 + x y = x^3 + a x^2 + b over F_2^m or F_2^m(u).
//!
//! With s = y + x^2 + (a + 1) x the curve is the quartic s^2 + s x = x^4 + a^2 x^2 + b. An addition
//! fails only if its operands differ by the point of order 2, so never among points of odd order.

mod crrl;
mod formulas;

use bytemuck::{cast_slice, cast_slice_mut};
use endomul_arith::field::{BinaryField, Field};
use endomul_arith::{LaneMask, Mask, Masks, entered};
use endomul_data::{Coefficient, Coefficients, CurveData, Encoding, Map};
use endomul_law::{BinaryLaw, Kind, Law, Model, Operations, Sizes};

use crate::words::{Affine, index_and_sign, read, sizes, view, view_mut, with_inverses, write};

/// An ordinary binary curve. The formulas run on its image under `squarings` squarings.
pub struct BinaryCurve<F> {
    field: F,
    coefficients: &'static Coefficients,
    squarings: usize,
    encoding: Encoding,
}

/// (X, S, Z), for x = X/Z and s = S/Z^2. The identity is (1, 1, 0).
type Point<F> = [<F as Field>::Elem; 3];

/// Evaluates a `$formula` with the coefficients `$c`. Those of the form of GLS254's get a copy of it in
/// which the compiler sees that form, and so leaves no branch.
macro_rules! specialized {
    ($curve:ident, $f:ident, |$c:ident| $formula:expr) => {
        match $curve.coefficients {
            &Coefficients {
                a: Coefficient::CubeRoot(0),
                root_b: Coefficient::Binomial(twice),
                fourth_root_b: Coefficient::Binomial(n),
                ..
            } if F::DEGREE == 2 => entered!($f, {
                let $c = &Coefficients {
                    a: Coefficient::CubeRoot(0),
                    a_squared: Coefficient::CubeRoot(1),
                    root_b: Coefficient::Binomial(twice),
                    fourth_root_b: Coefficient::Binomial(n),
                };
                $formula
            }),
            $c => entered!($f, $formula),
        }
    };
}

impl<F: BinaryField> BinaryCurve<F> {
    /// Returns the curve over `field`, or `None` if it has another model.
    #[inline(always)]
    pub fn new(field: F, data: &'static CurveData) -> Option<Self> {
        let endomul_data::Model::Binary { coefficients, squarings, .. } = &data.model else {
            return None;
        };
        Some(Self { field, coefficients, squarings: *squarings, encoding: data.encoding })
    }

    #[inline(never)]
    fn scale(&self, x: &F::Elem, coefficient: &Coefficient) -> F::Elem {
        self.field.scale(x, coefficient)
    }

    fn a(&self) -> F::Elem {
        self.scale(&self.field.one(), &self.coefficients.a)
    }

    fn root_b(&self) -> F::Elem {
        self.scale(&self.field.one(), &self.coefficients.root_b)
    }

    /// Takes a coordinate to the curve of the formulas.
    fn raised(&self, x: F::Elem) -> F::Elem {
        if const { F::DEGREE == 2 } { self.field.sqr_times(&x, self.squarings) } else { x }
    }

    /// The inverse of that.
    fn lowered(&self, x: F::Elem) -> F::Elem {
        (0..self.squarings * (F::DEGREE - 1)).fold(x, |x, _| self.field.sqrt(&x))
    }

    /// Returns x^2 + (a + 1) x, by which s and y differ.
    fn offset(&self, x: &F::Elem) -> F::Elem {
        let f = &self.field;
        f.add(&f.add(&f.sqr(x), x), &self.scale(x, &self.coefficients.a))
    }

    /// Returns the coordinates of an entry.
    fn coordinates(&self, [x, s]: Affine<F>) -> Affine<F> {
        [self.lowered(x), self.lowered(self.field.add(&s, &self.offset(&x)))]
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
        let (f, [x, y]) = (&self.field, &read(&self.field, coordinates).map(|c| self.raised(c)));
        let right = f.add(&f.mul(&f.sqr(x), &f.add(x, &self.a())), &f.sqr(&self.root_b()));
        f.equal(&f.mul(y, &f.add(x, y)), &right).into()
    }

    fn import(&self, p: &mut [u64], coordinates: &[u64]) {
        let (f, [x, y]) = (&self.field, read(&self.field, coordinates).map(|c| self.raised(c)));
        *view_mut(p) = [x, f.add(&y, &self.offset(&x)), f.one()];
    }

    fn export(&self, points: &[u64], take: &mut dyn FnMut(&[u64], LaneMask)) {
        let f = &self.field;
        let finish = |[x, s, z]: &Point<F>, inverse: &F::Elem, room: &mut [u64]| {
            let entry = [f.mul(x, inverse), f.mul(s, &f.sqr(inverse))];
            take(write(f, &self.coordinates(entry), room), f.is_zero(z).into());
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
        if F::DEGREE == 2 && self.encoding == Encoding::Crrl {
            return self.decode_vartime(coordinates);
        }
        let (f, (x, y)) = (&self.field, coordinates.split_at_mut(self.field.words()));
        let x = &self.raised(f.import(x));
        let (zero, root_b) = (f.is_zero(x), self.root_b());
        let ratio = f.mul(&f.invert(x), &root_b);
        let e = f.add(&f.add(x, &self.a()), &f.sqr(&ratio));
        let solve = || {
            let root = f.solve_quadratic(&e);
            let even = f.select(f.is_odd(&self.lowered(root)), &f.add(&root, &f.one()), &root);
            f.export(&self.lowered(f.select(zero, &root_b, &f.mul(x, &even))), y);
        };
        (zero | !f.trace(&e)).all_vartime().then(solve).is_some()
    }

    fn compress(&self, coordinates: &[u64], element: &mut [u64]) {
        if const { F::DEGREE == 2 } {
            self.field.export(&self.encode(&read(&self.field, coordinates)), element);
        }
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

    #[inline(never)]
    fn double(&self, p: &mut [u64], count: usize) {
        let (f, p): (_, &mut Point<F>) = (&self.field, view_mut(p));
        if count > 0 {
            specialized!(self, f, |c| *p = formulas::double(f, c, p, count));
        }
    }

    #[inline(never)]
    fn add(&self, p: &mut [u64], q: &[u64]) {
        let (f, p, q): (_, &mut Point<F>, _) = (&self.field, view_mut(p), view(q));
        specialized!(self, f, |c| *p = formulas::add(f, c, p, q));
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
            let root_b = &self.coefficients.root_b;
            let mended = [self.scale(&z, root_b), self.scale(&s, root_b), x];
            *view_mut::<Point<F>>(p) =
                core::array::from_fn(|i| f.select(failed, &mended[i], &sum[i]));
        }
    }

    fn map(&self, map: &Map, p: &mut [u64]) -> LaneMask {
        let (f, p): (_, &mut Point<F>) = (&self.field, view_mut(p));
        match map {
            Map::Squarings(count) if F::DEGREE == 1 => f.sqr_each(p, *count as usize),
            Map::Conjugation(shear) if F::DEGREE == 2 => {
                let [x, s, z] = p.map(|c| f.conjugate(&c));
                *p = [x, f.add(&s, &self.scale(&f.mul(&x, &z), shear)), z];
            }
            _ => unreachable!("a binary curve has no other map"),
        }
        LaneMask::NO
    }

    fn load(&self, p: &mut [u64], entry: &[u64]) {
        let [x, s]: Affine<F> = *view(entry);
        *view_mut(p) = [x, s, self.field.one()];
    }

    #[inline(never)]
    fn add_entry(&self, p: &mut [u64], entry: &[u64]) {
        let (f, p, entry): (_, &mut Point<F>, _) = (&self.field, view_mut(p), view(entry));
        specialized!(self, f, |c| *p = formulas::add_entry(f, c, p, entry));
    }

    fn neg_entry(&self, negative: &mut [u64], entry: &[u64]) {
        *view_mut(negative) = self.signed(view(entry), F::Mask::from_bytes(u64::MAX));
    }

    fn lookup(&self, entry: &mut [u64], table: &[u64], digit: u64) {
        let (f, (index, negate)) = (&self.field, index_and_sign(digit));
        let (entry, table) = (view_mut(entry), cast_slice(table));
        entered!(f, *entry = self.signed(&f.scan(table, index), negate));
    }

    fn maps_entries(&self, map: &Map) -> bool {
        matches!(map, Map::Conjugation(_))
    }

    fn map_entries(&self, map: &Map, entries: &mut [u64]) {
        let (f, Map::Conjugation(shear), 2) = (&self.field, map, F::DEGREE) else {
            unreachable!("only the map of a GLS curve takes entries")
        };
        entered!(
            f,
            for [x, s] in cast_slice_mut::<_, Affine<F>>(entries) {
                *x = f.conjugate(x);
                *s = f.add(&f.conjugate(s), &f.scale(x, shear));
            }
        );
    }

    /// One inversion for all, by Montgomery's trick.
    fn to_entries(&self, points: &[u64], entries: &mut [u64], _: &mut [u64]) -> bool {
        let (points, entries): (&[Point<F>], &mut [Affine<F>]) =
            (cast_slice(points), cast_slice_mut(entries));
        let (f, mut product) = (&self.field, self.field.one());
        entered!(
            f,
            for ([_, _, z], entry) in points.iter().zip(&mut *entries) {
                entry[0] = product;
                product = f.mul(&product, z);
            }
        );
        // A lone point is often affine. That follows from how it was made, not from its value.
        let mut affine =
            if points.len() == 1 { f.equal(&product, &f.one()).into() } else { LaneMask::NO };
        endomul_arith::taint::declassify(&mut affine);
        let mut inverse = if affine.all_vartime() { product } else { f.invert(&product) };
        entered!(
            f,
            for ([x, s, z], entry) in points.iter().zip(entries).rev() {
                let scale = f.mul(&inverse, &entry[0]);
                inverse = f.mul(&inverse, z);
                *entry = [f.mul(x, &scale), f.mul(s, &f.sqr(&scale))];
            }
        );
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

    fn add_column(&self, p: &mut [u64], tables: &[u64], digits: [u64; 2]) {
        if const { F::DEGREE == 1 } {
            unreachable!("only a GLS curve has two tables")
        }
        let (f, p, tables): (_, &mut Point<F>, &[Affine<F>]) =
            (&self.field, view_mut(p), cast_slice(tables));
        let (tables, digits) = (tables.split_at(tables.len() / 2), digits.map(index_and_sign));
        specialized!(self, f, |c| {
            let first = self.signed(&f.scan(tables.0, digits[0].0), digits[0].1);
            let second = self.signed(&f.scan(tables.1, digits[1].0), digits[1].1);
            *p = formulas::add_two_entries(f, c, p, &[first, second]);
        });
    }

    fn map_to_curve(&self, p: &mut [u64], element: &mut [u64]) {
        if const { F::DEGREE == 2 } {
            let [x, s] = self.mapped(element);
            *view_mut(p) = [x, s, self.field.one()];
        }
    }

    /// A point is a double exactly when x + a has trace 0 (Knudsen, Asiacrypt 1999). Its halves
    /// differ by the point of order 2, which can itself be halved `times` - 1 times, so either serves.
    fn halves_vartime(&self, entry: &[u64], times: u32) -> LaneMask {
        let [x, s]: &Affine<F> = view(entry);
        let f = &self.field;
        let a = self.a();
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
