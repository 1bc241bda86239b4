//! What a line holds, and which columns of a table hold it.

use clap::Args;

use super::cells::Cells;
use super::diagnosis;
use super::fault::Fault;
use super::fields::Fields;
use super::tidy::Brackets;
use crate::failure::{Failure, Result};

/// What a line holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Columns {
    /// `K` or `K POINT`.
    Terms,
    /// `POINT`.
    Points,
    /// `POINT POINT`.
    Pairs,
    /// `K`.
    Scalar,
}

impl Columns {
    /// How many scalars start a line.
    pub fn scalars(self) -> usize {
        usize::from(matches!(self, Self::Terms | Self::Scalar))
    }
}

#[derive(Args)]
pub struct PointColumns {
    /// Take the points from these columns of a table with a header, or their coordinates in order
    #[arg(long, value_name = "NAME[,NAME...]", value_delimiter = ',')]
    point_column: Vec<String>,
}

impl PointColumns {
    pub fn names(&self, needs_table: bool) -> Names {
        Names { wanted: self.point_column.clone(), needs_table }
    }
}

#[derive(Args)]
pub struct ColumnOptions {
    /// Take K from this column of a table with a header, and ignore the columns not named
    #[arg(long, value_name = "NAME")]
    scalar_column: Option<String>,
    /// Take the point from this column, or its coordinates in order from these
    #[arg(long, value_name = "NAME[,NAME...]", value_delimiter = ',')]
    point_column: Vec<String>,
}

/// The columns that the user asks for.
#[derive(Default)]
pub struct Names {
    /// The scalar's, if lines have one, and then the point's. Without any, columns count by position.
    pub wanted: Vec<String>,
    /// Whether the input must be a table even so.
    pub needs_table: bool,
}

impl ColumnOptions {
    pub fn names(&self, columns: Columns, needs_table: bool) -> Result<Names> {
        let wanted = Vec::from_iter(self.scalar_column.iter().chain(&self.point_column).cloned());
        Err(Failure::Usage(String::from(match (columns, &self.scalar_column) {
            (Columns::Terms, None) if !wanted.is_empty() => {
                "--point-column needs scalars: pass --scalar-column, or --scalar-file to mul"
            }
            (Columns::Points, Some(_)) => "--scalar-column and --scalar-file both give the scalar",
            _ => return Ok(Names { wanted, needs_table }),
        })))
    }
}

/// A table under a header.
pub struct Table {
    pub delimiter: u8,
    /// How many cells the header has.
    pub width: usize,
    /// Where the values are, in the order of a plain line's fields.
    pub wanted: Vec<usize>,
    /// Whether the user named them, or they count by position.
    pub is_named: bool,
    /// Whether the header has spaces around a name.
    pub is_padded: bool,
}

impl Table {
    /// Refuses a row whose cells have shifted, by a stray quote or delimiter or by an empty cell between spaces.
    pub fn require_aligned(&self, cells: &Cells) -> std::result::Result<(), Fault> {
        if cells.has_stray_quote(&self.wanted) {
            return Err(Fault::StrayQuote);
        }
        let is_ragged = cells.iter().skip(self.width).any(|cell| !cell.trim_ascii().is_empty())
            || self.delimiter == b' ' && cells.count() < self.width;
        if is_ragged { Err(Fault::Ragged) } else { Ok(()) }
    }

    /// The values of the row in `cells`.
    pub fn fields(&self, cells: &Cells, columns: Columns) -> std::result::Result<Fields, Fault> {
        self.require_aligned(cells)?;
        let scalars = usize::from(columns == Columns::Terms);
        let mut parts: Vec<Fields> = Vec::with_capacity(self.wanted.len());
        for &column in &self.wanted {
            let cell = cells.get(column).trim_ascii();
            let part = Fields::of(cell).map_err(|fault| diagnosis::diagnose(cell, fault))?;
            if part.count == 0 {
                // The identity leaves the columns of the other coordinates empty.
                match &parts[scalars.min(parts.len())..] {
                    [.., point] if point.as_str().eq_ignore_ascii_case("inf") => continue,
                    _ if cell.starts_with(b"####") => return Err(Fault::SpreadsheetError),
                    _ => return Err(Fault::EmptyField),
                }
            } else if parts.len() < scalars && part.brackets != Brackets::None {
                return Err(Fault::BracketedScalar);
            } else if parts.len() < scalars && part.count > 1 {
                return Err(diagnosis::diagnose(cell, Fault::Formatted));
            }
            parts.push(part);
        }
        // A named column for z sets the point apart as well as brackets do.
        let is_apart = parts.iter().any(|part| part.brackets != Brackets::None)
            || self.is_named && parts.iter().all(|part| part.count == 1);
        Ok(Fields::joined(&parts, if is_apart { Brackets::Later } else { Brackets::None }))
    }

    /// Whether the row in `cells` is a comment. One that reaches the values is data: `#12,…`.
    pub fn is_comment(&self, cells: &Cells, line: &[u8]) -> bool {
        let lacks_values = self.wanted.iter().any(|&column| column >= cells.count());
        line.trim_ascii_start().starts_with(b"#")
            && Fields::of(line).is_ok()
            && (cells.count() == 1 || self.delimiter == b' ' || lacks_values)
    }
}
