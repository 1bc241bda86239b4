//! Reads emitted data as its documentation says, with big integers.

use endomul_data::{
    CurveData, Factor, FieldData, Lattice, Map, Membership, Model, Op, Reduction, Term,
};
use endomul_params::algebra::{Element, Field};
use endomul_params::lattice::Basis;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// (x, y); `None` is the identity of a Weierstrass curve.
pub type Point = Option<(Element, Element)>;

pub fn int(limbs: &[u64]) -> BigInt {
    let bytes: Vec<u8> = limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect();
    BigInt::from_bytes_le(Sign::Plus, &bytes)
}

fn centred(limbs: &[u64]) -> BigInt {
    int(limbs) - (BigInt::from(limbs[limbs.len() - 1] >> 63) << (64 * limbs.len()))
}

pub fn basis(lattice: &Lattice) -> Basis {
    let row = |row: &&[u64]| row.chunks(lattice.part_limbs).map(centred).collect();
    Basis { rows: lattice.basis.iter().map(row).collect() }
}

/// (k, 0, ...) minus the combination of rows with these quotients.
pub fn remainder(lattice: &Lattice, k: &BigInt, quotients: &[BigInt]) -> Vec<BigInt> {
    let mut parts: Vec<_> = basis(lattice).combine(quotients).iter().map(|entry| -entry).collect();
    parts[0] += k;
    parts
}

pub fn split(lattice: &Lattice, k: &BigInt) -> Vec<BigInt> {
    let m = 64 * lattice.fraction_limbs;
    let round = |g: &&[u64]| (k * int(g) + (BigInt::one() << (m - 1))) >> m;
    remainder(lattice, k, &lattice.rounding.iter().map(round).collect::<Vec<_>>())
}

pub struct Group {
    pub data: CurveData,
    pub field: Field,
    limbs: usize,
    /// Takes the internal form to the plain one.
    unscale: BigInt,
}

impl Group {
    pub fn new(data: &CurveData) -> Self {
        let (prime, nonresidue) = match data.field {
            FieldData::PrimeField(prime) => (prime, None),
            FieldData::QuadraticField { base, nonresidue } => (base, Some(nonresidue)),
            _ => panic!("not a field of odd characteristic"),
        };
        let (p, limbs) = (int(prime.p), prime.p.len());
        let shift =
            if matches!(prime.reduction, Reduction::Montgomery { .. }) { 64 * limbs } else { 0 };
        let unscale = (BigInt::one() << shift).modinv(&p).unwrap();
        let mut group = Self { data: *data, field: Field::prime(p), limbs, unscale };
        if let Some(nonresidue) = nonresidue {
            group.field = Field::quadratic(&group.factor(&nonresidue));
        }
        group
    }

    /// An element of the field or of its base, in internal form.
    pub fn element(&self, limbs: &[u64]) -> Element {
        let mut parts: Vec<_> = limbs.chunks(self.limbs).map(|c| int(c) * &self.unscale).collect();
        parts.resize(self.field.degree(), BigInt::zero());
        self.field.element(&parts)
    }

    fn factor(&self, factor: &Factor) -> Element {
        match *factor {
            Factor::Plus(n) => self.field.int(n),
            Factor::Minus(n) => -self.field.int(n),
            Factor::Base(limbs) | Factor::Full(limbs) => self.element(limbs),
        }
    }

    fn is_edwards(&self) -> bool {
        matches!(self.data.model, Model::Edwards { .. })
    }

    /// a, and b or d.
    fn coefficients(&self) -> (Element, Element) {
        match self.data.model {
            Model::Weierstrass { a, b } | Model::Edwards { a, d: b } => {
                (self.factor(&a), self.element(b))
            }
            #[allow(unreachable_patterns)]
            _ => panic!("not an elliptic curve of odd characteristic"),
        }
    }

    pub fn identity(&self) -> Point {
        self.is_edwards().then(|| (self.field.int(0), self.field.int(1)))
    }

    pub fn generator(&self) -> Point {
        let parts: Vec<_> = self.data.generator.chunks(self.limbs).map(int).collect();
        let (x, y) = parts.split_at(self.field.degree());
        Some((self.field.element(x), self.field.element(y)))
    }

