//! The constants of RFC 9380's maps from the field to a curve.

use endomul_data::Mapping;
use num_bigint::BigInt;
use num_traits::Zero;

use super::curve::Curve;
use super::edwards::Edwards;
use super::isogeny::with_kernel;
use super::step::Step;
use super::weierstrass::Weierstrass;
use crate::algebra::{Element, Field, Fraction, Poly};
use crate::emit::{Layout, leak};
use crate::error::{Error, ensure};
use crate::file::CurveFile;

/// How far the search for Z counts. More than a third of all elements fit.
const MAX_COUNTER: i64 = 256;
/// The highest degree of a kernel's polynomial.
const MAX_KERNEL: usize = 32;

/// A map onto y^2 = `cubic`, and the `chart` from there to the curve of the file.
pub(super) struct Found {
    pub cubic: Poly,
    pub nonsquare: Element,
    pub mapping: Mapping,
    pub chart: Option<Step>,
}

/// The map of a derived suite. Elligator 2 needs a Montgomery form whose J is not zero.
pub(super) fn usual(curve: &Curve) -> &'static str {
    match &curve.edwards {
        Some(Edwards { a, d }) if !(a + d).is_zero() => "ELL2",
        _ => "SVDW",
    }
}

/// Returns `None` if the file has no Z, and none is found.
pub(super) fn derive(
    file: &CurveFile,
    curve: &Curve,
    map: &str,
    layout: &Layout,
) -> Result<Option<Found>, Error> {
    let field = curve.field();
    let element = |key| file.has(key).then(|| file.element(key, field)).transpose();
    let (z, scale) = (element("hash_z")?, element("hash_scale")?.unwrap_or(field.int(1)));
    ensure(!scale.is_zero(), "hash_scale", "is zero")?;
    let has_isogeny = map == "SSWU" && file.has("hash_curve");
    for (key, is_used) in [
        ("hash_curve", has_isogeny),
        ("hash_kernel", has_isogeny),
        ("hash_scale", has_isogeny || map == "ELL2"),
    ] {
        let cause = format!("has no use in the map {map} as the file has it");
        ensure(is_used || !file.has(key), key, &cause)?;
    }
    let chart = curve.edwards.as_ref().map(Edwards::chart);
    match (map, &curve.edwards) {
        ("SVDW", _) => {
            let fitting = |z: &Element| svdw(&curve.weierstrass, z, layout);
            let found = match &z {
                Some(z) => Some(fitting(z).ok_or_else(|| unfit("6.6.1"))?),
                None => counting(field.int(1)).chain(candidates(field)).find_map(|z| fitting(&z)),
            };
            Ok(found.map(|found| Found { chart, ..found }))
        }
        ("ELL2", Some(edwards)) if usual(curve) == map => {
            let z = z.unwrap_or_else(|| nonsquare(field));
            if z.is_square() {
                Err(unfit("6.7.1"))
            } else {
                Ok(Some(elligator(edwards, z, &scale)))
            }
        }
        ("ELL2", _) => Err(Error::key("hash_suite", "ELL2 is for Edwards curves with a + d not 0")),
        _ => {
            let z = z.ok_or_else(|| Error::key("hash_z", "missing; the map SSWU needs it"))?;
            if !has_isogeny {
                return Ok(Some(Found { chart, ..swu(&curve.weierstrass, z, layout)? }));
            }
            let (source, step) = isogeny(file, &curve.weierstrass, &scale)?;
            Ok(Some(Found { chart: Some(step), ..swu(&source, z, layout)? }))
        }
    }
}

fn unfit(section: &str) -> Error {
    Error::key("hash_z", format!("does not meet the conditions of RFC 9380, section {section}"))
}

/// `start`, its negative, `start` + 1, its negative and so on, as appendix H tries them.
fn counting(start: Element) -> impl Iterator<Item = Element> {
    (0..MAX_COUNTER).map(move |n| &start + start.field().int(n)).flat_map(|z| [z.clone(), -z])
}

/// The same, from the generator of the field: 1, or i.
fn candidates(field: &Field) -> impl Iterator<Item = Element> {
    let mut coordinates = vec![BigInt::ZERO; field.degree() - 1];
    coordinates.push(1.into());
    counting(field.element(&coordinates))
}

/// The Z of appendix H.3.
fn nonsquare(field: &Field) -> Element {
    let mut all = candidates(field).chain(field.elements());
    all.find(|z| !z.is_square()).expect("half of the field is not square")
}

