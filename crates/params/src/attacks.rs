//! The cost of the known attacks on the discrete logarithm. `docs/choosing.md` gives the formulas.

use std::f64::consts::{LN_2, PI};

use endomul_data::Attacks;
use num_bigint::BigInt;
use num_traits::One;

use crate::algebra::integer::log2;

/// Embedding degrees are searched up to this.
pub const MAX_EMBEDDING_DEGREE: u32 = 100;

/// Gaudry's cost hides a constant that grows as 2^(n^2) or faster, so it says nothing of larger n.
const MAX_DESCENT_DEGREE: u32 = 5;

/// A subgroup of order r, on a curve over a field of p^`degree` elements.
pub struct Target<'a> {
    pub r: &'a BigInt,
    pub p: &'a BigInt,
    pub degree: u32,
    pub genus: u32,
    /// The number of automorphisms that are cheap to apply.
    pub automorphisms: f64,
}

impl Target<'_> {
    pub fn attacks(&self) -> Attacks {
        // A cost below one step becomes 0.
        let centibits = |bits: f64| (100.0 * bits) as u32;
        let pairing = pairing_exponent(self.r, self.p, self.degree);
        Attacks {
            // Pollard's rho takes sqrt(pi r / 2m) steps on the orbits of m automorphisms.
            rho: centibits((log2(self.r) + (PI / (2.0 * self.automorphisms)).log2()) / 2.0),
            index_calculus: self.index_calculus().map(centibits),
            sieve: pairing.map(|e| centibits(special_sieve(f64::from(e) * log2(self.p)))),
            additive: (self.r == self.p).then_some(0),
        }
    }

    fn index_calculus(&self) -> Option<f64> {
        let (bits, m) = (log2(self.p), self.degree);
        if self.genus == 2 {
            // Over F_p^2 it takes 2^12 p^(3/2) ln p steps (Gaudry; Nagao).
            return (m == 2).then(|| 12.0 + 1.5 * bits + (bits * LN_2).log2());
        }
        // Over F_Q^n it takes Q^(2 - 2/n) steps (Gaudry), which for n = 2 does not beat rho.
        let degrees = (3..=MAX_DESCENT_DEGREE).filter(|&n| m.is_multiple_of(n));
        degrees.map(|n| bits * f64::from(m / n) * (2.0 - 2.0 / f64::from(n))).reduce(f64::min)
    }
}

/// A pairing maps the subgroup into the least field that has r-th roots of unity. That is F_p^e for
/// the order e of p, and need not contain the curve's field. Returns e, if it is small.
pub fn pairing_exponent(r: &BigInt, p: &BigInt, degree: u32) -> Option<u32> {
    let powers = std::iter::successors(Some(p % r), |power| Some(power * p % r));
    (1..=MAX_EMBEDDING_DEGREE * degree)
        .zip(powers)
        .find(|(_, power)| power.is_one())
        .map(|(e, _)| e)
}

/// A sieve takes exp((c/9)^(1/3) (ln Q)^(1/3) (ln ln Q)^(2/3)) steps in a field of Q elements, with
/// c = 32 for the special tower sieve. That is scaled so that the general one, with c = 64, costs
/// the customary 80 bits for a Q of 1024 bits.
fn special_sieve(field_bits: f64) -> f64 {
    let cost =
        |c: f64, bits: f64| (c / 9.0 * bits * LN_2 * (bits * LN_2).ln().powi(2)).cbrt() / LN_2;
    cost(32.0, field_bits) - cost(64.0, 1024.0) + 80.0
}
