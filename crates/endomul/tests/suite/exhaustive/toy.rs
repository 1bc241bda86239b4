//! A toy curve, with the naive multiples of its generator.

use std::collections::HashMap;

use endomul::{Curve, Point, Points, Scalar};
use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

use super::field::Field;
use super::naive::{self, Affine, Law};

pub struct Toy {
    pub curve: Curve,
    pub r: u64,
    pub cofactor: BigUint,
    pub field: &'static Field,
    pub law: Law,
    rng: ChaCha8Rng,
    /// By logarithm: the multiple, and its place in `parsed`.
    known: HashMap<u64, (Affine, usize)>,
    parsed: Points,
}

/// A scalar, and the logarithm of a point.
pub type Case = (u64, u64);

impl Toy {
    pub fn load(file: &str) -> Self {
        let curve = Curve::from_toml(file).unwrap();
        let field = naive::field_of(file);
        let mut toy = Self {
            curve,
            r: naive::values(file, "order")[0].clone().try_into().unwrap(),
            cofactor: naive::values(file, "cofactor")[0].magnitude().clone(),
            field,
            law: Law::read(curve.model(), field, file),
            rng: ChaCha8Rng::seed_from_u64(9),
            known: HashMap::new(),
            parsed: Points::new(curve),
        };
        toy.remember(0, Vec::new());
        toy.remember(1, naive::elements(field, &naive::integers(&curve.generator().to_string())));
        assert!(toy.affine(toy.r).is_empty(), "the generator's order");
        toy
    }

    /// The library must accept each multiple, and print it as it was given.
    fn remember(&mut self, n: u64, affine: Affine) {
        let text = naive::text(&affine);
        let point = self.curve.parse_point(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(point.to_string(), text);
        self.known.insert(n, (affine, self.parsed.len()));
        self.parsed.push(&point).unwrap();
    }

    /// `n` times the generator, as the sum of two earlier multiples.
    pub fn affine(&mut self, n: u64) -> Affine {
        if !self.known.contains_key(&n) {
            let sum = if matches!(self.law, Law::Kummer { .. }) {
                let sum = |low| {
                    let points = [n - low, low, n - 2 * low].map(|n| self.affine(n));
                    self.law.add_differential(points.each_ref())
                };
                (1..=n / 2).find_map(sum)
            } else {
                // The top byte and the rest, so that samples of a large group share most additions.
                let splits = [n % (1 << (n.ilog2() / 8 * 8)), n % (1 << n.ilog2()), n / 2];
                let low = splits.into_iter().find(|&low| low > 0).unwrap();
                let [p, q] = [n - low, low].map(|n| self.affine(n));
                self.law.add(&p, &q)
            };
            self.remember(n, sum.unwrap());
        }
        self.known[&n].0.clone()
    }

    /// `n` times the generator, as the library reads it.
    pub fn point(&mut self, n: u64) -> Point {
        if !self.known.contains_key(&n) {
            self.affine(n);
        }
        self.parsed.get(self.known[&n].1).unwrap()
    }

    pub fn points(&mut self, logarithms: impl IntoIterator<Item = u64>) -> Points {
        Points::from_points(self.curve, logarithms.into_iter().map(|n| self.point(n))).unwrap()
    }

    /// The sum of these products, from their logarithms.
    pub fn logarithm(&self, cases: &[Case]) -> u64 {
        let add = |sum, &(k, n): &Case| (sum + u128::from(k) * u128::from(n)) % u128::from(self.r);
        cases.iter().fold(0, add) as u64
    }

    pub fn expected(&mut self, cases: &[Case]) -> Point {
        self.point(self.logarithm(cases))
    }

    pub fn below(&mut self, limit: u64) -> u64 {
        self.rng.next_u64() % limit
    }

    /// `k`, at times with a multiple of r added or taken away.
    pub fn scalar(&mut self, k: u64) -> Scalar {
        let multiple = u128::from(self.r) * u128::from(self.rng.next_u64() >> 1 | 1);
        let of = |n: u128| Scalar::from_be_bytes(&n.to_be_bytes()).unwrap();
        match self.below(8) {
            0 => of(multiple + u128::from(k)),
            1 => -of(multiple - u128::from(k)),
            _ => Scalar::from(k),
        }
    }

    /// Every residue if `budget` allows. Otherwise so many: those near 0, near r/2 and near each
    /// eigenvalue, then random ones.
    pub fn residues(&mut self, budget: u64) -> Vec<u64> {
        if self.r <= budget {
            return (0..self.r).collect();
        }
        let multiplier = endomul::Multiplier::new(self.curve, Default::default()).unwrap();
        let parts = multiplier.split_vartime(&Scalar::from(1));
        let eigenvalues = parts.iter().take(8).flat_map(|part| naive::integers(part.eigenvalue()));
        let centres: Vec<u64> =
            eigenvalues.map(|n| n.try_into().unwrap()).chain([self.r / 2]).collect();
        let r = self.r;
        let near = (0..).flat_map(|gap| centres.iter().map(move |c| (c + r - 1 + gap) % r));
        let edges = near.flat_map(|k| [k, (r - k) % r]).take(budget as usize / 4);
        edges.chain(std::iter::repeat_with(|| self.below(r))).take(budget as usize).collect()
    }

    /// At most `budget` cases. If it allows: every scalar with every point; or else every scalar
    /// and every point, once.
    pub fn cases(&mut self, budget: u64) -> Vec<Case> {
        let (scalars, r) = (self.residues(budget), self.r);
        if r > budget {
            let logarithms = self.residues(budget.min(64));
            return scalars
                .into_iter()
                .map(|k| (k, logarithms[self.below(budget.min(64)) as usize]))
                .collect();
        }
        let (step, start) = (1 + self.below(r - 1), self.below(r));
        let pass = |pass| scalars.iter().map(move |&k| (k, (start + k * step + pass) % r));
        (0..if r * r <= budget { r } else { 1 }).flat_map(pass).collect()
    }
}
