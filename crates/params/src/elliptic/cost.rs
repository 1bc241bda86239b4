//! Estimates the cost of evaluating a map, in multiplications in F_p.

use crate::algebra::{Element, Field, Fraction};
use crate::emit::small_factor;

/// The highest degree of a step: above it, two steps cost less.
pub(super) const MAX_DEGREE: usize = 7;

/// A product in the curve's field, by Karatsuba's method over F_p^2.
pub(super) fn product(field: &Field) -> usize {
    2 * field.degree() - 1
}

/// Multiplying by the constant `c`.
pub(super) fn factor(c: &Element) -> usize {
    match (small_factor(c), c.in_base()) {
        (Some(_), _) => 0,
        (None, Some(_)) => c.field().degree(),
        (None, None) => product(c.field()),
    }
}

fn coefficients(fraction: &Fraction) -> usize {
    fraction.coefficients().map(factor).sum()
}

/// The same function, scaled so that as many coefficients as possible are small.
pub(super) fn normalised(fraction: &Fraction) -> Fraction {
    let scaled =
        fraction.coefficients().filter_map(Element::inverse).map(|k| fraction.map(|c| c * &k));
    scaled.min_by_key(coefficients).expect("a denominator is not zero")
}
