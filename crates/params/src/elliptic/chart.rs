//! Charts: changes of coordinates after which an isogeny's formulas have few terms.

use super::step::Step;
use super::weierstrass::Weierstrass;
use crate::algebra::{Element, Fraction, Poly};

/// (x, y) -> ((x - zero)/(x - pole), (x - root)/y), where `root` is a root of the cubic.
pub(super) fn chart(curve: &Weierstrass, zero: &Element, pole: &Element, root: &Element) -> Step {
    Step {
        u: Fraction { num: Poly::linear(zero), den: Poly::linear(pole) },
        v: Fraction::new(Poly::linear(root), curve.cubic()),
    }
}

/// The charts worth trying between two isogenies, the plain (x, y) first.
///
/// With two points of order 2 at u = 0 and infinity, odd isogenies lose terms at both ends. With
/// the halves of one such point there, as on an Edwards curve, adding that point negates u, and
/// isogenies become even or odd functions. Only points of order 1, 2 or 4 are ever poles.
pub(super) fn charts(curve: &Weierstrass) -> Vec<Step> {
    let roots = curve.cubic().roots();
    let mut axes = Vec::new();
    for (i, root) in roots.iter().enumerate() {
        axes.extend(roots[..i].iter().map(|other| (root.clone(), other.clone())));
        let offset = curve.cubic().derivative().at(root).roots(2).pop();
        axes.extend(offset.map(|offset| (root + &offset, root - &offset)));
    }
    let mut charts = vec![Step::identity(curve.field())];
    for (zero, pole) in &axes {
        charts.extend(roots.iter().map(|root| chart(curve, zero, pole, root)));
    }
    charts
}
