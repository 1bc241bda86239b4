//! Reads an elliptic curve and checks what its file claims.

use endomul_data::Model;
use num_bigint::BigInt;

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
    pub weierstrass: Weierstrass,
    pub subgroup: Subgroup,
    /// The generator on `weierstrass`.
    pub generator: Point,
    /// The generator as the file gives it.
    pub coordinates: Vec<Element>,
}

impl Curve {
    pub fn read(file: &CurveFile) -> Result<Self, Error> {
        file.expect_keys(&["p", "nonresidue", "a", "b"])?;
        let field = file.field()?;
        let weierstrass =
            Weierstrass { a: file.element("a", &field)?, b: file.element("b", &field)? };
        ensure(weierstrass.j().is_some(), "b", "the curve is singular: 4a^3 + 27b^2 = 0")?;
        let coordinates = file.elements("generator", &field, 2)?;
        let generator = (coordinates[0].clone(), coordinates[1].clone());
        ensure(weierstrass.contains(&generator), "generator", "is not on the curve")?;
        let curve = Self { weierstrass, subgroup: Subgroup::read(file)?, generator, coordinates };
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
        let Weierstrass { a, b } = &self.weierstrass;
        Model::Weierstrass { a: layout.factor(a), b: layout.element(b) }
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
