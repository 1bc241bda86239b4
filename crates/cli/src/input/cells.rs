//! Cuts a row of a table into cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::wiped::Wiped;

/// The delimiter of a table with one column: ASCII's unit separator, which text does not have.
pub const UNDIVIDED: u8 = 0x1f;

/// The cells of the row that was read last. Building one is slow, so it serves many rows.
pub struct Cells {
    reader: Reader,
    delimiter: u8,
    text: Wiped<Vec<u8>>,
    ends: Vec<usize>,
    /// The columns whose cells go on after their closing quote.
    misquoted: Vec<usize>,
}

impl Cells {
    pub fn new(delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        // The default automaton looks each byte up in a table, and a cell may be a secret.
        builder.delimiter(delimiter).terminator(Terminator::Any(b'\n')).nfa(true);
        let (text, ends, misquoted) = Default::default();
        Self { reader: builder.build(), delimiter, text, ends, misquoted }
    }

    /// Reads a row, which has line ends only within quotes. Returns whether its last cell ends.
    pub fn read(&mut self, row: &[u8]) -> bool {
        self.reader.reset();
        self.ends.clear();
        self.misquoted.clear();
        self.text.clear();
        self.text.room(row.len() + 1).resize(row.len() + 1, 0);
        let (mut rest, mut end) = (self.unpadded(row), 0);
        let (mut is_over, mut start) = (rest.is_empty(), rest);
        while !is_over {
            let input = if rest.is_empty() { b"\n" } else { rest };
            let (result, taken, given) = self.reader.read_field(input, &mut self.text[end..]);
            end += given;
            match result {
                ReadFieldResult::Field { record_end } => {
                    self.ends.push(end);
                    let left = rest.get(taken..).unwrap_or_default();
                    let delimiter = usize::from(!rest.is_empty());
                    end = self.settle_quotes(&start[..start.len() - left.len() - delimiter]);
                    rest = self.unpadded(left);
                    start = rest;
                    is_over = record_end || self.delimiter == b' ' && rest.is_empty();
                }
                _ if rest.is_empty() => return false,
                _ => rest = &[],
            }
        }
        true
    }

    /// Compares the last cell with how it was `written`, and returns its end. The reader adds whatever
    /// follows a closing quote, which is either padding or a fault.
    fn settle_quotes(&mut self, written: &[u8]) -> usize {
        let (column, trimmed) = (self.ends.len() - 1, written.trim_ascii_end());
        let quotes = |text: &[u8]| memchr::memchr_iter(b'"', text).count();
        if written.starts_with(b"\"") {
            match trimmed.ends_with(b"\"") && quotes(written) == 2 + 2 * quotes(self.get(column)) {
                true => self.ends[column] -= written.len() - trimmed.len(),
                false => self.misquoted.push(column),
            }
        }
        self.ends[column]
    }

    /// Whether a quote that was meant as text has changed a `wanted` cell, or swallowed further rows.
    pub fn has_stray_quote(&self, wanted: &[usize]) -> bool {
        self.misquoted
            .iter()
            .any(|column| wanted.contains(column) || self.get(*column).contains(&b'\n'))
    }

    /// Whether a row ends in `rest`, which starts at a line end within its quotes.
    pub fn ends_within_quotes(&mut self, rest: &mut [u8]) -> bool {
        // The next line reads as if it began with a quote.
        rest[0] = b'"';
        let is_whole = self.read(rest);
        rest[0] = b'\n';
        is_whole
    }

    /// Passes over the spaces before a quote, or over all if they are the delimiter.
    fn unpadded<'a>(&self, rest: &'a [u8]) -> &'a [u8] {
        let after = &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..];
        if self.delimiter == b' ' || after.starts_with(b"\"") { after } else { rest }
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// A cell that the row lacks is empty.
    pub fn get(&self, column: usize) -> &[u8] {
        let start = column.checked_sub(1).and_then(|before| self.ends.get(before));
        self.ends.get(column).map_or(&[], |&end| &self.text[*start.unwrap_or(&0)..end])
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count()).map(|column| self.get(column))
    }
}
