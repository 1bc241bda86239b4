//! The table of sums of four terms, by affine additions that share their inversions.

use bytemuck::cast_slice_mut;
use endomul_arith::field::Field;
use endomul_arith::{entered, scratch};

use super::formulas::{Mumford, differences, interpolate};
use crate::words::{apart, words_of};

/// Fills `table` with the eight P0 +- P1 +- P2 +- P3, in the order that the regular digits index.
/// Returns whether any addition was exceptional. Cost: 288M + 24S + 2I.
pub fn signed_sums<F: Field>(
    f: &F,
    [p0, p1, p2, p3]: [&Mumford<F::Elem>; 4],
    table: &mut [Mumford<F::Elem>],
) -> F::Mask {
    let neg = |[u1, u0, v1, v0]: &Mumford<F::Elem>| [*u1, *u0, f.neg(v1), f.neg(v0)];
    scratch([8 * words_of::<Mumford<F::Elem>>()], |[room]| {
        let (halves, negatives) = cast_slice_mut(room).split_at_mut(4);
        (negatives[0], negatives[1]) = (neg(p1), neg(p3));
        let pairs = [[p0, &negatives[0]], [p0, p1], [p2, &negatives[1]], [p2, p3]];
        let failed = add_all(f, &pairs, halves);
        (2..4).for_each(|i| negatives[i] = neg(&halves[i]));
        let low = [&negatives[3], &negatives[2], &halves[2], &halves[3]];
        let pairs: [_; 8] = core::array::from_fn(|i| [&halves[i / 4], low[i % 4]]);
        failed | add_all(f, &pairs, table)
    })
}

/// Writes the sums of the pairs, and returns whether any was exceptional.
#[inline(never)]
fn add_all<F: Field>(
    f: &F,
    pairs: &[[&Mumford<F::Elem>; 2]],
    sums: &mut [Mumford<F::Elem>],
) -> F::Mask {
    // Montgomery's trick: each step keeps its cubic, its B C, and the product of those before.
    scratch([5 * pairs.len() * F::WORDS], |[steps]| {
        let (steps, mut product): (&mut [[F::Elem; 5]], _) = (cast_slice_mut(steps), f.one());
        for ([p, q], [cubic @ .., denominator, before]) in pairs.iter().zip(&mut *steps) {
            *cubic = cubic_through(f, p, q);
            (*denominator, *before) = (f.mul_inline(&cubic[1], &cubic[2]), product);
            product = f.mul_inline(&product, denominator);
        }
        let mut inverse = f.invert(&product);
        for (([p, q], [cubic @ .., denominator, before]), sum) in
            pairs.iter().zip(&*steps).zip(sums).rev()
        {
            *sum = finish(f, p, q, cubic, &f.mul_inline(&inverse, before));
            inverse = f.mul_inline(&inverse, denominator);
        }
        f.is_zero(&product)
    })
}

/// Returns (A, B, C) for the sum of `p` and `q`.
#[inline(always)]
pub(super) fn cubic_through<F: Field>(
    f: &F,
    p: &Mumford<F::Elem>,
    q: &Mumford<F::Elem>,
) -> [F::Elem; 3] {
    apart::<F::Elem, _>(
        #[inline(always)]
        || entered!(f, interpolate(f, &differences(f, p, q), q)),
    )
}

/// Returns the sum, given its cubic and 1/(B C). Cost: 12M + 2S.
#[inline(always)]
pub(super) fn finish<F: Field>(
    f: &F,
    [q1, r1, s1, t1]: &Mumford<F::Elem>,
    [q2, _, s2, _]: &Mumford<F::Elem>,
    [a, b, c]: &[F::Elem; 3],
    inverse: &F::Elem,
) -> Mumford<F::Elem> {
    apart::<F::Elem, _>(
        #[inline(always)]
        || {
            entered!(f, {
                let over_b = f.mul_inline(inverse, c);
                let (m, c_over_b, b_over_c) = (
                    f.mul_inline(a, &over_b),
                    f.mul_inline(c, &over_b),
                    f.mul_inline(&f.sqr_inline(b), inverse),
                );
                let (t, v) = (f.sub(&f.sub(q1, q2), &m), f.sqr_inline(&c_over_b));
                let slope = f.sub(&t, &v);
                let q3 = f.sub(&slope, &m);
                let taken = f.mul_add(&m, &t, &c_over_b, &f.add(s1, s2));
                let r3 = f.sub(&f.mul_inline(&v, &f.add(q1, q2)), &taken);
                let (dq, dr) = (f.sub(&q3, q1), f.sub(&r3, r1));
                let s3 = f.mul_inline(&f.sub(&f.mul_inline(&slope, &dq), &dr), &b_over_c);
                let t3 = f.mul_inline(&f.mul_add(&r3, &dq, &m, &dr), &b_over_c);
                [q3, r3, f.sub(&s3, s1), f.sub(&t3, t1)]
            })
        },
    )
}
