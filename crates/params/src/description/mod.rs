//! The types in which each curve model describes a curve to `analysis`.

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
