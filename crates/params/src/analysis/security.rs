//! The attacks that apply to a curve, by name, and what to warn of.

use endomul_data::{Attacks, CurveData};
use num_integer::Integer;

use crate::algebra::integer::{from_limbs, log2};
use crate::attacks::pairing_exponent;
use crate::description::Group;

/// The shortest order that is thought fit for new keys: about 112 bits of security.
const LEAST_ORDER_BITS: u64 = 224;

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
        let (r, Attacks { rho, index_calculus, sieve, additive }) =
            (from_limbs(data.order.r), data.attacks);
        let named = [
            ("Pollard's rho, with the curve's automorphisms", Some(rho)),
            ("index calculus (Gaudry; Nagao)", index_calculus),
            ("a pairing, then the special tower number field sieve", sieve),
            ("transfer to the additive group of the field", additive),
        ];
        let attack =
            |(name, cost): (_, Option<u32>)| Some(Attack { name, bits: f64::from(cost?) / 100.0 });
        let attacks: Vec<_> = named.into_iter().filter_map(attack).collect();

        let mut warnings = Vec::new();
        if r.bits() < LEAST_ORDER_BITS {
            warnings.push(format!(
                "small order: r has {} bits, so Pollard's rho takes about 2^{:.0} steps. New keys \
                 need at least {LEAST_ORDER_BITS} bits.",
                r.bits(),
                attacks[0].bits
            ));
        }
        let (p, n) = (&group.field.characteristic, group.field.degree);
        let pairing = pairing_exponent(&r, p, n).map(|e| (e / e.gcd(&n), f64::from(e) * log2(p)));
        warnings.extend(pairing.map(|(degree, size)| {
            format!(
                "small embedding degree: it is {degree}, so a pairing moves logarithms into a field \
                 of {size:.0} bits. Pairing-friendly curves are built so. The sieve is costed for a \
                 prime that a small polynomial gives, as in the BN and BLS families; on another \
                 prime it costs more."
            )
        }));
        if additive.is_some() {
            let warning = "anomalous curve: r equals p, so logarithms take polynomial time \
                           (Semaev; Smart; Satoh and Araki). Never use it for keys.";
            warnings.push(warning.to_owned());
        }
        warnings.extend(group.descent.iter().map(|why| format!("Weil descent: {why}")));
        Self { attacks, embedding_degree: pairing.map(|(degree, _)| degree), warnings }
    }

    /// log2 of the cost of the cheapest attack.
    pub fn bits(&self) -> f64 {
        self.attacks.iter().map(|attack| attack.bits).fold(f64::INFINITY, f64::min)
    }
}
