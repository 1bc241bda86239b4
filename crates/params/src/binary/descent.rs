//! Whether Weil descent threatens a binary curve.

use std::collections::HashSet;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::field::Field;
use crate::algebra::integer::is_prime;

/// For a prime m, a descent gives a genus near 2^t, where t is the order of 2 modulo m, or none
/// that helps. Above this t, that genus is out of reach.
const MAX_DESCENT_ORDER: u32 = 16;

/// The same over F_2^m(u), after Hankerson, Karabina and Menezes.
const MAX_GLS_ORDER: u32 = 10;

/// Why a descent from F_2^m may help, on a curve that is defined over F_2^s.
pub fn of_plain_curve(m: u32, s: u32) -> Option<String> {
    if !is_prime(&m.into()) {
        let least = (2..m).find(|&d| m.is_multiple_of(d))?;
        let d = if (2..m).contains(&s) { s } else { least };
        return Some(format!(
            "m = {m} is composite, so the field is an extension of degree {d} of F_2^{}. The GHS \
             attack and Gaudry's index calculus apply to such fields, and may beat rho. Only index \
             calculus of degree 3 to 5 is costed here: use the curve for study, not for keys.",
            m / d
        ));
    }
    let order = (1..=MAX_DESCENT_ORDER).find(|t| (1u32 << t) % m == 1).filter(|_| s > 1)?;
    Some(format!(
        "2 has the small order {order} modulo m = {m}, so the GHS attack leads some curves over \
         this field to a genus near 2^{order}. Whether this is one of them is not tested."
    ))
}

/// The same for a GLS curve with this `b` in F_2^m. The descent to F_2^m gives genus 2, and so no gain.
pub fn of_gls_curve(field: &Field, b: &BigUint) -> Option<String> {
    match field.degree {
        127 => is_weak(field, b).then(|| {
            "b is a product of two elements that the generalised GHS attack can use (Hess), so it \
             descends to a genus in which index calculus beats rho. Never use this curve for keys."
                .to_owned()
        }),
        m if is_prime(&m.into()) && (1..=MAX_GLS_ORDER).all(|t| (1 << t) % m != 1) => None,
        m => of_plain_curve(m, m),
    }
}

/// For m = 127, the kernel W of (X + 1) f for each factor f of (X^127 + 1)/(X + 1), where X squares.
/// Those are the 18 polynomials of degree 7 that divide it, so each W has 256 elements.
fn kernels(field: &Field) -> impl Iterator<Item = Vec<BigUint>> {
    let quotient = |divisor: u128| {
        let (mut rest, mut quotient) = (1 << 127 | 1u128, 0u128);
        while let Some(shift) = rest.checked_ilog2().and_then(|top| top.checked_sub(8)) {
            (rest, quotient) = (rest ^ divisor << shift, quotient | 1 << shift);
        }
        (rest == 0).then_some(quotient)
    };
    let conjugates =
        |x| Vec::from_iter(std::iter::successors(Some(x), |x| Some(field.square(x, 1))).take(127));
    let mut dense = (2u32..).filter_map(|x| field.invert(&x.into())).map(conjugates);
    let mut orbits: Vec<Vec<BigUint>> = Vec::new();
    (128..256u128).filter_map(move |f| quotient(f << 1 ^ f)).map(move |cofactor| {
        // The cofactor maps the field onto W.
        let (mut span, mut tried) = (vec![BigUint::ZERO], 0);
        while span.len() < 256 {
            orbits.extend((tried == orbits.len()).then(|| dense.next()).flatten());
            let terms = orbits[tried].iter().enumerate().filter(|(i, _)| cofactor >> i & 1 == 1);
            let image = terms.fold(BigUint::ZERO, |sum, (_, x)| sum ^ x);
            if !span.contains(&image) {
                span.extend(Vec::from_iter(span.iter().map(|x| x ^ &image)));
            }
            tried += 1;
        }
        span
    })
}

/// Whether `b` is a product of two elements of some W + u W (after Chi and Oliveira, Latincrypt 2015).
///
/// For a factor v of norm N, both b v0/N and b v1/N must lie in W. The first says that
/// N/v0 = v0 + v1 + v1^2/v0 is some b/w, and that sum is linear in v1. A v with v0 = 0 is u times another.
fn is_weak(field: &Field, b: &BigUint) -> bool {
    let narrow = |x: BigUint| x.to_u128().expect("the degree is 127");
    kernels(field).any(|w| {
        let inverses = Vec::from_iter(w[1..].iter().filter_map(|x| field.invert(x)));
        let quotients: HashSet<_> = inverses.iter().map(|x| narrow(field.mul(b, x))).collect();
        let squares = Vec::from_iter((0..8).map(|i| field.square(&w[1 << i], 1)));
        w[1..].iter().zip(&inverses).any(|(v0, inverse)| {
            let mut sums = vec![narrow(v0.clone())];
            for (i, square) in squares.iter().enumerate() {
                let step = narrow(field.mul(square, inverse) ^ &w[1 << i]);
                sums.extend(Vec::from_iter(sums.iter().map(|sum| sum ^ step)));
            }
            sums.iter().zip(&w).filter(|(sum, _)| quotients.contains(sum)).any(|(&sum, v1)| {
                let norm = field.invert(&field.mul(&sum.into(), v0));
                norm.is_some_and(|norm| w.contains(&field.mul(&field.mul(b, v1), &norm)))
            })
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planted_product_is_found_and_gls254_passes() {
        let field = Field::new(&crate::binary::FAST_MODULUS).unwrap();
        let all = Vec::from_iter(kernels(&field));
        assert_eq!(all.len(), 18);
        // The norm of v0 + v1 u is its product with its conjugate.
        let (v0, v1) = (&all[2][77], &all[2][200]);
        assert!(is_weak(&field, &(field.square(&(v0 ^ v1), 1) ^ field.mul(v0, v1))));
        assert!(!is_weak(&field, &(BigUint::from(0x800_0001u32))));
    }
}
