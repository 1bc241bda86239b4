//! Compiles rational steps into the straight-line program that the engine runs.

use std::collections::BTreeMap;

use endomul_data::{self as data, MAX_REGISTERS, Op};

use super::cost;
use super::step::Step;
use crate::algebra::{Element, Field, Poly};
use crate::emit::{Layout, leak};

/// The registers that hold u and v at the start. Each line fills one more.
const INPUTS: usize = 4;

/// A register, or `None` for the constant 1.
type Value = Option<u8>;

#[derive(Clone, PartialEq)]
enum Line {
    /// An operation without a constant.
    Plain(Op),
    Scaled(u8, Element),
}

/// A map on the fractions u and v, in which no value is computed twice.
#[derive(Clone)]
pub(super) struct Program {
    field: Field,
    lines: Vec<Line>,
    /// The numerator and the denominator of u, then those of v.
    state: [u8; 4],
    /// n^i d^j for the current u = n/d.
    monomials: BTreeMap<(usize, usize), Value>,
}

impl Program {
    /// Returns `None` if the engine has too few registers. With `one_denominator`, u and v start
    /// over the same one.
    pub fn new(steps: &[Step], conjugate: bool, one_denominator: bool) -> Option<Self> {
        let (field, monomials) = (steps[0].u.num.field().clone(), BTreeMap::new());
        let state = [0, 1, 2, if one_denominator { 1 } else { 3 }];
        let mut program = Self { field, lines: Vec::new(), state, monomials };
        if conjugate {
            program.state = state.map(|register| program.plain(Op::Conjugated(register)));
        }
        for step in steps {
            let (u, v) = (cost::normalised(&step.u), cost::normalised(&step.v));
            let sides = [
                (&u.num, u.degree()),
                (&u.den, u.degree()),
                (&v.num, v.degree()),
                (&v.den, v.degree()),
            ];
            if sides.iter().any(|&(_, degree)| degree > cost::MAX_DEGREE) {
                return None;
            }
            let ways = (0..16).map(|factored| program.clone().with_step(sides, factored));
            program = ways.min_by_key(|way| (way.cost(), way.lines.len()))?;
            if INPUTS + program.lines.len() > MAX_REGISTERS {
                return None;
            }
        }
        Some(program)
    }

    /// In products of F_p.
    pub fn cost(&self) -> usize {
        let cost = |line: &Line| match line {
            Line::Plain(Op::Product(..)) => cost::product(&self.field),
            Line::Plain(Op::Square(_)) => self.field.degree(),
            Line::Plain(_) => 0,
            Line::Scaled(_, c) => cost::factor(c),
        };
        self.lines.iter().map(cost).sum()
    }

    pub fn data(&self, layout: &Layout) -> data::Map {
        let op = |line: &Line| match line {
            Line::Plain(op) => *op,
            Line::Scaled(register, c) => Op::Scaled(*register, layout.factor(c)),
        };
        data::Map::Rational { ops: leak(self.lines.iter().map(op)), results: leak(self.state) }
    }

    /// Appends one step. Bit i of `factored` says whether side i takes its common monomial out.
    fn with_step(mut self, sides: [(&Poly, usize); 4], factored: u8) -> Self {
        let [n, d, v_num, v_den] = self.state.map(Some);
        self.monomials = BTreeMap::from([((0, 0), None), ((1, 0), n), ((0, 1), d)]);
        for (i, other) in [(2, v_num), (3, v_den), (0, None), (1, None)] {
            let (side, degree) = sides[i];
            self.state[i] = self.side(side, degree, factored >> i & 1 == 1, other);
        }
        self
    }

    /// Returns `other` times `side`, made homogeneous of `degree`. Not both are constants.
    fn side(&mut self, side: &Poly, degree: usize, factored: bool, other: Value) -> u8 {
        let terms: Vec<_> =
            side.coefficients().iter().enumerate().filter(|(_, c)| !c.is_zero()).collect();
        let (low, high) =
            if factored && terms.len() > 1 { (terms[0].0, side.degree()) } else { (0, degree) };
        if degree == 0 {
            let (register, negative) = self.scaled(other.expect("u is not constant"), terms[0].1);
            return self.signed(register, negative);
        }
        let mut scaled: Vec<_> = terms
            .iter()
            .map(|&(i, c)| {
                let monomial = self.monomial(i - low, high - i).expect("its degree is not 0");
                self.scaled(monomial, c)
            })
            .collect();
        scaled.sort_by_key(|&(_, negative)| negative);
        let first = self.signed(scaled[0].0, scaled[0].1);
        let sum = scaled[1..].iter().fold(first, |sum, &(term, negative)| {
            self.plain(if negative { Op::Difference(sum, term) } else { Op::Sum(sum, term) })
        });
        let common = self.monomial(low, degree - high);
        let factor = self.times(other, common);
        self.times(Some(sum), factor).expect("the sum is a register")
    }

    /// Multiplies by `c` or by its negative, and says which: one product serves both.
    fn scaled(&mut self, register: u8, c: &Element) -> (u8, bool) {
        let negative = (-c).coordinates() < c.coordinates();
        let c = if negative { -c } else { c.clone() };
        (if c.is_one() { register } else { self.push(Line::Scaled(register, c)) }, negative)
    }

    fn signed(&mut self, register: u8, negative: bool) -> u8 {
        if negative { self.push(Line::Scaled(register, self.field.int(-1))) } else { register }
    }

    fn monomial(&mut self, i: usize, j: usize) -> Value {
        if let Some(&known) = self.monomials.get(&(i, j)) {
            return known;
        }
        let known = |&(a, b): &(usize, usize)| {
            a <= i && b <= j && self.monomials.contains_key(&(i - a, j - b))
        };
        let (a, b) = match (i % 2, j % 2) {
            (0, 0) => (i / 2, j / 2),
            (odd, _) => self.monomials.keys().copied().find(known).unwrap_or((odd, 1 - odd)),
        };
        let (left, right) = (self.monomial(a, b), self.monomial(i - a, j - b));
        let product = self.times(left, right);
        self.monomials.insert((i, j), product);
        product
    }

    fn times(&mut self, a: Value, b: Value) -> Value {
        let (Some(a), Some(b)) = (a, b) else { return a.or(b) };
        Some(self.plain(if a == b { Op::Square(a) } else { Op::Product(a.min(b), a.max(b)) }))
    }

    fn plain(&mut self, op: Op) -> u8 {
        self.push(Line::Plain(op))
    }

    /// Returns the register of `line`. A step of degree 7 adds under 128, so the number fits.
    fn push(&mut self, line: Line) -> u8 {
        let index = self.lines.iter().position(|earlier| *earlier == line).unwrap_or_else(|| {
            self.lines.push(line);
            self.lines.len() - 1
        });
        (INPUTS + index) as u8
    }
}

/// The cost of a step on u = n/d, without divisions; `None` if its degree is too high.
pub(super) fn step_cost(step: &Step) -> Option<usize> {
    Program::new(std::slice::from_ref(step), false, false).map(|program| program.cost())
}
