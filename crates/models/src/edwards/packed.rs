//! The curve with a = -1 over F_p(i), with the four coordinates of a point in the lanes of a
//! vector (Hisil, Wong, Carter, Dawson 2008, section 4). A doubling is one square and one product
//! of quads, and an addition two products. The formulas are those of the parent module.

use bytemuck::{cast_slice, cast_slice_mut};
use endomul_arith::field::OddField;
use endomul_arith::lanes::Madd52;
use endomul_arith::packed::{ComplexArithmetic, PackedComplex52};
use endomul_arith::{LaneMask, Mask, entered, scratch};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use endomul_arith::{backend::Backend, lanes::Avx2, lanes::Vectors, packed::PackedComplex};
use endomul_data::Map;
use endomul_law::{Kind, Law, Sizes};

use super::{Edwards, Extended, Point};
use crate::words::{index_and_sign, sizes, view, view_mut, words_of};

/// An [`Edwards`] curve whose points are quads.
///
/// A point is (X, Y, T, Z), and an entry is (Y - X, Y + X, 2 d T, 2 Z). Both are tight.
pub struct PackedEdwards<'a, F, A: ComplexArithmetic> {
    f: A,
    /// (1, 1, 2d, 2).
    entry_factors: A::Quad,
    /// Endomorphisms and comparisons run on the plain curve.
    plain: &'a Edwards<F>,
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl<F: OddField> Edwards<F> {
    /// Whether [`Edwards::pack`] may succeed.
    pub(super) const MAY_PACK: bool = F::DEGREE == 2 && F::WORDS == 4 && F::Backend::ASSEMBLY;

    /// Returns the same group on quads, or `None` if the curve or its field has another shape.
    pub(super) fn pack(&self) -> Option<PackedEdwards<'_, F, PackedComplex<Avx2>>> {
        let prime = self.f.complex_prime().filter(|_| self.a_is_minus_one())?;
        Some(self.pack_with(PackedComplex::new(prime, Avx2::detect()?)?))
    }
}

impl<F: OddField> Edwards<F> {
    /// Returns the same group on quads with products of 52 bits, if the curve has that shape.
    pub fn pack_52<V: Madd52>(&self, v: V) -> Option<PackedEdwards<'_, F, PackedComplex52<V>>> {
        let prime = self.f.complex_prime().filter(|_| self.a_is_minus_one())?;
        Some(self.pack_with(PackedComplex52::new(prime, v)?))
    }

    /// Returns the same group on the quads of `f`, for a curve that has that shape.
    #[inline(always)]
    pub fn pack_with<A: ComplexArithmetic>(&self, f: A) -> PackedEdwards<'_, F, A> {
        let (plain, mut factors) = (&self.f, [1, 1, 0, 2].map(|small| [small, 0, 0, 0]));
        plain.export(&plain.double(&plain.constant(self.d)), &mut factors[2]);
        PackedEdwards { entry_factors: f.load(&factors), f, plain: self }
    }
}

impl<F: OddField, A: ComplexArithmetic> PackedEdwards<'_, F, A> {
    /// Runs `job` on the `points` as quads.
    pub fn run(&self, points: &mut [u64], job: &mut dyn FnMut(&dyn Law, &mut [u64])) {
        let points: &mut [Point<F>] = cast_slice_mut(points);
        scratch([points.len() * words_of::<A::Quad>()], |[quads]| {
            cast_slice_mut(quads).iter_mut().zip(&*points).for_each(|(q, p)| *q = self.to_quad(p));
            job(self, quads);
            points.iter_mut().zip(cast_slice(quads)).for_each(|(p, q)| *p = self.to_point(q));
        });
    }

    fn to_quad(&self, p: &Point<F>) -> A::Quad {
        let (plain, mut words) = (&self.plain.f, [[0; 4]; 4]);
        for (element, words) in [p.x, p.y, plain.mul(&p.t[0], &p.t[1]), p.z].iter().zip(&mut words)
        {
            plain.export(element, words);
        }
        self.f.load(&words)
    }

    fn to_point(&self, quad: &A::Quad) -> Point<F> {
        let [x, y, t, z] = self.f.store(quad).map(|words| self.plain.f.import(&words));
        Extended { x, y, z, t: [t, self.plain.f.one()] }
    }

    /// Returns (Y - X, Y + X, T, Z), loose.
    #[inline(always)]
    fn addend(&self, p: &A::Quad) -> A::Quad {
        let f = &self.f;
        let x = f.shuffle(&f.shuffle(p, &f.neg(p), [4, 0, 2, 3]), &f.zero(), [0, 1, 6, 7]);
        f.add(&f.shuffle(p, p, [1, 1, 2, 3]), &x)
    }

    /// Returns the point (e/g, h/f), from the loose quad (e, h, f, g).
    #[inline(always)]
    fn assemble(&self, parts: &A::Quad) -> A::Quad {
        let f = &self.f;
        f.mul(&f.shuffle(parts, parts, [0, 1, 0, 3]), &f.shuffle(parts, parts, [2, 3, 1, 2]))
    }

    fn entry(&self, p: &A::Quad) -> A::Quad {
        let f = &self.f;
        entered!(f, f.mul(&self.addend(p), &self.entry_factors))
    }

    /// Swaps the first two elements and negates the third.
    #[inline(always)]
    fn negated(&self, entry: &A::Quad) -> A::Quad {
        self.f.shuffle(entry, &self.f.neg(entry), [1, 0, 6, 3])
    }

    fn add_to(&self, p: &mut [u64], entry: &A::Quad) {
        let (f, p) = (&self.f, view_mut(p));
        entered!(f, {
            let products = &f.mul(&self.addend(p), entry);
            let signed = f.shuffle(products, &f.neg(products), [4, 1, 6, 3]);
            *p = self.assemble(&f.add(&f.shuffle(products, products, [1, 0, 3, 2]), &signed));
        });
    }
}

