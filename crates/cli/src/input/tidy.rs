//! Removes typographic characters, terminal colour codes and brackets from a line.

use super::fault::Fault;
use super::marks::is_one_of;
use crate::wiped::Wiped;

pub const ESCAPE: u8 = 0x1b;

/// Where the brackets of a line were.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Brackets {
    #[default]
    None,
    /// The first field is outside them, as in `5 (x, y)`.
    Later,
    /// One pair holds the line, and `nested` ones hold only later fields, as in `(5, (x, y))`.
    Around { nested: bool },
    /// The first field has a pair that other fields are outside of, as in `((a, b), (c, d))`.
    First,
}

/// Whether [`plain`] and [`without_brackets`] would leave `line` alone, and it has no colon.
pub fn is_tidy(line: &[u8]) -> bool {
    line.is_ascii()
        && memchr::memchr3(b'(', b'[', b':', line).is_none()
        && memchr::memchr3(b')', b']', ESCAPE, line).is_none()
}

/// Undoes colours and typography: other spaces, curly quotes, the minus sign, marks without width.
pub fn plain(text: &str) -> Wiped<String> {
    let mut plain = Wiped(String::with_capacity(text.len()));
    for (index, mut piece) in text.split(char::from(ESCAPE)).enumerate() {
        match after_colour(piece) {
            _ if index == 0 => {}
            Some(rest) => piece = rest,
            None => plain.push(ESCAPE.into()),
        }
        plain.extend(piece.chars().filter_map(|c| match c {
            _ if c.is_ascii() => Some(c),
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' => None,
            '\u{2018}'..='\u{201f}' => Some('"'),
            '\u{2212}' => Some('-'),
            _ if c.is_whitespace() => Some(' '),
            _ => Some(c),
        }));
    }
    plain
}

/// What follows a code such as `[1;32m`, or grep's `[K`. The crates that strip these look each
/// byte up in a table, and would drop codes that move the cursor, too.
fn after_colour(text: &str) -> Option<&str> {
    let is_parameter = |c: char| c.is_ascii_digit() || c == ';' || c == ':';
    text.strip_prefix('[')?.trim_start_matches(is_parameter).strip_prefix(['m', 'K'])
}

/// [`plain`], for a line that may not be UTF-8: a title may be in a legacy code page.
pub fn plain_lossy(line: &[u8]) -> Wiped<String> {
    let mut text = Wiped(String::with_capacity(line.len()));
    for chunk in line.utf8_chunks() {
        text.extend([chunk.valid(), if chunk.invalid().is_empty() { "" } else { "?" }]);
    }
    plain(&text)
}

/// Turns brackets and the padding within them into spaces, and Sage's colons into commas.
pub fn without_brackets(text: &str) -> Result<(Wiped<String>, Brackets), Fault> {
    let mut bare = Wiped(String::with_capacity(text.len()));
    let (mut depth, mut brackets) = (0_usize, Brackets::None);
    // Whether any value has come, and any since the last opening bracket.
    let (mut has_value, mut is_filled) = (false, false);
    for c in text.chars() {
        let is = |marks: &[u8]| c.is_ascii() && is_one_of(c as u8, marks);
        if is(b"([") {
            brackets = match brackets {
                Brackets::None if has_value => Brackets::Later,
                Brackets::None => Brackets::Around { nested: false },
                Brackets::Around { .. } if !has_value => Brackets::First,
                Brackets::Around { .. } => Brackets::Around { nested: true },
                other => other,
            };
            (depth, is_filled) = (depth + 1, false);
        } else if is(b")]") {
            depth = depth.checked_sub(1).ok_or(Fault::Unbalanced)?;
            if !is_filled {
                return Err(Fault::EmptyField);
            }
        } else if !is(b" \t\r\n,;\"'=`") {
            (has_value, is_filled) = (true, true);
            if depth == 0 && matches!(brackets, Brackets::Around { .. }) {
                brackets = Brackets::First;
            }
        }
        bare.push(match c {
            _ if is(b"()[]\r\n") || depth > 0 && c == '\t' => ' ',
            _ if depth > 0 && c == ':' => ',',
            _ => c,
        });
    }
    if depth == 0 { Ok((bare, brackets)) } else { Err(Fault::Unbalanced) }
}
