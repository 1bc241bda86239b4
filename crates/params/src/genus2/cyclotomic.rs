//! The rings of integers that the maps generate.

use num_bigint::BigInt;

use crate::lattice::{Basis, Row};

/// Z[X] modulo a monic polynomial, given by its lower coefficients from the constant term up.
#[derive(Clone, Copy)]
pub(super) struct Cyclotomic(pub &'static [i8]);

impl Cyclotomic {
    /// X^2 + 1.
    pub const FOURTH: Self = Self(&[1, 0]);
    /// X^4 + X^3 + X^2 + X + 1.
    pub const FIFTH: Self = Self(&[1, 1, 1, 1]);
    /// X^8 - X^6 + X^4 - X^2 + 1.
    pub const TWENTIETH: Self = Self(&[1, 0, -1, 0, 1, 0, -1, 0]);

    pub fn degree(self) -> usize {
        self.0.len()
    }

    /// Returns `a X^count`.
    pub fn shifted(self, a: &[BigInt], count: usize) -> Row {
        (0..count).fold(a.to_vec(), |mut a, _| {
            a.insert(0, BigInt::ZERO);
            let top = a.pop().unwrap_or_default();
            a.iter().zip(self.0).map(|(c, &m)| c - &top * m).collect()
        })
    }

    /// The matrix of multiplication by `a`.
    fn matrix(self, a: &[BigInt]) -> Basis {
        Basis { rows: (0..self.degree()).map(|j| self.shifted(a, j)).collect() }
    }

    pub fn mul(self, a: &[BigInt], b: &[BigInt]) -> Row {
        self.matrix(a).combine(b)
    }

    pub fn norm(self, a: &[BigInt]) -> BigInt {
        self.matrix(a).determinant()
    }

    /// Returns `a`, with X^`power` in place of X.
    pub fn conjugate(self, a: &[BigInt], power: usize) -> Row {
        let one: Row = (0..self.degree()).map(|j| u8::from(j == 0).into()).collect();
        Basis { rows: (0..self.degree()).map(|j| self.shifted(&one, j * power)).collect() }
            .combine(a)
    }
}
