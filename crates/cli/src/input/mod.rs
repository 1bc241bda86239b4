//! From a file as editors and spreadsheets save it, to scalars and checked points.
//!
//! `source` turns bytes into UTF-8, `lines` cuts that into lines, and `batches` drops the titles
//! and groups the rest, all on one thread. The workers then run `fields` and `values` on each line.

mod batches;
mod fault;
mod fields;
mod lines;
mod source;
mod values;

pub use batches::{Batch, Batches};
pub use fault::Fault;
pub use source::Source;
pub use values::{Notation, Term};
