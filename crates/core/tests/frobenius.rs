//! Frobenius expansions against big integers and published tables, and the binary group law.

use endomul_arith::backend::Portable;
use endomul_arith::field::{Binary, FromData};
use endomul_arith::{Mask, Masks};
use endomul_core::mul::membership::satisfies_vartime;
use endomul_core::recode::frobenius::Expansion;
use endomul_core::scalar::{Parts, Residue, Rounding};
use endomul_data::{Frobenius, Lattice, Membership, Order, Signed};
use endomul_law::{BinaryLaw, Law, Model};
use endomul_models::BinaryCurve;
use endomul_params::algebra::{Pair, QuadraticRing, integer::is_prime};
use endomul_params::binary::Kernel;
use num_bigint::BigInt;
use num_integer::Integer;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

fn words(value: &BigInt, count: usize) -> Vec<u64> {
    let mut words = value.mod_floor(&(BigInt::from(1) << (64 * count))).to_u64_digits().1;
    words.resize(count, 0);
    words
}

fn signed(words: &[u64]) -> BigInt {
    BigInt::from_signed_bytes_le(bytemuck::cast_slice(
        &words.iter().map(|w| w.to_le()).collect::<Vec<_>>(),
    ))
}

/// One row of `frobenius-lengths.txt`.
struct Row {
    name: &'static str,
    ring: QuadraticRing,
    r: BigInt,
    order: Order,
    kernel: Kernel,
    s_p: BigInt,
    means: Vec<f64>,
}

impl Row {
    fn new(name: &'static str) -> Self {
        let cells: Vec<f64> = name.split(' ').map(|cell| cell.parse().unwrap()).collect();
        let [q, n, t, h, s_p] = std::array::from_fn(|i| cells[i] as i64);
        let r = Kernel::group_order(q.ilog2(), n as u32, t) / h;
        let limbs = r.bits().div_ceil(64) as usize;
        let order = Order {
            r: words(&r, limbs).leak(),
            bits: r.bits() as u32,
            reciprocal: words(&((BigInt::from(1) << (64 * (limbs + 2))) / &r), 3).leak(),
        };
        let (ring, kernel) =
            (QuadraticRing { c1: -t, c0: q }, Kernel::new(q.ilog2(), n as u32, t, &r));
        Self {
            name,
            ring,
            r,
            order,
            kernel: kernel.unwrap(),
            s_p: s_p.into(),
            means: cells[5..].into(),
        }
    }

    fn random(&self, rng: &mut ChaCha8Rng) -> BigInt {
        signed(&[(); 10].map(|()| rng.next_u64())).mod_floor(&self.r)
    }

    fn remainder(&self, lattice: &Lattice, k: &BigInt, rounding: Rounding) -> Pair {
        let k = Residue::new(&self.order, &k.to_u64_digits().1, Mask::NO);
        let parts = Parts::new(lattice, &k, rounding);
        [0, 1].map(|j| signed(parts.part(j)))
    }

    /// The scalar itself, and its remainder by each divisor.
    fn reductions(&self, k: &BigInt) -> Vec<Pair> {
        let reduced =
            self.kernel.data.divisors.iter().map(|d| self.remainder(d, k, Rounding::Nearest));
        [[k.clone(), BigInt::ZERO]].into_iter().chain(reduced).collect()
    }

    /// Checks that the digits add up to `element`.
    fn check(&self, expansion: &Expansion, element: &Pair) {
        let sum = expansion.coefficients_vartime().iter().rfold(Pair::default(), |sum, &digit| {
            let [x, y] = self.ring.mul(&sum, &[0.into(), 1.into()]);
            [x + digit, y]
        });
        assert_eq!(sum, *element, "{}", self.name);
    }
}

fn rows() -> Vec<Row> {
    let lines = include_str!("frobenius-lengths.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(Row::new).collect()
}

static ROWS: std::sync::LazyLock<Vec<Row>> = std::sync::LazyLock::new(rows);

/// Runs `fill` on the words of `element`.
fn with_words(element: &Pair, fill: impl FnOnce([&[u64]; 2])) {
    let count = element[0].bits().max(element[1].bits()) as usize / 64 + 2;
    fill([&words(&element[0], count), &words(&element[1], count)]);
}

fn plain<'a>(ring: &'a Frobenius, element: &Pair) -> Expansion<'a> {
    let mut expansion = Expansion::empty(ring, &ring.plain);
    with_words(element, |words| expansion.fill_plain_vartime(words));
    expansion
}

fn length(expansion: &Expansion) -> usize {
    expansion.digits().last().map_or(0, |top| top.position() + 1)
}

#[test]
fn the_table_of_lengths_is_reproduced() {
    const SAMPLES: usize = 2000;
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    assert_eq!(ROWS.len(), 24);
    for row in ROWS.iter() {
        assert_eq!(row.kernel.s_p, row.s_p, "{}", row.name);
        let mut totals = [0; 4];
        for _ in 0..SAMPLES {
            for (total, element) in totals.iter_mut().zip(row.reductions(&row.random(rng))) {
                *total += length(&plain(&row.kernel.data, &element));
            }
        }
        for (total, expected) in totals.into_iter().zip(&row.means) {
            let mean = total as f64 / SAMPLES as f64;
            assert!((mean - expected).abs() <= 0.3, "{}: {mean} for {expected}", row.name);
        }
    }
}

