//! Affine points of the typed curves, and their encodings.

use core::fmt;
use core::ops::Neg;

use bytemuck::Zeroable;
use endomul_arith::Mask;
use endomul_law::PointList;
use group::{GroupEncoding, UncompressedEncoding};
use subtle::{Choice, ConstantTimeEq, CtOption};

use super::sealed::Array;
use super::{StandardCurve, plain_data};
use crate::coordinates::Coordinates;
use crate::{Codec, Error, Format, Point};

/// A point of the subgroup of `C`, as its coordinates. It converts to and from a [`Point`].
///
/// Its bytes are the curve's usual encoding. Where that gives the identity the single byte `00`,
/// zeros fill the length, as in the crate `k256`. Reading `unchecked` skips only the subgroup test.
#[derive(Clone, Copy)]
pub struct Affine<C: StandardCurve>(pub(super) C::List);

impl<C: StandardCurve> Affine<C> {
    /// For a point of this curve.
    pub(super) fn of(point: &Point) -> Self {
        Self(bytemuck::cast_slice(point.coordinates().list(C::CURVE.data()).words())[0])
    }

    pub(super) fn list(&self) -> PointList<&[u64]> {
        PointList::new(C::CURVE.data(), self.0.as_ref())
    }

    /// Whether it is the identity, which has no coordinates.
    pub(super) fn is_empty(&self) -> Mask {
        Mask::zero(self.list().padded(0).1 as u64)
    }

    fn read(codec: Codec, bytes: &[u8]) -> CtOption<Self> {
        let point = codec.decode(codec.unpadded(bytes)).ok().map(|point| Self::of(&point));
        CtOption::new(point.unwrap_or_default(), u8::from(point.is_some()).into())
    }

    fn write<A: Array<u8> + Default>(self, format: Format) -> A {
        let (bytes, mut repr) = (Point::from(self).encode(format), A::default());
        repr.as_mut()[..bytes.len()].copy_from_slice(&bytes);
        repr
    }
}

plain_data!(StandardCurve, Affine);

/// The identity.
impl<C: StandardCurve> Default for Affine<C> {
    fn default() -> Self {
        Self(Zeroable::zeroed())
    }
}

impl<C: StandardCurve> fmt::Debug for Affine<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Point::from(*self).fmt(f)
    }
}

impl<C: StandardCurve> ConstantTimeEq for Affine<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.as_ref().ct_eq(other.0.as_ref())
    }
}

impl<C: StandardCurve> From<Affine<C>> for Point {
    fn from(point: Affine<C>) -> Self {
        Self::trusted(C::CURVE, Coordinates::from_list(point.list()))
    }
}

/// Fails if the point is on another curve.
impl<C: StandardCurve> TryFrom<Point> for Affine<C> {
    type Error = Error;

    fn try_from(point: Point) -> Result<Self, Error> {
        C::CURVE.require_same(&point.curve())?;
        Ok(Self::of(&point))
    }
}

impl<C: StandardCurve> Neg for Affine<C> {
    type Output = Self;

    fn neg(mut self) -> Self {
        // The identity's zeros go through the same steps as coordinates, and stay zeros.
        let mut list = PointList::new(C::CURVE.data(), self.0.as_mut());
        C::CURVE.context().with(|engine| engine.model.neg_coordinates(list.padded_mut(0)));
        self
    }
}

impl<C: StandardCurve> GroupEncoding for Affine<C> {
    type Repr = C::Compressed;

    fn from_bytes(bytes: &Self::Repr) -> CtOption<Self> {
        Self::read(Codec::new(C::CURVE), bytes.as_ref())
    }

    fn from_bytes_unchecked(bytes: &Self::Repr) -> CtOption<Self> {
        Self::read(Codec::new(C::CURVE).trusted_points(), bytes.as_ref())
    }

    fn to_bytes(&self) -> Self::Repr {
        self.write(Format::Compressed)
    }
}

impl<C: StandardCurve> UncompressedEncoding for Affine<C> {
    type Uncompressed = C::Uncompressed;

    fn from_uncompressed(bytes: &Self::Uncompressed) -> CtOption<Self> {
        Self::read(Codec::new(C::CURVE), bytes.as_ref())
    }

    fn from_uncompressed_unchecked(bytes: &Self::Uncompressed) -> CtOption<Self> {
        Self::read(Codec::new(C::CURVE).trusted_points(), bytes.as_ref())
    }

    fn to_uncompressed(&self) -> Self::Uncompressed {
        self.write(Format::Uncompressed)
    }
}
