//! Square roots in constant time, for any odd prime.

use alloc::vec::Vec;

use endomul_data::Roots;

use super::{Choice, Column};

/// Returns a root of `a` where it is a square, else one of N `a`, and where it is a square.
///
/// It takes one long power in F_p for each degree of the field.
pub fn root<'a>(constants: &Roots, a: &Column<'a>) -> (Column<'a>, Choice) {
    let f = a.field();
    let (root, is_square) = prime_root(&if f.degree() == 1 { a.clone() } else { a.norm() });
    let root = (&root * &f.constant(constants.twist)).or_if(&is_square, &root);
    if f.degree() == 1 {
        return (root, is_square);
    }
    // That is a root of the norm of the square c0 + c1 i. The two values of (c0 +- root)/2 are x0^2
    // and i^2 x1^2, for its root x0 + x1 i, and 2 x0 x1 = c1.
    let [c0, c1] = (a * &f.constant(constants.nonsquare)).or_if(&is_square, a).split();
    let sum = c0.clone() + &root;
    let sum = sum.clone().or_if(&sum.is_zero(), &(c0 - &root));
    let (twice, is_real) = prime_root(&(sum.clone() + &sum));
    let twice = (&twice * &f.constant(constants.imaginary)).or_if(&is_real, &twice);
    let half = (f.one() + &f.one()).inverse();
    let (known, other) = (&twice * &half, c1 * &twice.inverse());
    (other.clone().or_if(&is_real, &known).join(known.or_if(&is_real, &other)), is_square)
}

/// The same in F_p, where the non-square is 1/g for the prime's root of unity g.
///
/// With p - 1 = 2^s t, it finds the e with a^t g^e = 1. Then a^((t + 1)/2) g^floor(e/2) is the root.
fn prime_root<'a>(a: &Column<'a>) -> (Column<'a>, Choice) {
    let (f, power) = (a.field(), a.clone().pow(a.field().prime.sqrt_exponent));
    let unity = Some(f.constant(f.prime.root_of_unity));
    let unities = core::iter::successors(unity, |g| Some(g.square()));
    let unities = Vec::from_iter(unities.take(f.prime.two_adicity as usize));
    let (root, mut bits) = (a * &power, Vec::new());
    logarithm(power * &root, &unities, &mut bits);
    (times_powers(root, &unities, &bits[1..]), (!bits.swap_remove(0)).or(&a.is_zero()))
}

/// Appends the bits of the e for which `h` g^e = 1, given the powers g^(2^j) other than 1.
///
/// Finding each half of the bits in turn takes s log s products, where Tonelli and Shanks' loop takes
/// s^2/2 (Bernstein 2001; Sutherland 2011).
fn logarithm<'a>(h: Column<'a>, unities: &[Column<'a>], bits: &mut Vec<Choice>) {
    let (low, start) = (unities.len() / 2, bits.len());
    if low == 0 {
        let one = h.field().one();
        return bits.push(!(h - &one).is_zero());
    }
    let high = unities.len() - low;
    logarithm(h.clone().squared_times(high), &unities[high..], bits);
    logarithm(times_powers(h, unities, &bits[start..]), &unities[low..], bits);
}

/// Multiplies `a` by each of `unities` whose bit is set.
fn times_powers<'a>(a: Column<'a>, unities: &[Column<'a>], bits: &[Choice]) -> Column<'a> {
    unities.iter().zip(bits).fold(a, |a, (unity, bit)| {
        let product = &a * unity;
        a.or_if(bit, &product)
    })
}
