//! One way to split scalars, with all that goes with it.

use endomul_data::Membership;
use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::formula::{Endomorphism, power, sum};
use crate::algebra::QuadraticRing;
use crate::algebra::integer::from_limbs;
use crate::lattice::{
    Candidate, EUCLID, Guarantee, LLL, Rounding, best_rounding, general_candidates,
};

/// kP as the sum of part j times term j of P.
#[derive(Clone, Debug)]
pub struct Split {
    /// The maps that the terms and the subgroup test name.
    pub maps: Vec<Endomorphism>,
    /// Why there are no maps, if there are none.
    pub reason: Option<String>,
    /// Products of the maps; the first is `1`.
    pub terms: Vec<String>,
    /// The terms' eigenvalues, with the bases and the rounding for them.
    pub choice: Choice,
    /// How to tell whether a point of the curve is in the subgroup.
    pub subgroup_test: String,
}

/// The lattice of some eigenvalues.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What each term multiplies the subgroup by; the first is 1.
    pub eigenvalues: Vec<BigInt>,
    /// The basis from each construction that applies.
    pub candidates: Vec<Candidate>,
    /// The best of them, with its constants.
    pub rounding: Rounding,
}

impl Choice {
    /// The general constructions, and those among `special` that are not.
    pub(crate) fn new(r: &BigInt, eigenvalues: Vec<BigInt>, special: &[Candidate]) -> Option<Self> {
        let mut candidates = general_candidates(r, &eigenvalues);
        let general = Vec::from_iter(candidates.iter().map(|candidate| candidate.name));
        candidates.extend(special.iter().filter(|own| !general.contains(&own.name)).cloned());
        let rounding = best_rounding(r, &eigenvalues, &candidates)?;
        Some(Self { eigenvalues, candidates, rounding })
    }

    /// States the bound sqrt(C r), C = 1 + |c1| + c0, for a map that generates `ring`. Every
    /// lattice vector has a norm of at least r, and so an entry of at least sqrt(r/C); Euclid's
    /// identity x t' + x' t = r turns that into a limit on the next vector.
    pub(crate) fn bound_euclid(&mut self, r: &BigInt, ring: QuadraticRing) {
        self.publish(EUCLID, (r * (1 + ring.c1.abs() + ring.c0)).sqrt());
    }

    /// States 16 B^3 r^(1/4), of Longa and Sica's Theorem 2, for the terms (1, phi, psi, psi phi)
    /// where phi generates `ring` and psi^2 = -1.
    pub(crate) fn bound_lll(&mut self, r: &BigInt, QuadraticRing { c1, c0: s }: QuadraticRing) {
        let (t, square) = (c1.abs(), c1 * c1);
        let b4 = 4 * (1 + s) * (1 + s + 2 * t) + 2 * (square + 2 * s) + 2 * (square - 2 * s).abs();
        self.publish(LLL, ((r * b4.pow(3)) << 16u8).nth_root(4));
    }

    fn publish(&mut self, name: &str, bound: BigInt) {
        if let Some(candidate) = self.candidates.iter_mut().find(|own| own.name == name) {
            candidate.guarantee = Some(Guarantee::Parts(bound));
        }
    }
}

impl Split {
    /// The split into one part, on a curve that has no usable map for this `reason`.
    pub(crate) fn whole(r: &BigInt, reason: String, membership: &Membership) -> Self {
        let choice = Choice::new(r, vec![BigInt::one()], &[]).expect("the order is at least 7");
        let terms = vec!["1".to_owned()];
        let subgroup_test = subgroup_test(membership, &terms);
        Self { maps: Vec::new(), reason: Some(reason), terms, choice, subgroup_test }
    }
}

/// The names of the first `count` powers of a map.
pub(crate) fn power_names(map: &str, count: usize) -> Vec<String> {
    (0..count).map(|exponent| power(map, exponent)).collect()
}

/// Says what `membership` asks of a point, where the terms have these names.
pub(crate) fn subgroup_test(membership: &Membership, terms: &[String]) -> String {
    match membership {
        Membership::EveryPoint => "None is needed: the cofactor is 1.".to_owned(),
        Membership::Relation([_]) => "P is in the subgroup exactly when [r]P = O.".to_owned(),
        Membership::Relation(row) => {
            let row = row.iter().map(|c| from_limbs(c.magnitude) * if c.negative { -1 } else { 1 });
            format!(
                "P is in the subgroup exactly when {}. That map kills the subgroup, and its norm \
                 is prime to the cofactor. Do not split or reduce these multipliers.",
                equation(row, terms)
            )
        }
        Membership::Halving { times, killer } => {
            let halving = format!(
                "P is in the subgroup exactly when it is {} times a point, which traces and \
                 halvings show",
                BigInt::one() << times
            );
            if killer.is_empty() {
                return halving + ".";
            }
            let row = killer.chunks(killer.len() / 2).map(|words| {
                let sign = BigInt::from(words[words.len() - 1] >> 63);
                from_limbs(words) - (sign << (64 * words.len()))
            });
            format!("{halving}, and {}. Do not reduce these multipliers.", equation(row, terms))
        }
    }
}

fn equation(row: impl Iterator<Item = BigInt>, terms: &[String]) -> String {
    let multiple = |(c, term): (BigInt, &String)| {
        let point = term.rsplit('*').fold("P".to_owned(), |inner, map| match map {
            "1" => inner,
            _ => format!("{map}({inner})"),
        });
        let sign = if c < BigInt::zero() { "-" } else { "" };
        match c.magnitude() {
            size if size.is_one() => format!("{sign}{point}"),
            size => format!("{sign}[{size:#x}]{point}"),
        }
    };
    sum(row.zip(terms).filter(|(c, _)| !c.is_zero()).map(multiple)) + " = O"
}
