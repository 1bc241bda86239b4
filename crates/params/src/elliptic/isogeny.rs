//! Isogenies of degree 2 and of odd degree, by the formulas of Velu and Kohel.

use super::step::Step;
use super::weierstrass::{Point, Weierstrass};
use crate::algebra::{Element, Fraction, Poly};

/// A map onto `target`, from a curve that the context gives.
#[derive(Clone)]
pub(super) struct Isogeny {
    pub step: Step,
    pub target: Weierstrass,
}

/// An endomorphism of a Weierstrass curve: the p-th power if `conjugate`, then isogenies that
/// lead back to the curve.
#[derive(Clone)]
pub(super) struct Chain {
    pub conjugate: bool,
    pub links: Vec<Isogeny>,
}

impl Chain {
    /// Every way to close `path` with an isomorphism onto `curve`. The path starts on `curve`,
    /// or on its conjugate, and may be empty.
    pub fn closing(curve: &Weierstrass, conjugate: bool, path: &[Isogeny]) -> Vec<Self> {
        let start = if conjugate { curve.conjugate() } else { curve.clone() };
        let stay = Isogeny { step: Step::identity(curve.field()), target: start };
        let (last, before) = path.split_last().unwrap_or((&stay, &[]));
        let close = |c: &Element| {
            let last = Isogeny { step: last.step.then(&Step::scaling(c)), target: curve.clone() };
            Self { conjugate, links: [before, &[last]].concat() }
        };
        last.target.scalings_to(curve).iter().map(close).collect()
    }

    /// The image of a point, unless it is the identity.
    pub fn apply(&self, (x, y): &Point) -> Option<Point> {
        let start =
            if self.conjugate { (x.conjugate(), y.conjugate()) } else { (x.clone(), y.clone()) };
        self.links.iter().try_fold(start, |point, link| link.step.apply(&point))
    }
}

/// The isogenies from `curve` over its field, of a `degree` among 2, 3 and 5 that is not p.
pub(super) fn isogenies(curve: &Weierstrass, degree: i64) -> Vec<Isogeny> {
    let kernels = match degree {
        2 => return curve.cubic().roots().iter().map(|root| of_degree_two(curve, root)).collect(),
        3 => third_division(curve).roots().iter().map(Poly::linear).collect(),
        5 => kernels_of_order_five(curve),
        _ => unreachable!("no caller asks for degree {degree}"),
    };
    kernels.iter().map(|kernel| of_odd_degree(curve, kernel)).collect()
}

/// The isogeny whose kernel the monic `kernel` describes. It is one only if there is such a kernel.
pub(super) fn with_kernel(curve: &Weierstrass, kernel: &Poly) -> Isogeny {
    let root = -kernel.coefficient(0);
    if kernel.degree() == 1 && curve.cubic().at(&root).is_zero() {
        of_degree_two(curve, &root)
    } else {
        of_odd_degree(curve, kernel)
    }
}

/// Vanishes at the points of order 3.
fn third_division(Weierstrass { a, b }: &Weierstrass) -> Poly {
    let field = a.field();
    Poly::new(field, [-a.square(), 12 * b, 6 * a, field.int(0), field.int(3)])
}

fn kernels_of_order_five(curve: &Weierstrass) -> Vec<Poly> {
    let (Weierstrass { a, b }, field) = (curve, curve.field());
    let (third, four_y_squared) = (third_division(curve), curve.cubic().map(|c| 4 * c));
    let low = [-8 * b.square() - a.cube(), -4 * a * b, -5 * a.square(), 20 * b, 5 * a];
    let fourth = Poly::new(field, low) + Poly::x(field).pow(6);
    let fifth = (four_y_squared.pow(2) * fourth.map(|c| 2 * c) - third.pow(3)).monic();
    // x(P) + x(2P) is constant on a kernel, and lies in the field if the kernel is rational.
    let inverse = four_y_squared.inverse_mod(&fifth).expect("no point has both order 2 and 5");
    let sum = (Poly::x(field).map(|c| 2 * c) - third * inverse) % &fifth;
    fifth.fibres(&sum).into_iter().filter(|kernel| kernel.degree() == 2).collect()
}

fn of_degree_two(curve: &Weierstrass, root: &Element) -> Isogeny {
    let (t, pole) = (curve.cubic().derivative().at(root), Poly::linear(root));
    let x = Fraction { num: Poly::x(curve.field()) * &pole + Poly::constant(&t), den: pole };
    velu(curve, x, &t, &(root * &t))
}

/// `kernel` is monic, and vanishes on the kernel.
fn of_odd_degree(curve: &Weierstrass, kernel: &Poly) -> Isogeny {
    let (Weierstrass { a, b }, field, n) = (curve, curve.field(), kernel.degree());
    // The sums of the first three powers of the roots, by Newton's identities.
    let top = |i: usize| n.checked_sub(i).map_or(field.int(0), |power| kernel.coefficient(power));
    let s1 = -top(1);
    let (s2, s3) = (s1.square() - 2 * top(2), s1.cube() - 3 * &s1 * top(2) - 3 * top(3));
    let n = n as i64;
    let (f, slope) = (curve.cubic(), kernel.derivative());
    let num = Poly::new(field, [-2 * &s1, field.int(2 * n + 1)]) * kernel.pow(2)
        - f.derivative().map(|c| 2 * c) * &slope * kernel
        - f.map(|c| 4 * c) * (slope.derivative() * kernel - slope.pow(2));
    let (t, w) = (6 * s2 + 2 * n * a, 10 * s3 + 6 * a * s1 + 4 * n * b);
    velu(curve, Fraction { num, den: kernel.pow(2) }, &t, &w)
}

fn velu(curve: &Weierstrass, x: Fraction, t: &Element, w: &Element) -> Isogeny {
    let target = Weierstrass { a: &curve.a - 5 * t, b: &curve.b - 7 * w };
    Isogeny { step: Step { v: x.derivative(), u: x }, target }
}
