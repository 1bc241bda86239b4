//! Cantor's algorithm (Math. Comp. 48, 1987): the group law in every case, on public divisors.

use endomul_arith::Mask;
use endomul_arith::field::OddField;

use super::Jacobian;
use super::formulas::Mumford;
use super::polynomial::{Polynomial, RingVartime, with_ring};

/// (u2, u1, u0, v1, v0), for a monic u of degree up to 2 and a v of lower degree.
pub type Divisor<E> = [E; 5];

impl<F: OddField<Mask = Mask>> Jacobian<F> {
    /// Returns the divisor with these coordinates: none for the identity, (u0, v0) for degree 1,
    /// or (u1, u0, v1, v0).
    pub fn divisor(&self, coordinates: &[F::Elem]) -> Divisor<F::Elem> {
        let (zero, one) = (self.fast.f.zero(), self.fast.f.one());
        match *coordinates {
            [u1, u0, v1, v0] => [one, u1, u0, v1, v0],
            [u0, v0] => [zero, one, u0, zero, v0],
            _ => [zero, zero, one, zero, zero],
        }
    }

    /// The inverse of [`Jacobian::divisor`]: the coordinates, and how many of them count.
    pub fn coordinates_vartime(&self, d: &Divisor<F::Elem>) -> (Mumford<F::Elem>, usize) {
        let [_, u1, u0, v1, v0] = *d;
        match d[..2].iter().position(|c| !self.fast.f.is_zero(c).to_bool_vartime()) {
            Some(0) => ([u1, u0, v1, v0], 4),
            Some(_) => ([u0, v0, v1, v1], 2),
            None => ([v1; 4], 0),
        }
    }

    /// Returns x^5 + a + `b` `c`.
    #[inline(never)]
    fn quintic_plus<'a>(
        &self,
        ring: &RingVartime<'a, F>,
        b: &[F::Elem],
        c: &[F::Elem],
    ) -> Polynomial<'a, F> {
        let (f, zero) = (&self.fast.f, self.fast.f.zero());
        ring.add_product(&[f.constant(self.a), zero, zero, zero, zero, f.one()], b, c)
    }

    /// Whether `d` is on the Jacobian.
    pub fn is_divisor_vartime(&self, d: &Divisor<F::Elem>) -> bool {
        with_ring(&self.fast.f, 24, |ring| {
            let [u, v] = polynomials(&ring, d);
            ring.divide(self.quintic_plus(&ring, ring.neg(v), v), u)[1].is_empty()
        })
    }

    /// Returns `p + q`.
    #[inline(never)]
    pub fn cantor_vartime(&self, p: &Divisor<F::Elem>, q: &Divisor<F::Elem>) -> Divisor<F::Elem> {
        // Each gcd takes at most 64 coefficients, and the rest fewer than 128.
        with_ring(&self.fast.f, 256, |ring| {
            let ([u1, v1], [u2, v2]) = (polynomials(&ring, p), polynomials(&ring, q));
            // d = gcd(u1, u2, v1 + v2) = c (e1 u1 + e2 u2) + s (v1 + v2) holds the points that cancel.
            let [shared, e1, e2] = ring.gcd(u1, u2);
            let [d, c, s] = ring.gcd(shared, ring.add_product(v1, v2, &[self.fast.f.one()]));
            let [mut u, _] = ring.divide(ring.mul(u1, u2), ring.mul(d, d));
            let crossed = ring.add_product(ring.mul(ring.mul(e1, u1), v2), ring.mul(e2, u2), v1);
            let tangent = self.quintic_plus(&ring, v1, v2);
            let [v, _] = ring.divide(ring.add_product(ring.mul(c, crossed), s, tangent), d);
            let [_, mut v] = ring.divide(v, u);
            while u.len() > 3 {
                let minus_v = ring.neg(v);
                let [next, _] = ring.divide(self.quintic_plus(&ring, minus_v, v), u);
                u = ring.mul(next, &ring.normalizer(next));
                [_, v] = ring.divide(minus_v, u);
            }
            let at = |polynomial: &[F::Elem], i| {
                polynomial.get(i).copied().unwrap_or(self.fast.f.zero())
            };
            [at(u, 2), at(u, 1), at(u, 0), at(v, 1), at(v, 0)]
        })
    }
}

#[inline(never)]
fn polynomials<'a, F: OddField<Mask = Mask>>(
    ring: &RingVartime<'a, F>,
    [u2, u1, u0, v1, v0]: &Divisor<F::Elem>,
) -> [Polynomial<'a, F>; 2] {
    [ring.of(&[*u0, *u1, *u2]), ring.of(&[*v0, *v1])]
}
