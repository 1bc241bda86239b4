//! The fast group law, for divisors of degree 2, in the Jacobian coordinates of Hisil and Costello
//! (Asiacrypt 2014). It stores z = Z^2, y = Z^3 W and V = W^2 in place of their Z and W.
//!
//! # Exceptional cases
//! C is zero when the two u share a root or, in a doubling, when u and v do. Otherwise B is zero
//! when the result has degree 1. Both make y zero, and every later y is a multiple of it.

use endomul_arith::entered;
use endomul_arith::field::Field;

/// (u1, u0, v1, v0), for u = x^2 + u1 x + u0 and v = v1 x + v0.
pub type Mumford<E> = [E; 4];

endomul_arith::elements! {
    /// (Q/z, R/z^2, S/y, T/(y z)), with V z^3 = y^2. A zero y marks a failure.
    pub struct Weighted<E> { mumford: Mumford<E>, z: E, y: E, v: E }
}

/// Brings affine coordinates under the weights `z` and `y`, or multiplies theirs. Cost: 5M + 1S.
#[inline(never)]
pub fn scale<F: Field>(
    f: &F,
    [q, r, s, t]: &Mumford<F::Elem>,
    z: &F::Elem,
    y: &F::Elem,
) -> Mumford<F::Elem> {
    entered!(f, {
        let (zz, yz) = (f.sqr_inline(z), f.mul_inline(y, z));
        [f.mul_inline(q, z), f.mul_inline(r, &zz), f.mul_inline(s, y), f.mul_inline(t, &yz)]
    })
}

/// Adds `other`, which has the weights of `p`, to `p`. Returns the old `p` under the new weights.
/// Cost: 26M + 3S.
#[inline(never)]
pub fn add_alike<F: Field>(
    f: &F,
    p: &mut Weighted<F::Elem>,
    other: &Mumford<F::Elem>,
) -> Mumford<F::Elem> {
    entered!(f, {
        let cubic = interpolate(f, &differences(f, &p.mumford, other), other);
        reduce(f, p, Some(other), cubic)
    })
}

/// Doubles `p`. Returns the old `p` under the new weights. Cost: 26M + 6S.
#[inline(never)]
pub fn double<F: Field>(f: &F, p: &mut Weighted<F::Elem>) -> Mumford<F::Elem> {
    entered!(f, {
        let [q, r, s, t] = &p.mumford;
        // The tangent takes the place of the differences: S, T, V (2R - 3Q^2), S^2 + V Q (Q^2 - 4R).
        let (qq, twice_r) = (f.sqr_inline(q), f.double(r));
        let shared = f.sub(&twice_r, &qq);
        let ds = f.mul_inline(&p.v, &f.sub(&shared, &f.double(&qq)));
        let dt = f.mul_add_sqr(&f.mul_inline(&p.v, q), &f.neg(&f.add(&shared, &twice_r)), s);
        let [a, b, c] = interpolate(f, &[*s, *t, ds, dt], &p.mumford);
        reduce(f, p, None, [a, b, f.double(&c)])
    })
}

/// Returns `first - second`, by coordinate.
#[inline(always)]
pub fn differences<F: Field>(
    f: &F,
    first: &Mumford<F::Elem>,
    second: &Mumford<F::Elem>,
) -> Mumford<F::Elem> {
    let difference = |i: usize| f.sub(&first[i], &second[i]);
    [difference(0), difference(1), difference(2), difference(3)]
}

/// Returns (A, B, C), the numerators and the denominator that fix the cubic through both divisors.
#[inline(always)]
pub fn interpolate<F: Field>(
    f: &F,
    [dq, dr, ds, dt]: &Mumford<F::Elem>,
    [q2, r2, ..]: &Mumford<F::Elem>,
) -> [F::Elem; 3] {
    let (e, g) = (f.sub(&f.mul_inline(dq, q2), dr), f.mul_inline(dq, r2));
    [
        f.mul_add(&g, ds, &f.neg(&e), dt),
        f.mul_add(dq, dt, &f.neg(dr), ds),
        f.mul_add(&e, dr, &f.neg(&g), dq),
    ]
}

/// Replaces `p` by the opposite of the other two points where the cubic meets the curve. Without
/// `other` it meets `p` twice. Returns the old `p` under the new weights.
#[inline(always)]
fn reduce<F: Field>(
    f: &F,
    p: &mut Weighted<F::Elem>,
    other: Option<&Mumford<F::Elem>>,
    [a, b, c]: [F::Elem; 3],
) -> Mumford<F::Elem> {
    let (bb, m) = (f.sqr_inline(&b), f.mul_inline(&a, &b));
    let n = f.mul_inline(&bb, &f.mul_inline(&b, &c));
    let v = f.mul_inline(&p.v, &f.sqr_inline(&c));
    (p.z, p.y, p.v) = (f.mul_inline(&p.z, &bb), f.mul_inline(&p.y, &n), v);
    let [q1, r1, s1, t1] = &p.mumford;
    let (q1, s1) = (f.mul_inline(q1, &bb), f.mul_inline(s1, &n));
    let r1 = f.mul_inline(r1, &f.sqr_inline(&bb));
    let t1 = f.mul_inline(t1, &f.mul_inline(&bb, &n));
    let (t, r3) = match other {
        Some([q2, _, s2, _]) => {
            let (q2, s2) = (f.mul_inline(q2, &bb), f.mul_inline(s2, &n));
            let t = f.sub(&f.sub(&q1, &q2), &m);
            (t, f.sub(&f.mul_add(&v, &f.add(&q1, &q2), &f.neg(&m), &t), &f.add(&s1, &s2)))
        }
        None => (f.neg(&m), f.sub(&f.mul_add_sqr(&v, &f.double(&q1), &m), &f.double(&s1))),
    };
    let slope = f.sub(&t, &v);
    let q3 = f.sub(&slope, &m);
    let (dq, dr) = (f.sub(&q3, &q1), f.sub(&r3, &r1));
    let s3 = f.sub(&f.mul_inline(&slope, &dq), &f.add(&dr, &s1));
    let t3 = f.sub(&f.mul_add(&r3, &dq, &m, &dr), &t1);
    p.mumford = [q3, r3, s3, t3];
    [q1, r1, s1, t1]
}
