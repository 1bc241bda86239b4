//! Looks at a refused line as a whole, to find a cause that no single field shows. A decimal comma,
//! for example, cuts one number into two fields.

use super::fault::Fault;
use super::keys::{self, KeyFault};
use super::marks::{contains, is_binary};
use super::{fields, tidy};

/// What data tools write for a missing value.
const MISSING_VALUES: [&str; 6] = ["nan", "n/a", "na", "null", "none", "infinity"];

pub fn is_missing_value(field: &str) -> bool {
    MISSING_VALUES.iter().any(|word| word.eq_ignore_ascii_case(field))
}

/// The words of a line that [`tidy::plain`] has seen, however it is damaged.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;()[]".contains(c));
    words.map(|word| word.trim_matches(fields::QUOTES)).filter(|word| !word.is_empty())
}

pub fn diagnose(line: &[u8], fault: Fault) -> Fault {
    cause(line, fault).unwrap_or(fault)
}

/// The same, for a line that starts with a scalar.
pub fn diagnose_with_scalar(line: &[u8], fault: Fault) -> Fault {
    let is_formatted = || starts_formatted(fields::split_comment(line).0);
    cause(line, fault).unwrap_or_else(|| if is_formatted() { Fault::Formatted } else { fault })
}

fn cause(line: &[u8], fault: Fault) -> Option<Fault> {
    let raw = fields::split_comment(line).0;
    let text = tidy::plain_lossy(raw);
    let data = text.as_bytes();
    let is_exponent = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b'e' | b'E', b'+', b'0'..=b'9']);
    Some(match fault {
        Fault::TooLong | Fault::Key(_) => fault,
        _ if is_utf16(line) => Fault::Utf16,
        _ if data.split(|&byte| byte == tidy::ESCAPE).any(is_binary) => Fault::Binary,
        _ if data.contains(&tidy::ESCAPE) => Fault::Escape,
        _ if data.contains(&b'{') => KeyFault::NotJwk.into(),
        _ if contains(data, keys::PEM_BEGIN) => Fault::QuotedPem,
        _ if data.windows(4).any(is_exponent) => Fault::Rounded,
        _ if contains(data, "Mod(") => Fault::Pari,
        _ if text.trim_start().starts_with('|') => Fault::Markdown,
        _ if text.contains(|c: char| c.is_numeric() && !c.is_ascii()) => Fault::OtherDigits,
        _ if words(&text).any(is_missing_value) => Fault::MissingValue,
        _ if words(&text).any(keys::is_der_as_text) => KeyFault::DerAsText.into(),
        _ => return None,
    })
}

/// Whether every other byte is zero, as in the UTF-16 of ASCII.
fn is_utf16(line: &[u8]) -> bool {
    line.len() >= 2 && line.windows(2).take(8).all(|pair| (pair[0] == 0) != (pair[1] == 0))
}

/// Whether the line starts like `1,234,567`, `1 234` or `12.0`.
fn starts_formatted(data: &[u8]) -> bool {
    let text = tidy::plain_lossy(data);
    let number = text.trim_start_matches([' ', '\t', '"', '+', '-']);
    let after_digits = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut rest = after_digits.chars();
    let mark = rest.next();
    let group = rest.as_str().split(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
    let is_thousands = number.len() - after_digits.len() <= 3 && group.len() == 3;
    after_digits.len() < number.len()
        && !group.is_empty()
        && group.bytes().all(|byte| byte.is_ascii_digit())
        && match mark {
            Some('.') => true,
            // `plain` has made a curly apostrophe a quotation mark.
            Some(',' | '\'' | '"' | ' ') => is_thousands,
            _ => false,
        }
}
