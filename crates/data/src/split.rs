//! The constants for reducing a scalar modulo the order, and splitting it into short parts.

use crate::{Limbs, Term};

/// The prime order r of the subgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// r, in n limbs, the top one not zero.
    pub r: Limbs,
    /// The bit length of r.
    pub bits: u32,
    /// floor(2^(64 (n + 2)) / r), in three limbs.
    pub reciprocal: Limbs,
}

/// A public integer of either sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signed {
    /// Whether it is below zero.
    pub negative: bool,
    /// Its absolute value.
    pub magnitude: Limbs,
}

/// A way to write kP as the sum of k_j times term j. Dimension 1 uses no endomorphism.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decomposition {
    /// Terms 1 and up.
    pub terms: &'static [Term],
    /// What each term, from 0, multiplies the subgroup by; the first is 1.
    pub eigenvalues: &'static [Limbs],
    /// The vectors (k_j) whose sum is the identity.
    pub lattice: Lattice,
    /// Present when the terms are (1, phi) or (1, phi, psi, psi phi), where all maps are
    /// scalings and phi is (beta x, y) with beta in F_p, of order 3. Each pair of parts (a, b) is
    /// then an Eisenstein integer a + b omega. The value is the least n for which
    /// 49 (a^2 - a b + b^2) < 684 * 64^(n - 1) on the whole rounding cell, fixed-point error
    /// included: n digits in base 8 then suffice.
    pub eisenstein_digits: Option<u32>,
}

/// A reduced basis B, with the constants of Babai rounding in it.
///
/// Let (c_i) be the first row of the inverse of B; rows are negated so that no c_i is negative.
/// For 0 <= k < r the parts are (k, 0, ...) minus the sum of round(k g_i / 2^m) times row i.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    /// The rows. Each entry takes `part_limbs` limbs, modulo 2^(64 `part_limbs`).
    pub basis: &'static [Limbs],
    /// ceil((`bits` + 2)/64): room for twice the bound, and a sign.
    pub part_limbs: usize,
    /// g_i = round(2^m c_i), without zero limbs at the top.
    pub rounding: &'static [Limbs],
    /// m/64: one or two more than the limbs of r.
    pub fraction_limbs: usize,
    /// For an even k, bit i is the parity that quotient i needs to make every part odd.
    pub odd_for_even: u8,
    /// The same for an odd k.
    pub odd_for_odd: u8,
    /// No part exceeds this in absolute value, fixed-point error included.
    pub bound: Limbs,
    /// The bit length of `bound`.
    pub bits: u32,
    /// The largest c such that every vector with entries up to 2^c in absolute value has
    /// coordinates in B below 1/4. Incomplete additions rely on it.
    pub clearance: u32,
}
