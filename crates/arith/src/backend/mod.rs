//! The kernels under the fields. Each trait's provided methods are the portable code, and the
//! assembly that replaces them stands in the same file.

#[cfg(target_arch = "x86_64")]
#[macro_use]
mod templates;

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

pub use carryless::Carryless;
pub use chains::Chains;
pub use divsteps::Divsteps;
pub use exchange::Exchange;
pub use folds::Folds;
#[cfg(target_arch = "aarch64")]
pub use pmull::Pmull;
pub(crate) use products::shift_out;
pub use products::{Products, Wide};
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

/// Plain Rust, for any CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Backend for Portable {
    const ASSEMBLY: bool = false;
}

/// x86-64 with BMI2, ADX, AVX2 and PCLMULQDQ.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adx(());

#[cfg(target_arch = "x86_64")]
impl Adx {
    /// Returns the token if this CPU has the instructions. The answer is cached.
    #[inline]
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(features, "bmi2", "adx", "avx2", "pclmulqdq");
        // Valgrind runs ADX, but hides it from cpuid.
        (features::get() || crate::taint::active()).then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Backend for Adx {
    const ASSEMBLY: bool = true;
}
