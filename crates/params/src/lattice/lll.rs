//! The reduction of Lenstra, Lenstra and Lovasz, in de Weger's all-integer form.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::basis::{Basis, Row, dot};
use crate::algebra::integer::div_round;

/// Reduces a basis of independent rows, with delta = 0.99.
pub fn lll(basis: Basis) -> Basis {
    let n = basis.dimension();
    let mut state = GramSchmidt::new(basis.rows);
    let mut k = 1;
    while k < n {
        for j in (0..k).rev() {
            state.size_reduce(k, j);
        }
        if state.swapped_minor(k) * 100u8 < &state.d[k] * 99u8 {
            state.swap(k);
            k = (k - 1).max(1);
        } else {
            k += 1;
        }
    }
    Basis { rows: state.rows }
}

/// Rows with their Gram-Schmidt data, scaled to integers.
struct GramSchmidt {
    rows: Vec<Row>,
    /// `d[i]` is the Gram determinant of the first i rows.
    d: Vec<BigInt>,
    /// `mu[i][j]`, for j < i, is `d[j + 1]` times the Gram-Schmidt coefficient.
    mu: Vec<Row>,
}

impl GramSchmidt {
    fn new(rows: Vec<Row>) -> Self {
        let n = rows.len();
        let (mut d, mut mu) = (vec![BigInt::one()], vec![vec![BigInt::zero(); n]; n]);
        for i in 0..n {
            for j in 0..=i {
                mu[i][j] = (0..j).fold(dot(&rows[i], &rows[j]), |u, k| {
                    (u * &d[k + 1] - &mu[i][k] * &mu[j][k]) / &d[k]
                });
            }
            d.push(mu[i][i].clone());
        }
        Self { rows, d, mu }
    }

    fn size_reduce(&mut self, k: usize, j: usize) {
        let q = div_round(&self.mu[k][j], &self.d[j + 1]);
        self.rows[k] = self.rows[k].iter().zip(&self.rows[j]).map(|(a, b)| a - &q * b).collect();
        self.mu[k][j] -= &q * &self.d[j + 1];
        for i in 0..j {
            self.mu[k][i] = &self.mu[k][i] - &q * &self.mu[j][i];
        }
    }

    /// What `d[k]` becomes if rows k - 1 and k change places.
    fn swapped_minor(&self, k: usize) -> BigInt {
        (&self.d[k - 1] * &self.d[k + 1] + self.mu[k][k - 1].pow(2)) / &self.d[k]
    }

    fn swap(&mut self, k: usize) {
        let (minor, pivot) = (self.swapped_minor(k), self.mu[k][k - 1].clone());
        self.rows.swap(k - 1, k);
        self.mu.swap(k - 1, k);
        self.mu[k][k - 1] = pivot.clone();
        for mu in &mut self.mu[k + 1..] {
            let old = mu[k].clone();
            mu[k] = (&self.d[k + 1] * &mu[k - 1] - &pivot * &old) / &self.d[k];
            mu[k - 1] = (&minor * old + &pivot * &mu[k]) / &self.d[k + 1];
        }
        self.d[k] = minor;
    }
}
