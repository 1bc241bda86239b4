//! The order of the Jacobian of y^2 = x^5 + a, from a Jacobi sum (Buhler and Koblitz, Bull.
//! Austral. Math. Soc. 58, 1998).

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::cyclotomic::Cyclotomic;
use crate::algebra::Element;
use crate::lattice::{Basis, Row, lll};

const RING: Cyclotomic = Cyclotomic::FIFTH;

/// The number of divisors, for a primitive fifth root of unity `xi` in F_p.
pub(super) fn group_order(a: &Element, xi: &Element) -> BigInt {
    let (field, p) = (a.field(), a.field().p());
    let (sum, quadratic) = (jacobi_sum(p, &xi.coordinates()[0]), field.degree() == 2);
    let (power, norm) =
        if quadratic { (RING.mul(&sum, &sum), a * a.conjugate()) } else { (sum, a.clone()) };
    // Frobenius is that power of the sum, twisted by the quadratic and quintic characters of a.
    let sign = if norm.pow(&(p >> 1)).is_one() { 1 } else { -1 };
    let character = (if quadratic { 16 } else { 4 } * norm).pow(&(p / 5));
    let twist = (0..5usize).find(|&t| xi.pow(&t.into()) == character);
    let frobenius = RING.shifted(&power, twist.expect("a character's value is a root of unity"));
    let mut difference: Row = frobenius.iter().map(|c| c * -sign).collect();
    difference[0] += 1;
    RING.norm(&difference)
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
