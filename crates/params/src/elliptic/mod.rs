//! Elliptic curves over F_p and F_p^2.
//!
//! Maps are found on a short Weierstrass model, and carried over to the model of the file.

mod chart;
mod clearing;
mod closed_forms;
mod cost;
mod curve;
mod describe;
mod edwards;
mod endomorphism;
mod family;
mod isogeny;
mod map;
mod mapping;
mod program;
mod qcurve;
mod split;
mod step;
mod suite;
mod terms;
pub(crate) mod to_edwards;
pub(crate) mod weierstrass;

pub use to_edwards::to_edwards;

use endomul_data::CurveData;
use endomul_data::Encoding::{Arkworks, FourQ, Gnark, Pasta, Rfc8032, Sec1, Tagged, Zcash};

use crate::attacks::Target;
use crate::emit::{Layout, leak, limbs};
use crate::file::CurveFile;
use crate::lattice::membership;
use crate::{Derived, Error, Family};
use curve::Curve;
pub(crate) use describe::describe;
use endomorphism::Endomorphisms;

pub(crate) fn derive(file: &CurveFile) -> Result<Derived, Error> {
    let curve = Curve::read(file)?;
    let label = match curve.edwards {
        None => file.label(Sec1, &[("zcash", Zcash), ("gnark", Gnark), ("pasta", Pasta)])?,
        Some(_) => {
            file.label(Tagged, &[("arkworks", Arkworks), ("fourq", FourQ), ("rfc8032", Rfc8032)])?
        }
    };
    curve.check_encoding(label.encoding)?;
    let layout = Layout::new(curve.field());
    let endomorphisms = Endomorphisms::find(&curve);
    let splits = split::choose(&curve, &endomorphisms);
    let relations: Vec<_> = splits.iter().map(split::Split::relations).collect();
    let subgroup = &curve.subgroup;
    let (p, degree) = (curve.field().p(), curve.field().degree() as u32);
    let automorphisms = endomorphisms.orbit.into();
    let target = Target { r: &subgroup.r, p, degree, genus: 1, automorphisms };
    let data = CurveData {
        name: label.name,
        aliases: label.aliases,
        standard: label.standard,
        encoding: label.encoding,
        field: layout.field_data(),
        model: curve.model_data(&layout),
        order: subgroup.order_data(),
        cofactor: limbs(&subgroup.h),
        generator: layout.plain(&curve.coordinates),
        attacks: target.attacks(),
        decompositions: leak(splits.iter().map(|split| split.data(&layout))),
        membership: membership(&subgroup.r, &subgroup.h, &relations),
        suite: suite::derive(file, &curve, &endomorphisms, &layout)?,
    };
    let family = if curve.field().degree() == 1 { Family::Prime } else { Family::Quadratic };
    let candidates = splits.iter().map(|split| split.candidates.clone()).collect();
    Ok(Derived { data, family, candidates, evidence: curve.evidence.clone() })
}
