//! Endomorphisms.

use crate::Factor;

/// One of the points that the parts of a split scalar multiply: `map` of term number `from`.
/// Term 0 is the point itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// An earlier term.
    pub from: usize,
    /// The map to apply to it.
    pub map: Map,
}

/// An endomorphism of the curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Map {
    /// Multiplies each coordinate by a constant: cheap enough to apply to a whole table.
    Scaling {
        /// Whether the coordinates are first raised to the power p.
        conjugate: bool,
        /// The factor of x. On an Edwards curve it is the only one.
        x: Factor,
        /// The factor of y; 1 on an Edwards curve.
        y: Factor,
    },
    /// Rational steps, applied in order. They may have poles outside the subgroup, and at the
    /// identity.
    Rational(&'static [Step]),
    /// Squares each coordinate so many times: the Frobenius map of a binary curve.
    Squarings(u32),
    /// Multiplies each Mumford coordinate of a divisor by a constant.
    Mumford {
        /// Whether the coordinates are first raised to the power p.
        conjugate: bool,
        /// The factors of u1, u0, v1 and v0.
        factors: &'static [Factor],
    },
}

/// Sends (u, v) to (u_num(u) / u_den(u), v v_num(u) / v_den(u)).
///
/// A chain starts and ends with (u, v) = (x, y) on a Weierstrass curve and (y, x) on an Edwards
/// curve. Polynomials list their constant term first and have degree at most 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Whether u and v are first raised to the power p.
    pub conjugate: bool,
    /// The numerator of the new u.
    pub u_num: &'static [Factor],
    /// Its denominator.
    pub u_den: &'static [Factor],
    /// The numerator of the factor of v.
    pub v_num: &'static [Factor],
    /// Its denominator.
    pub v_den: &'static [Factor],
}
