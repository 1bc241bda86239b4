//! Hu, Longa and Xu's split by rounding to the nearest Eisenstein integer (their Theorem 4).
//!
//! Its cell is a hexagon, so its bound is the best that holds for all j = 0 curves at once. The
//! engine rounds by Babai's method, which serves every dimension; this one is only for comparison.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use super::euclid::prime_element;
use crate::algebra::{Pair, QuadraticRing};

const EISENSTEIN: QuadraticRing = QuadraticRing::EISENSTEIN;

/// Reduction modulo the Eisenstein prime of norm r that kills the subgroup.
#[derive(Clone, Debug)]
pub struct EisensteinRounding {
    r: BigInt,
    prime: Pair,
}

impl EisensteinRounding {
    /// Prepares for `lambda`, a cube root of unity other than 1 modulo the prime `r`.
    pub fn new(r: &BigInt, lambda: &BigInt) -> Self {
        Self { r: r.clone(), prime: prime_element(r, lambda) }
    }

    /// The parts (k1, k2), with k = k1 + k2 lambda (mod r).
    pub fn split(&self, k: &BigInt) -> Pair {
        // k / prime = (s + z omega) / r.
        let [a, b] = &self.prime;
        let (s, z) = (k * (a - b), -k * b);
        let floor = |n: BigInt| n.div_floor(&self.r);
        let nearest = |own: &BigInt, other: &BigInt| {
            (floor(own + other) + floor(own * 2u8 - other) + 2u8).div_floor(&BigInt::from(3))
        };
        let quotient = [nearest(&s, &z), nearest(&z, &s)];
        EISENSTEIN.sub_mul(&[k.clone(), BigInt::zero()], &quotient, &self.prime)
    }

    /// No part exceeds (2/3) sqrt(r) in absolute value.
    pub fn bound(&self) -> BigInt {
        (&self.r * 4u8 / 9u8).sqrt()
    }
}
