//! Reads the input, and groups its records into jobs.

use std::io::Read;

use indicatif::ProgressBar;

use super::batch::{Batch, Layout, Size};
use super::columns::Names;
use super::head::Refusal;
use super::lines::Lines;
use super::records::Records;
use super::source::{Readiness, Source};
use super::syntax::Syntax;
use crate::failure::{self, Failure, Result};

/// A read this long comes from a program that writes in blocks, and its next block is worth
/// `PATIENCE_MS`. One that sends a line and waits is never kept waiting.
const BLOCK_BYTES: usize = 4096;
const PATIENCE_MS: u8 = 1;

/// The lines of an open input.
pub type Input = Lines<Box<dyn Read + Send>>;

/// Cuts an input into records.
pub trait Cutter: Send {
    /// Adds records to `batch` until it is full, or `lines` must be filled.
    fn take_buffered(
        &mut self,
        lines: &mut Input,
        batch: &mut Batch,
    ) -> std::result::Result<(), Refusal>;

    /// Ends the input.
    fn finish(&mut self, batch: &mut Batch) -> std::result::Result<(), Refusal>;

    /// What is known of the rows so far.
    fn layout(&self) -> Layout;

    /// The first and the last title, once, when the data has started.
    fn take_skipped(&mut self) -> Option<(u64, u64)>;
}

/// The input from its first data line on. A batch ends early rather than wait for more lines.
pub struct Batches {
    name: String,
    progress: ProgressBar,
    takes_notes: bool,
    lines: Input,
    is_ready: Readiness,
    records: Box<dyn Cutter>,
    size: Size,
    /// How many records the batches so far had.
    count: usize,
    /// It is given after the lines that came before it.
    failure: Option<Failure>,
    is_over: bool,
}

impl Batches {
    pub fn new(source: Source, size: Size, syntax: Syntax, names: Names) -> Self {
        Self::cut_by(source, size, Box::new(Records::new(syntax, names)))
    }

    pub fn cut_by(source: Source, size: Size, records: Box<dyn Cutter>) -> Self {
        let Source { name, progress, takes_notes, text, is_ready, .. } = source;
        Self {
            name,
            progress,
            takes_notes,
            lines: Lines::new(text),
            is_ready,
            records,
            size,
            count: 0,
            failure: None,
            is_over: false,
        }
    }

    /// Leaves `batch` empty only at the end of the input.
    fn read(&mut self, batch: &mut Batch) -> Result {
        loop {
            let taken = self.records.take_buffered(&mut self.lines, batch);
            self.note_titles();
            taken.map_err(|refusal| self.refuse(refusal))?;
            let patience = if self.lines.last_read < BLOCK_BYTES { 0 } else { PATIENCE_MS };
            if batch.is_full() || batch.len() > 0 && !(self.is_ready)(patience) {
                return Ok(());
            } else if !self.lines.fill().map_err(|e| failure::cannot_read(&self.name, &e))? {
                self.is_over = true;
                return self.records.finish(batch).map_err(|refusal| self.refuse(refusal));
            }
        }
    }

    fn note_titles(&mut self) {
        if let Some(titles) = self.records.take_skipped().filter(|_| self.takes_notes) {
            let note = format!("{}, {}: skipped as a title or header", self.name, span(titles));
            self.progress.suspend(|| failure::say("note", note));
        }
    }

    fn refuse(&self, Refusal { lines, cause }: Refusal) -> Failure {
        Failure::Input(format!("{}, {}: {cause}", self.name, span(lines)))
    }
}

fn span((first, last): (u64, u64)) -> String {
    if first == last { format!("line {first}") } else { format!("lines {first} to {last}") }
}

impl Iterator for Batches {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = Batch::new(self.size, self.count);
        if !self.is_over {
            self.failure = self.read(&mut batch).err();
            self.is_over |= self.failure.is_some();
        }
        self.count = self.count.saturating_add(batch.len());
        batch.layout = self.records.layout();
        if batch.len() > 0 { Some(Ok(batch)) } else { self.failure.take().map(Err) }
    }
}
