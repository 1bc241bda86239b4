//! What describes a paper.

use crate::commands::reproduce::{claim::Kind, claim::Section, lab::Lab};
use crate::failure::Result;

pub struct About {
    pub authors: &'static str,
    pub subject: &'static str,
    /// The main reason why claims of a kind disagree.
    pub causes: &'static [(Kind, &'static str)],
    /// What the paper claims that is not measured here, and why.
    pub left_out: &'static str,
    pub(super) measure: fn(&mut Lab) -> Result<Vec<Section>>,
}
