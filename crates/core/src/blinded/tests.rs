//! The defence against a chosen point, on a real curve.

use alloc::boxed::Box;
use alloc::vec::Vec;

use endomul_arith::backend::Portable;
use endomul_arith::field::{Field, FromData, PseudoMersenne};
use endomul_arith::{Mask, Masks};
use endomul_law::{Kind, Law, Model};
use endomul_models::Jacobian;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use super::{Blinds, Outcome};
use crate::mul::sparse::double_and_add_vartime;
use crate::recode::regular::Layout;
use crate::scalar::Residue;
use crate::{Engine, Loop, Plan, Summand, product};

type Point = [u64; 14];

fn integer(words: &[u64]) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, bytemuck::cast_slice(words))
}

/// Whoever guesses the scalar's leading digits can put a divisor of degree 1 in the accumulator.
#[test]
fn a_chosen_point_trips_only_the_undefended_loop() {
    let derived = endomul_params::derive(include_str!("../../../../curves/bk128.toml")).unwrap();
    let data = &*Box::leak(Box::new(derived.data));
    let endomul_data::Model::Genus2 { a, .. } = data.model else { unreachable!() };
    let f = PseudoMersenne::<_, 2>::from_data(&data.field, Portable).unwrap();
    let (g, order, split) =
        (&Jacobian::new(f, data).unwrap(), &data.order, &data.decompositions[1]);
    let Kind::Jacobian { fast } = g.kind() else { unreachable!() };
    let (layout, r) = (Layout { joint: 4, window: 1 }, integer(order.r));
    let plan = &Plan { name: "", data, decomposition: split, run: Loop::Regular(layout) };
    // The cofactor is 1, so any point of the curve is in the subgroup.
    let on_curve = |x: [u64; 2]| {
        let y = f.sqrt_vartime(&f.add(&f.mul(&f.sqr(&f.sqr(&x)), &x), &f.constant(a)))?;
        Some(g.divisor(&[f.neg(&x), y]))
    };
    let mut single = Point::default();
    g.load(&mut single, (1..).find_map(|x| on_curve([x, 0])).unwrap().as_flattened());
    let times = |mut p: Point, k: &[u64]| {
        double_and_add_vartime(g, &mut p, k);
        p
    };
    let coordinates = |p: &Point| {
        let mut found = Vec::new();
        g.export(p, &mut |coordinates, _| found.extend_from_slice(coordinates));
        found
    };
    let residue = |word| Residue::new(order, &[word; 5], Mask::NO);
    let (k, seed) = (residue(0x9e37_79b9_7f4a_7c15), residue(0x2545_f491_4f6c_dd1d));
    let engine = Engine { data, model: g, blinds: Blinds::Seed(&seed) };
    let defended = |point: &Point, k: &[u64]| {
        let (summands, mut sum) = ([Summand { point, table: None, k }], Point::default());
        (engine.combine_blinded([g, fast], plan, layout, &summands, &mut sum), coordinates(&sum))
    };
    let parts = plan.split(&k);
    for column in [1, 20, 50, 60] {
        let leading = |(j, eigenvalue): (usize, &&[u64])| {
            let part = BigInt::from_signed_bytes_le(bytemuck::cast_slice(parts.part(j)));
            (part >> column | BigInt::from(1)) * integer(eigenvalue)
        };
        let guess: BigInt = split.eigenvalues.iter().enumerate().map(leading).sum();
        let chosen = times(single, &guess.mod_floor(&r).modinv(&r).unwrap().to_u64_digits().1);
        assert!(!fast.is_identity(&chosen).any_vartime(), "the chosen point has degree 2");
        let mut bare = chosen;
        product::multiply(fast, plan, &[&k], &mut bare);
        assert!(fast.is_identity(&bare).any_vartime());
        assert!(defended(&chosen, &k) == (Outcome::Fast, coordinates(&times(chosen, &k))));
    }
    // A product of degree 1 or 0 needs Cantor's algorithm, but only for the last addition.
    let chosen = times(single, &integer(&k).modinv(&r).unwrap().to_u64_digits().1);
    assert!(defended(&chosen, &k) == (Outcome::Rare, coordinates(&single)));
    assert!(defended(&chosen, &residue(0)) == (Outcome::Rare, Vec::new()));
}
