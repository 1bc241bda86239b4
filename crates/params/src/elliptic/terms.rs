//! The maps of one decomposition, and the ring that they generate.

use endomul_data::Term;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::closed_forms;
use super::curve::Curve;
use super::endomorphism::Endomorphism;
use crate::algebra::{Pair, QuadraticRing};
use crate::emit::Layout;
use crate::lattice::{Candidate, cornacchia};

/// (1), (1, phi) or (1, phi, psi, psi phi), where phi generates `ring`.
pub(super) enum Terms<'a> {
    One,
    Two {
        phi: &'a Endomorphism,
        ring: QuadraticRing,
    },
    /// `square` is psi^2 as an element of `ring`.
    Four {
        phi: &'a Endomorphism,
        ring: QuadraticRing,
        psi: &'a Endomorphism,
        square: Pair,
    },
}

impl<'a> Terms<'a> {
    pub fn two(phi: &'a Endomorphism) -> Option<Self> {
        Some(Self::Two { phi, ring: phi.ring? })
    }

    pub fn four(r: &BigInt, phi: &'a Endomorphism, psi: &'a Endomorphism) -> Option<Self> {
        let square = match psi.ring {
            Some(own) => [(-own.c0).into(), 0.into()],
            // An automorphism, and those differ on the subgroup.
            None => [[0, 1], [0, -1], [1, 1]].into_iter().map(|unit| unit.map(BigInt::from)).find(
                |[a, b]| (a + b * &phi.eigenvalue - psi.eigenvalue.pow(2)).is_multiple_of(r),
            )?,
        };
        Some(Self::Four { phi, ring: phi.ring?, psi, square })
    }

    pub fn eigenvalues(&self, r: &BigInt) -> Vec<BigInt> {
        let mut eigenvalues = vec![BigInt::one()];
        for (from, map) in self.steps() {
            eigenvalues.push(&eigenvalues[from] * &map.eigenvalue % r);
        }
        eigenvalues
    }

    /// The cost of computing all the terms of a point.
    pub fn cost(&self) -> usize {
        self.steps().iter().map(|(_, step)| step.map.cost).sum()
    }

    /// Whether phi is (beta x, y) with beta in F_p, and every map a scaling.
    pub fn is_eisenstein(&self) -> bool {
        let (phi, ring, last) = match *self {
            Self::One => return false,
            Self::Two { phi, ring } => (phi, ring, phi),
            Self::Four { phi, ring, psi, .. } => (phi, ring, psi),
        };
        ring == QuadraticRing::EISENSTEIN
            && phi.map.as_scaling().is_some_and(|(x, y)| x.in_base().is_some() && y.is_one())
            && last.map.as_scaling().is_some()
    }

    /// The norm of the sum of `v[j]` times term j.
    pub fn norm(&self, v: &[BigInt]) -> BigInt {
        let pairs: &[Pair] = v.as_chunks().0;
        match self {
            Self::One => v[0].clone(),
            Self::Two { ring, .. } => ring.norm(&pairs[0]),
            // (A + B psi)(A - B psi) lies in the ring of phi.
            Self::Four { ring, square, .. } => {
                let [a, b] = [0, 1].map(|i| ring.mul(&pairs[i], &pairs[i]));
                ring.norm(&ring.sub_mul(&a, square, &b))
            }
        }
    }

    /// The published constructions that need more than the eigenvalues.
    pub fn special_candidates(&self, curve: &Curve) -> Vec<Candidate> {
        use QuadraticRing as Ring;
        let r = &curve.subgroup.r;
        match *self {
            Self::Two { phi, ring: Ring::GAUSSIAN } if phi.map.conjugate => {
                closed_forms::gls(curve, &phi.eigenvalue).into_iter().collect()
            }
            Self::Four { ring: Ring::GAUSSIAN, psi, .. } => {
                closed_forms::quartic(curve, &psi.eigenvalue).into_iter().collect()
            }
            Self::Four { phi, ring, psi, .. } if !phi.map.conjugate => {
                // The cube of a psi of order 12 is the map of order 4.
                let mu = psi.eigenvalue.pow(if psi.ring.is_some() { 1 } else { 3 }) % r;
                let sextic = (ring == Ring::EISENSTEIN).then(|| closed_forms::sextic(curve));
                [cornacchia(r, ring, &phi.eigenvalue, &mu)]
                    .into_iter()
                    .chain(sextic.flatten())
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn data(&self, layout: &Layout) -> impl Iterator<Item = Term> {
        self.steps().into_iter().map(|(from, step)| Term { from, map: step.map.data(layout) })
    }

    /// Terms 1 and up, each as a map of an earlier term.
    fn steps(&self) -> Vec<(usize, &'a Endomorphism)> {
        match *self {
            Self::One => Vec::new(),
            Self::Two { phi, .. } => vec![(0, phi)],
            Self::Four { phi, ring, psi, .. } => {
                // The automorphism of order 4 is the one phi that is worth applying twice.
                let last = if ring == QuadraticRing::GAUSSIAN { (2, phi) } else { (1, psi) };
                vec![(0, phi), (0, psi), last]
            }
        }
    }
}
