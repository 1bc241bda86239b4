//! Modular division in constant time, by Bernstein and Yang's division steps (CHES 2019), with
//! the half-integer start and the step bound of Wuille's analysis.

use endomul_data::Prime;

use crate::backend::Backend;
use crate::words::{add_double, signed_product};
use crate::{Mask, limbs};

/// Steps per batch, and bits per digit, so that a batch shifts by one digit.
const BATCH: usize = 60;
const LOW: i64 = (1 << BATCH) - 1;

/// An integer in base 2^60, with room for `D` digits. Only the top one has a sign.
type Digits<const D: usize> = [i64; D];

/// The rows that take (f, g) to 2^steps times their new values.
type Matrix = [[i64; 2]; 2];

/// Returns `numerator/a` modulo p, or zero if `a` is zero. Both are below p.
pub(crate) fn divide<B: Backend, const N: usize>(
    backend: B,
    prime: &Prime,
    numerator: &[u64; N],
    a: &[u64; N],
) -> [u64; N] {
    let mut quotient = [0; N];
    // Where products are slow anyway, one copy with a variable length serves every width.
    if const { N <= 4 } {
        divide_into::<B, 5>(backend, prime, numerator, a, &mut quotient);
    } else if const { N <= 6 } {
        divide_into::<B, 7>(backend, prime, numerator, a, &mut quotient);
    } else {
        divide_any(backend, prime, numerator, a, &mut quotient);
    }
    quotient
}

/// The same, for integers as long as `quotient`.
#[inline(never)]
pub(crate) fn divide_any<B: Backend>(
    backend: B,
    prime: &Prime,
    numerator: &[u64],
    a: &[u64],
    quotient: &mut [u64],
) {
    divide_into::<B, 18>(backend, prime, numerator, a, quotient);
}

#[inline(always)]
fn divide_into<B: Backend, const D: usize>(
    backend: B,
    prime: &Prime,
    numerator: &[u64],
    a: &[u64],
    quotient: &mut [u64],
) {
    // Two more bits hold the range (-2p, p) of d and e.
    let len = (64 * quotient.len() + 2).div_ceil(BATCH);
    let p: Digits<D> = to_digits(prime.p, len);
    // Throughout, f numerator = d a and g numerator = e a modulo p. At the end f is +-1.
    let (mut fg, mut de) = ([p, to_digits(a, len)], [[0; D], to_digits(numerator, len)]);
    let steps = (45907 * prime.bits as usize + 30179) / 19929;
    let mut twice_delta = 1;
    for _ in 0..steps.div_ceil(BATCH) {
        let matrix = batch(backend, &mut twice_delta, fg[0][0], fg[1][0]);
        transform(&mut fg, &matrix, None, len);
        // Adding p to a negative d or e first, and then subtracting the multiple of p that clears
        // the low digit, keeps both in (-2p, p).
        let (d_sign, e_sign) = (sign(&de[0], len), sign(&de[1], len));
        let multiples = matrix.map(|[u, v]| {
            let lift = (u & d_sign).wrapping_add(v & e_sign);
            let low = u.wrapping_mul(de[0][0]).wrapping_add(v.wrapping_mul(de[1][0]));
            lift.wrapping_sub(lift.wrapping_sub(low.wrapping_mul(prime.neg_inverse as i64)) & LOW)
        });
        transform(&mut de, &matrix, Some((multiples, &p)), len);
    }
    let mut d = de[0];
    for negate in [sign(&fg[0], len), 0] {
        let lift = sign(&d, len);
        let mut carry = 0i64;
        for i in 0..len {
            let digit =
                (d[i].wrapping_add(p[i] & lift) ^ negate).wrapping_sub(negate).wrapping_add(carry);
            (d[i], carry) = if i + 1 < len { (digit & LOW, digit >> BATCH) } else { (digit, 0) };
        }
    }
    for (i, word) in quotient.iter_mut().enumerate() {
        let (digit, shift) = (64 * i / BATCH, 64 * i % BATCH);
        *word = (d[digit] as u64) >> shift | (d[digit + 1] as u64) << (BATCH - shift);
    }
}

#[inline(always)]
fn to_digits<const D: usize>(a: &[u64], len: usize) -> Digits<D> {
    core::array::from_fn(|i| if i < len { limbs::bits_from(a, BATCH * i) as i64 & LOW } else { 0 })
}

#[inline(always)]
fn sign(a: &[i64], len: usize) -> i64 {
    Mask::negative(a[len - 1] as u64).word() as i64
}

/// Returns the matrix of 60 steps, which depends only on the low digits of f and g.
#[inline(always)]
fn batch<B: Backend>(backend: B, twice_delta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let mut total = [[1, 0], [0, 1]];
    for _ in 0..3 {
        // Twenty steps need 20 bits of f and g. The rest of each word carries its row along, at
        // bits 21 and 42, negated because the entries lie in (-2^20, 2^20].
        let packed = [
            *twice_delta,
            (f & 0xf_ffff).wrapping_sub(1 << 41),
            (g & 0xf_ffff).wrapping_sub(1 << 62),
        ];
        let [delta, rows @ ..] = backend.divsteps(packed);
        *twice_delta = delta;
        let step = rows.map(|word| {
            let word = word.wrapping_add(1 << 20);
            [(word << 22 >> 43).wrapping_neg(), (word.wrapping_add(1 << 41) >> 42).wrapping_neg()]
        });
        let apply =
            |[u, v]: [i64; 2], x: i64, y: i64| u.wrapping_mul(x).wrapping_add(v.wrapping_mul(y));
        [f, g] = step.map(|row| apply(row, f, g) >> 20);
        total = step.map(|row| {
            [apply(row, total[0][0], total[1][0]), apply(row, total[0][1], total[1][1])]
        });
    }
    total
}

/// Replaces `pair` by (`matrix` `pair` + multiples of p) / 2^60, which is exact.
#[inline(always)]
fn transform<const D: usize>(
    pair: &mut [Digits<D>; 2],
    matrix: &Matrix,
    multiples: Option<([i64; 2], &Digits<D>)>,
    len: usize,
) {
    let add_product = |sum: i128, a: i64, b: i64| add_double(sum, signed_product(a, b));
    let mut sums = [0i128; 2];
    for i in 0..len {
        let (x, y) = (pair[0][i], pair[1][i]);
        for (row, sum) in sums.iter_mut().enumerate() {
            *sum = add_product(add_product(*sum, matrix[row][0], x), matrix[row][1], y);
            if let Some((multiples, p)) = multiples {
                *sum = add_product(*sum, multiples[row], p[i]);
            }
            if i > 0 {
                pair[row][i - 1] = *sum as i64 & LOW;
            }
            *sum >>= BATCH;
        }
    }
    (pair[0][len - 1], pair[1][len - 1]) = (sums[0] as i64, sums[1] as i64);
}
