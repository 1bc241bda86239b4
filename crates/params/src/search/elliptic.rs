//! Looks for a curve with complex multiplication over one field.

use num_bigint::BigInt;

use super::state::{Attempt, Search};
use crate::algebra::{Element, Field};
use crate::cm::Cm;
use crate::draft::element;
use crate::elliptic::to_edwards::Form;
use crate::elliptic::weierstrass::Weierstrass;
use crate::subgroup::Subgroup;

/// The CM equation gives the order of each twist, so a curve is built only for a good one.
pub(super) fn search(search: &mut Search, field: &Field, prime: &str) -> Attempt {
    let request = search.request;
    for cm in request.cm_family().rings() {
        let (p, j) = (field.p(), field.int(cm.j));
        // Modulo a tiny prime, j may be that of another ring.
        if !cm.is_ordinary(p) || Cm::of(&j) != Some(cm) {
            continue;
        }
        for order in cm.group_orders(field) {
            let Some(subgroup) = search.subgroup(&order, p, &field.size()) else { continue };
            if request.edwards && subgroup.h.trailing_zeros() < Some(2) {
                continue;
            }
            let Some(curve) = twist(cm, field, &subgroup) else { continue };
            let description = format!("p = {prime}; the discriminant is {}.", cm.discriminant);
            let draft = if request.edwards {
                let form = Form::new(&curve, &subgroup).ok();
                let fits = |form: &Form| !request.needs_minus_one() || (-form.a()).is_one();
                let Some(form) = form.filter(fits) else { continue };
                form.write(search.draft("edwards", &description))
            } else {
                (search.draft("weierstrass", &description).field(field))
                    .key("a", element(&curve.a))
                    .key("b", element(&curve.b))
            };
            if let Some(text) = search.finish(draft, &subgroup)? {
                return Ok(Some(text));
            }
        }
    }
    Ok(None)
}

/// The first twist that has `subgroup`.
fn twist(cm: Cm, field: &Field, subgroup: &Subgroup) -> Option<Weierstrass> {
    let [a, b] = coefficients(cm).map(|c| field.int(c));
    let twisted = |u: &Element| match cm.discriminant {
        -3 => Weierstrass { a: field.int(0), b: u.clone() },
        -4 => Weierstrass { a: u.clone(), b: field.int(0) },
        _ => Weierstrass { a: &a * u.square(), b: &b * u.cube() },
    };
    // Two values of u give the same twist if this power of theirs is the same.
    let count = match cm.discriminant {
        -3 => 6,
        -4 => 4,
        _ => 2,
    };
    let (exponent, mut seen) = (field.size() / count, Vec::new());
    let distinct = field.elements().filter(|u| !u.is_zero()).filter(|u| {
        let class = u.pow(&exponent);
        !seen.contains(&class) && {
            seen.push(class);
            true
        }
    });
    distinct.take(count).map(|u| twisted(&u)).find(|curve| {
        let multiple = curve.points().find_map(|point| curve.multiply(&subgroup.h, &point));
        multiple.is_some_and(|point| curve.multiply(&subgroup.r, &point).is_none())
    })
}

/// The least integers (a, b) with the invariant j, for j other than 0 and 1728.
fn coefficients(cm: Cm) -> [BigInt; 2] {
    let (j, rest) = (BigInt::from(cm.j), BigInt::from(1728 - cm.j));
    let (mut a, mut b) = (&j * &rest * 3u8, j * rest.pow(2) * 2u8);
    // No prime above |D| divides j or 1728 - j (Gross and Zagier).
    for u in 2..=cm.discriminant.unsigned_abs() {
        while a != BigInt::ZERO && &a % u.pow(2) == BigInt::ZERO && &b % u.pow(3) == BigInt::ZERO {
            (a, b) = (a / u.pow(2), b / u.pow(3));
        }
    }
    [a, b]
}
