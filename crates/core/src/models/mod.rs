//! The group laws, one per curve model.

pub mod binary;
pub mod edwards;
pub mod jacobian;
pub mod kummer;
mod rational;
pub mod weierstrass;

use endomul_arith::Mask;
use endomul_arith::field::Field;
use endomul_data::Model;

use crate::Group;

/// An affine point (x, y).
pub type Affine<F> = [<F as Field>::Elem; 2];

/// A group whose elements are the points of a plane curve.
pub trait PlaneCurve: Group {
    /// The field of the coordinates.
    type Field: Field;

    /// Returns the group, or `None` if `model` is of another kind.
    fn new(field: Self::Field, model: &'static Model) -> Option<Self>;
    /// The field of the coordinates.
    fn field(&self) -> &Self::Field;
    /// Whether `point` satisfies the equation.
    fn contains(&self, point: &Affine<Self::Field>) -> Mask;
    /// Returns `yes` where `mask` is true, else `no`.
    fn select(&self, mask: Mask, yes: &Self::Point, no: &Self::Point) -> Self::Point;
    /// Returns `-point`.
    fn neg_affine(&self, point: &Affine<Self::Field>) -> Affine<Self::Field>;
    /// Returns `point` as an accumulator.
    fn lift(&self, point: &Affine<Self::Field>) -> Self::Point;
    /// Writes the elements that make up `p`: five on an Edwards curve, else three.
    fn pack(&self, p: &Self::Point, elements: &mut [<Self::Field as Field>::Elem]);
    /// The inverse of `pack`.
    fn unpack(&self, elements: &[<Self::Field as Field>::Elem]) -> Self::Point;
    /// The Z of `p`.
    fn denominator(&self, p: &Self::Point) -> <Self::Field as Field>::Elem;
    /// Returns the coordinates of `p`, given the inverse of its denominator.
    fn to_affine_with(
        &self,
        p: &Self::Point,
        inverse: &<Self::Field as Field>::Elem,
    ) -> Affine<Self::Field>;

    /// Returns the coordinates of `p`, which mean nothing for the identity.
    fn to_affine(&self, p: &Self::Point) -> Affine<Self::Field> {
        self.to_affine_with(p, &self.field().invert(&self.denominator(p)))
    }

    /// Returns a point with the coordinate that compressed forms keep, if there is one. The only
    /// other such point is its negative.
    fn decompress_vartime(
        &self,
        kept: &<Self::Field as Field>::Elem,
    ) -> Option<Affine<Self::Field>>;

    /// The bit that tells `point` from its negative, on a model where that takes field arithmetic.
    fn sign(&self, _point: &Affine<Self::Field>) -> Option<Mask> {
        None
    }
}
