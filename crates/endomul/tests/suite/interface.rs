//! What the interface accepts, and how it refuses.
#![cfg(feature = "prime")]

use endomul::curves::{BN254_G1, SECP256K1};
use endomul::{Codec, Curve, ErrorKind, Method, Multiplier, Scalar, Schedule, Workers};
use num_bigint::BigUint;
use zeroize::Zeroize;

use crate::kind;

#[test]
fn every_spelling_of_a_scalar_gives_one_product() {
    let expected = SECP256K1.generator() * Scalar::from(0x1af);
    let padded = format!("0x{}1af", "0".repeat(2000));
    let texts = ["431", "+431", "0x1af", "0X1AF", "0x0001aF", &padded].map(str::parse);
    let others = [
        Scalar::from_hex("01AF"),
        Scalar::from_hex("0x1af"),
        Scalar::from_be_bytes(&[0, 1, 0xaf]),
        Scalar::from_le_bytes(&[0xaf, 1]),
    ];
    for k in texts.into_iter().chain(others) {
        assert_eq!(SECP256K1.generator() * k.unwrap(), expected);
    }
    for zero in ["0".parse(), "-0".parse(), Scalar::from_be_bytes(&[])] {
        assert!((SECP256K1.generator() * zero.unwrap()).is_identity());
    }
}

#[test]
fn decimal_and_hex_agree_at_every_length() {
    for digits in (1..100).chain(1225..=1233) {
        let nines = BigUint::from(10u8).pow(digits) - 1u8;
        let [decimal, hex] =
            [format!("{nines}"), format!("{nines:#x}")].map(|text| text.parse::<Scalar>().unwrap());
        assert_eq!(BN254_G1.generator() * decimal, BN254_G1.generator() * hex, "{digits} digits");
    }
}

#[test]
fn scalars_end_at_4096_bits() {
    let limit = BigUint::from(1u8) << 4096u32;
    for (value, refused) in [(&limit - 1u8, None), (limit, Some(ErrorKind::Number))] {
        assert_eq!(kind(format!("{value}").parse::<Scalar>()), refused);
        assert_eq!(kind(format!("-{value:#x}").parse::<Scalar>()), refused);
        assert_eq!(kind(Scalar::from_be_bytes(&value.to_bytes_be())), refused);
    }
}

#[test]
fn a_bad_number_is_named_but_not_repeated() {
    let cases = [
        ("12ab", "hex letters"),
        ("1e5", "hex letters"),
        ("007", "leading zeros"),
        ("1.23457E+76", "spreadsheet"),
        ("1E+76", "spreadsheet"),
        ("", "not a decimal"),
        ("-", "not a decimal"),
        ("0x", "not a decimal"),
        ("0xg1", "not a decimal"),
        ("+-1", "not a decimal"),
        ("1 2", "not a decimal"),
        ("12.0", "not a decimal"),
        ("1:", "not a decimal"),
        ("0x1`", "not a decimal"),
        ("\u{10}x1", "not a decimal"),
        ("１２", "not a decimal"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Scalar>().unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains(['1', '7']), "{text}: {message}");
    }
}

#[test]
fn a_wiped_scalar_is_zero() {
    let mut k: Scalar = "-0xffffffffffffffffffffffffffffffffff".parse().unwrap();
    k.zeroize();
    assert!((SECP256K1.generator() * k).is_identity());
}

#[test]
fn points_in_text() {
    for text in ["1,2", " 0x01 , 0X2 ", &format!("0x{:064x}{:064x}", 1, 2)] {
        assert_eq!(BN254_G1.parse_point(text), Ok(BN254_G1.generator()));
    }
    assert_eq!(Codec::new(BN254_G1).hex().parse("01,02"), Ok(BN254_G1.generator()));
    assert_eq!(BN254_G1.parse_point("INF"), Ok(BN254_G1.identity()));
    let long = "00".repeat(5000);
    let refused = [
        ("01,02", ErrorKind::BareHex),
        ("1,-2", ErrorKind::OutOfRange),
        (&format!("1,0x1{long}"), ErrorKind::OutOfRange),
        ("1,3", ErrorKind::OffCurve),
        ("1,2,3", ErrorKind::Encoding),
        ("1,", ErrorKind::Number),
        ("", ErrorKind::Encoding),
        ("abc", ErrorKind::Encoding),
        (&long, ErrorKind::Encoding),
    ];
    for (text, expected) in refused {
        assert_eq!(kind(BN254_G1.parse_point(text)), Some(expected), "{text}");
    }
}

#[test]
fn wrong_choices_are_errors() {
    let curve = SECP256K1;
    assert_eq!(kind(Curve::named("secp384r1")), Some(ErrorKind::UnknownCurve));
    assert_eq!(kind(curve.with_backend("abacus")), Some(ErrorKind::Backend));
    assert_eq!(kind(Multiplier::new(curve, Method::named("glv4"))), Some(ErrorKind::UnknownMethod));
    assert_eq!(
        kind(Multiplier::new(curve, Method::named("glv2-joint"))),
        Some(ErrorKind::NotConstantTime)
    );
    for width in [0, 1, 8, u32::MAX] {
        assert_eq!(
            kind(Multiplier::new(curve, Method::default().window(width))),
            Some(ErrorKind::Window)
        );
    }
    for name in ["window", "glv2", "glv2-joint", "glv2-joint-signed"] {
        assert!((2..=7).all(|width| {
            Multiplier::new_vartime(curve, Method::named(name).window(width)).is_ok()
        }));
    }
    let default = Multiplier::new(curve, Method::default()).unwrap();
    assert!(default.is_constant_time());
    let window = Multiplier::new(curve, Method::named("window")).unwrap();
    for (multiplier, count) in [(default, 0), (default, 1), (default, 3), (default, 4), (window, 2)]
    {
        assert_eq!(
            kind(Workers::new(multiplier, count, Schedule::Split)),
            Some(ErrorKind::Workers)
        );
    }
    assert_eq!(
        kind(default.mul(&BN254_G1.generator(), &Scalar::from(1))),
        Some(ErrorKind::CurveMismatch)
    );
    assert_eq!(
        kind(curve.generator().try_add(&BN254_G1.generator())),
        Some(ErrorKind::CurveMismatch)
    );
}
