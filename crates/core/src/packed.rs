//! Products on the packed form of a curve, one at a time.

use endomul_arith::backend::AnyBackend;
use endomul_arith::scratch;
use endomul_law::{Packed, PackedShape, PointList};

use crate::recode::eisenstein::STEPS;
use crate::{Engine, Loop, Plan, Scalars, product};

/// The packed forms to try, and the backend.
pub type PackedShapes<'a> = (&'a [PackedShape], AnyBackend);

/// Multiplies a point with Z = 1 by a scalar.
type Multiply<'a> = &'a dyn Fn(&[u64], &mut [u64]);

impl Engine<'_> {
    /// [`Engine::mul`], on the first of `shapes` that fits. Returns false, and changes nothing, if
    /// none does, or if it cannot run this plan.
    pub fn mul_packed(
        &self,
        shapes: PackedShapes<'_>,
        plan: &Plan,
        scalars: Scalars<'_>,
        list: &mut PointList<&mut [u64]>,
        chosen: &[usize],
    ) -> bool {
        let size = self.model.point_words();
        self.with_packed(shapes, plan, &mut |multiply| {
            scratch([chosen.len() * size], |[points]| {
                for (p, &index) in points.chunks_mut(size).zip(chosen) {
                    self.model.import(p, list.coordinates(index));
                    multiply(self.scalars_of(scalars, &[index])[0], p);
                }
                self.export(points, list, chosen);
            });
        })
    }

    /// Multiplies `p`, which has Z = 1, on the first of `shapes` that fits and can run `plan`.
    /// Returns false if there is none.
    pub fn multiply_packed(
        &self,
        shapes: PackedShapes<'_>,
        plan: &Plan,
        k: &[u64],
        p: &mut [u64],
    ) -> bool {
        self.with_packed(shapes, plan, &mut |multiply| multiply(k, p))
    }

    /// Whether there is one.
    pub(crate) fn can_pack(&self, shapes: PackedShapes<'_>, plan: &Plan) -> bool {
        self.with_packed(shapes, plan, &mut |_| {})
    }

    /// Calls `job` and returns true, if one of `shapes` fits and can run `plan`.
    fn with_packed(
        &self,
        (shapes, backend): PackedShapes<'_>,
        plan: &Plan,
        job: &mut dyn FnMut(Multiply<'_>),
    ) -> bool {
        let mut done = false;
        let mut job = |packed: Packed<'_>| {
            // A packed form reads the words of this engine's points, which a field that serves
            // several widths pads.
            let (words, coordinates) = (self.model.point_words(), self.data.generator.len());
            let fits = 2 * words == coordinates * if let Packed::Law(_) = packed { 5 } else { 3 };
            if let Some(plan) = plan_for(&packed, plan).filter(|_| fits) {
                job(&|k, p| multiply(&packed, &plan, k, p));
                done = true;
            }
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
