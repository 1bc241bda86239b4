//! The shapes of binary curves: two points in 256-bit vectors, or four in those of `ifma`.

use endomul_arith::backend::AnyBackend;
use endomul_arith::lanes::{self, BinaryLanes};
use endomul_data::CurveData;
use endomul_law::Model;
use endomul_models::BinaryCurve;

use crate::shape::run;

/// Declares a shape for each list of the parameters of a `BinaryLanes`.
macro_rules! shapes {
    ($($name:ident: $($parameter:literal),+;)+) => {
        $(
            #[doc = concat!("`BinaryCurve` over `BinaryLanes<K, ", stringify!($($parameter),+), ">`.")]
            pub fn $name(data: &'static CurveData, backend: AnyBackend, job: &mut dyn FnMut(&dyn Model)) -> bool {
                type Over<K> = BinaryLanes<K, $($parameter),+>;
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
    binarycurve_binary_3_2_1_false: 3, 2, 1, false;
    binarycurve_binary_4_2_1_false: 4, 2, 1, false;
    binarycurve_binary_4_2_2_true: 4, 2, 2, true;
    binarycurve_binary_4_2_3_true: 4, 2, 3, true;
    binarycurve_binary_5_3_1_false: 5, 3, 1, false;
    binarycurve_binary_6_3_2_false: 6, 3, 2, false;
    binarycurve_binary_7_4_2_true: 7, 4, 2, true;
    binarycurve_binary_9_5_1_false: 9, 5, 1, false;
}
