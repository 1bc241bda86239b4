//! Endomorphisms of Q-curves: curves over F_p^2 with a small isogeny from their conjugate.
//!
//! The p-th power followed by such an isogeny, of degree d, squares to d or -d on rational
//! points. Its trace is then a square root of d (2p + t) or d (2p - t), for the trace t of the
//! curve. So the order of the curve tells which degrees to look for, and mostly rules out all.

use super::curve::Curve;
use super::isogeny::{Chain, Isogeny, isogenies};
use super::weierstrass::Weierstrass;
use crate::algebra::QuadraticRing;
use crate::algebra::integer::exact_sqrt;

pub(super) const MAX_DEGREE: i64 = 20;
const MAX_LINKS: usize = 3;

/// Each map up to sign, with its relation. The j-invariant of `curve` is not in F_p.
pub(super) fn chains(curve: &Curve) -> Vec<(Chain, QuadraticRing)> {
    let (p, trace) = (curve.field().p(), curve.trace());
    let possible = |&square: &i64| exact_sqrt(&(p * 2 * square.abs() + &trace * square)).is_some();
    let squares = (2..=MAX_DEGREE).flat_map(|d| [d, -d]).filter(possible).collect();
    let mut search = Search { curve, squares, path: Vec::new(), found: Vec::new() };
    search.extend(&curve.weierstrass.conjugate(), 1);
    search.found
}

/// A depth-first walk from the conjugate curve that never returns to a j-invariant.
struct Search<'a> {
    curve: &'a Curve,
    /// What a map may square to.
    squares: Vec<i64>,
    path: Vec<Isogeny>,
    found: Vec<(Chain, QuadraticRing)>,
}

impl Search<'_> {
    fn extend(&mut self, end: &Weierstrass, degree: i64) {
        let goal = &self.curve.weierstrass;
        if end.j() == goal.j() {
            if let Some(chain) = Chain::closing(goal, true, &self.path).pop() {
                let squares = self.squares.iter().filter(|square| square.abs() == degree);
                let rings = squares.map(|square| QuadraticRing { c1: 0, c0: -square });
                self.found.extend(rings.map(|ring| (chain.clone(), ring)));
            }
            return;
        }
        for prime in [2, 3, 5] {
            if !self.can_finish(degree * prime) || *goal.field().p() == prime.into() {
                continue;
            }
            for link in isogenies(end, prime) {
                let (target, j) = (link.target.clone(), link.target.j());
                if j != goal.conjugate().j() && self.path.iter().all(|seen| seen.target.j() != j) {
                    self.path.push(link);
                    self.extend(&target, degree * prime);
                    self.path.pop();
                }
            }
        }
    }

    /// Whether one more link, for a total of `degree`, can be on the way to a map.
    fn can_finish(&self, degree: i64) -> bool {
        let is_last = self.path.len() + 1 == MAX_LINKS;
        let fits =
            |square: &i64| if is_last { square.abs() == degree } else { square % degree == 0 };
        self.path.len() < MAX_LINKS && self.squares.iter().any(fits)
    }
}
