//! The AVX2 quads against their serial twin, at the limits of the limbs.
#![cfg(target_arch = "x86_64")]

use endomul_arith::Mask;
use endomul_arith::backend::{Adx, Portable};
use endomul_arith::field::{Field, FromData, Mersenne127};
use endomul_arith::packed::{PackedArithmetic, PackedMersenne, Serial};
use endomul_params::{Layout, algebra};
use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

/// The largest limb of a reduced quad.
const MOST: u64 = (1 << 26) + (1 << 20);

/// Five limbs for each of four elements.
type Limbs = [[u64; 4]; 5];

/// A reduced quad whose limbs are mostly empty or full, so that Hadamard's sums are extreme.
fn limbs(rng: &mut ChaCha8Rng, styles: u32) -> Limbs {
    let mut limb = |style: u32| {
        let style = if style < 3 { style } else { rng.next_u32() % 3 };
        [0, MOST, rng.next_u64() % MOST][style as usize]
    };
    [(); 5].map(|()| [0, 2, 4, 6].map(|shift| limb(styles >> shift & 3)))
}

fn elements(limbs: &Limbs) -> [[u64; 2]; 4] {
    [0, 1, 2, 3].map(|lane| {
        let value = limbs.iter().rfold(BigUint::ZERO, |sum, limb| (sum << 26) + limb[lane]);
        let value = u128::try_from(value % (u128::MAX >> 1)).unwrap();
        [value as u64, (value >> 64) as u64]
    })
}

/// Every operation, each on the kinds of operand that it takes, and on the results of the others.
fn outputs<R: PackedArithmetic<Mask = Mask>>(
    quads: &R,
    [a, b, fixed]: [R::Quad; 3],
    constants: &R::Constants,
) -> [R::Quad; 11] {
    let (scaled, square) =
        (quads.scale(&quads.hadamard(&a), constants), quads.sqr(&quads.hadamard(&a)));
    let product = quads.mul(&quads.hadamard(&b), &scaled);
    [
        quads.mul(&quads.hadamard(&a), &b),
        quads.mul_fixed(&b, &fixed),
        a,
        scaled,
        square,
        quads.mul(&quads.select(Mask::YES, &quads.hadamard(&a), &b), &a),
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
        let mut inputs = [round, rng.next_u32(), rng.next_u32()].map(|styles| limbs(rng, styles));
        (0..5).for_each(|i| inputs[2][i][0] = u64::from(i == 0));
        let mut constants = [0; 4]
            .map(|_| [4095, -4095, rng.next_u32() as i64 % 4096][rng.next_u32() as usize % 3]);
        constants[0] = 1;
        let serial = constants.map(|c| f.neg_if(Mask::negative(c as u64), &[c.unsigned_abs(), 0]));
        let expected = outputs(&Serial(&f), inputs.each_ref().map(elements), &serial);
        let constants = lanes.constants(&constants.map(|c| c as u64));
        let found = outputs(&lanes, inputs.map(bytemuck::cast), &constants);
        assert_eq!(lanes.store(&lanes.load(&elements(&inputs[0]))), elements(&inputs[0]));
        for (i, (found, expected)) in found.iter().zip(&expected).enumerate() {
            assert!(bytemuck::cast::<_, [u64; 20]>(*found).iter().all(|&limb| limb <= MOST));
            let same = |(a, b): (&[u64; 2], _)| a[1] >> 63 == 0 && f.equal(a, b).to_bool_vartime();
            assert!(lanes.store(found).iter().zip(expected).all(same), "round {round}, output {i}");
        }
    }
}
