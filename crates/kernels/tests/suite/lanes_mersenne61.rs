//! The lanes of 2^61 - 1 against 128-bit integers, on words at their bounds.

use bytemuck::cast_slice;
use endomul_arith::field::{Field, OddField};
use endomul_arith::lanes::{IfmaTwin, Lanes61, Vectors};
use endomul_data::FieldData;
use endomul_params::{Layout, algebra};

const P: u64 = (1 << 61) - 1;
/// The largest element, those with the largest halves, and the forms of small numbers.
const EDGES: [u64; 11] =
    [0, 1, (1 << 30) - 1, (1 << 31) - 1, 1 << 31, P / 3, P - (1 << 31), P - 1, P, P + 1, P + 7];

fn check<V: Vectors>(v: V) {
    let data = Layout::new(&algebra::Field::prime(P.into())).field_data();
    let FieldData::PrimeField(prime) = data else { unreachable!() };
    let f = Lanes61::new(Box::leak(Box::new(prime)), v).unwrap();
    let (p, n) = (u128::from(P), EDGES.len());
    for first in (0..n.pow(4)).step_by(V::LANES) {
        let word = |lane: usize, i: u32| EDGES[(first + lane) / n.pow(i) % n];
        let [a, b, c, d] = &[0, 1, 2, 3].map(|i| [V::from_fn(|lane| word(lane, i))]);
        let loose = &f.enter(|| f.sub_loose(c, d));
        let results = [
            f.add(a, b),
            f.sub(a, b),
            f.sub_twice(a, b),
            f.mul(a, b),
            f.sqr(a),
            f.mul_add(a, b, c, d),
            f.mul_add(a, b, a, loose),
            f.mul_add_sqr(a, b, c),
            f.half(a),
            f.three_halves(a),
            f.mul(a, &f.invert(a)),
        ];
        let (zero, mut plain) = (f.is_zero(a), vec![0; V::LANES]);
        f.export(a, &mut plain);
        for (lane, &plain) in plain.iter().enumerate() {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| u128::from(word(lane, i)) % p);
            let half = a * p.div_ceil(2);
            let expected = [
                a + b,
                a + p - b,
                a + 2 * (p - b),
                a * b,
                a * a,
                a * b + c * d,
                a * (b + c + p - d),
                a * b + c * c,
                half,
                3 * half,
                a.min(1),
            ];
            for (i, (result, expected)) in results.iter().zip(expected).enumerate() {
                let found = cast_slice::<_, u64>(result)[lane];
                assert!(found <= P + 7 && u128::from(found) % p == expected % p, "operation {i}");
            }
            assert_eq!((zero.lane(lane).to_bool_vartime(), plain.into()), (a == 0, a));
        }
    }
}

#[test]
fn on_every_kind_of_vector() {
    check(IfmaTwin);
    #[cfg(target_arch = "x86_64")]
    {
        endomul_arith::lanes::Avx2::detect().into_iter().for_each(check);
        endomul_arith::lanes::Ifma::detect().into_iter().for_each(check);
    }
}