impl<F: OddField, A: ComplexArithmetic> Law for PackedEdwards<'_, F, A> {
    fn sizes(&self) -> Sizes {
        sizes::<A::Quad, A::Quad, ()>()
    }

    fn kind(&self) -> Kind<'_> {
        Kind::Edwards
    }

    fn identity(&self, p: &mut [u64]) {
        *view_mut(p) = self.f.load(&[0, 1, 0, 1].map(|small| [small, 0, 0, 0]));
    }

    fn is_identity(&self, p: &[u64]) -> LaneMask {
        self.plain.is_neutral(&self.to_point(view(p)))
    }

    fn neg(&self, p: &mut [u64]) {
        let (f, p) = (&self.f, view_mut(p));
        // The selection keeps the compiler from a masked store, which the constant-time check forbids.
        entered!(f, *p = f.select(Mask::YES, &f.shuffle(p, &f.neg(p), [4, 1, 6, 3]), p));
    }

    fn double(&self, p: &mut [u64], count: usize) {
        let p = view_mut(p);
        let f = &self.f;
        entered!(
            f,
            for _ in 0..count {
                // (XX, YY, ZZ, (X + Y)^2)
                let y = f.shuffle(p, &f.zero(), [4, 5, 6, 1]);
                let squares = &f.sqr(&f.add(&f.shuffle(p, p, [0, 1, 3, 0]), &y));
                // e = (X + Y)^2 - XX - YY, h = XX + YY, f = 2 ZZ + XX - YY and g = YY - XX. Three
                // squares are no more than two tight quads, so f is loose too.
                let (xx, yy) =
                    (f.shuffle(squares, squares, [0; 4]), f.shuffle(squares, squares, [1; 4]));
                let (xx, yy) = (
                    f.shuffle(&xx, &f.neg(&xx), [4, 1, 2, 7]),
                    f.shuffle(&yy, &f.neg(&yy), [4, 1, 6, 3]),
                );
                let rest = f.add(
                    &f.shuffle(squares, &f.zero(), [3, 5, 2, 7]),
                    &f.shuffle(squares, &f.zero(), [4, 5, 2, 7]),
                );
                *p = self.assemble(&f.add(&f.add(&xx, &yy), &rest));
            }
        );
    }

    fn add(&self, p: &mut [u64], q: &[u64]) {
        self.add_to(p, &self.entry(view(q)));
    }

    fn add_and_sub(&self, sum: &mut [u64], difference: &mut [u64], q: &[u64]) -> bool {
        let (f, entry) = (&self.f, self.entry(view(q)));
        self.add_to(sum, &entry);
        self.add_to(difference, &entered!(f, self.negated(&entry)));
        true
    }

    fn map(&self, map: &Map, p: &mut [u64]) -> LaneMask {
        let mut point = self.to_point(view(p));
        let pole = self.plain.apply(map, &mut point);
        *view_mut(p) = self.to_quad(&point);
        pole
    }

    fn load(&self, p: &mut [u64], entry: &[u64]) {
        let (f, p, entry) = (&self.f, view_mut(p), view(entry));
        entered!(f, {
            // (2X, 2Y, 2Z, 2Z)
            let parts = self.addend(entry);
            *p = self.assemble(&f.shuffle(&parts, &parts, [0, 1, 3, 3]));
        });
    }

    fn add_entry(&self, p: &mut [u64], entry: &[u64]) {
        self.add_to(p, view(entry));
    }

    fn neg_entry(&self, negative: &mut [u64], entry: &[u64]) {
        let (f, negative, entry) = (&self.f, view_mut(negative), view(entry));
        entered!(f, *negative = self.negated(entry));
    }

    fn lookup(&self, entry: &mut [u64], table: &[u64], digit: u64) {
        let (f, entry, (index, negate)) = (&self.f, view_mut(entry), index_and_sign(digit));
        entered!(f, {
            let found = &f.scan(self.plain.f.backend(), cast_slice(table), index as u8);
            *entry = f.select(negate, &self.negated(found), found);
        });
    }

    fn to_entries(&self, points: &[u64], entries: &mut [u64], _: &mut [u64]) -> bool {
        for (entry, p) in cast_slice_mut(entries).iter_mut().zip(cast_slice(points)) {
            *entry = self.entry(p);
        }
        true
    }
}
