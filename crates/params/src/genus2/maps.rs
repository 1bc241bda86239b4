//! The automorphisms of y^2 = x^5 + a, and their action on a subgroup.

use endomul_data::Map;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::divisor::Divisor;
use crate::algebra::{Element, Poly};
use crate::emit::{Layout, leak};

/// Sends (x, y) to (`x` x, `y` y), after raising both to the power p if `conjugate`.
#[derive(Clone)]
pub(super) struct Scaling {
    pub conjugate: bool,
    x: Element,
    y: Element,
}

impl Scaling {
    /// phi, of order 5: it multiplies x by a fifth root of unity.
    pub fn phi(xi: &Element) -> Self {
        Self { conjugate: false, x: xi.clone(), y: xi.field().int(1) }
    }

    /// phi psi, of order 20, for a non-square `a` in F_p^2. psi is the Frobenius map of a curve
    /// over F_p, carried to this twist of it, so its square is -1.
    pub fn phi_psi(xi: &Element, a: &Element) -> Self {
        let (p, inverse) = (a.field().p(), a.field().int(1) / a);
        let y = inverse.pow(&(p >> 1));
        // y^2 has norm 1, and 5 does not divide p + 1.
        let fifth = BigInt::from(5).modinv(&(p + 1)).expect("p = 1 (mod 5)");
        Self { conjugate: true, x: xi * y.square().pow(&fifth), y }
    }

    fn twisted(&self, c: &Element) -> Element {
        if self.conjugate { c.conjugate() } else { c.clone() }
    }

    /// Its power `exponent`, which is positive.
    pub fn pow(&self, exponent: usize) -> Self {
        (1..exponent).fold(self.clone(), |power, _| Self {
            conjugate: power.conjugate != self.conjugate,
            x: &self.x * self.twisted(&power.x),
            y: &self.y * self.twisted(&power.y),
        })
    }

    /// The factors of (u1, u0, v1, v0).
    pub fn factors(&self) -> [Element; 4] {
        [self.x.clone(), self.x.square(), &self.y / &self.x, self.y.clone()]
    }

    fn apply(&self, coordinates: &[Element; 4]) -> Divisor {
        let factors = self.factors();
        Divisor::new([0, 1, 2, 3].map(|i| &factors[i] * self.twisted(&coordinates[i])))
    }

    /// What this map of this `order` multiplies `generator`, of prime order `r`, by.
    pub fn eigenvalue(
        &self,
        order: usize,
        generator: &[Element; 4],
        f: &Poly,
        r: &BigInt,
    ) -> Option<BigInt> {
        let power = |base: &BigInt, exponent: usize| base.modpow(&exponent.into(), r);
        if !(r % order).is_one() {
            return None;
        }
        let mut roots = (2..).map(|g| BigInt::from(g).modpow(&(r / order), r));
        let root = roots.find(|root| (1..order).all(|j| !power(root, j).is_one()))?;
        // Some power j of the map acts as this primitive root. The map then acts as its power 1/j.
        let image = Divisor::new(generator.clone()).times(&root, f);
        let mut units = (1..order).filter(|j| j.gcd(&order) == 1);
        let j = units.find(|&j| self.pow(j).apply(generator) == image)?;
        (1..order).find(|i| i * j % order == 1).map(|inverse| power(&root, inverse))
    }

    pub fn data(&self, layout: &Layout) -> Map {
        let factors = leak(self.factors().iter().map(|factor| layout.factor(factor)));
        Map::Mumford { conjugate: self.conjugate, factors }
    }
}
