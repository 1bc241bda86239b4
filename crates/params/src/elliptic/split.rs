//! Chooses the terms and the basis for each dimension.

use endomul_data::{Decomposition, Term};
use num_bigint::BigInt;
use num_traits::One;

use super::curve::Curve;
use super::endomorphism::{Endomorphism, Endomorphisms};
use crate::emit::{Layout, leak, limbs};
use crate::lattice::{Candidate, Relations, Rounding, best_rounding, general_candidates};

pub(super) struct Split {
    phi: Option<Endomorphism>,
    eigenvalues: Vec<BigInt>,
    rounding: Rounding,
    pub candidates: Vec<Candidate>,
}

pub(super) fn choose(curve: &Curve, maps: &Endomorphisms) -> Vec<Split> {
    let r = &curve.subgroup.r;
    let two = maps.phis.iter().filter_map(|phi| Split::new(r, Some(phi.clone())));
    let two = two.min_by_key(|s| (s.rounding.bits(), s.digits(), s.rounding.bound().clone()));
    Split::new(r, None).into_iter().chain(two).collect()
}

impl Split {
    fn new(r: &BigInt, phi: Option<Endomorphism>) -> Option<Self> {
        let mut eigenvalues = vec![BigInt::one()];
        eigenvalues.extend(phi.iter().map(|phi| phi.eigenvalue.clone()));
        let candidates = general_candidates(r, &eigenvalues);
        let rounding = best_rounding(r, &eigenvalues, &candidates)?;
        Some(Self { phi, eigenvalues, rounding, candidates })
    }

    fn digits(&self) -> Option<u32> {
        self.phi.as_ref().map(|_| self.rounding.eisenstein_digits())
    }

    pub fn relations(&self) -> Option<Relations<'_>> {
        let ring = self.phi.as_ref()?.ring;
        let norm = Box::new(move |v: &[BigInt]| ring.norm(&[v[0].clone(), v[1].clone()]));
        Some(Relations { basis: self.rounding.basis(), norm })
    }

    pub fn data(&self, layout: &Layout) -> Decomposition {
        Decomposition {
            terms: leak(self.phi.iter().map(|phi| Term { from: 0, map: phi.map.data(layout) })),
            eigenvalues: leak(self.eigenvalues.iter().map(limbs)),
            lattice: self.rounding.data(),
            eisenstein_digits: self.digits(),
        }
    }
}
