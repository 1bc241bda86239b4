//! Splits by the powers of one map.

use endomul_data::{Decomposition, Term};
use num_bigint::BigInt;

use crate::lattice::{Candidate, Rounding, best_rounding, general_candidates, tightened};

/// The lattice of the first powers of one eigenvalue.
pub(super) struct Split {
    pub eigenvalues: Vec<BigInt>,
    pub rounding: Rounding,
    pub candidates: Vec<Candidate>,
}

impl Split {
    /// Returns `None` if `r` is too small for this dimension.
    pub fn new(r: &BigInt, eigenvalue: &BigInt, dimension: usize) -> Option<Self> {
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
    pub fn trivial(r: &BigInt) -> Self {
        Self::new(r, r, 1).expect("the size of the order is checked when it is read")
    }

    pub fn data(&self, terms: impl IntoIterator<Item = Term>) -> Decomposition {
        self.rounding.decomposition(terms, &self.eigenvalues)
    }
}
