//! What a field of lanes asks of one way to multiply limbs.

use endomul_data::{Prime, Reduction};

use super::Vectors;
use crate::limbs as words;

/// An element in each lane, as one vector for each limb.
pub type Limbs<V, const L: usize> = [<V as Vectors>::Vector; L];

/// The two factors of a product, or the one of a square.
pub type Factors<'a, V, const L: usize> = (&'a Limbs<V, L>, Option<&'a Limbs<V, L>>);

/// The most words of p.
pub const MAX_WORDS: usize = 12;
/// The most limbs.
pub(super) const MAX_LIMBS: usize = 15;

/// Runs `$body` for `$i` in `0..$n`, spelled out, so that limbs stay in registers.
macro_rules! limbs {
    ($i:ident < $n:ident, $body:block) => {
        unrolled!($i < $n, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14)
    };
}
pub(super) use limbs;

/// Sums and products modulo p, on `L` limbs. They run inside [`Vectors::enter`].
///
/// Each implementation says which values are *reduced*. Every operation takes and gives those,
/// unless it says otherwise.
pub trait Kernels<const L: usize>: Copy + Sync {
    /// The instructions.
    type V: Vectors;
    /// The bits of a limb. R is 2^(`L` `RADIX`).
    const RADIX: usize;
    /// Whether p is 2^bits - c, and an element is held as it is. Else x is held as x R.
    const FOLD: bool;
    /// [`Kernels::reduce_sum`] also takes any integer of so many bits.
    const SUM_BITS: usize = 0;

    /// Whether the prime has this shape.
    fn fits(prime: &Prime) -> bool;
    /// Sets up for a prime that fits.
    fn new(prime: &Prime, v: Self::V) -> Self;
    /// Returns a limb of p in every lane.
    fn p(&self, limb: usize) -> <Self::V as Vectors>::Vector;
    /// Reduces the sum, limb by limb, of two elements.
    fn reduce_sum(&self, sum: Limbs<Self::V, L>) -> Limbs<Self::V, L>;
    /// Returns `a - b`, or `a - 2 b` if `TWICE`.
    fn sub<const TWICE: bool>(
        &self,
        a: &Limbs<Self::V, L>,
        b: &Limbs<Self::V, L>,
    ) -> Limbs<Self::V, L>;
    /// Returns `a - b` as a *loose* value, which may be one factor of [`Kernels::products`].
    fn sub_loose(&self, a: &Limbs<Self::V, L>, b: &Limbs<Self::V, L>) -> Limbs<Self::V, L>;
    /// Returns the sum of one or two products, divided by R unless the prime folds. Only the
    /// second of two may be a square.
    fn products(
        &self,
        first: Factors<'_, Self::V, L>,
        second: Option<Factors<'_, Self::V, L>>,
    ) -> Limbs<Self::V, L>;
    /// Returns a value below 2p, which is a multiple of p exactly if `a` is. If the prime folds,
    /// it is congruent to `a`.
    fn below_2p(&self, a: &Limbs<Self::V, L>) -> Limbs<Self::V, L>;
}

/// Limb `i` of an integer.
pub(super) fn limb(integer: &[u64], radix: usize, i: usize) -> u64 {
    words::bits_from(integer, radix * i) & ((1 << radix) - 1)
}

/// Limb `i` of an integer times 2^`shift`.
#[inline(always)]
pub(super) fn shifted_limb(integer: &[u64], radix: usize, shift: usize, i: usize) -> u64 {
    ((1 << radix) - 1)
        & match (radix * i).checked_sub(shift) {
            Some(position) => words::bits_from(integer, position),
            None => integer[0].unbounded_shl((shift - radix * i) as u32),
        }
}

/// The c of a prime 2^bits - c that the scalar fields hold as plain integers.
pub(super) fn distance(prime: &Prime) -> Option<u64> {
    match prime.reduction {
        Reduction::PseudoMersenne { fold } => {
            Some(fold >> (64 * prime.p.len() - prime.bits as usize))
        }
        Reduction::Mersenne127 | Reduction::Mersenne61 => Some(1),
        Reduction::Montgomery { .. } => None,
    }
}

/// Returns `value`, as if for the first time. Its limbs then stay operands in memory, where the
/// compiler would load them once and spill them.
#[inline(always)]
pub(crate) fn unseen<T>(value: &T) -> &T {
    #[allow(unused_mut)]
    let mut pointer = core::ptr::from_ref(value);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the template is a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
    }
    // SAFETY: it still points to `value`.
    unsafe { &*pointer }
}
