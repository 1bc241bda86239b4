//! Skips the titles above the data, and groups the other lines into jobs.

use std::io::Read;

use indicatif::ProgressBar;

use super::fault::Fault;
use super::fields::{self, Kind};
use super::lines::Lines;
use super::source::{self, Readiness, Source};
use crate::failure::{self, Failure, Result};
use crate::wiped::Wiped;

/// The first batches have this many lines, so that a short file still reaches every thread.
const FIRST_LINES: usize = 64;

/// A read this long comes from a program that writes in blocks, and its next block is worth
/// `PATIENCE_MS`. One that sends a line and waits is never kept waiting.
const BLOCK_BYTES: usize = 4096;
const PATIENCE_MS: u8 = 1;

/// When a batch is full.
#[derive(Clone, Copy)]
pub struct Size {
    pub lines: usize,
    pub bytes: usize,
    /// How many share the batches.
    pub threads: usize,
}

impl Size {
    pub const SMALL: Self = Self { lines: FIRST_LINES, bytes: BLOCK_BYTES, threads: 1 };
}

/// Consecutive lines of the input.
#[derive(Default)]
pub struct Batch {
    first: u64,
    text: Wiped<Vec<u8>>,
    ends: Vec<usize>,
    is_oversized: bool,
}

impl Batch {
    /// Each line, with its number.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let starts = [&0].into_iter().chain(&self.ends);
        (self.first..).zip(starts.zip(&self.ends).map(|(&start, &end)| &self.text[start..end]))
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether one of its lines alone has more bytes than a batch should.
    pub fn is_oversized(&self) -> bool {
        self.is_oversized
    }

    fn push(&mut self, number: u64, line: &[u8], size: Size) {
        if self.ends.is_empty() {
            self.first = number;
        }
        self.text.append(line);
        self.ends.push(self.text.len());
        self.is_oversized |= line.len() > size.bytes;
    }

    fn is_full(&self, size: Size) -> bool {
        // A small share of what came before it, since the last batch keeps only one thread busy.
        let share = usize::try_from(self.first).unwrap_or(usize::MAX) / (4 * size.threads);
        self.len() >= share.max(FIRST_LINES).min(size.lines) || self.text.len() >= size.bytes
    }
}

/// The input from its first data line on. A batch ends early rather than wait for more lines.
pub struct Batches {
    name: String,
    progress: ProgressBar,
    takes_notes: bool,
    lines: Lines<Box<dyn Read + Send>>,
    is_ready: Readiness,
    size: Size,
    number: u64,
    /// The numbers of the first and the last title line.
    titles: Option<(u64, u64)>,
    in_data: bool,
    /// It is given after the lines that came before it.
    failure: Option<Failure>,
    failed: bool,
}

impl Batches {
    pub fn new(Source { name, progress, takes_notes, text, is_ready }: Source, size: Size) -> Self {
        Self {
            name,
            progress,
            takes_notes,
            lines: Lines::new(text),
            is_ready,
            size,
            number: 0,
            titles: None,
            in_data: false,
            failure: None,
            failed: false,
        }
    }

    /// Leaves `batch` empty only at the end of the input.
    fn read(&mut self, batch: &mut Batch) -> Result {
        loop {
            self.take_buffered(batch)?;
            let patience = if self.lines.last_read < BLOCK_BYTES { 0 } else { PATIENCE_MS };
            if batch.is_full(self.size) || batch.len() > 0 && !(self.is_ready)(patience) {
                return Ok(());
            } else if !self.lines.fill().map_err(|error| source::cannot_read(&self.name, &error))? {
                break;
            }
        }
        match self.titles {
            Some(titles) if !self.in_data => Err(Failure::Input(format!(
                "{}, {}: text, but no data: no line starts with a number",
                self.name,
                span(titles)
            ))),
            _ => Ok(()),
        }
    }

    fn take_buffered(&mut self, batch: &mut Batch) -> Result {
        while !batch.is_full(self.size)
            && let Some(line) = self.lines.next_buffered()
        {
            self.number += 1;
            let number = self.number;
            match if self.in_data { Kind::Data } else { fields::classify(line) } {
                Kind::Blank => {}
                Kind::Binary => return Err(Failure::Input(Fault::Binary.at(&self.name, number))),
                Kind::Title => self.titles.get_or_insert((number, number)).1 = number,
                Kind::Data => {
                    batch.push(number, line, self.size);
                    self.enter_data();
                }
            }
        }
        Ok(())
    }

    fn enter_data(&mut self) {
        if !std::mem::replace(&mut self.in_data, true)
            && self.takes_notes
            && let Some(titles) = self.titles
        {
            let note = format!("{}, {}: skipped as a title or header", self.name, span(titles));
            self.progress.suspend(|| failure::say("note", note));
        }
    }
}

fn span((first, last): (u64, u64)) -> String {
    if first == last { format!("line {first}") } else { format!("lines {first} to {last}") }
}

impl Iterator for Batches {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = Batch::default();
        if !self.failed {
            self.failure = self.read(&mut batch).err();
            self.failed = self.failure.is_some();
        }
        if batch.len() > 0 { Some(Ok(batch)) } else { self.failure.take().map(Err) }
    }
}
