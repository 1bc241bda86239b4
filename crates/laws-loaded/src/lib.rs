//! The shapes for curves that no shipped curve's shape fits, and for counting operations.
//!
//! This crate is internal to `endomul` and has no stable interface.
#![no_std]
#![forbid(unsafe_code)]

use endomul_arith::backend::{AnyBackend, Backend};
use endomul_arith::field::{
    BinaryExtension, Called, Counted, FromData, GeneralBinary, Montgomery, OddField, Quadratic,
    Tally,
};
use endomul_arith::{Mask, on_backend};
use endomul_data::{CurveData, FieldData, Prime};
use endomul_law::Model;
use endomul_models::{BinaryCurve, Edwards, Jacobian, Kummer, Weierstrass, run};

type Job<'a> = &'a mut dyn FnMut(&dyn Model);

/// The [`Shape`](endomul_law::Shape) that takes any curve.
pub fn any(data: &'static CurveData, backend: AnyBackend, job: Job<'_>) -> bool {
    on_backend!(backend, false, |token| weierstrass(data, token, job))
        || narrow(data, backend, job)
        // Its field operations are calls anyway, so it shares the code that counts them.
        || counted(data, backend, None, job)
}

/// Weierstrass curves on the widths of Montgomery's form that no shipped curve serves in full. Where
/// nearly every CPU has a faster backend, the portable one goes without.
fn weierstrass<B: Backend>(data: &'static CurveData, backend: B, job: Job<'_>) -> bool {
    #[inline(never)]
    fn of<B: Backend, const N: usize>(data: &'static CurveData, backend: B, job: Job<'_>) -> bool {
        let field = Montgomery::<B, N, true>::from_data(&data.field, backend);
        run(field.and_then(|f| Weierstrass::new(f, data)), job)
    }
    if const { cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) && !B::ASSEMBLY } {
        return false;
    }
    let widths = [of::<B, 3>, of::<B, 5>, of::<B, 6>, of::<B, 8>, of::<B, 10>, of::<B, 12>];
    widths.iter().any(|shape| shape(data, backend, job))
}

/// Elliptic curves over a prime of up to 6 words, or its quadratic extension.
fn narrow(data: &'static CurveData, backend: AnyBackend, job: Job<'_>) -> bool {
    prime::<6>(data, backend).is_some_and(|f| elliptic(|| f, data, job))
        || quadratic::<6>(data, backend).is_some_and(|f| elliptic(|| f, data, job))
}

/// As a shape for any curve, on a field that adds its operations to `tally`.
pub fn counted(
    data: &'static CurveData,
    backend: AnyBackend,
    tally: Option<&Tally>,
    job: Job<'_>,
) -> bool {
    prime::<16>(data, backend).is_some_and(|f| odd(|| Counted::new(f, tally), data, job))
        || quadratic::<16>(data, backend).is_some_and(|f| odd(|| Counted::new(f, tally), data, job))
        || on_backend!(backend, true, |token| {
            let field = GeneralBinary::from_data(&data.field, token);
            let extension = BinaryExtension::<GeneralBinary<_>>::from_data(&data.field, token);
            run(field.and_then(|f| BinaryCurve::new(Counted::new(f, tally), data)), job)
                || run(extension.and_then(|f| BinaryCurve::new(Counted::new(f, tally), data)), job)
        })
}

fn called<const W: usize>(prime: &'static Prime, backend: AnyBackend) -> Option<Called<W>> {
    on_backend!(backend, false, |token| Called::new(prime, token))
}

fn prime<const W: usize>(data: &'static CurveData, backend: AnyBackend) -> Option<Called<W>> {
    let FieldData::PrimeField(prime) = &data.field else { return None };
    called(prime, backend)
}

fn quadratic<const W: usize>(
    data: &'static CurveData,
    backend: AnyBackend,
) -> Option<Quadratic<Called<W>, false>> {
    Quadratic::over(&data.field, |prime| called(prime, backend))
}

fn elliptic<F: OddField>(f: impl Fn() -> F, data: &'static CurveData, job: Job<'_>) -> bool {
    run(Weierstrass::new(f(), data), job) || run(Edwards::new(f(), data), job)
}

fn odd<F: OddField<Mask = Mask>>(
    f: impl Fn() -> F,
    data: &'static CurveData,
    job: Job<'_>,
) -> bool {
    elliptic(&f, data, job)
        || run(Jacobian::new(f(), data), job)
        || run(Kummer::new(f(), data), job)
}
