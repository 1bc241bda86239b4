//! Quads of F_p(i). Sums, negatives and earlier products become factors.

use endomul_arith::lanes::{Avx2, Plain, Shuffles, Vectors};
use endomul_arith::packed::{ComplexArithmetic, PackedComplex};
use endomul_data::FieldData;
use num_bigint::BigUint;

use crate::modulus::{Form, Modulus};
use crate::{Check, Input, big, words};

fn run<V: Shuffles>(v: Option<V>, input: &mut Input<'_>) {
    let form = if input.byte() & 1 == 1 { Form::Mersenne127 } else { Form::Folded { limbs: 2 } };
    let m = Modulus::read(form, input);
    let p = &m.p;
    m.with_data(None, |data| {
        let (FieldData::PrimeField(prime), Some(v)) = (data, v) else { return };
        let Some(f) = PackedComplex::new(prime, v) else { return };
        let plain = |[re, im]: &[BigUint; 2]| {
            let element: [u64; 4] = [words(re, 2), words(im, 2)].concat().try_into().unwrap();
            [element; 4]
        };
        let mut values = [(); 4].map(|()| [(); 2].map(|()| big(&m.raw(input)) % p));
        let mut registers = values.each_ref().map(|value| f.load(&plain(value)));
        for _ in 0..4 {
            let mut sum = |terms: usize| {
                (0..terms).fold((f.zero(), [BigUint::ZERO, BigUint::ZERO]), |(quad, value), _| {
                    let choice = usize::from(input.byte());
                    let (term, other) = (&registers[choice % 4], &values[choice % 4]);
                    match choice & 4 {
                        0 => (f.add(&quad, term), [0, 1].map(|i| &value[i] + &other[i])),
                        _ => {
                            (f.add(&quad, &f.neg(term)), [0, 1].map(|i| &value[i] + p - &other[i]))
                        }
                    }
                })
            };
            let (a, b, c) = (sum(3), sum(3), sum(2));
            let product = |[a0, a1]: &[BigUint; 2], [b0, b1]: &[BigUint; 2]| {
                [(a0 * b0 + a1 * b1 * (p - 1u8)) % p, (a0 * b1 + a1 * b0) % p]
            };
            for (found, expected) in
                [(f.mul(&a.0, &b.0), product(&a.1, &b.1)), (f.sqr(&c.0), product(&c.1, &c.1))]
            {
                assert_eq!(f.store(&found), plain(&expected), "modulo {p}");
                let target = usize::from(input.byte() % 4);
                (registers[target], values[target]) = (found, expected);
            }
        }
    });
}

pub const CHECKS: &[Check] =
    &[|_, input| run(Some(Plain::<4>), input), |_, input| run(Avx2::detect(), input)];
