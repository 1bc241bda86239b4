//! The cost of the known attacks on the discrete logarithm, and what to warn of.

use std::f64::consts::LN_2;

use endomul_data::{CurveData, Model};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::{FieldSummary, Group};
use crate::algebra::integer::{from_limbs, log2};

/// The shortest order that is thought fit for new keys: about 112 bits of security.
const LEAST_ORDER_BITS: u64 = 224;

/// Embedding degrees are searched up to this, and any that is found is warned of.
pub(super) const MAX_EMBEDDING_DEGREE: u32 = 100;

/// An estimate of a curve's strength. It is no proof: it counts only the attacks that it lists.
#[derive(Clone, Debug)]
pub struct Security {
    /// Each attack that applies and has a cost estimate.
    pub attacks: Vec<Attack>,
    /// The least k for which r divides q^k - 1, if it is small; q is the size of the field.
    pub embedding_degree: Option<u32>,
    /// Each starts with its subject and a colon.
    pub warnings: Vec<String>,
}

/// A way to take discrete logarithms.
#[derive(Clone, Debug)]
pub struct Attack {
    /// Its name.
    pub name: &'static str,
    /// log2 of its cost, to two places.
    pub bits: f64,
}

impl Security {
    pub(super) fn new(data: &CurveData, group: &Group) -> Self {
        let r = from_limbs(data.order.r);
        let mut security = Self { attacks: vec![], embedding_degree: None, warnings: vec![] };
        security.add("Pollard's rho, with the curve's automorphisms", data.rho_centibits);
        if r.bits() < LEAST_ORDER_BITS {
            security.warnings.push(format!(
                "small order: r has {} bits, so Pollard's rho takes about 2^{:.0} steps. New keys \
                 need at least {LEAST_ORDER_BITS} bits.",
                r.bits(),
                security.bits()
            ));
        }
        let index_calculus = match data.model {
            Model::Genus2 { index_calculus_centibits, .. } => index_calculus_centibits,
            Model::Kummer(surface) => surface.index_calculus_centibits,
            _ => None,
        };
        if let Some(centibits) = index_calculus {
            security.add("index calculus (Gaudry; Nagao)", centibits);
        }
        security.transfer(&r, &group.field);
        if r == group.field.characteristic {
            security.add("transfer to the additive group of the field", 0);
            let warning = "anomalous curve: r equals p, so logarithms take polynomial time \
                           (Semaev; Smart; Satoh and Araki). Never use it for keys.";
            security.warnings.push(warning.to_owned());
        }
        security.warnings.extend(group.descent.iter().map(|why| format!("Weil descent: {why}")));
        security
    }

    /// log2 of the cost of the cheapest attack.
    pub fn bits(&self) -> f64 {
        self.attacks.iter().map(|attack| attack.bits).fold(f64::INFINITY, f64::min)
    }

    fn add(&mut self, name: &'static str, centibits: u32) {
        self.attacks.push(Attack { name, bits: f64::from(centibits) / 100.0 });
    }

    /// A pairing maps the subgroup into the least field that has r-th roots of unity. That is
    /// F_p^e for the order e of p, and need not contain the curve's field.
    fn transfer(&mut self, r: &BigInt, field: &FieldSummary) {
        let (p, n) = (&field.characteristic, field.degree);
        let powers = std::iter::successors(Some(p % r), |power| Some(power * p % r));
        let mut exponents = (1..=MAX_EMBEDDING_DEGREE * n).zip(powers);
        let Some((e, _)) = exponents.find(|(_, power)| power.is_one()) else { return };
        let (degree, size) = (e / e.gcd(&n), f64::from(e) * log2(p));
        self.embedding_degree = Some(degree);
        self.add("a pairing, then the general number field sieve", sieve_centibits(size));
        self.warnings.push(format!(
            "small embedding degree: it is {degree}, so a pairing moves logarithms into a field of \
             {size:.0} bits. Pairing-friendly curves are built so. Sieves for special primes and \
             extension fields can cost much less than the general one that is counted here."
        ));
    }
}

/// The sieve takes exp((64/9)^(1/3) (ln Q)^(1/3) (ln ln Q)^(2/3)) steps in a field of Q elements.
/// That is scaled to the customary 80 bits for a Q of 1024 bits.
fn sieve_centibits(field_bits: f64) -> u32 {
    let cost = |bits: f64| (64.0 / 9.0 * bits * LN_2 * (bits * LN_2).ln().powi(2)).cbrt() / LN_2;
    (100.0 * (cost(field_bits) - cost(1024.0) + 80.0)) as u32
}
