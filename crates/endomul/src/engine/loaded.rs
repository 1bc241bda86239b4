//! The engine of a curve that is loaded at run time.

use endomul_arith::field::{Called, GeneralBinary, Montgomery, PseudoMersenne, Quadratic};
use endomul_core::models::{binary::BinaryCurve, edwards::Edwards, weierstrass::Weierstrass};
use endomul_data::{CurveData, FieldData};

use super::Engine;
use crate::Curve;

/// `$engine!` over F_p and over F_p^2, for any prime of up to `$limbs` limbs.
macro_rules! called {
    ($limbs:literal, $engine:ident!($($model:tt)+)) => {
        &[
            $engine!($($model)+, B, Called<$limbs>, |data: &'static FieldData, kernels| match data {
                FieldData::PrimeField(prime) => Called::new(prime, kernels),
                _ => None,
            }),
            $engine!($($model)+, B, Quadratic<Called<$limbs>, false>, |data, kernels| {
                Quadratic::over(data, |prime| Called::new(prime, kernels))
            }),
        ]
    };
}

/// The shapes that no shipped curve has, the fastest first. The first three are common in
/// standards, such as P-256, P-384 and Ed25519; the rest share a called field.
static SPARE: &[&[&dyn Engine]] = if crate::partial::includes("spare") { ALL_SPARE } else { &[] };

const ALL_SPARE: &[&[&dyn Engine]] = &[
    &[
        plane!(Weierstrass, B, Montgomery<B, 4, true>),
        plane!(Weierstrass, B, Montgomery<B, 6, true>),
        plane!(Edwards, B, PseudoMersenne<B, 4>),
        plane!(BinaryCurve, B, GeneralBinary<B>),
    ],
    called!(6, plane!(Weierstrass)),
    called!(16, plane!(Weierstrass)),
    called!(6, plane!(Edwards)),
    called!(16, plane!(Edwards)),
    #[cfg(feature = "genus2")]
    called!(16, genus2!(Jacobian(None))),
    #[cfg(feature = "genus2")]
    called!(16, genus2!(Kummer)),
];

/// Returns the engine of a shipped curve of the same shape, or else a spare one.
pub(crate) fn for_loaded(data: &'static CurveData) -> Option<&'static dyn Engine> {
    let shipped = Curve::all().map(|curve| curve.engine());
    shipped.chain(SPARE.iter().copied().flatten().copied()).find(|engine| engine.fits(data))
}
