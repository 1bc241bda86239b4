//! An estimate of what the engine pays for a map, in products of F_p.

use std::collections::BTreeSet;

use super::step::Step;
use crate::algebra::{Element, Field, Fraction};
use crate::emit::small_factor;

/// The highest degree that the engine evaluates.
const MAX_DEGREE: usize = 7;

/// A product in the curve's field, by Karatsuba's method over F_p^2.
fn product(field: &Field) -> usize {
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

/// A step on u = n/d, without divisions; `None` if its degree is too high.
pub(super) fn step(step: &Step) -> Option<usize> {
    let (u, v) = (normalised(&step.u), normalised(&step.v));
    let mut monomials = BTreeSet::from([(0, 0), (1, 0), (0, 1)]);
    for fraction in [&v, &u] {
        for side in [&fraction.num, &fraction.den] {
            for (i, _) in side.coefficients().iter().enumerate().filter(|(_, c)| !c.is_zero()) {
                require(&mut monomials, i, fraction.degree() - i);
            }
        }
    }
    let updates =
        [&v.num, &v.den].iter().filter(|side| v.degree() > 0 || !side.leading().is_one()).count();
    let products = (monomials.len() - 3 + updates) * product(u.num.field());
    (u.degree().max(v.degree()) <= MAX_DEGREE)
        .then(|| products + coefficients(&u) + coefficients(&v))
}

/// Adds n^i d^j to `known`, with the monomials that lead to it at one product each.
fn require(known: &mut BTreeSet<(usize, usize)>, i: usize, j: usize) {
    if !known.iter().any(|&(a, b)| a <= i && b <= j && known.contains(&(i - a, j - b))) {
        match (i % 2, j % 2) {
            (0, 0) => require(known, i / 2, j / 2),
            (1, _) => require(known, i - 1, j),
            _ => require(known, i, j - 1),
        }
    }
    known.insert((i, j));
}
