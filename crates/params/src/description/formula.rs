//! Maps as text that a person can read and a computer algebra system can evaluate.

use num_bigint::BigInt;
use num_traits::Zero;

use crate::algebra::{Element, Fraction, Poly, integer::nearest_zero};

/// Integers of up to so many bits stand in a formula. Longer ones get a name.
const INLINE_BITS: u64 = 16;

/// A map of the curve, in the coordinates of its file.
#[derive(Clone, Debug)]
pub struct Endomorphism {
    /// `phi` or `psi`.
    pub name: &'static str,
    /// Substitutions such as `(x, y) -> (beta*x, y)`, to apply in order.
    pub steps: Vec<String>,
    /// The constants that the steps name.
    pub constants: Vec<Constant>,
    /// The polynomial that the map is a root of, as an equation.
    pub relation: String,
    /// What it multiplies the subgroup by.
    pub eigenvalue: BigInt,
}

/// An element of the curve's field.
#[derive(Clone, Debug)]
pub struct Constant {
    /// An identifier in lower case.
    pub name: String,
    /// Its coordinates over F_p, as plain integers.
    pub coordinates: Vec<BigInt>,
}

impl Constant {
    /// The value, as `c0` or `c0 + c1*i`.
    pub fn value(&self) -> String {
        match &self.coordinates[..] {
            [c0, c1] if !c1.is_zero() => format!("{c0:#x} + {c1:#x}*i"),
            coordinates => format!("{:#x}", coordinates[0]),
        }
    }
}

impl Endomorphism {
    /// The steps, then the constants and the eigenvalue.
    pub(crate) fn lines(&self) -> Vec<String> {
        let step =
            |(index, step)| format!("{}: {step}", if index == 0 { self.name } else { "then" });
        let constants = self.constants.iter().map(|c| format!("  {} = {}", c.name, c.value()));
        let action =
            [format!("  eigenvalue = {:#x}", self.eigenvalue), format!("  {}", self.relation)];
        let poles = "  A denominator may vanish at the identity, which the map fixes.".to_owned();
        let poles = self.steps.iter().any(|step| step.contains('/')).then_some(poles);
        self.steps
            .iter()
            .enumerate()
            .map(step)
            .chain(constants)
            .chain(action)
            .chain(poles)
            .collect()
    }
}

/// `x` as an integer of either sign, if it is a short one.
fn small(x: &Element) -> Option<BigInt> {
    let nearest = nearest_zero(x.in_base()?, x.field().p());
    (nearest.bits() <= INLINE_BITS).then_some(nearest)
}

pub(super) fn literal(x: &Element) -> String {
    let long = || Constant { name: String::new(), coordinates: x.coordinates().into() }.value();
    small(x).map_or_else(long, |n| n.to_string())
}

pub(super) fn power(variable: &str, exponent: usize) -> String {
    match exponent {
        0 => "1".to_owned(),
        1 => variable.to_owned(),
        _ => format!("{variable}^{exponent}"),
    }
}

fn product(left: &str, right: &str) -> String {
    match (left, right) {
        (only, "1") | ("1", only) => only.to_owned(),
        ("-1", _) => format!("-{right}"),
        _ => format!("{left}*{right}"),
    }
}

pub(super) fn sum(terms: impl Iterator<Item = String>) -> String {
    terms.collect::<Vec<_>>().join(" + ").replace("+ -", "- ")
}

/// Writes one map, and collects its constants.
pub(crate) struct Formula {
    name: &'static str,
    variables: &'static [&'static str],
    steps: Vec<String>,
    constants: Vec<Constant>,
}

impl Formula {
    /// Starts a map of the coordinates `variables`, with the p-th power if `conjugate`.
    pub fn new(name: &'static str, variables: &'static [&'static str], conjugate: bool) -> Self {
        let mut formula = Self { name, variables, steps: Vec::new(), constants: Vec::new() };
        if conjugate {
            formula.raise("p");
        }
        formula
    }

    /// Adds the step that raises each coordinate to a power.
    pub fn raise(&mut self, exponent: &str) {
        self.step(&Vec::from_iter(self.variables.iter().map(|v| format!("{v}^{exponent}"))));
    }

    /// Adds the step that multiplies each coordinate by its factor.
    pub fn scale(&mut self, factors: &[Element]) {
        let variables = self.variables.iter().copied();
        let scaled = |(factor, variable)| product(&self.constant(factor), variable);
        let images = Vec::from_iter(factors.iter().zip(variables).map(scaled));
        self.step(&images);
    }

    /// Adds the step that gives each coordinate its image.
    pub fn step(&mut self, images: &[String]) {
        self.steps.push(format!("({}) -> ({})", self.variables.join(", "), images.join(", ")));
    }

    /// Gives `value` the name by which the literature knows it.
    pub fn define(&mut self, name: &str, value: &Element) {
        self.constants
            .push(Constant { name: name.into(), coordinates: value.coordinates().into() });
    }

    /// `factor` times `fraction` of `variable`.
    pub fn fraction(&mut self, factor: &str, fraction: &Fraction, variable: &str) -> String {
        let scale = fraction.den.field().int(1) / fraction.den.leading();
        let [num, den] = [&fraction.num, &fraction.den].map(|side| {
            let text = self.polynomial(&side.scale(&scale), variable);
            if text.contains([' ', '-']) { format!("({text})") } else { text }
        });
        let is_constant = fraction.num.degree() == 0;
        let num = if is_constant { product(&num, factor) } else { product(factor, &num) };
        if den == "1" { num } else { format!("{num}/{den}") }
    }

    /// Ends the map. `relation` is its polynomial, the constant term first.
    pub fn finish(self, relation: &[i64], eigenvalue: &BigInt) -> Endomorphism {
        let Self { name, steps, constants, .. } = self;
        let terms = relation.iter().enumerate().rev().filter(|(_, c)| **c != 0);
        let relation = sum(terms.map(|(j, c)| product(&c.to_string(), &power(name, j)))) + " = 0";
        Endomorphism { name, steps, constants, relation, eigenvalue: eigenvalue.clone() }
    }

    fn polynomial(&mut self, poly: &Poly, variable: &str) -> String {
        let terms = poly.coefficients().iter().enumerate().rev().filter(|(_, c)| !c.is_zero());
        sum(terms.map(|(j, c)| product(&self.constant(c), &power(variable, j))))
    }

    fn constant(&mut self, value: &Element) -> String {
        if let Some(known) = self.constants.iter().find(|c| c.coordinates == value.coordinates()) {
            return known.name.clone();
        }
        small(value).map(|n| n.to_string()).unwrap_or_else(|| {
            let name = format!("{}_{}", self.name, self.constants.len() + 1);
            self.define(&name, value);
            name
        })
    }
}
