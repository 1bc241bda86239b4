//! Secret booleans.

use core::ops::{BitAnd, BitOr, BitXor, Not};

/// A secret boolean: all ones or all zeros, made so that the compiler cannot tell.
///
/// LLVM turns arithmetic on a value that it knows to be 0 or -1 back into branches.
#[derive(Clone, Copy)]
pub struct Mask(u64);

impl Mask {
    /// False.
    pub const NO: Self = Self(0);
    /// True.
    pub const YES: Self = Self(u64::MAX);

    /// True when the lowest bit of `word` is set.
    #[inline(always)]
    pub fn odd(word: u64) -> Self {
        Self(opaque((source(word) & 1).wrapping_neg()))
    }

    /// True when the highest bit of `word` is set.
    #[inline(always)]
    pub fn negative(word: u64) -> Self {
        Self(opaque(((source(word) as i64) >> 63) as u64))
    }

    /// True when `word` is zero.
    #[inline(always)]
    pub fn zero(word: u64) -> Self {
        Self::negative(!word & source(word.wrapping_sub(1)))
    }

    /// Wraps a word that assembly has made 0 or -1.
    #[cfg(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        target_arch = "aarch64",
        umaal
    ))]
    #[inline(always)]
    pub(crate) fn from_word(word: u64) -> Self {
        Self(word)
    }

    /// All ones or all zeros.
    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0
    }

    /// Returns `yes` when true, else `no`.
    #[inline(always)]
    pub fn select(self, yes: u64, no: u64) -> u64 {
        no ^ (self.0 & (yes ^ no))
    }

    /// Reveals the value, for a branch on public data.
    #[inline(always)]
    pub fn to_bool_vartime(self) -> bool {
        self.0 != 0
    }
}

/// A secret boolean for each of up to eight SIMD lanes. Each takes one byte, and fewer than eight
/// are repeated to fill the word.
#[derive(Clone, Copy)]
pub struct LaneMask(u64);

impl LaneMask {
    /// False in every lane.
    pub const NO: Self = Self(0);
    /// True in every lane.
    pub const YES: Self = Self(u64::MAX);
    /// A 1 in every byte. Multiplying by it copies a byte to every lane.
    pub const ONES: u64 = u64::MAX / 0xff;

    /// A 1 in each byte that belongs to the first of so many `lanes`.
    #[inline]
    pub fn first_of(lanes: usize) -> u64 {
        (0..8).step_by(lanes).fold(0, |word, byte| word | 1 << (8 * byte))
    }

    /// Collects the booleans of a power of two of `lanes`.
    #[inline(always)]
    pub(crate) fn from_lanes(lanes: usize, lane: impl Fn(usize) -> Mask) -> Self {
        Self((0..8).fold(0, |word, i| word | lane(i & (lanes - 1)).0 & 0xff << (8 * i)))
    }

    /// The boolean of one lane.
    #[inline(always)]
    pub fn lane(self, index: usize) -> Mask {
        Mask::odd(self.0 >> (8 * index))
    }

    /// The bytes, each all ones or all zeros.
    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0
    }
}

impl From<Mask> for LaneMask {
    #[inline(always)]
    fn from(mask: Mask) -> Self {
        Self(mask.0)
    }
}

/// What a formula may do with the booleans of its field, which may have lanes. It cannot ask for
/// "the" value of one, so each branch has to say which lanes it is about.
pub trait Masks:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Into<LaneMask>
{
    /// True in each lane whose byte of `bytes` is odd. A single lane takes the lowest byte.
    fn from_bytes(bytes: u64) -> Self;

    /// Whether any lane is true. The path that this chooses must be right for the other lanes too.
    #[inline(always)]
    fn any_vartime(self) -> bool {
        self.into().0 != 0
    }

    /// Whether all lanes are true, which is the test for a shortcut.
    #[inline(always)]
    fn all_vartime(self) -> bool {
        self.into().0 == u64::MAX
    }
}

impl Masks for Mask {
    #[inline(always)]
    fn from_bytes(bytes: u64) -> Self {
        Self::odd(bytes)
    }
}

impl Masks for LaneMask {
    #[inline(always)]
    fn from_bytes(bytes: u64) -> Self {
        Self(opaque((bytes & Self::ONES).wrapping_mul(0xff)))
    }
}

/// Hides where the makings of a mask come from. The compiler would else see a comparison, and a
/// processor that cannot set a register from one would branch.
#[inline(always)]
fn source(word: u64) -> u64 {
    if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) { word } else { opaque(word) }
}

/// Hides a value from the optimiser. Where Rust has no stable assembly, as in WebAssembly, this is
/// only `black_box`, which promises nothing.
#[inline(always)]
#[allow(unreachable_code, unused_mut)]
pub fn opaque(mut word: u64) -> u64 {
    #[cfg(any(
        target_arch = "x86_64",
        target_arch = "aarch64",
        target_arch = "arm64ec",
        target_arch = "riscv64",
        target_arch = "loongarch64",
        target_arch = "s390x",
    ))]
    // SAFETY: the template is a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
        return word;
    }
    #[cfg(any(target_arch = "x86", target_arch = "arm", target_arch = "riscv32"))]
    // SAFETY: the template is a comment.
    unsafe {
        let (mut low, mut high) = (word as u32, (word >> 32) as u32);
        core::arch::asm!(
            "/* {0} {1} */", inout(reg) low, inout(reg) high,
            options(pure, nomem, nostack, preserves_flags),
        );
        return u64::from(high) << 32 | u64::from(low);
    }
    core::hint::black_box(word)
}

macro_rules! bitwise {
    ($($mask:ident: $($operator:ident $method:ident),+;)+) => {$(
        impl Not for $mask {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }

        $(impl $operator for $mask {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        })+
    )+};
}
bitwise! {
    Mask: BitAnd bitand, BitOr bitor, BitXor bitxor;
    LaneMask: BitAnd bitand, BitOr bitor, BitXor bitxor;
}
