//! Reads scalars and checked points from files as editors, spreadsheets and other programs save
//! them.
//!
//! One thread cuts up the input. `source` turns bytes into UTF-8, and `lines` cuts that into lines.
//! `head` finds where the data starts. `records` then makes a record of each line, table row, key
//! or list item, and `batches` groups the records.
//!
//! Worker threads run `terms` on each batch. It splits each record into fields, with `syntax` and
//! `fields`, and then decodes all the points of the batch in one call.
//!
//! `messages` does both jobs for `hash`, whose lines are taken as they are.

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
pub mod keys;
mod lines;
mod marks;
mod messages;
mod notation;
mod pairs;
mod records;
mod scalar_file;
mod shape;
mod source;
mod syntax;
mod terms;
mod tidy;
mod titles;

pub use batch::{Batch, Form, Record, Size};
pub use batches::{Batches, Cutter};
pub use cells::Cells;
pub use columns::{ColumnOptions, Columns, Names, PointColumns};
pub use fault::Fault;
pub use marks::{is_binary, is_one_of};
pub use messages::{MessageLines, Messages};
pub use notation::Notation;
pub use records::Records;
pub use scalar_file::read_scalar;
pub use source::Source;
pub use syntax::Syntax;
pub use terms::{Reader, Slot, Terms};
