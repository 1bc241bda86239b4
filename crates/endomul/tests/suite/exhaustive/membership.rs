//! Exactly the points of the subgroup are accepted.

use std::collections::{HashMap, HashSet};

use endomul::{ErrorKind, Format};

use super::field::Element;
use super::naive::{self, Affine, Law};
use super::toy::Toy;
use crate::on_backends;

fn members(toy: &mut Toy) -> HashSet<Affine> {
    (0..toy.r).map(|n| toy.affine(n)).collect()
}

/// Tries every list of coordinates, on the curve or not. Returns how many were refused.
pub fn check_every_tuple(toy: &mut Toy) -> usize {
    let inside: HashSet<_> =
        members(toy).iter().chain([&toy.law.neutral()]).map(|point| naive::text(point)).collect();
    let size = u64::try_from(toy.field.base_size()).unwrap();
    let digits: Vec<_> = (0..size).map(|n| format!("{n:#x}")).collect();
    let lengths: &[u32] = match toy.law {
        Law::Jacobian { .. } => &[2, 4],
        Law::Kummer { .. } => &[4],
        _ => &[2 * toy.field.degree() as u32],
    };
    let (curves, mut refused) = (Vec::from_iter(on_backends(toy.curve)), 0);
    for (length, n) in
        lengths.iter().flat_map(|&length| (0..size.pow(length)).map(move |n| (length, n)))
    {
        let tuple = (0..length).map(|i| (n / size.pow(i) % size) as usize);
        // A Kummer point stands for all its multiples.
        if matches!(toy.law, Law::Kummer { .. }) && tuple.clone().find(|&c| c > 0) > Some(1) {
            continue;
        }
        let text = Vec::from_iter(tuple.map(|c| &*digits[c])).join(",");
        let accepted = curves[toy.below(curves.len() as u64) as usize].parse_point(&text).is_ok();
        assert_eq!(accepted, inside.contains(&text), "{text}");
        refused += usize::from(!accepted);
    }
    refused
}

/// Returns whether the library refuses `point`, which lies on the curve.
fn is_refused(toy: &mut Toy, point: &Affine, is_member: bool) -> bool {
    let turn = toy.below(endomul::backends().count() as u64) as usize;
    let (curve, text) = (on_backends(toy.curve).nth(turn).unwrap(), naive::text(point));
    match curve.parse_point(&text) {
        Ok(parsed) => {
            assert!(is_member, "{text} was accepted");
            assert_eq!(curve.decode(&parsed.encode(Format::Compressed)), Ok(parsed));
        }
        Err(error) => assert!(!is_member && error.kind() == ErrorKind::OutsideSubgroup, "{text}"),
    }
    !is_member
}

/// Tries every point of the curve, or every divisor. Returns how many were refused.
pub fn check_every_point(toy: &mut Toy) -> usize {
    let (field, inside) = (toy.field, members(toy));
    let all: Vec<_> = (0..field.size().try_into().unwrap()).map(|n| field.nth(n)).collect();
    let image = |z: &Element| if field.is_binary() { z * z + z } else { z * z };
    let roots: HashMap<_, _> = all.iter().map(|z| (image(z), z)).collect();
    let root = |c: &Element| roots.get(c).map(|&z| z.clone());
    let mut points: Vec<_> = all.iter().flat_map(|t| toy.law.lift(t, &root)).collect();
    if let Law::Jacobian { .. } = toy.law {
        let (mut group, steps) = (HashSet::from([Vec::new()]), points.clone());
        // Each step multiplies the size of the group that the earlier ones generate.
        for step in steps {
            let mut coset = Vec::from_iter(group.iter().cloned());
            while !group.contains(&toy.law.add(&coset[0], &step).unwrap()) {
                coset = coset.iter().map(|point| toy.law.add(point, &step).unwrap()).collect();
                group.extend(coset.iter().cloned());
            }
        }
        points = group.into_iter().collect();
        points.sort_by_key(|point| naive::text(point));
    }
    points.retain(|point| !point.is_empty());
    // An Edwards curve has up to four points at infinity, which have no coordinates.
    let unseen = u64::try_from(&toy.cofactor * toy.r - 1u8 - points.len()).unwrap();
    assert!(unseen <= if let Law::Edwards { .. } = toy.law { 4 } else { 0 });
    points.iter().filter(|point| is_refused(toy, point, inside.contains(*point))).count()
}

/// Tries `count` points of a larger curve, their parts outside the subgroup with some multiples of
/// those, and each of these plus a member. Returns how many were refused.
pub fn check_sample(toy: &mut Toy, count: usize) -> usize {
    let root = if toy.field.is_binary() { Element::solve_quadratic } else { Element::sqrt };
    let abscissas = (0..).map(|n: u64| toy.field.nth(n.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    // On a binary GLS curve no point has its x in F_2^m.
    let is_gls = toy.field.is_binary() && toy.field.degree() == 2;
    let u = toy.field.element(&[0u8, is_gls.into()].map(Into::into));
    let abscissas = abscissas.map(|t| &t * &u + t);
    let lifts: Vec<_> =
        abscissas.filter_map(|t| toy.law.lift(&t, &root).pop()).take(count).collect();
    let mut refused = 0;
    for point in lifts {
        let torsion = toy.law.multiply(&toy.r.into(), &point);
        refused += usize::from(is_refused(toy, &point, torsion == Some(Vec::new())));
        let Some(torsion) = torsion else { continue };
        let orders = (2..12u8).filter(|&order| (&toy.cofactor % order).bits() == 0);
        let factors: Vec<_> =
            orders.map(|order| &toy.cofactor / order).chain([1u8.into()]).collect();
        for factor in factors {
            let n = toy.below(toy.r);
            let (member, small) = (toy.affine(n), toy.law.multiply(&factor, &torsion));
            let Some(small) = small.filter(|small| !small.is_empty()) else { continue };
            for point in toy.law.add(&small, &member).iter().chain([&small]) {
                refused += usize::from(is_refused(toy, point, false));
            }
        }
    }
    refused
}
