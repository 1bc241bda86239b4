//! Computes the sign bit of a compressed point, which tells the point from its negative.

use endomul_arith::{Mask, limbs};
use endomul_data::Model;

use crate::Curve;
use crate::coordinates::Layout;

/// When the coordinate that a compressed point leaves out has the sign 1. Over F_p^2 one half
/// decides, and the other does when the first is zero.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// It is odd; c0 comes first. On a binary curve, y/x is.
    Odd,
    /// It is above (p - 1)/2; c1 comes first.
    Large,
    /// The same, but c0 comes first. Modulo 2^127 - 1, that is bit 126.
    LargeC0First,
}

/// Where the coordinate that negation changes lies in a point's words.
fn left_out(curve: Curve, layout: &Layout) -> core::ops::Range<usize> {
    let len = layout.degree * layout.limbs;
    if matches!(curve.data().model, Model::Edwards { .. }) { 0..len } else { len..2 * len }
}

pub(super) fn is_binary(curve: Curve) -> bool {
    matches!(curve.data().model, Model::Binary { .. })
}

impl Rule {
    /// Takes constant time, since the point may be a product.
    pub fn sign(self, curve: Curve, layout: &Layout, point: &[u64]) -> Mask {
        if is_binary(curve) {
            let sign = curve.context().with(|engine| engine.model.sign(point));
            return sign.expect("a binary curve computes its signs");
        }
        let coordinate = &point[left_out(curve, layout)];
        let sign = |element: &[u64]| match self {
            Self::Odd => Mask::odd(element[0]),
            // v > (p - 1)/2 exactly when adding the complement of that to v carries.
            _ => Mask::odd(element.iter().enumerate().fold(0, |carry, (i, &word)| {
                endomul_arith::words::adc(!limbs::bits_from(layout.p, 64 * i + 1), word, carry).1
            })),
        };
        let (c0, c1) = coordinate.split_at(layout.limbs);
        let (first, second) = match self {
            _ if c1.is_empty() => return sign(c0),
            Self::Large => (c1, c0),
            _ => (c0, c1),
        };
        sign(first) | limbs::is_zero(first) & sign(second)
    }
}

/// Negates a point of a plane curve, and says whether that changed it.
pub(super) fn negate_vartime(curve: Curve, layout: &Layout, point: &mut [u64]) -> bool {
    let is_zero = |words: &[u64]| limbs::is_zero(words).to_bool_vartime();
    if is_binary(curve) {
        let (x, y) = point.split_at_mut(layout.degree * layout.limbs);
        y.iter_mut().zip(&*x).for_each(|(y, x)| *y ^= x);
        return !is_zero(x);
    }
    let coordinate = &mut point[left_out(curve, layout)];
    for element in coordinate.chunks_mut(layout.limbs).filter(|element| !is_zero(element)) {
        limbs::negate_if(element, Mask::YES);
        limbs::add_masked(element, layout.p, Mask::YES, 0);
    }
    !is_zero(coordinate)
}
