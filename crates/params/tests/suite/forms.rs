//! The ways to write a curve file.

use std::io::ErrorKind;
use std::path::PathBuf;

use endomul_params::{derive, read_text};

use crate::files::edited;
use crate::reference::int;
use crate::{curve, text};

fn scratch(name: &str, bytes: &[u8]) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn every_spelling_gives_the_same_curve() {
    let decimal = "115792089237316195423570985008687907852837564279074904382605163141518161494337";
    let groups =
        "'''0XFFFFFFFF FFFFFFFF FFFFFFFF FFFFFFFE\n BAAEDCE6 AF48A03B BFD25E8C D0364141'''";
    for (name, key, value) in [
        ("secp256k1", "version", "1"),
        ("secp256k1", "model", "'Weierstrass'"),
        ("secp256k1", "p", "'2^256 - 2**32 − 977'"),
        ("secp256k1", "b", "+7"),
        ("secp256k1", "b", "'-21/-3'"),
        ("secp256k1", "b", "'7 - p'"),
        ("secp256k1", "order", decimal),
        ("secp256k1", "order", groups),
        ("secp256k1", "order", "'p + 1 - 432420386565659656852420866390673177327'"),
        ("secp256k1", "p", &format!("0x{}_e_FFFFfc2f", "f".repeat(55))),
        ("ls-et3", "a", "-1"),
        ("sect163k1", "modulus", "[0, '3', 6, 7, 163]"),
        ("sect163k1", "subfield_bits", ""),
        ("sub-q8-n71", "subfield_bits", ""),
    ] {
        let found = derive(&edited(name, key, value)).map(|curve| curve.data);
        assert_eq!(found, derive(&text(name)).map(|curve| curve.data), "{key} = {value}");
    }
}

#[test]
fn a_generator_may_be_a_list_of_pairs() {
    let data = &curve("ls-e1").data;
    let parts: Vec<_> = data.generator.chunks(2).map(int).collect();
    let pairs = format!("[{:?}, {:?}]", &parts[..2], &parts[2..]);
    assert_eq!(derive(&edited("ls-e1", "generator", &pairs)).unwrap().data, *data);
}

#[test]
fn files_from_windows_are_read() {
    let windows = format!("\u{feff}# Modèle\n{}", text("wtls9")).replace('\n', "\r\n");
    assert_eq!(derive(&windows).unwrap().data, curve("wtls9").data);
    let wide = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    let latin = [b"# Mod\xe8le\n", text("wtls9").as_bytes()].concat();
    for bytes in [wide(u16::to_le_bytes), wide(u16::to_be_bytes), windows.clone().into(), latin] {
        let text = read_text(&scratch("windows.toml", &bytes)).unwrap();
        assert_eq!(derive(&text).unwrap().data, curve("wtls9").data);
    }
}

#[test]
fn a_file_that_was_saved_or_copied_wrongly_gets_its_cause() {
    let good = text("wtls9");
    for (damaged, cause) in [
        (format!("```toml\n{good}```\n"), "Markdown fence"),
        (good.replace('\n', "\r"), "LF or CRLF"),
        (good.replace("weierstrass", "ｗｅｉｅｒｓｔｒａｓｓ"), "not ASCII"),
        ("\u{feff}\r\n".into(), "empty"),
    ] {
        let error = derive(&damaged).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_long_file_is_refused() {
    let long = text("wtls9") + &"#".repeat(1 << 16);
    assert!(derive(&long).unwrap_err().cause.contains("64 KiB"));
    let error = read_text(&scratch("long.toml", long.as_bytes())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::FileTooLarge);
}

#[test]
fn slips_get_advice() {
    let deep = format!("{}{}", "[".repeat(9000), "]".repeat(9000));
    for (name, key, value, advice) in [
        ("wtls9", "cofacter", "1", "did you mean `cofactor`?"),
        ("wtls9", "n", "1", "did you mean `order`?"),
        ("wtls9", "B", "1", "did you mean `b`?"),
        ("wtls9", "modulus", "1", "did you mean `p`?"),
        ("wtls9", "d", "1", "the weierstrass model takes"),
        ("wtls9", "curve", "{ a = 1 }", "no sections"),
        ("wtls9", "model", "'weierstraß'", "did you mean `weierstrass`?"),
        ("wtls9", "model", "", "missing; it is one of"),
        ("wtls9", "version", "2", "must be 1"),
        ("wtls9", "p", "2^160 - 229233", "in straight quotes"),
        ("wtls9", "p", "1.46E+48", "found a TOML float"),
        ("wtls9", "p", "'2^1279 - 1'", "has 1279 bits"),
        ("wtls9", "p", "'2^2^2^2^2^2'", "too large"),
        ("wtls9", "p", "2", "the binary model"),
        ("wtls9", "p", "3", "at least 5"),
        ("wtls9", "order", "'2^3217 - 1'", "larger than the whole group"),
        ("wtls9", "order", "'7/2'", "not a whole number"),
        ("wtls9", "b", "'1/p'", "a multiple of p"),
        ("wtls9", "b", "[3, 0]", "no `nonresidue`"),
        ("wtls9", "b", &deep, "more than 4 open brackets"),
        ("sect163k1", "modulus", "[1279, 216, 0]", "needs a degree"),
        ("sect163k1", "modulus", "[163, 7, 7, 0]", "each exponent once"),
        ("sect163k1", "modulus", "[163, 7, 0]", "not irreducible"),
        ("sect163k1", "subfield_bits", "0", "must divide"),
        ("sect163k1", "encoding", "'zcash'", "only one encoding"),
    ] {
        let error = derive(&edited(name, key, value)).unwrap_err();
        assert!(error.key.as_deref() == Some(key) && error.cause.contains(advice), "{error}");
    }
    let error = derive(&text("wtls9").replace("model", "modle")).unwrap_err();
    assert_eq!(error.to_string(), "`modle`: unknown key; did you mean `model`?");
}
