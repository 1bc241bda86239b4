//! Checks a curve file and derives from it all that the engine needs: the field's constants, the
//! endomorphisms, their lattices and the proven bounds.
//!
//! This crate is internal to `endomul` and has no stable interface. It works on public values
//! with big integers, in variable time.
#![forbid(unsafe_code)]

pub mod algebra;
pub mod analysis;
mod attacks;
pub mod binary;
mod claim;
pub mod cm;
mod draft;
mod elliptic;
mod emit;
mod error;
mod evidence;
mod expression;
mod file;
mod genus2;
pub mod lattice;
pub mod search;
mod subgroup;
mod suggestion;
mod syntax;

use endomul_data::CurveData;

pub use elliptic::to_edwards;
pub use emit::Layout;
pub use error::Error;
pub use evidence::{CofactorCheck, Evidence};
use file::CurveFile;
use lattice::Candidate;
pub use suggestion::nearest;
pub use syntax::read_text;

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

/// Checks the curve file `text` and derives its constants. The same text gives the same result.
pub fn derive(text: &str) -> Result<Derived, Error> {
    let file = CurveFile::parse(text)?;
    match file.model {
        "weierstrass" | "edwards" => elliptic::derive(&file),
        "binary" => binary::derive(&file),
        "genus2" => genus2::derive_jacobian(&file),
        _ => genus2::derive_kummer(&file),
    }
}
