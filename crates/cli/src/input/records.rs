//! Cuts the input into records: lines, rows of a table, keys, and the items of a JSON list.

use super::batch::{Batch, Form, Layout};
use super::batches::{Cutter, Input};
use super::cells::Cells;
use super::columns::Names;
use super::fault::Fault;
use super::gaps::Gaps;
use super::head::{Head, Refusal, Step};
use super::json;
use super::keys::{self, KeyFault};
use super::lines::MAX_LINE_BYTES;
use super::marks::{contains, is_one_of};
use super::syntax::Syntax;
use super::titles::{self, Kind};
use crate::wiped::Wiped;

/// Brackets around more than this hold no single point, however it is indented.
const POINT_BYTES: usize = 16 << 10;

const OPEN_JSON: &str = "a bracket or a string of JSON is open, and does not end within 1 MiB";

/// What the unread bytes start with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Line,
    Der,
    /// A JSON object or array.
    Value,
    /// The rest of a list. After a comma, a second one marks a missing item.
    Item {
        after_comma: bool,
    },
}

/// A PEM block or a row with a quoted line end, of which more lines are to come.
struct Open {
    number: u64,
    form: Form,
    text: Wiped<Vec<u8>>,
}

pub struct Records {
    syntax: Syntax,
    next: Next,
    head: Head,
    /// It is there from the first line of data on.
    gaps: Option<Gaps>,
    open: Option<Open>,
    /// For finding the ends of a table's rows.
    cells: Option<Cells>,
    /// Whether arrays are lists, and not points. The first one decides.
    has_lists: Option<bool>,
    /// Whether an array may take several lines. If not, a cut one spoils only its own.
    has_long_arrays: bool,
    has_pem: bool,
    /// Whether the lines are those that `openssl ec -text` prints for a key.
    in_key_text: bool,
    has_key_text: bool,
}

impl Records {
    pub fn new(syntax: Syntax, names: Names) -> Self {
        Self {
            syntax,
            next: Next::Line,
            head: Head::new(syntax.columns, names),
            gaps: None,
            open: None,
            cells: None,
            has_lists: None,
            has_long_arrays: false,
            has_pem: false,
            in_key_text: false,
            has_key_text: false,
        }
    }
}

impl Cutter for Records {
    fn layout(&self) -> Layout {
        self.gaps.as_ref().map(|gaps| gaps.layout.clone()).unwrap_or_default()
    }

    fn take_skipped(&mut self) -> Option<(u64, u64)> {
        self.head.titles.take_if(|_| self.gaps.is_some())
    }

    fn take_buffered(&mut self, lines: &mut Input, batch: &mut Batch) -> Result<(), Refusal> {
        while !batch.is_full() {
            if self.next == Next::Line {
                let Some((number, line)) = lines.next_buffered() else { break };
                if !self.take_line(number, line, batch)? {
                    lines.put_back();
                }
                continue;
            }
            let (number, bytes) = lines.unread();
            let blank = bytes.len() - without_marks(bytes).trim_ascii_start().len();
            let taken = match self.next {
                _ if blank > 0 => Some(blank),
                Next::Der if bytes.is_empty() => break,
                Next::Der => keys::der_length(bytes).inspect(|&length| {
                    batch.push(number, Form::Der, &bytes[..length]);
                }),
                Next::Item { after_comma } => self.take_item(number, bytes, after_comma, batch),
                _ => self.take_value(number, bytes, batch),
            };
            match taken {
                Some(count) => lines.skip(count),
                None if lines.can_grow() => break,
                None if self.next == Next::Der => {
                    return Err(Refusal::at(number, KeyFault::BadDer));
                }
                None => return Err(Refusal::at(number, OPEN_JSON)),
            }
        }
        Ok(())
    }

    fn finish(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        match self.open.take() {
            Some(Open { number, form: Form::Pem, text }) => batch.push(number, Form::Pem, &text),
            Some(Open { number, .. }) => return Err(Refusal::at(number, Fault::OpenQuote)),
            None if self.gaps.is_none() => return self.head.finish(self.has_key_text),
            None => {}
        }
        Ok(())
    }
}

impl Records {
    /// Returns false if the line is to be read again.
    fn take_line(&mut self, number: u64, line: &[u8], batch: &mut Batch) -> Result<bool, Refusal> {
        // A line that was cut short must stay over the limit.
        let line = if line.len() > MAX_LINE_BYTES { line } else { without_marks(line) };
        if let Some(open) = self.open.take() {
            return self.extend(open, line, batch);
        }
        let start = line.trim_ascii_start();
        let is_marked = start.first().is_some_and(|&first| is_one_of(first, b"`~-[{"));
        if is_marked && is_code_fence(start) {
            return Ok(true);
        } else if !self.head.needs_table() {
            if let Some(next) = self.other_form(number, start, is_marked) {
                self.enter_data();
                self.next = next;
                return Ok(false);
            } else if is_marked && start.starts_with(keys::PEM_BEGIN.as_bytes()) {
                self.enter_data();
                (self.has_pem, self.in_key_text) = (true, false);
                return self.extend(
                    Open { number, form: Form::Pem, text: Wiped::default() },
                    line,
                    batch,
                );
            } else if (self.has_pem || self.gaps.is_none()) && self.is_beside_key(line) {
                return Ok(true);
            }
        }
        let Some(gaps) = &mut self.gaps else {
            let (gaps, is_taken) = match self.head.take(number, line, batch)? {
                Step::Skipped => return Ok(true),
                Step::Header(gaps) => (gaps, true),
                Step::Data(gaps) => (gaps, false),
            };
            self.cells = gaps.layout.table.as_ref().map(|table| Cells::new(table.delimiter));
            self.gaps = Some(gaps);
            return Ok(is_taken);
        };
        if let (Some(cells), Some(table)) = (&mut self.cells, &gaps.layout.table)
            && memchr::memchr2(b'"', b'#', line).is_some()
        {
            let is_whole = cells.read(line);
            if table.width > 1 && table.is_comment(cells, line) {
                return Ok(true);
            } else if !is_whole {
                self.open = Some(Open { number, form: Form::Text, text: Wiped(line.to_vec()) });
                return Ok(true);
            }
        }
        Ok(gaps.take(number, line, batch))
    }

