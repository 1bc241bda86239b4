//! Moves a curve to twisted Edwards form (Longa and Sica, section 5).

use num_integer::Integer;

use super::curve::Curve;
use super::edwards::Edwards;
use super::weierstrass::{Point, Weierstrass};
use crate::algebra::Element;
use crate::draft::{Draft, element};
use crate::error::{Error, ensure};
use crate::file::CurveFile;
use crate::subgroup::Subgroup;

/// A twisted Edwards curve, with an isomorphism to it from a Weierstrass curve.
pub(crate) struct Form {
    /// The curve whose [`Edwards::weierstrass`] is the given one.
    unscaled: Edwards,
    /// What x is then multiplied by.
    scale: Element,
}

impl Form {
    /// The form with a = -1 if there is one, or else with the first small a. The error says why
    /// the curve has none.
    pub fn new(curve: &Weierstrass, subgroup: &Subgroup) -> Result<Self, &'static str> {
        if !subgroup.h.is_multiple_of(&4.into()) {
            return Err("the number of points is not a multiple of 4");
        }
        // A Montgomery form needs a point (s, 0) where the slope of the cubic is a square c^2.
        let (field, cubic) = (curve.field(), curve.cubic());
        let mut forms = Vec::new();
        for s in cubic.roots() {
            let offsets = cubic.derivative().at(&s).roots(2);
            forms.extend(offsets.iter().map(|c| Edwards { a: 3 * &s + 2 * c, d: 3 * &s - 2 * c }));
        }
        if forms.is_empty() {
            return Err("it has three points of order 2 and none of order 4, and p = 3 (mod 4); \
                        only a curve isogenous to it has one");
        }
        // Over F_p^2 every integer is a square, so the other class needs some n + i.
        let integers = (1..=8).flat_map(|n| [-n, n]).map(|n| field.int(n));
        let form = integers.chain(field.elements()).find_map(|a| {
            let inverse = a.inverse()?;
            let fitting = forms.iter().filter(|form| (&form.a * &inverse).is_square());
            // A square a and a non-square d make the addition law complete.
            let Edwards { a, d } = fitting.min_by_key(|form| form.d.is_square())?;
            let scale = (a * inverse).sqrt()?;
            Some(Self { unscaled: Edwards { a: a.clone(), d: d.clone() }, scale })
        });
        Ok(form.expect("the a of a form is itself an element"))
    }

    /// The coefficient of x^2.
    pub fn a(&self) -> Element {
        &self.unscaled.a / self.scale.square()
    }

    /// Adds the field and the equation.
    pub fn write(&self, draft: Draft) -> Draft {
        let (a, d) = (self.a(), &self.unscaled.d / self.scale.square());
        draft.field(a.field()).key("a", element(&a)).key("d", element(&d))
    }

    /// The image of a point of odd order.
    fn image(&self, point: &Point) -> [Element; 2] {
        let image = self.unscaled.chart().apply(point);
        let (y, x) = image.expect("only points of order 2 and 4 are poles");
        [x * &self.scale, y]
    }

    /// The isomorphism, as lines of comment.
    fn comments(&self) -> Vec<String> {
        let (c, s) = self.unscaled.shifts();
        let map = "A point (X, Y) of it goes to (k (X - s)/Y, (X - s - c)/(X - s + c)), where";
        let constants = [("s", &s), ("c", &c), ("k", &self.scale)];
        let constants = constants.map(|(name, value)| format!("  {name} = {}", element(value)));
        [map.to_owned()].into_iter().chain(constants).collect()
    }
}

/// Returns the file of the twisted Edwards form of the Weierstrass curve in `text`.
pub fn to_edwards(text: &str) -> Result<String, Error> {
    let file = CurveFile::parse(text)?;
    let model = file.model;
    ensure(model != "edwards", "model", "the curve is in twisted Edwards form already")?;
    let cause = "only a weierstrass curve, over F_p or F_p^2, has a twisted Edwards form";
    ensure(model == "weierstrass", "model", cause)?;
    let Curve { weierstrass, subgroup, generator, .. } = Curve::read(&file)?;
    let form = Form::new(&weierstrass, &subgroup).map_err(|reason| Error {
        key: None,
        cause: format!("the curve has no twisted Edwards form: {reason}"),
    })?;
    let name = file.name()?;
    let origin = format!("The twisted Edwards form of {name:?}, with the image of its generator.");
    let comments = [vec![origin], form.comments()].concat();
    let comments: Vec<_> = comments.iter().map(String::as_str).collect();
    let draft = Draft::new(&comments, &format!("{name}-edwards"), "edwards");
    let image = form.image(&generator);
    let coordinates = image.iter().flat_map(Element::coordinates).cloned();
    Ok(form.write(draft).subgroup(&subgroup).generator(coordinates).text())
}
