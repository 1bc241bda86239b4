//! Every kind of binary field, on every backend, against arithmetic one bit at a time, and
//! those of lanes against them.

use endomul_arith::backend::{Backend, Portable};
use endomul_arith::field::{Binary, BinaryExtension, BinaryField, Field, FromData, GeneralBinary};
use endomul_arith::lanes::{BinaryLanes, CarrylessLanes, ClmulTwin};
use endomul_arith::{LaneMask, Mask, Masks};
use endomul_data::{Coefficient, FieldData};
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

fn check<F: BinaryField<Mask = Mask> + FromData>(backend: F::Backend, exponents: &[u32]) {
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
    check::<Binary<B, 2, 1, 2, true>>(backend, &[127, 63, 0]);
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

fn z127() -> &'static FieldData {
    let base = endomul_params::binary::polynomial(&[127, 63, 0]).unwrap();
    Box::leak(Box::new(FieldData::BinaryExtensionField(base)))
}

/// F_2^127(u), on unreduced operands, in each lane.
fn check_extension<F: BinaryField>(f: Option<F>) {
    let (f, mut rng) = (f.unwrap(), ChaCha8Rng::seed_from_u64(3));
    let times = |[a0, a1]: &[BigUint; 2], [b0, b1]: &[BigUint; 2]| {
        let [low, left, right, high] =
            [(a0, b0), (a0, b1), (a1, b0), (a1, b1)].map(|(a, b)| product(a, b, &[127, 63, 0]));
        [low ^ &high, left ^ right ^ high]
    };
    let small = |c0: u64, c1: u64| [c0, c1].map(BigUint::from);
    for round in 0..16 {
        let mut word = || {
            [u64::MAX, rng.next_u64(), rng.next_u64(), 0][rng.next_u32() as usize % (1 + round % 4)]
        };
        let [a, b] = [(); 2].map(|()| f.import(&Vec::from_iter((0..f.words()).map(|_| word()))));
        let value = |a: &F::Elem| {
            let mut words = vec![0; f.words()];
            f.export(a, &mut words);
            [0, F::LANES].map(|half| big(&words[2 * (half + round % F::LANES)..][..2]))
        };
        let (x, y, square) = (&value(&a), &value(&b), f.sqr(&a));
        assert_eq!(value(&f.mul(&a, &b)), times(x, y));
        assert_eq!(value(&square), times(x, x));
        assert_eq!(value(&f.mul_add(&a, &b, &a, &a)), value(&f.add(&f.mul(&a, &b), &square)));
        assert_eq!(times(&value(&f.invert(&a)), x), small((*x != small(0, 0)).into(), 0));
        assert_eq!(value(&f.sqrt(&square)), *x);
        assert_eq!(value(&f.conjugate(&a)), value(&f.sqr_times(&a, 127)));
        assert_eq!(
            value(&f.solve_quadratic(&f.add(&square, &a))).map(|c| c >> 1),
            x.each_ref().map(|c| c >> 1)
        );
        for (coefficient, constant) in [
            (Coefficient::CubeRoot(0), small(0, 1)),
            (Coefficient::CubeRoot(1), small(1, 1)),
            (Coefficient::Binomial(1), small(3, 0)),
            (Coefficient::Binomial(63), small(1 << 63 | 1, 0)),
            (Coefficient::Dense(&[5, 0, 7, 0]), small(5, 7)),
        ] {
            assert_eq!(value(&f.scale(&a, &coefficient)), times(x, &constant), "{coefficient:?}");
        }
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
    check_extension(BinaryExtension::<Binary<_, 2, 1, 2, true>>::from_data(z127(), backend));
    check_extension(BinaryExtension::<GeneralBinary<_>>::from_data(z127(), backend));
    check_exchange::<3>(backend);
    check_exchange::<12>(backend);
    check_exchange::<30>(backend);
}

fn check_lanes<
    K: CarrylessLanes,
    const N: usize,
    const V: usize,
    const FOLD: usize,
    const TRINOMIAL: bool,
>(
    exponents: &[u32],
) {
    let data = FieldData::BinaryField(endomul_params::binary::polynomial(exponents).unwrap());
    let (data, mut rng) = (&*Box::leak(Box::new(data)), ChaCha8Rng::seed_from_u64(2));
    let f = BinaryLanes::<K, N, V, FOLD, TRINOMIAL>::from_data(data, Portable).unwrap();
    let single = Binary::<_, N, V, FOLD, TRINOMIAL>::from_data(data, Portable).unwrap();
    let lanes = f.words() / (2 * V);
    let lane_of = |a: &[K::Lane; V], lane: usize| {
        let mut words = vec![0; f.words()];
        f.export(a, &mut words);
        single.import(&words[2 * V * lane..])
    };
    for round in 0..8 {
        // Unreduced operands, among which zero and full words visit every lane.
        let raw = [0, 1, 2, 3].map(|operand| {
            let word = |i: usize| match (i / (2 * V) + round + operand) % 5 {
                _ if i % (2 * V) >= N => 0,
                0 => 0,
                1 => u64::MAX,
                _ => rng.next_u64(),
            };
            Vec::from_iter((0..f.words()).map(word))
        });
        let all @ [a, b, c, d] = raw.each_ref().map(|words| f.import(words));
        let [put, get] = [(); 2].map(|()| rng.next_u64() & (3 * LaneMask::ONES));
        let (mut table, mut value) = ([[a, b], [b, c], [c, d]], [d, a]);
        f.exchange(&mut table, &mut value, put, get);
        for lane in 0..lanes {
            let [x, y, z, w] =
                raw.each_ref().map(|words| single.import(&words[2 * V * lane..][..N]));
            let same = |ours: &[K::Lane; V], theirs: &[[u64; 2]; V]| {
                let equal = single.equal(&lane_of(ours, lane), theirs);
                assert!(equal.to_bool_vartime(), "{exponents:?}, round {round}, lane {lane}");
            };
            let [put_here, get_here] = [put, get].map(|bytes| bytes >> (8 * lane));
            same(&f.one(), &single.one());
            same(&f.constant(x.as_flattened()), &x);
            same(&f.add(&a, &b), &single.add(&x, &y));
            same(&f.mul(&a, &b), &single.mul(&x, &y));
            same(&f.sqr(&a), &single.sqr(&x));
            same(&f.mul_add(&a, &b, &c, &d), &single.mul_add(&x, &y, &z, &w));
            same(&f.sqr_times(&a, 3), &single.sqr_times(&x, 3));
            same(&f.invert(&a), &single.invert(&x));
            same(&f.solve_quadratic(&a), &single.solve_quadratic(&x));
            same(
                &f.select(LaneMask::from_bytes(put), &a, &b),
                &single.select(Mask::odd(put_here), &x, &y),
            );
            same(&f.scan(&all[..3], get), &single.scan(&[x, y, z], get_here));
            let ours =
                [f.is_zero(&a), f.is_odd(&a), f.trace(&a)].map(|mask| mask.lane(lane).word());
            assert_eq!(
                ours,
                [single.is_zero(&x), single.is_odd(&x), single.trace(&x)].map(Mask::word)
            );

            let (mut their_table, mut their_value) = ([[x, y], [y, z], [z, w]], [w, x]);
            single.exchange(&mut their_table, &mut their_value, put_here, get_here);
            let theirs = their_table.as_flattened().iter().chain(&their_value);
            table.as_flattened().iter().chain(&value).zip(theirs).for_each(|(a, x)| same(a, x));
        }
    }
}

fn check_vectors<K: CarrylessLanes>(_: K) {
    check_lanes::<K, 2, 1, 2, true>(&[127, 63, 0]);
    check_extension(BinaryExtension::<BinaryLanes<K, 2, 1, 2, true>>::from_data(z127(), Portable));
    check_lanes::<K, 3, 2, 1, false>(&[163, 7, 6, 3, 0]);
    check_lanes::<K, 4, 2, 1, false>(&[205, 9, 5, 2, 0]);
    check_lanes::<K, 4, 2, 2, true>(&[233, 74, 0]);
    check_lanes::<K, 4, 2, 3, true>(&[239, 158, 0]);
    check_lanes::<K, 5, 3, 1, false>(&[283, 12, 7, 5, 0]);
    check_lanes::<K, 6, 3, 2, false>(&[326, 10, 3, 1, 0]);
    check_lanes::<K, 7, 4, 2, true>(&[409, 87, 0]);
    check_lanes::<K, 9, 5, 1, false>(&[571, 10, 5, 2, 0]);
}

#[test]
fn every_kind_of_vector_matches_the_single_field() {
    check_vectors(ClmulTwin);
    #[cfg(target_arch = "x86_64")]
    {
        use endomul_arith::lanes::{Clmul256, Clmul512};
        let has_avx2 = std::is_x86_feature_detected!("avx2");
        assert_eq!(
            Clmul256::detect().is_some(),
            has_avx2 && std::is_x86_feature_detected!("vpclmulqdq")
        );
        Clmul256::detect().into_iter().for_each(check_vectors);
        Clmul512::detect().into_iter().for_each(check_vectors);
        if let Some(adx) =
            endomul_arith::backend::Adx::detect().filter(|_| Clmul256::detect().is_some())
        {
            check_extension(endomul_arith::field::Halves::new(
                z127(),
                endomul_arith::backend::AnyBackend::Adx(adx),
            ));
        }
    }
}

#[test]
fn every_backend_matches_the_reference() {
    check_backend(Portable);
    #[cfg(target_arch = "x86_64")]
    endomul_arith::backend::Adx::detect().into_iter().for_each(check_backend);
    #[cfg(target_arch = "aarch64")]
    endomul_arith::backend::Pmull::detect().into_iter().for_each(check_backend);
}
