//! The random sums of the batch subgroup test, on chosen bits: each of the 128 is computed, holds
//! exactly the points that have its bit, and is tested on its own.

use endomul_arith::backend::Portable;
use endomul_arith::field::Called;
use endomul_core::{Blinds, Engine};
use endomul_data::FieldData;
use endomul_law::PointList;
use endomul_models::Weierstrass;

#[test]
fn each_sum_sees_the_points_that_have_its_bit() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../endomul/tests/curves/cofactor-12.toml");
    let derived = endomul_params::derive(&std::fs::read_to_string(file).unwrap());
    let data = &*Box::leak(Box::new(derived.unwrap().data));
    let FieldData::PrimeField(prime) = &data.field else { unreachable!() };
    let model = &Weierstrass::new(Called::<4>::new(prime, Portable).unwrap(), data).unwrap();
    let engine = Engine { data, model, blinds: Blinds::System };
    // The generator, and three times the point (0, 1) of order 3.
    let words = [&[8], data.generator, &[8, 0, 0, 0, 0, 1, 0, 0, 0].repeat(3)].concat();
    let points = PointList::new(data, &words[..]);
    for count in [13, 19, 31] {
        let passes = |bits: [u128; 4]| {
            engine.subsets_are_members_vartime(points, &[0, 1, 2, 3], &bits, count)
        };
        let mixed = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        assert!(passes([u128::MAX, 0, 0, 0]) && passes([1, mixed, mixed, mixed]));
        for bit in (0..128).map(|i| 1 << i) {
            assert!(!passes([0, bit, 0, 0]) && !passes([0, mixed, mixed ^ bit, mixed]), "{bit:x}");
        }
    }
}
