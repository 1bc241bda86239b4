//! Every way to ask for a product.

use std::collections::BTreeMap;

use endomul::{Curve, Method, Multiplier, Point, Points, Scalar, Schedule, Workers};

use super::toy::{Case, Toy};
use crate::{forms, multipliers, on_backends, on_twin, windowed_multipliers};

/// Each loop that a name, a form and a window lead to: the window, and the loop on each backend.
fn loops(curve: Curve) -> Vec<(u32, Vec<Multiplier>)> {
    let mut loops = BTreeMap::new();
    for curve in on_backends(curve) {
        let all = multipliers(curve).into_iter().map(|form| (0, form));
        let all = all.chain(windowed_multipliers(curve));
        let distinct: BTreeMap<_, _> = all.map(|pair| (identity(&pair.1), pair)).collect();
        for (key, (width, form)) in distinct {
            loops.entry(key).or_insert((width, Vec::new())).1.push(form);
        }
    }
    loops.into_values().collect()
}

/// The dimension and the loop, which `glv2` shares with one of the `glv2-...` names.
fn identity(multiplier: &Multiplier) -> (&'static str, String) {
    let plan = format!("{multiplier:?}").split_once(", ").unwrap().1.to_owned();
    (multiplier.method().split('-').next().unwrap(), plan)
}

/// Single products. `plain` is the budget of the methods that use no endomorphism.
pub fn check_single(toy: &mut Toy, budget: u64, plain: u64) -> usize {
    let (many, few) = (toy.cases(budget), toy.cases(plain));
    let mut count = 0;
    for (width, backends) in loops(toy.curve) {
        let cases = match backends[0].method() {
            "window" | "double-and-add" | "glv8-one-table" => &few[..],
            // Each product would build a table of 4^width points. One serves all, if they are many.
            "glv2-joint" | "glv2-joint-signed" if 1 << (2 * width) > 16 * many.len() => &[],
            "glv2-joint" | "glv2-joint-signed" if width > 2 => {
                let n = 1 + toy.below(toy.r - 1);
                let base = backends[0].fixed_base(&toy.point(n)).unwrap();
                for &(k, _) in &many {
                    assert_eq!(base.mul(&toy.scalar(k)), toy.expected(&[(k, n)]), "{base:?}: {k}");
                }
                count += many.len();
                &many[..1]
            }
            _ => &many[..],
        };
        for &(k, n) in cases {
            let multiplier = &backends[toy.below(backends.len() as u64) as usize];
            let product = multiplier.mul(&toy.point(n), &toy.scalar(k)).unwrap();
            assert_eq!(product, toy.expected(&[(k, n)]), "{multiplier:?}: {k} times {n} G");
            count += 1;
        }
    }
    count
}

pub fn check_workers(toy: &mut Toy, budget: u64) -> usize {
    let (cases, mut count) = (toy.cases(budget), 0);
    for multiplier in forms(toy.curve, Method::default()) {
        for (size, schedule) in
            [2, 4].map(|n| [(n, Schedule::Split), (n, Schedule::Pipelined)]).concat()
        {
            let Ok(mut workers) = Workers::new(multiplier, size, schedule) else { continue };
            for &(k, n) in &cases {
                let product = workers.mul(&toy.point(n), &toy.scalar(k)).unwrap();
                assert_eq!(product, toy.expected(&[(k, n)]), "{workers:?}: {k} times {n} G");
            }
            count += cases.len();
        }
    }
    count
}

/// The bulk calls of one multiplier.
struct Bulk<'a> {
    toy: &'a mut Toy,
    multiplier: Multiplier,
    count: usize,
}

