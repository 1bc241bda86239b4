//! The numbers of points that a curve with complex multiplication can have.

use num_bigint::BigInt;
use num_integer::Integer;

use crate::algebra::integer::exact_sqrt;
use crate::algebra::{Element, Field};

/// An imaginary quadratic order of class number 1. One curve has it as its ring, up to twists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cm {
    /// The discriminant D, which is negative.
    pub discriminant: i64,
    /// The j-invariant of that curve.
    pub j: i64,
}

/// (D, j) for all thirteen. The two with extra twists come first, as a j may meet theirs modulo p.
const ORDERS: [(i64, i64); 13] = [
    (-3, 0),
    (-4, 12i64.pow(3)),
    (-7, -15i64.pow(3)),
    (-8, 20i64.pow(3)),
    (-11, -32i64.pow(3)),
    (-12, 2 * 30i64.pow(3)),
    (-16, 66i64.pow(3)),
    (-19, -96i64.pow(3)),
    (-27, -3 * 160i64.pow(3)),
    (-28, 255i64.pow(3)),
    (-43, -960i64.pow(3)),
    (-67, -5280i64.pow(3)),
    (-163, -640_320i64.pow(3)),
];

impl Cm {
    /// Every order of class number 1.
    pub fn all() -> impl Iterator<Item = Self> {
        ORDERS.into_iter().map(|(discriminant, j)| Self { discriminant, j })
    }

    /// The order whose curve has the invariant `j`.
    pub fn of(j: &Element) -> Option<Self> {
        Self::all().find(|cm| j.field().int(cm.j) == *j)
    }

    /// The number of points of each twist over `field`, in rising order. The characteristic is at
    /// least 5.
    pub fn group_orders(self, field: &Field) -> Vec<BigInt> {
        let (p, d) = (field.p(), self.discriminant);
        let traces = match (self.frobenius(p), field.degree()) {
            (Some((t, v)), 1) => self.associates(t, v),
            (Some((t, v)), _) => self.associates((&t * &t + &v * &v * d) / 2, t * v),
            // The curve is supersingular, so the square of Frobenius is -p.
            (None, 1) => vec![BigInt::ZERO],
            (None, _) => self.associates(p * 2, BigInt::ZERO),
        };
        let middle = field.size() + 1u8;
        let mut orders: Vec<_> = traces.iter().flat_map(|t| [&middle - t, &middle + t]).collect();
        orders.sort();
        orders.dedup();
        orders
    }

    /// Whether `p` splits in the order. Otherwise the curve is supersingular modulo `p`.
    pub fn is_ordinary(self, p: &BigInt) -> bool {
        BigInt::from(self.discriminant).modpow(&(p >> 1), p) == BigInt::from(1)
    }

    /// Solves the CM equation 4p = t^2 - D v^2 for (t, v), unless the curve is supersingular.
    /// This is Cornacchia's algorithm, on 2p and a root of D modulo 4p.
    pub fn frobenius(self, p: &BigInt) -> Option<(BigInt, BigInt)> {
        let d = self.discriminant;
        let root = self.is_ordinary(p).then(|| Field::prime(p.clone()).int(d).sqrt())??;
        let root = root.coordinates()[0].clone();
        let mut t = if root.is_odd() == d.is_odd() { root } else { p - root };
        let (mut before, limit) = (p * 2u8, (p * 4u8).sqrt());
        while t > limit {
            let rest = &before % &t;
            before = std::mem::replace(&mut t, rest);
        }
        let v = exact_sqrt(&((&t * &t - p * 4u8) / d))?;
        Some((t, v))
    }

    /// The traces of (t + v sqrt(D))/2 times each unit, up to sign.
    fn associates(self, t: BigInt, v: BigInt) -> Vec<BigInt> {
        match self.discriminant {
            -3 => vec![(&t + &v * 3) / 2, (&t - &v * 3) / 2, t],
            -4 => vec![v * 2, t],
            _ => vec![t],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the points of every twist, one x at a time.
    fn counted_orders(j: &Element) -> Vec<BigInt> {
        let field = j.field();
        let squares: Vec<_> = field.elements().map(|y| y.square()).collect();
        let rest = field.int(1728) - j;
        let twists = field.elements().filter(|u| !u.is_zero()).map(|u| match () {
            () if j.is_zero() => (j.clone(), u),
            () if rest.is_zero() => (u, rest.clone()),
            () => (3 * j * &rest * u.square(), 2 * j * rest.square() * u.cube()),
        });
        let count = |(a, b): (Element, Element)| {
            let values = field.elements().map(|x| x.cube() + &a * x + &b);
            1 + values.map(|value| squares.iter().filter(|s| **s == value).count()).sum::<usize>()
        };
        let mut orders: Vec<BigInt> = twists.map(|twist| count(twist).into()).collect();
        orders.sort();
        orders.dedup();
        orders
    }

    #[test]
    fn the_orders_are_those_that_counting_gives() {
        let prime = |p: u8| Field::prime(p.into());
        let quadratic = [(5, 2), (7, -1), (11, -1), (13, 2)].map(|(p, n)| prime(p).int(n));
        let primes = [5, 7, 11, 13, 17, 19, 23, 37, 41, 43, 47, 67, 71].map(prime);
        for field in primes.into_iter().chain(quadratic.iter().map(Field::quadratic)) {
            for j in Cm::all().map(|cm| field.int(cm.j)) {
                let orders = Cm::of(&j).unwrap().group_orders(&field);
                assert_eq!(orders, counted_orders(&j), "j = {j:?} over {field:?}");
            }
        }
    }
}
