//! What only binary curves have.

use std::io::Write;
use std::process::{Command, Stdio};

use endomul::curves::{GLS254, SECT163R1, SECT283K1, SUB_Q8_N71};
use endomul::{Curve, ErrorKind, Format, Method, Multiplier, Scalar};

use crate::on_backends;

fn binary_curves() -> impl Iterator<Item = Curve> {
    Curve::all().filter(|curve| curve.model() == "binary")
}

#[test]
fn a_subfield_brings_the_frobenius_methods_and_no_others() {
    assert!(SECT163R1.methods().eq(["double-and-add", "window"]));
    let with_subfield: Vec<_> =
        binary_curves().filter(|curve| curve.dimension() == 2 && *curve != GLS254).collect();
    assert_eq!(with_subfield.len(), 12);
    for curve in with_subfield {
        let default = Multiplier::new(curve, Method::default()).unwrap();
        assert!(default.method() == "frobenius" && default.is_constant_time());
        assert_eq!(
            Multiplier::new_vartime(curve, Method::default()).unwrap().method(),
            "frobenius"
        );
    }
    for (method, kind) in [
        (Method::named("glv2"), ErrorKind::UnknownMethod),
        (Method::named("frobenius-alpha"), ErrorKind::NotConstantTime),
        (Method::named("frobenius").window(1), ErrorKind::Window),
        (Method::named("frobenius").window(6), ErrorKind::Window),
    ] {
        assert_eq!(Multiplier::new(SECT283K1, method).unwrap_err().kind(), kind);
    }
}

#[test]
fn the_split_is_the_digits() {
    let alpha = Multiplier::new_vartime(SUB_Q8_N71, Method::named("frobenius-alpha")).unwrap();
    // 2^198 + 12345.
    let parts = alpha.split_vartime(&format!("0x4{:049x}", 12345).parse().unwrap());
    let digits: Vec<i32> =
        parts.iter().map(|p| p.value().replace("0x", "").parse().unwrap()).collect();
    assert_eq!((&digits[..8], &digits[64..]), (&[4, -2, -2, 4, 0, 3, 3, -1][..], &[4, 3, 2][..]));
    assert_eq!(parts[1].eigenvalue(), "0x3af8f5ed7db81d94dcee206621e31fa627e8a4a1144837ef6e");
}

fn openssl(arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let mut command = Command::new("openssl");
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the openssl command runs");
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// OpenSSL draws both secrets. Its public key comes to us as bytes, and ours goes back as bytes.
#[test]
#[ignore = "needs the openssl command"]
fn a_key_exchange_with_openssl_agrees() {
    let standard: Vec<_> =
        binary_curves().filter(|curve| curve.name().starts_with("sect")).collect();
    assert_eq!(standard.len(), 9);
    let peer_file = format!("{}/peer-{}.der", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    for curve in standard.into_iter().flat_map(on_backends) {
        for (format, form) in
            [(Format::Compressed, "compressed"), (Format::Uncompressed, "uncompressed")]
        {
            let theirs = openssl(&["ecparam", "-name", curve.name(), "-genkey", "-noout"], &[]);
            let public =
                openssl(&["ec", "-pubout", "-outform", "DER", "-conv_form", form], &theirs);
            let ours = Scalar::from_be_bytes(&openssl(&["rand", "80"], &[])).unwrap();
            let our_point = (curve.generator() * &ours).encode(format);

            // A public key in DER ends with the point.
            let (header, their_point) = public.split_at(public.len() - our_point.len());
            std::fs::write(&peer_file, [header, &our_point].concat()).unwrap();
            let derive = [
                "pkeyutl", "-derive", "-inkey", "/dev/stdin", "-peerform", "DER", "-peerkey",
                &peer_file,
            ];
            let shared = curve.decode(their_point).unwrap() * &ours;
            assert_eq!(
                shared.encode(Format::Compressed)[1..],
                openssl(&derive, &theirs),
                "{curve}"
            );
        }
    }
    std::fs::remove_file(peer_file).unwrap();
}

#[cfg(feature = "load")]
#[test]
fn a_gls_file_is_checked() {
    let generator = GLS254.source().lines().last().unwrap();
    for (old, new, cause) in [
        ("extension = 2", "extension = 3", "must be 1 or 2"),
        ("[127, 63, 0]", "[128, 7, 2, 1, 0]", "odd degree"),
        ("a = [\"0x0\", \"0x1\"]", "a = 1", "the trace 1"),
        ("\"0x8000001\", \"0x0\"", "1, 1", "must lie in F_2^m"),
        ("\"0x8000001\"", "\"2^127\"", "between 0 and"),
        ("extension = 2", "extension = 2\nsubfield_bits = 1", "does not go with"),
        (generator, "generator = [[1, 2], [3]]", "needs 2 entries"),
    ] {
        let refusal = Curve::from_toml(&GLS254.source().replace(old, new)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{new}: {refusal}");
    }
    let toy = include_str!("../toys/small-binary-gls.toml").to_owned() + "encoding = \"crrl\"";
    assert!(Curve::from_toml(&toy).unwrap_err().to_string().contains("crrl needs"));
}

/// Without the key `encoding`, the sign is bit 0 of y/x in the curve's own coordinates.
#[cfg(feature = "load")]
#[test]
fn gls254_also_runs_with_the_bytes_of_sec_1() {
    let curve = Curve::from_toml(&GLS254.source().replace("encoding =", "#")).unwrap();
    for (curve, k) in
        on_backends(curve).flat_map(|curve| (1..20).map(move |k| (curve, Scalar::from(k))))
    {
        let (point, usual) = (curve.generator() * &k, GLS254.generator() * &k);
        assert_eq!(point.encode(Format::Uncompressed), usual.encode(Format::Uncompressed));
        assert_eq!(curve.decode(&point.encode(Format::Compressed)), Ok(point));
    }
}
