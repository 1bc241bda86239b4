//! Powers by public exponents, and square roots in F_p of public values.

use super::{Field, PrimeField};
use crate::{Mask, limbs, scratch};

/// [`Field::sqr_times`], or its variable-time form.
pub(super) trait Squarings<F: Field>: Fn(&F, &F::Elem, usize) -> F::Elem + Copy {}
impl<F: Field, T: Fn(&F, &F::Elem, usize) -> F::Elem + Copy> Squarings<F> for T {}

/// Tonelli and Shanks' algorithm. It is a single power when p = 3 (mod 4).
pub(super) fn tonelli_shanks_vartime<F: PrimeField<Mask = Mask>>(
    f: &F,
    a: &F::Elem,
) -> Option<F::Elem> {
    if f.is_zero(a).to_bool_vartime() {
        return Some(*a);
    }
    let prime = f.prime();
    let power = pow_by(f, F::sqr_times_vartime, a, prime.sqrt_exponent);
    // Throughout, root^2 = a error, and the order of `error` divides that of `unity`, 2^order.
    let mut root = f.mul(a, &power);
    let mut error = f.mul(&root, &power);
    let (mut unity, mut order) = (f.constant(prime.root_of_unity), prime.two_adicity);
    loop {
        let (mut square, mut error_order) = (error, 0);
        while error_order < order && !f.equal(&square, &f.one()).to_bool_vartime() {
            (square, error_order) = (f.sqr(&square), error_order + 1);
        }
        if error_order == 0 {
            return Some(root);
        } else if error_order == order {
            return None;
        }
        let correction = f.sqr_times(&unity, (order - error_order - 1) as usize);
        (unity, order) = (f.sqr(&correction), error_order);
        (root, error) = (f.mul(&root, &correction), f.mul(&error, &unity));
    }
}

/// Returns a^(2^`ones` - 1), for `ones` from 1, by doubling the number of ones (Itoh, Tsujii).
/// `keep` gets each i, with that power for `ones >> i`. Only `ones` steers the work.
#[inline(always)]
pub(super) fn pow_ones<F: Field>(
    f: &F,
    sqr_times: impl Squarings<F>,
    a: &F::Elem,
    ones: usize,
    mut keep: impl FnMut(usize, &F::Elem),
) -> F::Elem {
    let mut power = *a;
    for i in (0..ones.ilog2() as usize).rev() {
        power = f.mul(&sqr_times(f, &power, ones >> (i + 1)), &power);
        if ones >> i & 1 == 1 {
            power = f.mul(&f.sqr(&power), a);
        }
        keep(i, &power);
    }
    power
}

/// Returns `a^exponent`. Only the exponent steers the work.
pub(crate) fn pow_vartime<F: Field>(f: &F, a: &F::Elem, exponent: &[u64]) -> F::Elem {
    pow_by(f, F::sqr_times, a, exponent)
}

/// The leading ones of the exponent go by doubling their number, which is most of the work for a
/// prime near a power of two, and the rest by sliding windows.
fn pow_by<F: Field>(f: &F, sqr_times: impl Squarings<F>, a: &F::Elem, exponent: &[u64]) -> F::Elem {
    let bit = |i: usize| limbs::bits_from(exponent, i) & 1 == 1;
    let length = limbs::bit_length_vartime(exponent);
    let mut ones = 0;
    while length - ones >= 64 && limbs::bits_from(exponent, length - ones - 64) == u64::MAX {
        ones += 64;
    }
    ones += (0..length - ones).rev().take_while(|&i| bit(i)).count();
    let Some(top) = ones.checked_ilog2() else { return f.one() };
    // Exponents have at most 1024 bits.
    scratch([(11 + 16) * F::WORDS], |[powers]| {
        let powers: &mut [F::Elem] = bytemuck::cast_slice_mut(powers);
        powers.fill(*a);
        let (runs, odd_powers) = powers.split_at_mut(11);
        let mut power = pow_ones(f, sqr_times, a, ones, |i, run| runs[i] = *run);
        let mut left = length - ones;
        // After many ones, the shorter runs that led to them serve a short rest better than a table.
        let window = if left > 64 {
            5
        } else if ones > left {
            1
        } else {
            3
        };

        if window > 1 {
            let square = f.sqr(a);
            (1..1 << (window - 1)).for_each(|i| odd_powers[i] = f.mul(&odd_powers[i - 1], &square));
        }
        while let Some(high) = (0..left).rev().find(|&i| bit(i)) {
            let run = (0..=high).rev().take_while(|&i| bit(i)).count();
            let (low, factor) = match (0..=top as usize).find(|&i| ones >> i <= run) {
                Some(i) if ones >> i >= window => (high + 1 - (ones >> i), &runs[i]),
                _ => {
                    let low =
                        ((high + 1).saturating_sub(window)..high).find(|&i| bit(i)).unwrap_or(high);
                    let digit = limbs::bits_from(exponent, low) & ((2 << (high - low)) - 1);
                    (low, &odd_powers[digit as usize / 2])
                }
            };
            power = f.mul(&sqr_times(f, &power, left - low), factor);
            left = low;
        }
        sqr_times(f, &power, left)
    })
}
