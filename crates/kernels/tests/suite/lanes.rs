//! Every shape of lanes, on each kind of vector, against big integers, on limbs at their bounds.

use endomul_arith::LaneMask;
use endomul_arith::field::{Field, OddField};
use endomul_arith::lanes::{IfmaTwin, Kernels, LaneField, Lanes, Lanes52, Madd52, Plain, Vectors};
use endomul_data::{FieldData, Prime, Reduction};
use endomul_params::{Layout, algebra};
use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

fn big(words: &[u64], radix: usize) -> BigUint {
    words.iter().rev().fold(BigUint::ZERO, |sum, &word| (sum << radix) + word)
}

fn padded(value: &BigUint, len: usize) -> Vec<u64> {
    value.iter_u64_digits().chain(std::iter::repeat(0)).take(len).collect()
}

fn prime(p: &BigUint) -> &'static Prime {
    let data = Layout::new(&algebra::Field::prime(p.clone().into())).field_data();
    let FieldData::PrimeField(prime) = data else { unreachable!() };
    Box::leak(Box::new(prime))
}

/// The first prime from 2^bits - `below` on, downwards or upwards.
fn near(bits: usize, below: impl Into<BigUint>, up: bool) -> BigUint {
    let start = (BigUint::from(1u8) << bits) - below.into();
    let candidates = (0u32..).map(|i| if up { &start + i } else { &start - i });
    let passes = |p: &BigUint| {
        [2u8, 3].iter().all(|&b| BigUint::from(b).modpow(&(p - 1u8), p) == 1u8.into())
    };
    candidates.filter(|p| p.bit(0)).find(passes).unwrap()
}

fn check_32<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool>(v: V, p: &BigUint) {
    let f = Lanes::<V, L, RADIX, FOLD>::new(prime(p), v).expect("the prime has this shape");
    check(f, v, p, p * 2u8, if FOLD { 1 << 6 } else { 0 });
}

fn check_52<V: Madd52, const L: usize, const FOLD: bool>(v: V, p: &BigUint) {
    let f = Lanes52::<V, L, FOLD>::new(prime(p), v).expect("the prime has this shape");
    check(f, v, p, BigUint::from((1u64 << 49) + 9) << (52 * (L - 1)), 0);
}

