//! Pins the vector instructions of the backend `ifma`, as its twin counts them. The counters serve
//! the whole process, so this test has a program of its own.
#![cfg(all(feature = "prime", feature = "quadratic", feature = "binary", feature = "genus2"))]

use std::fmt::Write;

use endomul::{Codec, Curve, Format, Method, Multiplier, Points, Scalar};
use endomul_arith::lanes::{IfmaTwin, Instructions};

const BATCH: usize = 512;

fn has_sums(curve: Curve) -> bool {
    ["weierstrass", "edwards"].contains(&curve.model())
}

fn lines(name: &str) -> String {
    let curve = Curve::named(name).unwrap().with_backend("ifma-twin").unwrap();
    let (g, k) = (curve.generator(), Scalar::from_be_bytes(&[0xa7; 80]).unwrap());
    let multiplier = Multiplier::new(curve, Method::default()).unwrap();
    let fastest = Curve::named(name).and_then(|curve| Multiplier::new(curve, Method::default()));
    let scalar = |i: usize| {
        let bytes: [u8; 80] = std::array::from_fn(|j| ((i + 7) * (i + j * j + 1) % 65521) as u8);
        Scalar::from_be_bytes(&bytes).unwrap()
    };
    let scalars: Vec<_> = (0..BATCH).map(scalar).collect();
    let points = fastest.unwrap().mul_base_each(scalars.iter().rev());
    let encoded: Vec<_> = points.iter().take(8).map(|p| p.encode(Format::Compressed)).collect();
    let (codec, few) =
        (Codec::new(curve), Points::from_points(curve, points.iter().take(64)).unwrap());
    let public = Multiplier::new_vartime(curve, Method::default()).unwrap();
    let bases = has_sums(curve).then(|| public.fixed_bases(&few).unwrap());
    let calls: [(&str, usize, &dyn Fn()); 6] = [
        ("mul", 1, &|| _ = multiplier.mul(&g, &k).unwrap()),
        ("mul_batch", BATCH, &|| _ = multiplier.mul_batch(&points, &k).unwrap()),
        ("decode_batch", 8, &|| _ = codec.decode_batch(&encoded).unwrap()),
        ("msm", 64, &|| _ = has_sums(curve).then(|| multiplier.msm(&few, &scalars[..64]).unwrap())),
        ("msm_vartime", BATCH, &|| {
            _ = has_sums(curve).then(|| public.msm(&points, &scalars).unwrap())
        }),
        ("msm_fixed", 64, &|| _ = bases.as_ref().map(|bases| bases.msm(&scalars[..64]).unwrap())),
    ];
    let mut lines = String::new();
    for (call, count, run) in calls {
        let Instructions { products, others } = IfmaTwin::count(run);
        if products + others > 0 {
            writeln!(lines, "{name} {call} {} {}", products / count, others / count).unwrap();
        }
    }
    lines
}

#[test]
fn the_lanes_take_the_recorded_instructions() {
    let recorded = include_str!("instructions.txt").split_once('\n').unwrap().1;
    let curves = "secp256k1 bn254-g1 bls12-381-g1 bandersnatch bn254-g2 bls12-381-g2 fourq ls-e1 \
                  ls-et3 bk61 kummer127 sect283k1";
    let found: String = curves.split(' ').map(lines).collect();
    assert!(
        found == recorded,
        "if these counts are intended, put them in instructions.txt:\n{found}"
    );

    // The random sums differ from run to run, so only their gain over the exact tests is fixed.
    let curve = Curve::named("bls12-381-g1").unwrap().with_backend("ifma-twin").unwrap();
    let encoded = curve.generator().encode(Format::Uncompressed);
    let each = |len: usize| {
        IfmaTwin::count(|| _ = Codec::new(curve).decode_batch(vec![&encoded; len]).unwrap())
            .products
            / len
    };
    assert!(2 * each(1024) < each(8), "a long list is tested point by point");
}
