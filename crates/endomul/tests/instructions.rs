//! Pins the vector instructions of the backend `ifma`, as its twin counts them. The counters serve
//! the whole process, so this test has a program of its own.
#![cfg(all(feature = "prime", feature = "quadratic", feature = "binary", feature = "genus2"))]

use std::fmt::Write;

use endomul::{Codec, Curve, Format, Method, Multiplier, Points, Scalar};
use endomul_arith::lanes::{IfmaTwin, Instructions};

const BATCH: usize = 512;

fn lines(name: &str) -> String {
    let curve = Curve::named(name).unwrap().with_backend("ifma-twin").unwrap();
    let (g, k) = (curve.generator(), Scalar::from_be_bytes(&[0xa7; 80]).unwrap());
    let multiplier = Multiplier::new(curve, Method::default()).unwrap();
    let points = Points::from_points(curve, vec![g; BATCH]).unwrap();
    let (codec, encoded) = (Codec::new(curve), vec![g.encode(Format::Compressed); 8]);
    let calls: [(&str, usize, &dyn Fn()); 3] = [
        ("mul", 1, &|| _ = multiplier.mul(&g, &k).unwrap()),
        ("mul_batch", BATCH, &|| _ = multiplier.mul_batch(&points, &k).unwrap()),
        ("decode_batch", 8, &|| _ = codec.decode_batch(&encoded).unwrap()),
    ];
    let mut lines = String::new();
    for (call, count, run) in calls {
        let Instructions { products, others } = IfmaTwin::count(run);
        if products > 0 {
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
}
