//! A batch of input records, which one thread parses and multiplies.

use std::sync::Arc;

use super::columns::Table;
use super::fault::Fault;
use crate::wiped::Wiped;

/// The first batches have this many records, so that a short file still reaches every thread.
const FIRST_LINES: usize = 64;

/// When a batch is full.
#[derive(Clone, Copy)]
pub struct Size {
    pub lines: usize,
    pub bytes: usize,
    /// How many share the batches.
    pub threads: usize,
}

impl Size {
    pub const SMALL: Self = Self { lines: FIRST_LINES, bytes: 4096, threads: 1 };
}

/// How a record is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A line, a table's row or an item of a list.
    Text,
    /// A table's header, which has no result.
    Header,
    Pem,
    Der,
    /// A JSON object.
    Jwk,
    /// The lines around it show that it is bad.
    Bad(Fault),
}

/// A piece of the input that gives one result, unless it is a comment or the like.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// That of its first line.
    pub number: u64,
    pub form: Form,
    pub text: &'a [u8],
}

/// What the start of the input says about its rows.
#[derive(Clone, Default)]
pub struct Layout {
    /// It is there if cells are picked or kept. Otherwise fields count by position.
    pub table: Option<Arc<Table>>,
    /// The header or the first line with a point: its number, and how many fields it has.
    pub first_point: Option<(u64, usize)>,
}

/// Consecutive records of the input.
pub struct Batch {
    pub layout: Layout,
    size: Size,
    text: Wiped<Vec<u8>>,
    /// Each record's number, form and end.
    records: Vec<(u64, Form, usize)>,
    is_oversized: bool,
}

impl Batch {
    /// An empty batch, which follows `earlier` records.
    pub(super) fn new(size: Size, earlier: usize) -> Self {
        // A small share of what came before it, since the last batch keeps only one thread busy.
        let lines = (earlier / (4 * size.threads)).max(FIRST_LINES).min(size.lines);
        let (layout, text, records) = Default::default();
        Self { layout, size: Size { lines, ..size }, text, records, is_oversized: false }
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        self.records.iter().scan(0, |start, &(number, form, end)| {
            Some(Record { number, form, text: &self.text[std::mem::replace(start, end)..end] })
        })
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether one of its records alone has more bytes than a batch should.
    pub fn is_oversized(&self) -> bool {
        self.is_oversized
    }

    pub(super) fn push(&mut self, number: u64, form: Form, text: &[u8]) {
        self.text.append(text);
        self.records.push((number, form, self.text.len()));
        self.is_oversized |= text.len() > self.size.bytes;
    }

    pub(super) fn is_full(&self) -> bool {
        self.len() >= self.size.lines || self.text.len() >= self.size.bytes
    }
}
