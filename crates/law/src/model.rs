//! The points of a curve, and the compiled code that serves them.

use endomul_arith::backend::AnyBackend;
use endomul_arith::field::Elementwise;
use endomul_arith::{LaneMask, Mask};
use endomul_data::CurveData;

use crate::Law;

/// The formulas of one model, compiled for one kind and size of field.
///
/// It calls the job with them and returns true, unless the curve has another shape or the backend
/// lacks the instructions. It is not generic, so a program links only the shapes that it names.
pub type Shape = fn(&'static CurveData, AnyBackend, &mut dyn FnMut(&dyn Model)) -> bool;

/// A curve's equation, and the way between coordinates and the points that formulas work on.
///
/// *Coordinates* are plain integers in range, one for each element of the base field. In SIMD
/// lanes, each of those integers is followed by the same one of the other lanes.
pub trait Model: Sync {
    /// How many independent points one point of this model holds.
    fn lanes(&self) -> usize;

    /// The words of a point.
    fn point_words(&self) -> usize;

    /// How to compute with the points.
    fn operations(&self) -> Operations<'_>;

    /// Whether `coordinates` satisfy the equation.
    fn contains_vartime(&self, coordinates: &[u64]) -> LaneMask;

    /// Sets `p` to the point with these `coordinates`.
    fn import(&self, p: &mut [u64], coordinates: &[u64]);

    /// Passes `take` the coordinates of each of `points`, and whether it is the identity. All of
    /// them share one inversion.
    fn export(&self, points: &[u64], take: &mut dyn FnMut(&[u64], LaneMask));

    /// Negates a point that is given by its `coordinates`.
    fn neg_coordinates(&self, coordinates: &mut [u64]);

    /// Replaces the coordinate that compressed forms keep, in the first half of `coordinates`, by
    /// either point that has it. Returns false, and changes nothing, if some lane has none.
    /// On a model that has a [`Model::sign`], it is the point whose sign is false.
    fn decompress_vartime(&self, _coordinates: &mut [u64]) -> bool {
        false
    }

    /// Writes the element that crrl's encoding keeps of a point, on a curve that has that encoding.
    /// There it is also what [`Model::decompress_vartime`] starts from.
    fn compress(&self, _coordinates: &[u64], _element: &mut [u64]) {
        unreachable!("this model keeps a coordinate")
    }

    /// F_p, on an elliptic curve in odd characteristic.
    fn prime_field(&self) -> Option<&dyn Elementwise> {
        None
    }

    /// The bit that tells a point from its negative, on a model where that takes field arithmetic.
    fn sign(&self, _coordinates: &[u64]) -> Option<Mask> {
        None
    }
}

/// What the points of a model can do.
#[derive(Clone, Copy)]
pub enum Operations<'a> {
    /// They form a group.
    Law(&'a dyn Law),
    /// They have multiples but no sums, as on a Kummer surface.
    Ladder(&'a dyn Ladder),
}

/// Montgomery's ladder on a Kummer surface.
pub trait Ladder {
    /// Whether `p` is the identity.
    fn is_identity(&self, p: &[u64]) -> LaneMask;

    /// Whether `p` is the same point as `q`, which is not all zeros.
    fn same(&self, p: &[u64], q: &[u64]) -> LaneMask;

    /// Whether `p` has a zero coordinate.
    fn has_zero(&self, p: &[u64]) -> LaneMask;

    /// Doubles `p` until it has no zero coordinate, and returns how often. If that does not happen,
    /// `p` is outside the subgroup, and stays as it was.
    fn avoid_zeros_vartime(&self, p: &mut [u64]) -> Option<usize>;

    /// Multiplies a `p` that has no zero coordinate by the low `bits` bits of `k`, which holds one
    /// scalar, or one for each SIMD lane.
    fn multiply(&self, p: &mut [u64], k: &[&[u64]], bits: usize);
}
