//! A binary curve's coefficients, and expansions in powers of its Frobenius map.

use crate::{Coefficient, Lattice};

/// What the formulas for y^2 + x y = x^3 + a x^2 + b multiply by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coefficients {
    /// a.
    pub a: Coefficient,
    /// a^2.
    pub a_squared: Coefficient,
    /// The square root of b.
    pub root_b: Coefficient,
    /// The root of that.
    pub fourth_root_b: Coefficient,
}

/// The most digits, up to sign, that a recoding chooses from.
pub const MAX_DIGITS: usize = 16;

/// The most elements in the chain of a digit set: the digits, and those that only lead to them.
pub const MAX_CHAIN: usize = MAX_DIGITS + 4;

/// The most limbs that the order of a binary curve may take: it is below 2^1024.
pub const MAX_BINARY_ORDER_LIMBS: usize = 16;

/// No recoding is offered unless its proven length is at most this. An unreduced scalar takes two
/// digits for each bit when q is 2.
pub const MAX_EXPANSION: usize = 2 * 64 * MAX_BINARY_ORDER_LIMBS + 32;

/// The ring Z\[Phi\] of a curve that is defined over F_q: Phi^2 = t Phi - q, with t odd.
///
/// Its elements that kill the subgroup are the lattice of the curve's second decomposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frobenius {
    /// log2 q.
    pub subfield_bits: u32,
    /// t, in two's complement.
    pub trace: u16,
    /// The even root of x^2 - t x + q, modulo 2^16. Phi^w divides x + y Phi exactly when q^w
    /// divides the *value* x + y `root`.
    pub root: u16,
    /// The multiples of Phi^n - 1, of (Phi^n - 1)/(Phi - 1) and of alpha. Each has the basis
    /// d (1, Phi - floor(t/2)), in which Babai rounding is Algorithm 2 of Park, Oh, Lee, Lim, Sung.
    pub divisors: &'static [Lattice],
    /// The digits 1 to q/2 of their Algorithm 1.
    pub plain: Recoding,
    /// The non-adjacent forms, by rising width. Their digits have the values from 1 to q^w/2 that
    /// q does not divide.
    pub sparse: &'static [Recoding],
    /// The regular recodings, by rising width. Their digits have the odd values from 1 to q^w - 1,
    /// modulo 2 q^w.
    pub regular: &'static [Recoding],
}

/// A set of digits with which every expansion has been shown to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recoding {
    /// The w for which removing a digit leaves a multiple of Phi^w.
    pub width: u32,
    /// No expansion has more digits; a regular one has exactly so many.
    pub length: usize,
    /// By rising value; the first is 1. Their negatives are digits too.
    pub digits: &'static [Digit],
    /// Builds every digit from 1. Elements are numbered as `digits`, and further ones follow.
    pub chain: &'static [Link],
}

/// x + y Phi, as (x, y) in two's complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digit(pub u16, pub u16);

/// Element number `.0` of a chain is the sum of two summands, made of elements built before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link(pub u8, pub Summand, pub Summand);

/// Plus or minus a power of Phi, times an element of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summand {
    /// The number of the element.
    pub of: u8,
    /// The exponent of Phi.
    pub power: u8,
    /// Whether it is subtracted.
    pub minus: bool,
}
