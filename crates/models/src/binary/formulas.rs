//! Pornin's formulas (ePrint 2022/1325 and 2023/1688). The addition is rescaled, so that it takes one
//! product by a root of b instead of two. The costs leave out the products by coefficients.

use endomul_arith::field::BinaryField;
use endomul_data::{Coefficient, Coefficients};

use super::Point;
use crate::words::Affine;

/// Doubles any point `count` times, at least once, in 2M + 4S each. It runs on y = Y/Z^2 with T = X Z, and
/// the ways there and back take 2S.
#[inline(always)]
pub fn double<F: BinaryField>(f: &F, c: &Coefficients, p: &Point<F>, count: usize) -> Point<F> {
    let [mut x, s, mut z] = *p;
    let mut t = f.mul_inline(&x, &z);
    let mut y = f.add(&f.add(&s, &f.sqr_inline(&x)), &f.add(&t, &f.scale(&t, &c.a)));
    // Where both coefficients cost a product, they share one.
    let both = match (&c.a, &c.root_b) {
        (Coefficient::Dense(a), Coefficient::Dense(b)) => {
            Some(f.add(&f.constant(a), &f.constant(b)))
        }
        _ => None,
    };
    let mut left = count;
    loop {
        let d = f.sqr_inline(&f.add(&x, &f.scale(&z, &c.fourth_root_b)));
        z = f.sqr_inline(&t);
        let e = f.mul_inline(&y, &f.add(&f.add(&y, &t), &d));
        x = f.sqr_inline(&d);
        let scaled = match &both {
            Some(both) => f.mul(&z, both),
            None => f.add(&f.scale(&z, &c.a), &f.scale(&z, &c.root_b)),
        };
        y = f.sqr_inline(&f.add(&e, &scaled));
        left -= 1;
        if left == 0 {
            // Y lacks only (a + 1) T, which S does without.
            return [x, f.add(&y, &f.sqr_inline(&x)), z];
        }
        t = f.mul_inline(&x, &z);
        y = f.add(&y, &f.add(&t, &f.scale(&t, &c.a)));
    }
}

/// 8M + 2S, and one product more unless a = 0.
#[inline(always)]
pub fn add<F: BinaryField>(f: &F, c: &Coefficients, p: &Point<F>, q: &Point<F>) -> Point<F> {
    let ([x1, s1, z1], [x2, s2, z2]) = (p, q);
    sum(f, c, [&f.mul(x1, x2), &f.mul(z1, z2)], [s1, &f.mul(x1, z1)], [s2, &f.mul(x2, z2)])
}

/// Adds two entries to `p`, in 13M + 3S. They are added to each other first, which need not wait for `p`.
#[inline(always)]
pub fn add_two_entries<F: BinaryField>(
    f: &F,
    c: &Coefficients,
    [x1, s1, z1]: &Point<F>,
    [[x, s], [other_x, other_s]]: &[Affine<F>; 2],
) -> Point<F> {
    let xx = f.mul_inline(x, other_x);
    let (u, k) = (f.sqr_inline(&xx), f.scale(&xx, &c.a_squared));
    let h = f.add(&f.mul_inline(s, other_s), &k);
    let j = f.add(&f.mul_inline(&f.add(s, x), &f.add(other_s, other_x)), &k);
    let b = f.scale(&f.scale(&f.one(), &c.root_b), &c.root_b);
    let [x2, s2, z2] = &[f.add(&u, &b), f.mul_add(&u, &h, &b, &j), f.add(&h, &j)];
    let (t1, t2) = (f.mul_inline(x1, z1), f.mul_inline(x2, z2));
    sum(f, c, [&f.mul_inline(x1, x2), &f.mul_inline(z1, z2)], [s1, &t1], [s2, &t2])
}

/// 2M fewer.
#[inline(always)]
pub fn add_entry<F: BinaryField>(
    f: &F,
    c: &Coefficients,
    p: &Point<F>,
    entry: &Affine<F>,
) -> Point<F> {
    let ([x1, s1, z1], [x2, s2]) = (p, entry);
    sum(f, c, [&f.mul_inline(x1, x2), z1], [s1, &f.mul_inline(x1, z1)], [s2, x2])
}

/// The addition, from X1 X2, Z1 Z2, and each operand's S and T = X Z.
#[inline(always)]
fn sum<F: BinaryField>(
    f: &F,
    c: &Coefficients,
    [xx, zz]: [&F::Elem; 2],
    [s1, t1]: [&F::Elem; 2],
    [s2, t2]: [&F::Elem; 2],
) -> Point<F> {
    let (u, v) = (f.sqr_inline(xx), f.sqr_inline(&f.scale(zz, &c.root_b)));
    let mut h = f.mul_inline(s1, s2);
    let mut j = f.mul_inline(&f.add(s1, t1), &f.add(s2, t2));
    let z = f.add(&h, &j);
    if !matches!(c.a_squared, Coefficient::Zero) {
        let k = f.scale(&f.mul_inline(t1, t2), &c.a_squared);
        (h, j) = (f.add(&h, &k), f.add(&j, &k));
    }
    [f.add(&u, &v), f.mul_add(&u, &h, &v, &j), z]
}
