//! Cuts a line, or a table's cell, into the numbers that it holds.

use super::fault::Fault;
use super::lines::MAX_LINE_BYTES;
use super::tidy::{self, Brackets};
use crate::wiped::Wiped;

/// `=` is for `="123"`, and `'` also for `'123`: both keep a spreadsheet from rounding.
pub const QUOTES: [char; 4] = ['"', '\'', '=', '`'];

/// The shortest last field that may be a coordinate as well as a scalar or an encoding.
pub const AMBIGUOUS_LENGTH: usize = 16;

/// Fields without quotes, brackets or comment, and joined by single commas.
///
/// A point reads the same in one quoted field as in several.
#[derive(Default)]
pub struct Fields {
    text: Wiped<String>,
    pub count: usize,
    /// Whether an empty cell follows the last field.
    pub ends_empty: bool,
    pub brackets: Brackets,
}

impl Fields {
    pub fn of(line: &[u8]) -> Result<Self, Fault> {
        if line.len() > MAX_LINE_BYTES {
            return Err(Fault::TooLong);
        }
        let (data, comment) = split_comment(line);
        if is_spreadsheet_error(data, comment) {
            return Err(Fault::SpreadsheetError);
        }
        // A tab before a comment is padding.
        let data = if comment.is_empty() { data } else { data.trim_ascii_end() };
        let text = str::from_utf8(data).or(Err(Fault::NotUtf8))?;
        if tidy::is_tidy(data) {
            return Self::split(text, false);
        }
        let (bare, brackets) = tidy::without_brackets(&tidy::plain(text))?;
        Ok(Self { brackets, ..Self::split(&bare, true)? })
    }

    fn split(mut rest: &str, may_have_colons: bool) -> Result<Self, Fault> {
        let mut text = Wiped(String::with_capacity(rest.len()));
        // Since the last field: commas and semicolons, tabs, which may be padding, and any `""`.
        let (mut delimiters, mut tabs, mut hole) = (0, 0, false);
        let (mut count, mut last_length, mut tab_gap) = (0, 0, false);
        let mut ends = FieldEnds::default();
        while !rest.is_empty() {
            let (quoted, tail) = rest.split_at(ends.next(rest.as_bytes()));
            let field = quoted.trim_matches(QUOTES);
            if field.is_empty() {
                hole |= matches!(quoted, "\"\"" | "''" | "=\"\"");
            } else if hole || delimiters > usize::from(count > 0) {
                // Closing the gap would let a point pass for the scalar, or y for an encoding.
                return Err(Fault::EmptyField);
            } else {
                text.push_str(if count > 0 { "," } else { "" });
                if may_have_colons && is_colon_hex(field.as_bytes()) {
                    text.extend(["0x"].into_iter().chain(field.split(':')));
                } else {
                    text.push_str(field);
                }
                tab_gap |= tabs > usize::from(count > 0);
                (delimiters, tabs, count, last_length) = (0, 0, count + 1, field.len());
            }
            delimiters += usize::from(tail.starts_with([',', ';']));
            tabs += usize::from(tail.starts_with('\t'));
            rest = tail.get(1..).unwrap_or("");
        }
        // With more fields, an empty cell leaves the wrong number of coordinates.
        if tab_gap && count <= 2 && last_length >= AMBIGUOUS_LENGTH {
            Err(Fault::TabGap)
        } else if hole && count + delimiters + tabs == 0 {
            Err(Fault::EmptyRow)
        } else {
            let ends_empty = hole || delimiters + tabs > 0;
            Ok(Self { text, count, ends_empty, brackets: Brackets::None })
        }
    }

    /// The fields of all `parts`, none of which is empty.
    pub fn joined(parts: &[Self], brackets: Brackets) -> Self {
        let room = parts.iter().map(|part| part.text.len() + 1).sum();
        let mut text = Wiped(String::with_capacity(room));
        text.extend(parts.iter().flat_map(|part| [",", part.as_str()]).skip(1));
        Self { text, count: parts.iter().map(|part| part.count).sum(), ends_empty: false, brackets }
    }

    /// Keeps the first `count` fields, and then has `last` in place of longer ones, if it is given.
    pub fn shorten(&mut self, count: usize, last: Option<&str>) {
        let kept: usize = self.text.split(',').take(count).map(|field| field.len() + 1).sum();
        self.text.truncate(if last.is_some() { kept } else { kept - 1 });
        self.text.extend(last);
        self.count = count + usize::from(last.is_some());
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn first_and_rest(&self) -> (&str, Option<&str>) {
        match memchr::memchr(b',', self.text.as_bytes()) {
            Some(comma) => (&self.text[..comma], Some(&self.text[comma + 1..])),
            None => (&self.text, None),
        }
    }
}

/// Whether it is like OpenSSL's `04:73:1d:…`, and too long for a time of day.
fn is_colon_hex(field: &[u8]) -> bool {
    field.len() >= 11
        && field.len() % 3 == 2
        && field.iter().enumerate().all(|(index, &byte)| (byte == b':') == (index % 3 == 2))
}

pub fn split_comment(line: &[u8]) -> (&[u8], &[u8]) {
    line.split_at(memchr::memchr(b'#', line).unwrap_or(line.len()))
}

/// Whether `comment` is really a cell such as `#N/A`, `#VALUE!` in any language, or the `####` of a
/// narrow column: those stand where a value is missing.
fn is_spreadsheet_error(data: &[u8], comment: &[u8]) -> bool {
    let mut cells = comment.split(|byte| b" \t\r,;\"".contains(byte));
    let Some([_, name @ ..]) = cells.next() else { return false };
    let text = String::from_utf8_lossy(name);
    let is_shouted = text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
    // Each language has its own letters for `#N/A`.
    let is_unavailable = text.contains('/') && text.chars().count() <= 4;
    let is_last_cell =
        matches!(data.last(), Some(b',' | b';' | b'\t')) && cells.all(<[u8]>::is_empty);
    let starts_a_row = matches!(comment.get(1 + name.len()), Some(b',' | b';'));
    is_shouted && (is_unavailable || text.ends_with(['!', '?']))
        || [&b"N/A"[..], b"NV"].iter().any(|known| known.eq_ignore_ascii_case(name))
        || (is_last_cell || starts_a_row)
            && name.len() >= 3
            && name.iter().all(|&byte| byte == b'#')
}

/// Finds separators without branching on which digit a byte is. A search takes at most three kinds,
/// so tabs get one of their own.
#[derive(Default)]
struct FieldEnds {
    /// How long the rest was at the last other separator found. Searching for it anew after each
    /// tab would take quadratic time.
    at_other: Option<usize>,
}

impl FieldEnds {
    /// The bytes before the first separator of `rest`, which is what is left of one line.
    fn next(&mut self, rest: &[u8]) -> usize {
        let known = self.at_other.and_then(|left| rest.len().checked_sub(left));
        let other = known.or_else(|| memchr::memchr3(b' ', b',', b';', rest)).unwrap_or(rest.len());
        self.at_other = Some(rest.len() - other);
        memchr::memchr(b'\t', &rest[..other]).unwrap_or(other)
    }
}
