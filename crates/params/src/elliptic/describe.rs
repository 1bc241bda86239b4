//! Explains an elliptic curve: its family, its maps, or why it has none.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_integer::Integer;

use super::curve::Curve;
use super::endomorphism::{Endomorphism, Endomorphisms};
use super::family;
use super::split::{self, Split};
use super::terms::Terms;
use crate::algebra::QuadraticRing;
use crate::description::{self, Choice, Formula, Group, Refusal, power_names, subgroup_test};
use crate::file::CurveFile;
use crate::lattice::{EisensteinRounding, membership};

pub(crate) fn describe(
    file: &CurveFile,
    wanted: Option<&BigInt>,
) -> Result<(Group, description::Split), Refusal> {
    let curve = Curve::read(file)?;
    let (r, found) = (&curve.subgroup.r, Endomorphisms::find(&curve));
    let usual = widest(&curve, &found);
    let split = match wanted {
        None => explain(&curve, &usual),
        Some(wanted) => starting_with(&curve, &found, wanted).ok_or_else(|| {
            let all = found.glv.iter().chain(&found.frobenius);
            let all = all.flat_map(|map| [map.eigenvalue.clone(), r - &map.eigenvalue]);
            let all = BTreeSet::from_iter(all).into_iter();
            Refusal::eigenvalue(all.filter(|value| starting_with(&curve, &found, value).is_some()))
        })?,
    };
    let mut remarks = Vec::new();
    if let Terms::Two { phi, ring: QuadraticRing::EISENSTEIN } = usual.terms {
        remarks.push(format!(
            "Rounding to the nearest Eisenstein integer (Hu, Longa and Xu, Theorem 4) keeps the \
             parts of any curve with j = 0 within (2/3) sqrt(r), which here is {:#x}.",
            EisensteinRounding::new(r, &phi.eigenvalue).bound()
        ));
    }
    let equation = match curve.edwards {
        Some(_) => "a x^2 + y^2 = 1 + d x^2 y^2",
        None => "y^2 = x^3 + a x + b",
    };
    let (family, field) = (family::name(&usual.terms), curve.field().into());
    // From F_p^2 a descent leads to genus 2, where nothing is known to beat rho.
    Ok((Group { family, equation, field, remarks, descent: None }, split))
}

fn widest<'a>(curve: &Curve, maps: &'a Endomorphisms) -> Split<'a> {
    split::choose(curve, maps).pop().expect("there is a split into one part")
}

/// The widest split whose second term has the eigenvalue `wanted`.
fn starting_with(
    curve: &Curve,
    found: &Endomorphisms,
    wanted: &BigInt,
) -> Option<description::Split> {
    let r = &curve.subgroup.r;
    let all = || found.glv.iter().chain(&found.frobenius);
    let with = |value: &BigInt| all().find(|map| map.eigenvalue == *value);
    let map = with(wanted).cloned().or_else(|| negated(curve, with(&(r - wanted))?))?;
    let is_psi = map.map.conjugate && !found.glv.is_empty();
    let pinned = |partners: &[Endomorphism]| {
        let (own, partners) = (vec![map.clone()], partners.to_vec());
        let (glv, frobenius) = if is_psi { (partners, own) } else { (own, partners) };
        Endomorphisms { glv, frobenius, orbit: found.orbit }
    };
    let paired = pinned(if is_psi { &found.glv } else { &found.frobenius });
    let best = widest(curve, &paired);
    if !matches!(best.terms, Terms::Four { .. }) {
        let split = explain(curve, &widest(curve, &pinned(&[])));
        return split.reason.is_none().then_some(split);
    }
    let mut split = explain(curve, &best);
    if is_psi {
        // Libraries use a psi of order 8 or 12 through its powers.
        let (terms, eigenvalues) = if map.ring.is_none() {
            (power_names("psi", 4), (0..4).map(|j| wanted.pow(j) % r).collect())
        } else {
            split.terms.swap(1, 2);
            split.choice.eigenvalues.swap(1, 2);
            (split.terms, split.choice.eigenvalues)
        };
        split.choice = Choice::new(r, eigenvalues, &split.choice.candidates)?;
        split.terms = terms;
        split.maps.reverse();
    }
    Some(split)
}

fn negated(curve: &Curve, own: &Endomorphism) -> Option<Endomorphism> {
    let (Endomorphism { map, ring, eigenvalue }, r) = (own, &curve.subgroup.r);
    let ring = ring.map(|ring| QuadraticRing { c1: -ring.c1, ..ring });
    Some(Endomorphism { map: map.negated(curve)?, ring, eigenvalue: r - eigenvalue })
}

fn explain(curve: &Curve, split: &Split<'_>) -> description::Split {
    let r = &curve.subgroup.r;
    let test = membership(r, &curve.subgroup.h, &[split.relations()]);
    let (eigenvalues, candidates) = (split.terms.eigenvalues(r), split.candidates.clone());
    let mut choice = Choice { eigenvalues, candidates, rounding: split.rounding.clone() };
    let (maps, terms) = match split.terms {
        Terms::One => return description::Split::whole(r, family::why_none(curve), &test),
        Terms::Two { phi, ring } => {
            choice.bound_euclid(r, ring);
            let name = if phi.map.conjugate { "psi" } else { "phi" };
            (vec![formula(curve, name, phi)], power_names(name, 2))
        }
        Terms::Four { phi, ring, psi, .. } => {
            if !phi.map.conjugate && psi.ring.is_some() {
                choice.bound_lll(r, ring);
            }
            let maps = vec![formula(curve, "phi", phi), formula(curve, "psi", psi)];
            (maps, ["1", "phi", "psi", "psi*phi"].map(String::from).into())
        }
    };
    let subgroup_test = subgroup_test(&test, &terms);
    description::Split { maps, reason: None, terms, choice, subgroup_test }
}

fn formula(curve: &Curve, name: &'static str, own: &Endomorphism) -> description::Endomorphism {
    let Endomorphism { map, ring, eigenvalue } = own;
    let mut formula = Formula::new(name, &["x", "y"], map.conjugate);
    let is_edwards = curve.edwards.is_some();
    let (u, v) = if is_edwards { ("y", "x") } else { ("x", "y") };
    for step in &map.steps {
        let Some((u_factor, v_factor)) = step.as_diagonal() else {
            let mut images = [formula.fraction("1", &step.u, u), formula.fraction(v, &step.v, u)];
            images.rotate_left(is_edwards.into());
            formula.step(&images);
            continue;
        };
        if !map.conjugate && u_factor.cube().is_one() && !u_factor.is_one() {
            formula.define("beta", &u_factor);
        }
        formula.scale(&if is_edwards { [v_factor, u_factor] } else { [u_factor, v_factor] });
    }
    let relation = match ring {
        Some(ring) => vec![ring.c0, ring.c1, 1],
        None if (eigenvalue.pow(4) + 1u8).is_multiple_of(&curve.subgroup.r) => vec![1, 0, 0, 0, 1],
        None => vec![1, 0, -1, 0, 1],
    };
    formula.finish(&relation, eigenvalue)
}
