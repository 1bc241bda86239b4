//! Divisors with big integers, to check a generator and find an eigenvalue.

use num_bigint::BigInt;

use crate::algebra::{Element, Poly};

/// Mumford's form: u is monic and divides f - v^2.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Divisor {
    pub u: Poly,
    pub v: Poly,
}

/// Returns `[d, s, t]`, where d = s `a` + t `b` is the monic gcd, for an `a` other than zero.
fn bezout(a: &Poly, b: &Poly) -> [Poly; 3] {
    let (zero, one) = (Poly::new(a.field(), []), Poly::one(a.field()));
    let (mut old, mut new) = ([a.clone(), one.clone(), zero.clone()], [b.clone(), zero, one]);
    while !new[0].is_zero() {
        let quotient = &old[0] / &new[0];
        let next = [0, 1, 2].map(|i| &old[i] - &quotient * &new[i]);
        old = std::mem::replace(&mut new, next);
    }
    let inverse = a.field().int(1) / old[0].leading();
    old.map(|row| row.scale(&inverse))
}

impl Divisor {
    /// The divisor with these (u1, u0, v1, v0).
    pub fn new([u1, u0, v1, v0]: [Element; 4]) -> Self {
        let field = u0.field().clone();
        Self { u: Poly::new(&field, [u0, u1, field.int(1)]), v: Poly::new(&field, [v0, v1]) }
    }

    pub fn is_on(&self, f: &Poly) -> bool {
        ((f - &self.v * &self.v) % &self.u).is_zero()
    }

    /// Cantor's algorithm.
    fn add(&self, other: &Self, f: &Poly) -> Self {
        let [shared, e1, e2] = bezout(&self.u, &other.u);
        let [d, c, s] = bezout(&shared, &(&self.v + &other.v));
        let mut u = &self.u * &other.u / (&d * &d);
        let crossed = e1 * &self.u * &other.v + e2 * &other.u * &self.v;
        let mut v = (c * crossed + s * (&self.v * &other.v + f)) / d % &u;
        while u.degree() > 2 {
            u = ((f - &v * &v) / u).monic();
            v = v.scale(&f.field().int(-1)) % &u;
        }
        Self { u, v }
    }

    /// Its multiple by a positive `k`.
    pub fn times(&self, k: &BigInt, f: &Poly) -> Self {
        (0..k.bits() - 1).rev().fold(self.clone(), |sum, bit| {
            let twice = sum.add(&sum, f);
            if k.bit(bit) { twice.add(self, f) } else { twice }
        })
    }
}
