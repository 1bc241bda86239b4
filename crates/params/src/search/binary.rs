//! Looks for a subfield curve, by the recurrence of the traces (Park, Oh, Lee, Lim and Sung).

use std::collections::BTreeSet;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::state::{Attempt, Search, SearchError, is_large_prime};
use crate::binary::field::{DEGREES, Field};
use crate::binary::kernel::{Kernel, MAX_SUBFIELD_BITS};
use crate::draft::{hex, list};

/// The degree may differ from the one asked for by 1/20 of it, or failing that by 1/10.
const SLACKS: [u32; 2] = [20, 10];

/// The curves of trace `t` over F_q, q = 2^`s`, with their points in F_q^`n`.
#[derive(Clone, Copy)]
struct Class {
    s: u32,
    n: u32,
    t: i64,
}

/// Tries every class near the degree, in the order that the seed gives.
pub(super) fn search(search: &mut Search) -> Result<String, SearchError> {
    let request = search.request;
    let mut degrees = BTreeSet::new();
    for slack in SLACKS.map(|share| request.bits / share) {
        let near = request.bits - slack..=request.bits + slack;
        let fresh = near.filter(|&m| DEGREES.contains(&m) && degrees.insert(m));
        let mut pending: Vec<_> = fresh.flat_map(classes).collect();
        pending.retain(|class| request.subfield_bits.is_none_or(|s| s == class.s));
        while !pending.is_empty() {
            (search.progress)();
            let class = pending.swap_remove(search.choose(pending.len()));
            if let Some(text) = attempt(search, class)? {
                return Ok(text);
            }
        }
    }
    let [least, most] = [degrees.first(), degrees.last()].map(|m| m.unwrap_or(&request.bits));
    let over = request.subfield_bits.map(|s| format!("over F_2^{s} ")).unwrap_or_default();
    Err(search.none_exists(&format!("{over}with m from {least} to {most}")))
}

/// A composite n has a subgroup for each divisor.
fn classes(m: u32) -> impl Iterator<Item = Class> {
    let fits = move |&s: &u32| m.is_multiple_of(s) && is_large_prime(&(m / s).into());
    (1..=MAX_SUBFIELD_BITS)
        .filter(fits)
        .flat_map(move |s| Kernel::traces(s).map(move |t| Class { s, n: m / s, t }))
}

fn attempt(search: &mut Search, Class { s, n, t }: Class) -> Attempt {
    let (order, size) = (Kernel::group_order(s, n, t), BigInt::one() << (s * n));
    let Some(subgroup) = search.subgroup(&order, &2.into(), &size) else { return Ok(None) };
    let Some(field) = Field::sparse(s * n) else { return Ok(None) };
    let mut choices = coefficients(&field, s, t);
    let (a, b) = choices.swap_remove(search.choose(choices.len()));
    let warning = if s > 1 { " The degree is composite, so Weil descent may apply." } else { "" };
    let description = format!("q = {}, n = {n}, t = {t}.{warning}", 1 << s);
    let draft = (search.draft("binary", &description))
        .key("modulus", list(field.exponents().map(|exponent| exponent.to_string())))
        .key("subfield_bits", s)
        .key("a", hex(&a.into()))
        .key("b", hex(&b.into()));
    search.finish(draft, &subgroup)
}

/// Each curve (a, b) of the odd trace `t` over F_2^`s`, once. By Waterhouse's theorem there is
/// one. With b = 1 it is a twist of a curve over F_2, which speeds up rho, so that comes last.
fn coefficients(field: &Field, s: u32, t: i64) -> Vec<(BigUint, BigUint)> {
    let elements = subfield(field, s);
    // At x other than 0 there are two points if x + a + b/x^2 is some l^2 + l, and else none.
    let solvable: BTreeSet<_> = elements.iter().map(|l| field.square(l, 1) ^ l).collect();
    let units: Vec<_> =
        elements.iter().filter_map(|x| Some((x, field.invert(&field.square(x, 1))?))).collect();
    let trace = |a: &BigUint, b: &BigUint| {
        let sides = units.iter().map(|(x, inverse)| field.mul(b, inverse) ^ *x ^ a);
        (1 << s) - 1 - 2 * sides.filter(|side| solvable.contains(side)).count() as i64
    };
    let twist = elements.iter().find(|a| !solvable.contains(a)).expect("half are not solvable");
    let mut curves = Vec::new();
    for a in [&BigUint::zero(), twist] {
        let fitting = units.iter().filter(|(b, _)| trace(a, b) == t);
        curves.extend(fitting.map(|(b, _)| (a.clone(), (*b).clone())));
    }
    if curves.iter().any(|(_, b)| !b.is_one()) {
        curves.retain(|(_, b)| !b.is_one());
    }
    curves
}

/// F_2^`s`, as the span of traces down to it. Those of sparse elements are mostly 0.
fn subfield(field: &Field, s: u32) -> BTreeSet<BigUint> {
    let mut span = BTreeSet::from([BigUint::zero(), BigUint::one()]);
    let mut dense = (2u32..).filter_map(|x| field.invert(&x.into()));
    while span.len() < 1 << s {
        let conjugates = std::iter::successors(dense.next(), |x| Some(field.square(x, s)));
        let trace =
            conjugates.take((field.degree / s) as usize).fold(BigUint::zero(), |a, b| a ^ b);
        span.extend(span.iter().map(|x| x ^ &trace).collect::<Vec<_>>());
    }
    span
}
