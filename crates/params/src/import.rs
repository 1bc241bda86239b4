//! Turns the parameters that other tools write into a curve file. The command reads their formats.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::algebra::{Element, Field};
use crate::binary::equation::Equation as BinaryEquation;
use crate::draft::{Draft, element, hex, list, quoted};
use crate::error::{Error, ensure};
use crate::file::CurveFile;
use crate::{binary, derive, emit};

/// The coefficients of a field element, the constant first. Over F_2^m it is one integer of bits.
pub type Number = Vec<BigInt>;

/// A curve, as yet unchecked.
pub struct Parameters {
    /// Its name.
    pub name: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// The field of its coordinates.
    pub field: Base,
    /// Its equation.
    pub form: Form,
    /// The two constants of that equation.
    pub constants: [Number; 2],
    /// Its generator, if one is given.
    pub generator: Option<Generator>,
    /// The order of the subgroup.
    pub order: BigInt,
    /// The cofactor, if it is given.
    pub cofactor: Option<BigInt>,
}

/// A finite field.
pub enum Base {
    /// F_p.
    Prime(BigInt),
    /// F_p(i), by p and i^2.
    Quadratic(BigInt, BigInt),
    /// F_2^m, by the exponents of its modulus.
    Binary(Vec<u32>),
}

/// An equation with two constants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// y^2 = x^3 + a x + b, or over F_2^m, y^2 + x y = x^3 + a x^2 + b.
    Weierstrass,
    /// a x^2 + y^2 = 1 + d x^2 y^2.
    TwistedEdwards,
    /// x^2 + y^2 = c^2 (1 + d x^2 y^2).
    Edwards,
    /// b y^2 = x^3 + a x^2 + x.
    Montgomery,
}

/// A point.
pub enum Generator {
    /// x and y.
    Affine([Number; 2]),
    /// x, and the bit of SEC 1's compressed form.
    Compressed(BigInt, bool),
}

const NO_POINT: &str = "is not on the curve";

impl Parameters {
    /// Returns a curve file that has passed every check, and states every key.
    pub fn to_file(&self) -> Result<String, Error> {
        let (draft, generator) = match &self.field {
            Base::Prime(p) => self.odd(p, None)?,
            Base::Quadratic(p, square) => self.odd(p, Some(square))?,
            Base::Binary(exponents) => self.binary(exponents)?,
        };
        let draft = draft.key("order", hex(&self.order));
        let complete = |cofactor: Option<BigInt>, generator: Option<Vec<BigInt>>| {
            let draft = cofactor
                .iter()
                .fold(draft.clone(), |it, h| it.key("cofactor", quoted(&h.to_string())));
            generator.into_iter().fold(draft, Draft::generator).text()
        };
        let data = derive(&complete(self.cofactor.clone(), generator))?.data;
        let cofactor = crate::algebra::integer::from_limbs(data.cofactor);
        Ok(complete(Some(cofactor), Some(emit::generator(&data))))
    }

    fn start(&self, model: &str, comments: &[String]) -> Draft {
        let comments =
            ["Written by `endomul import`."].into_iter().chain(comments.iter().map(|line| &**line));
        let draft = Draft::new(&Vec::from_iter(comments), &self.name, model);
        match &self.aliases[..] {
            [] => draft,
            aliases => draft.key("aliases", list(aliases.iter().map(|alias| quoted(alias)))),
        }
    }

