//! Curves so small that every scalar and every point can be tried.

use std::collections::{BTreeSet, HashMap};

use endomul_params::algebra::integer::is_prime;
use endomul_params::algebra::{Element, Field};
use endomul_params::cm::Cm;
use endomul_params::derive;
use num_bigint::BigInt;
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::below;
use crate::reference::{Group, int};

fn quoted(elements: &[&Element]) -> String {
    let parts: Vec<_> =
        elements.iter().flat_map(|e| e.coordinates()).map(|c| format!("'{c}'")).collect();
    if let [one] = &parts[..] { one.clone() } else { format!("[{}]", parts.join(", ")) }
}

/// Derives the curve with coefficients a and b (or d) for the largest prime that divides its
/// order, if a file can state that subgroup. The generator is the first point that is accepted.
fn counted(
    roots: &HashMap<Vec<BigInt>, Element>,
    model: &str,
    a: &Element,
    b: &Element,
) -> Option<Group> {
    let (field, is_edwards) = (a.field(), model == "edwards");
    let root = |square: Element| roots.get(square.coordinates()).cloned();
    // An Edwards curve has as many points as this Weierstrass model of it.
    let cubic = |x: &Element| {
        if is_edwards {
            x * (x.square() + 2 * (a + b) * x + (a - b).square())
        } else {
            x.cube() + a * x + b
        }
    };
    let ys = field.elements().filter_map(|x| root(cubic(&x)));
    let order = 1 + ys.map(|y| 2 - usize::from(y.is_zero())).sum::<usize>();
    let r = (67..=order).rev().find(|&r| order % r == 0 && is_prime(&r.into()))?;
    let nonresidue = field.nonresidue().map(|n| format!("nonresidue = '{}'", n.coordinates()[0]));
    let head = [
        format!("name = 'small'\nmodel = '{model}'\np = '{}'", field.p()),
        nonresidue.unwrap_or_default(),
        format!("a = {}\n{} = {}", quoted(&[a]), if is_edwards { 'd' } else { 'b' }, quoted(&[b])),
        format!("order = '{r}'\ncofactor = '{}'", order / r),
    ]
    .join("\n");
    let points = field.elements().filter_map(|u| {
        Some(if is_edwards {
            (root((field.int(1) - u.square()) * (a - b * u.square()).inverse()?)?, u)
        } else {
            (u.clone(), root(cubic(&u))?)
        })
    });
    let derived = |(x, y)| derive(&format!("{head}\ngenerator = {}", quoted(&[&x, &y]))).ok();
    points.take(40).find_map(derived).map(|curve| Group::new(&curve.data))
}

/// Checks random twists of the six families and random curves; returns the dimensions reached.
fn check_curves_over(field: &Field, rounds: usize) -> BTreeSet<usize> {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut random =
        || field.element(&[(); 2].map(|()| below(&mut rng, field.p()))[..field.degree()]);
    let roots = field.elements().map(|y| (y.square().coordinates().to_vec(), y)).collect();
    let mut dimensions = BTreeSet::new();
    for _ in 0..rounds {
        let twist = random();
        let mut curves =
            vec![(field.int(0), random()), (random(), field.int(0)), (random(), random())];
        for (a, b) in [(-35, -98), (-30, 56), (-264, 1694), (-15, 22)] {
            curves.push((a * twist.square(), b * twist.cube()));
        }
        let weierstrass = curves.iter().filter_map(|(a, b)| counted(&roots, "weierstrass", a, b));
        // The ratios d/a that give j = 1728 and j = 8000, and any ratio.
        let mut ratios = vec![field.int(-1), random(), random()];
        ratios.extend(field.int(8).roots(2).into_iter().map(|root| root + field.int(3)));
        let edwards =
            ratios.iter().filter_map(|k| counted(&roots, "edwards", &twist, &(k * &twist)));
        for group in weierstrass.chain(edwards) {
            let r = int(group.data.order.r);
            group.check_eigenvalues();
            (0..group.data.order.r[0]).for_each(|k| group.check_split(&k.into()));
            for point in group.points().take(60) {
                let inside = group.multiply(&r, &point) == Some(group.identity());
                assert_eq!(group.accepts(&point), inside, "{:?}", group.data);
            }
            dimensions.extend(group.data.decompositions.iter().map(|d| d.eigenvalues.len()));
        }
    }
    dimensions
}

#[test]
fn small_prime_fields() {
    // Only an order above some 2^13 leaves a split of dimension 2 its clearance.
    let primes = [(53, 3), (67, 3), (331, 3), (883, 3), (24_049, 2)];
    let check = |(p, rounds): (i32, usize)| check_curves_over(&Field::prime(p.into()), rounds);
    let dimensions: BTreeSet<_> = primes.into_iter().flat_map(check).collect();
    assert_eq!(dimensions, BTreeSet::from([1, 2]));
}

#[test]
fn small_quadratic_fields() {
    let field = |(p, n): (i32, i32)| Field::quadratic(&Field::prime(BigInt::from(p)).int(n));
    let fields = [(11, -1), (13, 2), (37, 2), (163, -1)].map(field);
    let dimensions: BTreeSet<_> =
        fields.iter().flat_map(|field| check_curves_over(field, 3)).collect();
    assert_eq!(dimensions, BTreeSet::from([1, 2]));
}

/// Dimension 4 needs an order above some 2^28, so here the scalars are a sample.
#[test]
fn the_smallest_curves_of_dimension_four() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    let mut dimensions = BTreeSet::new();
    for p in (100_003..100_800).step_by(4).map(BigInt::from).filter(is_prime) {
        let field = Field::quadratic(&Field::prime(p.clone()).int(-1));
        let sizes = Cm::of(&field.int(0)).unwrap().group_orders(&field);
        for (r, b) in sizes.iter().filter(|r| is_prime(r)).flat_map(|r| (1..9).map(move |b| (r, b)))
        {
            let head = "name = 'small'\nmodel = 'weierstrass'\nnonresidue = '-1'\na = ['0', '0']";
            let text = format!("{head}\np = '{p}'\nb = ['{b}', '1']\norder = '{r}'");
            let Ok(curve) = derive(&text) else { continue };
            let group = Group::new(&curve.data);
            group.check_eigenvalues();
            (0..100).for_each(|_| group.check_split(&below(&mut rng, r)));
            dimensions.extend(curve.data.decompositions.iter().map(|d| d.eigenvalues.len()));
        }
    }
    assert_eq!(dimensions, BTreeSet::from([1, 2, 4]));
}
