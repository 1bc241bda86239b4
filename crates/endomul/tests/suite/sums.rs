//! Multi-scalar sums.
//!
//! Each point is a known multiple of the generator, so a long sum is checked with one product.
#![cfg(feature = "alloc")]

use endomul::{Codec, Curve, ErrorKind, Method, Multiplier, Point, Points, Scalar};
use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

use crate::{defaults, every_curve, forms, kind, multipliers, on_backends, on_twin};

/// A point, its logarithm, and its scalar.
#[derive(Clone)]
struct Term {
    point: Point,
    log: BigUint,
    k: BigUint,
}

struct Terms {
    curve: Curve,
    order: BigUint,
    rng: ChaCha8Rng,
    all: Vec<Term>,
}

fn scalar(k: &BigUint) -> Scalar {
    Scalar::from_be_bytes(&k.to_bytes_be()).unwrap()
}

impl Terms {
    /// Random scalars, on points in arithmetic progression.
    fn random(curve: Curve, len: usize) -> Self {
        let order = BigUint::from_bytes_be(&curve.order_be_bytes());
        let mut terms = Self { curve, order, rng: ChaCha8Rng::seed_from_u64(7), all: Vec::new() };
        let (mut log, step) = (terms.draw(), terms.draw());
        let (mut point, stride) = (terms.multiple(&log), terms.multiple(&step));
        for _ in 0..len {
            let k = terms.draw();
            terms.all.push(Term { point, log: log.clone(), k });
            (point, log) = (point.try_add(&stride).unwrap(), log + &step);
        }
        terms
    }

    /// The same, but half of the terms repeat or cancel an earlier one, or are nothing or small.
    fn mixed(curve: Curve, len: usize) -> Self {
        let mut terms = Self::random(curve, len);
        for i in (1..len).step_by(2) {
            let (own, earlier) = (terms.all[i].clone(), terms.all[i - 1].clone());
            terms.all[i] = match i / 2 % 7 {
                0 => earlier,
                1 => terms.opposite(&earlier),
                2 => Term { point: curve.identity(), log: BigUint::ZERO, ..own },
                3 => Term { k: BigUint::ZERO, ..own },
                4 => Term { k: own.k, ..earlier },
                5 => Term { k: &terms.order - 1u8, ..own },
                _ => Term { k: BigUint::from(i), ..own },
            };
        }
        terms
    }

    fn opposite(&self, term: &Term) -> Term {
        Term { point: -term.point, log: &term.log * (&self.order - 1u8), k: term.k.clone() }
    }

    fn draw(&mut self) -> BigUint {
        let mut bytes = [0; 136];
        self.rng.fill_bytes(&mut bytes);
        BigUint::from_bytes_be(&bytes) % &self.order
    }

    fn multiple(&self, log: &BigUint) -> Point {
        self.curve.generator().mul_vartime(&scalar(&(log % &self.order)))
    }

    #[track_caller]
    fn check(&self, multiplier: &Multiplier, terms: &[Term]) {
        let points = Points::from_points(self.curve, terms.iter().map(|term| term.point)).unwrap();
        let sum = multiplier.msm(&points, terms.iter().map(|term| scalar(&term.k))).unwrap();
        let expected = self.multiple(&terms.iter().map(|term| &term.log * &term.k).sum());
        let (len, backend) = (terms.len(), self.curve.backend());
        assert_eq!(sum, expected, "{multiplier:?} on {backend}, {len} points");
    }

    /// The same on prepared points. Returns the size of their table.
    #[track_caller]
    fn check_prepared(&self, multiplier: &Multiplier, terms: &[Term], bytes: usize) -> usize {
        let points = Points::from_points(self.curve, terms.iter().map(|term| term.point)).unwrap();
        let bases = multiplier.fixed_bases_sized(&points, bytes).unwrap();
        let expected = self.multiple(&terms.iter().map(|term| &term.log * &term.k).sum());
        let sum = bases.msm(terms.iter().map(|term| scalar(&term.k)));
        assert_eq!(sum, Ok(expected), "{bases:?} on {}", self.curve.backend());
        assert!(bases.size_in_bytes() <= bytes && *bases.points() == points, "{bases:?}");
        bases.size_in_bytes()
    }

