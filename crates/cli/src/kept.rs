//! `--keep-columns`: the input's cells and the results, as CSV.

use crate::format::Text;
use crate::input::{Batch, Cells, Form, Record, is_one_of};
use crate::wiped::Wiped;

/// The output of one batch.
pub struct KeptColumns<'a> {
    rows: std::vec::IntoIter<Record<'a>>,
    cells: Cells,
    width: usize,
    text: Text,
}

impl<'a> KeptColumns<'a> {
    /// Starts with the header, if this batch has it. There is none for a batch that is no table.
    pub fn of(batch: &'a Batch) -> Option<Self> {
        let table = batch.layout.table.as_ref()?;
        let rows = Vec::from_iter(batch.records()).into_iter();
        let (cells, width) = (Cells::new(table.delimiter), table.width);
        let mut kept = Self { rows, cells, width, text: Text::default() };
        if let Some(header) = kept.rows.as_slice().first().filter(|row| row.form == Form::Header) {
            // The input may be an earlier output.
            kept.cells.read(header.text);
            let is_free = |name: &String| {
                !kept
                    .cells
                    .iter()
                    .any(|cell| cell.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
            };
            let numbered = (2..).map(|number| format!("result{number}"));
            let name = ["result".into()].into_iter().chain(numbered).find(is_free)?;
            kept.push_row(name.as_bytes());
        }
        Some(kept)
    }

    /// Adds the next row of the input, and `result` as its last cell.
    pub fn push_row(&mut self, result: &[u8]) {
        self.cells.read(self.rows.next().expect("each result has a row").text);
        for column in 0..self.width {
            let cell = self.cells.get(column);
            push_cell(&mut self.text, if is_formula(cell) { b"'" } else { b"" }, cell);
            self.text.push(b",");
        }
        push_cell(&mut self.text, b"", result.trim_ascii_end());
        self.text.push(b"\n");
    }

    pub fn into_text(self) -> Text {
        self.text
    }
}

/// `csv_core::Writer` would look each byte of a secret up in a table, to see if it needs quotes.
fn push_cell(text: &mut Text, prefix: &[u8], cell: &[u8]) {
    // A spreadsheet may cut a line at semicolons and tabs too, and run what follows one.
    if !cell.iter().any(|&byte| is_one_of(byte, b",;\t\"\n")) {
        return [prefix, cell].into_iter().for_each(|part| text.push(part));
    }
    let mut escaped = Wiped(vec![0; 2 * cell.len()]);
    let (_, _, length) = csv_core::quote(cell, &mut escaped, b'"', b'\\', true);
    [b"\"", prefix, &escaped[..length], b"\""].into_iter().for_each(|part| text.push(part));
}

/// Whether a spreadsheet would run it. A plain number with a sign is no formula.
fn is_formula(cell: &[u8]) -> bool {
    let [first, rest @ ..] = cell.trim_ascii_start() else { return false };
    let is_plain = || rest.iter().fold(true, |all, &byte| all & is_one_of(byte, b"0123456789."));
    is_one_of(*first, b"=@") || is_one_of(*first, b"+-") && !is_plain()
}
