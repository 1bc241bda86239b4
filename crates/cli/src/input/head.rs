//! The lines above the data: titles, and a header.

use std::ops::Range;
use std::sync::Arc;

use super::batch::{Batch, Form, Layout};
use super::cells::Cells;
use super::columns::{Columns, Names, Table};
use super::diagnosis;
use super::fault::Fault;
use super::fields::{AMBIGUOUS_LENGTH, Fields};
use super::gaps::Gaps;
use super::header::{self, Found, Header};
use super::keys::KeyFault;
use super::lines::MAX_LINE_BYTES;
use super::titles::{self, Kind};
use crate::redact;
use crate::wiped::Wiped;

/// Why a file is refused whole.
pub struct Refusal {
    /// The numbers of the first and the last line that it is about.
    pub lines: (u64, u64),
    pub cause: String,
}

impl Refusal {
    pub fn at(number: u64, cause: impl ToString) -> Self {
        Self { lines: (number, number), cause: cause.to_string() }
    }
}

/// What a line of the head turns out to be.
pub enum Step {
    Skipped,
    /// The header with the wanted names. The data starts below it.
    Header(Gaps),
    /// The first line of data.
    Data(Gaps),
}

/// The title that is most likely the header.
struct Candidate {
    number: u64,
    line: Wiped<Vec<u8>>,
    is_known: bool,
}

pub struct Head {
    columns: Columns,
    names: Names,
    /// The numbers of the first and the last title.
    pub titles: Option<(u64, u64)>,
    candidate: Option<Candidate>,
    /// The line that came nearest to the wanted names, and the indexes of those that it lacks.
    nearest: Option<(u64, Vec<usize>)>,
    /// A line that has the wanted names between spaces, and so may be a title that mentions them.
    spaced: Option<(u64, Wiped<Vec<u8>>, Table)>,
    /// The lines `""` since the last title.
    empty_rows: Range<u64>,
}

impl Head {
    pub fn new(columns: Columns, names: Names) -> Self {
        Self {
            columns,
            names,
            titles: None,
            candidate: None,
            nearest: None,
            spaced: None,
            empty_rows: 0..0,
        }
    }

    pub fn needs_table(&self) -> bool {
        self.names.needs_table || !self.names.wanted.is_empty()
    }

    /// Takes the next line. A table's header goes into `batch`.
    pub fn take(&mut self, number: u64, line: &[u8], batch: &mut Batch) -> Result<Step, Refusal> {
        let kind = if header::is_numbered(line) { Kind::Title } else { titles::classify(line) };
        if kind == Kind::Binary {
            return Err(Refusal::at(number, diagnosis::diagnose(line, Fault::Binary)));
        } else if line.len() > MAX_LINE_BYTES && (kind != Kind::Data || self.needs_table()) {
            return Err(Refusal::at(number, Fault::TooLong));
        }
        match kind {
            Kind::Blank => return Ok(Step::Skipped),
            Kind::Empty => {
                let start = if self.empty_rows.is_empty() { number } else { self.empty_rows.start };
                self.empty_rows = start..number + 1;
                return Ok(Step::Skipped);
            }
            _ if !self.names.wanted.is_empty() => {
                if let Some(step) = self.search(number, line, kind, batch)? {
                    return Ok(step);
                }
            }
            Kind::Title if self.consider(number, line) => {}
            _ => {
                let gaps = self.by_position(number, line, batch)?;
                return Ok(Step::Data(gaps.after_empty_rows(self.empty_rows.clone())));
            }
        }
        self.empty_rows = 0..0;
        self.titles.get_or_insert((number, number)).1 = number;
        Ok(Step::Skipped)
    }

    /// Looks for the wanted names in `line`. It gives up at a line that holds a long number.
    fn search(
        &mut self,
        number: u64,
        line: &[u8],
        kind: Kind,
        batch: &mut Batch,
    ) -> Result<Option<Step>, Refusal> {
        let is_row = |(_, _, table): &(_, _, Table)| {
            let mut cells = Cells::new(table.delimiter);
            kind == Kind::Data || !cells.read(line) || cells.count() == table.width
        };
        if let Some((number, header, table)) = self.spaced.take().filter(is_row) {
            return Ok(Some(Step::Data(self.under(number, &header, table, batch))));
        } else if line.windows(32).any(|run| run.iter().all(u8::is_ascii_hexdigit)) {
            return Err(self.no_column(number));
        }
        match Header::find(line, &self.names.wanted) {
            Ok(Found::Table(table)) if table.delimiter == b' ' => {
                self.spaced = Some((number, Wiped(line.to_vec()), table));
            }
            Ok(Found::Table(table)) => {
                return Ok(Some(Step::Header(self.under(number, line, table, batch))));
            }
            Ok(Found::Twice(index)) => {
                let cause = format!("two columns are named {}", self.name(index));
                return Err(Refusal::at(number, cause));
            }
            Err(lacking) => {
                if self.nearest.as_ref().is_none_or(|(_, least)| lacking.len() <= least.len()) {
                    self.nearest = Some((number, lacking));
                }
            }
        }
        Ok(None)
    }

