//! Chooses the backend: the implementation of field arithmetic that suits the CPU.

use endomul_arith::backend::AnyBackend;
#[cfg(feature = "std")]
use once_cell::race::OnceBox;

use crate::error::{Cause, Error};

pub(crate) fn named(name: &str) -> Result<AnyBackend, Error> {
    let twin = cfg!(feature = "test-backends").then_some(AnyBackend::IfmaTwin);
    let found = AnyBackend::available()
        .chain(twin)
        .find(|backend| backend.name().eq_ignore_ascii_case(name));
    found.ok_or(Cause::Backend.into())
}

/// The one that `ENDOMUL_BACKEND` names, or else the fastest.
pub(crate) fn preferred() -> Result<AnyBackend, Error> {
    let fastest = || Ok(AnyBackend::available().next().unwrap_or(AnyBackend::Portable));
    #[cfg(feature = "std")]
    {
        static CHOICE: OnceBox<Result<AnyBackend, Error>> = OnceBox::new();
        let choose = || match std::env::var_os("ENDOMUL_BACKEND").filter(|name| !name.is_empty()) {
            Some(name) => named(&name.to_string_lossy()).or(Err(Cause::BackendVariable.into())),
            None => fastest(),
        };
        *CHOICE.get_or_init(|| choose().into())
    }
    #[cfg(not(feature = "std"))]
    fastest()
}

/// The backends that this CPU can run, those with the widest instructions first.
///
/// `portable` is plain Rust; `adx` is assembly for x86-64 with BMI2, ADX, AVX2 and PCLMULQDQ, and runs
/// batches in four lanes; `avx512` is the same with eight lanes of AVX-512F, and `ifma` with eight of
/// AVX-512 IFMA.
/// `armv8` has carry chains for aarch64, and `pmull` adds carry-less products, for binary curves. `neon` adds four
/// lanes to that, and comes first only on a processor where they gain.
/// In WebAssembly `limbs` multiplies on short limbs, and `simd128` adds four lanes for batches.
/// The first is the default, unless `ENDOMUL_BACKEND` names another. If that variable names none of these,
/// [`Curve::named`](crate::Curve::named) and the constructors of
/// [`Multiplier`](crate::Multiplier) fail, and operators run the portable code.
///
/// ```
/// assert_eq!(endomul::backends().last(), Some("portable"));
/// ```
pub fn backends() -> impl Iterator<Item = &'static str> {
    AnyBackend::available().map(AnyBackend::name)
}