    /// Lists in which the scalars or the points are all alike, as in a real witness.
    fn skewed(&self) -> [Vec<Term>; 7] {
        let first = &self.all[0];
        let changes: [&dyn Fn(usize, Term) -> Term; 7] = [
            &|_, term| Term { k: first.k.clone(), ..term },
            &|i, term| Term { k: BigUint::from(i % 4), ..term },
            &|_, term| Term { k: BigUint::ZERO, ..term },
            &|_, term| Term { point: self.curve.identity(), log: BigUint::ZERO, ..term },
            &|_, term| Term { k: term.k, ..first.clone() },
            &|_, _| first.clone(),
            &|i, _| if i % 2 == 0 { first.clone() } else { self.opposite(first) },
        ];
        changes
            .map(|change| self.all.iter().cloned().enumerate().map(|(i, t)| change(i, t)).collect())
    }
}

fn has_addition(curve: &Curve) -> bool {
    curve.model() != "kummer"
}

/// The first curve of each model that has an addition.
fn of_each_model() -> Vec<Curve> {
    let mut curves: Vec<_> = Curve::all().filter(has_addition).collect();
    curves.sort_by_key(|curve| (curve.model(), curve.order_be_bytes().len()));
    curves.dedup_by_key(|curve| curve.model());
    curves
}

/// Reaches each algorithm: 200 points take buckets on every curve.
fn check_each_algorithm(curve: Curve) {
    let terms = Terms::mixed(curve, 200);
    for multiplier in defaults(curve) {
        let long = if multiplier.is_constant_time() { None } else { Some(200) };
        for len in [0, 1, 2, 4, 15].into_iter().chain(long) {
            terms.check(&multiplier, &terms.all[..len]);
        }
    }
}

/// For the small curves of [`crate::searched`], on which exceptional additions are common.
#[cfg(feature = "load")]
pub fn check_small_curve(curve: Curve) {
    let terms = Terms::mixed(curve, 140);
    for multiplier in multipliers(curve) {
        terms.check(&multiplier, &terms.all[..5]);
    }
    for multiplier in defaults(curve) {
        for len in [1, 2, 3, 16, if multiplier.is_constant_time() { 66 } else { 140 }] {
            terms.check(&multiplier, &terms.all[140 - len..]);
        }
    }
}

#[test]
fn every_curve_and_backend() {
    every_curve().filter(has_addition).for_each(check_each_algorithm);
}

#[cfg(feature = "load")]
#[test]
fn curves_from_files() {
    for name in ["p-256", "p-521", "ed25519", "sect113r1"] {
        check_each_algorithm(crate::loading::example(name));
    }
}

#[test]
fn every_method_gives_the_sum_of_its_products() {
    for curve in Curve::all().filter(has_addition) {
        let terms = Terms::random(curve, 3).all;
        let products = terms.iter().map(|term| term.point * scalar(&term.k));
        let expected = products.reduce(|sum, product| sum.try_add(&product).unwrap()).unwrap();
        let points = Points::from_points(curve, terms.iter().map(|term| term.point)).unwrap();
        for multiplier in multipliers(curve) {
            let sum = multiplier.msm(&points, terms.iter().map(|term| scalar(&term.k)));
            assert_eq!(sum, Ok(expected), "{multiplier:?}");
        }
    }
}

/// A constant-time piece ends at a power of two, and the other thresholds lie below 140.
#[test]
fn lengths_around_the_thresholds() {
    for curve in of_each_model() {
        let terms = Terms::random(curve, 2100);
        for multiplier in defaults(curve) {
            let lengths: Vec<_> = if multiplier.is_constant_time() {
                (0..8).chain([32, 64, 128].into_iter().flat_map(|n| [n, n + 1])).collect()
            } else {
                (0..20).chain((20..140).step_by(9)).chain([128, 129, 600, 2100]).collect()
            };
            lengths.into_iter().for_each(|len| terms.check(&multiplier, &terms.all[..len]));
        }
    }
}

#[test]
fn skewed_input() {
    for curve in of_each_model() {
        let terms = Terms::random(curve, 260);
        for all in terms.skewed() {
            for multiplier in defaults(curve) {
                let long = if multiplier.is_constant_time() { 130 } else { 260 };
                [2, 16, long].into_iter().for_each(|len| terms.check(&multiplier, &all[..len]));
            }
        }
    }
}

