//! The kernels under the fields. Each trait's provided methods are the portable code, and the
//! assembly that replaces them stands in the same file.

#[cfg(any(all(target_arch = "x86_64", target_feature = "sse2"), target_arch = "aarch64"))]
#[cfg_attr(target_arch = "aarch64", allow(unused_macros))]
#[macro_use]
mod templates;

#[cfg(umaal)]
mod arm;
#[cfg(target_arch = "aarch64")]
mod armv8;
mod carryless;
mod chains;
mod divsteps;
mod exchange;
mod folds;
#[cfg(target_arch = "aarch64")]
mod pmull;
mod products;
mod scan;
mod words;

#[cfg(target_arch = "aarch64")]
pub use armv8::Armv8;
pub use carryless::Carryless;
pub use chains::Chains;
pub use divsteps::Divsteps;
pub use exchange::Exchange;
pub use folds::Folds;
#[cfg(target_arch = "aarch64")]
pub use pmull::Pmull;
pub use products::{Products, Wide};
pub(crate) use products::{ROW_LIMBS, shift_out, window};
pub use scan::Scan;
pub use words::Words;

/// A set of kernels. Holding a value proves that the CPU can run them.
pub trait Backend:
    Carryless
    + Chains
    + Divsteps
    + Exchange
    + Folds
    + Products
    + Scan
    + Words
    + Send
    + Sync
    + core::panic::RefUnwindSafe
    + 'static
{
    /// Whether the kernels are assembly, which is short enough to inline into formulas.
    const ASSEMBLY: bool;
}

/// What runs on any CPU of the target. That is plain Rust, but for the carries and `umaal` of 32-bit ARM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Backend for Portable {
    const ASSEMBLY: bool = false;
}

/// x86-64 with BMI2, ADX, AVX2 and PCLMULQDQ.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adx(());

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Adx {
    /// Returns the token if this CPU has the instructions. The answer is cached.
    #[inline]
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(features, "bmi2", "adx", "avx2", "pclmulqdq");
        // Valgrind runs ADX, but hides it from cpuid.
        (features::get() || crate::taint::active()).then_some(Self(()))
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Backend for Adx {
    const ASSEMBLY: bool = true;
}

/// One of the backends that this CPU can run, chosen at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyBackend {
    /// [`AnyBackend::Adx`], with eight lanes of 52-bit products and four of carry-less ones.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Ifma(Adx),
    /// [`AnyBackend::Adx`], with eight lanes for batches.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(Adx),
    /// Assembly for x86-64, with four lanes for batches.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Adx(Adx),
    /// [`AnyBackend::Pmull`], with four lanes for batches.
    #[cfg(target_arch = "aarch64")]
    Neon(Pmull),
    /// [`AnyBackend::Armv8`], with carry-less products.
    #[cfg(target_arch = "aarch64")]
    Pmull(Pmull),
    /// Carry chains for aarch64.
    #[cfg(target_arch = "aarch64")]
    Armv8,
    /// [`AnyBackend::Limbs`], with four lanes for batches.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    /// Plain Rust, with single products on limbs of under 32 bits, since WebAssembly has no carries.
    #[cfg(target_arch = "wasm32")]
    Limbs,
    /// Plain Rust.
    Portable,
    /// The same, with the lanes of [`AnyBackend::Ifma`] on plain arrays. It serves only tests, and is
    /// not listed as available.
    IfmaTwin,
}

impl AnyBackend {
    /// Lists them, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Adx::detect().filter(|_| has_ifma()).map(Self::Ifma),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Adx::detect().filter(|_| has_avx512()).map(Self::Avx512),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Adx::detect().map(Self::Adx),
            #[cfg(target_arch = "aarch64")]
            Pmull::detect().filter(|_| armv8::gains_by_lanes()).map(Self::Neon),
            #[cfg(target_arch = "aarch64")]
            Pmull::detect().map(Self::Pmull),
            #[cfg(target_arch = "aarch64")]
            Pmull::detect().filter(|_| !armv8::gains_by_lanes()).map(Self::Neon),
            #[cfg(target_arch = "aarch64")]
            Some(Self::Armv8),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Self::Simd128),
            #[cfg(target_arch = "wasm32")]
            Some(Self::Limbs),
            Some(Self::Portable),
        ]
        .into_iter()
        .flatten()
    }

    /// The name that users know it by.
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Ifma(_) => "ifma",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Adx(_) => "adx",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_arch = "aarch64")]
            Self::Pmull(_) => "pmull",
            #[cfg(target_arch = "aarch64")]
            Self::Armv8 => "armv8",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => "simd128",
            #[cfg(target_arch = "wasm32")]
            Self::Limbs => "limbs",
            Self::Portable => "portable",
            Self::IfmaTwin => "ifma-twin",
        }
    }

    /// The backends whose lanes a batch tries on this one, the widest first.
    pub fn lanes(self) -> impl Iterator<Item = Self> {
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512(adx) => [Some(self), Some(Self::Adx(adx))],
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Ifma(_) | Self::Adx(_) => [Some(self), None],
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => [Some(self), None],
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => [Some(self), None],
            Self::IfmaTwin => [Some(self), None],
            _ => [None; 2],
        }
        .into_iter()
        .flatten()
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
fn has_avx512() -> bool {
    cpufeatures::new!(features, "avx512f");
    features::get()
}

/// Whether the CPU has all that [`AnyBackend::Ifma`] adds.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
fn has_ifma() -> bool {
    cpufeatures::new!(
        features, "avx512f", "avx512bw", "avx512vl", "avx512ifma", "vpclmulqdq", "gfni"
    );
    features::get()
}

/// Evaluates `$body` with `$token` bound to the [`Backend`] in an [`AnyBackend`]. PMULL serves
/// only fields that are `$carryless`, and aarch64's chains only the others, so no more is compiled.
#[macro_export]
macro_rules! on_backend {
    ($backend:expr, $carryless:expr, |$token:ident| $body:expr) => {
        match $backend {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::backend::AnyBackend::Adx($token)
            | $crate::backend::AnyBackend::Avx512($token)
            | $crate::backend::AnyBackend::Ifma($token) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::backend::AnyBackend::Neon($token)
            | $crate::backend::AnyBackend::Pmull($token)
                if const { $carryless } =>
            {
                $body
            }
            #[cfg(target_arch = "aarch64")]
            $crate::backend::AnyBackend::Neon(_)
            | $crate::backend::AnyBackend::Pmull(_)
            | $crate::backend::AnyBackend::Armv8
                if const { !$carryless } =>
            {
                let $token = $crate::backend::Armv8;
                $body
            }
            _ => {
                let $token = $crate::backend::Portable;
                $body
            }
        }
    };
}
