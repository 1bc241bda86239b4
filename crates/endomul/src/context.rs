//! From a curve and a backend to the formulas that serve them.

use endomul_arith::FixedTiming;
use endomul_arith::backend::AnyBackend;
#[cfg(feature = "counts")]
use endomul_arith::field::{Counts, Tally};
use endomul_core::{Blinds, Engine, Plan, Refusal};
use endomul_data::CurveData;
use endomul_law::{PointList, Shape};

use crate::error::{Cause, Error};

/// A curve's constants, and the compiled formulas of its shape.
pub(crate) struct Definition {
    pub data: &'static CurveData,
    /// The text of its file.
    pub source: &'static str,
    pub shape: Shape,
    /// The shape of its twin with the Montgomery reduction, if it has one.
    pub twin: Option<Shape>,
    /// The shapes in SIMD lanes to try for a batch.
    #[cfg(feature = "alloc")]
    pub lanes: &'static [Shape],
}

/// A curve on one backend.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub definition: &'static Definition,
    pub backend: AnyBackend,
}

#[cfg(feature = "counts")]
std::thread_local! {
    /// How many points this thread has passed to SIMD lanes.
    pub(crate) static IN_LANES: core::cell::Cell<usize> = const { core::cell::Cell::new(0) };
}

impl Context {
    /// Calls `job` with the engine of one `shape`, unless that does not fit.
    fn try_shape(
        self,
        shape: Shape,
        data: &'static CurveData,
        job: &mut dyn FnMut(Engine<'_>),
    ) -> bool {
        let _timing = FixedTiming::enter();
        shape(data, self.backend, &mut |model| job(Engine { data, model, blinds: Blinds::System }))
    }

    /// Calls `job` with the engine for `data`, which is that of the curve or of its twin.
    #[inline(always)]
    fn with_data<T>(self, data: &'static CurveData, job: impl FnOnce(Engine<'_>) -> T) -> T {
        let Definition { shape, twin, .. } = *self.definition;
        let shape = twin.filter(|_| !core::ptr::eq(data, self.definition.data)).unwrap_or(shape);
        let (mut job, mut result) = (Some(job), None);
        self.try_shape(shape, data, &mut |engine| result = job.take().map(|job| job(engine)));
        result.expect("a curve's shape fits it")
    }

    /// Calls `job` with the curve's engine.
    #[inline(always)]
    pub fn with<T>(self, job: impl FnOnce(Engine<'_>) -> T) -> T {
        self.with_data(self.definition.data, job)
    }

    /// Calls `job` with the engine that runs `plan`.
    #[inline(always)]
    pub fn with_plan<T>(self, plan: &Plan, job: impl FnOnce(Engine<'_>) -> T) -> T {
        self.with_data(plan.data, job)
    }

    /// Passes `job` as many of the `chosen` points as fill whole groups of SIMD lanes, the widest
    /// first, and returns the rest. A group with idle lanes may be slower than its points alone.
    #[cfg(feature = "alloc")]
    pub fn in_lanes<'a>(
        self,
        mut chosen: &'a [usize],
        job: &mut dyn FnMut(Engine<'_>, &[usize]),
    ) -> &'a [usize] {
        let Definition { data, lanes, .. } = *self.definition;
        let narrower = AnyBackend::available().skip_while(|&backend| backend != self.backend);
        for backend in narrower.take_while(|backend| backend.lanes() > 1) {
            let (groups, rest) = chosen.split_at(chosen.len() - chosen.len() % backend.lanes());
            let mut run =
                |&shape| Self { backend, ..self }.try_shape(shape, data, &mut |e| job(e, groups));
            if !groups.is_empty() && lanes.iter().any(&mut run) {
                #[cfg(feature = "counts")]
                IN_LANES.set(IN_LANES.get() + groups.len());
                chosen = rest;
            }
        }
        chosen
    }

    /// Calls `job` with an engine for `plan` whose field counts its operations.
    #[cfg(feature = "counts")]
    pub fn counting(self, plan: &Plan, job: &mut dyn FnMut(Engine<'_>, &Tally)) -> Counts {
        let (data, tally) = (plan.data, &Tally::default());
        endomul_laws_loaded::counted(data, self.backend, Some(tally), &mut |model| {
            job(Engine { data, model, blinds: Blinds::Uncounted(tally) }, tally);
        });
        tally.take()
    }

    /// Multiplies a point of the curve, other than the identity, by the cofactor.
    pub fn clear_cofactor_vartime(
        self,
        list: &mut PointList<&mut [u64]>,
        index: usize,
    ) -> Result<(), Error> {
        let cleared = self.with(|engine| engine.clear_cofactor_vartime(list, index));
        if cleared { Ok(()) } else { Err(Cause::OutsideSubgroup.into()) }
    }
}

pub(crate) fn refused(refusal: Refusal) -> Error {
    match refusal {
        Refusal::OffCurve => Cause::OffCurve.into(),
        Refusal::OutsideSubgroup => Cause::OutsideSubgroup.into(),
    }
}
