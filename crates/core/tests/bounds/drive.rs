//! Calls every operation of a model, through the real loops where one needs it.

use endomul_arith::backend::AnyBackend;
use endomul_arith::{Mask, Masks, Wiped};
use endomul_core::papers::subsets::Strategy;
use endomul_core::recode::frobenius::{self, Variant};
use endomul_core::recode::regular::Layout;
use endomul_core::scalar::Residue;
use endomul_core::{Blinds, Engine, Helpers, Loop, Parallelism, Plan, Scalars, Summand};
use endomul_data::{CurveData, FieldData};
use endomul_law::{Kind, Law, Model, Operations, PointList, WeierstrassLaw, stride};
use num_bigint::BigUint;

/// Each kind of loop that the curve has, on the decomposition with the most parts. The first one
/// takes constant time, and the last one is the plainest.
pub fn plans(data: &'static CurveData) -> Vec<Plan> {
    let decomposition = data.decompositions.last().unwrap();
    let dimension = decomposition.eigenvalues.len();
    let mut runs = vec![
        Loop::Regular(Layout { joint: 1, window: 3 }),
        Loop::Regular(Layout::columns(dimension)),
        Loop::InterleavedVartime { entries: 4 },
    ];
    match (&data.model, frobenius::ring(data), decomposition.eisenstein_digits) {
        (endomul_data::Model::Kummer(_), ..) => runs = vec![Loop::Ladder],
        (_, Some(ring), _) => {
            runs = [false, true]
                .map(|v| Loop::Frobenius(Variant::Windowed.plan(ring, v, None)))
                .into();
        }
        (_, _, Some(digits)) => {
            runs.extend([Loop::Eisenstein { digits: digits as usize }, Loop::EisensteinVartime]);
        }
        _ if dimension == 8 => runs.push(Loop::SubsetsVartime(Strategy::Mapped)),
        _ => {}
    }
    runs.extend((runs.len() > 1).then_some(Loop::DoubleAndAddVartime));
    runs.into_iter().map(|run| Plan { name: "", data, decomposition, run }).collect()
}

fn integer(words: &[u64]) -> BigUint {
    words.iter().rev().fold(BigUint::ZERO, |sum, &word| (sum << 64) + word)
}

fn residue(data: &CurveData, k: &BigUint) -> Vec<u64> {
    Residue::new(&data.order, &k.to_u64_digits(), Mask::NO).to_vec()
}

/// Number `i` of some scalars of full length.
pub fn scalar(data: &CurveData, i: usize) -> Vec<u64> {
    residue(data, &BigUint::from(3 + i).pow(999))
}

