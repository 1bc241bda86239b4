//! Reads the messages of `hash`. They are never trimmed, and no line is a comment.

use std::sync::Arc;

use super::batch::{Batch, Form, Layout};
use super::batches::{Cutter, Input};
use super::cells::Cells;
use super::columns::Table;
use super::fault::Fault;
use super::head::Refusal;
use super::header::{Found, Header};
use super::lines::MAX_LINE_BYTES;
use super::notation::without_0x;
use crate::wiped::Wiped;

/// The last line in which a table's header is sought.
const LAST_HEADER: u64 = 20;

/// Cuts the input into lines, or with a column's name into the rows of a table.
pub struct MessageLines {
    column: Option<String>,
    table: Option<(Arc<Table>, Cells)>,
    titles: Option<(u64, u64)>,
    /// A row with a quoted line end, of which more lines are to come, and its number.
    open: Option<(u64, Wiped<Vec<u8>>)>,
}

impl MessageLines {
    pub fn new(column: Option<String>) -> Self {
        Self { column, table: None, titles: None, open: None }
    }

    fn take(&mut self, number: u64, line: &[u8], batch: &mut Batch) -> Result<(), Refusal> {
        let Some((table, cells)) = &mut self.table else {
            return match self.column.clone() {
                Some(name) => self.seek_header(name, number, line, batch),
                None => {
                    batch.push(number, Form::Text, line);
                    Ok(())
                }
            };
        };
        if let Some((first, mut row)) = self.open.take() {
            let before = row.len();
            row.append(b"\n");
            row.append(line);
            if row.len() > MAX_LINE_BYTES {
                return Err(Refusal::at(first, Fault::OpenQuote));
            } else if cells.ends_within_quotes(&mut row[before..]) {
                batch.push(first, Form::Text, &row);
            } else {
                self.open = Some((first, row));
            }
        } else if memchr::memchr(b'"', line).is_some() && !cells.read(line) {
            self.open = Some((number, Wiped(line.to_vec())));
        } else if !line.is_empty() || table.width == 1 {
            batch.push(number, Form::Text, line);
        }
        Ok(())
    }

    fn seek_header(
        &mut self,
        name: String,
        number: u64,
        line: &[u8],
        batch: &mut Batch,
    ) -> Result<(), Refusal> {
        if line.len() > MAX_LINE_BYTES {
            return Err(Refusal::at(number, Fault::TooLong));
        } else if line.contains(&0) {
            return Err(Refusal::at(number, Fault::ZeroInMessage));
        }
        match Header::find(line, std::slice::from_ref(&name)) {
            // Messages have spaces, so those part no columns.
            Ok(Found::Table(table)) if table.delimiter != b' ' => {
                batch.push(number, Form::Header, line);
                let cells = Cells::new(table.delimiter);
                self.table = Some((Arc::new(table), cells));
            }
            Ok(Found::Twice(_)) => {
                return Err(Refusal::at(number, format!("two columns are named `{name}`")));
            }
            _ if number >= LAST_HEADER => return Err(no_header(&name)),
            _ => self.titles = Some((1, number)),
        }
        Ok(())
    }
}

fn no_header(name: &str) -> Refusal {
    let cause =
        format!("no header has a column named `{name}`, between commas, semicolons or tabs");
    Refusal::at(1, cause)
}

impl Cutter for MessageLines {
    fn take_buffered(&mut self, lines: &mut Input, batch: &mut Batch) -> Result<(), Refusal> {
        while !batch.is_full()
            && let Some((number, line)) = lines.next_buffered()
        {
            self.take(number, line, batch)?;
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut Batch) -> Result<(), Refusal> {
        match (&self.open, &self.column) {
            (Some((number, _)), _) => Err(Refusal::at(*number, Fault::OpenQuote)),
            (_, Some(name)) if self.table.is_none() && self.titles.is_some() => {
                Err(no_header(name))
            }
            _ => Ok(()),
        }
    }

    fn layout(&self) -> Layout {
        Layout { table: self.table.as_ref().map(|(table, _)| Arc::clone(table)), first_point: None }
    }

    fn take_skipped(&mut self) -> Option<(u64, u64)> {
        self.titles.take_if(|_| self.table.is_some())
    }
}

/// The messages of a batch.
#[derive(Default)]
pub struct Messages {
    /// Each line's number, and the index of its message.
    pub lines: Vec<(u64, Result<usize, Fault>)>,
    bytes: Wiped<Vec<u8>>,
    ends: Vec<usize>,
}

impl Messages {
    pub fn of(batch: &Batch, hex: bool) -> Self {
        let mut table = batch.layout.table.as_deref().map(|it| (it, Cells::new(it.delimiter)));
        let mut messages = Self::default();
        for record in batch.records().filter(|record| record.form != Form::Header) {
            let text = match &mut table {
                _ if record.text.len() > MAX_LINE_BYTES => Err(Fault::TooLong),
                None => Ok(record.text),
                Some((table, cells)) => {
                    cells.read(record.text);
                    message_in(table, cells, hex)
                }
            };
            let index = text.and_then(require_text).and_then(|text| messages.push(text, hex));
            messages.lines.push((record.number, index));
        }
        messages
    }

    /// The one message of the command line.
    pub fn of_argument(text: &str, hex: bool) -> Result<Self, Fault> {
        let mut messages = Self::default();
        messages.push(text, hex).map(|_| messages)
    }

    fn push(&mut self, text: &str, hex: bool) -> Result<usize, Fault> {
        if hex {
            let mut room = Wiped(vec![0; text.len() / 2]);
            let bytes = base16ct::mixed::decode(without_0x(text.trim_ascii()), &mut room);
            self.bytes.append(bytes.or(Err(Fault::NotHexMessage))?);
        } else {
            self.bytes.append(text.as_bytes());
        }
        self.ends.push(self.bytes.len());
        Ok(self.ends.len() - 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.bytes[std::mem::replace(start, end)..end]))
    }
}

fn message_in<'a>(table: &Table, cells: &'a Cells, hex: bool) -> Result<&'a [u8], Fault> {
    table.require_aligned(cells)?;
    let message = cells.get(table.wanted[0]);
    if cells.count().max(1) <= table.wanted[0] {
        Err(Fault::Ragged)
    } else if table.width > 1 && cells.iter().all(<[u8]>::is_empty) {
        // A spreadsheet writes such rows for cells that were once used.
        Err(Fault::EmptyRow)
    } else if table.is_padded && !hex && message.trim_ascii().len() < message.len() {
        Err(Fault::PaddedMessage)
    } else {
        Ok(message)
    }
}

/// Refuses bytes that the other side of a protocol would not have for the same text.
fn require_text(bytes: &[u8]) -> Result<&str, Fault> {
    match str::from_utf8(bytes) {
        _ if memchr::memchr(0, bytes).is_some() => Err(Fault::ZeroInMessage),
        Ok(text) if text.starts_with('\u{feff}') => Err(Fault::MarkInMessage),
        text => text.or(Err(Fault::NotUtf8)),
    }
}
