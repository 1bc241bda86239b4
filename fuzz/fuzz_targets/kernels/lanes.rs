//! F_p in SIMD lanes. A short program runs on them, so that unreduced results become operands.

use endomul_arith::field::{Field, OddField};
use endomul_arith::lanes::{Avx2, Avx512, Lanes, Plain, Vectors};
use endomul_data::FieldData;
use num_bigint::BigUint;

use crate::modulus::{Form, Modulus};
use crate::{Check, Input, big, words};

fn run<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool>(
    v: Option<V>,
    input: &mut Input<'_>,
) {
    let (style, limbs) = (input.byte(), L * 28 / 62);
    let folds = FOLD || style & 1 == 1;
    let m = Modulus::read(
        if folds { Form::Folded { limbs } } else { Form::Montgomery { limbs, full: true } },
        input,
    );
    let p = &m.p;
    m.with_data(None, |data| {
        let (FieldData::PrimeField(prime), Some(v)) = (data, v) else { return };
        let Some(f) = Lanes::<V, L, RADIX, FOLD>::new(prime, v) else { return };
        // With this factor, the internal form is what has the fuzzer's limbs.
        let shift = if FOLD || style & 2 == 0 { 0 } else { L * RADIX };
        let unit = ((p + 1u8) >> 1u8).modpow(&shift.into(), p);
        let mut operand = || (p + big(&m.raw(input))) * &unit % p;
        let pool = [(); 5].map(|()| operand());
        let mut values = [0, 1, 2, 3]
            .map(|i| Vec::from_iter((0..V::LANES).map(|lane| pool[(i + lane) % 5].clone())));
        let flat = |values: &[BigUint]| Vec::from_iter(values.iter().flat_map(|n| words(n, limbs)));
        let mut registers = values.each_ref().map(|values| f.import(&flat(values)));
        for _ in 0..8 {
            let (operation, places) = (input.byte(), usize::from(input.byte()));
            let places = [0, 2, 4, 6].map(|shift| places >> shift & 3);
            let [a, b, c, d] = places.map(|i| &registers[i]);
            let (found, rule): (_, fn([&BigUint; 5]) -> BigUint) = match operation % 8 {
                0 => (f.add(a, b), |[a, b, ..]| a + b),
                1 => (f.sub(a, b), |[a, b, .., p]| a + p - b),
                2 => (f.half(a), |[a, .., p]| (a * (p + 1u8)) >> 1),
                3 => (f.mul(a, b), |[a, b, ..]| a * b),
                4 => (f.sqr(a), |[a, ..]| a * a),
                5 => (f.mul_add(a, b, c, d), |[a, b, c, d, _]| a * b + c * d),
                6 => (f.mul_add_sqr(a, b, c), |[a, b, c, ..]| a * b + c * c),
                _ => (f.select(f.equal(a, b), c, d), |[a, b, c, d, _]| {
                    if a == b { c } else { d }.clone()
                }),
            };
            let [a, b, c, d] = places.map(|i| &values[i]);
            let expected: Vec<_> =
                (0..V::LANES).map(|i| rule([&a[i], &b[i], &c[i], &d[i], p]) % p).collect();
            let mut exported = vec![0; f.words()];
            f.export(&found, &mut exported);
            assert_eq!(exported, flat(&expected), "operation {} modulo {p}", operation % 8);
            let target = usize::from(operation >> 6);
            (registers[target], values[target]) = (found, expected);
        }
    });
}

macro_rules! checks {
    ($($limbs:literal x $radix:literal $fold:literal),+) => {&[$(
        |_, input| run::<_, $limbs, $radix, $fold>(Some(Plain::<4>), input),
        |_, input| run::<_, $limbs, $radix, $fold>(Avx2::detect(), input),
        |_, input| run::<_, $limbs, $radix, $fold>(Avx512::detect(), input),
    )+]};
}

pub const CHECKS: &[Check] = checks!(9 x 29 true, 9 x 29 false, 14 x 28 false);
