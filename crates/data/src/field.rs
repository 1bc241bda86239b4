//! Fields and their constants.

use crate::{Element, Limbs};

/// The field of the coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldData {
    /// F_p.
    PrimeField(Prime),
    /// F_p(i).
    QuadraticField {
        /// F_p.
        base: Prime,
        /// i^2, as a factor in F_p.
        nonresidue: Factor,
    },
    /// F_2^m.
    BinaryField(Polynomial),
    /// F_2^m(u), with u^2 = u + 1, for an odd m. An element is c0, then c1.
    BinaryExtensionField(Polynomial),
}

/// An odd prime, with what its arithmetic needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prime {
    /// The prime, padded to the limb count N of its shape.
    pub p: Limbs,
    /// The bit length of p.
    pub bits: u32,
    /// -1/p modulo 2^64.
    pub neg_inverse: u64,
    /// How products are reduced.
    pub reduction: Reduction,
    /// The s in p - 1 = 2^s t with t odd.
    pub two_adicity: u32,
    /// (t - 1)/2.
    pub sqrt_exponent: Limbs,
    /// An element of F_p of order 2^s, in internal form.
    pub root_of_unity: Element,
}

/// Passes the macro `$then` the limb counts that two of the [`Reduction`]s are compiled for.
#[macro_export]
macro_rules! prime_widths {
    ($then:ident) => {
        $then! { montgomery: 1 2 3 4 5 6 8 10 12 16; pseudo_mersenne: 2 3 4 5 6 7 8 9 10 11 12; }
    };
}

/// A way to reduce modulo p. It fixes the internal form of an element x; R is 2^(64 N).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// Any p, with N the least of its [`prime_widths`] that holds it. The internal form is x R mod p.
    Montgomery {
        /// R mod p.
        one: Limbs,
        /// R^2 mod p.
        r_squared: Limbs,
    },
    /// p = 2^bits - c, with N = ceil(bits/64) among its [`prime_widths`], or with 64 bits.
    /// The internal form is x.
    PseudoMersenne {
        /// c R / 2^bits, which is R mod p. Below 2^62, and below 2^30 when N is 1 or 2.
        fold: u64,
    },
    /// p = 2^127 - 1. The internal form is x.
    Mersenne127,
    /// p = 2^61 - 1. The internal form is x.
    Mersenne61,
}

/// The modulus f of F_2^m, with what its arithmetic needs. Bit i is the coefficient of z^i.
///
/// An element takes N = ceil(m/64) words, up to 16, padded to an even number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polynomial {
    /// m.
    pub degree: u32,
    /// The other exponents of f, falling.
    pub tail: &'static [u32],
    /// z^m, which as an integer is the least that is no element.
    pub bound: Limbs,
    /// The tail (f without z^m) times z^(64 N - m), which is z^(64 N) modulo f, without zero
    /// words at the top.
    pub fold: Limbs,
    /// floor(z^(128 N) / (z^(64 N) + `fold`)) without its leading term, likewise.
    pub reciprocal: Limbs,
    /// Bit i is the trace of z^i.
    pub traces: Limbs,
}

/// A public constant to multiply by, in the cheapest form that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    /// An integer from 0 to 8, which additions multiply by.
    Plus(u8),
    /// An integer from -1 to -8, by its absolute value.
    Minus(u8),
    /// An element of F_p inside F_p^2: N limbs, in internal form.
    Base(Limbs),
    /// Any element.
    Full(Element),
}

/// The same in a binary field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coefficient {
    /// 0.
    Zero,
    /// 1.
    One,
    /// In F_2^m(u), u plus this bit.
    CubeRoot(u8),
    /// In F_2^m(u), 1 + z^n, for an n from 1 to 63.
    Binomial(u8),
    /// Any element.
    Dense(Element),
}
