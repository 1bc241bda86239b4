//! Fields on two to eight elements at once, one in each SIMD lane. The point formulas run on them
//! unchanged. Their masks and their table indices hold one byte for each lane.

mod binary;
mod carryless;
mod field;
mod kernels;
mod mersenne61;
mod mul32;
mod mul52;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod row;
mod transpose;
mod twin;
mod vectors;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use binary::BinaryLanes;
pub use carryless::{CarrylessLanes, ClmulTwin};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use carryless::{Clmul256, Clmul512};
pub use field::LaneField;
pub(crate) use kernels::unseen;
pub use kernels::{Kernels, MAX_WORDS};
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
pub use neon::Neon;
pub use row::{Row, Rows};
pub use transpose::Transposer;
pub use twin::{IfmaTwin, Instructions};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use vectors::{Avx2, Avx512, Ifma};
pub use vectors::{Madd52, Plain, Shuffles, Vectors};
#[cfg(target_arch = "wasm32")]
pub use wasm::*;

/// The most lanes.
pub const MAX_LANES: usize = 8;

/// F_p in `L` limbs of `RADIX` bits, on vectors with products of 32 bits.
pub type Lanes<V, const L: usize, const RADIX: usize, const FOLD: bool> =
    LaneField<mul32::Mul32<V, L, RADIX, FOLD>, L>;

/// F_p for p = 2^61 - 1, in one limb.
pub type Lanes61<V> = LaneField<mersenne61::Mersenne61<V>, 1>;

/// F_p in `L` limbs of 52 bits, on vectors with products of that size.
pub type Lanes52<V, const L: usize, const FOLD: bool> = LaneField<mul52::Mul52<V, L, FOLD>, L>;
