//! The reader of `add`. Two points must come back in any mix of forms, and one must never pass for two.
#![no_main]

use endomul::{Format, Point, Scalar, curves};
use endomul_cli::fuzzing::read_pairs;
use libfuzzer_sys::fuzz_target;

fn written(point: Point, form: u8) -> String {
    match form % 5 {
        0 => point.encode(Format::Compressed).to_string(),
        1 => format!("0x{}", point.encode(Format::Uncompressed)),
        2 => format!("\"{point}\""),
        3 => format!("{point:x}"),
        _ => point.to_string(),
    }
}

fuzz_target!(|input: ([u8; 6], &[u8])| {
    let ([choice, j, k, first, second, separator], bytes) = input;
    let all = [curves::SECP256K1, curves::PALLAS, curves::ED25519, curves::FOURQ, curves::BK61];
    let curve = all[usize::from(choice) % all.len()];
    for (_, pair) in read_pairs(curve, bytes).into_iter().flatten() {
        assert!(pair.into_iter().flatten().all(|p| curve.parse_point(&p.to_string()) == Ok(p)));
    }
    let [p, q] = [j, k].map(|k| curve.generator().mul_vartime(&Scalar::from(u64::from(k))));
    let separator = [" ", ",", ";", "\t", ", "][usize::from(separator) % 5];
    let line = format!("{}{separator}{}\n", written(p, first), written(q, second));
    assert_eq!(read_pairs(curve, line.as_bytes()), Ok(vec![(1, Ok([p, q]))]), "{line}");
    let alone = read_pairs(curve, written(p, first).as_bytes());
    assert!(alone.into_iter().flatten().all(|(_, pair)| pair.is_err()));
});