    /// Affine points other than the identity, one of each pair P and -P.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        let (a, b) = self.coefficients();
        let points = self.field.elements().filter_map(move |u| {
            Some(Some(if self.is_edwards() {
                let square = (self.field.int(1) - u.square()) * (&a - &b * u.square()).inverse()?;
                (square.roots(2).pop()?, u)
            } else {
                let y = (u.cube() + &a * &u + &b).roots(2).pop()?;
                (u, y)
            }))
        });
        points.filter(|point| *point != self.identity())
    }

    /// The sum, unless it is one of the points at infinity of an Edwards curve.
    fn add(&self, p: &Point, q: &Point) -> Option<Point> {
        let (Some((x1, y1)), Some((x2, y2))) = (p, q) else {
            return Some(p.clone().or(q.clone()));
        };
        let ((a, d), one) = (self.coefficients(), self.field.int(1));
        if self.is_edwards() {
            let t = d * x1 * x2 * y1 * y2;
            let x = (x1 * y2 + x2 * y1) * (&one + &t).inverse()?;
            return Some(Some((x, (y1 * y2 - a * x1 * x2) * (one - t).inverse()?)));
        }
        if x1 == x2 && (y1 + y2).is_zero() {
            return Some(None);
        }
        let slope = if x1 == x2 { (3 * x1.square() + a) / (2 * y1) } else { (y2 - y1) / (x2 - x1) };
        let x = slope.square() - x1 - x2;
        Some(Some((x.clone(), slope * (x1 - x) - y1)))
    }

    pub fn multiply(&self, k: &BigInt, point: &Point) -> Option<Point> {
        let negate = |(x, y): (Element, Element)| if self.is_edwards() { (-x, y) } else { (x, -y) };
        let point = if k.is_negative() { point.clone().map(negate) } else { point.clone() };
        (0..k.bits()).rev().try_fold(self.identity(), |sum, bit| {
            let double = self.add(&sum, &sum)?;
            if k.magnitude().bit(bit) { self.add(&double, &point) } else { Some(double) }
        })
    }

    /// The image, or `None` at a pole.
    fn map(&self, map: &Map, point: &Point) -> Option<Point> {
        let raise =
            |conjugate: bool, c: &Element| if conjugate { c.conjugate() } else { c.clone() };
        let reorder = |(a, b)| if self.is_edwards() { (b, a) } else { (a, b) };
        let (x, y) = point.clone()?;
        match *map {
            Map::Scaling { conjugate, x: cx, y: cy } => Some(Some((
                self.factor(&cx) * raise(conjugate, &x),
                self.factor(&cy) * raise(conjugate, &y),
            ))),
            Map::Rational { ops, results } => {
                let ((u, v), one) = (reorder((x, y)), self.field.int(1));
                let mut registers = vec![u, one.clone(), v, one];
                for op in ops {
                    let at = |register: &u8| &registers[usize::from(*register)];
                    registers.push(match op {
                        Op::Product(a, b) => at(a) * at(b),
                        Op::Square(a) => at(a).square(),
                        Op::Sum(a, b) => at(a) + at(b),
                        Op::Difference(a, b) => at(a) - at(b),
                        Op::Scaled(a, factor) => at(a) * self.factor(factor),
                        Op::Conjugated(a) => at(a).conjugate(),
                    });
                }
                let at = |i: usize| &registers[usize::from(results[i])];
                Some(Some(reorder((at(0) * at(1).inverse()?, at(2) * at(3).inverse()?))))
            }
            #[allow(unreachable_patterns)]
            _ => panic!("not a map of an elliptic curve"),
        }
    }

    pub fn terms(&self, terms: &[Term], point: &Point) -> Option<Vec<Point>> {
        let mut images = vec![point.clone()];
        for term in terms {
            images.push(self.map(&term.map, &images[term.from])?);
        }
        Some(images)
    }

    /// The emitted subgroup test.
    pub fn accepts(&self, point: &Point) -> bool {
        let Membership::Relation(row) = self.data.membership else { return true };
        let split = self.data.decompositions.iter().find(|d| d.eigenvalues.len() == row.len());
        let sum = self.terms(split.unwrap().terms, point).and_then(|images| {
            images.iter().zip(row).try_fold(self.identity(), |sum, (image, k)| {
                let k = int(k.magnitude) * if k.negative { -1 } else { 1 };
                self.add(&sum, &self.multiply(&k, image)?)
            })
        });
        sum == Some(self.identity())
    }

    /// Asserts that every term multiplies the generator by its eigenvalue.
    pub fn check_eigenvalues(&self) {
        let generator = self.generator();
        for split in self.data.decompositions {
            let images = self.terms(split.terms, &generator).unwrap();
            assert_eq!(images.len(), split.eigenvalues.len());
            for (image, eigenvalue) in images.into_iter().zip(split.eigenvalues) {
                assert_eq!(
                    self.multiply(&int(eigenvalue), &generator),
                    Some(image),
                    "{}",
                    self.data.name
                );
            }
        }
    }

    /// Asserts that the parts of `k` add up to it and keep to every emitted bound.
    pub fn check_split(&self, k: &BigInt) {
        let (name, r) = (self.data.name, int(self.data.order.r));
        for decomposition in self.data.decompositions {
            let parts = split(&decomposition.lattice, k);
            let sum: BigInt =
                parts.iter().zip(decomposition.eigenvalues).map(|(k, l)| k * int(l)).sum();
            assert_eq!(&sum.mod_floor(&r), k, "{name}");
            assert!(
                parts.iter().all(|part| part.abs() <= int(decomposition.lattice.bound)),
                "{name}"
            );
            if let Some(digits) = decomposition.eisenstein_digits {
                let limit = BigInt::from(684) << (6 * (digits - 1));
                for [a, b] in parts.as_chunks().0 {
                    assert!((a * a - a * b + b * b) * 49 < limit, "{name}");
                }
            }
        }
    }
}
