//! Explains a curve over a binary field.

use endomul_data::{Frobenius, Membership, Model};
use num_bigint::BigInt;

use super::curve::Curve;
use super::descent;
use super::gls::Gls;
use crate::Derived;
use crate::algebra::QuadraticRing;
use crate::description::{Choice, FieldSummary, Formula, Group, Refusal, Split};
use crate::description::{power_names, subgroup_test};
use crate::file::CurveFile;
use crate::lattice::best_rounding;

pub(crate) fn describe(file: &CurveFile, derived: &Derived) -> Result<(Group, Split), Refusal> {
    let (curve, data) = (Curve::read(file)?, &derived.data);
    let (r, m, s) = (&curve.subgroup.r, curve.field.degree, curve.subfield_bits);
    let modulus =
        curve.field.exponents().map(|e| if e == 0 { "1".into() } else { format!("z^{e}") });
    let base = curve.field.base().degree;
    let mut text = format!("F_2^{base} = F_2[z]/({})", Vec::from_iter(modulus).join(" + "));
    if base < m {
        text = format!("F_q(u), u^2 = u + 1, with F_q = {text}");
    }
    let mut group = Group {
        family: "binary, with no usable endomorphism".to_owned(),
        equation: "y^2 + x y = x^3 + a x^2 + b",
        field: FieldSummary { characteristic: 2.into(), degree: m, text },
        remarks: Vec::new(),
        descent: match &curve.field.base {
            Some(base) => descent::of_gls_curve(base, &curve.b),
            None => descent::of_plain_curve(m, s),
        },
    };
    if let Some(gls) = Gls::find(&curve) {
        return Ok(of_gls_curve(&curve, gls, group, &data.membership));
    }
    let (Model::Binary { frobenius: Some(frobenius), .. }, Some(candidates)) =
        (data.model, derived.candidates.get(1))
    else {
        let is_gls = m % 4 == 2
            && curve.field.trace(&curve.a)
            && curve.field.square(&curve.b, m / 2) == curve.b;
        let reason = if base < m {
            "The order is too small to split by the GLS map.".to_owned()
        } else if is_gls {
            format!(
                "The curve has the GLS map (x^q, y^q + k x^q) for q = 2^{}. To use it, write the field \
                 as F_q(u), with `extension = 2`.",
                m / 2
            )
        } else if s == m {
            "The file names no proper subfield that holds a and b, so the Frobenius map fixes \
             every point."
                .to_owned()
        } else {
            format!(
                "The curve is defined over F_2^{s}. Frobenius expansions need a subfield of at \
                 most 32 elements, and digits with which they are shown to end on this subgroup."
            )
        };
        return Ok((group, Split::whole(r, reason, &data.membership)));
    };

    let ring = QuadraticRing { c1: -i64::from(frobenius.trace as i16), c0: 1 << s };
    let (q, kind) = (ring.c0, if s == 1 { "Koblitz" } else { "subfield" });
    group.family = format!("{kind} curve: q = {q}, n = {}, trace t = {}", m / s, -ring.c1);
    let (eigenvalues, shortest) = (candidates[0].eigenvalues.clone(), &candidates[0].basis.rows[0]);
    group.remarks = remarks(&frobenius, ring, shortest, r);
    let mut formula = Formula::new("phi", &["x", "y"], false);
    formula.raise(&q.to_string());
    let maps = vec![formula.finish(&[ring.c0, ring.c1, 1], &eigenvalues[1])];
    let rounding = best_rounding(r, &eigenvalues, candidates).expect("the engine rounds in it");
    let rivals = Choice::new(r, eigenvalues.clone(), candidates).map(|choice| choice.candidates);
    let candidates = rivals.unwrap_or_else(|| candidates.clone());
    let terms = power_names("phi", 2);
    let mut choice = Choice { eigenvalues, candidates, rounding };
    choice.bound_euclid(r, ring);
    let subgroup_test = subgroup_test(&data.membership, &terms);
    Ok((group, Split { maps, reason: None, terms, choice, subgroup_test }))
}

fn of_gls_curve(
    curve: &Curve,
    Gls { k, choice }: Gls,
    mut group: Group,
    test: &Membership,
) -> (Group, Split) {
    let (field, terms) = (&curve.field, power_names("psi", 2));
    let q = BigInt::from(1) << field.base().degree;
    let trace = (curve.subgroup.group_order() - (q - 1u8).pow(2)).sqrt();
    group.family = "binary GLS".to_owned();
    group.remarks.push(format!("The number of points is (q - 1)^2 + t^2, with t = {trace:#x}."));
    if field.base().degree == 127 && group.descent.is_none() {
        let verdict = "The generalised GHS attack breaks some curves over this field, and a test of b shows that \
            it does not apply to this one. Isogenous curves are not tested; Chi and Oliveira put the chance \
            that one of them is weak near 2^-32.";
        group.remarks.push(verdict.to_owned());
    }
    let k = match field.halves(&k) {
        [c0, c1] if c0.bits() == 0 && c1.bits() == 1 => "u".to_owned(),
        [c0, c1] => format!("({c0:#x} + {c1:#x}*u)"),
    };
    let mut formula = Formula::new("psi", &["x", "y"], false);
    formula.raise("q");
    formula.step(&["x".to_owned(), format!("y + {k}*x")]);
    let maps = vec![formula.finish(&[1, 0, 1], &choice.eigenvalues[1])];
    let subgroup_test = subgroup_test(test, &terms);
    (group, Split { maps, reason: None, terms, choice, subgroup_test })
}

fn remarks(map: &Frobenius, ring: QuadraticRing, alpha: &[BigInt], r: &BigInt) -> Vec<String> {
    let s_p = ring.norm(&[alpha[0].clone(), alpha[1].clone()]) / r;
    let most = ((4 * ring.c0 - ring.c1 * ring.c1) / 3).isqrt();
    let lengths = map.regular.iter().map(|way| format!("{} at width {}", way.length, way.width));
    vec![
        format!(
            "Row 0 of B is the alpha of Park, Oh, Lee, Lim and Sung. Its norm is s_p r with \
             s_p = {s_p}; Gauss's reduction guarantees s_p <= sqrt((4q - t^2)/3), so at most {most}."
        ),
        format!(
            "The engine expands k_0 + k_1 phi further, in powers of phi, and so never doubles. The \
             constant-time expansions have these numbers of digits: {}.",
            Vec::from_iter(lengths).join(", ")
        ),
    ]
}
