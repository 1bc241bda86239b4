//! Runs a plan on a law: recodes the scalar once, and multiplies each point by it.

use endomul_arith::{LaneMask, scratch};
use endomul_law::Law;

use crate::mul::{eisenstein, frobenius, regular, sparse};
#[cfg(feature = "alloc")]
use crate::papers::{joint::JointTable, subsets};
use crate::recode::{self, naf};
use crate::scalar::Parts;
use crate::{Loop, Plan};

/// Multiplies each of `points`, which are in the subgroup and are not the identity.
///
/// `scalars` has one reduced scalar, or one for each SIMD lane. All lanes run the same
/// instructions, so only a constant-time loop can follow different ones.
pub fn multiply(g: &dyn Law, plan: &Plan, scalars: &[&[u64]], points: &mut [u64]) {
    let mut each = points.chunks_mut(g.sizes().point);
    match plan.run {
        Loop::DoubleAndAddVartime => {
            each.for_each(|p| sparse::double_and_add_vartime(g, p, scalars[0]))
        }
        Loop::Frobenius(expander) if scalars.len() > 1 => {
            scratch([expander.recoding.length], |[lanes]| {
                for (lane, k) in scalars.iter().enumerate() {
                    let places = LaneMask::first_of(scalars.len()) << (8 * lane);
                    expander.expand(&plan.decomposition.lattice, k, |expansion| {
                        for (bytes, digit) in lanes.iter_mut().zip(expansion.digits()) {
                            *bytes |= digit.byte().wrapping_mul(places);
                        }
                        if lane + 1 == scalars.len() {
                            for p in &mut each {
                                frobenius::multiply_lanes(g, p, expansion, lanes, true);
                            }
                        }
                    });
                }
            })
        }
        Loop::Frobenius(expander) => {
            expander.expand(&plan.decomposition.lattice, scalars[0], |digits| {
                each.for_each(|p| frobenius::multiply(g, p, digits, expander.constant_time));
            })
        }
        _ => multiply_parts(g, plan, &plan.split(scalars[0]), &scalars[1..], points),
    }
}

/// Replaces each of `points` by the sum of `parts` times its terms. If there are further scalars,
/// they serve the other lanes.
pub fn multiply_parts(
    g: &dyn Law,
    plan: &Plan,
    parts: &Parts,
    others: &[&[u64]],
    points: &mut [u64],
) {
    if !plan.run.is_constant_time() {
        return multiply_parts_vartime(g, plan, parts, points);
    }
    let (terms, matrix) =
        (plan.decomposition.terms, plan.matrix_of(parts.dimension(), parts.bits()));
    scratch([matrix.tables * matrix.columns], |[digits]| {
        plan.recode_lanes(parts, others, digits);
        on_each(g, points, &|g, p| match plan.run {
            Loop::Regular(layout) => _ = regular::multiply(g, terms, p, layout, digits, None),
            _ => eisenstein::multiply(g, &terms[..parts.dimension() - 1], p, digits),
        });
    });
}

#[inline(never)]
fn multiply_parts_vartime(g: &dyn Law, plan: &Plan, parts: &Parts, points: &mut [u64]) {
    let terms = plan.decomposition.terms;
    #[cfg(feature = "alloc")]
    if let Loop::SubsetsVartime(strategy) = plan.run {
        return on_each(g, points, &|g, p| subsets::multiply_vartime(g, terms, p, parts, strategy));
    }
    let digits = &match plan.run {
        Loop::InterleavedVartime { entries } => naf::recode_vartime(parts, entries),
        #[cfg(feature = "alloc")]
        Loop::JointVartime { window, signed } => {
            recode::joint::recode_vartime(parts, window, signed)
        }
        _ => recode::eisenstein::naf_vartime(parts),
    };
    on_each(g, points, &|g, p| match plan.run {
        Loop::InterleavedVartime { entries } => {
            sparse::interleaved_vartime(g, terms, p, digits, entries)
        }
        #[cfg(feature = "alloc")]
        Loop::JointVartime { window, .. } => {
            let quadrants = JointTable::quadrants_vartime(digits);
            JointTable::new_vartime(g, terms, p, window, quadrants).multiply_vartime(g, digits, p);
        }
        _ => eisenstein::multiply_vartime(g, &terms[..parts.dimension() - 1], p, digits),
    });
}

fn on_each(g: &dyn Law, points: &mut [u64], run: &dyn Fn(&dyn Law, &mut [u64])) {
    on_fastest(g, points, &mut |g, points| {
        points.chunks_mut(g.sizes().point).for_each(|p| run(g, p))
    });
}

/// Runs `job` on the packed form of the law and the points if there is one, else on these.
pub(crate) fn on_fastest(
    g: &dyn Law,
    points: &mut [u64],
    job: &mut dyn FnMut(&dyn Law, &mut [u64]),
) {
    if !g.packed(points, job) {
        job(g, points);
    }
}