/// Random scalars, small ones, and those whose remainders lie at the corners of the cell.
fn scalars(row: &Row, rng: &mut ChaCha8Rng) -> Vec<BigInt> {
    let mut scalars: Vec<BigInt> = (0..20).map(|_| row.random(rng)).collect();
    scalars.extend((-20..20).map(BigInt::from));
    scalars.extend((0..130).step_by(5).map(|shift| BigInt::from(1) << shift));
    for corner in row.kernel.rounding.basis().neighbours() {
        for thousandths in [-999, -499, 499, 999] {
            let [x, y] = [0, 1].map(|j| &corner[j] * thousandths / 1000);
            let k: BigInt = (x | BigInt::from(1)) + (y | BigInt::from(1)) * &row.kernel.eigenvalue;
            scalars.push(k);
        }
    }
    scalars.iter().map(|k| k.mod_floor(&row.r)).collect()
}

#[test]
fn every_expansion_is_exact_and_within_its_proven_length() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for row in ROWS.iter() {
        let (ring, lattice) = (&row.kernel.data, row.kernel.rounding.data());
        for k in scalars(row, rng) {
            for element in row.reductions(&k) {
                assert!(
                    (&element[0] + &element[1] * &row.kernel.eigenvalue - &k)
                        .is_multiple_of(&row.r)
                );
                let expansion = plain(ring, &element);
                row.check(&expansion, &element);
                assert!(length(&expansion) <= ring.plain.length);
            }
            let element = row.remainder(&lattice, &k, Rounding::Nearest);
            for recoding in ring.sparse {
                let mut expansion = Expansion::empty(ring, recoding);
                with_words(&element, |words| expansion.fill_sparse_vartime(words));
                row.check(&expansion, &element);
                assert!(length(&expansion) <= recoding.length);
                let width = recoding.width as usize;
                assert!(
                    expansion.digits().is_sorted_by(|a, b| a.position() + width <= b.position())
                );
            }
            let element = row.remainder(&lattice, &k, Rounding::Odd);
            for recoding in ring.regular {
                let mut expansion = Expansion::empty(ring, recoding);
                with_words(&element, |words| expansion.fill_regular(words));
                row.check(&expansion, &element);
                assert_eq!(expansion.digits().len(), recoding.length);
            }
        }
    }
}

/// (4, 3) and (8, 5) are among them, where dividing on to zero would cycle.
#[test]
fn every_subfield_and_trace_has_its_recodings() {
    for bits in 1..=5 {
        let most = (4i64 << bits).isqrt();
        for t in (-most..=most).filter(|t| t % 2 != 0) {
            // The first n for which the group's order is a large prime times small ones.
            let rough = |n| {
                let mut rest = u128::try_from(Kernel::group_order(bits, n, t)).unwrap();
                for divisor in 2..1 << 16 {
                    while rest % divisor == 0 {
                        rest /= divisor;
                    }
                }
                (n, BigInt::from(rest))
            };
            let mut orders = (24 / bits..127 / bits).map(rough);
            let (n, r) = orders.find(|(_, r)| r.bits() > 24 && is_prime(r)).unwrap();
            let kernel = Kernel::new(bits, n, t, &r);
            let ring = &kernel.unwrap_or_else(|| panic!("q = 2^{bits}, t = {t}")).data;
            for element in (0..81).map(|i| [i / 9 - 4, i % 9 - 4].map(BigInt::from)) {
                assert!(length(&plain(ring, &element)) < 16);
            }
        }
    }
}

/// On the whole group of a curve with cofactor 4, where the formulas do have exceptions.
#[test]
fn halving_agrees_with_multiplying_by_the_order() {
    let data = endomul_params::derive(include_str!("../../../curves/sect233k1.toml")).unwrap().data;
    let data = &*Box::leak(Box::new(data));
    let field = Binary::<_, 4, 2, 2, true>::from_data(&data.field, Portable).unwrap();
    let g = BinaryCurve::new(field, data).unwrap();
    let Membership::Halving { times: times @ 2, killer: [] } = data.membership else { panic!() };
    let order = [Signed { negative: false, magnitude: data.order.r }];
    let points: Vec<_> = (0..80)
        .map(|x| [x, 0, 0, 0, 0, 0, 0, 0])
        .filter_map(|mut point| g.decompress_vartime(&mut point).then_some(point))
        .inspect(|point| assert!(g.contains_vartime(point).all_vartime()))
        .collect();
    let lift = |point: &[u64; 8]| {
        let mut p = [0; 12];
        g.import(&mut p, point);
        p
    };
    let add = |mut p: [u64; 12], q: [u64; 12]| {
        g.add_vartime(&mut p, &q);
        p
    };
    let (two_torsion, mut inside) = (lift(&points[0]), 0);
    for point in &points {
        let (p, mut negative, mut found) = (lift(point), lift(point), Vec::new());
        let expected = satisfies_vartime(&g, &[], &p, &order).all_vartime();
        assert_eq!(g.halves_vartime(&p[..8], times).lane(0).to_bool_vartime(), expected);
        inside += usize::from(expected);
        // The operands of the first sum differ by the point of order 2.
        g.neg(&mut negative);
        let rest = add(add(add(p, add(p, two_torsion)), negative), two_torsion);
        g.export(&rest, &mut |coordinates, _| found.extend_from_slice(coordinates));
        assert_eq!(found, point);
    }
    assert!(inside > 2 && inside < points.len() - 2);
}
