//! The chord and tangent rules in Jacobian coordinates (Cohen, Miyaji, Ono 1998).
//!
//! Signs are arranged so that each Y is a sum of two products, which takes one reduction.
//! Independent products stand next to each other, so that the CPU overlaps them.

use endomul_arith::entered;
use endomul_arith::field::OddField;
use endomul_data::Factor;

use crate::words::Affine;

endomul_arith::elements! {
    /// (X/Z^2, Y/Z^3). Z is zero for the identity.
    pub(super) struct Jacobian<E> { x: E, y: E, z: E }
}

/// [`doublings`].
#[inline(always)]
pub(super) fn double<F: OddField>(f: &F, p: &mut Jacobian<F::Elem>, count: usize) {
    step(f, p, count, None);
}

/// [`addition`].
#[inline(always)]
pub(super) fn add_affine<F: OddField>(f: &F, p: &mut Jacobian<F::Elem>, entry: &Affine<F>) {
    step(f, p, 0, Some(entry));
}

/// The two formulas of the inner loop are one function, so that they lie side by side. On a Zen 5
/// they ran a quarter slower when the linker had put them 64 KiB apart.
#[inline(never)]
fn step<F: OddField>(f: &F, p: &mut Jacobian<F::Elem>, count: usize, entry: Option<&Affine<F>>) {
    match entry {
        Some(entry) => addition(f, p, entry),
        None => doublings(f, p, count),
    }
}

/// Doubles `p`, `count` times, for a = 0. Each takes 3M + 4S, and leaves Z multiplied by +-Y.
#[inline(always)]
fn doublings<F: OddField>(f: &F, p: &mut Jacobian<F::Elem>, count: usize) {
    entered!(
        f,
        for _ in 0..count {
            // One round gives -2P.
            let xx = f.sqr_inline(&p.x);
            let yy = f.sqr_inline(&p.y);
            let slope = f.three_halves(&xx);
            let xyy = f.mul_inline(&p.x, &yy);
            let slope2 = f.sqr_inline(&slope);
            p.z = f.mul_inline(&p.y, &p.z);
            p.x = f.sub_twice(&slope2, &xyy);
            p.y = f.mul_add_sqr(&slope, &f.sub_loose(&p.x, &xyy), &yy);
        }
    );
    if count % 2 == 1 {
        p.z = f.neg(&p.z);
    }
}

/// Doubles `p`, `count` times, for any a. Each takes 4M + 4S by carrying a Z^4 along; the first
/// one 2S and a product by a more, and the last one 1M less. Z is multiplied by Y.
#[inline(never)]
pub(super) fn double_with_a<F: OddField>(
    f: &F,
    a: &Factor,
    p: &mut Jacobian<F::Elem>,
    count: usize,
) {
    if matches!(a, Factor::Minus(3)) {
        return (0..count).for_each(|_| double_with_minus_three(f, p));
    }
    let mut az4 = f.scale(&f.sqr(&f.sqr(&p.z)), a);
    for left in (0..count).rev() {
        let xx = f.sqr(&p.x);
        let yy = f.sqr(&p.y);
        let slope = f.add(&f.half(&f.add(&xx, &az4)), &xx);
        let xyy = f.mul(&p.x, &yy);
        let y4 = f.sqr(&yy);
        p.x = f.sub(&f.sqr(&slope), &f.double(&xyy));
        p.z = f.mul(&p.y, &p.z);
        p.y = f.sub(&f.mul(&slope, &f.sub(&xyy, &p.x)), &y4);
        if left > 0 {
            az4 = f.mul(&az4, &y4);
        }
    }
}

/// 4M + 4S, since 3 X^2 + a Z^4 = 3 (X - Z^2)(X + Z^2). Z is multiplied by Y.
#[inline(always)]
fn double_with_minus_three<F: OddField>(f: &F, p: &mut Jacobian<F::Elem>) {
    let (zz, yy) = (f.sqr(&p.z), f.sqr(&p.y));
    let slope = f.mul(&f.sub(&p.x, &zz), &f.add(&p.x, &zz));
    let xyy = f.mul(&p.x, &yy);
    let slope = f.three_halves(&slope);
    p.z = f.mul(&p.y, &p.z);
    p.x = f.sub_twice(&f.sqr(&slope), &xyy);
    p.y = f.neg(&f.mul_add_sqr(&slope, &f.sub(&p.x, &xyy), &yy));
}

/// Adds an affine point to `p`: 8M + 3S. Incomplete.
#[inline(always)]
fn addition<F: OddField>(f: &F, p: &mut Jacobian<F::Elem>, [x, y]: &Affine<F>) {
    entered!(f, {
        let zz = f.sqr_inline(&p.z);
        let yz = f.mul_inline(y, &p.z);
        let u = f.mul_inline(x, &zz);
        let s = f.mul_inline(&yz, &zz);
        // The chord's slope is rise / (run Z).
        let run = f.sub(&u, &p.x);
        let run2 = f.sqr_inline(&run);
        let rise = f.sub(&s, &p.y);
        let rise2 = f.sqr_inline(&rise);
        let px = f.mul_inline(&p.x, &run2);
        let run3 = f.mul_inline(&run, &run2);
        let partial = f.sub_twice(&rise2, &px);
        // Negating Z turns the -Y below into Y.
        p.z = f.mul_inline(&f.sub_loose(&f.zero(), &p.z), &run);
        p.x = f.sub(&partial, &run3);
        p.y = f.mul_add(&p.y, &run3, &rise, &f.sub_loose(&p.x, &px));
    });
}

/// Returns `p + q`, in 12M + 4S, and the rise of the chord. Incomplete: every exceptional case
/// gives Z = 0, and a zero rise then tells equal points from opposite ones.
pub(super) fn add<F: OddField>(
    f: &F,
    p: &Jacobian<F::Elem>,
    q: &Jacobian<F::Elem>,
) -> (Jacobian<F::Elem>, F::Elem) {
    let mut common = rescaled(f, &[p.x, p.y], &q.z);
    let other = rescaled(f, &[q.x, q.y], &p.z);
    let rise = f.sub(&other[1], &common[1]);
    let ([x, y], run) = add_same_z(f, &mut common, &other);
    (Jacobian { x, y, z: f.mul(&f.mul(&p.z, &q.z), &run) }, rise)
}

/// Adds two points that share Z (Meloni 2007): 4M + 2S. Returns the sum and the factor by which
/// Z grows, and moves `p` to the new Z. Incomplete.
#[inline(never)]
pub(super) fn add_same_z<F: OddField>(
    f: &F,
    p: &mut Affine<F>,
    q: &Affine<F>,
) -> (Affine<F>, F::Elem) {
    entered!(f, {
        let (run, rise) = (f.sub(&q[0], &p[0]), f.sub(&q[1], &p[1]));
        let (run2, rise2) = (f.sqr(&run), f.sqr(&rise));
        p[0] = f.mul(&p[0], &run2);
        let qx = f.mul(&q[0], &run2);
        let x = f.sub(&f.sub(&rise2, &p[0]), &qx);
        p[1] = f.mul(&p[1], &f.sub(&qx, &p[0]));
        ([x, f.sub(&f.mul(&rise, &f.sub(&p[0], &x)), &p[1])], run)
    })
}

/// Returns (X c^2, Y c^3): the same point when Z grows by c. 3M + 1S.
#[inline(never)]
pub(super) fn rescaled<F: OddField>(f: &F, [x, y]: &Affine<F>, c: &F::Elem) -> Affine<F> {
    let (cc, yc) = (f.sqr(c), f.mul(y, c));
    [f.mul(x, &cc), f.mul(&yc, &cc)]
}
