//! What the shapes in lanes share.

use endomul_arith::backend::Portable;
use endomul_arith::field::FromData;
use endomul_data::CurveData;
use endomul_law::Model;

/// Calls `job` with the model that `new` makes over the field `F`, if the curve fits both.
#[inline(never)]
pub fn run<F: FromData<Backend = Portable>, M: Model>(
    data: &'static CurveData,
    new: fn(F, &'static CurveData) -> Option<M>,
    job: &mut dyn FnMut(&dyn Model),
) -> bool {
    endomul_models::run(F::from_data(&data.field, Portable).and_then(|f| new(f, data)), job)
}
