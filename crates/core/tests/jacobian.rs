//! The genus 2 group law: exhaustively on toy curves, and against a chosen point on a real one.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use endomul_arith::Mask;
use endomul_arith::backend::Portable;
use endomul_arith::field::{Counted, Field, FromData, Montgomery, OddField, PseudoMersenne};
use endomul_core::Group;
use endomul_core::models::jacobian::{Any, Complete, Divisor, Jacobian, Weighted};
use endomul_core::mul::blinded::{self, Blind, Outcome};
use endomul_core::mul::regular::{self, Layout};
use endomul_core::mul::sparse::double_and_add_vartime;
use endomul_core::scalar::{Parts, Residue, Rounding};
use endomul_data::Model;
use endomul_params::algebra;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;

type Toy = Montgomery<Portable, 1>;

/// y^2 = x^5 + a over F_p, with every one of its divisors.
fn toy<F: OddField<Elem = [u64; 1]>>(
    p: u64,
    a: u64,
    wrap: impl Fn(Toy) -> F,
) -> (Jacobian<F>, Vec<Divisor<[u64; 1]>>) {
    let data = endomul_params::Layout::new(&algebra::Field::prime(p.into())).field_data();
    let f = Toy::from_data(Box::leak(Box::new(data)), Portable).unwrap();
    let g = Jacobian::new(wrap(f), Box::leak(Box::new(f.import(&[a]))));
    let candidates = [0, 2, 4].into_iter().flat_map(|count| {
        let digits =
            move |n: u64| Vec::from_iter((0..count).map(|i| f.import(&[n / p.pow(i) % p])));
        (0..p.pow(count)).map(digits)
    });
    let all =
        candidates.map(|digits| g.divisor(&digits)).filter(|d| g.contains_vartime(d)).collect();
    (g, all)
}

fn degree(g: &Jacobian<Toy>, d: &Divisor<[u64; 1]>) -> usize {
    g.coordinates_vartime(d).1 / 2
}

/// A divisor of degree 2 with weights other than 1, if it can be had as (d - other) + other.
fn weighted(
    g: &Jacobian<Toy>,
    d: &Divisor<[u64; 1]>,
    others: &[Divisor<[u64; 1]>],
) -> Any<[u64; 1]> {
    let whole = Complete(g);
    let other = whole.load(&others[(d[2][0] + d[4][0]) as usize % others.len()]);
    whole.add(&whole.add(&whole.load(d), &whole.neg(&other)), &other)
}

#[test]
fn the_fast_law_agrees_with_cantor_on_every_pair() {
    let mut seen = BTreeMap::new();
    // The orders come from counting points. The even one brings divisors of order 2.
    for (a, order) in [(1, 80), (6, 131), (7, 41), (9, 55)] {
        let (g, all) = toy(11, a, |f| f);
        assert_eq!(all.len(), order);
        let whole = Complete(&g);
        let points: Vec<_> = all.iter().map(|d| weighted(&g, d, &all)).collect();
        for (d, p) in all.iter().zip(&points) {
            for (e, q) in all.iter().zip(&points) {
                let sum = g.cantor_vartime(d, e);
                assert_eq!(whole.to_divisor_vartime(&whole.add(p, q)), sum);
                let case = match (p, q) {
                    (Any::Pair(p), Any::Pair(q)) => fast_case(&g, [d, e], [p, q], &sum),
                    _ => "an operand of degree below 2",
                };
                *seen.entry(case).or_insert(0) += 1;
            }
            let mut twice = *p;
            whole.double(&mut twice, 1);
            assert_eq!(whole.to_divisor_vartime(&twice), g.cantor_vartime(d, d));
        }
    }
    assert_eq!(seen.len(), 9, "{seen:#?}");
}

