//! What a person, or another library, needs to know about a curve.
//!
//! Each model describes itself as a [`Group`] and a [`Split`]. The rest knows no model.

mod export;
mod report;
mod security;

use endomul_data::Model;
use num_bigint::BigInt;
use num_integer::Integer;

pub use export::{Language, Library};
pub use security::{Attack, Security};

use crate::algebra::integer::from_limbs;
pub use crate::description::{Choice, Constant, Endomorphism, FieldSummary, Group, Refusal, Split};
use crate::file::CurveFile;
use crate::{Evidence, binary, derive, elliptic, emit, genus2};

/// A curve, explained. `Display` gives the report.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The name in the curve file. It may hold any text.
    pub name: &'static str,
    /// The prime order r of the subgroup.
    pub order: BigInt,
    /// The order of the whole group, divided by r.
    pub cofactor: BigInt,
    /// How the cofactor was checked, and which keys were derived.
    pub evidence: Evidence,
    /// The generator's coordinates over the prime field, or as binary polynomials.
    pub generator: Vec<BigInt>,
    /// The equation and its family.
    pub group: Group,
    /// The split into the most parts.
    pub split: Split,
    /// What a discrete logarithm costs.
    pub security: Security,
}

/// Checks the curve file `text` and explains it.
///
/// Without an `eigenvalue`, the split is the engine's. With one, the second term is the map that
/// has that eigenvalue modulo the order.
pub fn analyze(text: &str, eigenvalue: Option<&BigInt>) -> Result<Analysis, Refusal> {
    let (derived, file) = (derive(text)?, CurveFile::parse(text)?);
    let data = &derived.data;
    let (order, cofactor) = (from_limbs(data.order.r), from_limbs(data.cofactor));
    let wanted = eigenvalue.map(|value| value.mod_floor(&order));
    let wanted = wanted.as_ref();
    let (group, split) = match data.model {
        Model::Weierstrass { .. } | Model::Edwards { .. } => elliptic::describe(&file, wanted)?,
        Model::Binary { .. } => binary::describe(&file, &derived)?,
        Model::Genus2 { .. } => genus2::describe_jacobian(&file, data, wanted)?,
        Model::Kummer(_) => genus2::describe_kummer(&file, data)?,
    };
    let offered = split.choice.eigenvalues.get(1);
    if wanted.is_some() && wanted != offered {
        return Err(Refusal::eigenvalue(offered.cloned()));
    }
    let security = Security::new(data, &group);
    let (evidence, generator) = (derived.evidence.clone(), emit::generator(data));
    Ok(Analysis { name: data.name, order, cofactor, evidence, generator, group, split, security })
}
