//! The shapes that run one point in each SIMD lane, for batches.
//!
//! Each feature adds the shapes of one family of shipped curves, or those that only curve files
//! use, or the backend `ifma-twin`.
//!
//! This crate is internal to `endomul` and has no stable interface.
#![no_std]
#![forbid(unsafe_code)]
// Without features, or on a processor without lanes, most of this is left out.
#![allow(unused_imports, unused_variables, dead_code)]

#[cfg(feature = "binary")]
mod binary;

#[cfg(feature = "binary")]
pub use binary::*;
pub mod packed;
mod shape;

use endomul_arith::backend::AnyBackend;
use endomul_arith::field::Quadratic;
use endomul_arith::lanes::{self, Lanes, Lanes52, Lanes61};
use endomul_data::CurveData;
use endomul_law::{Model, Shape};
use endomul_models::{Edwards, FastJacobian, Kummer, Weierstrass};

use crate::shape::run;

/// Declares shapes. Each has a model, a field over the vectors `V`, and the backends that it
/// serves: `ifma` and its twin; `avx2` alone; `limbs` for that and one lane in WebAssembly; or `short`
/// for all that multiply 32 bits.
macro_rules! shapes {
    ($($feature:literal $name:ident: $model:ident, $field:ty, $backends:ident;)+) => {
        $(
            #[doc = concat!("`", stringify!($model), "` over `", stringify!($field), "`.")]
            #[cfg(feature = $feature)]
            pub fn $name(data: &'static CurveData, backend: AnyBackend, job: &mut dyn FnMut(&dyn Model)) -> bool {
                type Over<V> = $field;
                shapes!(@ $backends, backend, |V| run::<Over<V>, _>(data, $model::new, job))
            }
        )+

        /// Every shape. Of those that fit a curve on some backend, the first is the fastest.
        pub const ALL: &[Shape] = &[$(#[cfg(feature = $feature)] $name,)+ #[cfg(feature = "binary")] binary::any];
    };
    (@ ifma, $($rest:tt)+) => {
        shapes!(@ $($rest)+, Ifma(_) Ifma all(target_arch = "x86_64", target_feature = "sse2"), IfmaTwin {} IfmaTwin feature = "twin")
    };
    (@ avx2, $($rest:tt)+) => {
        shapes!(@ $($rest)+, Adx(_) Avx2 all(target_arch = "x86_64", target_feature = "sse2"))
    };
    (@ limbs, $($rest:tt)+) => {
        shapes!(@ avx2, $($rest)+) || shapes!(@ $($rest)+, Limbs {} OneLane target_arch = "wasm32")
    };
    (@ short, $($rest:tt)+) => {
        shapes!(@ limbs, $($rest)+) || shapes!(@ $($rest)+,
            Avx512(_) Avx512 all(target_arch = "x86_64", target_feature = "sse2"),
            Neon(_) Neon all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
            Simd128 {} Simd128 all(target_arch = "wasm32", target_feature = "simd128"))
    };
    (@ $backend:ident, |$v:ident| $run:expr, $($variant:ident $fields:tt $vectors:ident $when:meta),+) => {
        match $backend {
            $(#[cfg($when)]
            AnyBackend::$variant $fields => {
                type $v = lanes::$vectors;
                $run
            })+
            _ => false,
        }
    };
}

type Extension<F> = Quadratic<F, false>;

shapes! {
    "prime" weierstrass_folded_9: Weierstrass, Lanes<V, 9, 29, true>, short;
    "prime" weierstrass_9: Weierstrass, Lanes<V, 9, 29, false>, short;
    "prime" weierstrass_14: Weierstrass, Lanes<V, 14, 28, false>, short;
    "prime" edwards_folded_9: Edwards, Lanes<V, 9, 29, true>, short;
    "prime" edwards_9: Edwards, Lanes<V, 9, 29, false>, short;
    "quadratic" weierstrass_quadratic_folded_5: Weierstrass, Extension<Lanes<V, 5, 26, true>>, limbs;
    "quadratic" weierstrass_quadratic_9: Weierstrass, Extension<Lanes<V, 9, 29, false>>, limbs;
    "quadratic" weierstrass_quadratic_14: Weierstrass, Extension<Lanes<V, 14, 28, false>>, limbs;
    "prime" weierstrass_ifma_4: Weierstrass, Lanes52<V, 4, false>, ifma;
    "prime" weierstrass_ifma_folded_5: Weierstrass, Lanes52<V, 5, true>, ifma;
    "prime" weierstrass_ifma_5: Weierstrass, Lanes52<V, 5, false>, ifma;
    "prime" weierstrass_ifma_8: Weierstrass, Lanes52<V, 8, false>, ifma;
    "prime" weierstrass_ifma_15: Weierstrass, Lanes52<V, 15, false>, ifma;
    "prime" edwards_ifma_folded_5: Edwards, Lanes52<V, 5, true>, ifma;
    "prime" edwards_ifma_5: Edwards, Lanes52<V, 5, false>, ifma;
    "loaded" edwards_ifma_15: Edwards, Lanes52<V, 15, false>, ifma;
    "quadratic" weierstrass_quadratic_ifma_folded_3: Weierstrass, Extension<Lanes52<V, 3, true>>, ifma;
    "quadratic" weierstrass_quadratic_ifma_5: Weierstrass, Extension<Lanes52<V, 5, false>>, ifma;
    "quadratic" weierstrass_quadratic_ifma_8: Weierstrass, Extension<Lanes52<V, 8, false>>, ifma;
    "loaded" weierstrass_quadratic_ifma_15: Weierstrass, Extension<Lanes52<V, 15, false>>, ifma;
    "quadratic" edwards_quadratic_ifma_folded_3: Edwards, Extension<Lanes52<V, 3, true>>, ifma;
    "loaded" edwards_quadratic_ifma_5: Edwards, Extension<Lanes52<V, 5, false>>, ifma;
    "loaded" edwards_quadratic_ifma_15: Edwards, Extension<Lanes52<V, 15, false>>, ifma;
    "genus2" jacobian_folded_5: FastJacobian, Lanes<V, 5, 26, true>, avx2;
    "genus2" jacobian_quadratic_61: FastJacobian, Extension<Lanes61<V>>, avx2;
    "genus2" kummer_quadratic_61: Kummer, Extension<Lanes61<V>>, avx2;
    "genus2" jacobian_quadratic_ifma_61: FastJacobian, Extension<Lanes61<V>>, ifma;
    "genus2" jacobian_ifma_folded_3: FastJacobian, Lanes52<V, 3, true>, ifma;
    "loaded" jacobian_ifma_3: FastJacobian, Lanes52<V, 3, false>, ifma;
    "loaded" jacobian_ifma_5: FastJacobian, Lanes52<V, 5, false>, ifma;
    "genus2" jacobian_quadratic_ifma_2: FastJacobian, Extension<Lanes52<V, 2, false>>, ifma;
    "loaded" jacobian_quadratic_ifma_3: FastJacobian, Extension<Lanes52<V, 3, false>>, ifma;
    "genus2" kummer_ifma_folded_3: Kummer, Lanes52<V, 3, true>, ifma;
    "loaded" kummer_ifma_3: Kummer, Lanes52<V, 3, false>, ifma;
    "genus2" kummer_quadratic_ifma_61: Kummer, Extension<Lanes61<V>>, ifma;
    "loaded" kummer_quadratic_ifma_2: Kummer, Extension<Lanes52<V, 2, false>>, ifma;
}
