//! Powers by public exponents. Only the exponent steers the work.

use bytemuck::{cast_slice, cast_slice_mut};

use super::Field;
use crate::{limbs, scratch};

/// The steps from a to a^(2^`ones` - 1), for `ones` from 1, by doubling the number of ones (Itoh,
/// Tsujii). Step i leads to `ones >> i` of them: it squares so many times, multiplies by what it
/// started from, and perhaps appends a one.
#[inline(always)]
pub(super) fn ones_chain(ones: usize) -> impl Iterator<Item = (usize, usize, bool)> {
    (0..ones.ilog2() as usize).rev().map(move |i| (i, ones >> (i + 1), ones >> i & 1 == 1))
}

/// Returns `a^exponent`.
pub(crate) fn pow_vartime<F: Field>(f: &F, a: &F::Elem, exponent: &[u64]) -> F::Elem {
    pow_by(f, F::sqr_times, a, exponent)
}

/// The same, by [`Field::sqr_times`] or its variable-time form.
pub(super) fn pow_by<F: Field>(
    f: &F,
    sqr_times: impl Fn(&F, &F::Elem, usize) -> F::Elem,
    a: &F::Elem,
    exponent: &[u64],
) -> F::Elem {
    if exponent.iter().all(|&word| word == 0) {
        return f.one();
    }
    let step = |power: &mut [u64], count: usize, factor: &[u64]| {
        let power: &mut F::Elem = &mut cast_slice_mut(power)[0];
        *power = sqr_times(f, power, count);
        if !factor.is_empty() {
            *power = f.mul(power, &cast_slice(factor)[0]);
        }
    };
    let mut power = [*a];
    pow_blocks(cast_slice_mut(&mut power), F::WORDS, exponent, &step);
    power[0]
}

/// Squares the elements in some words so many times, and multiplies them by those in other words,
/// unless there are none.
pub(super) type Step<'a> = &'a dyn Fn(&mut [u64], usize, &[u64]);

/// Raises each `block` of words to an `exponent` other than zero.
///
/// Its leading ones go by doubling their number, which is most of the work for a prime near a power
/// of two, and the rest by sliding windows.
#[inline(never)]
pub(super) fn pow_blocks(all: &mut [u64], block: usize, exponent: &[u64], step: Step<'_>) {
    let bit = |i: usize| limbs::bits_from(exponent, i) & 1 == 1;
    let length = limbs::bit_length_vartime(exponent);
    let mut ones = 0;
    while length - ones >= 64 && limbs::bits_from(exponent, length - ones - 64) == u64::MAX {
        ones += 64;
    }
    ones += (0..length - ones).rev().take_while(|&i| bit(i)).count();
    let top = ones.ilog2() as usize;
    // After many ones, the shorter runs that led to them serve a short rest better than a table.
    let window = match length - ones {
        65.. => 5,
        rest if rest < ones => 1,
        _ => 3,
    };
    scratch([(top + 1) * block, block << (window - 1), block], |[runs, odd_powers, square]| {
        for power in all.chunks_mut(block) {
            let size = power.len();
            let at = |i: usize| i * block..i * block + size;
            runs[at(top)].copy_from_slice(power);
            odd_powers[at(0)].copy_from_slice(power);
            if window > 1 {
                square[at(0)].copy_from_slice(power);
                step(&mut square[at(0)], 1, &[]);
            }
            for i in 1..1 << (window - 1) {
                odd_powers.copy_within(at(i - 1), i * block);
                step(&mut odd_powers[at(i)], 0, &square[at(0)]);
            }
            for (i, count, appends) in ones_chain(ones) {
                step(power, count, &runs[at(i + 1)]);
                if appends {
                    step(power, 1, &runs[at(top)]);
                }
                runs[at(i)].copy_from_slice(power);
            }
            let mut left = length - ones;
            while let Some(high) = (0..left).rev().find(|&i| bit(i)) {
                let run = (0..=high).rev().take_while(|&i| bit(i)).count();
                let (low, factor) = match (0..=top).find(|&i| ones >> i <= run) {
                    Some(i) if ones >> i >= window => (high + 1 - (ones >> i), &runs[at(i)]),
                    _ => {
                        let lowest = (high + 1).saturating_sub(window);
                        let low = (lowest..high).find(|&i| bit(i)).unwrap_or(high);
                        let digit = limbs::bits_from(exponent, low) & ((2 << (high - low)) - 1);
                        (low, &odd_powers[at(digit as usize / 2)])
                    }
                };
                step(power, left - low, factor);
                left = low;
            }
            step(power, left, &[]);
        }
    });
}
