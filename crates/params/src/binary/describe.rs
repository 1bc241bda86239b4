//! Explains a curve over F_2^m.

use endomul_data::{Frobenius, Model};
use num_bigint::BigInt;

use super::curve::Curve;
use crate::Derived;
use crate::algebra::QuadraticRing;
use crate::algebra::integer::is_prime;
use crate::description::{Choice, FieldSummary, Formula, Group, Refusal, Split};
use crate::description::{power_names, subgroup_test};
use crate::file::CurveFile;
use crate::lattice::best_rounding;

/// For a prime m, a descent gives a genus near 2^t, where t is the order of 2 modulo m, or none
/// that helps. Above this t, that genus is out of reach.
const MAX_DESCENT_ORDER: u32 = 16;

pub(crate) fn describe(file: &CurveFile, derived: &Derived) -> Result<(Group, Split), Refusal> {
    let (curve, data) = (Curve::read(file)?, &derived.data);
    let (r, m, s) = (&curve.subgroup.r, curve.field.degree, curve.subfield_bits);
    let modulus =
        curve.field.exponents().map(|e| if e == 0 { "1".into() } else { format!("z^{e}") });
    let text = format!("F_2^{m} = F_2[z]/({})", Vec::from_iter(modulus).join(" + "));
    let mut group = Group {
        family: "binary, with no usable endomorphism".to_owned(),
        equation: "y^2 + x y = x^3 + a x^2 + b",
        field: FieldSummary { characteristic: 2.into(), degree: m, text },
        remarks: Vec::new(),
        descent: descent(m, s),
    };
    let (Model::Binary { frobenius: Some(frobenius), .. }, Some(candidates)) =
        (data.model, derived.candidates.get(1))
    else {
        let reason = if s == m {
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

/// Why a descent from F_2^m may help, on a curve that is defined over F_2^s.
fn descent(m: u32, s: u32) -> Option<String> {
    if !is_prime(&m.into()) {
        let least = (2..m).find(|&d| m.is_multiple_of(d))?;
        let d = if (2..m).contains(&s) { s } else { least };
        return Some(format!(
            "m = {m} is composite, so the field is an extension of degree {d} of F_2^{}. The GHS \
             attack and Gaudry's index calculus apply to such fields, and may beat rho. Only index \
             calculus of degree 3 to 5 is costed here: use the curve for study, not for keys.",
            m / d
        ));
    }
    let order = (1..=MAX_DESCENT_ORDER).find(|t| (1u32 << t) % m == 1).filter(|_| s > 1)?;
    Some(format!(
        "2 has the small order {order} modulo m = {m}, so the GHS attack leads some curves over \
         this field to a genus near 2^{order}. Whether this is one of them is not tested."
    ))
}
