//! A curve's family and field, in words.

use num_bigint::BigInt;

use super::formula;
use crate::algebra::Field;

/// What kind of curve it is.
#[derive(Clone, Debug)]
pub struct Group {
    /// The family, in words.
    pub family: String,
    /// The equation, with the keys of the curve file as its constants.
    pub equation: &'static str,
    /// The field of the coordinates.
    pub field: FieldSummary,
    /// Further facts about the family, a sentence each.
    pub remarks: Vec<String>,
    /// Why Weil descent is a concern, if it is.
    pub descent: Option<String>,
}

/// A finite field.
#[derive(Clone, Debug)]
pub struct FieldSummary {
    /// p.
    pub characteristic: BigInt,
    /// The degree over F_p.
    pub degree: u32,
    /// Its definition, in terms of p.
    pub text: String,
}

impl From<&Field> for FieldSummary {
    fn from(field: &Field) -> Self {
        let text = match field.nonresidue() {
            None => "F_p".to_owned(),
            Some(square) => format!("F_p(i), i^2 = {}", formula::literal(&square)),
        };
        Self { characteristic: field.p().clone(), degree: field.degree() as u32, text }
    }
}
