//! The vector code: table scans and exchanges, and quads modulo 2^127 - 1.

use std::sync::LazyLock;

use endomul_arith::Mask;
use endomul_arith::backend::{Adx, Exchange, Portable, Scan};
use endomul_arith::field::{Field, FromData, Mersenne127};
use endomul_arith::packed::{PackedArithmetic, PackedMersenne, Serial};
use endomul_data::FieldData;
use endomul_params::{Layout, algebra};

use crate::{Check, Input};

fn table<const WORDS: usize>(adx: Adx, input: &mut Input<'_>) {
    let (length, index) = (1 + u32::from(input.byte() % 32), input.limb() as u32);
    let (put, get) = (u32::from(input.byte()) % length, u32::from(input.byte()) % length);
    let mut entry = |i: u32| [(); WORDS].map(|()| input.limb() ^ u64::from(i));
    let (table, value) = (Vec::from_iter((0..length).map(&mut entry)), entry(length));

    let expected = table.get(index as usize).copied().unwrap_or([0; WORDS]);
    assert_eq!([adx.scan(&table, index), Portable.scan(&table, index)], [expected; 2]);

    let mut states = [(); 3].map(|()| (table.clone(), value));
    let [fast, twin, plain] = &mut states;
    adx.exchange(&mut fast.0, &mut fast.1, put, get);
    Portable.exchange(&mut twin.0, &mut twin.1, put, get);
    plain.0[put as usize] = value;
    plain.1 = plain.0[get as usize];
    assert!(fast == plain && twin == plain);
}

/// Every operation, each on the kinds of operand that it takes.
fn outputs<R: PackedArithmetic<Mask = Mask>>(
    quads: &R,
    [a, b, fixed]: [R::Quad; 3],
    constants: &R::Constants,
) -> [R::Quad; 5] {
    let (sums, square) = (quads.hadamard(&a), quads.sqr(&quads.hadamard(&b)));
    let product = quads.mul(&sums, &quads.scale(&quads.hadamard(&b), constants));
    [
        quads.mul(&sums, &b),
        quads.mul_fixed(&b, &fixed),
        quads.sqr(&quads.hadamard(&product)),
        quads.scale(&square, constants),
        quads.select(Mask::YES, &product, &square),
    ]
}

fn quads(adx: Adx, input: &mut Input<'_>) {
    static DATA: LazyLock<FieldData> =
        LazyLock::new(|| Layout::new(&algebra::Field::prime((u128::MAX >> 1).into())).field_data());
    let f = Mersenne127::from_data(&DATA, Portable).unwrap();
    let lanes = PackedMersenne::of(adx).unwrap();
    let mut inputs = [(); 3].map(|()| [(); 4].map(|()| [input.limb(), input.limb() >> 1]));
    let mut constants = [(); 4].map(|()| input.limb() as i64 % 4096);
    (inputs[2][0], constants[0]) = (f.one(), 1);
    let serial = constants.map(|c| f.neg_if(Mask::negative(c as u64), &[c.unsigned_abs(), 0]));
    let constants = lanes.constants(&constants.map(|c| c as u64));
    let found = outputs(&lanes, inputs.map(|quad| lanes.load(&quad)), &constants);
    for (found, expected) in found.iter().zip(outputs(&Serial(&f), inputs, &serial)) {
        for (a, b) in lanes.store(found).iter().zip(&expected) {
            assert!(a[1] >> 63 == 0 && f.equal(a, b).to_bool_vartime());
        }
    }
}

pub const CHECKS: &[Check] =
    &[table::<2>, table::<3>, table::<6>, table::<8>, table::<12>, table::<30>, table::<48>, quads];
