//! Chains of additions.

use core::fmt;
use core::ops::Neg;

use endomul_arith::Wiped;

use crate::{Curve, Error, Point};

/// A point in projective coordinates. A chain of additions to it takes one inversion at its end,
/// where [`Point::try_add`] takes one at each step. It is wiped on drop.
///
/// ```
/// use endomul::{Accumulator, Scalar, curves::SECP256K1};
///
/// let g = SECP256K1.generator();
/// let (mut sum, step) = (Accumulator::new(&SECP256K1.identity())?, Accumulator::new(&g)?);
/// for _ in 0..100 {
///     sum.add(&step)?;
/// }
/// assert_eq!(sum.to_point(), g * Scalar::from(100));
/// # Ok::<(), endomul::Error>(())
/// ```
#[derive(Clone)]
pub struct Accumulator {
    curve: Curve,
    /// In the form of the formulas of `curve`, on its backend.
    words: Wiped,
}

impl Accumulator {
    /// Starts at `point`, or fails on a Kummer surface.
    pub fn new(point: &Point) -> Result<Self, Error> {
        let curve = point.curve();
        curve.require_addition()?;
        Ok(Self::on(curve, point))
    }

    fn on(curve: Curve, point: &Point) -> Self {
        curve.context().with(|engine| {
            let mut words = Wiped::zeros(engine.model.point_words());
            engine.import(&mut words, point.coordinates().words());
            Self { curve, words }
        })
    }

    /// Adds `other`, or fails if it is on another curve.
    pub fn add(&mut self, other: &Self) -> Result<(), Error> {
        self.curve.require_same(&other.curve)?;
        let is_foreign = self.curve.backend() != other.curve.backend();
        let moved = is_foreign.then(|| Self::on(self.curve, &other.to_point()));
        let addend = &moved.as_ref().unwrap_or(other).words;
        self.curve.context().with(|engine| engine.group().add_complete(&mut self.words, addend));
        Ok(())
    }

    /// Returns the sum so far.
    pub fn to_point(&self) -> Point {
        let mut point = self.curve.identity();
        self.curve.context().with(|engine| engine.export(&self.words, &mut point.list_mut(), &[0]));
        point
    }
}

impl Neg for Accumulator {
    type Output = Self;

    fn neg(mut self) -> Self {
        self.curve.context().with(|engine| engine.group().neg(&mut self.words));
        self
    }
}

/// Shows no partial sum.
impl fmt::Debug for Accumulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Accumulator({})", self.curve)
    }
}
