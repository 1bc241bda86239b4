//! Endomorphisms.

use crate::{Coefficient, Factor};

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
    /// A straight-line program on two fractions: (x, y) on a Weierstrass curve, and (y, x) on an
    /// Edwards curve. Registers 0 to 3 hold the first's numerator and denominator, then the
    /// second's, and each operation fills the next one. It may have poles outside the subgroup,
    /// and at the identity; a denominator is then zero.
    Rational {
        /// The operations, in order.
        ops: &'static [Op],
        /// The four registers of the image.
        results: &'static [u8],
    },
    /// Squares each coordinate so many times: the Frobenius map of a binary curve.
    Squarings(u32),
    /// The map (x', y' + k x') of a binary GLS curve, where ' conjugates in F_2^m(u). This is k^2.
    Conjugation(Coefficient),
    /// Multiplies each Mumford coordinate of a divisor by a constant.
    Mumford {
        /// Whether the coordinates are first raised to the power p.
        conjugate: bool,
        /// The factors of u1, u0, v1 and v0.
        factors: &'static [Factor],
    },
}

/// The most registers of a rational map.
pub const MAX_REGISTERS: usize = 96;

/// One operation of a rational map, on the registers with these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// a b.
    Product(u8, u8),
    /// a^2.
    Square(u8),
    /// a + b.
    Sum(u8, u8),
    /// a - b.
    Difference(u8, u8),
    /// a times a constant.
    Scaled(u8, Factor),
    /// a^p.
    Conjugated(u8),
}
