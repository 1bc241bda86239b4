//! Finds the endomorphisms of a curve, and tests each on the generator for its eigenvalue.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;

use super::curve::Curve;
use super::isogeny::{Chain, isogenies};
use super::map::Map;
use super::qcurve;
use super::weierstrass::Point;
use crate::algebra::{Field, QuadraticRing};

/// The six families of Gallant, Lambert and Vanstone, by j-invariant: the discriminants are -3,
/// -4, -7, -8, -11 and -12. The map generates the ring, and its degree is the ring's `c0`.
pub(super) const FAMILIES: [(i64, QuadraticRing); 6] = [
    (0, QuadraticRing::EISENSTEIN),
    (1728, QuadraticRing::GAUSSIAN),
    (-3375, QuadraticRing { c1: -1, c0: 2 }),
    (8000, QuadraticRing { c1: 0, c0: 2 }),
    (-32768, QuadraticRing { c1: -1, c0: 3 }),
    (54000, QuadraticRing { c1: 0, c0: 3 }),
];

/// A map with its action on the subgroup.
#[derive(Clone)]
pub(super) struct Endomorphism {
    pub map: Map,
    /// Its relation on all rational points. The maps of order 8 and 12 have no quadratic one.
    pub ring: Option<QuadraticRing>,
    pub eigenvalue: BigInt,
}

/// Every choice of roots for every map of a curve.
pub(super) struct Endomorphisms {
    /// Those from complex multiplication.
    pub glv: Vec<Endomorphism>,
    /// Those that start with the p-th power.
    pub frobenius: Vec<Endomorphism>,
    /// The size of the orbits that Pollard's rho can walk on.
    pub orbit: u32,
}

impl Endomorphisms {
    pub fn find(curve: &Curve) -> Self {
        let mut found = Self { glv: Vec::new(), frobenius: Vec::new(), orbit: 2 };
        // The maps of a supersingular curve need not commute, which the subgroup test relies on.
        if curve.trace().is_multiple_of(curve.field().p()) {
            return found;
        }
        let j = curve.weierstrass.j().expect("the curve is smooth");
        let mut finder = Finder { curve, multiples: BTreeMap::new() };
        if let Some(&(_, ring)) = FAMILIES.iter().find(|(own, _)| curve.field().int(*own) == j) {
            found.glv = finder.glv(ring);
            if ring.c0 == 1 && !found.glv.is_empty() {
                found.orbit = if ring == QuadraticRing::EISENSTEIN { 6 } else { 4 };
            }
        }
        if j.in_base().is_none() {
            found.frobenius = finder.q_curve();
        } else if curve.field().degree() == 2 {
            found.frobenius = finder.twisted_frobenius(found.orbit as usize);
            found.orbit *= if found.frobenius.is_empty() { 1 } else { 2 };
        }
        found
    }
}

struct Finder<'a> {
    curve: &'a Curve,
    /// The multiples of the generator that are known so far.
    multiples: BTreeMap<BigInt, Option<Point>>,
}

impl Finder<'_> {
    fn glv(&mut self, ring: QuadraticRing) -> Vec<Endomorphism> {
        let curve = &self.curve.weierstrass;
        let paths = match ring.c0 {
            1 => vec![Vec::new()],
            degree => isogenies(curve, degree).into_iter().map(|link| vec![link]).collect(),
        };
        let roots = ring.roots_mod(&self.curve.subgroup.r);
        let chains = paths.iter().flat_map(|path| Chain::closing(curve, false, path));
        chains.filter_map(|chain| self.test(&chain, Some(ring), &roots)).collect()
    }

    /// The p-th power, then a scaling back. It squares to an automorphism, and is of use if that
    /// is not itself a square: then its power `automorphisms` is -1. This covers the map of
    /// Galbraith, Lin and Scott, and those of the quartic and sextic twists.
    fn twisted_frobenius(&mut self, automorphisms: usize) -> Vec<Endomorphism> {
        let r = &self.curve.subgroup.r;
        let roots = Field::prime(r.clone()).int(-1).roots(automorphisms);
        let roots: Vec<_> = roots.iter().map(|root| root.coordinates()[0].clone()).collect();
        let chains = Chain::closing(&self.curve.weierstrass, true, &[]);
        let mut found: Vec<_> = chains.iter().filter_map(|c| self.test(c, None, &roots)).collect();
        for psi in found.iter_mut().filter(|psi| psi.eigenvalue.pow(2) % r == r - 1u8) {
            psi.ring = Some(QuadraticRing::GAUSSIAN);
        }
        found
    }

    fn q_curve(&mut self) -> Vec<Endomorphism> {
        let r = &self.curve.subgroup.r;
        let chains = qcurve::chains(self.curve).into_iter();
        chains
            .filter_map(|(chain, ring)| self.test(&chain, Some(ring), &ring.roots_mod(r)))
            .collect()
    }

    /// Keeps `chain` if it multiplies the generator by one of `roots`.
    fn test(
        &mut self,
        chain: &Chain,
        ring: Option<QuadraticRing>,
        roots: &[BigInt],
    ) -> Option<Endomorphism> {
        let Curve { weierstrass, generator, .. } = self.curve;
        let image = chain.apply(generator)?;
        let eigenvalue = roots.iter().find(|&root| {
            let multiple = self.multiples.entry(root.clone());
            multiple.or_insert_with(|| weierstrass.multiply(root, generator)).as_ref()
                == Some(&image)
        })?;
        Some(Endomorphism {
            map: Map::new(self.curve, chain)?,
            ring,
            eigenvalue: eigenvalue.clone(),
        })
    }
}