/// The root whose sgn0 is 0.
fn even_root(x: &Element) -> Option<Element> {
    let root = x.sqrt()?;
    let is_odd = root.coordinates().iter().find(|c| !c.is_zero()).is_some_and(|c| c.bit(0));
    Some(if is_odd { -root } else { root })
}

fn svdw(curve: &Weierstrass, z: &Element, layout: &Layout) -> Option<Found> {
    let (field, cubic) = (curve.field(), curve.cubic());
    let (c1, c2, h) = (cubic.at(z), -z / field.int(2), 3 * z.square() + 4 * &curve.a);
    let c4 = Some(-4 * &c1 * h.inverse()?).filter(|c4| !c4.is_zero())?;
    let (c3, nonsquare) = (even_root(&(-&c1 * h))?, nonsquare(field));
    let exception = c1.sqrt().or_else(|| cubic.at(&c2).is_square().then(|| field.int(0)))?;
    let mapping = Mapping::Svdw {
        z: layout.element(z),
        third_root: layout.element(&(c4.sqrt()?.cube() / (&nonsquare * &c1))),
        constants: leak([c1, c2, c3, c4].map(|c| layout.element(&c))),
        exception: layout.element(&exception),
    };
    Some(Found { cubic, nonsquare, mapping, chart: None })
}

fn swu(curve: &Weierstrass, z: Element, layout: &Layout) -> Result<Found, Error> {
    let (Weierstrass { a, b }, cubic) = (curve, curve.cubic());
    let cause = "SSWU needs a curve with a b not 0: give an isogenous one as `hash_curve`";
    ensure(!(a * b).is_zero(), "hash_suite", cause)?;
    let is_fit = !z.is_square() && !(-&z).is_one() && cubic.at(&(b / (&z * a))).is_square();
    if !is_fit {
        return Err(unfit("6.6.2"));
    }
    let [factor, exception] = [-b / a, b / (&z * a)].map(|c| layout.element(&c));
    Ok(Found { cubic, nonsquare: z, mapping: Mapping::Swu { factor, exception }, chart: None })
}

/// The curve `hash_curve`, and the isogeny from it to `target`.
fn isogeny(
    file: &CurveFile,
    target: &Weierstrass,
    scale: &Element,
) -> Result<(Weierstrass, Step), Error> {
    let (field, degree) = (target.field(), file.count("hash_kernel")?);
    let [a, b] = file.element_list("hash_curve", field, 2)?.try_into().expect("there are two");
    let cause = format!("needs from 1 to {MAX_KERNEL} entries");
    ensure((1..=MAX_KERNEL).contains(&degree), "hash_kernel", &cause)?;
    let lower = file.element_list("hash_kernel", field, degree)?;
    let (source, kernel) =
        (Weierstrass { a, b }, Poly::new(field, lower.into_iter().chain([field.int(1)])));
    let step = with_kernel(&source, &kernel).step.then(&Step::scaling(&(field.int(1) / scale)));
    // A rational map between elliptic curves that keeps the identity is an isogeny.
    let image = Fraction::from(target.cubic()).of(&step.u);
    let is_isogeny = source.j().is_some()
        && !step.v.num.is_zero()
        && source.cubic() * step.v.num.pow(2) * &image.den == step.v.den.pow(2) * &image.num;
    let cause = "with `hash_scale`, gives no isogeny from `hash_curve` to this curve";
    ensure(is_isogeny, "hash_kernel", cause).map(|()| (source, step))
}

/// The Montgomery form K t^2 = s^3 + J s^2 + s is that of appendix D.1, with t times `scale`.
fn elligator(Edwards { a, d }: &Edwards, z: Element, scale: &Element) -> Found {
    let (field, one) = (a.field(), a.field().int(1));
    let (j, k) = (2 * (a + d) / (a - d), field.int(4) / ((a - d) * scale.square()));
    let quadratic = Poly::new(field, [&one / k.square(), j / &k, one.clone()]);
    let cubic = &quadratic * Poly::x(field);
    // With (s, t) = (K x, K y), the point is (scale s/t, (s - 1)/(s + 1)).
    let [num, den] = [-&one, one].map(|c| Poly::new(field, [c, k.clone()]));
    let v = Fraction { num: Poly::constant(scale), den: quadratic };
    let chart = Some(Step { u: Fraction { num, den }, v });
    Found { cubic, nonsquare: z, mapping: Mapping::Elligator, chart }
}
