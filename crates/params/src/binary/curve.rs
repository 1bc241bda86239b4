//! Reads and checks y^2 + x y = x^3 + a x^2 + b.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::field::Field;
use crate::error::{Error, ensure};
use crate::file::CurveFile;
use crate::subgroup::Subgroup;

/// (x, y), or `None` for the identity.
type Point = Option<[BigUint; 2]>;

pub struct Curve {
    pub field: Field,
    /// log2 of the size of a field that holds a and b.
    pub subfield_bits: u32,
    pub a: BigUint,
    pub b: BigUint,
    pub generator: [BigUint; 2],
    pub subgroup: Subgroup,
}

impl Curve {
    pub fn read(file: &CurveFile) -> Result<Self, Error> {
        file.expect_keys(&["modulus", "subfield_bits", "a", "b"])?;
        let field = Field::read(file)?;
        let element = |key, value: &BigInt| {
            let element = value.to_biguint().filter(|value| value.bits() <= field.degree.into());
            element.ok_or_else(|| Error::key(key, "must lie between 0 and 2^m - 1"))
        };
        let subfield_bits = (file.value("subfield_bits")?.as_integer())
            .and_then(|bits| u32::try_from(bits).ok())
            .filter(|&bits| field.degree.is_multiple_of(bits))
            .ok_or_else(|| {
                Error::key("subfield_bits", "must be a number that divides the degree")
            })?;
        let coefficient = |key| {
            let value = element(key, &file.integer(key)?)?;
            let inside = field.square(&value, subfield_bits) == value;
            ensure(inside, key, "is not in the subfield that `subfield_bits` names").map(|()| value)
        };
        let (a, b) = (coefficient("a")?, coefficient("b")?);
        ensure(!b.is_zero(), "b", "must not be zero: the curve would be singular")?;
        let coordinates = file.integers("generator", 2)?;
        let generator =
            [element("generator", &coordinates[0])?, element("generator", &coordinates[1])?];
        let curve = Self { subgroup: Subgroup::read(file)?, field, subfield_bits, a, b, generator };
        curve.check_group().map(|()| curve)
    }

    /// An r above 4 sqrt(2^m) has one multiple in Hasse's interval, which proves the cofactor.
    fn check_group(&self) -> Result<(), Error> {
        let (f, [x, y], Subgroup { r, h }) = (&self.field, &self.generator, &self.subgroup);
        let right = f.mul(&f.mul(x, x), &(x ^ &self.a)) ^ &self.b;
        ensure(f.mul(y, &(x ^ y)) == right, "generator", "is not on the curve")?;
        ensure(self.multiple(r).is_none(), "order", "is not the order of the generator")?;
        let size = BigInt::one() << f.degree;
        ensure(r * r > &size * 16u8, "order", "must exceed 4 sqrt(2^m), to prove the cofactor")?;
        let trace = &size + 1u8 - self.subgroup.group_order();
        let fits = h.is_even() && trace.pow(2) <= size * 4u8;
        ensure(fits, "cofactor", "times the order is not the number of points")
    }

    fn add(&self, p: &Point, q: &Point) -> Point {
        let f = &self.field;
        let (Some([x1, y1]), Some([x2, y2])) = (p, q) else { return p.clone().or(q.clone()) };
        let slope = if p == q {
            f.mul(y1, &f.invert(x1)?) ^ x1
        } else {
            f.mul(&(y1 ^ y2), &f.invert(&(x1 ^ x2))?)
        };
        let x = f.mul(&slope, &slope) ^ &slope ^ x1 ^ x2 ^ &self.a;
        let y = f.mul(&slope, &(x1 ^ &x)) ^ &x ^ y1;
        Some([x, y])
    }

    /// `k` times the generator.
    fn multiple(&self, k: &BigInt) -> Point {
        (0..k.bits()).rev().fold(None, |sum, i| {
            let twice = self.add(&sum, &sum);
            if k.bit(i) { self.add(&twice, &Some(self.generator.clone())) } else { twice }
        })
    }

    /// Whether the Frobenius map multiplies the generator by `eigenvalue`.
    pub fn has_eigenvalue(&self, eigenvalue: &BigInt) -> bool {
        let image = self.generator.each_ref().map(|c| self.field.square(c, self.subfield_bits));
        self.multiple(eigenvalue) == Some(image)
    }

    /// If b lies in F_2^d, then d squarings and a change of y map the curve to itself, whatever a
    /// is. With negation, that makes 2m/d cheap automorphisms of the subgroup.
    pub fn automorphisms(&self) -> u32 {
        let degree = self.field.degree;
        let holds_b =
            |&d: &u32| degree.is_multiple_of(d) && self.field.square(&self.b, d) == self.b;
        2 * degree / (1..degree).find(holds_b).unwrap_or(degree)
    }
}
