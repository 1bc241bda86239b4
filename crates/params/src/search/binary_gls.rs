//! Looks for a binary GLS curve, and counts its points by Mestre's AGM in Gaudry's one-variable form.

use std::num::Wrapping;
use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};
use num_traits::One;
use rand_core::RngCore;

use super::state::{Search, SearchError, is_large_prime};
use crate::binary::field::Field;
use crate::binary::{FAST_MODULUS, descent};
use crate::draft::{hex, list};

/// Up to here, the precision that the count needs fits 128 bits.
pub const DEGREES: RangeInclusive<u32> = 11..=256;

/// About one in m/2 has twice a prime as its order.
const MAX_DRAWS: usize = 4000;

/// Draws b in the field of the greatest prime degree up to the one asked for.
pub(super) fn search(search: &mut Search) -> Result<String, SearchError> {
    let m = (2..=search.request.bits).rfind(|&m| is_large_prime(&m.into())).expect("2 is prime");
    let field =
        if m == FAST_MODULUS[0] { Field::new(&FAST_MODULUS).ok() } else { Field::sparse(m) };
    let (field, q) =
        (field.expect("each of these degrees has a sparse modulus"), BigInt::one() << m);
    for _ in 0..MAX_DRAWS {
        (search.progress)();
        let mut bytes = [0; 32];
        search.rng.fill_bytes(&mut bytes);
        let b = BigUint::from_bytes_le(&bytes) >> (256 - m);
        if b.bits() < 2 {
            continue;
        }
        let t = trace(&field, &b);
        let order = (&q - 1u8).pow(2) + t.pow(2);
        let Some(subgroup) = search.subgroup(&order, &2.into(), &q.pow(2)) else { continue };
        if m == 127 && descent::of_gls_curve(&field, &b).is_some() {
            continue;
        }
        let draft = (search.draft("binary", &format!("A GLS curve with m = {m} and t = {t}.")))
            .key("modulus", list(field.exponents().map(|exponent| exponent.to_string())))
            .key("extension", 2)
            .key("a", "[\"0x0\", \"0x1\"]")
            .key("b", list([hex(&b.into()), hex(&BigInt::ZERO)]));
        if let Some(text) = search.finish(draft, &subgroup)? {
            return Ok(text);
        }
    }
    Err(SearchError::NotFound(format!(
        "none of {MAX_DRAWS} curves over F_2^{m} has a usable order"
    )))
}

/// An element of Z\[z\] modulo 2^128 and the field's polynomial.
type Lifted = Vec<Wrapping<u128>>;

/// The trace of y^2 + x y = x^3 + b over F_2^m, for a b outside F_4.
fn trace(field: &Field, b: &BigUint) -> BigInt {
    let (m, tail) = (field.degree as usize, Vec::from_iter(field.exponents().skip(1)));
    let (precision, small) = (m.div_ceil(2) + 2, Wrapping::<u128>);
    let reduce = |mut wide: Lifted| {
        while let Some(top) = (wide.len() > m).then(|| wide.pop()).flatten() {
            let start = wide.len() - m;
            tail.iter().for_each(|&exponent| wide[start + exponent as usize] -= top);
        }
        wide
    };
    let mul = |a: &Lifted, b: &Lifted| {
        let mut wide = vec![small(0); 2 * m - 1];
        for (i, &x) in a.iter().enumerate() {
            wide[i..].iter_mut().zip(b).for_each(|(sum, &y)| *sum += x * y);
        }
        reduce(wide)
    };
    let mut x: Lifted = (0..m as u64).map(|i| small(b.bit(i).into())).collect();
    for i in 1..precision - 2 {
        // Each round gains two bits of the Y with (X + 2Y + 8XY)^2 + Y + 4XY = 0.
        let mut y = vec![small(0); m];
        for _ in 0..=i / 2 {
            let xy = mul(&x, &y);
            let sum = (0..m).map(|j| x[j] + small(2) * y[j] + small(8) * xy[j]).collect();
            y = mul(&sum, &sum)
                .iter()
                .zip(xy)
                .map(|(square, xy)| -square - small(4) * xy)
                .collect();
        }
        x = y;
    }
    // The trace is the inverse of the norm of 1 + 4X, which is the determinant of the product by it.
    x.iter_mut().for_each(|c| *c *= 4);
    x[0] += 1;
    let times_z = |row: &Lifted| Some(reduce([&[small(0)], &row[..]].concat()));
    let mut rows = Vec::from_iter(std::iter::successors(Some(x), times_z).take(m));
    let mut t = small(1);
    while let Some(last) = rows.pop() {
        // The pivots are odd. Each of Newton's steps doubles the bits that are right.
        let pivot = last[rows.len()];
        let inverse = (0..6).fold(pivot, |inverse, _| inverse * (small(2) - pivot * inverse));
        let column = rows.len();
        for row in &mut rows {
            let multiple = row[column] * inverse;
            row.iter_mut()
                .zip(&last[..column])
                .for_each(|(entry, &other)| *entry -= multiple * other);
        }
        t *= inverse;
    }
    ((t.0 << (128 - precision)) as i128 >> (128 - precision)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_trace_of_gls254_is_the_published_one() {
        let t = trace(&Field::new(&FAST_MODULUS).unwrap(), &0x800_0001u32.into());
        assert_eq!(format!("{:x}", t.magnitude()), "138cd186180b532d3");
    }
}
