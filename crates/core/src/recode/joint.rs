//! Masson's digits for a joint table: one digit of each part per window, below 2^window in
//! absolute value.

use super::naf::{self, Sparse};
use crate::scalar::Parts;

/// Returns the digits of the parts' binary form, or of Masson's `signed` one.
pub fn recode_vartime(parts: &Parts, window: usize, signed: bool) -> Sparse {
    if signed { signed_vartime(parts, window) } else { binary_vartime(parts, window) }
}

/// Cuts the binary form of each part into windows, with the part's sign.
fn binary_vartime(parts: &Parts, window: usize) -> Sparse {
    let magnitudes = parts.magnitudes();
    let mut digits = Sparse::new(parts.dimension(), parts.bits());
    for j in 0..parts.dimension() {
        let sign = if parts.is_negative(j).to_bool_vartime() { -1 } else { 1 };
        for position in (0..parts.bits()).step_by(window) {
            digits.set(
                position,
                j,
                sign * (magnitudes.bits_from(j, position) & ((1 << window) - 1)) as i8,
            );
        }
    }
    digits
}

/// Cuts Masson's signed binary form (his section 2.5.1) into windows.
///
/// He copies a run of `window` bits that starts at a 1, or writes its complement negated when the
/// next bit is set. Those runs are the digits of the NAF of width `window + 1`, spelled in bits.
fn signed_vartime(parts: &Parts, window: usize) -> Sparse {
    let runs = naf::recode_vartime(parts, 1 << (window - 1));
    let mut digits = Sparse::new(parts.dimension(), parts.bits());
    for j in 0..parts.dimension() {
        for position in 0..runs.positions() {
            let run = runs.get(position, j);
            let start = position - position % window;
            let bits = u32::from(run.unsigned_abs()) << (position - start);
            // Runs do not overlap, so each window's sum stays below 2^window.
            for (at, piece) in [(start, bits % (1 << window)), (start + window, bits >> window)] {
                if piece != 0 {
                    digits.set(at, j, digits.get(at, j) + run.signum() * piece as i8);
                }
            }
        }
    }
    digits
}
