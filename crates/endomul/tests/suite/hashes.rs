//! Hashing to curves: known answers, and suites in curve files.

use endomul::{Curve, ErrorKind, Format, Hasher, Scalar, curves};

use crate::vectors::{lines, own, public};
use crate::{kind, on_backends, on_twin};

fn bytes(hex: &str) -> Vec<u8> {
    base16ct::mixed::decode(hex.trim_matches('-'), &mut vec![0; hex.len()]).unwrap().to_vec()
}

/// Users keep hashed points, so a suite never changes. No other library has the derived ones: their
/// lines are endomul's own, and `exhaustive` checks how they come about.
#[test]
fn each_suite_keeps_its_points() {
    let pinned = lines::<4>(&own("hashes.txt"));
    for curve in Curve::all() {
        let Some(suite) = curve.suite() else {
            assert!(!["weierstrass", "edwards"].contains(&curve.model()), "{curve}");
            assert_eq!(kind(Hasher::new(curve, "tag")), Some(ErrorKind::Suite));
            continue;
        };
        let line =
            pinned.iter().find(|line| line[0] == curve.name()).expect("add it to hashes.txt");
        let hasher = Hasher::new(curve, "endomul").unwrap();
        let points = [hasher.hash("abc"), hasher.nonuniform().hash("abc")];
        assert_eq!(
            [suite.into()]
                .into_iter()
                .chain(points.map(|p| p.encode(Format::Compressed).to_string()))
                .collect::<Vec<String>>(),
            line[1..]
        );
    }
}

#[test]
fn batches_agree_with_single_hashes_and_lie_in_the_subgroup() {
    // They differ in their number of blocks.
    let messages = Vec::from_iter((0..13).map(|i| "m".repeat(i * i)));
    for curve in Curve::all().filter(|curve| curve.suite().is_some()) {
        let singles =
            Vec::from_iter(messages.iter().map(|m| Hasher::new(curve, "tag").unwrap().hash(m)));
        assert!(singles.iter().all(|point| curve.parse_point(&point.to_string()) == Ok(*point)));
        let twin = ["secp256k1", "bn254-g2", "fourq", "pallas", "gls254"]
            .contains(&curve.name())
            .then(|| on_twin(curve));
        for curve in on_backends(curve).chain(twin) {
            let batch = Hasher::new(curve, "tag").unwrap().hash_batch(&messages);
            assert!(batch.iter().eq(singles.iter().copied()), "{curve} on {}", curve.backend());
        }
    }
}

#[test]
fn a_long_batch_is_multiplied_in_the_same_pass() {
    let (hasher, k) = (Hasher::new(curves::P256, "tag").unwrap(), -Scalar::from(77));
    let messages = Vec::from_iter((0..700).map(|i| i.to_string()));
    let products = hasher.hash_and_mul_batch(&messages, &k);
    assert!(products.iter().zip(&messages).step_by(23).all(|(p, m)| p == hasher.hash(m) * &k));
    #[cfg(feature = "rayon")]
    assert_eq!(hasher.clone().parallel().hash_and_mul_batch(&messages, &k), products);
    assert!(hasher.hash_batch([""; 0]).is_empty());
}

#[test]
fn a_tag_and_a_suite_are_checked() {
    assert_eq!(kind(Hasher::new(curves::P256, "")), Some(ErrorKind::Suite));
    let with = |id| Hasher::new(curves::P256, "tag").unwrap().with_suite(id).map(|it| it.suite());
    assert_eq!(with("P256_XMD:SHA-256_SSWU_NU_"), Ok("P256_XMD:SHA-256_SSWU_NU_"));
    let refusal = with("P256_XMD:SHA-256_SVDW_RO_").unwrap_err().to_string();
    assert!(refusal.contains("it has P256_XMD:SHA-256_SSWU_RO_ and"), "{refusal}");
}

#[cfg(feature = "load")]
#[test]
fn a_shipped_file_without_its_suite_is_still_that_curve() {
    let bare = curves::SECP256K1.source().split("hash_suite").next().unwrap();
    assert_eq!(Curve::from_toml(bare), Ok(curves::SECP256K1));
    let renamed = Curve::from_toml(&bare.replace("\"secp256k1\"", "\"mine\"")).unwrap();
    assert_eq!(renamed.suite(), Some("mine_XMD:SHA-256_SVDW_RO_"));
}

#[cfg(feature = "load")]
#[test]
fn a_wrong_suite_is_refused() {
    use curves::{BLS12_381_G1, BN254_G1, BN254_G2, ED25519, P256, SECP256K1};
    for (curve, old, new, cause) in [
        (P256, "hash_suite", "# ", "`hash_suite` must name them"),
        (P256, "SHA-256", "MD5", "is like NAME"),
        (P256, "_RO_", "_NU_", "is like NAME"),
        (P256, "SSWU", "ELL2", "for Edwards curves"),
        (P256, "\"-10\"", "4", "section 6.6.2"),
        (P256, "hash_z", "# ", "`hash_z`: missing"),
        (P256, "hash_z", "hash_bytes = 31\nhash_z", "from 32 to 1024"),
        (P256, "hash_z", "hash_scale = 2\nhash_z", "has no use"),
        (ED25519, "hash_z = \"2\"", "hash_z = 4", "section 6.7.1"),
        (ED25519, "hash_z", "hash_cofactor = [8]\nhash_z", "unknown key"),
        (BN254_G1, "SVDW_RO_\"", "SSWU_RO_\"\nhash_z = 3", "an isogenous one"),
        (BN254_G1, "_RO_\"", "_RO_\"\nhash_cofactor = [1, 1]", "no scaling"),
        (BN254_G1, "_RO_\"", "_RO_\"\nhash_cofactor = [0]", "to the identity"),
        (SECP256K1, "hash_scale = \"3\"", "hash_scale = 2", "gives no isogeny"),
        (SECP256K1, "0x76d6", "0x76d7", "gives no isogeny"),
        (BLS12_381_G1, "0000 + 1\"]", "0000 / 3 + 1/3\"]", "outside the subgroup"),
        (BN254_G2, "3 * ", "2 * ", "outside the subgroup"),
    ] {
        let refusal = Curve::from_toml(&curve.source().replace(old, new)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{new}: {refusal}");
    }
}

#[test]
#[ignore = "needs ENDOMUL_PUBLIC_VECTORS"]
fn public_hashes() {
    for [name, suite, dst, message, expected] in lines(&public("hash-to-curve.txt")) {
        let message = bytes(&message);
        if name == "xmd" {
            let curve = if suite == "SHA-256" { curves::P256 } else { curves::ED25519 };
            let mut uniform = vec![0; expected.len() / 2];
            Hasher::new(curve, dst).unwrap().expand(&message, &mut uniform);
            assert_eq!(uniform, bytes(&expected));
            continue;
        }
        for curve in on_backends(Curve::named(&name).unwrap()) {
            let hasher = Hasher::new(curve, &dst).unwrap().with_suite(&suite).unwrap();
            let points = hasher.hash_batch([&message; 9]);
            assert!(points.iter().all(|point| point.to_string() == expected), "{suite}");
        }
    }
}
