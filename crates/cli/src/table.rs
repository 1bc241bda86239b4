//! Aligned tables for people.

use std::io::Write;

use tabwriter::{Alignment, TabWriter};

const IN_MEMORY: &str = "a vector takes any bytes";

/// A column's title, and the side that its cells keep to.
#[derive(Clone, Copy)]
pub enum Column {
    Left(&'static str),
    Right(&'static str),
}

/// Returns the titles and the rows, a line each.
pub fn render<const N: usize>(
    columns: [Column; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    padded(columns, rows).iter().map(|row| format!("{}\n", row.join("  ").trim_end())).collect()
}

/// The same, in Markdown. No cell may hold a `|`.
pub fn markdown<const N: usize>(
    columns: [Column; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rules = columns.map(|column| if let Column::Left(_) = column { ":--" } else { "--:" });
    let rows = padded(columns, [rules.map(String::from)].into_iter().chain(rows));
    rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
}

/// The titles and the rows, with the cells of each column equally wide.
fn padded<const N: usize>(
    columns: [Column; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<[String; N]> {
    let titles = columns.map(|(Column::Left(title) | Column::Right(title))| title.to_owned());
    let mut rows: Vec<_> = [titles].into_iter().chain(rows).collect();
    // A writer has one alignment, so each column gets its own.
    for (i, column) in columns.into_iter().enumerate() {
        let side = if let Column::Left(_) = column { Alignment::Left } else { Alignment::Right };
        let mut writer = TabWriter::new(Vec::new()).minwidth(0).padding(0).alignment(side);
        rows.iter().try_for_each(|row| writeln!(writer, "{}\t", row[i])).expect(IN_MEMORY);
        let cells = writer.into_inner().expect(IN_MEMORY);
        for (row, cell) in rows.iter_mut().zip(String::from_utf8_lossy(&cells).lines()) {
            row[i] = cell.into();
        }
    }
    rows
}
