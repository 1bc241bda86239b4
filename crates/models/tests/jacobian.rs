//! The genus 2 group law, exhaustively on toy curves.

use std::collections::{BTreeMap, BTreeSet};

use endomul_arith::backend::Portable;
use endomul_arith::field::{Counted, Field, FromData, Montgomery, OddField, Tally};
use endomul_arith::{Mask, Masks};
use endomul_data::Model;
use endomul_law::{Kind, Law};
use endomul_models::jacobian::{self, Jacobian};
use endomul_params::{Layout, algebra};

type Toy = Montgomery<Portable, 1>;
type Divisor = jacobian::Divisor<[u64; 1]>;
type Point = [u64; 7];

/// y^2 = x^5 + a over F_p, with every one of its divisors.
fn toy<F: OddField<Elem = [u64; 1], Mask = Mask>>(
    p: u64,
    a: u64,
    wrap: impl Fn(Toy) -> F,
) -> (Jacobian<F>, Vec<Divisor>) {
    let field = Layout::new(&algebra::Field::prime(p.into())).field_data();
    let f = Toy::from_data(Box::leak(Box::new(field)), Portable).unwrap();
    // The formulas read only the coefficient, so the data of any Jacobian can carry it.
    let mut data = endomul_params::derive(include_str!("../../../curves/bk128.toml")).unwrap().data;
    let Model::Genus2 { a: coefficient, .. } = &mut data.model else { unreachable!() };
    *coefficient = Box::leak(Box::new(f.import(&[a])));
    let g = Jacobian::new(wrap(f), Box::leak(Box::new(data))).unwrap();
    let candidates = [0, 2, 4].into_iter().flat_map(|count| {
        let digits =
            move |n: u64| Vec::from_iter((0..count).map(|i| f.import(&[n / p.pow(i) % p])));
        (0..p.pow(count)).map(digits)
    });
    let all =
        candidates.map(|digits| g.divisor(&digits)).filter(|d| g.is_divisor_vartime(d)).collect();
    (g, all)
}

fn fast_law(g: &dyn Law) -> &dyn Law {
    let Kind::Jacobian { fast } = g.kind() else { unreachable!() };
    fast
}

fn degree(g: &Jacobian<Toy>, d: &Divisor) -> usize {
    g.coordinates_vartime(d).1 / 2
}

fn load(g: &dyn Law, d: &Divisor) -> Point {
    let mut p = Point::default();
    g.load(&mut p, d.as_flattened());
    p
}

fn divisor(g: &dyn Law, p: &Point) -> Divisor {
    let mut d = Divisor::default();
    g.to_entries(p, d.as_flattened_mut(), &mut []);
    d
}

/// A divisor of degree 2 with weights other than 1, if it can be had as (d - other) + other.
fn weighted(g: &dyn Law, d: &Divisor, others: &[Divisor]) -> Point {
    let other = load(g, &others[(d[2][0] + d[4][0]) as usize % others.len()]);
    let (mut p, mut negative) = (load(g, d), other);
    g.neg(&mut negative);
    g.add(&mut p, &negative);
    g.add(&mut p, &other);
    p
}

#[test]
fn the_fast_law_agrees_with_cantor_on_every_pair() {
    let mut seen = BTreeMap::new();
    // The orders come from counting points. The even one brings divisors of order 2.
    for (a, order) in [(1, 80), (6, 131), (7, 41), (9, 55)] {
        let (g, all) = toy(11, a, |f| f);
        assert_eq!(all.len(), order);
        let points: Vec<_> = all.iter().map(|d| weighted(&g, d, &all)).collect();
        for (d, p) in all.iter().zip(&points) {
            for (e, q) in all.iter().zip(&points) {
                let (sum, mut general, mut mixed) = (g.cantor_vartime(d, e), *p, *p);
                g.add(&mut general, q);
                g.add_entry(&mut mixed, e.as_flattened());
                assert_eq!([divisor(&g, &general), divisor(&g, &mixed)], [sum; 2]);
                let case = match (degree(&g, d), degree(&g, e)) {
                    (2, 2) => fast_case(&g, [d, e], [p, q], &sum),
                    _ => "an operand of degree below 2",
                };
                *seen.entry(case).or_insert(0) += 1;
            }
            let mut twice = *p;
            g.double(&mut twice, 1);
            assert_eq!(divisor(&g, &twice), g.cantor_vartime(d, d));
        }
    }
    assert_eq!(seen.len(), 9, "{seen:#?}");
}