/// A curve for each model, kind of limbs and size of element that sums have lanes for.
#[cfg(all(feature = "prime", feature = "quadratic"))]
fn with_lanes() -> [Curve; 6] {
    ["secp256k1", "bls12-381-g1", "bandersnatch", "ls-e1", "bn254-g2", "fourq"]
        .map(|name| Curve::named(name).unwrap())
}

/// The special terms recur every 14, so a shift of one brings each kind to every lane. With 600
/// of them, four lanes take buckets too.
#[cfg(all(feature = "prime", feature = "quadratic"))]
#[test]
fn special_terms_in_every_lane() {
    for curve in with_lanes() {
        let mut terms = Terms::mixed(curve, 700);
        for curve in
            on_backends(curve).filter(|curve| curve.backend() != "portable").chain([on_twin(curve)])
        {
            let (is_twin, [secret, public]) =
                (curve.backend() == "ifma-twin", defaults(curve).try_into().unwrap());
            terms.curve = curve;
            for shift in 0..if is_twin { 1 } else { 2 } {
                let all = &terms.all[shift..];
                terms.check(&secret, &all[..60]);
                terms.check(&public, &all[..20]);
                terms.check(&public, &all[..if is_twin { 90 } else { 690 }]);
                assert!(terms.check_prepared(&public, &all[..70], 1 << 20) > 0);
            }
        }
    }
}

#[cfg(all(feature = "prime", feature = "quadratic"))]
#[test]
fn skewed_input_in_lanes() {
    for curve in &with_lanes()[..3] {
        let mut terms = Terms::random(*curve, 530);
        let lists = terms.skewed();
        for curve in on_backends(*curve).filter(|curve| curve.backend() != "portable") {
            let [secret, public] = defaults(curve).try_into().unwrap();
            terms.curve = curve;
            for all in &lists {
                terms.check(&secret, &all[..40]);
                terms.check(&public, all);
                terms.check_prepared(&public, &all[..40], usize::MAX);
            }
        }
    }
}

#[test]
fn prepared_points_on_every_curve() {
    for curve in Curve::all().filter(has_addition) {
        let terms = Terms::mixed(curve, 30);
        for multiplier in defaults(curve) {
            let bytes = terms.check_prepared(&multiplier, &terms.all, 64 << 20);
            assert_eq!(bytes > 0, !multiplier.is_constant_time(), "{multiplier:?}");
        }
    }
}

#[test]
fn prepared_points_keep_any_limit() {
    for curve in of_each_model() {
        let (terms, multiplier) = (Terms::mixed(curve, 150), defaults(curve)[1]);
        let limits = [0, 1000].into_iter().chain((12..22).map(|bits| 3 << bits));
        let mut sizes: Vec<_> =
            limits.map(|bytes| terms.check_prepared(&multiplier, &terms.all, bytes)).collect();
        sizes.dedup();
        assert!(sizes.is_sorted() && sizes[0] == 0 && sizes.len() > 3, "{curve}: {sizes:?}");
        (0..10)
            .for_each(|len| _ = terms.check_prepared(&multiplier, &terms.all[..len], usize::MAX));
    }
}

