//! Rewrites an endomorphism for the engine: in the model of the file, with few products.

use endomul_data as data;

use super::chart::charts;
use super::cost;
use super::curve::Curve;
use super::isogeny::Chain;
use super::program::{Program, step_cost};
use super::step::Step;
use crate::algebra::Element;
use crate::emit::Layout;

/// An endomorphism in the coordinates of the curve file.
#[derive(Clone)]
pub(super) struct Map {
    /// Whether it starts with the p-th power.
    pub conjugate: bool,
    /// See [`cost`].
    pub cost: usize,
    /// What follows the p-th power.
    pub steps: Vec<Step>,
    form: Form,
}

#[derive(Clone)]
enum Form {
    Scaling { x: Element, y: Element },
    Rational(Program),
}

impl Map {
    /// Returns `None` if a step has a higher degree than the engine takes.
    pub fn new(curve: &Curve, chain: &Chain) -> Option<Self> {
        Self::from_steps(curve, chain.conjugate, merged(charted(curve, chain)?))
    }

    /// This map, then negation.
    pub fn negated(&self, curve: &Curve) -> Option<Self> {
        let (mut steps, field) = (self.steps.clone(), curve.field());
        let last = steps.pop()?.then(&Step::diagonal(&field.int(1), &field.int(-1)));
        Self::from_steps(curve, self.conjugate, [steps, vec![last]].concat())
    }

    fn from_steps(curve: &Curve, conjugate: bool, steps: Vec<Step>) -> Option<Self> {
        let diagonal = if let [step] = &steps[..] { step.as_diagonal() } else { None };
        let form = match (diagonal, &curve.edwards) {
            (Some((x, y)), None) => Form::Scaling { x, y },
            (Some((y, x)), Some(_)) if y.is_one() => Form::Scaling { x, y },
            _ => Form::Rational(Program::new(&steps, conjugate, curve.edwards.is_some())?),
        };
        let cost = match &form {
            Form::Scaling { x, y } => cost::factor(x) + cost::factor(y),
            Form::Rational(program) => program.cost(),
        };
        Some(Self { conjugate, cost, steps, form })
    }

    /// The factors of x and y, if the map has nothing else.
    pub fn as_scaling(&self) -> Option<(&Element, &Element)> {
        match &self.form {
            Form::Scaling { x, y } => Some((x, y)),
            Form::Rational(_) => None,
        }
    }

    pub fn data(&self, layout: &Layout) -> data::Map {
        let conjugate = self.conjugate;
        match &self.form {
            Form::Scaling { x, y } => {
                data::Map::Scaling { conjugate, x: layout.factor(x), y: layout.factor(y) }
            }
            Form::Rational(program) => program.data(layout),
        }
    }
}

/// One step per isogeny, with the changes of model folded in. Each curve on the way gets the
/// chart that is cheapest to reach, or for the last one, to reach and to leave.
fn charted(curve: &Curve, chain: &Chain) -> Option<Vec<Step>> {
    let model = curve.edwards.as_ref().map_or_else(|| Step::identity(curve.field()), |e| e.chart());
    let (last, inner) = chain.links.split_last()?;
    let home = last.step.then(&model);
    let mut chart = if chain.conjugate { model.conjugate() } else { model };
    let mut steps = Vec::new();
    for (index, link) in inner.iter().enumerate() {
        let arrival = chart.inverse().then(&link.step);
        let options = charts(&link.target).into_iter().filter_map(|chart| {
            // Rescaling v makes both sides of its factor monic.
            let v = arrival.then(&chart).v;
            let rescale =
                Step::diagonal(&curve.field().int(1), &(v.den.leading() / v.num.leading()));
            let chart = chart.then(&rescale);
            let is_last = index + 1 == inner.len();
            let leaving = if is_last { step_cost(&chart.inverse().then(&home))? } else { 0 };
            Some((step_cost(&arrival.then(&chart))? + leaving, chart))
        });
        chart = options.min_by_key(|(cost, _)| *cost)?.1;
        steps.push(arrival.then(&chart));
    }
    steps.push(chart.inverse().then(&home));
    Some(steps)
}

/// Joins neighbours wherever that costs no more.
fn merged(steps: Vec<Step>) -> Vec<Step> {
    let mut merged: Vec<Step> = Vec::new();
    for step in steps {
        let joined = merged.last().and_then(|last| {
            let joined = last.then(&step);
            (step_cost(&joined)? <= step_cost(last)? + step_cost(&step)?).then_some(joined)
        });
        merged.truncate(merged.len() - usize::from(joined.is_some()));
        merged.push(joined.unwrap_or(step));
    }
    merged
}
