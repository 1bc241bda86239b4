//! Curves so small that every scalar and every point can be tried.

use std::collections::{BTreeSet, HashMap};

use endomul_params::algebra::integer::is_prime;
use endomul_params::algebra::{Element, Field};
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
    let r = (7..=order).rev().find(|&r| order % r == 0 && is_prime(&r.into()))?;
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
    let primes = [5, 7, 11, 13, 37, 331, 883, 1873].map(|p| Field::prime(p.into()));
    let dimensions: BTreeSet<_> =
        primes.iter().flat_map(|field| check_curves_over(field, 3)).collect();
    assert_eq!(dimensions, BTreeSet::from([1, 2]));
}

#[test]
fn small_quadratic_fields() {
    let field = |(p, n): (i32, i32)| Field::quadratic(&Field::prime(BigInt::from(p)).int(n));
    let fields = [(5, 2), (7, -1), (13, 2), (37, 2), (163, -1)].map(field);
    let dimensions: BTreeSet<_> =
        fields.iter().flat_map(|field| check_curves_over(field, 3)).collect();
    assert_eq!(dimensions, BTreeSet::from([1, 2, 4]));
}