impl Bulk<'_> {
    fn compare(&mut self, call: &str, found: Point, terms: &[Case]) {
        let shown = &terms[..terms.len().min(8)];
        let (multiplier, length) = (self.multiplier, terms.len());
        assert_eq!(
            found,
            self.toy.expected(terms),
            "{multiplier:?}: {call}, {length} of {shown:?}"
        );
        self.count += length;
    }

    fn compare_each(&mut self, call: &str, found: &Points, cases: &[Case]) {
        assert_eq!(found.len(), cases.len());
        found.iter().zip(cases).for_each(|(found, &case)| self.compare(call, found, &[case]));
    }

    fn operands(&mut self, cases: &[Case]) -> (Points, Vec<Scalar>) {
        let scalars = cases.iter().map(|&(k, _)| self.toy.scalar(k)).collect();
        (self.toy.points(cases.iter().map(|&(_, n)| n)), scalars)
    }

    fn batches(&mut self, cases: &[Case], side: u64) {
        let (points, scalars) = self.operands(cases);
        self.compare_each("mul_each", &self.multiplier.mul_each(&points, scalars).unwrap(), cases);
        let logarithms = self.toy.residues(side);
        let points = self.toy.points(logarithms.iter().copied());
        for k in self.toy.residues(side) {
            let products = self.multiplier.mul_batch(&points, &self.toy.scalar(k)).unwrap();
            self.compare_each(
                "mul_batch",
                &products,
                &Vec::from_iter(logarithms.iter().map(|&n| (k, n))),
            );
        }
    }

    fn fixed_bases(&mut self, residues: &[u64]) {
        let of_generator: Vec<_> = residues.iter().map(|&k| (k, 1)).collect();
        let scalars = self.operands(&of_generator).1;
        self.compare_each("mul_base_each", &self.multiplier.mul_base_each(&scalars), &of_generator);
        for (scalar, &case) in scalars.iter().zip(&of_generator) {
            self.compare("mul_base", self.multiplier.mul_base(scalar), &[case]);
        }
        let mut sizes = Vec::new();
        for bytes in [None].into_iter().chain((7..20).map(|bits| Some(1 << bits))) {
            let n = 1 + self.toy.below(self.toy.r - 1);
            let point = self.toy.point(n);
            let sized = bytes.map(|bytes| self.multiplier.fixed_base_sized(&point, bytes));
            let base = sized.unwrap_or_else(|| self.multiplier.fixed_base(&point)).unwrap();
            if !sizes.contains(&base.size_in_bytes()) {
                sizes.push(base.size_in_bytes());
                // The default table takes every scalar, and the others share them.
                let step = if bytes.is_none() { 1 } else { 5 };
                let share = (sizes.len() % step..residues.len()).step_by(step);
                let cases: Vec<_> = share.clone().map(|i| (residues[i], n)).collect();
                self.compare_each("fixed_base", &base.mul_each(share.map(|i| &scalars[i])), &cases);
                cases.iter().take(64).for_each(|&(k, n)| {
                    self.compare("FixedBase::mul", base.mul(&k.into()), &[(k, n)]);
                });
            }
        }
    }

    fn sums(&mut self, cases: &[Case]) {
        let r = self.toy.r;
        for &(b, n) in cases {
            // Half of the time the two products are equal or opposite.
            let twin = self.toy.logarithm(&[(b, n)]);
            let a = [twin, (r - twin) % r, b, self.toy.below(r)][self.toy.below(4) as usize];
            let [x, y] = [a, b].map(|k| self.toy.scalar(k));
            let sum = self.multiplier.mul_double(&x, &self.toy.point(n), &y).unwrap();
            self.compare("mul_double", sum, &[(a, 1), (b, n)]);
        }
        let lengths = std::iter::successors(Some(0), |n| Some(n + 1 + n / 2));
        for (turn, length) in lengths.take_while(|&n| n <= cases.len()).enumerate() {
            let mut pick = || cases[self.toy.below(cases.len() as u64) as usize];
            let (k, n) = pick();
            // Equal points, equal scalars and opposite terms crowd the same buckets.
            let term = |i: usize| match turn % 4 {
                0 => (pick().0, n),
                1 => (k, pick().1),
                2 if i < length / 2 => (k, if i.is_multiple_of(2) { n } else { (r - n) % r }),
                _ => pick(),
            };
            let terms: Vec<_> = (0..length).map(term).collect();
            let (points, scalars) = self.operands(&terms);
            self.compare("msm", self.multiplier.msm(&points, scalars).unwrap(), &terms);
        }
    }

    /// Sums that take buckets in lanes. In a small group equal and opposite points meet in every
    /// lane and bucket.
    fn long_sums(&mut self, cases: &[Case]) {
        let (points, scalars) = self.operands(cases);
        self.compare("msm", self.multiplier.msm(&points, &scalars).unwrap(), cases);
        let bases = self.multiplier.fixed_bases(&points).unwrap();
        self.compare("fixed_bases", bases.msm(&scalars).unwrap(), cases);
    }
}

