//! The split of a scalar, for people to read.

use alloc::{string::String, vec::Vec};

use endomul_arith::{Mask, limbs};
use endomul_core::scalar::{Parts, Residue, Rounding};
use endomul_core::{Loop, Plan};
use endomul_data::{MAX_ORDER_LIMBS, Order};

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

/// Pairs each digit with the next power of `eigenvalue`.
fn digits(order: &Order, eigenvalue: &[u64], digits: &[i16]) -> Vec<Part> {
    let mut power = Residue::new(order, &[1], Mask::NO);
    let part = |&digit: &i16| {
        let part = Part {
            value: hex(digit < 0, &[digit.unsigned_abs().into()]),
            eigenvalue: hex(false, &power),
        };
        let mut product = [0; 2 * MAX_ORDER_LIMBS];
        limbs::add_long_product(&mut product, &power, eigenvalue);
        power = Residue::new(order, &product, Mask::NO);
        part
    };
    if digits.is_empty() { &[0] } else { digits }.iter().map(part).collect()
}

pub(crate) fn parts_vartime(order: &Order, plan: &Plan, k: &Residue) -> Vec<Part> {
    if let Loop::Frobenius(expander) = plan.run {
        return expander.expand(&plan.decomposition.lattice, k, |expansion| {
            digits(order, plan.decomposition.eigenvalues[1], &expansion.coefficients_vartime())
        });
    }
    let parts = Parts::new(&plan.decomposition.lattice, k, Rounding::Nearest);
    let magnitudes = parts.magnitudes();
    let part = |(j, eigenvalue)| Part {
        value: hex(parts.is_negative(j).to_bool_vartime(), magnitudes.part(j)),
        eigenvalue: hex(false, eigenvalue),
    };
    plan.decomposition.eigenvalues.iter().copied().enumerate().map(part).collect()
}
