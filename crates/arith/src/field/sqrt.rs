//! Square roots in F_p of public values.

use super::PrimeField;
use super::powers::pow_by;
use crate::Mask;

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