    fn odd(
        &self,
        p: &BigInt,
        square: Option<&BigInt>,
    ) -> Result<(Draft, Option<Vec<BigInt>>), Error> {
        let bare = self.start("weierstrass", &[]).key("p", hex(p));
        let bare = square.iter().fold(bare, |draft, n| draft.key("nonresidue", hex(n)));
        let field = &CurveFile::parse(&bare.text())?.field()?;
        let keys = match self.form {
            Form::TwistedEdwards => ["a", "d"],
            Form::Edwards => ["c", "d"],
            _ => ["a", "b"],
        };
        let (a, b) =
            (read(field, keys[0], &self.constants[0])?, read(field, keys[1], &self.constants[1])?);
        let point = match &self.generator {
            None => None,
            Some(Generator::Affine([x, y])) => {
                Some([read(field, "generator", x)?, read(field, "generator", y)?])
            }
            Some(Generator::Compressed(x, is_odd)) => {
                let x = read(field, "generator", std::slice::from_ref(x))?;
                let y = (x.cube() + &a * &x + &b)
                    .sqrt()
                    .ok_or_else(|| Error::key("generator", NO_POINT))?;
                Some([x, if y.coordinates()[0].is_odd() == *is_odd { y } else { -y }])
            }
        };
        let inverse =
            |key, x: &Element| x.inverse().ok_or_else(|| Error::key(key, "must not be zero"));
        let stated = || {
            [format!("  {} = {}", keys[0], element(&a)), format!("  {} = {}", keys[1], element(&b))]
        };
        let (model, comments, constants, point) = match self.form {
            Form::Weierstrass => ("weierstrass", Vec::new(), [a, b], point),
            Form::TwistedEdwards => ("edwards", Vec::new(), [a, b], point),
            Form::Edwards => {
                let scale = inverse("c", &a)?;
                let map =
                    "A point (X, Y) of X^2 + Y^2 = c^2 (1 + d X^2 Y^2) goes to (X/c, Y/c), where";
                let comments = if a.is_one() {
                    Vec::new()
                } else {
                    [&[map.to_owned()][..], &stated()].concat()
                };
                (
                    "edwards",
                    comments,
                    [field.int(1), b * a.square().square()],
                    point.map(|p| p.map(|c| c * &scale)),
                )
            }
            Form::Montgomery => {
                let (scale, shift) = (inverse("b", &b)?, &a / field.int(3));
                let map = [
                    "The Weierstrass form of the Montgomery curve b v^2 = u^3 + a u^2 + u.",
                    "A point (u, v) of it goes to ((u + a/3)/b, v/b), where",
                ];
                let linear = (field.int(1) - &a * &shift) * scale.square();
                let constant = (shift.cube() * field.int(2) - &shift) * scale.cube();
                let point = point.map(|[u, v]| [(u + &shift) * &scale, v * &scale]);
                (
                    "weierstrass",
                    [map.map(String::from), stated()].concat(),
                    [linear, constant],
                    point,
                )
            }
        };
        let draft = self.start(model, &comments).field(field).key("a", element(&constants[0]));
        let draft = draft.key(if model == "edwards" { "d" } else { "b" }, element(&constants[1]));
        Ok((
            draft,
            point.map(|point| point.iter().flat_map(Element::coordinates).cloned().collect()),
        ))
    }

    fn binary(&self, exponents: &[u32]) -> Result<(Draft, Option<Vec<BigInt>>), Error> {
        ensure(self.form == Form::Weierstrass, "form", "must be Weierstrass over a binary field")?;
        let mut exponents = exponents.to_vec();
        exponents.sort_by(|a, b| b.cmp(a));
        let field = &binary::field::Field::new(&exponents)?;
        let bits = |key, number: &[BigInt]| -> Result<BigUint, Error> {
            let bits = number
                .iter()
                .enumerate()
                .try_fold(BigUint::ZERO, |sum, (i, c)| Some(sum ^ c.to_biguint()? << i));
            let bits = bits.filter(|bits| bits.bits() <= field.degree.into());
            bits.ok_or_else(|| Error::key(key, "must lie between 0 and 2^m - 1"))
        };
        let (a, b) = (bits("a", &self.constants[0])?, bits("b", &self.constants[1])?);
        let equation = BinaryEquation { field, subfield_bits: field.degree, a, b };
        let point = match &self.generator {
            None => None,
            Some(Generator::Affine([x, y])) => Some([bits("generator", x)?, bits("generator", y)?]),
            Some(Generator::Compressed(x, is_odd)) => {
                let x = bits("generator", std::slice::from_ref(x))?;
                let both =
                    equation.ordinates(&x).ok_or_else(|| Error::key("generator", NO_POINT))?;
                Some([x, both[usize::from(*is_odd)].clone()])
            }
        };
        let draft = (self.start("binary", &[]))
            .key("modulus", list(exponents.iter().map(u32::to_string)))
            .key("a", hex(&equation.a.into()))
            .key("b", hex(&equation.b.into()));
        Ok((draft, point.map(|point| point.map(BigInt::from).into())))
    }
}

fn read(field: &Field, key: &str, number: &[BigInt]) -> Result<Element, Error> {
    ensure(number.len() <= field.degree(), key, "has more coefficients than the field's degree")?;
    let is_in_range = number.iter().all(|c| c.magnitude() < field.p().magnitude());
    ensure(is_in_range, key, "must lie between -p and p")?;
    let mut coordinates = number.to_vec();
    coordinates.resize(field.degree(), BigInt::ZERO);
    Ok(field.element(&coordinates))
}
