//! The terms in which each model describes itself to the analysis.

mod formula;
mod group;
mod refusal;
mod split;

pub(crate) use formula::Formula;
pub use formula::{Constant, Endomorphism};
pub use group::{FieldSummary, Group};
pub use refusal::Refusal;
pub use split::{Choice, Split};
pub(crate) use split::{power_names, subgroup_test};
