//! What is derived from a curve file.

use endomul_data::CurveData;

use crate::Evidence;
use crate::lattice::Candidate;

/// What a curve file leads to.
#[derive(Clone, Debug)]
pub struct Derived {
    /// What the engine reads. Its slices are leaked, some kilobytes in all.
    pub data: CurveData,
    /// The kind of group.
    pub family: Family,
    /// For each of `data.decompositions`, the basis from every construction that applies.
    pub candidates: Vec<Vec<Candidate>>,
    /// How the cofactor was settled, and what the file left to be derived.
    pub evidence: Evidence,
}

/// A kind of group, which `endomul` compiles in or leaves out as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// An elliptic curve over F_p.
    Prime,
    /// An elliptic curve over F_p^2.
    Quadratic,
    /// A Jacobian or a Kummer surface of genus 2.
    Genus2,
    /// An elliptic curve over F_2^m.
    Binary,
}

impl Family {
    /// The cargo feature of `endomul` that enables the family.
    pub fn feature(self) -> &'static str {
        match self {
            Self::Prime => "prime",
            Self::Quadratic => "quadratic",
            Self::Genus2 => "genus2",
            Self::Binary => "binary",
        }
    }
}