/// A reduced element is below `limit`, and its limbs exceed the radix by at most `slack`.
fn check<K: Kernels<L>, const L: usize>(
    f: LaneField<K, L>,
    v: K::V,
    p: &BigUint,
    limit: BigUint,
    slack: u64,
) {
    let (data, lanes, radix) = (prime(p), K::V::LANES, K::RADIX);
    let (rng, one, n) = (&mut ChaCha8Rng::seed_from_u64(1), BigUint::from(1u8), data.p.len());
    let unit = if K::FOLD { one.clone() } else { (&one << (radix * L)).modinv(p).unwrap() };
    let (twice, low) = (p * 2u8, (1u64 << radix) - 1);
    let mut element = || {
        let mut limbs = [v.splat(0); L];
        for lane in 0..lanes {
            let mut limb =
                |_| [0, 63, low, low, low - 1, rng.next_u64() & low][rng.next_u32() as usize % 6];
            let edgy =
                big(&(0..L).map(&mut limb).collect::<Vec<_>>(), radix) % (&one << limit.bits());
            let full = (&limit >> (radix * (L - 1)) << (radix * (L - 1))) - 1u8;
            let small = rng.next_u32() % 3;
            let value = match rng.next_u32() % 8 {
                0 => small.into(),
                1 => p + small - 1u8,
                2 => &limit - 1u8 - small,
                3 => full,
                4 => (&limit - 2u8) / p * p + small - 1u8,
                _ => edgy % &limit,
            };
            for i in 0..L {
                bytemuck::cast_slice_mut::<_, u64>(&mut limbs)[i * lanes + lane] =
                    padded(&(&value >> (radix * i)), 1)[0] & low;
            }
            // A folded limb may keep a carry that it has not passed on.
            let words = bytemuck::cast_slice_mut::<_, u64>(&mut limbs);
            for at in (lane..(L - 1) * lanes).step_by(lanes) {
                if words[at] < slack && words[at + lanes] > 0 {
                    words[at] += low + 1;
                    words[at + lanes] -= 1;
                }
            }
        }
        limbs
    };
    // Reads one lane, which must be reduced.
    let value = |a: &[<K::V as Vectors>::Vector; L], lane: usize| {
        let limbs: Vec<u64> =
            bytemuck::cast_slice::<_, u64>(a).iter().skip(lane).step_by(lanes).copied().collect();
        assert!(
            limbs.iter().all(|&limb| limb <= low + slack) && big(&limbs, radix) < limit,
            "{p:x}: {limbs:x?}"
        );
        big(&limbs, radix) * &unit % p
    };
    let mut largest = [v.splat(low + slack); L];
    largest[L - 1] = v.splat(padded(&(&limit >> (radix * (L - 1))), 1)[0] - 1);
    for round in 0..60 {
        // The first round has the largest factors there are: `loose` is at its bound when d = 0.
        let [a, b, c, d] = if round == 0 {
            [largest, largest, largest, f.zero()]
        } else {
            [(); 4].map(|()| element())
        };
        let loose = f.enter(|| f.sub_loose(&c, &d));
        let (mask, mut plain) = (f.is_zero(&a), vec![0; f.words()]);
        f.export(&a, &mut plain);
        let (mut table, mut assigned) = ([[a, b], [c, d]], b);
        f.pack(&mut table);
        let [even, odd] = f.scan_packed(&table, 0x0001_0200_0001_0200);
        f.assign_if(mask, &mut assigned, &d);
        let results = [
            f.add(&a, &b),
            f.sub(&a, &b),
            f.sub_twice(&a, &b),
            f.mul(&a, &b),
            f.sqr(&a),
            f.mul_add(&a, &b, &a, &loose),
            f.mul_add_sqr(&a, &loose, &b),
            f.half(&a),
            f.three_halves(&a),
            f.select(!mask, &b, &c),
            f.import(&plain),
            f.scan(
                &[a, b, c],
                if lanes == 4 { 0x0003_0102_0003_0102 } else { 0x0201_0302_0003_0102 },
            ),
            even,
            odd,
            assigned,
            f.sub_twice(&a, &d),
            f.mul(&loose, &a),
            f.mul(&a, &loose),
            f.mul_add(&loose, &a, &a, &b),
            f.mul_add(&a, &loose, &a, &b),
            f.mul_add(&a, &b, &loose, &a),
            f.mul_add_sqr(&loose, &a, &b),
        ];
        let slow = (round < 3).then(|| (f.invert(&a), f.sqrt_vartime(&results[4]).unwrap()));
        for lane in 0..lanes {
            let [a, b, c, d] = [a, b, c, d].map(|x| value(&x, lane));
            let (half, zero) = (&a * ((p + 1u8) / 2u8), a == BigUint::ZERO);
            let by_loose = &a * (&c + p - &d);
            let expected = [
                &a + &b,
                &a + p - &b,
                &a + &twice - &b * 2u8,
                &a * &b,
                &a * &a,
                &a * (&b + &c + p - &d),
                &by_loose + &b * &b,
                half.clone(),
                half * 3u8,
                if zero { c.clone() } else { b.clone() },
                a.clone(),
                [&c, &b, &BigUint::ZERO, &a, &c, &BigUint::ZERO, &b, &c][lane].clone(),
                [&a, &BigUint::ZERO, &c, &a][lane % 4].clone(),
                [&b, &BigUint::ZERO, &d, &b][lane % 4].clone(),
                if zero { d.clone() } else { b.clone() },
                &a + &twice - &d * 2u8,
                by_loose.clone(),
                by_loose.clone(),
                &by_loose + &a * &b,
                &by_loose + &a * &b,
                &by_loose + &a * &b,
                &by_loose + &b * &b,
            ];
            for (i, (result, expected)) in results.iter().zip(expected).enumerate() {
                assert_eq!(value(result, lane), expected % p, "{p:x}, operation {i}");
            }
            assert_eq!(mask.lane(lane).to_bool_vartime(), zero);
            assert_eq!(mask.lane((lane + lanes) % 8).word(), mask.lane(lane).word());
            assert_eq!(plain[lane * n..][..n], padded(&a, n));
            if let Some((inverse, root)) = &slow {
                assert_eq!(value(inverse, lane), a.modinv(p).unwrap_or_default());
                assert_eq!(value(root, lane).pow(2) % p, &a * &a % p);
            }
        }
        assert_eq!(value(&f.select(LaneMask::YES, &a, &b), lanes - 1), value(&a, lanes - 1));
    }
    // The lanes share one inversion, which a zero must not spoil, and a root needs all of them.
    let integers = |each: &dyn Fn(usize) -> BigUint| {
        f.import(&Vec::from_iter((0..lanes).flat_map(|lane| padded(&each(lane), n))))
    };
    let nonresidue = (2u8..).map(BigUint::from).find(|c| c.modpow(&(p >> 1), p) != one).unwrap();
    for chosen in (0..lanes).map(|lane| 1 << lane).chain([0x55, 0xfe, 0xff]) {
        let mixed = |special: &BigUint| {
            integers(&|i| {
                if chosen >> i & 1 == 1 { special.clone() } else { (i * i + 2 * i + 1).into() }
            })
        };
        let a = mixed(&BigUint::ZERO);
        let (inverse, root) = (f.invert(&a), f.sqrt_vartime(&a).unwrap());
        for lane in 0..lanes {
            assert_eq!(value(&inverse, lane), value(&a, lane).modinv(p).unwrap_or_default());
            assert_eq!(value(&root, lane).pow(2) % p, value(&a, lane));
        }
        assert!(f.sqrt_vartime(&mixed(&nonresidue)).is_none());
    }
    let theirs = if let Reduction::Montgomery { one, .. } = data.reduction {
        one.to_vec()
    } else {
        padded(&one, n)
    };
    assert_eq!([value(&f.constant(&theirs), 0), value(&f.one(), 1)], [one.clone(), one]);
}