/// Checks each fast formula on one pair of degree 2, and names the case.
fn fast_case(
    g: &Jacobian<Toy>,
    [d, e]: [&Divisor; 2],
    [p, q]: [&Point; 2],
    sum: &Divisor,
) -> &'static str {
    let fast = fast_law(g);
    let is_right = |p: &Point, expected: &Divisor| {
        let failed = fast.is_identity(p).any_vartime();
        assert!(failed || divisor(g, p) == *expected);
        !failed
    };
    let (mut entry, mut negative) = ([0; 4], *e);
    assert!(fast.to_entries(q, &mut entry, &mut []));
    g.neg_entry(negative.as_flattened_mut(), e.as_flattened());
    let [mut mixed, mut merged, mut general, mut difference] = [*p; 4];
    fast.add_entry(&mut mixed, &entry);
    fast.double_and_add_entry(&mut merged, 1, &entry);
    assert!(fast.add_and_sub(&mut general, &mut difference, q));
    let added = is_right(&general, sum);
    assert_eq!(is_right(&mixed, sum), added);
    is_right(&difference, &g.cantor_vartime(d, &negative));
    // A failure is never lost in a later operation.
    assert!(added >= is_right(&merged, &g.cantor_vartime(sum, d)));
    fast.double(&mut mixed, 1);
    assert!(added || fast.is_identity(&mixed).any_vartime());
    if d == e {
        let mut twice = *p;
        fast.double(&mut twice, 1);
        return match (is_right(&twice, sum), degree(g, sum)) {
            (true, _) => "a doubling",
            (false, 0) => "a doubling of order 2",
            (false, 1) => "a doubling of degree 1",
            (false, _) => "a doubling where u and v share a root",
        };
    }
    match (added, degree(g, sum)) {
        (true, _) => "an addition",
        (false, 0) => "opposite operands",
        (false, 1) => "a sum of degree 1",
        (false, _) => "operands that share an abscissa",
    }
}

#[test]
fn cantor_gives_a_group() {
    let (g, all) = toy(11, 1, |f| f);
    let members = BTreeSet::from_iter(all.iter().copied());
    for (i, d) in all.iter().enumerate() {
        // Adding d permutes the divisors, and commutes with adding another.
        assert_eq!(BTreeSet::from_iter(all.iter().map(|e| g.cantor_vartime(d, e))), members);
        for (j, e) in all.iter().enumerate() {
            let other = &all[(7 * i + 3 * j) % all.len()];
            let add = |d: &_, e: &_| g.cantor_vartime(d, e);
            assert_eq!(add(&add(d, e), other), add(e, &add(other, d)));
        }
    }
}

#[test]
fn the_formulas_cost_what_they_say() {
    let tally = Tally::default();
    let (g, all) = toy(11, 2, |f| Counted::new(f, Some(&tally)));
    let (fast, d) = (fast_law(&g), &all[all.len() - 1]);
    let (entry, q) = (d[1..].as_flattened(), load(&g, d));
    let cost = |operation: &dyn Fn(&mut [u64])| {
        tally.take();
        operation(&mut { q });
        let counts = tally.take();
        (counts.mul, counts.sqr)
    };
    assert_eq!(cost(&|p| fast.double(p, 1)), (26, 6));
    assert_eq!(cost(&|p| fast.add_entry(p, entry)), (31, 4));
    assert_eq!(cost(&|p| fast.double_and_add_entry(p, 1, entry)), (57, 7));
    assert_eq!(cost(&|p| fast.add(p, &q)), (39, 5));
}
