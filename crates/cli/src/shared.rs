//! The parts of the command that the Python package reuses. This is not a stable interface.

use std::fs::File;

use endomul::Codec;
use endomul_params::analysis;

use crate::commands::analyze;
use crate::failure::Failure;
use crate::input::{Batch, Batches, Columns, Names, Notation, Size, Source, Syntax};
use crate::lookup;
pub use crate::lookup::is_path;

/// Why `name` finds no shipped curve, and which one may be meant.
pub fn advice_on_curve(name: &str) -> String {
    match lookup::curve(name) {
        Err(Failure::Usage(why)) => why,
        _ => "no shipped curve has this name".into(),
    }
}

/// What `endomul analyze --json` prints for the text of a curve file.
pub fn analysis_json(source: &str, eigenvalue: Option<&str>) -> Result<String, String> {
    let eigenvalue = eigenvalue.map(analyze::eigenvalue).transpose();
    let eigenvalue = eigenvalue.or(Err("the eigenvalue is not a number"))?;
    let analysis = analysis::analyze(source, eigenvalue.as_ref()).map_err(|why| why.to_string())?;
    Ok(analyze::object(&analysis).to_string())
}

/// A line's number, and its point as `Codec::parse` takes it or else why there is none.
pub type PointLine = (u64, Result<String, String>);

/// Reads a file of points a batch at a time, without its titles and comments. An error is the
/// message of a file that is refused whole.
pub fn point_lines_for(
    codec: Codec,
    name: String,
    file: File,
) -> impl Iterator<Item = Result<Vec<PointLine>, String>> + Send {
    let syntax = Syntax::new(codec, Notation::default(), Columns::Points);
    let lines = move |batch: Batch| {
        let rows = syntax.rows(&batch);
        let lines = rows.map(|(record, row)| match row {
            Ok(fields) => (record.number, Ok(fields.as_str().to_owned())),
            Err(fault) => (record.number, Err(fault.to_string())),
        });
        lines.collect()
    };
    let size = Size { lines: 1 << 16, bytes: 16 << 20, threads: 1 };
    let batches =
        Batches::new(Source::silent(name, Box::new(file)), size, syntax, Names::default());
    batches.map(move |batch| batch.map(lines).map_err(Failure::into_message))
}
