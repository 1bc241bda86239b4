//! Products on the packed form of a curve, one at a time.

use endomul_arith::backend::AnyBackend;
use endomul_arith::scratch;
use endomul_law::{Packed, PackedShape, PointList};

use crate::recode::eisenstein::STEPS;
use crate::{Engine, Loop, Plan, Scalars, product};

impl Engine<'_> {
    /// [`Engine::mul`], on the first of `shapes` that fits. Returns false, and changes nothing, if
    /// none does, or if it cannot run this plan.
    pub fn mul_packed(
        &self,
        (shapes, backend): (&[PackedShape], AnyBackend),
        plan: &Plan,
        scalars: Scalars<'_>,
        list: &mut PointList<&mut [u64]>,
        chosen: &[usize],
    ) -> bool {
        let (size, mut done) = (self.model.point_words(), false);
        let mut job = |packed: Packed<'_>| {
            let Some(plan) = plan_for(&packed, plan) else { return };
            scratch([chosen.len() * size], |[points]| {
                for (p, &index) in points.chunks_mut(size).zip(chosen) {
                    self.model.import(p, list.coordinates(index));
                    multiply(&packed, &plan, self.scalars_of(scalars, &[index])[0], p);
                }
                self.export(points, list, chosen);
            });
            done = true;
        };
        shapes.iter().any(|shape| shape(self.data, backend, &mut job)) && done
    }
}

/// The plan that gives the products of `plan`, if `packed` can run one. Its Eisenstein loop takes
/// constant time, and is still faster than the plain one in variable time.
fn plan_for(packed: &Packed<'_>, plan: &Plan) -> Option<Plan> {
    match (packed, plan.run) {
        (Packed::Law(_), _) => Some(*plan),
        (_, Loop::Eisenstein { .. } | Loop::EisensteinVartime) => {
            let digits = plan.decomposition.eisenstein_digits? as usize;
            Some(Plan { run: Loop::Eisenstein { digits }, ..*plan })
        }
        _ => None,
    }
}

fn multiply(packed: &Packed<'_>, plan: &Plan, k: &[u64], p: &mut [u64]) {
    match packed {
        Packed::Law(run) => run(p, &mut |g, p| product::multiply(g, plan, &[k], p)),
        Packed::Eisenstein(curve) => {
            let (parts, matrix) = (&plan.split(k), plan.matrix());
            let terms = &plan.decomposition.terms[..parts.dimension() - 1];
            scratch([matrix.tables * matrix.columns], |[digits]| {
                plan.recode_lanes(parts, &[], digits);
                curve.multiply(p, terms, &STEPS, digits);
            });
        }
    }
}