/// Checks each fast formula on one pair of degree 2, and names the case.
fn fast_case(
    g: &Jacobian<Toy>,
    [d, e]: [&Divisor<[u64; 1]>; 2],
    [p, q]: [&Weighted<[u64; 1]>; 2],
    sum: &Divisor<[u64; 1]>,
) -> &'static str {
    let is_right = |p: &Weighted<_>, expected: &Divisor<_>| {
        let failed = g.failed(p).to_bool_vartime();
        assert!(failed || g.divisor(&g.to_affine(p)) == *expected);
        !failed
    };
    let (entry, mut mixed, mut merged) = (g.to_affine(q), *p, *p);
    g.add_entry(&mut mixed, &entry);
    g.double_and_add_entry(&mut merged, 1, &entry);
    let (mut general, mut difference) = (*p, *p);
    g.add_and_sub([&mut general, &mut difference], q);
    let added = is_right(&general, sum);
    assert_eq!(is_right(&mixed, sum), added);
    is_right(&difference, &g.cantor_vartime(d, &Complete(g).neg_entry(e)));
    // A failure is never lost in a later operation.
    assert!(added >= is_right(&merged, &g.cantor_vartime(sum, d)));
    g.double(&mut mixed, 1);
    assert!(added || g.failed(&mixed).to_bool_vartime());
    if d == e {
        let mut twice = *p;
        g.double(&mut twice, 1);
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
    let tally = Cell::default();
    let (g, all) = toy(11, 2, |f| Counted::new(f, &tally));
    let entry = g.coordinates_vartime(&all[all.len() - 1]).0;
    let cost = |operation: &dyn Fn(&mut Weighted<_>)| {
        tally.take();
        operation(&mut g.load(&entry));
        (tally.get().mul, tally.get().sqr)
    };
    assert_eq!(cost(&|p| g.double(p, 1)), (26, 6));
    assert_eq!(cost(&|p| g.add_entry(p, &entry)), (31, 4));
    assert_eq!(cost(&|p| g.double_and_add_entry(p, 1, &entry)), (57, 7));
    assert_eq!(cost(&|p| *p = g.add(p, p)), (39, 5));
}

fn integer(words: &[u64]) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, bytemuck::cast_slice(words))
}

/// Whoever guesses the scalar's leading digits can put a divisor of degree 1 in the accumulator.
#[test]
fn a_chosen_point_trips_only_the_undefended_loop() {
    let data = Box::leak(Box::new(
        endomul_params::derive(include_str!("../../../curves/bk128.toml")).unwrap().data,
    ));
    let Model::Genus2 { a, .. } = data.model else { unreachable!() };
    let f = PseudoMersenne::<_, 2>::from_data(&data.field, Portable).unwrap();
    let (g, order, split) = (&Jacobian::new(f, a), &data.order, &data.decompositions[1]);
    let (whole, layout, r) = (&Complete(g), Layout { joint: 4, window: 1 }, integer(order.r));
    // The cofactor is 1, so any point of the curve is in the subgroup.
    let on_curve = |x: [u64; 2]| {
        let y = f.sqrt_vartime(&f.add(&f.mul(&f.sqr(&f.sqr(&x)), &x), &f.constant(a)))?;
        Some(Any::Single([f.neg(&x), y]))
    };
    let single = (1..).find_map(|x| on_curve([x, 0])).unwrap();
    let residue = |word| Residue::new(order, &[word; 5], Mask::NO);
    let (k, seed) = (residue(0x9e37_79b9_7f4a_7c15), residue(0x2545_f491_4f6c_dd1d));
    let parts = Parts::new(&split.lattice, &k, Rounding::Odd);
    let generator = g.load(&std::array::from_fn(|i| f.import(&data.generator[2 * i..][..2])));
    let mut blind = Blind::new(g, split, &generator, &seed, blinded::doublings(split, layout));
    for column in [1, 20, 50, 60] {
        let leading = |(j, eigenvalue): (usize, &&[u64])| {
            let part = BigInt::from_signed_bytes_le(bytemuck::cast_slice(parts.part(j)));
            (part >> column | BigInt::from(1)) * integer(eigenvalue)
        };
        let guess: BigInt = split.eigenvalues.iter().enumerate().map(leading).sum();
        let inverse = guess.mod_floor(&r).modinv(&r).unwrap().to_u64_digits().1;
        let chosen @ Any::Pair(p) = double_and_add_vartime(whole, &single, &inverse) else {
            panic!("the chosen point has degree 2")
        };
        assert!(g.failed(&regular::multiply(g, split.terms, &p, &parts, layout)).to_bool_vartime());

        blind.refresh(g);
        let Outcome::Fast(product) =
            blinded::multiply(g, (order, split), &chosen, &k, layout, &blind)
        else {
            panic!("the defended loop failed")
        };
        let [found, expected] =
            [Any::Pair(product), double_and_add_vartime(whole, &chosen, k.words())];
        assert!(matches!(whole.add(&found, &whole.neg(&expected)), Any::Identity));
    }
    // A product of degree 1 or 0 needs Cantor's algorithm, but only for the last addition.
    let inverse = integer(k.words()).modinv(&r).unwrap().to_u64_digits().1;
    let chosen = double_and_add_vartime(whole, &single, &inverse);
    let outcome = |k| blinded::multiply(g, (order, split), &chosen, k, layout, &blind);
    let zero = residue(0);
    assert!(matches!(outcome(&k), Outcome::Rare(Any::Single(_))));
    assert!(matches!(outcome(&zero), Outcome::Rare(Any::Identity)));
}
