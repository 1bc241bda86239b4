//! The bytes of Ethereum's keys, of halo2curves and of gnark-crypto.
#![cfg(all(feature = "load", feature = "prime", feature = "quadratic"))]

use endomul::Format::{Compressed, Uncompressed};
use endomul::curves::{BN254_G1, BN254_G2, PALLAS, SECP256K1};
use endomul::{Codec, Curve, Encoding, ErrorKind, Format, Point, Scalar};

use crate::kind;

fn codec(curve: Curve, encoding: Encoding) -> Codec {
    Codec::new(curve).encoding(encoding).unwrap()
}

#[track_caller]
fn assert_spelled(codec: Codec, point: Point, format: Format, hex: &str) {
    assert_eq!(codec.encode(&point, format).unwrap().to_string(), hex);
    assert_eq!(codec.parse(hex), Ok(point));
    assert_eq!(codec.parse_batch([hex]).unwrap().get(0), Some(point));
}

/// The number that has these first digits and is zero after them.
fn blank(start: &str, bytes: usize) -> String {
    format!("{start:0<width$}", width = 2 * bytes)
}

fn with_gnark(source: &str) -> Curve {
    Curve::from_toml(&format!("encoding = 'gnark'\n{source}")).unwrap()
}

#[test]
fn raw_is_sec1_without_the_tag() {
    let raw = codec(SECP256K1, Encoding::Raw);
    // The x of 153G starts with a zero byte.
    for point in [1, 153].map(|k| SECP256K1.generator() * Scalar::from(k)) {
        let hex = &point.encode(Uncompressed).to_string()[2..];
        assert_spelled(raw, point, Compressed, hex);
        assert_spelled(raw, point, Uncompressed, hex);
        let error = SECP256K1.parse_point(hex).unwrap_err().to_string();
        assert!(error.ends_with("; the raw encoding would read these bytes"), "{error}");
    }
    assert_spelled(raw, SECP256K1.identity(), Compressed, &blank("", 64));
}

#[test]
fn halo2curves_is_little_endian_with_the_parity_of_y() {
    for curve in [BN254_G1, BN254_G2] {
        let halo2 = codec(curve, Encoding::Halo2curves);
        for point in (1..12).map(|k| curve.generator() * Scalar::from(k)) {
            let text = point.to_string();
            let little_endian = |number: &str| -> Vec<u8> {
                let mut bytes = num_bigint::BigUint::parse_bytes(&number.as_bytes()[2..], 16)
                    .unwrap()
                    .to_bytes_le();
                bytes.resize(32, 0);
                bytes
            };
            let both: Vec<_> = text.split(',').flat_map(little_endian).collect();
            let (x, y) = both.split_at(both.len() / 2);
            let mut compressed = x.to_vec();
            compressed[x.len() - 1] |= y[0] << 7;
            for (format, bytes) in [(Compressed, &compressed), (Uncompressed, &both)] {
                assert_eq!(*halo2.encode(&point, format).unwrap(), **bytes);
                assert_eq!(halo2.decode(bytes), Ok(point));
            }
        }
        let len = curve.generator().encode(Compressed).len();
        assert_spelled(halo2, curve.identity(), Compressed, &(blank("", len - 1) + "40"));
        assert_spelled(halo2, curve.identity(), Uncompressed, &blank("", 2 * len));
    }
    let (halo2, g) = (codec(PALLAS, Encoding::Halo2curves), PALLAS.generator());
    assert_spelled(halo2, g, Compressed, &g.encode(Compressed).to_string());
}

#[test]
fn a_hint_names_both_readers_of_bytes_that_mean_opposite_points() {
    let point = BN254_G1.generator() * Scalar::from(11);
    let bytes = codec(BN254_G1, Encoding::Halo2curves).encode(&point, Compressed).unwrap();
    assert!(bytes.to_string().starts_with("ef493dfc") && bytes.to_string().ends_with("142a"));
    assert_eq!(codec(BN254_G1, Encoding::Arkworks).decode(&bytes), Ok(-point));
    let error = BN254_G1.decode(&bytes).unwrap_err();
    assert!(error.other_encodings().eq([Encoding::Arkworks, Encoding::Halo2curves]));
    assert!(error.to_string().contains("; the arkworks and halo2curves encodings would read"));
}

/// The bytes are those that gnark-crypto 0.22 writes.
#[test]
fn gnark_has_three_flags_where_they_fit() {
    let curve = with_gnark(include_str!("../../../../examples/bls12-377-g1.toml"));
    let (gnark, g) = (Codec::new(curve), curve.generator());
    let x = "8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef";
    let y = "01914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6";
    assert_spelled(gnark, g, Compressed, &format!("a0{x}"));
    assert_spelled(gnark, -g, Compressed, &format!("80{x}"));
    assert_spelled(gnark, g, Uncompressed, &format!("00{x}{y}"));
    assert_spelled(gnark, curve.identity(), Compressed, &blank("c0", 48));
    assert_spelled(gnark, curve.identity(), Uncompressed, &blank("40", 96));
    assert_eq!(g.encode(Compressed).to_string(), format!("a0{x}"));

    // Release 0.1.0 wrote these.
    assert_eq!(gnark.parse(&format!("c0{x}")), Ok(g));
    assert_eq!(gnark.parse(&blank("40", 48)), Ok(curve.identity()));
    assert_eq!(gnark.parse(&blank("", 96)), Ok(curve.identity()));

    let flagged = ["00", "20", "40", "60", "e0"].map(|flags| format!("{flags}{x}"));
    for bad in flagged.into_iter().chain([blank("e0", 48), format!("40{x}{y}")]) {
        assert_eq!(kind(gnark.parse(&bad)), Some(ErrorKind::Encoding), "{bad}");
    }
}

#[test]
fn gnark_does_not_compress_where_no_flags_fit() {
    let curve = with_gnark(SECP256K1.source());
    let hex = &SECP256K1.generator().encode(Uncompressed).to_string()[2..];
    assert_spelled(Codec::new(curve), curve.generator(), Compressed, hex);
    assert_spelled(Codec::new(curve), curve.identity(), Uncompressed, &blank("", 64));
}
