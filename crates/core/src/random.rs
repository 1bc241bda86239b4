//! Secret random scalars, for blinds and masks.

use endomul_arith::{Mask, limbs, taint};
use endomul_data::{MAX_ORDER_LIMBS, Order};
use zeroize::Zeroizing;

use crate::scalar::Residue;

/// Whether there is an operating system to draw from.
pub const HAS_SYSTEM: bool =
    cfg!(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))));

/// Draws a residue from the bytes of `fill`, with two words to spare so that its bias is below 2^-128.
pub fn residue(order: &Order, fill: impl FnOnce(&mut [u8])) -> Residue {
    let mut words = Zeroizing::new([0; MAX_ORDER_LIMBS + 2]);
    let words = &mut words[..order.r.len() + 2];
    fill(bytemuck::cast_slice_mut(words));
    // The taint test then also watches what becomes of it.
    taint::classify(words);
    Residue::new(order, words, Mask::NO)
}

/// Fills `bytes` from the operating system. Returns false if there is none, or if it fails.
#[allow(unused_variables, unreachable_code)]
pub fn try_fill(bytes: &mut [u8]) -> bool {
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    return getrandom::fill(bytes).is_ok();
    false
}

/// Draws a residue from the operating system. Where there is none, it comes from `secret`.
///
/// # Panics
/// If the system's generator fails. Going on without it would leak.
pub fn fresh(order: &Order, secret: &[u64]) -> Residue {
    if !HAS_SYSTEM {
        return hedged(order, secret, &[]);
    }
    residue(order, |bytes| assert!(try_fill(bytes), "the system gives no random bytes"))
}

/// Mixes a scalar into a seed that may be poor or missing, with its bits reversed and
/// complemented. That is as secret as the scalar, and no algebra leads to it from products by it.
pub(crate) fn hedged(order: &Order, k: &[u64], seed: &[u64]) -> Residue {
    let mut words = Zeroizing::new([0; MAX_ORDER_LIMBS]);
    for (i, limb) in k.iter().rev().enumerate() {
        words[i] = !limb.reverse_bits() ^ limbs::word(seed, i);
    }
    Residue::new(order, &words[..order.r.len()], Mask::NO)
}
