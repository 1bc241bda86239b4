//! The point formulas of each curve model, generic over the field.
//!
//! Each model implements the traits of `endomul-law`. Nothing becomes machine code here: the
//! `endomul-laws-*` crates choose the fields, with [`shapes!`].
//!
//! This crate is internal to `endomul` and has no stable interface.
#![no_std]
#![forbid(unsafe_code)]

mod binary;
mod edwards;
pub mod jacobian;
mod kummer;
mod rational;
mod weierstrass;
mod words;

pub use binary::BinaryCurve;
pub use edwards::Edwards;
use endomul_law::Model;
pub use jacobian::{FastJacobian, Jacobian};
pub use kummer::Kummer;
pub use weierstrass::Weierstrass;
pub use weierstrass::packed::{ComplexJacobian, Projective};

/// Calls `job` if there is a `model`, and says whether there was, as a shape does.
#[inline(always)]
pub fn run(model: Option<impl Model>, job: &mut dyn FnMut(&dyn Model)) -> bool {
    model.as_ref().map(|model| job(model)).is_some()
}

/// Declares a [`Shape`](endomul_law::Shape) for each model and field, on every backend `B`. A second
/// field takes the place of the first on the x86-64 CPUs that can run it.
#[macro_export]
macro_rules! shapes {
    ($($name:ident: $model:ident, $field:ty $(, $faster:ty)?;)+) => {$(
        #[doc = concat!("`", stringify!($model), "` over `", stringify!($field), "`.")]
        #[inline(never)]
        pub fn $name(
            data: &'static endomul_data::CurveData,
            backend: endomul_arith::backend::AnyBackend,
            job: &mut dyn FnMut(&dyn endomul_law::Model),
        ) -> bool {
            $(
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                if let Some(f) = <$faster>::new(&data.field, backend) {
                    return $crate::run($crate::$model::new(f, data), job);
                }
            )?
            type Over<B> = $field;
            use endomul_arith::{backend::Portable, field::Field, field::FromData};
            endomul_arith::on_backend!(backend, <Over<Portable> as Field>::CARRYLESS, |token| {
                fn field<B: endomul_arith::backend::Backend>(
                    data: &'static endomul_data::FieldData,
                    token: B,
                ) -> Option<Over<B>> {
                    FromData::from_data(data, token)
                }
                $crate::run(field(&data.field, token).and_then(|f| $crate::$model::new(f, data)), job)
            })
        }
    )+};
}
