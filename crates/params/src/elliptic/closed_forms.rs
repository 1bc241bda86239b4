//! Bases that the literature writes down from p and the order, with no reduction.
//!
//! Each has the order of the whole group as its determinant, so it can be shipped only where the
//! cofactor is 1.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::curve::Curve;
use crate::algebra::integer::exact_sqrt;
use crate::algebra::{Pair, QuadraticRing};
use crate::lattice::{Basis, Candidate, Guarantee, Row, prime_element};

/// The basis of Galbraith, Lin and Scott for (1, psi), where psi^2 = -1 has eigenvalue `mu`.
pub(super) fn gls(curve: &Curve, mu: &BigInt) -> Option<Candidate> {
    let (p, t) = (curve.field().p(), frobenius_trace(curve)?);
    let bound = ((p + 1u8).pow(2) / 2u8).sqrt();
    [-&t, t].into_iter().find_map(|t| {
        let first = vec![p - 1u8, t];
        orbit(curve, "Galbraith-Lin-Scott", mu, first, &[1, 0], &bound)
    })
}

/// Hu, Longa and Xu's basis for the powers of a psi of order 12, on a curve with j = 0
/// (Propositions 1 to 3). The construction says which of the four such maps it needs.
pub(super) fn sextic(curve: &Curve) -> Option<Candidate> {
    let (p, r) = (curve.field().p(), &curve.subgroup.r);
    let ring = QuadraticRing::EISENSTEIN;
    let omega = [BigInt::zero(), BigInt::one()];
    // p = a^2 + ab + b^2, with a = 2 and b = 0 modulo 3.
    let residue = |n: &BigInt| n.mod_floor(&BigInt::from(3));
    let (a, b) = std::iter::successors(factor_of_p(curve, ring), |z| Some(ring.mul(z, &omega)))
        .take(3)
        .flat_map(|[x, y]| [(x.clone(), -&y), (-x, y)])
        .find(|(a, b)| residue(a) == 2.into() && residue(b).is_zero())?;
    let (a, b, twice) = (&a, &b, &a * &b * 2u8);
    // Per case: the trace, the eigenvalue as a fraction, and entries 1 and 3 of the first row.
    let cases = [
        (a + b * 2u8, a * (1u8 - p), b * b + &twice + 1u8, -a, -b),
        (a * 2u8 + b, b * (1u8 - p), a * a + &twice + 1u8, -b, -a),
        (a - b, b * p - a, b * b + &twice - 1u8, -a - b, a.clone()),
    ];
    let t = frobenius_trace(curve)?;
    let (_, num, den, v1, v3) =
        cases.into_iter().find(|case| case.0.magnitude() == t.magnitude())?;
    let eigenvalue = (num * den.modinv(r)?).mod_floor(r);
    let first = vec![BigInt::one(), v1, BigInt::zero(), v3];
    orbit(curve, "Hu-Longa-Xu, j = 0", &eigenvalue, first, &[1, 0, -1, 0], &(p * 8u8).sqrt())
}

/// The basis of Hu, Longa and Xu's Remark 1 for the powers of a psi of order 8, on a curve with
/// j = 1728. The p-th power is a + b i with p = a^2 + b^2, and psi^2 is i or -i on rational points.
pub(super) fn quartic(curve: &Curve, eigenvalue: &BigInt) -> Option<Candidate> {
    let [a, b] = factor_of_p(curve, QuadraticRing::GAUSSIAN)?;
    let bound = ((curve.field().p() + 1u8) * 4u8).sqrt();
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    signs.into_iter().flat_map(|(s, t)| [(&a * s, &b * t), (&b * s, &a * t)]).find_map(|(a, b)| {
        let first = vec![a, -BigInt::one(), b, BigInt::zero()];
        orbit(curve, "Hu-Longa-Xu, j = 1728", eigenvalue, first, &[1, 0, 0, 0], &bound)
    })
}

/// The t >= 0 for which the curve has (p - 1)^2 + t^2 points.
fn frobenius_trace(curve: &Curve) -> Option<BigInt> {
    exact_sqrt(&(curve.subgroup.group_order() - (curve.field().p() - 1u8).pow(2)))
}

fn factor_of_p(curve: &Curve, ring: QuadraticRing) -> Option<Pair> {
    let p = curve.field().p();
    Some(prime_element(p, ring.roots_mod(p).first()?))
}

/// The basis `first`, psi `first`, ... for the powers of psi, if `first` kills the subgroup.
/// `relation` holds the coefficients of the monic relation of psi, but for the leading one.
fn orbit(
    curve: &Curve,
    name: &'static str,
    eigenvalue: &BigInt,
    first: Row,
    relation: &[i32],
    bound: &BigInt,
) -> Option<Candidate> {
    let (r, n) = (&curve.subgroup.r, relation.len());
    let times_psi = |row: &Row| {
        let shifted = [BigInt::zero()].into_iter().chain(row.iter().cloned());
        Some(shifted.zip(relation).map(|(entry, &c)| entry - &row[n - 1] * c).collect())
    };
    let basis = Basis { rows: std::iter::successors(Some(first), times_psi).take(n).collect() };
    let eigenvalues: Row = (0..n as u32).map(|power| eigenvalue.pow(power) % r).collect();
    let guarantee = Some(Guarantee::Parts(bound.clone()));
    basis.annihilates(r, &eigenvalues).then_some(Candidate { name, eigenvalues, basis, guarantee })
}
