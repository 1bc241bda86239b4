//! Skips the titles above the data, and groups the other lines into jobs.

use std::io::Read;

use indicatif::ProgressBar;
use zeroize::Zeroizing;

use super::fault::Fault;
use super::fields::{self, Kind};
use super::lines::Lines;
use super::source::{self, READ_BYTES, Source};
use crate::failure::{self, Failure, Result};

/// A millisecond or more of work, which hides the cost of passing it between threads.
const BATCH_LINES: usize = 128;

/// Consecutive lines of the input.
#[derive(Default)]
pub struct Batch {
    first: u64,
    text: Zeroizing<Vec<u8>>,
    ends: Vec<usize>,
}

impl Batch {
    /// Each line, with its number.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let starts = [&0].into_iter().chain(&self.ends);
        (self.first..).zip(starts.zip(&self.ends).map(|(&start, &end)| &self.text[start..end]))
    }

    fn push(&mut self, number: u64, line: &[u8]) {
        if self.ends.is_empty() {
            // All lines but the first come from one read. Growing would leave an unwiped copy.
            self.text.reserve_exact(line.len() + READ_BYTES);
            self.first = number;
        }
        self.text.extend_from_slice(line);
        self.ends.push(self.text.len());
    }
}

/// The input from its first data line on. A batch never waits for more lines to arrive.
pub struct Batches {
    name: String,
    progress: ProgressBar,
    lines: Lines<Box<dyn Read + Send>>,
    number: u64,
    /// The numbers of the first and the last title line.
    titles: Option<(u64, u64)>,
    in_data: bool,
    failed: bool,
}

impl Batches {
    pub fn new(Source { name, progress, text }: Source) -> Self {
        let lines = Lines::new(text);
        Self { name, progress, lines, number: 0, titles: None, in_data: false, failed: false }
    }

    fn read(&mut self) -> Result<Option<Batch>> {
        loop {
            let batch = self.take_buffered()?;
            if !batch.ends.is_empty() {
                return Ok(Some(batch));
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
            _ => Ok(None),
        }
    }

    fn take_buffered(&mut self) -> Result<Batch> {
        let mut batch = Batch::default();
        while batch.ends.len() < BATCH_LINES
            && let Some(line) = self.lines.next_buffered()
        {
            self.number += 1;
            let number = self.number;
            match if self.in_data { Kind::Data } else { fields::classify(line) } {
                Kind::Blank => {}
                Kind::Binary => return Err(Failure::Input(Fault::Binary.at(&self.name, number))),
                Kind::Title => self.titles.get_or_insert((number, number)).1 = number,
                Kind::Data => {
                    batch.push(number, line);
                    self.enter_data();
                }
            }
        }
        Ok(batch)
    }

    fn enter_data(&mut self) {
        if !std::mem::replace(&mut self.in_data, true)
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
        if self.failed {
            return None;
        }
        self.read().inspect_err(|_| self.failed = true).transpose()
    }
}
