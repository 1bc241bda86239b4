//! A block of PEM.

use endomul::Curve;
use pem_rfc7468::Decoder;

use super::der::read_der;
use super::key::{Key, KeyFault};
use crate::wiped::Wiped;

pub const PEM_BEGIN: &str = "-----BEGIN";
pub const PEM_END: &str = "-----END";

pub fn read_pem(block: &str, curve: Curve) -> Result<Key, KeyFault> {
    match read_der(&der_in(block)?, curve) {
        Err(KeyFault::BadDer) => Err(KeyFault::BadPem),
        other => other,
    }
}

pub fn der_in(block: &str) -> Result<Wiped<Vec<u8>>, KeyFault> {
    // The decoder is strict about the indents and the blank lines that editors add.
    let lines = block.split(['\r', '\n']).map(str::trim_ascii).filter(|line| !line.is_empty());
    let mut text = Wiped(String::with_capacity(block.len() + 1));
    text.extend(lines.flat_map(|line| [line, "\n"]));
    let mut lines = text.lines();
    match (lines.next().unwrap_or(""), lines.next().unwrap_or("")) {
        // No base64 has a hyphen.
        (_, header) if header.split('-').nth(1).is_some_and(|it| it.contains("ENCRYPTED")) => {
            return Err(KeyFault::Encrypted);
        }
        (label, _) if label.contains("OPENSSH") => return Err(KeyFault::OpenSsh),
        _ => {}
    }
    let mut decoder = Decoder::new_detect_wrap(text.as_bytes()).or(Err(KeyFault::BadPem))?;
    let mut der = Wiped(vec![0; decoder.remaining_len()]);
    decoder.decode(&mut der).or(Err(KeyFault::BadPem))?;
    Ok(der)
}
