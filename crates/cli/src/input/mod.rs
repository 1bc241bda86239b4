//! From a file as editors, spreadsheets and other tools save it, to scalars and checked points.
//!
//! One thread cuts the input up. `source` turns bytes into UTF-8, and `lines` cuts that into
//! lines. `records` makes a record of each line, row, key or item of a list, once `head` has found
//! where the data starts, and `batches` groups the records. The workers then run `terms` on each
//! batch: `syntax` brings every form of record to `fields`, and the points are read in one call.

mod batch;
mod batches;
mod cells;
mod columns;
mod diagnosis;
mod fault;
mod fields;
mod gaps;
mod head;
mod header;
mod json;
mod keys;
mod lines;
mod marks;
mod notation;
mod records;
mod scalar_file;
mod shape;
mod source;
mod syntax;
mod terms;
mod tidy;
mod titles;

pub use batch::{Batch, Form, Record, Size};
pub use batches::Batches;
pub use cells::Cells;
pub use columns::{ColumnOptions, Columns, Names};
pub use fault::Fault;
pub use marks::{is_binary, is_one_of};
pub use notation::Notation;
pub use scalar_file::read_scalar;
pub use source::Source;
pub use syntax::Syntax;
pub use terms::{Reader, Slot, Terms};
