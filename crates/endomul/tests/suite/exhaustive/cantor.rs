//! Cantor's algorithm, as the textbooks give it, on y^2 = f(x) of genus 2.

use super::field::Element;

/// The constant term first, and no zero at the top.
type Poly = Vec<Element>;

fn trimmed(mut a: Poly) -> Poly {
    while a.pop_if(|top| top.is_zero()).is_some() {}
    a
}

/// Returns `a + b c`.
fn mul_add(a: &[Element], b: &[Element], c: &[Element]) -> Poly {
    let mut sum = a.to_vec();
    for (i, b) in b.iter().enumerate() {
        sum.resize(sum.len().max(i + c.len()), b.field.nth(0));
        sum[i..].iter_mut().zip(c).for_each(|(sum, c)| *sum = &*sum + b * c);
    }
    trimmed(sum)
}

fn mul(a: &[Element], b: &[Element]) -> Poly {
    mul_add(&[], a, b)
}

fn neg(a: &[Element]) -> Poly {
    a.iter().map(|c| -c).collect()
}

/// The quotient and the remainder.
fn divide(a: &[Element], b: &[Element]) -> (Poly, Poly) {
    let inverse = b[b.len() - 1].inverse().unwrap();
    let (mut quotient, mut rest) = (Vec::new(), a.to_vec());
    while let Some(shift) = rest.len().checked_sub(b.len()) {
        let factor = rest.pop().unwrap() * &inverse;
        rest[shift..].iter_mut().zip(b).for_each(|(rest, b)| *rest = &*rest - b * &factor);
        quotient.insert(0, factor);
    }
    (quotient, trimmed(rest))
}

/// Returns (d, s, t) with d = s a + t b their greatest common divisor, for an `a` other than zero.
fn bezout(a: &[Element], b: &[Element]) -> [Poly; 3] {
    if b.is_empty() {
        return [a.to_vec(), vec![a[0].field.nth(1)], Vec::new()];
    }
    let (quotient, rest) = divide(a, b);
    let [d, s, t] = bezout(b, &rest);
    let lower = mul_add(&s, &neg(&quotient), &t);
    [d, t, lower]
}

/// Adds two divisors, each (u1, u0, v1, v0) or (u0, v0). The identity is empty.
pub fn add(f: &[Element], p: &[Element], q: &[Element]) -> Vec<Element> {
    let (zero, one) = (f[0].field.nth(0), [f[0].field.nth(1)]);
    let [(u1, v1), (u2, v2)] = [p, q].map(|divisor| {
        let (u, v) = divisor.split_at(divisor.len() / 2);
        let u: Poly = u.iter().rev().chain(&one).cloned().collect();
        (u, trimmed(v.iter().rev().cloned().collect()))
    });
    let [common, e1, e2] = bezout(&u1, &u2);
    let [d, c1, c2] = bezout(&common, &mul_add(&v1, &v2, &one));
    let mut u = divide(&mul(&u1, &u2), &mul(&d, &d)).0;
    let mixed = mul_add(&mul(&e1, &mul(&u1, &v2)), &e2, &mul(&u2, &v1));
    let whole = mul_add(&mul(&c1, &mixed), &c2, &mul_add(f, &v1, &v2));
    let mut v = divide(&divide(&whole, &d).0, &u).1;
    while u.len() > 3 {
        u = divide(&mul_add(f, &neg(&v), &v), &u).0;
        v = divide(&neg(&v), &u).1;
    }
    let top = u.pop().unwrap();
    v.resize(u.len(), zero);
    u.iter().rev().map(|c| c / &top).chain(v.into_iter().rev()).collect()
}
