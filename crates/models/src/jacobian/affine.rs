//! The table of sums of four terms, by affine additions that share their inversions.

use endomul_arith::Mask;
use endomul_arith::field::Field;

use super::formulas::{Mumford, differences, interpolate};

/// Fills `table` with the eight P0 +- P1 +- P2 +- P3, in the order that the regular digits index.
/// Returns whether any addition was exceptional. Cost: 288M + 24S + 2I.
pub fn signed_sums<F: Field<Mask = Mask>>(
    f: &F,
    [p0, p1, p2, p3]: [&Mumford<F::Elem>; 4],
    table: &mut [Mumford<F::Elem>],
) -> Mask {
    let neg = |[u1, u0, v1, v0]: &Mumford<F::Elem>| [*u1, *u0, f.neg(v1), f.neg(v0)];
    let mut halves = [[f.zero(); 4]; 4];
    let failed = add_all(f, &[[p0, &neg(p1)], [p0, p1], [p2, &neg(p3)], [p2, p3]], &mut halves);
    let [high @ .., minus, plus] = &halves;
    let low = [&neg(plus), &neg(minus), minus, plus];
    failed | add_all(f, &core::array::from_fn::<_, 8, _>(|i| [&high[i / 4], low[i % 4]]), table)
}

/// Writes the sums of up to eight pairs, and returns whether any was exceptional.
#[inline(never)]
fn add_all<F: Field<Mask = Mask>>(
    f: &F,
    pairs: &[[&Mumford<F::Elem>; 2]],
    sums: &mut [Mumford<F::Elem>],
) -> Mask {
    // Montgomery's trick: each step keeps its cubic, its B C, and the product of those before.
    let (mut steps, mut product) = ([([f.zero(); 3], f.zero(), f.zero()); 8], f.one());
    for ([p, q], step) in pairs.iter().zip(&mut steps) {
        let cubic @ [_, b, c] = interpolate(f, &differences(f, p, q), q);
        *step = (cubic, f.mul_inline(&b, &c), product);
        product = f.mul_inline(&product, &step.1);
    }
    let mut inverse = f.invert(&product);
    for (([p, q], (cubic, denominator, before)), sum) in pairs.iter().zip(&steps).zip(sums).rev() {
        *sum = finish(f, p, q, cubic, &f.mul_inline(&inverse, before));
        inverse = f.mul_inline(&inverse, denominator);
    }
    f.is_zero(&product)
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
}
