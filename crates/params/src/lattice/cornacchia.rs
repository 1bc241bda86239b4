//! The twofold Cornacchia algorithm of Longa and Sica.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::euclid::prime_element;
use super::{Basis, Candidate, Guarantee};
use crate::algebra::{Pair, QuadraticRing};

const GAUSSIAN: QuadraticRing = QuadraticRing::GAUSSIAN;

/// A basis for the eigenvalues (1, lambda, mu, lambda mu), where `lambda` is the generator of
/// `ring` and `mu` a square root of -1, both modulo `r`.
///
/// Euclid's algorithm runs twice: in Z, for the Gaussian prime nu above r, and then in the
/// Gaussian integers on lambda and nu.
pub fn cornacchia(r: &BigInt, ring: QuadraticRing, lambda: &BigInt, mu: &BigInt) -> Candidate {
    let c_squared = BigInt::from(1 + ring.c1.abs() + ring.c0).pow(2);
    let real = |n: BigInt| [n, BigInt::zero()];
    let start = if lambda.pow(2) < r * 2u8 { lambda + r } else { lambda.clone() };
    // Each vector (z1, z2) has z1 + z2 lambda = 0 modulo nu.
    let mut before = [real(start), real(-BigInt::one())];
    let mut last = [prime_element(r, mu), real(BigInt::zero())];
    loop {
        let quotient = GAUSSIAN.div_round(&before[0], &last[0]);
        let next = [0, 1].map(|j| GAUSSIAN.sub_mul(&before[j], &quotient, &last[j]));
        (before, last) = (last, next);
        if GAUSSIAN.norm(&last[0]).pow(2) * &c_squared < *r {
            break;
        }
    }
    let with_multiple_by_i =
        |[[a, b], [c, d]]: [Pair; 2]| [vec![-&b, -&d, a.clone(), c.clone()], vec![a, c, b, d]];
    Candidate {
        name: "twofold Cornacchia",
        eigenvalues: vec![BigInt::one(), lambda.clone(), mu.clone(), lambda * mu % r],
        basis: Basis { rows: [before, last].into_iter().flat_map(with_multiple_by_i).collect() },
        // 51.5 sqrt(C) r^(1/4).
        guarantee: Some(Guarantee::Entries((c_squared * r * 103u32.pow(4)).nth_root(4) / 2)),
    }
}
