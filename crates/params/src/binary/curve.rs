//! Reads and checks y^2 + x y = x^3 + a x^2 + b.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::equation::{Equation, Point};
use super::field::Field;
use crate::claim::{Claim, Sizes};
use crate::error::{Error, ensure};
use crate::evidence::Evidence;
use crate::file::CurveFile;
use crate::subgroup::{NOT_THE_GENERATORS, Subgroup};

pub struct Curve {
    pub field: Field,
    /// log2 of the size of a field that holds a and b.
    pub subfield_bits: u32,
    pub a: BigUint,
    pub b: BigUint,
    pub generator: [BigUint; 2],
    pub subgroup: Subgroup,
    pub evidence: Evidence,
}

impl Curve {
    pub fn read(file: &CurveFile) -> Result<Self, Error> {
        let field = Field::read(file)?;
        let element = |key| field.elements(file, key, 1).map(|mut one| one.remove(0));
        let (a, b) = (element("a")?, element("b")?);
        ensure(!b.is_zero(), "b", "must not be zero: the curve would be singular")?;
        let subfield_bits = read_subfield(file, &field, &a, &b)?;
        let equation = Equation { field: &field, subfield_bits, a, b };
        let multiply = |k: &BigInt, point: &Point| equation.multiply(k, point);
        let claim = Claim::read(file, equation.interval().end())?;
        let read_generator = || {
            let point = field.elements(file, "generator", 2)?.try_into().expect("it has two");
            ensure(equation.defect(&point).is_zero(), "generator", "is not on the curve")?;
            let has_order = multiply(&claim.r, &point).is_none();
            ensure(has_order, "order", NOT_THE_GENERATORS).map(|()| point)
        };
        let given = file.has("generator").then(read_generator).transpose()?;
        let (subgroup, check) = claim.settle(&equation)?;
        let generator =
            given.map_or_else(|| subgroup.first_generator(equation.points(), multiply), Ok)?;
        let (Equation { a, b, .. }, evidence) = (equation, Evidence::new(file, check));
        Ok(Self { field, subfield_bits, a, b, generator, subgroup, evidence })
    }

    /// Whether `image` is `eigenvalue` times the generator.
    pub fn has_eigenvalue(&self, image: Point, eigenvalue: &BigInt) -> bool {
        let Self { field, subfield_bits, a, b, generator, .. } = self;
        let equation =
            Equation { field, subfield_bits: *subfield_bits, a: a.clone(), b: b.clone() };
        equation.multiply(eigenvalue, generator) == Some(image)
    }

    /// If b lies in F_2^d, then d squarings and a change of y map the curve to itself, whatever a
    /// is. With negation, that makes 2m/d cheap automorphisms of the subgroup.
    pub fn automorphisms(&self) -> u32 {
        let degree = self.field.degree;
        let holds_b =
            |&d: &u32| degree.is_multiple_of(d) && self.field.square(&self.b, d) == self.b;
        2 * degree / (1..degree).find(holds_b).unwrap_or(degree)
    }
}

/// The `subfield_bits` of the file, or else those of the smallest field that holds a and b.
fn read_subfield(file: &CurveFile, field: &Field, a: &BigUint, b: &BigUint) -> Result<u32, Error> {
    if field.base.is_some() {
        ensure(!file.has("subfield_bits"), "subfield_bits", "does not go with `extension`")?;
        let advice = "; write any other curve with a modulus of degree 2m, and no `extension`";
        ensure(
            field.trace(a),
            "a",
            &format!("must have the trace 1 on a GLS curve, as [0, 1] has{advice}"),
        )?;
        ensure(
            field.conjugate(b) == *b,
            "b",
            &format!("must lie in F_2^m on a GLS curve{advice}"),
        )?;
        return Ok(field.degree);
    }
    let holds = |bits: u32, value: &BigUint| field.square(value, bits) == *value;
    let divides = |bits: &u32| field.degree.is_multiple_of(*bits);
    if !file.has("subfield_bits") {
        let least = (1..field.degree).filter(divides).find(|&d| holds(d, a) && holds(d, b));
        return Ok(least.unwrap_or(field.degree));
    }
    let bits = u32::try_from(file.integer("subfield_bits")?).ok().filter(divides);
    let bits = bits.ok_or_else(|| Error::key("subfield_bits", "must divide the degree"))?;
    for (key, value) in [("a", a), ("b", b)] {
        ensure(holds(bits, value), key, "is not in the subfield that `subfield_bits` names")?;
    }
    Ok(bits)
}
