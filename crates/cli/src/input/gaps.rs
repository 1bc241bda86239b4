//! Detects missing values by comparing a line with the header and the other lines.

use std::ops::Range;

use super::batch::{Batch, Form, Layout};
use super::columns::Columns;
use super::fault::Fault;
use super::fields::Fields;
use super::marks::is_one_of;

/// What is known about the rows so far.
pub struct Gaps {
    columns: Columns,
    pub layout: Layout,
    /// Whether a blank line is a row, as it is when a spreadsheet saves one column.
    is_one_column: bool,
    has_rows: bool,
    /// The blank lines since the last row. Those at the end of the input are no rows.
    blanks: Range<u64>,
    /// The first line like `3,`, which is fine in a file without points.
    first_empty_point: Option<u64>,
}

impl Gaps {
    pub fn new(columns: Columns, layout: Layout, is_one_column: bool) -> Self {
        let is_one_column = is_one_column && columns != Columns::Scalar;
        Self {
            columns,
            layout,
            is_one_column,
            has_rows: false,
            blanks: 0..0,
            first_empty_point: None,
        }
    }

    /// Makes the lines `numbers` empty rows before the first one.
    pub fn after_empty_rows(self, numbers: Range<u64>) -> Self {
        Self { blanks: numbers, ..self }
    }

    /// Adds the row to `batch`, unless it is blank. Returns false if it added an empty row before
    /// it instead, and so must be given again.
    pub fn take(&mut self, number: u64, row: &[u8], batch: &mut Batch) -> bool {
        if (self.is_one_column || self.layout.table.is_some()) && self.is_skipped(number, row) {
            return true;
        } else if let Some(blank) = self.blanks.next() {
            batch.push(blank, Form::Bad(Fault::EmptyRow), b"");
            return false;
        }
        self.has_rows = true;
        let is_watched = self.layout.first_point.is_none() && self.layout.table.is_none();
        let form = if is_watched { self.watch_for_point(number, row) } else { Form::Text };
        batch.push(number, form, row);
        true
    }

    fn is_skipped(&mut self, number: u64, row: &[u8]) -> bool {
        let may_be_empty = |&first: &u8| !first.is_ascii() || is_one_of(first, b" \t,;\"#\x1b");
        let is_comment = || row.trim_ascii_start().starts_with(b"#");
        // In a table, `#` may start a cell.
        let is_skipped = row.first().is_none_or(may_be_empty)
            && Fields::of(row).is_ok_and(|fields| fields.count == 0)
            && (self.layout.table.is_none() || !row.contains(&b'#') || self.is_one_column);
        if is_skipped && is_comment() {
            // Blank lines above a comment are layout: no spreadsheet wrote them.
            self.blanks = 0..0;
        } else if is_skipped && self.is_one_column && self.has_rows && row.trim_ascii().is_empty() {
            let start = if self.blanks.end == number { self.blanks.start } else { number };
            self.blanks = start..number + 1;
        }
        is_skipped
    }

    fn watch_for_point(&mut self, number: u64, row: &[u8]) -> Form {
        let scalars = self.columns.scalars();
        let is_one_field = memchr::memchr3(b' ', b',', b';', row).is_none()
            && memchr::memchr2(b'\t', b':', row).is_none();
        if scalars == 1 && is_one_field {
            return Form::Text;
        }
        match Fields::of(row) {
            Ok(fields) if fields.count > scalars => {
                self.layout.first_point = Some((number, fields.count));
                if let Some(earlier) = self.first_empty_point {
                    return Form::Bad(Fault::AfterEmptyPoint(earlier));
                }
            }
            Ok(fields) if fields.count == 1 && fields.ends_empty => {
                self.first_empty_point.get_or_insert(number);
            }
            _ => {}
        }
        Form::Text
    }
}
