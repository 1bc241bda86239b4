//! What makes a shape, and the macros that declare one.

use core::panic::RefUnwindSafe;

use endomul_arith::backend::Backend;
use endomul_arith::field::Field;
use endomul_data::{CurveData, FieldData};

/// What a kept table or a worker needs of a value.
pub(crate) trait Shared: Send + Sync + RefUnwindSafe + 'static {}
impl<T: Send + Sync + RefUnwindSafe + 'static> Shared for T {}

/// The backend besides the portable one, for bounds that must name each.
#[cfg(all(feature = "genus2", target_arch = "x86_64"))]
pub(super) type Fastest = endomul_arith::backend::Adx;
#[cfg(all(feature = "genus2", target_arch = "aarch64"))]
pub(super) type Fastest = endomul_arith::backend::Pmull;
#[cfg(all(feature = "genus2", not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub(super) type Fastest = endomul_arith::backend::Portable;

pub(super) const FITS: &str = "an engine gets only curves of its shape";

/// The field of one shape, on any backend.
pub(crate) trait FieldShape: Shared {
    type Field<B: Backend>: Field<Elem: Shared> + Shared;
    #[cfg(target_arch = "aarch64")]
    const CARRYLESS: bool = Self::Field::<endomul_arith::backend::Portable>::CARRYLESS;

    /// Returns the field, or `None` if the data describes another shape.
    fn try_field<B: Backend>(data: &'static FieldData, kernels: B) -> Option<Self::Field<B>>;

    #[inline(always)]
    fn field<B: Backend>(data: &'static CurveData, kernels: B) -> Self::Field<B> {
        Self::try_field(&data.field, kernels).expect(FITS)
    }
}

/// Declares `This`, the shape of `$field`: a type in the backend `$b`, which `$new` makes.
macro_rules! field_shape {
    ($b:ident, $field:ty) => {
        field_shape!($b, $field, endomul_arith::field::FromData::from_data)
    };
    ($b:ident, $field:ty, $new:expr) => {
        struct This;
        impl super::shape::FieldShape for This {
            type Field<$b: endomul_arith::backend::Backend> = $field;

            #[inline(always)]
            fn try_field<$b: endomul_arith::backend::Backend>(
                data: &'static endomul_data::FieldData,
                kernels: $b,
            ) -> Option<$field> {
                $new(data, kernels)
            }
        }
    };
}

/// The engine of a plane `$model` over a field, given as to `field_shape!`.
macro_rules! plane {
    ($model:ident, $b:ident, $field:ty $(, $new:expr)?) => {{
        field_shape!($b, $field $(, $new)?);
        impl super::plane::Shape for This {
            type Curve<$b: endomul_arith::backend::Backend> = $model<$field>;
            #[cfg(feature = "counts")]
            type Counting<'a> = $model<endomul_arith::field::Counted<'a, Self::Field<endomul_arith::backend::Portable>>>;
        }
        &super::plane::Plane::<This>(core::marker::PhantomData)
    }};
}

/// The engine of a Jacobian, with that of its twin if it has one, or of a Kummer surface.
#[cfg(feature = "genus2")]
macro_rules! genus2 {
    (Jacobian($twin:expr), $($field:tt)+) => {{
        field_shape!($($field)+);
        &const { super::jacobians::Jacobians::<This> { montgomery: $twin, shape: core::marker::PhantomData } }
    }};
    (Kummer, $($field:tt)+) => {{
        field_shape!($($field)+);
        &super::surfaces::Surfaces::<This>(core::marker::PhantomData)
    }};
}

#[cfg(not(feature = "genus2"))]
macro_rules! genus2 {
    ($($shape:tt)+) => {
        panic!("this build has no genus 2 engine")
    };
}