/// Batches, fixed bases and sums. The default forms get `budget`, and each named method a share.
pub fn check_bulk(toy: &mut Toy, budget: u64) -> usize {
    let curves: Vec<_> = on_backends(toy.curve).collect();
    let mut count = 0;
    for name in [None].into_iter().chain(toy.curve.methods().map(Some)) {
        let budget = if name.is_none() { budget } else { budget / 16 }.max(8);
        let (cases, residues) = (toy.cases(budget), toy.residues(budget));
        let first = toy.below(curves.len() as u64) as usize;
        for (i, &curve) in curves.iter().enumerate().filter(|&(i, _)| name.is_none() || i == first)
        {
            for multiplier in forms(curve, name.map_or(Method::default(), Method::named)) {
                let multiplier = if i == first { multiplier } else { multiplier.parallel() };
                let mut bulk = Bulk { toy, multiplier, count: 0 };
                bulk.batches(&cases, budget.isqrt());
                bulk.fixed_bases(&residues);
                if curve.model() != "kummer" {
                    bulk.sums(&cases);
                }
                count += bulk.count;
            }
        }
    }
    let cases = toy.cases(budget);
    for multiplier in forms(on_twin(toy.curve), Method::default()) {
        let mut bulk = Bulk { toy, multiplier, count: 0 };
        bulk.batches(&cases, budget.isqrt());
        count += bulk.count;
    }
    count + check_long_batches(toy) + check_long_sums(toy)
}

fn check_long_sums(toy: &mut Toy) -> usize {
    if toy.curve.model() == "kummer" {
        return 0;
    }
    let (cases, mut count) = (Vec::from_iter(toy.cases(256).into_iter().cycle().take(900)), 0);
    let has_lanes = ["weierstrass", "edwards"].contains(&toy.curve.model());
    for curve in
        on_backends(toy.curve).chain([on_twin(toy.curve)]).take(if has_lanes { 9 } else { 1 })
    {
        for multiplier in forms(curve, Method::default()) {
            let is_long =
                !multiplier.is_constant_time() && ["adx", "ifma"].contains(&curve.backend());
            let len = if multiplier.is_constant_time() {
                40
            } else if is_long {
                900
            } else {
                130
            };
            let mut bulk = Bulk { toy, multiplier, count: 0 };
            bulk.long_sums(&cases[900 - len..]);
            count += bulk.count;
        }
    }
    crate::transforms::check(toy.curve, &Vec::from_iter(forms(toy.curve, Method::default())), 16);
    count
}

/// Batches that share inversions between groups of lanes, and read fixed tables in lanes. In a small
/// group, they meet every exception of an affine addition.
fn check_long_batches(toy: &mut Toy) -> usize {
    let (mut cases, mut count) = (toy.cases(512), 0);
    cases.retain(|&(_, n)| n != 0);
    let cases: Vec<_> = cases.into_iter().cycle().take(400).collect();
    for curve in on_backends(toy.curve).chain([on_twin(toy.curve)]) {
        let Ok(multiplier) = Multiplier::new(curve, Method::default()) else { continue };
        if curve.backend() != "portable" && curve.model() == "weierstrass" {
            let mut bulk = Bulk { toy, multiplier, count: 0 };
            let (points, scalars) = bulk.operands(&cases);
            bulk.compare_each("mul_each", &multiplier.mul_each(&points, &scalars).unwrap(), &cases);
            let of_generator: Vec<_> = cases.iter().map(|&(k, _)| (k, 1)).collect();
            bulk.compare_each("mul_base_each", &multiplier.mul_base_each(&scalars), &of_generator);
            count += bulk.count;
        }
    }
    count
}