/// Runs the whole interface on a few points. A product is right if the inverse of its scalar leads
/// back to the generator, whose coordinates come from the curve's file.
pub fn model(data: &'static CurveData, model: &dyn Model) {
    let (engine, plans) = (Engine { data, model, blinds: Blinds::System }, plans(data));
    let (chosen, r) = (&Vec::from_iter(0..model.lanes().max(2)), integer(data.order.r));
    let generators = [&[data.generator.len() as u64], data.generator].concat().repeat(chosen.len());
    let changed = |points: &[u64], change: &dyn Fn(&mut PointList<&mut [u64]>)| {
        let mut points = points.to_vec();
        change(&mut PointList::new(data, &mut points[..]));
        points
    };
    let times = |plan: &Plan, scalars: Scalars<'_>, points: &[u64]| {
        changed(points, &|list| match model.lanes() {
            1 => engine.mul(plan, scalars, list, chosen),
            _ => assert_eq!(engine.mul_in_lanes(plan, scalars, list, chosen), []),
        })
    };
    let shared = |k: &BigUint, points: &[u64]| {
        times(&plans[plans.len() - 1], Scalars::Shared(&residue(data, k)), points)
    };
    let each: Vec<_> = chosen.iter().map(|&i| integer(&scalar(data, i))).collect();
    let [scalars, inverses] = [1u8.into(), &r - 2u8].map(|power| {
        Vec::from_iter(each.iter().flat_map(|k| residue(data, &k.modpow(&power, &r))))
    });
    let points = times(&plans[0], Scalars::Each(&scalars), &generators);
    assert_ne!(points, generators);
    let products = shared(&each[0], &points);
    for plan in &plans {
        assert_eq!(
            times(plan, Scalars::Shared(&scalar(data, 0)), &points),
            products,
            "{:?}",
            plan.run
        );
        if plan.run.is_constant_time() {
            assert_eq!(
                times(plan, Scalars::Each(&inverses), &points),
                generators,
                "{:?}",
                plan.run
            );
        }
    }

    let refuse = || |_, _| panic!("a good point is refused");
    let checked = changed(&points, &|list| match model.lanes() {
        1 => engine.check_vartime(list, chosen, true, &mut refuse()),
        _ => assert_eq!(engine.check_in_lanes_vartime(list, chosen, true, &mut refuse()), []),
    });
    assert_eq!(checked, points);
    let negatives = shared(&(&r - 1u8), &points);
    let decompressed = changed(&points, &|list| {
        use endomul_data::Model::{Edwards, Genus2, Kummer};
        for &i in chosen {
            let (x, y) = list.padded_mut(i).split_at_mut(data.generator.len() / 2);
            match data.model {
                Genus2 { .. } | Kummer(_) => return,
                Edwards { .. } => x.copy_from_slice(y),
                _ => y.fill(0),
            }
        }
        engine.decompress_vartime(list, chosen, &mut |_| panic!("a good point is lost"));
    });
    let [all, negative, found] =
        [&points, &negatives, &decompressed].map(|w| PointList::new(data, &w[..]));
    for &i in chosen {
        assert!([all.coordinates(i), negative.coordinates(i)].contains(&found.coordinates(i)));
    }
    if let Operations::Law(g) = model.operations()
        && let Kind::Weierstrass(g) = g.kind()
    {
        in_lockstep(model, g, data);
    }
    if model.lanes() > 1 {
        return;
    }
    let mut flipped = all.coordinates(0).to_vec();
    model.neg_coordinates(&mut flipped);
    assert_eq!(flipped, negative.coordinates(0));
    let sign = |coordinates: &[u64]| model.sign(coordinates).map(Mask::to_bool_vartime);
    assert_eq!(sign(&flipped), sign(all.coordinates(0)).map(|sign| !sign));
    let clear = |list: &mut PointList<&mut [u64]>| {
        assert!(chosen.iter().all(|&i| engine.clear_cofactor_vartime(list, i)));
    };
    assert_eq!(changed(&points, &clear), shared(&integer(data.cofactor), &points));

    // Half of the coordinates make a Kummer point with zeros, or a divisor of degree 1.
    let (mut p, mut half) =
        (Wiped::zeros(model.point_words()), flipped[..flipped.len() / 2].to_vec());
    let g = match model.operations() {
        Operations::Law(g) => g,
        Operations::Ladder(g) => {
            model.import(&mut p, &half);
            return assert_eq!(g.avoid_zeros_vartime(&mut p), Some(1));
        }
    };
    if let Kind::Jacobian { .. } = g.kind() {
        model.import(&mut p, &half);
        g.neg(&mut p);
        model.neg_coordinates(&mut half);
        model.export(&p, &mut |found, _| assert_eq!(found, half));
    }
    model.import(&mut p, data.generator);
    exceptions(g, &p);
    let is_multiple = |sum: &[u64], k: &BigUint| {
        let found = changed(&generators, &|list| engine.export(sum, list, &[0]));
        assert_eq!(found[..stride(data)], shared(k, &generators)[..stride(data)]);
    };
    let helpers = Helpers {
        lanes: None,
        packed: (&[], AnyBackend::Portable),
        parallelism: Parallelism::Here,
    };
    // The long sum uses buckets, and the shorter ones tables. The points repeat, and cancel.
    for (plan, count) in
        plans.iter().flat_map(|plan| [(plan, 2), (plan, 7)]).chain([(&plans[plans.len() - 1], 300)])
    {
        let terms = [&points[..], &negatives].concat().repeat(count);
        let terms = PointList::new(data, &terms[..count * stride(data)]);
        let scalars: Vec<_> = (0..count).map(|i| scalar(data, i / 3)).collect();
        let logarithm = |i: usize| if i % 4 < 2 { each[i % 2].clone() } else { &r - &each[i % 2] };
        let sum = engine.sum(helpers, [plan; 2], terms, &scalars.concat());
        is_multiple(&sum, &(0..count).map(|i| logarithm(i) * integer(&scalars[i])).sum());
    }
    let (comb, mut sum) =
        (engine.fixed_base_vartime(&plans[0], false, 1 << 16, &p).unwrap(), p.clone());
    let (k, l) = scalars.split_at(scalars.len() / 2);
    let summands = [(Some(&comb), k), (None, l)].map(|(table, k)| Summand { point: &p, table, k });
    engine.combine(&plans[0], &summands, &mut sum);
    is_multiple(&sum, &each.iter().sum());
}

