//! From the file of a curve y^2 = x^5 + a to its constants.

use endomul_data::{CurveData, Encoding, Model, Reduction, Term};
use num_bigint::BigInt;
use num_traits::One;

use super::cyclotomic::Cyclotomic;
use super::divisor::Divisor;
use super::maps::Scaling;
use super::order;
use super::size::attacks;
use super::split::Split;
use crate::algebra::{Element, Field, Poly};
use crate::claim::Claim;
use crate::emit::{Layout, leak, limbs};
use crate::error::{Error, ensure};
use crate::evidence::{CofactorCheck, Evidence};
use crate::file::CurveFile;
use crate::lattice::{Relations, membership};
use crate::subgroup::Subgroup;
use crate::{Derived, Family};

/// A split whose terms are the powers of one map, which generates `ring`.
pub(super) struct Powers {
    pub map: Scaling,
    pub ring: Cyclotomic,
    pub split: Split,
}

impl Powers {
    /// The upper half of the terms is one map of the lower half, and so on down, so that a table
    /// of the one is the image of a table of the other.
    fn terms(&self, layout: &Layout) -> impl Iterator<Item = Term> {
        (1..self.ring.degree()).map(|j| {
            let step = 1 << j.ilog2();
            Term { from: j - step, map: self.map.pow(step).data(layout) }
        })
    }

    pub fn relations(&self) -> Relations<'_> {
        Relations { basis: self.split.rounding.basis(), norm: Box::new(|v| self.ring.norm(v)) }
    }
}

/// A fifth root of unity other than 1, for p = 1 (mod 5).
pub(crate) fn fifth_root(field: &Field) -> Element {
    let xi = (2..).map(|g| field.int(g).pow(&(field.p() / 5))).find(|root| !root.is_one());
    xi.expect("not every integer is a fifth power")
}

/// The splits that the curve has, by rising dimension.
pub(super) fn find_powers(
    xi: &Element,
    f: &Poly,
    generator: &[Element; 4],
    r: &BigInt,
) -> Vec<Powers> {
    let a = f.coefficient(0);
    let (map, order, choices): (_, _, &[_]) = if a.field().degree() == 2 && !a.is_square() {
        // Its power 5 is psi, and its power 16 is phi.
        let choices =
            &[(5, Cyclotomic::FOURTH), (16, Cyclotomic::FIFTH), (1, Cyclotomic::TWENTIETH)];
        (Scaling::phi_psi(xi, &a), 20, choices)
    } else {
        (Scaling::phi(xi), 5, &[(1, Cyclotomic::FIFTH)])
    };
    let Some(eigenvalue) = map.eigenvalue(order, generator, f, r) else { return Vec::new() };
    let powers = choices.iter().filter_map(|&(exponent, ring): &(usize, Cyclotomic)| {
        let split = Split::new(r, &eigenvalue.modpow(&exponent.into(), r), ring.degree())?;
        Some(Powers { map: map.pow(exponent), ring, split })
    });
    powers.collect()
}

/// The subgroup of a Jacobian of `size` divisors, and its generator.
fn read_subgroup(
    file: &CurveFile,
    f: &Poly,
    size: BigInt,
) -> Result<(Subgroup, [Element; 4]), Error> {
    let subgroup = Claim::read(file, &size)?.settle_exactly(size)?;
    let multiply = |k: &BigInt, d: &Divisor| Some(d.times(k, f)).filter(|d| d.u.degree() > 0);
    let divisor = if file.has("generator") {
        let coordinates = file.elements("generator", f.field(), 4)?;
        let divisor = Divisor::new(std::array::from_fn(|i| coordinates[i].clone()));
        ensure(divisor.is_on(f), "generator", "is not on the Jacobian")?;
        let has_order = multiply(&subgroup.r, &divisor).is_none();
        ensure(has_order, "generator", "does not have the given order")?;
        divisor
    } else {
        let points = f.field().elements().filter_map(|x| {
            Some(Divisor { u: Poly::linear(&x), v: Poly::constant(&f.at(&x).sqrt()?) })
        });
        let first = subgroup.first_generator(points, multiply)?;
        // Twice a point of odd order has the degree 2 that a generator needs.
        if first.u.degree() == 2 { first } else { first.times(&2.into(), f) }
    };
    let Divisor { u, v } = divisor;
    Ok((subgroup, [u.coefficient(1), u.coefficient(0), v.coefficient(1), v.coefficient(0)]))
}

pub(crate) fn derive(file: &CurveFile) -> Result<Derived, Error> {
    let label = file.label(Encoding::Tagged, &[])?;
    let field = file.field()?;
    let p = field.p();
    ensure((p % 5u8).is_one(), "p", "must be 1 modulo 5")?;
    let f = Poly::new(&field, file.element_list("f", &field, 6)?);
    let a = f.coefficient(0);
    let is_quintic = f == Poly::x(&field).pow(5) + Poly::constant(&a) && !a.is_zero();
    ensure(is_quintic, "f", "must be x^5 + a, with a other than zero")?;
    let xi = fifth_root(&field);
    let (subgroup, generator) = read_subgroup(file, &f, order::group_order(&a, &xi))?;
    let r = &subgroup.r;

    let (trivial, powers) = (Split::trivial(r), find_powers(&xi, &f, &generator, r));
    let relations: Vec<_> = powers.iter().map(Powers::relations).collect();
    let membership = membership(r, &subgroup.h, &relations);
    let data = |layout: &Layout, montgomery| CurveData {
        name: label.name,
        aliases: label.aliases,
        standard: label.standard,
        encoding: label.encoding,
        field: layout.field_data(),
        model: Model::Genus2 { a: layout.element(&a), montgomery },
        order: subgroup.order_data(),
        cofactor: limbs(&subgroup.h),
        generator: layout.plain(&generator),
        // Negation and the map of order 5.
        suite: None,
        attacks: attacks(&field, &subgroup.r, 10.0),
        decompositions: leak(
            [trivial.data([])]
                .into_iter()
                .chain(powers.iter().map(|powers| powers.split.data(powers.terms(layout)))),
        ),
        membership,
    };
    let layout = Layout::new(&field);
    let has_both = layout.reduction() == Reduction::Mersenne61
        && field.nonresidue().is_some_and(|square| (-square).is_one());
    let twin = has_both.then(|| data(&Layout::montgomery(&field), &[]));
    let splits = [&trivial].into_iter().chain(powers.iter().map(|powers| &powers.split));
    let candidates = splits.map(|split| split.candidates.clone()).collect();
    Ok(Derived {
        data: data(&layout, leak(twin)),
        family: Family::Genus2,
        candidates,
        evidence: Evidence::new(file, CofactorCheck::JacobiSum),
    })
}
