//! Keys in PEM, DER and JWK. OpenSSL made the files of `fixtures/keys` from those of `tools`.

use std::fs;

use crate::support::*;

/// The secrets that `ecparam-key.pem` shares with the two keys of `peers.pem`.
const SHARED: [&str; 2] = [
    "0xcae6fcbd5d9eb093eaabe08615a94464889345d67b4971dbb63090a7b22c1290",
    "0x401a1958145a10e0d817cd917cb37515a30ff96ec84b1b4ee9201498c5494b88",
];

fn bytes(name: &str) -> Vec<u8> {
    fs::read(format!("{TOOLS}/../{name}")).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(bytes(name)).unwrap()
}

fn agree(key: impl AsRef<[u8]>, peers: impl AsRef<[u8]>) -> Run {
    with_key(key, "--format x --keep-going", peers)
}

#[test]
fn every_form_of_a_private_key_gives_the_same_secret() {
    let (pem, peers) = (text("keys/pkcs8.pem"), text("tools/peers.pem"));
    let marked = format!("\u{feff}{pem}");
    for key in [
        bytes("keys/sec1.der"),
        bytes("keys/text-first.pem"),
        bytes("tools/private.jwk"),
        format!("{}{peers}{pem}", text("keys/certificate.pem")).into(),
        format!("2024-01-05: deadbeef00\n{pem}made on the 5th\n").into(),
        format!("```\n  {}```", pem.replace('\n', " \r\n\r\n  ")).into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(agree(&key, &peers).lines(), SHARED, "{}", String::from_utf8_lossy(&key));
    }
}

#[test]
fn a_file_may_hold_several_public_keys() {
    let (key, jwk) = (bytes("keys/pkcs8.pem"), text("tools/peer.jwk"));
    for peers in [
        bytes("keys/peer.der").repeat(2),
        text("keys/peer-text.pem").repeat(2).into(),
        jwk.repeat(2).into(),
        format!("\u{feff}{jwk}").repeat(2).into(),
        format!("\u{feff}{}", text("keys/peer-text.pem")).repeat(2).into(),
        format!("{0}\n{0}", jwk.replace('\n', "")).into(),
        format!("[{jwk},{jwk}]").into(),
        format!("{{\"keys\": [{jwk},{jwk}], \"note\": \"\\\"}}\"}}").into(),
    ] {
        assert_eq!(agree(&key, &peers).lines(), [SHARED[0]; 2]);
    }
    let many = agree(&key, text("tools/peers.pem").repeat(300));
    assert_eq!(many.lines(), SHARED.repeat(300));
}

#[test]
fn a_key_says_what_it_is_under_any_option() {
    let options = "--format x --encoding bip340 --little-endian --hex";
    assert_eq!(with_key(bytes("keys/sec1.der"), options, text("tools/peers.pem")).lines(), SHARED);
    let scalar = "0xb31944c763f80a388767a6060ecbd528b1b205f0c85dd1c30872f878443b997b";
    let mut command = endomul(&format!("mul --curve k256 --format x {scalar}"));
    command.arg(text("tools/peer.jwk"));
    assert_eq!(Run::of(command, "").lines(), [SHARED[0]]);
}

#[test]
fn a_curve_file_takes_the_keys_of_its_curve() {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    let source = endomul::curves::SECP256K1.source().replace("\"secp256k1\"", "\"mine\"");
    fs::write(&file, source.replace("aliases", "# ")).unwrap();
    let mut command = endomul("mul --format x --scalar-file private.jwk --input peers.pem --curve");
    command.arg(file.path()).current_dir(TOOLS);
    assert_eq!(Run::of(command, "").lines(), SHARED);
}

#[test]
fn a_refused_private_key_names_the_cause() {
    let (pem, jwk) = (text("keys/pkcs8.pem"), text("tools/private.jwk"));
    for (key, cause) in [
        (bytes("keys/explicit.pem"), "explicit parameters"),
        (bytes("keys/proc-type.pem"), "encrypted"),
        (bytes("keys/locked.der"), "encrypted"),
        (bytes("keys/certificate.pem"), "certificate"),
        (bytes("tools/peers.pem"), "public key"),
        (bytes("tools/peer.jwk"), "public key"),
        (bytes("keys/sec1.der")[..20].into(), "DER is damaged"),
        (pem.as_bytes()[..100].into(), "PEM block is damaged"),
        (pem.repeat(2).into(), "one number"),
        (pem.replace("PRIVATE", "OPENSSH PRIVATE").into(), "ssh-keygen"),
        (jwk.replace("secp256k1", "P-384").into(), "secp384r1"),
        (jwk.replace("\"EC\"", "\"OKP\"").replace("secp256k1", "Ed25519").into(), "Ed25519"),
        (jwk.replace("\"EC\"", "\"ec\"").into(), "kty"),
        (jwk.replace("sxlE", "sx*E").into(), "base64url"),
        (format!("{{\"kty\": {SECRET}}}").into(), "JSON"),
    ] {
        let run = agree(key, G1);
        run.fails(1, &["key.txt, line", cause]);
        assert!(run.out.is_empty() && !run.err.contains("x2P4"));
    }
}

#[test]
fn a_refused_public_key_is_one_bad_line() {
    let (key, peers) = (text("keys/pkcs8.pem"), text("tools/peers.pem"));
    for (bad, cause) in [
        (text("keys/x25519.pem"), "X25519"),
        (text("keys/certificate.pem"), "certificate"),
        (key.clone(), "private key"),
        ("-----BEGIN PUBLIC KEY-----\nMFYw\n".into(), "damaged"),
        (text("tools/peer.jwk").replace("RMSt", "RMSu"), "not on the curve"),
        (format!("{}\n", peers.lines().nth(1).unwrap()), "base64"),
    ] {
        let run = agree(&key, format!("{bad}{peers}"));
        run.fails(1, &["line 1:", cause, "1 bad line"]);
        assert_eq!(run.out, format!("error\n{}\n", SHARED.join("\n")));
    }
    mul_file("", peers).fails(1, &["line 1", "--scalar-file"]);
}

#[test]
fn a_key_in_place_of_a_path_is_not_repeated() {
    let pem = text("keys/pkcs8.pem");
    let base64 = String::from_iter(pem.lines().filter(|line| !line.starts_with('-')));
    let run = run(&format!("mul --curve k256 --input - --scalar-file {base64}"));
    assert!(run.err.contains("<number>") && !run.err.contains(&base64[40..60]), "{}", run.err);
}

#[test]
fn a_pem_block_may_be_an_argument_but_not_a_string() {
    let peers = text("tools/peers.pem");
    let first = &peers[..peers.rfind("-----BEGIN").unwrap()];
    let mut command = endomul("mul --curve k256 3");
    command.arg(first);
    assert_eq!(Run::of(command, "").lines(), with_key("3", "", first).lines());
    with_key("3", "", format!("{first:?}")).fails(1, &["PEM block"]);
}
