//! The bases that the different constructions give, and the choice between them.

use num_bigint::BigInt;
use num_traits::Signed;

use super::{Basis, Rounding, euclid, lll};

// The names of the general constructions.
pub(crate) const LLL: &str = "LLL";
pub(crate) const EUCLID: &str = "extended Euclid";

/// The basis that one construction gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// The construction.
    pub name: &'static str,
    /// The eigenvalues of the terms that the construction is stated for.
    pub eigenvalues: Vec<BigInt>,
    /// Its rows. Some closed forms span only a sublattice, whose index is the cofactor.
    pub basis: Basis,
    /// What its authors prove, where that can be stated from the curve alone.
    pub guarantee: Option<Guarantee>,
}

/// A published bound, rounded down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guarantee {
    /// No entry of the basis exceeds this.
    Entries(BigInt),
    /// No part exceeds this under exact Babai rounding.
    Parts(BigInt),
}

impl Candidate {
    /// Whether the basis keeps to its published bound, if it has one.
    pub fn meets_guarantee(&self) -> bool {
        match &self.guarantee {
            Some(Guarantee::Entries(most)) => self.basis.largest_entry() <= *most,
            Some(Guarantee::Parts(most)) => self.basis.babai_bound() <= *most,
            None => true,
        }
    }

    /// The basis for `eigenvalues`, if those are its own up to order and sign.
    fn restated(&self, r: &BigInt, eigenvalues: &[BigInt]) -> Option<Basis> {
        let column = |wanted: &BigInt| {
            let find = |value: &BigInt| self.eigenvalues.iter().position(|own| own == value);
            find(wanted).map(|j| (j, 1)).or_else(|| find(&(r - wanted)).map(|j| (j, -1)))
        };
        let columns: Vec<(usize, i32)> = eigenvalues.iter().map(column).collect::<Option<_>>()?;
        let restate = |row: &Vec<BigInt>| columns.iter().map(|&(j, sign)| &row[j] * sign).collect();
        Some(Basis { rows: self.basis.rows.iter().map(restate).collect() })
    }
}

/// The constructions that need only the eigenvalues: LLL, and in dimension 2 Euclid's algorithm.
pub fn general_candidates(r: &BigInt, eigenvalues: &[BigInt]) -> Vec<Candidate> {
    let candidate =
        |name, basis| Candidate { name, eigenvalues: eigenvalues.to_vec(), basis, guarantee: None };
    let mut candidates = vec![candidate(LLL, lll(Basis::kernel(r, eigenvalues)))];
    if let [_, lambda] = eigenvalues {
        candidates.push(candidate(EUCLID, euclid(r, lambda)));
    }
    candidates
}

/// The rounding with the least bound, among the candidates that span the whole lattice.
///
/// There is none when the lattice has a very short vector, as when the terms are dependent.
pub fn best_rounding(
    r: &BigInt,
    eigenvalues: &[BigInt],
    candidates: &[Candidate],
) -> Option<Rounding> {
    let bases = candidates.iter().filter_map(|candidate| candidate.restated(r, eigenvalues));
    bases
        .filter(|basis| basis.annihilates(r, eigenvalues) && basis.determinant().abs() == *r)
        .filter_map(|basis| Rounding::new(r, basis))
        .filter(Rounding::has_clearance)
        .min_by(|a, b| a.bound().cmp(b.bound()))
}
