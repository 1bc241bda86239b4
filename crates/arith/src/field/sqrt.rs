//! Square roots in F_p, of public values.

use super::{Field, PrimeField};
use crate::limbs;

/// Tonelli and Shanks' algorithm. It is a single power when p = 3 (mod 4).
pub(super) fn tonelli_shanks_vartime<F: PrimeField>(f: &F, a: &F::Elem) -> Option<F::Elem> {
    if f.is_zero(a).to_bool_vartime() {
        return Some(*a);
    }
    let prime = f.prime();
    let power = pow_vartime(f, a, prime.sqrt_exponent);
    // Throughout, root^2 = a error, and the order of `error` divides that of `unity`, 2^order.
    let mut root = f.mul(a, &power);
    let mut error = f.mul(&root, &power);
    let (mut unity, mut order) = (*f.constant(prime.root_of_unity), prime.two_adicity);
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
        let correction = (error_order + 1..order).fold(unity, |power, _| f.sqr(&power));
        (unity, order) = (f.sqr(&correction), error_order);
        (root, error) = (f.mul(&root, &correction), f.mul(&error, &unity));
    }
}

/// Returns `a^exponent`, by sliding windows of five bits.
fn pow_vartime<F: Field>(f: &F, a: &F::Elem, exponent: &[u64]) -> F::Elem {
    let square = f.sqr(a);
    let mut odd_powers = [*a; 16];
    for i in 1..16 {
        odd_powers[i] = f.mul(&odd_powers[i - 1], &square);
    }
    let (mut power, mut left) = (f.one(), limbs::bit_length_vartime(exponent));
    while left > 0 {
        let width = left.min(5);
        let window = limbs::bits_from(exponent, left - width) & ((1 << width) - 1);
        if window >> (width - 1) == 0 {
            (power, left) = (f.sqr(&power), left - 1);
        } else {
            let zeros = window.trailing_zeros() as usize;
            power = (zeros..width).fold(power, |power, _| f.sqr(&power));
            power = f.mul(&power, &odd_powers[(window >> (zeros + 1)) as usize]);
            left -= width - zeros;
        }
    }
    power
}
