//! Reads an elliptic curve and checks what its file claims.

use std::ops::RangeInclusive;

use endomul_data::{Encoding, Model};
use num_bigint::BigInt;

use super::edwards::Edwards;
use super::weierstrass::{Point, Weierstrass};
use crate::algebra::{Element, Field};
use crate::claim::{Claim, Dice, Sizes, hasse_interval, sample_with_twist};
use crate::cm::Cm;
use crate::emit::Layout;
use crate::error::{Error, ensure};
use crate::evidence::{CofactorCheck, Evidence};
use crate::file::CurveFile;
use crate::subgroup::{NOT_THE_GENERATORS, Subgroup};

/// A checked curve.
pub(super) struct Curve {
    /// The model of the file, if it is not `weierstrass`.
    pub edwards: Option<Edwards>,
    pub weierstrass: Weierstrass,
    pub subgroup: Subgroup,
    /// The generator on `weierstrass`.
    pub generator: Point,
    /// The generator in the model of the file.
    pub coordinates: Vec<Element>,
    pub evidence: Evidence,
}

impl Curve {
    pub fn read(file: &CurveFile) -> Result<Self, Error> {
        let is_edwards = file.model == "edwards";
        let key = if is_edwards { "d" } else { "b" };
        let field = file.field()?;
        let (a, second) = (file.element("a", &field)?, file.element(key, &field)?);
        let (edwards, weierstrass) = if is_edwards {
            let edwards = Edwards { a, d: second };
            ensure(edwards.is_smooth(), key, "the curve is singular: a d (a - d) = 0")?;
            let weierstrass = edwards.weierstrass();
            (Some(edwards), weierstrass)
        } else {
            let weierstrass = Weierstrass { a, b: second };
            ensure(weierstrass.j().is_some(), key, "the curve is singular: 4a^3 + 27b^2 = 0")?;
            (None, weierstrass)
        };
        let claim = Claim::read(file, weierstrass.interval().end())?;
        let multiply = |k: &BigInt, point: &Point| weierstrass.multiply(k, point);
        let given = file.has("generator");
        let given =
            given.then(|| read_generator(file, edwards.as_ref(), &weierstrass)).transpose()?;
        let has_order = given.as_ref().is_none_or(|point| multiply(&claim.r, point).is_none());
        ensure(has_order, "order", NOT_THE_GENERATORS)?;
        let (subgroup, check) = claim.settle(&weierstrass)?;
        let generator = match (given, &edwards) {
            (Some(point), _) => point,
            (None, Some(e)) => {
                subgroup.first_generator(e.points().filter_map(|point| e.lift(point)), multiply)?
            }
            (None, None) => subgroup.first_generator(weierstrass.points(), multiply)?,
        };
        let coordinates = match &edwards {
            Some(e) => {
                let (y, x) = e.chart().apply(&generator).expect("no pole has odd order");
                vec![x, y]
            }
            None => vec![generator.0.clone(), generator.1.clone()],
        };
        let evidence = Evidence::new(file, check);
        Ok(Self { edwards, weierstrass, subgroup, generator, coordinates, evidence })
    }

    pub fn field(&self) -> &Field {
        self.weierstrass.field()
    }

    /// The trace of the Frobenius map of the curve's field.
    pub fn trace(&self) -> BigInt {
        self.field().size() + 1 - self.subgroup.group_order()
    }

    pub fn model_data(&self, layout: &Layout) -> Model {
        match (&self.edwards, &self.weierstrass) {
            (Some(Edwards { a, d }), _) => {
                Model::Edwards { a: layout.factor(a), d: layout.element(d) }
            }
            (None, Weierstrass { a, b }) => {
                Model::Weierstrass { a: layout.factor(a), b: layout.element(b) }
            }
        }
    }

    /// Refuses an encoding that would give two points the same bytes.
    pub fn check_encoding(&self, encoding: Encoding) -> Result<(), Error> {
        let needed = match encoding {
            Encoding::Sec1 | Encoding::Tagged | Encoding::Gnark | Encoding::Crrl => 0,
            Encoding::Pasta | Encoding::Arkworks | Encoding::FourQ | Encoding::Rfc8032 => 1,
            Encoding::Zcash => 3,
        };
        let bits = self.field().p().bits();
        let spare = bits.next_multiple_of(8) - bits;
        let cause =
            format!("needs {needed} of the top byte's bits for flags, and p leaves {spare}");
        ensure(spare >= needed, "encoding", &cause)?;
        if encoding == Encoding::Pasta
            && let Some(y) = self.weierstrass.b.sqrt()
        {
            let multiple = self.weierstrass.multiply(&self.subgroup.r, &(self.field().int(0), y));
            let cause = "writes the identity as x = 0, which a point of this subgroup has too";
            ensure(multiple.is_some(), "encoding", cause)?;
        }
        Ok(())
    }
}

/// The generator that the file gives, on the Weierstrass model.
fn read_generator(
    file: &CurveFile,
    edwards: Option<&Edwards>,
    weierstrass: &Weierstrass,
) -> Result<Point, Error> {
    let coordinates = file.elements("generator", weierstrass.field(), 2)?;
    let point = (coordinates[0].clone(), coordinates[1].clone());
    let is_on = edwards.map_or_else(|| weierstrass.contains(&point), |e| e.contains(&point));
    ensure(is_on, "generator", "is not on the curve")?;
    match edwards {
        Some(e) => e.lift(point).ok_or_else(|| Error::key("generator", "has order 1 or 2")),
        None => Ok(point),
    }
}

impl Sizes for Weierstrass {
    fn interval(&self) -> RangeInclusive<BigInt> {
        hasse_interval(&self.field().size())
    }

    fn shortlist(&self) -> Option<(Vec<BigInt>, CofactorCheck)> {
        let cm = Cm::of(&self.j()?)?;
        Some((cm.group_orders(self.field()), CofactorCheck::CmOrders(cm.discriminant)))
    }

    fn sample(&self, size: &BigInt) -> Option<usize> {
        let Self { a, b } = self;
        let mut dice = Dice::new([size].into_iter().chain(a.coordinates()).chain(b.coordinates()));
        sample_with_twist(&self.field().size(), size, || {
            // Twisting by d = f(x) puts (d x, d^2) on the curve, with no square root.
            let x = dice.element(self.field());
            let d = Some(self.cubic().at(&x)).filter(|d| !d.is_zero())?;
            let twist = Self { a: a * d.square(), b: b * d.cube() };
            let point = (x * &d, d.square());
            Some((move |k: &BigInt| twist.multiply(k, &point).is_none(), !d.is_square()))
        })
    }
}
