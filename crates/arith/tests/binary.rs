//! Every kind of binary field, on every backend, against arithmetic one bit at a time.

use endomul_arith::Mask;
use endomul_arith::backend::{Backend, Portable};
use endomul_arith::field::{Binary, BinaryField, FromData, GeneralBinary};
use endomul_data::FieldData;
use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

fn big(words: &[u64]) -> BigUint {
    BigUint::from_bytes_le(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
}

fn product(a: &BigUint, b: &BigUint, exponents: &[u32]) -> BigUint {
    let modulus: BigUint = exponents.iter().map(|exponent| BigUint::from(1u8) << exponent).sum();
    let mut sum = (0..a.bits()).filter(|&i| a.bit(i)).fold(BigUint::ZERO, |sum, i| sum ^ b << i);
    while let Some(shift) = sum.bits().checked_sub(modulus.bits()) {
        sum ^= &modulus << shift;
    }
    sum
}

fn check<F: BinaryField + FromData>(backend: F::Backend, exponents: &[u32]) {
    let data = FieldData::BinaryField(endomul_params::binary::polynomial(exponents).unwrap());
    let f = F::from_data(Box::leak(Box::new(data)), backend).unwrap();
    let (degree, mut rng) = (exponents[0] as usize, ChaCha8Rng::seed_from_u64(1));
    let value = |a: &F::Elem| {
        let mut words = vec![0; f.words()];
        f.export(a, &mut words);
        big(&words)
    };
    let times = |a: &BigUint, b: &BigUint| product(a, b, exponents);
    for round in 0..24 {
        // Unreduced operands. Full words give the portable product its largest carries.
        let mut word = || match (round, rng.next_u32() % 8) {
            (0, _) | (2.., 0 | 1) => u64::MAX,
            (1, _) | (_, 2) => 0,
            (_, 3) => 1 << 63 | 1,
            _ => rng.next_u64(),
        };
        let raw = [(); 4].map(|()| (0..degree.div_ceil(64)).map(|_| word()).collect::<Vec<_>>());
        let [a, b, c, d] = raw.each_ref().map(|words| f.import(words));
        let [x, y, z, w] = raw.each_ref().map(|words| times(&big(words), &1u8.into()));
        assert_eq!(value(&f.add(&a, &b)), &x ^ &y, "{exponents:?}");
        assert_eq!(value(&f.mul(&a, &b)), times(&x, &y), "{exponents:?}");
        assert_eq!(value(&f.sqr(&a)), times(&x, &x), "{exponents:?}");
        assert_eq!(value(&f.mul_add(&a, &b, &c, &d)), times(&x, &y) ^ times(&z, &w));
        assert_eq!(value(&f.select(Mask::odd(round), &a, &b)), *[&y, &x][round as usize % 2]);
        assert!(f.equal(&a, &f.import(&x.to_u64_digits())).to_bool_vartime());
        assert_eq!(f.is_zero(&a).to_bool_vartime(), x == BigUint::ZERO);
        assert_eq!(f.is_odd(&a).to_bool_vartime(), x.bit(0));

        let mut pair = [a, b];
        f.sqr_each(&mut pair, 2);
        assert_eq!(pair.each_ref().map(value), [a, b].map(|e| value(&f.sqr(&f.sqr(&e)))));
        assert_eq!(value(&f.sqr(&f.sqrt(&a))), x);
        let inverse = value(&f.invert(&a));
        assert_eq!(
            if x == BigUint::ZERO { inverse + 1u8 } else { times(&inverse, &x) },
            1u8.into()
        );
        let trace = value(&(1..degree).fold(a, |sum, _| f.add(&f.sqr(&sum), &a)));
        assert_eq!(trace, f.trace(&a).to_bool_vartime().into(), "{exponents:?}");
        let root = f.solve_quadratic(&f.add(&f.sqr(&a), &a));
        assert_eq!(value(&root) >> 1, x >> 1, "{exponents:?}");
    }
}

fn check_fields<B: Backend>(backend: B) {
    check::<Binary<B, 2, 1, 1, false>>(backend, &[127, 1, 0]);
    check::<Binary<B, 2, 1, 1, false>>(backend, &[128, 7, 2, 1, 0]);
    check::<Binary<B, 3, 2, 1, false>>(backend, &[163, 7, 6, 3, 0]);
    check::<Binary<B, 3, 2, 1, false>>(backend, &[188, 6, 5, 2, 0]);
    check::<Binary<B, 3, 2, 2, false>>(backend, &[131, 8, 3, 2, 0]);
    check::<Binary<B, 4, 2, 1, false>>(backend, &[205, 9, 5, 2, 0]);
    check::<Binary<B, 4, 2, 2, true>>(backend, &[193, 15, 0]);
    check::<Binary<B, 4, 2, 2, true>>(backend, &[233, 74, 0]);
    check::<Binary<B, 4, 2, 3, true>>(backend, &[239, 158, 0]);
    check::<Binary<B, 4, 2, 3, false>>(backend, &[239, 158, 0]);
    check::<Binary<B, 5, 3, 1, false>>(backend, &[283, 12, 7, 5, 0]);
    check::<Binary<B, 6, 3, 2, false>>(backend, &[326, 10, 3, 1, 0]);
    check::<Binary<B, 7, 4, 2, true>>(backend, &[409, 87, 0]);
    check::<Binary<B, 8, 4, 7, false>>(backend, &[487, 94, 0]);
    check::<Binary<B, 9, 5, 1, false>>(backend, &[571, 10, 5, 2, 0]);
    for exponents in [
        &[19, 5, 2, 1, 0][..],
        &[73, 48, 0],
        &[127, 126, 0],
        &[128, 7, 2, 1, 0],
        &[1024, 19, 6, 1, 0],
    ] {
        check::<GeneralBinary<B>>(backend, exponents);
    }
}

fn check_exchange<const WORDS: usize>(backend: impl Backend) {
    let entry = |i: u32| std::array::from_fn::<u64, WORDS, _>(|j| !u64::from(i) << 8 | j as u64);
    for (put, get) in (0..25).map(|i| (i / 5, i % 5)) {
        let (mut table, mut value) = ([0, 1, 2, 3, 4].map(entry), entry(9));
        let mut expected = table;
        expected[put as usize] = value;
        backend.exchange(&mut table, &mut value, put, get);
        assert_eq!((table, value), (expected, expected[get as usize]));
    }
}

fn check_backend(backend: impl Backend) {
    check_fields(backend);
    check_exchange::<3>(backend);
    check_exchange::<12>(backend);
    check_exchange::<30>(backend);
}

#[test]
fn every_backend_matches_the_reference() {
    check_backend(Portable);
    #[cfg(target_arch = "x86_64")]
    endomul_arith::backend::Adx::detect().into_iter().for_each(check_backend);
    #[cfg(target_arch = "aarch64")]
    endomul_arith::backend::Pmull::detect().into_iter().for_each(check_backend);
}
