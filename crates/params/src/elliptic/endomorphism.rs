//! Finds the endomorphisms of a curve.

use num_bigint::BigInt;

use super::curve::Curve;
use super::step::Scaling;
use crate::algebra::QuadraticRing;

/// A map with its action on the subgroup.
#[derive(Clone)]
pub(super) struct Endomorphism {
    pub map: Scaling,
    pub ring: QuadraticRing,
    pub eigenvalue: BigInt,
}

pub(super) struct Endomorphisms {
    pub phis: Vec<Endomorphism>,
}

impl Endomorphisms {
    pub fn find(curve: &Curve) -> Self {
        let (ring, g) = (QuadraticRing::EISENSTEIN, &curve.generator);
        let mut phis = Vec::new();
        if curve.weierstrass.a.is_zero() {
            for eigenvalue in ring.roots_mod(&curve.subgroup.r) {
                let image = curve.weierstrass.multiply(&eigenvalue, g);
                let mut maps = curve.field().int(1).roots(3).into_iter().map(Scaling);
                let map = maps.find(|map| Some(map.apply(g)) == image);
                phis.extend(map.map(|map| Endomorphism { map, ring, eigenvalue }));
            }
        }
        Self { phis }
    }

    /// The size of the orbits that Pollard's rho can walk on.
    pub fn automorphisms(&self, _r: &BigInt) -> u32 {
        if self.phis.is_empty() { 2 } else { 6 }
    }
}