/// Gives each complete addition equal and opposite operands, which no loop meets by chance.
pub fn exceptions(g: &dyn Law, p: &[u64]) {
    let [mut entry, mut negative] = [(); 2].map(|()| Wiped::zeros(g.sizes().entry));
    let (mut sum, mut minus) = (Wiped::from_words(p), Wiped::from_words(p));
    g.to_plain_entries_vartime(p, &mut entry);
    g.neg_entry(&mut negative, &entry);
    g.neg(&mut minus);
    type Addition = fn(&dyn Law, &mut [u64], &[u64]);
    let additions: [(Addition, &[u64], &[u64]); 4] = [
        (|g, p, q| g.add_complete(p, q), p, &minus),
        (|g, p, q| g.add_vartime(p, q), p, &minus),
        (|g, p, q| g.add_entry_complete(p, q), &entry, &negative),
        (|g, p, q| g.add_entry_vartime(p, q), &entry, &negative),
    ];
    g.identity(&mut sum);
    for (add, plus, minus) in additions {
        for (step, addend) in [plus, plus, minus, minus].into_iter().enumerate() {
            add(g, &mut sum, addend);
            assert_eq!(g.is_identity(&sum).all_vartime(), step == 3);
        }
    }
}

/// Doubles and adds with shared inversions, which only long batches do: 2 (2 G + G) = 6 G.
fn in_lockstep(model: &dyn Model, g: &dyn WeierstrassLaw, data: &CurveData) {
    let [mut entry, mut sum, mut spare] = [(); 3].map(|()| Wiped::zeros(g.sizes().entry));
    let [mut p, mut difference] = [(); 2].map(|()| Wiped::zeros(g.sizes().point));
    // Each integer stands once for each lane.
    let parts = if let FieldData::QuadraticField { .. } = data.field { 4 } else { 2 };
    let integers = data.generator.chunks(data.generator.len() / parts);
    model.import(&mut p, &Vec::from_iter(integers.flat_map(|one| one.repeat(model.lanes()))));
    g.to_plain_entries_vartime(&p, &mut entry);
    sum.copy_from_slice(&entry);
    let spoiled = g.double_entries(&mut sum, &mut spare)
        | g.add_entries(&mut sum, &entry, &mut spare)
        | g.double_entries(&mut sum, &mut spare);
    g.load(&mut difference, &sum);
    g.neg(&mut p);
    (0..6).for_each(|_| g.add_complete(&mut difference, &p));
    assert!(!spoiled.any_vartime() && g.is_identity(&difference).all_vartime());
}
