//! The constants for hashing to a curve by RFC 9380.

use crate::{Element, Limbs, Map, Signed};

/// A hash-to-curve suite. Its elements lie in the curve's field, unless they are said to be in F_p.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suite {
    /// The ID of `hash_to_curve`, and that of `encode_to_curve`.
    pub ids: &'static [&'static str],
    /// Whether the curve file states the suite, or leaves it to be derived.
    pub stated: bool,
    /// The hash function of `expand_message_xmd`.
    pub hash: HashFunction,
    /// L, the bytes that are hashed for an element of F_p.
    pub bytes: usize,
    /// The largest power of 2 below p, in F_p. Those bytes are reduced as digits in this base.
    pub radix: Element,
    /// For square roots.
    pub roots: Roots,
    /// c0, c1 and c2 of the curve y^2 = g(x) = x^3 + c2 x^2 + c1 x + c0 that `mapping` leads to.
    pub cubic: &'static [Element],
    /// The way from an element of the field to that curve.
    pub mapping: Mapping,
    /// Empty if that is the curve itself. Otherwise the polynomials A, B, C and D, with the constant
    /// term first, of the map (A(x)/B(x), y C(x)/D(x)). On an Edwards curve that is (y, x).
    pub chart: &'static [&'static [Element]],
    /// The way from there into the subgroup.
    pub clearing: Clearing,
}

/// A hash function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HashFunction {
    /// SHA-256.
    Sha256,
    /// SHA-512.
    Sha512,
    /// BLAKE2b with 64 bytes of output.
    Blake2b,
    /// BLAKE2s, used as in crrl, and not by `expand_message_xmd`.
    Blake2s,
}

/// The constants for a square root of either a or N a, whichever has one.
///
/// Let g be the prime's root of unity, so that 1/g is no square in F_p.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roots {
    /// N, which is no square. In the simplified SWU map and in Elligator 2 it is their Z.
    pub nonsquare: Element,
    /// A root in F_p of g times the norm of N.
    pub twist: Element,
    /// Over F_p^2, a root in F_p of g/i^2. Otherwise it is empty.
    pub imaginary: Element,
}

/// A map from the field to a curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mapping {
    /// The simplified SWU map, of section 6.6.2.
    Swu {
        /// -c0/c1.
        factor: Element,
        /// c0/(Z c1), the x where the denominator is zero.
        exception: Element,
    },
    /// Shallue and van de Woestijne's map, of section 6.6.1.
    Svdw {
        /// Z.
        z: Element,
        /// The constants c1 to c4 of appendix F.1.
        constants: &'static [Element],
        /// A root of c4^3, divided by N g(Z).
        third_root: Element,
        /// A root of g(Z), or zero if it has none.
        exception: Element,
    },
    /// Elligator 2, of section 6.7.1.
    Elligator,
    /// The map of crrl, on a binary GLS curve. It needs none of the suite's elements.
    Pornin,
}

/// The endomorphism h_eff, as a polynomial in a seed and in psi.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clearing {
    /// How often each mapped point is doubled first. On an Edwards curve that leaves points of odd
    /// order, whose additions have no exceptions.
    pub doublings: usize,
    /// The seed, if there are several `rows`.
    pub seed: Limbs,
    /// For each power of the seed, from the highest, the multiples of P, psi(P), psi^2(P) and so on.
    pub rows: &'static [&'static [Signed]],
    /// psi, which is a scaling, if a row has several multiples.
    pub psi: Option<Map>,
}
