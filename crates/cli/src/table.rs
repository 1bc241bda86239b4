//! Aligned tables for people.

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
    let titles = columns.map(|(Column::Left(title) | Column::Right(title))| title.to_owned());
    let rows: Vec<_> = [titles].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: [String; N] = std::array::from_fn(|i| match columns[i] {
            Column::Left(_) => format!("{:<1$}", row[i], widths[i]),
            Column::Right(_) => format!("{:>1$}", row[i], widths[i]),
        });
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
