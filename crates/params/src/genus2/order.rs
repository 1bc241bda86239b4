//! The order of the Jacobian of y^2 = x^5 + a, from a Jacobi sum (Buhler and Koblitz, Bull.
//! Austral. Math. Soc. 58, 1998).

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::cyclotomic::Cyclotomic;
use crate::algebra::Element;
use crate::lattice::{Basis, Row, lll};

const RING: Cyclotomic = Cyclotomic::FIFTH;

/// The quadratic character of a, and the power of xi that is its quintic one.
pub(crate) type Class = (i32, usize);

/// The ten twists over one field.
pub(crate) struct Twists {
    xi: Element,
    /// Their Frobenius maps, up to a root of unity.
    frobenius: Row,
}

/// The number of divisors, for a primitive fifth root of unity `xi` in F_p.
pub(crate) fn group_order(a: &Element, xi: &Element) -> BigInt {
    let twists = Twists::new(xi);
    twists.order(twists.class(a))
}

impl Twists {
    pub fn new(xi: &Element) -> Self {
        let sum = jacobi_sum(xi.field().p(), &xi.coordinates()[0]);
        let frobenius = if xi.field().degree() == 2 { RING.mul(&sum, &sum) } else { sum };
        Self { xi: xi.clone(), frobenius }
    }

    /// The twist that a non-zero `a` gives.
    pub fn class(&self, a: &Element) -> Class {
        let p = a.field().p();
        let (norm, four) =
            if a.field().degree() == 2 { (a * a.conjugate(), 16) } else { (a.clone(), 4) };
        let sign = if norm.pow(&(p >> 1)).is_one() { 1 } else { -1 };
        let character = (four * norm).pow(&(p / 5));
        let twist = (0..5usize).find(|&t| self.xi.pow(&t.into()) == character);
        (sign, twist.expect("a character's value is a root of unity"))
    }

    pub fn order(&self, (sign, twist): Class) -> BigInt {
        let frobenius = RING.shifted(&self.frobenius, twist);
        let mut difference: Row = frobenius.iter().map(|c| c * -sign).collect();
        difference[0] += 1;
        RING.norm(&difference)
    }
}

fn jacobi_sum(p: &BigInt, xi: &BigInt) -> Row {
    // The ring has unique factorisation, and a generator of the prime (p, X - xi) is short.
    let powers: Row = (0..4).map(|j| xi.modpow(&j.into(), p)).collect();
    let prime = lll(Basis::kernel(p, &powers)).neighbours().find(|row| RING.norm(row) == *p);
    let prime = prime.expect("a reduced basis of a principal ideal is next to a generator");
    let product = RING.mul(&prime, &RING.conjugate(&prime, 3));
    // Of its ten associates of the same size, the sum is the one that is 1 modulo (1 - X)^2.
    let associates = (0..10).map(|i| -> Row {
        RING.shifted(&product, i / 2)
            .iter()
            .map(|c| if i % 2 == 0 { c.clone() } else { -c })
            .collect()
    });
    let is_primary = |row: &Row| {
        let value: BigInt = row.iter().sum();
        let slope: BigInt = row.iter().enumerate().map(|(j, c)| c * j).sum();
        value.mod_floor(&5.into()).is_one() && (slope % 5u8).is_zero()
    };
    associates.into_iter().find(is_primary).expect("one associate is primary")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::Field;

    /// The points of y^2 = x^5 + a over a field, one at infinity included.
    fn points(field: &Field, p: i64, a: i64) -> i64 {
        let element = |n: i64| field.element(&[n % p, n / p].map(BigInt::from)[..field.degree()]);
        let sides =
            (0..p.pow(field.degree() as u32)).map(|n| element(n).pow(&5.into()) + field.int(a));
        1 + sides
            .map(|side| if side.is_zero() { 1 } else { 2 * i64::from(side.is_square()) })
            .sum::<i64>()
    }

    #[test]
    fn the_jacobi_sum_agrees_with_counting_points() {
        for p in [11, 31, 41] {
            let base = Field::prime(p.into());
            let extension = Field::quadratic(&base.elements().find(|x| !x.is_square()).unwrap());
            for a in 1..11 {
                // The divisors are pairs of points, conjugate ones included.
                let expected = (points(&base, p, a).pow(2) + points(&extension, p, a)) / 2 - p;
                for xi in base.int(1).roots(5).iter().filter(|root| !root.is_one()) {
                    assert_eq!(group_order(&base.int(a), xi), expected.into(), "p = {p}, a = {a}");
                }
            }
        }
    }
}
