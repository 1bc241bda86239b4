//! Kummer surfaces.

use crate::Limbs;

/// A Kummer surface in squared coordinates. A row is four elements in internal form.
///
/// H sends (X, Y, Z, T) to (X + Y + Z + T, X - Y + Z - T, X + Y - Z - T, X - Y - Z + T).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    /// The row of the identity: the squared theta constants.
    pub theta: Limbs,
    /// The row of their inverses, scaled to start with 1.
    pub theta_inverse: Limbs,
    /// The same for H(`theta`).
    pub dual_inverse: Limbs,
    /// Modulo 2^127 - 1, multiples of `dual_inverse` and of `theta_inverse` that are integers
    /// below 2^12 in absolute value: eight words in two's complement. Else empty.
    pub small_inverses: Limbs,
    /// The row (E, F, G, K) of the equation
    /// E XYZT = (X^2 + Y^2 + Z^2 + T^2 - F (XT + YZ) - G (XZ + YT) - K (XY + ZT))^2.
    pub quartic: Limbs,
}
