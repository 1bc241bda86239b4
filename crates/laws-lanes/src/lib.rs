//! The shapes that run one point in each SIMD lane, for batches.
//!
//! This crate is internal to `endomul` and has no stable interface.
#![no_std]
#![forbid(unsafe_code)]
// Only x86-64 has lanes.
#![allow(unused_imports, unused_variables, dead_code)]

use endomul_arith::backend::AnyBackend;
use endomul_arith::lanes::{Lanes, Vectors};
use endomul_data::{CurveData, FieldData};
use endomul_law::{Model, Shape};
use endomul_models::{Edwards, Weierstrass, run};

macro_rules! lanes {
    ($($name:ident: $model:ident, $limbs:literal x $radix:literal, $fold:literal;)+) => {
        $(
            #[doc = concat!("`", stringify!($model), "` in ", $limbs, " limbs of ", $radix, " bits.")]
            pub fn $name(
                data: &'static CurveData,
                backend: AnyBackend,
                job: &mut dyn FnMut(&dyn Model),
            ) -> bool {
                #[inline(never)]
                fn on<V: Vectors>(v: V, data: &'static CurveData, job: &mut dyn FnMut(&dyn Model)) -> bool {
                    let FieldData::PrimeField(prime) = &data.field else { return false };
                    let field = Lanes::<V, $limbs, $radix, $fold>::new(prime, v);
                    run(field.and_then(|f| $model::new(f, data)), job)
                }
                match backend {
                    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                    AnyBackend::Avx512(_, v) => on(v, data, job),
                    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                    AnyBackend::Adx(_, v) => on(v, data, job),
                    _ => false,
                }
            }
        )+

        /// Every shape, the fastest first.
        pub const ALL: &[Shape] = &[$($name),+];
    };
}

lanes! {
    weierstrass_folded_9: Weierstrass, 9 x 29, true;
    weierstrass_9: Weierstrass, 9 x 29, false;
    weierstrass_14: Weierstrass, 14 x 28, false;
    edwards_folded_9: Edwards, 9 x 29, true;
    edwards_9: Edwards, 9 x 29, false;
}
