//! Elliptic curves over F_2^m and F_2^m(u).

mod chain;
mod curve;
pub(crate) mod descent;
mod describe;
mod digits;
pub(crate) mod equation;
pub(crate) mod field;
mod gls;
pub(crate) mod kernel;
mod small;

use endomul_data::{Coefficients, CurveData, Encoding, Map, Membership, Model, Term};
use num_bigint::BigInt;
use num_traits::One;

pub(crate) use describe::describe;
pub(crate) use field::DEGREES;
pub(crate) use gls::FAST_MODULUS;
pub use kernel::Kernel;
pub(crate) use kernel::MAX_SUBFIELD_BITS;

use crate::attacks::Target;
use crate::emit::{leak, limbs};
use crate::file::CurveFile;
use crate::lattice::{Candidate, best_rounding, general_candidates, membership};
use crate::subgroup::Subgroup;
use crate::{Derived, Error, Family};
use curve::Curve;
use gls::Gls;

/// Checks the modulus with these falling exponents, and derives the constants of its field.
pub fn polynomial(exponents: &[u32]) -> Result<endomul_data::Polynomial, Error> {
    field::Field::new(exponents).map(|field| field.modulus())
}

pub(crate) fn derive(file: &CurveFile) -> Result<Derived, Error> {
    let curve = Curve::read(file)?;
    let Curve { field, subfield_bits, subgroup, a, b, generator, .. } = &curve;
    let others = field.base.as_ref().map(|_| ("crrl", Encoding::Crrl));
    let label = file.label(Encoding::Sec1, others.as_slice())?;
    let (squarings, gls) = (gls::squarings(&curve), Gls::find(&curve));
    let image = || generator.each_ref().map(|c| field.square(c, *subfield_bits));
    let kernel = Kernel::candidates(*subfield_bits, field.degree / subfield_bits, subgroup)
        .find(|kernel| curve.has_eigenvalue(image(), &kernel.eigenvalue));

    let mut candidates = vec![general_candidates(&subgroup.r, &[BigInt::one()])];
    let whole = best_rounding(&subgroup.r, &[BigInt::one()], &candidates[0]);
    let mut decompositions =
        vec![whole.expect("the order is above 64").decomposition([], &[BigInt::one()])];
    if let Some(Kernel { eigenvalue, rounding, .. }) = &kernel {
        let eigenvalues = vec![BigInt::one(), eigenvalue.clone()];
        let term = Term { from: 0, map: Map::Squarings(*subfield_bits) };
        decompositions.push(rounding.decomposition([term], &eigenvalues));
        let (name, basis) = ("Gauss, under the norm", rounding.basis().clone());
        candidates.push(vec![Candidate { name, eigenvalues, basis, guarantee: None }]);
    }
    if let Some(Gls { k, choice }) = &gls {
        let shear = field.coefficient(&field.square(k, squarings + 1));
        let term = Term { from: 0, map: Map::Conjugation(shear) };
        decompositions.push(choice.rounding.decomposition([term], &choice.eigenvalues));
        candidates.push(choice.candidates.clone());
    }

    let coefficient =
        |x, more| field.coefficient(&field.square(x, (squarings + more) % field.degree));
    let (p, automorphisms) = (&BigInt::from(2), curve.automorphisms().into());
    let target = Target { r: &subgroup.r, p, degree: field.degree, genus: 1, automorphisms };
    let data = CurveData {
        name: label.name,
        aliases: label.aliases,
        standard: label.standard,
        encoding: label.encoding,
        field: field.data(),
        model: Model::Binary {
            squarings: squarings as usize,
            coefficients: Coefficients {
                a: coefficient(a, 0),
                a_squared: coefficient(a, 1),
                root_b: coefficient(b, field.degree - 1),
                fourth_root_b: coefficient(b, field.degree - 2),
            },
            frobenius: kernel.as_ref().map(|kernel| kernel.data),
        },
        order: subgroup.order_data(),
        cofactor: limbs(&subgroup.h),
        generator: field.plain(&curve.generator),
        suite: (label.encoding == Encoding::Crrl)
            .then(|| gls::suite(&curve, label.name))
            .transpose()?,
        attacks: target.attacks(),
        decompositions: leak(decompositions),
        membership: subgroup_test(subgroup, kernel.as_ref(), gls.as_ref()),
    };
    Ok(Derived { data, family: Family::Binary, candidates, evidence: curve.evidence.clone() })
}

/// Halving settles the cofactor's power of 2. An odd part takes an expansion, or else a relation.
fn subgroup_test(
    Subgroup { r, h }: &Subgroup,
    kernel: Option<&Kernel>,
    gls: Option<&Gls>,
) -> Membership {
    let times = h.trailing_zeros().expect("the cofactor is positive") as u32;
    let odd = h >> times;
    let killer = if odd.is_one() { Some(&[][..]) } else { kernel.and_then(|k| k.killer(&odd)) };
    killer.map_or_else(
        || membership(r, h, gls.map(Gls::relations).as_slice()),
        |killer| Membership::Halving { times, killer },
    )
}
