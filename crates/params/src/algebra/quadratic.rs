//! Rings of quadratic integers.

use num_bigint::BigInt;

use super::integer::div_round;
use super::{Field, Poly};

/// The element `a + b X` of a [`QuadraticRing`].
pub type Pair = [BigInt; 2];

/// The integers extended by a root X of X^2 + c1 X + c0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuadraticRing {
    /// Minus the trace of X.
    pub c1: i64,
    /// The norm of X.
    pub c0: i64,
}

impl QuadraticRing {
    /// X^2 + 1.
    pub const GAUSSIAN: Self = Self { c1: 0, c0: 1 };
    /// X^2 + X + 1.
    pub const EISENSTEIN: Self = Self { c1: 1, c0: 1 };

    /// The product.
    pub fn mul(self, [a, b]: &Pair, [c, d]: &Pair) -> Pair {
        let top = b * d;
        [a * c - &top * self.c0, a * d + b * c - top * self.c1]
    }

    /// `x - q y`.
    pub fn sub_mul(self, x: &Pair, q: &Pair, y: &Pair) -> Pair {
        let [a, b] = self.mul(q, y);
        [&x[0] - a, &x[1] - b]
    }

    /// The product of an element and its conjugate.
    pub fn norm(self, [a, b]: &Pair) -> BigInt {
        a * a - a * b * self.c1 + b * b * self.c0
    }

    /// `x / y`, with each coordinate rounded to the nearest integer.
    pub fn div_round(self, x: &Pair, y: &Pair) -> Pair {
        let (conjugate, norm) = ([&y[0] - &y[1] * self.c1, -&y[1]], self.norm(y));
        self.mul(x, &conjugate).map(|c| div_round(&c, &norm))
    }

    /// The values that X can take modulo the odd prime `p`, in rising order.
    pub fn roots_mod(self, p: &BigInt) -> Vec<BigInt> {
        let field = Field::prime(p.clone());
        let roots = Poly::new(&field, [self.c0, self.c1, 1].map(|c| field.int(c))).roots();
        roots.iter().map(|root| root.coordinates()[0].clone()).collect()
    }
}
