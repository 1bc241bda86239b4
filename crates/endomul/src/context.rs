//! Finds the compiled point formulas for a curve on a backend.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use endomul_arith::FixedTiming;
use endomul_arith::backend::AnyBackend;
#[cfg(feature = "counts")]
use endomul_arith::field::{Counts, Tally};
#[cfg(feature = "alloc")]
use endomul_core::PackedShapes;
use endomul_core::{Blinds, Engine, Plan, Refusal, Scalars};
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
    /// The shapes to try for one product.
    #[cfg(feature = "alloc")]
    pub packed: &'static [endomul_law::PackedShape],
    /// What `point * scalar` runs. It is chosen at compile time, since a small program has no room for every loop.
    #[cfg(not(feature = "alloc"))]
    pub product: crate::point::Product,
}

/// A curve on one backend.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub definition: &'static Definition,
    pub backend: AnyBackend,
}

#[cfg(feature = "counts")]
std::thread_local! {
    /// How many points this thread has finished in SIMD lanes.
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

    /// The packed forms to try for one product.
    #[cfg(feature = "alloc")]
    pub fn packed(self) -> PackedShapes<'static> {
        (self.definition.packed, self.backend)
    }

    /// [`Engine::mul`], one point at a time, on the curve's packed form if it has one.
    #[inline(always)]
    pub fn mul(
        self,
        (plan, blinds): (&Plan, Blinds<'_>),
        scalars: Scalars<'_>,
        list: &mut PointList<&mut [u64]>,
        chosen: &[usize],
    ) {
        #[cfg(all(target_arch = "wasm32", feature = "alloc"))]
        if matches!(self.backend.name(), "simd128" | "limbs")
            && self.is_elliptic()
            && (Self { backend: AnyBackend::Limbs, ..self })
                .try_lanes(&mut |engine| engine.mul(plan, scalars, list, chosen))
        {
            return;
        }
        self.with_plan(plan, |engine| {
            #[cfg(feature = "alloc")]
            if engine.mul_packed(self.packed(), plan, scalars, list, chosen) {
                return;
            }
            Engine { blinds, ..engine }.mul(plan, scalars, list, chosen);
        });
    }

    /// Calls `job` with the engine in the lanes of this very backend, if the curve has one.
    #[cfg(feature = "alloc")]
    fn try_lanes(self, job: &mut dyn FnMut(Engine<'_>)) -> bool {
        self.definition.lanes.iter().any(|&shape| self.try_shape(shape, self.definition.data, job))
    }

    /// Whether it is an elliptic curve in odd characteristic, whose formulas in lanes are complete.
    #[cfg(feature = "alloc")]
    fn is_elliptic(self) -> bool {
        use endomul_data::Model::{Edwards, Weierstrass};
        matches!(self.definition.data.model, Weierstrass { .. } | Edwards { .. })
    }

    /// Calls `job` with the engine in the widest lanes that can run a sum of `len` points, if any.
    #[cfg(feature = "alloc")]
    pub fn with_lanes_for_sum(self, len: usize, job: &mut dyn FnMut(Option<Engine<'_>>)) {
        let can = self.is_elliptic();
        let mut backends =
            self.backend.lanes().filter(|_| can && len >= endomul_core::FEWEST_IN_LANES);
        if !backends
            .any(|backend| Self { backend, ..self }.try_lanes(&mut |engine| job(Some(engine))))
        {
            job(None);
        }
    }

    /// Passes `job` as many of the `chosen` points as gain from SIMD lanes, and returns the rest,
    /// with those that `job` hands back.
    #[cfg(feature = "alloc")]
    pub fn in_lanes(
        self,
        mut chosen: &[usize],
        job: &mut dyn FnMut(Engine<'_>, &[usize]) -> Vec<usize>,
    ) -> Vec<usize> {
        let data = self.definition.data;
        #[cfg(feature = "counts")]
        let all = chosen.len();
        let mut rest = Vec::new();
        for backend in self.backend.lanes() {
            let (fewest, mut taken) = (fewest_in_lanes(data, backend), 0);
            let mut take = |engine: Engine<'_>| {
                let left_over = chosen.len() % engine.model.lanes();
                taken = chosen.len() - if left_over < fewest { left_over } else { 0 };
                rest.extend(engine.with_room(|| job(engine, &chosen[..taken])));
            };
            if chosen.len() >= fewest {
                Self { backend, ..self }.try_lanes(&mut take);
            }
            chosen = &chosen[taken..];
        }
        rest.extend(chosen);
        #[cfg(feature = "counts")]
        IN_LANES.set(IN_LANES.get() + all - rest.len());
        rest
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

/// The fewest points for which a group of lanes is faster than the points alone. Idle lanes cost
/// as much as busy ones, so on most backends only a full group is. Those for `ifma` were measured on
/// a Zen 5, where a point alone is much faster if it is packed.
#[cfg(feature = "alloc")]
fn fewest_in_lanes(data: &CurveData, backend: AnyBackend) -> usize {
    use endomul_data::FieldData::{BinaryExtensionField, BinaryField, PrimeField, QuadraticField};
    use endomul_data::Model::{Edwards, Genus2, Kummer};
    match (backend.name(), &data.field, &data.model) {
        ("adx", BinaryField(_) | BinaryExtensionField(_), _) => 2,
        ("adx" | "neon" | "simd128", ..) | (_, BinaryField(_) | BinaryExtensionField(_), _) => 4,
        ("avx512", ..) => 8,
        (.., Genus2 { .. } | Kummer(_)) => 6,
        (_, PrimeField(prime), _) => 4 + usize::from(prime.p.len() > 4),
        (_, QuadraticField { .. }, Edwards { .. }) => 8,
        (_, QuadraticField { base, .. }, _) => 4 + base.p.len().min(6) / 2,
    }
}

pub(crate) fn refused(refusal: Refusal) -> Error {
    match refusal {
        Refusal::OffCurve => Cause::OffCurve.into(),
        Refusal::OutsideSubgroup => Cause::OutsideSubgroup.into(),
    }
}