    fn enter_data(&mut self) -> &mut Gaps {
        self.gaps.get_or_insert_with(|| Gaps::new(self.syntax.columns, Layout::default(), false))
    }

    /// The form that starts here, if it is one that does not go by lines.
    fn other_form(&mut self, number: u64, start: &[u8], is_marked: bool) -> Option<Next> {
        if number == 1 && self.gaps.is_none() && keys::is_der(start) {
            return Some(Next::Der);
        } else if !is_marked || !start.starts_with(b"{") && !start.starts_with(b"[") {
            return None;
        } else if start.starts_with(b"{") {
            return Some(Next::Value);
        } else if self.gaps.is_some() && !self.has_long_arrays {
            return None;
        }
        let is_json = json::value_length(start).is_none_or(|length| {
            let (array, rest) = start.split_at(length);
            rest.trim_ascii().is_empty() && self.is_list(array)
        });
        self.has_long_arrays |= is_json;
        is_json.then_some(Next::Value)
    }

    fn is_list(&mut self, array: &[u8]) -> bool {
        let is_list = || array.len() > POINT_BYTES || self.syntax.is_list(array);
        let is_list = self.has_lists.unwrap_or_else(is_list);
        // A title in brackets says nothing about the data.
        if self.has_lists.is_none() && (is_list || titles::classify(array) == Kind::Data) {
            self.has_lists = Some(is_list);
        }
        is_list
    }

    /// Whether the line is text that tools write around a PEM block.
    fn is_beside_key(&mut self, line: &[u8]) -> bool {
        let text = line.trim_ascii();
        let is_bytes = line.starts_with(b"  ") && (text.len() == 2 || text.get(2) == Some(&b':'));
        if self.in_key_text && is_bytes {
            return true;
        }
        self.in_key_text = matches!(text, b"priv:" | b"pub:");
        self.has_key_text |= self.in_key_text;
        self.has_pem && titles::classify(line) == Kind::Title
    }

    /// Adds a line to a PEM block or a row.
    fn extend(&mut self, mut open: Open, line: &[u8], batch: &mut Batch) -> Result<bool, Refusal> {
        let is_pem = open.form == Form::Pem;
        if is_pem && !open.text.is_empty() && contains(line, keys::PEM_BEGIN) {
            batch.push(open.number, Form::Pem, &open.text);
            return Ok(false);
        } else if open.text.len() + line.len() > MAX_LINE_BYTES {
            let fault = if is_pem { KeyFault::BadPem.into() } else { Fault::OpenQuote };
            return Err(Refusal::at(open.number, fault));
        }
        let before = open.text.len();
        open.text.append(b"\n");
        open.text.append(line);
        let is_whole = match &mut self.cells {
            None => contains(line, keys::PEM_END),
            Some(cells) => cells.ends_within_quotes(&mut open.text[before..]),
        };
        if !is_whole {
            self.open = Some(open);
        } else if is_pem {
            batch.push(open.number, Form::Pem, &open.text);
        } else {
            while !self.enter_data().take(open.number, &open.text, batch) {}
        }
        Ok(true)
    }

    /// Returns how many bytes it took, or nothing if it needs more.
    fn take_value(&mut self, number: u64, bytes: &[u8], batch: &mut Batch) -> Option<usize> {
        let length = json::value_length(bytes);
        let seen = length.or((bytes.len() > POINT_BYTES).then_some(bytes.len()))?;
        if bytes.starts_with(b"[") && self.is_list(&bytes[..seen]) {
            self.next = Next::Item { after_comma: true };
            return Some(1);
        }
        self.push_value(number, &bytes[..length?], batch);
        self.next = Next::Line;
        length
    }

    fn take_item(
        &mut self,
        number: u64,
        bytes: &[u8],
        after_comma: bool,
        batch: &mut Batch,
    ) -> Option<usize> {
        let length = json::value_length(bytes)?;
        if length > 0 {
            self.push_value(number, &bytes[..length], batch);
        } else if bytes.starts_with(b"]") {
            self.next = Next::Line;
            return Some(1);
        } else if after_comma {
            batch.push(number, Form::Bad(Fault::EmptyRow), b"");
        }
        self.next = Next::Item { after_comma: length == 0 };
        Some(length.max(1))
    }

    fn push_value(&mut self, number: u64, value: &[u8], batch: &mut Batch) {
        if !value.starts_with(b"{") {
            self.enter_data().take(number, value, batch);
        } else if let Some(keys) = keys::jwk_set(value) {
            keys.into_iter().for_each(|key| batch.push(number, Form::Jwk, key));
        } else {
            batch.push(number, Form::Jwk, value);
        }
    }
}

/// Files that were joined may each have a byte-order mark.
fn without_marks(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.strip_prefix("\u{feff}".as_bytes()) {
        line = rest;
    }
    line
}

/// Whether the line opens or closes a block of code in Markdown.
fn is_code_fence(line: &[u8]) -> bool {
    let language = line.strip_prefix(b"```").or(line.strip_prefix(b"~~~"));
    let is_word = |byte: &u8| byte.is_ascii_alphabetic() || b"`~".contains(byte);
    line.len() < 32 && language.is_some_and(|word| word.trim_ascii().iter().all(is_word))
}
