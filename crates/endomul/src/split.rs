//! The split of a scalar, for people to read.

use alloc::{string::String, vec::Vec};

use endomul_core::scalar::{Parts, Residue, Rounding};

use crate::method::Plan;
use crate::text;

/// One part of a split scalar. Its numbers are `0x` hexadecimal, after an optional minus sign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    value: String,
    eigenvalue: String,
}

impl Part {
    /// The short scalar.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// What the endomorphism that this part goes with multiplies the subgroup by.
    pub fn eigenvalue(&self) -> &str {
        &self.eigenvalue
    }
}

fn hex(negative: bool, magnitude: &[u64]) -> String {
    let mut out = String::from(if negative { "-" } else { "" });
    text::write_integer(&mut out, magnitude).expect("a string takes any text");
    out
}

pub(crate) fn parts_vartime(plan: &Plan, k: &Residue) -> Vec<Part> {
    let parts = Parts::new(&plan.decomposition.lattice, k, Rounding::Nearest);
    let magnitudes = parts.magnitudes();
    let part = |(j, eigenvalue)| Part {
        value: hex(parts.is_negative(j).to_bool_vartime(), magnitudes.part(j)),
        eigenvalue: hex(false, eigenvalue),
    };
    plan.decomposition.eigenvalues.iter().copied().enumerate().map(part).collect()
}
