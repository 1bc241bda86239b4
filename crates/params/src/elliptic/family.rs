//! Puts into words which endomorphisms a curve has, or why it has none.

use num_bigint::BigInt;
use num_integer::Integer;

use super::curve::Curve;
use super::endomorphism::FAMILIES;
use super::qcurve::MAX_DEGREE;
use super::terms::Terms;
use crate::algebra::QuadraticRing;
use crate::algebra::integer::exact_sqrt;

/// Discriminants are tried up to this absolute value.
const MAX_DISCRIMINANT: u32 = 1 << 16;

pub(super) fn name(terms: &Terms<'_>) -> String {
    match *terms {
        Terms::One => "elliptic, with no usable endomorphism".to_owned(),
        Terms::Two { phi, ring: QuadraticRing::GAUSSIAN } if phi.map.conjugate => {
            "GLS: the quadratic twist of a curve over F_p".to_owned()
        }
        Terms::Two { phi, .. } | Terms::Four { phi, .. } if phi.map.conjugate => {
            "Q-curve: isogenous to its conjugate".to_owned()
        }
        Terms::Two { ring, .. } => format!("GLV: {}", multiplication(ring)),
        Terms::Four { ring, .. } => {
            format!("GLV-GLS: {}; a twist of a curve over F_p", multiplication(ring))
        }
    }
}

fn multiplication(ring: QuadraticRing) -> String {
    let j = FAMILIES.iter().find(|(_, own)| *own == ring).map(|(j, _)| format!("j = {j}, "));
    format!("{}CM discriminant {}", j.unwrap_or_default(), ring.c1 * ring.c1 - 4 * ring.c0)
}

/// Why no map shortens the scalars of `curve`.
pub(super) fn why_none(curve: &Curve) -> String {
    let (field, trace) = (curve.field(), curve.trace());
    if trace.is_multiple_of(field.p()) {
        return "The curve is supersingular, and only the maps of ordinary curves are used.".into();
    }
    let j = curve.weierstrass.j().expect("the curve is smooth");
    if let Some((j, _)) = FAMILIES.iter().find(|(own, _)| field.int(*own) == j) {
        return format!("The curve has j = {j}, but its order is too small for a split to help.");
    }
    let cheap = Vec::from_iter(FAMILIES.iter().map(|(j, _)| j.to_string())).join(", ");
    // In a ring of discriminant -d, an element that is no integer has a norm of at least d/4.
    let ring = match discriminant(&(field.size() * 4 - trace.pow(2))) {
        Some(d) if d <= 11 => format!(
            "It is isogenous to a curve with the CM discriminant -{d}, which has such a map."
        ),
        Some(d) => format!(
            "Its CM field has the discriminant -{d}, so every endomorphism but the \
             multiplications has a degree of at least {}.",
            d.div_ceil(4)
        ),
        None => format!(
            "Its CM discriminant is below -{MAX_DISCRIMINANT}, so every endomorphism but the \
             multiplications has a degree above {}.",
            MAX_DISCRIMINANT / 4
        ),
    };
    let frobenius = match (field.degree(), j.in_base()) {
        (1, _) => "Over F_p the Frobenius map fixes every point.".to_owned(),
        (_, Some(_)) => "The p-th power does not shorten the scalars of this subgroup.".to_owned(),
        (_, None) => format!(
            "No chain of up to three isogenies of degree 2, 3 or 5, and of {MAX_DEGREE} at most \
             in all, makes a usable map of the p-th power."
        ),
    };
    format!(
        "The j-invariant is none of {cheap}, which have a map of degree 3 or less. {ring} \
         {frobenius}"
    )
}

/// The least d for which -d is a discriminant and `n` is d times a square, if it is small.
fn discriminant(n: &BigInt) -> Option<u32> {
    let mut divisors = (3..=MAX_DISCRIMINANT).filter(|&d| n.is_multiple_of(&d.into()));
    divisors.find(|d| matches!(d % 4, 0 | 3) && exact_sqrt(&(n / d)).is_some())
}
