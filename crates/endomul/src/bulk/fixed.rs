//! Products of a point whose table is kept.

use alloc::boxed::Box;
use core::borrow::Borrow;
use core::fmt;

use super::Points;
use crate::engine::KeptTable;
use crate::{Error, Multiplier, Point, Scalar};

impl Multiplier {
    /// Prepares many products of one point, or fails if the point is on another curve.
    pub fn fixed_base(&self, point: &Point) -> Result<FixedBase, Error> {
        self.curve.require_same(&point.curve())?;
        let keep =
            || self.curve.engine().keep(self.curve.context(), &self.plan, point.coordinates());
        Ok(FixedBase {
            multiplier: *self,
            point: *point,
            table: if point.is_identity() { None } else { keep() },
        })
    }

    /// Like [`Multiplier::fixed_base`], with the fastest table of at most `bytes`.
    pub fn fixed_base_sized(&self, point: &Point, bytes: usize) -> Result<FixedBase, Error> {
        let base = self.fixed_base(point)?;
        Ok(if base.bytes() <= bytes { base } else { FixedBase { table: None, ..base } })
    }

    /// Multiplies the generator.
    pub fn mul_base(&self, scalar: &Scalar) -> Point {
        self.curve.generator().times(self.curve, scalar, &self.plan)
    }

    /// Multiplies the generator by each scalar.
    pub fn mul_base_each(&self, scalars: impl IntoIterator<Item: Borrow<Scalar>>) -> Points {
        let products = scalars.into_iter().map(|scalar| self.mul_base(scalar.borrow()));
        Points::from_points(self.curve, products).expect("they are on this curve")
    }

    /// Returns `a` times the generator plus `b` times `point`.
    pub fn mul_double(&self, a: &Scalar, point: &Point, b: &Scalar) -> Result<Point, Error> {
        self.mul_base(a).try_add(&self.mul(point, b)?)
    }
}

/// A point, with what its method keeps between products.
///
/// ```
/// use endomul::{Method, Multiplier, Scalar, curves::WTLS9};
///
/// let masson = Multiplier::new_vartime(WTLS9, Method::named("glv2-joint-signed").window(5))?;
/// let base = masson.fixed_base(&WTLS9.generator())?;
/// assert!(base.has_table());
/// assert_eq!(base.mul(&Scalar::from(1000)), WTLS9.generator() * Scalar::from(1000));
/// # Ok::<(), endomul::Error>(())
/// ```
pub struct FixedBase {
    multiplier: Multiplier,
    point: Point,
    table: Option<Box<KeptTable>>,
}

impl FixedBase {
    /// Whether the method keeps a table. Masson's joint methods do; with the others a product
    /// costs what [`Multiplier::mul`] does.
    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// The size of the table.
    pub fn bytes(&self) -> usize {
        match self.multiplier.plan.run {
            crate::method::Loop::JointVartime { window, .. } if self.has_table() => {
                (2 << (2 * window)) * size_of_val(self.point.coordinates().words())
            }
            _ => 0,
        }
    }

    /// Returns the product, in constant time if the multiplier is.
    pub fn mul(&self, scalar: &Scalar) -> Point {
        let Multiplier { curve, plan, .. } = &self.multiplier;
        match &self.table {
            Some(table) => Point::trusted(*curve, table(&scalar.reduce(&curve.data().order))),
            None => self.point.times(*curve, scalar, plan),
        }
    }

    /// Returns the product with each scalar.
    pub fn mul_each(&self, scalars: impl IntoIterator<Item: Borrow<Scalar>>) -> Points {
        let products = scalars.into_iter().map(|scalar| self.mul(scalar.borrow()));
        Points::from_points(self.multiplier.curve, products).expect("they are on this curve")
    }

    /// Counts the field operations of one product, without those of the kept table.
    #[cfg(feature = "counts")]
    pub fn count_vartime(&self, scalar: &Scalar) -> crate::Counts {
        self.multiplier.count(&self.point, scalar, true)
    }
}

impl fmt::Debug for FixedBase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FixedBase({:?}, {})", self.multiplier, self.point)
    }
}
