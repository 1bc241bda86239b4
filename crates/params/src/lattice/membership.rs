//! Subgroup tests from lattice vectors.
//!
//! A lattice vector is an endomorphism that kills the subgroup. Whatever else it kills has an
//! order that divides both its norm and the cofactor. So if those are coprime, the test is exact.

use endomul_data::Membership;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::{Basis, Row};
use crate::algebra::integer::naf_weight;
use crate::emit::{leak, signed};

type Norm<'a> = dyn Fn(&[BigInt]) -> BigInt + 'a;

/// The lattice of one decomposition, as a source of tests.
pub struct Relations<'a> {
    /// A reduced basis.
    pub basis: &'a Basis,
    /// The norm of a vector, in the ring that the terms generate on the whole group.
    pub norm: Box<Norm<'a>>,
}

/// The cheapest exact test among the short vectors of `lattices`, or else multiplication by `r`.
/// The prime `r` does not divide the cofactor `h`.
pub fn membership(r: &BigInt, h: &BigInt, lattices: &[Relations<'_>]) -> Membership {
    if h.is_one() {
        return Membership::EveryPoint;
    }
    let mut best = vec![r.clone()];
    for lattice in lattices {
        for row in lattice.basis.neighbours() {
            if cost(&row) < cost(&best) && (lattice.norm)(&row).gcd(h).is_one() {
                best = row;
            }
        }
    }
    Membership::Relation(leak(best.iter().map(signed)))
}

/// An interleaved NAF loop, where an addition weighs one and a half doublings.
fn cost(row: &Row) -> u64 {
    let doublings = row.iter().map(BigInt::bits).max().unwrap_or(0);
    2 * doublings + 3 * row.iter().map(naf_weight).sum::<u64>()
}