    /// Starts the table whose header is line `number`.
    fn under(&self, number: u64, header: &[u8], table: Table, batch: &mut Batch) -> Gaps {
        batch.push(number, Form::Header, header);
        let is_one_column = table.width == 1;
        let layout = Layout { table: Some(Arc::new(table)), first_point: None };
        Gaps::new(self.columns, layout, is_one_column)
    }

    fn no_column(&self, number: u64) -> Refusal {
        let (number, index) = self.nearest.as_ref().map_or((number, 0), |it| (it.0, it.1[0]));
        Refusal::at(number, format!("no header has a column named {}", self.name(index)))
    }

    /// A short name such as `d` is no misplaced secret.
    fn name(&self, index: usize) -> String {
        match &self.names.wanted[index] {
            name if name.len() > 4 && redact::is_number(name) => redact::HIDDEN.into(),
            name => format!("`{name}`"),
        }
    }

    /// The header is the last title, unless an earlier one has known names and it has none.
    /// Returns false for the line right below such a header: it is a row, if it is not one of units.
    fn consider(&mut self, number: u64, line: &[u8]) -> bool {
        let header = Header::of(line);
        let is_known = header.is_known();
        match self.candidate.as_ref().filter(|earlier| earlier.is_known && !is_known) {
            Some(known) => {
                known.number + 1 < number || header.is_units() || self.columns == Columns::Scalar
            }
            None => {
                self.candidate = Some(Candidate { number, line: Wiped(line.to_vec()), is_known });
                true
            }
        }
    }

    /// Checks the header against the positions, at the first line of data.
    fn by_position(&self, number: u64, row: &[u8], batch: &mut Batch) -> Result<Gaps, Refusal> {
        let no_header = || match self.names.needs_table {
            true => Err(Refusal::at(number, "--keep-columns needs a header above the data")),
            false => Ok(Gaps::new(self.columns, Layout::default(), false)),
        };
        let Some(candidate) = &self.candidate else { return no_header() };
        let mut header = Header::of(&candidate.line);
        let fields = Fields::of(row).ok();
        let is_one_cell = fields.as_ref().is_none_or(|fields| fields.count == 1)
            || row.starts_with(b"\"") && memchr::memchr_iter(b'"', row).count() == 2;
        let is_apart = candidate.number + 1 < number;
        let has_index = !is_apart
            && fields.as_ref().is_some_and(|row| header::has_spaced_index(&candidate.line, row));
        // A short number alone is a scalar, whatever words a title above it happens to have.
        let is_short = |row: &Fields| row.count == 1 && row.as_str().len() < AMBIGUOUS_LENGTH;
        let is_title = header.is_phrase() && (is_apart || !is_one_cell)
            || !candidate.is_known
                && !self.names.needs_table
                && (header.is_phrase() || header.width() > 1 && is_apart)
                && fields.as_ref().is_some_and(is_short);
        if is_title && !has_index {
            return no_header();
        } else if row.starts_with(b"\t") {
            header.drop_indent();
        }
        let spaced = (has_index && self.columns != Columns::Scalar).then_some(header::HAS_INDEX);
        if let Some(cause) = spaced.or_else(|| header.contradiction(self.columns)) {
            let options = match self.columns {
                Columns::Terms => "--scalar-column and --point-column, or pass --scalar-file",
                _ => "--point-column; in mul, --scalar-column takes the place of --scalar-file",
            };
            let cause = format!("the header {cause}; name the columns with {options}");
            return Err(Refusal::at(candidate.number, cause));
        }
        let width = header.width();
        let has_point = width > usize::from(self.columns == Columns::Terms);
        let first_point = has_point.then_some((candidate.number, width));
        let table = self.names.needs_table.then(|| Arc::new(header.positional_table()));
        if table.is_some() {
            batch.push(candidate.number, Form::Header, &candidate.line);
        }
        let is_one_column = width == 1 && (candidate.is_known || is_one_cell && !is_apart);
        Ok(Gaps::new(self.columns, Layout { table, first_point }, is_one_column))
    }

    /// Refuses an input that has ended with titles alone.
    pub fn finish(&self, has_key_text: bool) -> Result<(), Refusal> {
        if !self.empty_rows.is_empty() {
            return Err(Refusal::at(self.empty_rows.start, Fault::EmptyRow));
        }
        let Some(lines) = self.titles else { return Ok(()) };
        Err(match has_key_text {
            _ if !self.names.wanted.is_empty() && self.spaced.is_none() => self.no_column(lines.1),
            true => Refusal { lines, cause: KeyFault::OpenSslText.to_string() },
            false => {
                Refusal { lines, cause: "text, but no data: no line starts with a number".into() }
            }
        })
    }
}
