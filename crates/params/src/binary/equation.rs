//! The points of y^2 + x y = x^3 + a x^2 + b, and their affine group law.

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::field::Field;
use super::kernel::Kernel;
use crate::claim::{Dice, Sizes, hasse_interval, sample_with_twist};
use crate::evidence::CofactorCheck;

/// A point other than the identity.
pub type Point = [BigUint; 2];

#[derive(Clone)]
pub struct Equation<'a> {
    pub field: &'a Field,
    /// log2 of the size of a field that holds a and b.
    pub subfield_bits: u32,
    pub a: BigUint,
    pub b: BigUint,
}

impl Equation<'_> {
    /// The left side minus the right side.
    pub fn defect(&self, [x, y]: &Point) -> BigUint {
        let f = self.field;
        f.mul(y, &(x ^ y)) ^ f.mul(&f.mul(x, x), &(x ^ &self.a)) ^ &self.b
    }

    /// For each x from 1 up that has any points, the one with the smaller y. In F_2^m(u) it starts from u,
    /// since no x in F_2^m has a point.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        let f = self.field;
        let first = BigUint::one() << (f.degree - f.base().degree);
        let all = std::iter::successors(Some(first), |x| Some(x + 1u8));
        all.take_while(|x| x.bits() <= f.degree.into()).filter_map(|x| {
            let [even, odd] = self.ordinates(&x)?;
            Some([x, std::cmp::min_by_key(even, odd, |y| f.halves(y))])
        })
    }

    /// The y for which y/x is even, and the other.
    pub fn ordinates(&self, x: &BigUint) -> Option<[BigUint; 2]> {
        // y = x w, where w^2 + w is the right side over x^2.
        let (f, right) = (self.field, self.defect(&[x.clone(), BigUint::ZERO]));
        let y =
            f.mul(x, &(f.solve_quadratic(&f.mul(&right, &f.invert(&f.mul(x, x))?))? >> 1u8 << 1u8));
        Some([y.clone(), y ^ x])
    }

    fn add(&self, p: Option<&Point>, q: Option<&Point>) -> Option<Point> {
        let f = self.field;
        let (Some([x1, y1]), Some([x2, y2])) = (p, q) else { return p.or(q).cloned() };
        let slope = if p == q {
            f.mul(y1, &f.invert(x1)?) ^ x1
        } else {
            f.mul(&(y1 ^ y2), &f.invert(&(x1 ^ x2))?)
        };
        let x = f.mul(&slope, &slope) ^ &slope ^ x1 ^ x2 ^ &self.a;
        let y = f.mul(&slope, &(x1 ^ &x)) ^ &x ^ y1;
        Some([x, y])
    }

    /// `k` times `point`; `None` is the identity.
    pub fn multiply(&self, k: &BigInt, point: &Point) -> Option<Point> {
        (0..k.bits()).rev().fold(None, |sum, i| {
            let twice = self.add(sum.as_ref(), sum.as_ref());
            if k.bit(i) { self.add(twice.as_ref(), Some(point)) } else { twice }
        })
    }

    fn field_size(&self) -> BigInt {
        BigInt::one() << self.field.degree
    }
}

impl Sizes for Equation<'_> {
    fn interval(&self) -> RangeInclusive<BigInt> {
        hasse_interval(&self.field_size())
    }

    fn shortlist(&self) -> Option<(Vec<BigInt>, CofactorCheck)> {
        let (bits, n) = (self.subfield_bits, self.field.degree / self.subfield_bits);
        let mut sizes: Vec<_> =
            Kernel::traces(bits).map(|t| Kernel::group_order(bits, n, t)).collect();
        sizes.sort();
        sizes.dedup();
        (!sizes.is_empty()).then_some((sizes, CofactorCheck::SubfieldOrders))
    }

    fn sample(&self, size: &BigInt) -> Option<usize> {
        let (f, q) = (self.field, self.field_size());
        let mut dice = Dice::new([size, &self.a.clone().into(), &self.b.clone().into()]);
        sample_with_twist(&q, size, || {
            // Any (x, y) lies on the curve with some other a: this curve again if the change has
            // trace 0, and otherwise its twist.
            let point = [(); 2].map(|()| dice.below(&q).into_parts().1);
            let change = f.mul(&self.defect(&point), &f.invert(&f.square(&point[0], 1))?);
            let twist = Self { a: &self.a ^ &change, ..self.clone() };
            Some((move |k: &BigInt| twist.multiply(k, &point).is_none(), f.trace(&change)))
        })
    }
}
