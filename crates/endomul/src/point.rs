//! Checked points.

use core::fmt;
use core::ops::{Mul, Neg};

use endomul_arith::scratch;
use endomul_core::{Blinds, Plan, Scalars};
use endomul_law::PointList;

use crate::coordinates::{Coordinates, Layout};
use crate::{Curve, Error, Scalar, method, text};

/// A point of a curve's subgroup of prime order. Every way to make one checks that, except
/// [`Codec::trusted_points`](crate::Codec::trusted_points), which leaves the subgroup to you.
///
/// `point * scalar` runs the curve's fastest constant-time method. Everything else treats the
/// point as public: encoding, printing and `==` may branch on whether it is the identity, and on
/// its leading zeros. `Display` gives the coordinates in `0x` hex, joined by commas, or `inf`.
///
/// ```
/// use endomul::{Scalar, curves::BN254_G1};
///
/// let g = BN254_G1.generator();
/// assert_eq!(g.to_string(), "0x1,0x2");
/// assert_eq!(g * Scalar::from(2), g.try_add(&g)?);
/// assert_eq!((g * Scalar::from(0)).to_string(), "inf");
/// # Ok::<(), endomul::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point {
    curve: Curve,
    coordinates: Coordinates,
}

impl Curve {
    /// The generator of the subgroup.
    pub fn generator(&self) -> Point {
        Point::trusted(*self, Coordinates::from_words(self.data().generator))
    }

    /// The identity.
    pub fn identity(&self) -> Point {
        Point::trusted(*self, Coordinates::IDENTITY)
    }
}

impl Point {
    /// Wraps the canonical coordinates of a point that is known to be in the subgroup.
    pub(crate) fn trusted(curve: Curve, coordinates: Coordinates) -> Self {
        Self { curve, coordinates }
    }

    pub(crate) fn coordinates(&self) -> &Coordinates {
        &self.coordinates
    }

    pub(crate) fn list_mut(&mut self) -> PointList<&mut [u64]> {
        self.coordinates.list_mut(self.curve.data())
    }

    /// The curve that it lies on.
    pub fn curve(&self) -> Curve {
        self.curve
    }

    /// Whether it is the identity.
    pub fn is_identity(&self) -> bool {
        self.coordinates.is_identity()
    }

    /// Returns the sum, or an error if the curves differ or are Kummer surfaces.
    pub fn try_add(&self, other: &Self) -> Result<Self, Error> {
        self.curve.require_same(&other.curve)?;
        self.curve.require_addition()?;
        let mut sum = *self;
        self.curve.context().with(|engine| {
            scratch([engine.model.point_words(); 2], |[p, q]| {
                engine.import(p, self.coordinates.words());
                engine.import(q, other.coordinates.words());
                engine.law().inspect(|g| g.add_complete(p, q));
                engine.export(p, &mut sum.list_mut(), &[0]);
            });
        });
        Ok(sum)
    }

    /// Multiplies by a public scalar, with the curve's fastest method.
    pub fn mul_vartime(&self, scalar: &Scalar) -> Self {
        self.times(self.curve, scalar, &method::fastest(self.curve.data(), true), Blinds::System)
    }

    /// Multiplies on the backend of `curve`, which is this point's curve.
    pub(crate) fn times(
        &self,
        curve: Curve,
        scalar: &Scalar,
        plan: &Plan,
        blinds: Blinds<'_>,
    ) -> Self {
        let mut product = Self { curve, ..*self };
        if !self.is_identity() {
            let k = &scalar.reduce(&curve.data().order);
            curve.context().mul((plan, blinds), Scalars::Shared(k), &mut product.list_mut(), &[0]);
        }
        product
    }
}

fn by_fastest_method(point: &Point, scalar: &Scalar) -> Point {
    point.times(point.curve, scalar, &method::fastest(point.curve.data(), false), Blinds::System)
}

#[cfg(not(feature = "alloc"))]
pub(crate) type Product = fn(&Point, &Scalar) -> Point;

/// Returns [`by_fastest_method`], or where that runs Eisenstein digits, a function that can run no others.
#[cfg(not(feature = "alloc"))]
#[allow(dead_code, reason = "a build may have no curves")]
pub(crate) const fn default_product(data: &'static endomul_data::CurveData) -> Product {
    if method::eisenstein(data).is_none() {
        return by_fastest_method;
    }
    |point, scalar| {
        let (mut product, data) = (*point, point.curve.data());
        if let Some(plan) = method::eisenstein(data).filter(|_| !point.is_identity()) {
            let (k, list) = (&scalar.reduce(&data.order), &mut product.list_mut());
            point.curve.context().with(|engine| engine.mul_eisenstein(&plan, k, list));
        }
        product
    }
}

macro_rules! products {
    ($($point:ty, $scalar:ty;)+) => {$(
        impl Mul<$scalar> for $point {
            type Output = Point;

            fn mul(self, scalar: $scalar) -> Point {
                #[cfg(not(feature = "alloc"))]
                return (self.curve.context().definition.product)(&self, &scalar);
                #[cfg(feature = "alloc")]
                by_fastest_method(&self, &scalar)
            }
        }
    )+};
}
products! {
    Point, Scalar;
    Point, &Scalar;
    &Point, Scalar;
    &Point, &Scalar;
}

impl Neg for Point {
    type Output = Self;

    fn neg(mut self) -> Self {
        let (context, len) = (self.curve.context(), self.coordinates.words().len());
        if len > 0 {
            context.with(|engine| {
                engine.model.neg_coordinates(&mut self.list_mut().padded_mut(0)[..len])
            });
        }
        self
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_point(f, &Layout::of(self.curve.data()), &self.coordinates)
    }
}

/// As `Display`, but each coordinate has two digits for each byte of the base field. Unless the
/// point is the identity, the time does not depend on it.
impl fmt::LowerHex for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_padded_point(f, &Layout::of(self.curve.data()), &self.coordinates)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Point({}: {self})", self.curve)
    }
}
