//! F_2^m, against arithmetic one bit at a time.

use std::sync::LazyLock;

use endomul_arith::backend::{Adx, Portable};
use endomul_arith::field::{Binary, BinaryField, FromData, GeneralBinary};
use endomul_data::FieldData;
use num_bigint::BigUint;

use crate::{Check, Input, big};

fn product(a: &[u64], b: &[u64], exponents: &[u32]) -> BigUint {
    let mut bits = vec![false; 128 * a.len().max(b.len())];
    let set = |words: &[u64]| {
        Vec::from_iter((0..64 * words.len()).filter(|i| words[i / 64] >> (i % 64) & 1 == 1))
    };
    let b = big(b);
    let sum = set(a).iter().fold(BigUint::ZERO, |sum, i| sum ^ &b << i);
    set(&sum.to_u64_digits()).iter().for_each(|&i| bits[i] = true);
    let (degree, mut remainder) = (exponents[0] as usize, BigUint::ZERO);
    for i in (0..bits.len()).rev() {
        if bits[i] && i >= degree {
            exponents.iter().for_each(|&exponent| bits[i - degree + exponent as usize] ^= true);
        }
        remainder.set_bit(i as u64, bits[i]);
    }
    remainder
}

/// The results of every operation, on operands that need not be reduced.
fn run<F: BinaryField + FromData>(
    backend: F::Backend,
    data: &'static FieldData,
    operands: &[Vec<u64>; 4],
    slow: bool,
) -> Vec<BigUint> {
    let f = F::from_data(data, backend).expect("the modulus has this shape");
    let [a, b, c, d] = &operands.each_ref().map(|words| f.import(words));
    let mut pair = [*a, *b];
    f.sqr_each(&mut pair, 2);
    let mut results = vec![f.mul(a, b), f.sqr(a), f.mul_add(a, b, c, d), pair[0], pair[1]];
    results.extend([f.select(f.equal(a, b), c, d), f.select(f.trace(a), c, d)]);
    if slow {
        results.extend([f.invert(a), f.sqrt(a), f.solve_quadratic(a)]);
    }
    let value = |result: &F::Elem| {
        let mut words = vec![0; f.words()];
        f.export(result, &mut words);
        big(&words)
    };
    results.iter().map(value).collect()
}

type Run<B> = fn(B, &'static FieldData, &[Vec<u64>; 4], bool) -> Vec<BigUint>;

fn check(
    (adx, assembly): (Adx, Run<Adx>),
    portable: Run<Portable>,
    (data, exponents): (&'static FieldData, &[u32]),
    input: &mut Input<'_>,
) {
    let style = input.byte();
    let operands = [(); 4].map(|()| input.limbs(exponents[0].div_ceil(64) as usize));
    let found = assembly(adx, data, &operands, style == 1);
    assert_eq!(found, portable(Portable, data, &operands, style == 1), "{exponents:?}");
    if style % 4 == 1 {
        let [a, b, ..] = &operands;
        assert_eq!(found[..2], [b, a].map(|other| product(a, other, exponents)), "{exponents:?}");
    }
}

/// The check of `$field`, a type in the backend `B`.
macro_rules! binary {
    ($field:ty, $exponents:expr) => {{
        type Of<B> = $field;
        static DATA: LazyLock<FieldData> = LazyLock::new(|| {
            FieldData::BinaryField(endomul_params::binary::polynomial(&$exponents).unwrap())
        });
        |adx, input| check((adx, run::<Of<Adx>>), run::<Of<Portable>>, (&DATA, &$exponents), input)
    }};
}

/// Each shape, with an irreducible modulus whose fold is about as long as the shape allows.
pub const CHECKS: &[Check] = &[
    binary!(Binary<B, 2, 1, 1, false>, [107, 42, 39, 30, 0]),
    binary!(Binary<B, 3, 2, 1, false>, [186, 57, 44, 11, 0]),
    binary!(Binary<B, 3, 2, 2, false>, [161, 96, 55, 28, 0]),
    binary!(Binary<B, 4, 2, 1, false>, [232, 39, 7, 5, 0]),
    binary!(Binary<B, 4, 2, 2, true>, [199, 34, 0]),
    binary!(Binary<B, 4, 2, 3, true>, [238, 165, 0]),
    binary!(Binary<B, 4, 2, 3, false>, [193, 128, 104, 6, 0]),
    binary!(Binary<B, 5, 3, 1, false>, [290, 33, 20, 17, 0]),
    binary!(Binary<B, 5, 3, 2, false>, [277, 84, 38, 17, 0]),
    binary!(Binary<B, 5, 3, 4, false>, [283, 218, 101, 16, 0]),
    binary!(Binary<B, 6, 3, 1, false>, [376, 55, 16, 6, 0]),
    binary!(Binary<B, 6, 3, 2, false>, [376, 119, 107, 21, 0]),
    binary!(Binary<B, 6, 3, 5, false>, [361, 296, 200, 196, 0]),
    binary!(Binary<B, 7, 4, 1, false>, [420, 35, 28, 14, 0]),
    binary!(Binary<B, 7, 4, 2, true>, [393, 62, 0]),
    binary!(Binary<B, 7, 4, 2, false>, [435, 114, 103, 81, 0]),
    binary!(Binary<B, 7, 4, 6, false>, [447, 382, 211, 104, 0]),
    binary!(Binary<B, 8, 4, 1, false>, [511, 62, 46, 32, 0]),
    binary!(Binary<B, 8, 4, 2, false>, [471, 86, 74, 23, 0]),
    binary!(Binary<B, 8, 4, 7, false>, [471, 406, 381, 97, 0]),
    binary!(Binary<B, 9, 5, 1, false>, [527, 14, 10, 1, 0]),
    binary!(Binary<B, 9, 5, 2, false>, [516, 67, 40, 1, 0]),
    binary!(Binary<B, 9, 5, 8, false>, [551, 486, 320, 250, 0]),
    binary!(GeneralBinary<B>, [19, 5, 2, 1, 0]),
    binary!(GeneralBinary<B>, [127, 126, 0]),
    binary!(GeneralBinary<B>, [128, 7, 2, 1, 0]),
    binary!(GeneralBinary<B>, [1024, 19, 6, 1, 0]),
];
