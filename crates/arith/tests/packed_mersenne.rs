//! The AVX2 quads against their serial twin, at the limits of the limbs.
#![cfg(target_arch = "x86_64")]

use endomul_arith::Mask;
use endomul_arith::backend::{Adx, Portable};
use endomul_arith::field::{Field, FromData, Mersenne127};
use endomul_arith::packed::{PackedArithmetic, PackedMersenne, Serial};
use endomul_params::{Layout, algebra};
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

/// An element whose limbs are mostly empty or full, so that Hadamard's sums are extreme.
fn element(rng: &mut ChaCha8Rng, style: u32) -> [u64; 2] {
    let mut limb = || {
        [0, u32::MAX, rng.next_u32()][[rng.next_u32() % 3, style][usize::from(style < 3)] as usize]
    };
    let value =
        (0..5).fold(0u128, |value, _| value << 26 | u128::from(limb() >> 6)) & u128::MAX >> 1;
    [value as u64, (value >> 64) as u64]
}

/// Every operation, each on the kinds of operand that it takes, and on the results of the others.
fn outputs<R: PackedArithmetic>(
    quads: &R,
    [a, b, fixed]: [R::Quad; 3],
    constants: &R::Constants,
) -> [R::Quad; 7] {
    let (scaled, square) =
        (quads.scale(&quads.hadamard(&a), constants), quads.sqr(&quads.hadamard(&a)));
    let product = quads.mul(&quads.hadamard(&b), &scaled);
    [
        quads.mul(&quads.hadamard(&a), &b),
        quads.mul_fixed(&b, &fixed),
        quads.sqr(&quads.hadamard(&product)),
        quads.sqr(&quads.hadamard(&scaled)),
        quads.scale(&square, constants),
        quads.select(Mask::YES, &product, &square),
        quads.select(Mask::NO, &product, &square),
    ]
}

#[test]
fn lanes_agree_with_serial_quads() {
    assert!(PackedMersenne::of(Portable).is_none());
    let Some(lanes) = Adx::detect().and_then(PackedMersenne::of) else { return };
    let data = Layout::new(&algebra::Field::prime((u128::MAX >> 1).into())).field_data();
    let f = Mersenne127::from_data(Box::leak(Box::new(data)), Portable).unwrap();
    let rng = &mut ChaCha8Rng::seed_from_u64(8);
    for round in 0..4096 {
        // The first quad runs through every choice of empty, full, random and mixed elements.
        let mut inputs = [round, rng.next_u32(), rng.next_u32()]
            .map(|styles| [0, 2, 4, 6].map(|shift| element(rng, styles >> shift & 3)));
        inputs[2][0] = f.one();
        let mut constants = [0; 4]
            .map(|_| [4095, -4095, rng.next_u32() as i64 % 4096][rng.next_u32() as usize % 3]);
        constants[0] = 1;
        let serial = constants.map(|c| f.neg_if(Mask::negative(c as u64), &[c.unsigned_abs(), 0]));
        let expected = outputs(&Serial(&f), inputs, &serial);
        let constants = lanes.constants(&constants.map(|c| c as u64));
        let found = outputs(&lanes, inputs.map(|quad| lanes.load(&quad)), &constants);
        for (i, (found, expected)) in found.iter().zip(&expected).enumerate() {
            let same = |(a, b): (&[u64; 2], _)| a[1] >> 63 == 0 && f.equal(a, b).to_bool_vartime();
            assert!(lanes.store(found).iter().zip(expected).all(same), "round {round}, output {i}");
        }
    }
}
