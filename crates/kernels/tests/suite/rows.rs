//! Rows and quads of 52-bit products against big integers, on values at their bounds.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use endomul_arith::lanes::{IfmaTwin, Madd52, Row, Rows};
use endomul_arith::packed::{ComplexArithmetic, PackedComplex52};
use endomul_data::{FieldData, Prime};
use endomul_params::{Layout, algebra};
use num_bigint::BigInt;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

fn power(bits: usize) -> BigInt {
    BigInt::from(1) << bits
}

/// The largest prime that is at most `start`.
fn prime(start: BigInt) -> (BigInt, &'static Prime) {
    let passes = |p: &BigInt| p.bit(0) && BigInt::from(3).modpow(&(p - 1), p) == 1.into();
    let p = (0u32..).map(|i| &start - i).find(passes).unwrap();
    let data = Layout::new(&algebra::Field::prime(p.clone())).field_data();
    let FieldData::PrimeField(data) = data else { unreachable!() };
    (p, Box::leak(Box::new(data)))
}

/// The eight values in limbs of either sign.
fn values(limbs: &[i64], radix: usize) -> [BigInt; 8] {
    let value = |lane| limbs.rchunks(8).fold(BigInt::ZERO, |sum, l| (sum << radix) + l[lane]);
    std::array::from_fn(value)
}

fn rows<V: Madd52, const L: usize, const FOLD: bool>(v: V, start: BigInt) {
    let ((p, data), rng) = (prime(start), &mut ChaCha8Rng::seed_from_u64(3));
    let f = Rows::<V, L, FOLD>::new(data, v).expect("the prime has this shape");
    let (bias, largest) = if L == 5 { (&p << 10, &p * 3) } else { (&p << 14, &p << 15) };
    let carried = |row: &Row<V, L>, bound: &BigInt| {
        assert!(cast_slice(row).iter().all(|limb: &u64| limb >> 52 == 0));
        let all = values(cast_slice(row), 52);
        assert!(all.iter().all(|value| value < bound));
        all
    };
    let mut factor = || {
        let mut sum = f.zero();
        for lane in 0..8 {
            let most: BigInt = &bias - &p * 2 - 1;
            let multiple = &p * (rng.next_u32() % 1000) - rng.next_u32() % 2;
            let size = [most, multiple, BigInt::ZERO][rng.next_u32() as usize % 3].clone();
            let mut rest = if rng.next_u32() % 2 == 0 { size } else { -size };
            // The lower limbs borrow from the next or lend to it, as much as they may.
            for i in 0..L {
                let excess = [-1023i64, 0, 1023][rng.next_u32() as usize % 3] << 52;
                let limb =
                    if i + 1 < L { (&rest & (power(52) - 1)) + excess } else { rest.clone() };
                cast_slice_mut::<_, i64>(&mut sum)[8 * i + lane] = (&limb).try_into().unwrap();
                rest = (rest - limb) >> 52;
            }
        }
        let factor = f.factor(&sum);
        let (before, after) = (values(cast_slice(&sum), 52), carried(&factor, &largest));
        assert!(before.iter().zip(&after).all(|(a, b)| (a - b) % &p == BigInt::ZERO));
        (factor, after)
    };
    for _ in 0..300 {
        let ((a, x), (b, y)) = (factor(), factor());
        let uncarried = f.mul_uncarried(&a, &b);
        let (product, small) = (f.mul(&a, &b), [0, 1, 2, 3, 21, 63, 180, 480]);
        let (z, scaled) = (carried(&product, &(&p * 2)), f.times(&uncarried, &small));
        assert!(cast_slice(&uncarried).iter().all(|limb: &u64| limb >> 58 == 0));
        assert_eq!(values(cast_slice(&uncarried), 52), z);
        for (lane, scaled) in values(cast_slice(&scaled), 52).into_iter().enumerate() {
            let undivided = &z[lane] << if FOLD { 0 } else { 52 * L };
            assert_eq!(undivided % &p, &x[lane] * &y[lane] % &p);
            assert_eq!(scaled, &z[lane] * small[lane]);
            let mut words = vec![0; data.p.len()];
            f.get(&product, lane, &mut words);
            let stored = words.iter().rev().fold(BigInt::ZERO, |sum, &word| (sum << 64) + word);
            assert_eq!(stored, &z[lane] % &p);
        }
    }
}

fn quads<V: Madd52>(v: V, c: u32) {
    let ((p, data), rng) = (prime(power(127) - c), &mut ChaCha8Rng::seed_from_u64(4));
    let f = PackedComplex52::new(data, v).expect("the prime has this shape");
    let tight: [i64; 24] = cast(f.neg(&f.zero()));
    let reduced = |n: BigInt| u128::try_from((n % &p + &p) % &p).unwrap();
    let check = |found: [V::Vector; 3], a: [i64; 24], b: [i64; 24]| {
        assert!(cast::<_, [i64; 24]>(found).iter().zip(tight).all(|(l, most)| 3 * l <= 2 * most));
        let (a, b, found) = (values(&a, 43), values(&b, 43), values(cast_slice(&found), 43));
        let real = |i: usize| &a[i] * &b[i] - &a[i + 4] * &b[i + 4];
        let imaginary = |i: usize| &a[i] * &b[i + 4] + &a[i + 4] * &b[i];
        let expected = std::array::from_fn(|i| if i < 4 { real(i) } else { imaginary(i - 4) });
        assert_eq!(found.map(reduced), expected.map(reduced));
    };
    for _ in 0..1000 {
        // Sums of so many tight quads, whose limbs are mostly full.
        let [a, b, double] = [3, 3, 2].map(|times| {
            tight.map(|limb| match rng.next_u32() % 8 {
                0 => 0,
                1 => (rng.next_u64() >> 1) as i64 % (times * limb),
                _ => times * limb,
            })
        });
        check(f.mul(&cast(a), &cast(b)), a, b);
        check(f.sqr(&cast(double)), double, double);
        let (stored, expected) = (f.store(&cast(a)), values(&a, 43).map(reduced));
        assert_eq!(cast::<_, [u128; 8]>(stored), [0, 4, 1, 5, 2, 6, 3, 7].map(|i| expected[i]));
        assert_eq!(f.store(&f.load(&stored)), stored);
    }
}

fn check(v: impl Madd52) {
    [32, 43].into_iter().for_each(|bits| rows::<_, 5, true>(v, power(256) - power(bits)));
    // The largest and the least primes of each shape that do not fold.
    for start in [power(256) - power(100), power(254) - power(200), power(231) + power(100)] {
        rows::<_, 5, false>(v, start);
    }
    for start in [power(384) - power(100), power(381) - power(300), power(256) + power(100)] {
        rows::<_, 8, false>(v, start);
    }
    [1, 5997, 16000].into_iter().for_each(|c| quads(v, c));
}

#[test]
fn the_twin_keeps_the_bounds() {
    check(IfmaTwin);
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[test]
fn ifma_keeps_the_bounds() {
    use endomul_arith::lanes::{Ifma, Vectors};
    Ifma::detect().into_iter().for_each(check);
}
