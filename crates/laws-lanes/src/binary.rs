//! The shapes of binary curves: two points in 256-bit vectors, or four in those of `ifma`.

use endomul_arith::backend::AnyBackend;
use endomul_arith::field::BinaryExtension;
use endomul_arith::lanes::{self, BinaryLanes};
use endomul_data::CurveData;
use endomul_law::Model;
use endomul_models::BinaryCurve;

use crate::shape::run;

/// Declares a shape for each field over the vectors `K`.
macro_rules! shapes {
    ($($name:ident: $field:ty;)+) => {
        $(
            #[doc = concat!("`BinaryCurve` over `", stringify!($field), "`.")]
            pub fn $name(data: &'static CurveData, backend: AnyBackend, job: &mut dyn FnMut(&dyn Model)) -> bool {
                type Over<K> = $field;
                match backend {
                    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                    AnyBackend::Adx(_) => run::<Over<lanes::Clmul256>, _>(data, BinaryCurve::new, job),
                    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                    AnyBackend::Ifma(_) => run::<Over<lanes::Clmul512>, _>(data, BinaryCurve::new, job),
                    #[cfg(feature = "twin")]
                    AnyBackend::IfmaTwin => run::<Over<lanes::ClmulTwin>, _>(data, BinaryCurve::new, job),
                    _ => false,
                }
            }
        )+

        /// The first of these shapes that fits.
        pub(crate) fn any(data: &'static CurveData, backend: AnyBackend, job: &mut dyn FnMut(&dyn Model)) -> bool {
            $($name(data, backend, job))||+
        }
    };
}

shapes! {
    binarycurve_binary_3_2_1_false: BinaryLanes<K, 3, 2, 1, false>;
    binarycurve_binary_4_2_1_false: BinaryLanes<K, 4, 2, 1, false>;
    binarycurve_binary_4_2_2_true: BinaryLanes<K, 4, 2, 2, true>;
    binarycurve_binary_4_2_3_true: BinaryLanes<K, 4, 2, 3, true>;
    binarycurve_binary_5_3_1_false: BinaryLanes<K, 5, 3, 1, false>;
    binarycurve_binary_6_3_2_false: BinaryLanes<K, 6, 3, 2, false>;
    binarycurve_binary_7_4_2_true: BinaryLanes<K, 7, 4, 2, true>;
    binarycurve_binary_9_5_1_false: BinaryLanes<K, 9, 5, 1, false>;
    binarycurve_binaryextension_binary_2_1_2_true: BinaryExtension<BinaryLanes<K, 2, 1, 2, true>>;
}
