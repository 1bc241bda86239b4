//! Decides whether a line is data, or a title above the data.

use super::diagnosis::{is_missing_value, words};
use super::fault::Fault;
use super::fields::{self, Fields};
use super::marks::is_binary;
use super::notation::without_0x;
use super::tidy;

/// What a line is, when no data has come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    /// `""`, which is an empty row unless a title follows.
    Empty,
    Title,
    Data,
    Binary,
}

/// Leans towards data: a damaged line must give an error, and not vanish as a title.
pub fn classify(line: &[u8]) -> Kind {
    let text = tidy::plain_lossy(fields::split_comment(line).0);
    if is_binary(text.as_bytes()) {
        return Kind::Binary;
    }
    let fault = Fields::of(line).err();
    if matches!(fault, Some(Fault::TooLong | Fault::SpreadsheetError)) {
        return Kind::Data;
    } else if fault == Some(Fault::EmptyRow) {
        return Kind::Empty;
    }
    let Some(first) = words(&text).next() else {
        return if fault.is_some() { Kind::Data } else { Kind::Blank };
    };
    let is_hex = |bytes: &[u8]| bytes.iter().all(u8::is_ascii_hexdigit);
    // A key of 32 bytes has 43 characters of base64.
    let is_base64 = |word: &str| {
        word.len() >= 43
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
    };
    let is_value = |word: &str| {
        word.eq_ignore_ascii_case("inf")
            || word.as_bytes().windows(8).any(is_hex)
            || is_base64(word)
    };
    let is_number = |word: &str| without_0x(word).bytes().all(|byte| byte.is_ascii_digit());
    // As in `Point(1, 2)`.
    let is_call = |bytes: &[u8]| matches!(bytes, [b'a'..=b'z', b'(', b'0'..=b'9']);
    let is_data = first.starts_with(['+', '-', '\u{2013}'])
        || first.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(char::is_numeric)
        || is_hex(first.as_bytes())
        || words(&text).any(is_value)
        || words(&text).all(|word| is_missing_value(word) || is_number(word))
        || words(&text).count() > 2 && words(&text).skip(1).all(is_number)
        || text.as_bytes().windows(3).any(is_call);
    if is_data { Kind::Data } else { Kind::Title }
}