fn check_shapes(v: impl Vectors) {
    // The ends of each range of sizes and of c, and a prime with many roots of unity.
    for p in [
        near(256, 1u64 << 32, false),
        near(256, (1u64 << 36) - 1, true),
        near(252, (1u64 << 36) - 1, true),
        near(255, 19u8, false),
    ] {
        check_32::<_, 9, 29, true>(v, &p);
    }
    let pallas = "40000000000000000000000000000000224698fc094cf91b992d30ed00000001";
    for p in [
        near(244, 0u8, true),
        near(256, 1u128 << 100, false),
        near(256, 1u64 << 50, false),
        BigUint::parse_bytes(pallas.as_bytes(), 16).unwrap(),
    ] {
        check_32::<_, 9, 29, false>(v, &p);
    }
    for p in [near(376, 0u8, true), near(384, 1u128 << 100, false), near(384, 1u8, false)] {
        check_32::<_, 14, 28, false>(v, &p);
    }
    for p in
        [near(127, 1u8, false), near(128, 1u32 << 23, false), near(124, (1u32 << 20) - 1, true)]
    {
        check_32::<_, 5, 26, true>(v, &p);
    }
}

fn check_shapes_of_52_bits(v: impl Madd52) {
    // The ends of each range of sizes and of c. Montgomery's form takes every smaller prime too.
    let largest = |bits| near(bits, 1u128 << 100, false);
    for p in [near(127, 1u8, false), near(128, (1u32 << 24) - 1, true), near(120, 1u8, false)] {
        check_52::<_, 3, true>(v, &p);
    }
    for p in
        [near(256, 1u64 << 32, false), near(256, (1u64 << 48) - 1, true), near(224, 1u8, false)]
    {
        check_52::<_, 5, true>(v, &p);
    }
    for p in [largest(204), near(8, 0u8, true)] {
        check_52::<_, 4, false>(v, &p);
    }
    for p in [largest(256), near(256, 1u8, false), near(204, 0u8, true)] {
        check_52::<_, 5, false>(v, &p);
    }
    for p in [largest(412), near(256, 0u8, true)] {
        check_52::<_, 8, false>(v, &p);
    }
    for p in [largest(768), near(521, 1u8, false)] {
        check_52::<_, 15, false>(v, &p);
    }
}

#[test]
fn plain_lanes() {
    check_shapes(Plain::<8>);
}

#[test]
fn the_twin_of_ifma() {
    check_shapes_of_52_bits(IfmaTwin);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_lanes_of_this_cpu() {
    endomul_arith::lanes::Avx2::detect().into_iter().for_each(check_shapes);
    endomul_arith::lanes::Avx512::detect().into_iter().for_each(check_shapes);
    endomul_arith::lanes::Ifma::detect().into_iter().for_each(check_shapes_of_52_bits);
}

#[test]
fn other_sizes_have_no_lanes() {
    for p in
        [near(244, 1u8, false), near(256, 0u8, true), near(376, 1u8, false), near(384, 0u8, true)]
    {
        assert!(
            !Lanes::<Plain<4>, 9, 29, false>::fits(prime(&p))
                && !Lanes::<Plain<4>, 14, 28, false>::fits(prime(&p))
        );
    }
    for p in [near(251, 1u8, false), near(256, 1u64 << 36, false)] {
        assert!(!Lanes::<Plain<4>, 9, 29, true>::fits(prime(&p)));
    }
}
