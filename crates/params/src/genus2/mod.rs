//! Genus 2: the Jacobians of Buhler and Koblitz's curves, and Kummer surfaces.

mod cyclotomic;
mod describe;
mod divisor;
mod jacobian;
mod kummer;
mod maps;
mod order;
mod search;

pub(crate) use describe::{describe_jacobian, describe_kummer};
pub(crate) use jacobian::derive as derive_jacobian;
pub(crate) use kummer::derive as derive_kummer;
pub(crate) use search::search;

use std::ops::RangeInclusive;

use endomul_data::{Attacks, Decomposition, Term};
use num_bigint::BigInt;

use crate::algebra::Field;
use crate::attacks::Target;
use crate::lattice::{Candidate, Rounding, best_rounding, general_candidates, tightened};

/// The size of a Jacobian lies within (sqrt(q) +- 1)^4 = q^2 + 6q + 1 +- 4 (q + 1) sqrt(q).
fn weil_interval(field: &Field) -> RangeInclusive<BigInt> {
    let q = field.size();
    let (middle, reach) = (&q * (&q + 6u8) + 1u8, ((&q + 1u8).pow(2) * q * 16u8).sqrt());
    &middle - &reach..=middle + reach
}

fn attacks(field: &Field, r: &BigInt, automorphisms: f64) -> Attacks {
    Target { r, p: field.p(), degree: field.degree() as u32, genus: 2, automorphisms }.attacks()
}

/// The lattice of the first powers of one eigenvalue.
struct Split {
    eigenvalues: Vec<BigInt>,
    rounding: Rounding,
    candidates: Vec<Candidate>,
}

impl Split {
    /// Returns `None` if `r` is too small for this dimension.
    fn new(r: &BigInt, eigenvalue: &BigInt, dimension: usize) -> Option<Self> {
        let eigenvalues: Vec<_> = (0..dimension).map(|j| eigenvalue.modpow(&j.into(), r)).collect();
        let mut candidates = general_candidates(r, &eigenvalues);
        if dimension > 2 {
            let basis = tightened(candidates[0].basis.clone());
            candidates.push(Candidate { name: "LLL, tightened", basis, ..candidates[0].clone() });
        }
        let rounding = best_rounding(r, &eigenvalues, &candidates)?;
        Some(Self { eigenvalues, rounding, candidates })
    }

    /// The split into one part, which every curve has.
    fn trivial(r: &BigInt) -> Self {
        Self::new(r, r, 1).expect("the size of the order is checked when it is read")
    }

    fn data(&self, terms: impl IntoIterator<Item = Term>) -> Decomposition {
        self.rounding.decomposition(terms, &self.eigenvalues)
    }
}
