//! Quads of F_p(i), on each kind of vector, against big integers, on limbs at their bounds.

use endomul_arith::Mask;
use endomul_arith::lanes::{Plain, Shuffles};
use endomul_arith::packed::{ComplexArithmetic, ComplexQuad, PackedComplex};
use endomul_data::{FieldData, Prime};
use endomul_params::{Layout, algebra};
use num_bigint::BigInt;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

type Limbs = [[[u32; 2]; 4]; 5];

fn prime(bits: u32, c: u128) -> Prime {
    let p = (u128::MAX >> (128 - bits)) - (c - 1);
    let FieldData::PrimeField(prime) = Layout::new(&algebra::Field::prime(p.into())).field_data()
    else {
        unreachable!()
    };
    prime
}

fn check<V: Shuffles>(v: V, bits: u32, c: u128) {
    let f = PackedComplex::new(&prime(bits, c), v).expect("the prime has this shape");
    let (rng, p) = (&mut ChaCha8Rng::seed_from_u64(2), (BigInt::from(1) << bits) - c);
    let tight: Limbs = bytemuck::cast(f.neg(&f.zero()));
    let values = |quad: &ComplexQuad<V>| {
        let limbs: Limbs = bytemuck::cast(*quad);
        let value = |lane: usize, half: usize| {
            limbs.iter().rev().fold(BigInt::ZERO, |sum, limb| (sum << 26) + limb[lane][half])
        };
        [0, 1, 2, 3].map(|lane| [value(lane, 0), value(lane, 1)])
    };
    let reduced = |n: BigInt| u128::try_from((n % &p + &p) % &p).unwrap();
    let flat = |quad: ComplexQuad<V>| bytemuck::cast::<_, [u32; 40]>(quad).into_iter();
    let same = |found: ComplexQuad<V>, expected: [[BigInt; 2]; 4]| {
        assert!(flat(found).zip(flat(f.neg(&f.zero()))).all(|(limb, most)| limb <= most));
        assert_eq!(values(&found).map(|e| e.map(reduced)), expected.map(|e| e.map(reduced)));
    };
    for round in 0..1000 {
        // A sum of so many tight quads. Each half of a lane is empty, full or mixed.
        let mut quad = |times: u32| -> ComplexQuad<V> {
            let styles = rng.next_u32();
            bytemuck::cast::<Limbs, _>(tight.map(|limb| {
                std::array::from_fn(|lane| {
                    [0, 1].map(|half| {
                        let (most, style) =
                            (times * limb[lane][half], styles >> (4 * lane + 2 * half) & 3);
                        let style = if style == 3 { rng.next_u32() % 3 } else { style };
                        [0, most, rng.next_u32() % most][style as usize]
                    })
                })
            }))
        };
        let (a, b, double, single) = (quad(3), quad(3), quad(2), quad(1));
        let product = |a: &ComplexQuad<V>, b: &ComplexQuad<V>| {
            let (a, b) = (values(a), values(b));
            std::array::from_fn(|i| {
                let ([a0, a1], [b0, b1]) = (&a[i], &b[i]);
                [a0 * b0 - a1 * b1, a0 * b1 + a1 * b0]
            })
        };
        for (found, expected) in
            [(f.mul(&a, &b), product(&a, &b)), (f.sqr(&double), product(&double, &double))]
        {
            assert!(
                flat(found).zip(flat(f.neg(&f.zero()))).all(|(limb, most)| 3 * limb <= 2 * most)
            );
            same(found, expected);
        }
        same(f.neg(&single), values(&single).map(|e| e.map(|n| -n)));
        same(f.load(&f.store(&a)), values(&a));
        assert_eq!(
            f.store(&a),
            bytemuck::cast::<_, [[u64; 4]; 4]>(values(&a).map(|e| e.map(reduced)))
        );
        assert_eq!(
            values(&f.select(Mask::odd(round), &a, &b)),
            values(&[b, a][round as usize % 2])
        );
        let ([_, _, a2, _], [b0, _, _, b3]) = (values(&a), values(&b));
        assert_eq!(values(&f.shuffle(&a, &b, [7, 2, 4, 2])), [b3, a2.clone(), b0, a2]);
    }
}

fn check_primes(v: impl Shuffles) {
    // Mersenne's prime, that of `ls-et3`, and the largest c at the most and at few bits.
    for (bits, c) in [(127, 1), (127, 5997), (127, 131031), (118, 111)] {
        check(v, bits, c);
    }
}

#[test]
fn plain_quads() {
    check_primes(Plain::<4>);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_quads_of_this_cpu() {
    <endomul_arith::lanes::Avx2 as endomul_arith::lanes::Vectors>::detect()
        .into_iter()
        .for_each(check_primes);
}

#[test]
fn other_primes_have_no_quads() {
    for (bits, c) in [(128, 159), (127, 131251), (107, 1), (61, 1)] {
        assert!(PackedComplex::new(&prime(bits, c), Plain::<4>).is_none(), "2^{bits} - {c}");
    }
}
