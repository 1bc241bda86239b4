//! The shapes that run one product at a time, on `ifma` and its twin.

use endomul_arith::backend::{AnyBackend, Backend, Portable};
use endomul_arith::field::{FromData, Mersenne127, OddField, PseudoMersenne, Quadratic};
use endomul_arith::lanes::{self, Madd52, Vectors};
use endomul_data::CurveData;
use endomul_law::{EisensteinLoop, Packed, PackedShape};
use endomul_models::{ComplexJacobian, Edwards, Projective};

type Job<'a> = &'a mut dyn FnMut(Packed<'_>);

fn eisenstein(curve: Option<impl EisensteinLoop>, job: Job<'_>) -> bool {
    curve.as_ref().map(|curve| job(Packed::Eisenstein(curve))).is_some()
}

/// `F` must be the field of the curve's own shape, whose points these quads come from.
fn quads<F: FromData + OddField>(
    data: &'static CurveData,
    backend: F::Backend,
    v: impl Madd52,
    job: Job<'_>,
) -> bool {
    let plain = F::from_data(&data.field, backend).and_then(|f| Edwards::new(f, data));
    let packed = plain.as_ref().and_then(|plain| plain.pack_52(v));
    packed.map(|packed| job(Packed::Law(&|points, job| packed.run(points, job)))).is_some()
}

/// Declares shapes, each by what it runs with a scalar backend and the vectors.
macro_rules! shapes {
    ($data:ident, $backend:ident, $v:ident, $job:ident; $($doc:literal $feature:literal $name:ident: $run:expr;)+) => {
        $(
            #[doc = $doc]
            #[cfg(feature = $feature)]
            pub fn $name(data: &'static CurveData, backend: AnyBackend, job: Job<'_>) -> bool {
                #[inline(never)]
                fn run<B: Backend, V: Madd52>($data: &'static CurveData, $backend: B, $job: Job<'_>) -> bool {
                    V::detect().is_some_and(|$v| $run)
                }
                match backend {
                    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                    AnyBackend::Ifma(token) => run::<_, lanes::Ifma>(data, token, job),
                    #[cfg(feature = "twin")]
                    AnyBackend::IfmaTwin => run::<_, lanes::IfmaTwin>(data, Portable, job),
                    _ => false,
                }
            }
        )+

        /// Every shape. At most one fits a curve.
        pub const ALL: &[PackedShape] = &[$(#[cfg(feature = $feature)] $name),+];
    };
}

shapes! {
    data, backend, v, job;
    "j = 0 over 2^256 - c." "prime"
    weierstrass_folded_5: eisenstein(Projective::<V, 5, true>::new(data, v), job);
    "j = 0 over four words." "prime"
    weierstrass_5: eisenstein(Projective::<V, 5, false>::new(data, v), job);
    "j = 0 over six words." "prime"
    weierstrass_8: eisenstein(Projective::<V, 8, false>::new(data, v), job);
    "j = 0 over F_p(i), with four words in p." "quadratic"
    weierstrass_quadratic_5: eisenstein(ComplexJacobian::<V, 5>::new(data, v), job);
    "j = 0 over F_p(i), with six words in p." "quadratic"
    weierstrass_quadratic_8: eisenstein(ComplexJacobian::<V, 8>::new(data, v), job);
    "An Edwards curve over F_p(i), with p = 2^127 - 1." "quadratic"
    edwards_mersenne: quads::<Quadratic<Mersenne127<B>, true>>(data, backend, v, job);
    "An Edwards curve over F_p(i), with p = 2^127 - c." "quadratic"
    edwards_folded: quads::<Quadratic<PseudoMersenne<B, 2>, true>>(data, backend, v, job);
}
