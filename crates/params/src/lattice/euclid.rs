//! The original construction of Gallant, Lambert and Vanstone, in dimension 2.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::basis::{Basis, Row, dot};
use crate::algebra::Pair;

/// Runs the extended Euclidean algorithm on the prime `r` and `0 < lambda < r`.
///
/// Each remainder x = t lambda (mod r) gives the vector (x, -t). The first row is that of the
/// first remainder below sqrt(r); the second is the shorter of the two next to it.
pub fn euclid(r: &BigInt, lambda: &BigInt) -> Basis {
    let step = |before: &Row, last: &Row| -> Row {
        let quotient = &before[0] / &last[0];
        before.iter().zip(last).map(|(a, b)| a - &quotient * b).collect()
    };
    let mut before = vec![r.clone(), BigInt::zero()];
    let mut first = vec![lambda.clone(), -BigInt::one()];
    while first[0].pow(2) >= *r {
        let next = step(&before, &first);
        (before, first) = (first, next);
    }
    let after = step(&before, &first);
    Basis { rows: vec![first, std::cmp::min_by_key(before, after, |row| dot(row, row))] }
}

/// The Gaussian or Eisenstein integer a + b X of norm `r` with a + b `root` = 0 (mod r), where
/// `root` is a value of X modulo the prime `r`. This is Cornacchia's algorithm.
pub fn prime_element(r: &BigInt, root: &BigInt) -> Pair {
    // Both entries are below sqrt(r), which leaves no other multiple of r for the norm.
    let first = &euclid(r, root).rows[0];
    [first[0].clone(), first[1].clone()]
}
