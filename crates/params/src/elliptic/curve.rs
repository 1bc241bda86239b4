//! Reads an elliptic curve and checks what its file claims.

use endomul_data::Model;
use num_bigint::BigInt;

use super::edwards::Edwards;
use super::weierstrass::{Point, Weierstrass};
use crate::algebra::{Element, Field};
use crate::emit::Layout;
use crate::error::{Error, ensure};
use crate::file::CurveFile;
use crate::subgroup::Subgroup;

/// How many points test a cofactor that Hasse's bound leaves open.
const COFACTOR_TRIALS: usize = 3;

/// A checked curve.
pub(super) struct Curve {
    /// The model of the file, if it is not `weierstrass`.
    pub edwards: Option<Edwards>,
    pub weierstrass: Weierstrass,
    pub subgroup: Subgroup,
    /// The generator on `weierstrass`.
    pub generator: Point,
    /// The generator as the file gives it.
    pub coordinates: Vec<Element>,
}

impl Curve {
    pub fn read(file: &CurveFile) -> Result<Self, Error> {
        let is_edwards = file.string("model")? == "edwards";
        let key = if is_edwards { "d" } else { "b" };
        file.expect_keys(&["p", "nonresidue", "a", key])?;
        let field = file.field()?;
        let (a, second) = (file.element("a", &field)?, file.element(key, &field)?);
        let coordinates = file.elements("generator", &field, 2)?;
        let point = (coordinates[0].clone(), coordinates[1].clone());
        let (edwards, weierstrass, generator) = if is_edwards {
            let edwards = Edwards { a, d: second };
            ensure(edwards.is_smooth(), key, "the curve is singular: a d (a - d) = 0")?;
            ensure(edwards.contains(&point), "generator", "is not on the curve")?;
            ensure(!point.0.is_zero(), "generator", "has order 1 or 2")?;
            let generator = edwards.chart().inverse().apply(&(point.1, point.0));
            let weierstrass = edwards.weierstrass();
            (Some(edwards), weierstrass, generator.expect("the only pole has x = 0"))
        } else {
            let weierstrass = Weierstrass { a, b: second };
            ensure(weierstrass.j().is_some(), key, "the curve is singular: 4a^3 + 27b^2 = 0")?;
            ensure(weierstrass.contains(&point), "generator", "is not on the curve")?;
            (None, weierstrass, point)
        };
        let subgroup = Subgroup::read(file)?;
        let curve = Self { edwards, weierstrass, subgroup, generator, coordinates };
        curve.check_orders()?;
        Ok(curve)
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

    fn check_orders(&self) -> Result<(), Error> {
        let (r, q) = (&self.subgroup.r, self.field().size());
        let kills = |k: &BigInt, point: &Point| self.weierstrass.multiply(k, point).is_none();
        ensure(kills(r, &self.generator), "order", "is not the order of the generator")?;
        let cause = "order times cofactor is outside Hasse's interval";
        ensure(self.trace().pow(2) <= &q * 4u8, "cofactor", cause)?;
        // The interval is 4 sqrt(q) wide, so a larger r has no other multiple in it.
        let trials = if r.pow(2) > q * 16u8 { 0 } else { COFACTOR_TRIALS };
        let order = self.subgroup.group_order();
        let holds = self.weierstrass.points().take(trials).all(|point| kills(&order, &point));
        ensure(holds, "cofactor", "order times cofactor is not the number of points")
    }
}
