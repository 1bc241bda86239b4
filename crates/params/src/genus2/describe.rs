//! Explains a Jacobian or a Kummer surface.

use endomul_data::CurveData;
use num_bigint::BigInt;
use num_integer::Integer;

use super::jacobian::{Powers, fifth_root, find_powers};
use super::split::Split;
use crate::algebra::integer::from_limbs;
use crate::algebra::{Field, Poly};
use crate::description::{self, Choice, Formula, Group, Refusal, power_names, subgroup_test};
use crate::emit;
use crate::file::CurveFile;
use crate::lattice::membership;

fn group(family: &str, equation: &'static str, field: &Field, remark: &str) -> Group {
    let descent = "over F_p^2 the Jacobian maps to an abelian variety of dimension 4 over F_p, \
                   where index calculus takes about 2^12 p^(3/2) ln p steps.";
    Group {
        family: family.to_owned(),
        equation,
        field: field.into(),
        remarks: vec![remark.to_owned()],
        descent: (field.degree() == 2).then(|| descent.to_owned()),
    }
}

pub(crate) fn describe_kummer(
    file: &CurveFile,
    data: &CurveData,
) -> Result<(Group, description::Split), Refusal> {
    let remark = "About half of the surface's points belong to the twist, which the subgroup test \
                  refuses too. The twist's own strength is not estimated.";
    let group = group("genus 2, Kummer surface", "the quartic of theta", &file.field()?, remark);
    let reason = "A point of the surface stands for a pair of opposite divisors, so there is no \
                  addition with which to sum the terms of a split. Products take the ladder.";
    Ok((
        group,
        description::Split::whole(&from_limbs(data.order.r), reason.into(), &data.membership),
    ))
}

pub(crate) fn describe_jacobian(
    file: &CurveFile,
    data: &CurveData,
    wanted: Option<&BigInt>,
) -> Result<(Group, description::Split), Refusal> {
    let (field, r) = (file.field()?, from_limbs(data.order.r));
    let f = Poly::new(&field, file.element_list("f", &field, 6)?);
    let integers = emit::generator(data);
    let generator =
        std::array::from_fn(|i| field.element(&integers[i * field.degree()..][..field.degree()]));
    let mut found = find_powers(&fifth_root(&field), &f, &generator, &r);

    let remark = "A point is the divisor (x^2 + u1 x + u0, v1 x + v0). A map that multiplies u1 by \
                  c and v0 by e does the same to u0 and v0 of a divisor (x + u0, v0).";
    let group = group("genus 2, Buhler-Koblitz", "y^2 = x^5 + a", &field, remark);
    let powers = match wanted {
        Some(wanted) => Some(starting_with(&found, &r, wanted)?),
        None => found.pop(),
    };
    let Some(powers) = powers else {
        let reason = "The map of order 5 does not shorten the scalars of this subgroup.";
        return Ok((group, description::Split::whole(&r, reason.into(), &data.membership)));
    };
    let test = membership(&r, &from_limbs(data.cofactor), &[powers.relations()]);
    let Powers { map, ring, split: Split { eigenvalues, rounding, candidates } } = powers;
    let name = if map.conjugate { "psi" } else { "phi" };
    let mut formula = Formula::new(name, &["u1", "u0", "v1", "v0"], map.conjugate);
    formula.scale(&map.factors());
    let relation = Vec::from_iter(ring.0.iter().map(|&c| i64::from(c)).chain([1]));
    let (maps, terms) =
        (vec![formula.finish(&relation, &eigenvalues[1])], power_names(name, ring.degree()));
    let (choice, subgroup_test) =
        (Choice { eigenvalues, candidates, rounding }, subgroup_test(&test, &terms));
    Ok((group, description::Split { maps, reason: None, terms, choice, subgroup_test }))
}

/// The powers of the map with the eigenvalue `wanted`: a power, of the same order, of one found.
fn starting_with(found: &[Powers], r: &BigInt, wanted: &BigInt) -> Result<Powers, Refusal> {
    let conjugates = found.iter().flat_map(|powers| {
        let root = &powers.split.eigenvalues[1];
        let order = (1..).find(|&n: &usize| root.modpow(&n.into(), r) == 1.into());
        let order = order.expect("the eigenvalue is a root of unity");
        let units = (1..order).filter(move |exponent| exponent.gcd(&order) == 1);
        units.map(move |exponent| (powers, exponent, root.modpow(&exponent.into(), r)))
    });
    let chosen = conjugates.clone().find(|(.., eigenvalue)| eigenvalue == wanted);
    chosen
        .and_then(|(&Powers { ref map, ring, .. }, exponent, _)| {
            Some(Powers {
                map: map.pow(exponent),
                ring,
                split: Split::new(r, wanted, ring.degree())?,
            })
        })
        .ok_or_else(|| Refusal::eigenvalue(conjugates.map(|c| c.2).filter(|value| value != wanted)))
}
