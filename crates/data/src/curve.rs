//! The constants of one curve: its field, equation, subgroup and endomorphisms.

use crate::{Coefficients, Suite, Surface};
use crate::{Decomposition, Element, Factor, FieldData, Frobenius, Limbs, Order, Signed};

/// A group of prime order, with its endomorphisms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CurveData {
    /// The name in the curve file.
    pub name: &'static str,
    /// Other names.
    pub aliases: &'static [&'static str],
    /// Whether the curve is a standard, rather than for study.
    pub standard: bool,
    /// The default byte form of points.
    pub encoding: Encoding,
    /// The field of the coordinates.
    pub field: FieldData,
    /// The equation.
    pub model: Model,
    /// The order of the subgroup.
    pub order: Order,
    /// The order of the whole group, divided by r.
    pub cofactor: Limbs,
    /// The generator's base-field coordinates as plain integers, each padded to N limbs.
    pub generator: Limbs,
    /// What a discrete logarithm costs.
    pub attacks: Attacks,
    /// By rising dimension; the first has dimension 1.
    pub decompositions: &'static [Decomposition],
    /// How to tell whether a point of the curve is in the subgroup.
    pub membership: Membership,
    /// How to hash to it, if it is an elliptic curve in odd characteristic or has crrl's encoding.
    pub suite: Option<Suite>,
}

/// The cost of each known attack that applies, in hundredths of its log2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attacks {
    /// Pollard's rho, automorphisms included.
    pub rho: u32,
    /// Index calculus after a Weil descent.
    pub index_calculus: Option<u32>,
    /// A pairing, then the special tower number field sieve.
    pub sieve: Option<u32>,
    /// The transfer to the additive group of the field, where r equals p.
    pub additive: Option<u32>,
}

impl Attacks {
    /// The cost of the cheapest.
    pub fn least(&self) -> u32 {
        [self.index_calculus, self.sieve, self.additive]
            .into_iter()
            .flatten()
            .fold(self.rho, u32::min)
    }
}

/// The equation of a curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// y^2 = x^3 + a x + b.
    Weierstrass {
        /// a.
        a: Factor,
        /// b.
        b: Element,
    },
    /// a x^2 + y^2 = 1 + d x^2 y^2.
    Edwards {
        /// a.
        a: Factor,
        /// d.
        d: Element,
    },
    /// y^2 + x y = x^3 + a x^2 + b over F_2^m or F_2^m(u).
    Binary {
        /// The formulas run on the curve's image under so many squarings. Two of them turn the fourth
        /// root of a sparse b into b itself.
        squarings: usize,
        /// Those of that image.
        coefficients: Coefficients,
        /// Present when a and b lie in a small subfield.
        frobenius: Option<Frobenius>,
    },
    /// The Jacobian of y^2 = x^5 + a.
    Genus2 {
        /// a.
        a: Element,
        /// The same curve with the Montgomery reduction, if its prime suits both; else empty.
        montgomery: &'static [CurveData],
    },
    /// A Kummer surface.
    Kummer(Surface),
}

/// A byte form of points; `docs/encodings.md` defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// SEC 1, the default of Weierstrass curves.
    Sec1,
    /// A tag byte and the coordinates, the default of models that have no standard.
    Tagged,
    /// ZCash's, for BLS12-381.
    Zcash,
    /// gnark-crypto's, whose flags depend on the bits that p leaves free. On BN254 it is Ethereum's.
    Gnark,
    /// That of the Pasta curves.
    Pasta,
    /// arkworks', for Edwards curves.
    Arkworks,
    /// FourQlib's.
    FourQ,
    /// That of RFC 8032, for Edwards curves.
    Rfc8032,
    /// That of the library crrl, for GLS254.
    Crrl,
}

/// An exact test for the subgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Membership {
    /// The cofactor is 1.
    EveryPoint,
    /// The sum of these multiples of the terms must be the identity. The terms are those of the
    /// decomposition of that dimension; in dimension 1 the multiple is r.
    Relation(&'static [Signed]),
    /// On a binary curve: the point must be a multiple of 2^`times`, which makes its order odd.
    Halving {
        /// The exponent of 2 in the cofactor.
        times: u32,
        /// Empty if the cofactor is a power of 2. Otherwise the x + y Phi that must then kill the
        /// point: x and y in two's complement, equally long, each ending in a word of its sign.
        killer: Limbs,
    },
}