/// Equal terms meet within a column. Here the doubled higher columns equal the lowest one instead.
#[test]
fn the_accumulator_meets_its_last_addend() {
    for curve in Curve::all().filter(|curve| curve.model() == "weierstrass") {
        let terms = Terms::random(curve, 0);
        let term = |log: BigUint, k: u32| Term { point: terms.multiple(&log), log, k: k.into() };
        for radix in (1..=7).map(|window| 1u32 << window) {
            // For digits that may be zero, the scalars are (1, 0) and (0, 1).
            let sparse = [term(1u8.into(), radix), term(radix.into(), 1)];
            // For odd digits, they are (1, 1) and (1, 1 - radix).
            let odd =
                [term(&terms.order + 1u8 - 2 * radix, radix + 1), term((radix - 1).into(), 1)];
            for multiplier in
                defaults(curve).into_iter().chain(forms(curve, Method::named("window")))
            {
                terms.check(&multiplier, &sparse);
                terms.check(&multiplier, &odd);
            }
        }
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_change_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for curve in of_each_model() {
        let terms = Terms::mixed(curve, 500);
        for multiplier in defaults(curve).into_iter().map(Multiplier::parallel) {
            for len in [0, 1, 2, 4, 50, 500] {
                pool.install(|| terms.check(&multiplier, &terms.all[..len]));
            }
            pool.install(|| terms.check_prepared(&multiplier, &terms.all[..300], 1 << 22));
        }
    }
}

/// The fields of the lines of a file of vectors that follow the last `marker`.
fn lines_after(file: &str, marker: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(crate::vectors::own(file)).unwrap_or_default();
    let lines = text.rsplit(marker).next().unwrap().lines().skip(1);
    let data = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    data.map(|line| line.split(' ').map(String::from).collect()).collect()
}

#[test]
fn the_last_regressions_add_up_to_the_identity() {
    let lines = lines_after("regressions.txt", "\n#");
    assert!(lines.len() >= 9 && lines.len().is_multiple_of(9));
    for group in lines.chunks(9) {
        let Ok(curve) = Curve::named(&group[0][0]) else { continue };
        for curve in on_backends(curve) {
            let parse = |line: &Vec<String>| -> (Scalar, Point) {
                (line[1].parse().unwrap(), curve.parse_point(&line[2]).unwrap())
            };
            let terms: Vec<_> = group.iter().map(parse).collect();
            let first = curve.parse_point(&group[0][3]).unwrap();
            for multiplier in defaults(curve) {
                let most = if multiplier.is_constant_time() { 17 } else { 150 };
                // One term more leaves its product, so that giving up with the identity would show.
                for (len, expected) in [1, 2, 6, most]
                    .into_iter()
                    .flat_map(|times| [(9 * times, curve.identity()), (9 * times + 1, first)])
                {
                    let terms = terms.iter().cycle().take(len);
                    let points = Points::from_points(curve, terms.clone().map(|(_, p)| p)).unwrap();
                    let sum = multiplier.msm(&points, terms.map(|(k, _)| k));
                    assert_eq!(sum, Ok(expected), "{multiplier:?}, {len} points");
                }
            }
        }
    }
}

/// They have no tables on the fast law, and take Cantor's algorithm in a bucket.
#[cfg(feature = "genus2")]
#[test]
fn divisors_of_degree_one() {
    let curve = endomul::curves::BK128;
    let single = "0x34042febcebd46a90519b6cc55be5048,0xd5df5ce7752ac5b95a29202ce763f15";
    let single = curve.parse_point(single).unwrap();
    let mut terms = Terms::random(curve, 0);
    let rest = single.try_add(&-curve.generator()).unwrap();
    for multiplier in defaults(curve) {
        for len in [2, 5, 100] {
            let scalars: Vec<_> = (0..len).map(|_| terms.draw()).collect();
            let points = Points::from_points(curve, vec![single; len]).unwrap();
            let expected = single * scalar(&scalars.iter().sum());
            assert_eq!(multiplier.msm(&points, scalars.iter().map(scalar)), Ok(expected));
        }
        let points = Points::from_points(curve, [rest, curve.generator()]).unwrap();
        assert_eq!(multiplier.msm(&points, [1, 1].map(Scalar::from)), Ok(single));
    }
}

/// Such a sum means nothing, but it ends without a panic.
#[test]
fn wrongly_trusted_points_do_no_harm() {
    for curve in Curve::all().filter(has_addition) {
        let codec = Codec::new(curve).trusted_points();
        let lines = lines_after(&format!("{curve}.reject.txt"), "\0");
        let fields = lines.iter().flatten().filter(|field| curve.parse_point(field).is_err());
        let outside: Vec<_> = fields.filter_map(|field| codec.parse(field).ok()).collect();
        if outside.is_empty() {
            continue;
        }
        let mut terms = Terms::random(curve, 0);
        for multiplier in defaults(curve) {
            let long = if multiplier.is_constant_time() { outside.len() } else { 200 };
            for len in [1, 3, long] {
                let points = Points::from_points(curve, outside.iter().cycle().take(len)).unwrap();
                let scalars: Vec<_> = (0..len).map(|_| scalar(&terms.draw())).collect();
                assert!(multiplier.msm(&points, &scalars).is_ok());
                assert!(
                    multiplier.fixed_bases_sized(&points, 1 << 18).unwrap().msm(&scalars).is_ok()
                );
            }
        }
    }
}

#[test]
fn bad_operands_are_errors() {
    for curve in Curve::all() {
        let other = Curve::all().find(|other| *other != curve);
        for multiplier in defaults(curve) {
            let kind = |points: &Points, scalars| {
                multiplier.msm(points, vec![Scalar::from(1); scalars]).unwrap_err().kind()
            };
            let two = Points::from_points(curve, [curve.generator(); 2]).unwrap();
            assert_eq!([0, 1, 3].map(|scalars| kind(&two, scalars)), [ErrorKind::Lengths; 3]);
            let prepared = multiplier
                .fixed_bases(&Points::from_points(curve, [curve.generator(); 9]).unwrap());
            let refusal =
                prepared.and_then(|bases| bases.msm([Scalar::from(1)])).unwrap_err().kind();
            assert_eq!(
                refusal,
                if has_addition(&curve) { ErrorKind::Lengths } else { ErrorKind::NoAddition }
            );
            if let Some(other) = other {
                assert_eq!(
                    multiplier.fixed_bases(&Points::new(other)).unwrap_err().kind(),
                    ErrorKind::CurveMismatch
                );
                assert_eq!(kind(&Points::new(other), 0), ErrorKind::CurveMismatch);
            }
            if !has_addition(&curve) {
                assert_eq!(
                    [kind(&two, 2), kind(&Points::new(curve), 0)],
                    [ErrorKind::NoAddition; 2]
                );
            }
        }
    }
}

#[test]
fn a_streaming_sum_in_any_pieces() {
    for curve in of_each_model() {
        let (terms, other) = (Terms::mixed(curve, 30), Curve::all().find(|c| *c != curve).unwrap());
        let expected = terms.multiple(&terms.all.iter().map(|term| &term.log * &term.k).sum());
        for multiplier in defaults(curve) {
            assert_eq!(multiplier.sum().unwrap().finish(), curve.identity());
            for (most, given) in [(1, 30), (7, 4), (10, 10), (usize::MAX, 7)] {
                let mut sum = multiplier.sum().unwrap();
                sum.pace(&multiplier, most);
                for some in terms.all.chunks(given) {
                    let points = Points::from_points(curve, some.iter().map(|t| t.point)).unwrap();
                    let scalars = || some.iter().map(|term| scalar(&term.k));
                    sum.add(&points, scalars()).unwrap();
                    let strays = Points::from_points(other, some.iter().map(|_| other.generator()));
                    let refused = [
                        sum.add(&points, scalars().skip(1)),
                        sum.add(&points, scalars().chain(scalars())),
                        sum.add(&strays.unwrap(), scalars()),
                    ];
                    let kinds = [ErrorKind::Lengths, ErrorKind::Lengths, ErrorKind::CurveMismatch];
                    assert_eq!(refused.map(kind), kinds.map(Some));
                }
                assert_eq!(sum.finish(), expected, "{multiplier:?} in pieces of {most}");
            }
        }
    }
    for curve in Curve::all().filter(|curve| !has_addition(curve)) {
        let multiplier = defaults(curve)[0];
        assert_eq!(
            multiplier.sum().unwrap_err(),
            multiplier.msm(&Points::new(curve), &[] as &[Scalar]).unwrap_err()
        );
    }
}

#[cfg(feature = "counts")]
#[test]
fn no_partial_sum_of_secrets_is_added_in_the_open() {
    for curve in of_each_model() {
        let (multiplier, g) = (defaults(curve)[0], curve.generator());
        let cancelling = Points::from_points(curve, [g, -g]).unwrap();
        let mut seen = std::collections::HashSet::new();
        for _ in 0..2 {
            let mut sum = multiplier.sum().unwrap();
            sum.pace(&multiplier, 2);
            for _ in 0..4 {
                sum.add(&cancelling, [5, 5].map(Scalar::from)).unwrap();
                seen.insert(sum.exposed());
            }
            assert!(sum.finish().is_identity());
        }
        // Each sum starts at the identity, and then passes three random points.
        assert_eq!(seen.len(), 7, "{curve}");
    }
}
