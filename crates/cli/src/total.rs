//! Prints one sum of all lines of a file.

use std::path::Path;

use endomul::{Curve, Point};

use crate::failure::Result;
use crate::format::{Printer, Text};
use crate::input::{Batch, Batches, Names, Reader, Source, Terms};
use crate::output::Output;
use crate::pipeline::Pipeline;
use crate::stream::{self, Stream};

/// A run that ends in one point.
pub struct Total {
    pub curve: Curve,
    pub reader: Reader,
    pub names: Names,
    pub printer: Printer,
    pub threads: usize,
    pub output: Output,
    pub keep_going: bool,
}

impl Total {
    /// Adds the terms of each batch to `sum`, and prints what `finish` makes of it. Both calls may
    /// spread over the threads. It never prints a sum that lacks a line.
    pub fn run<S: Send>(
        self,
        input: &Path,
        mut sum: S,
        add: impl Fn(&mut S, Terms) -> Result + Sync,
        finish: impl FnOnce(S) -> Point + Send,
    ) -> Result {
        let Self { curve, reader, names, printer, threads, mut output, keep_going } = self;
        let (pipeline, source) = (Pipeline::new(threads)?, Source::open(input)?);
        let mut stream = Stream::new(&source, keep_going);
        let batches =
            Batches::new(source, stream::batch_size(curve, threads), reader.syntax, names);
        let read = move |batch: &Batch| {
            let terms = reader.terms(batch);
            let faults =
                terms.lines.iter().filter_map(|&(number, slot)| Some((number, slot.err()?)));
            let faults = faults.collect();
            (terms, faults)
        };
        let take = |stream: &Stream, terms| match stream.bad_lines {
            0 => pipeline.install(|| add(&mut sum, terms)),
            _ => Ok(()),
        };
        let outcome = stream.run(&pipeline, batches, read, take).and_then(|()| {
            if stream.bad_lines > 0 {
                stream.progress.finish_and_clear();
                // There is no result, so a file does not appear.
                return output.write("error\n");
            }
            let mut text = Text::default();
            text.push_point(&pipeline.install(|| finish(sum)), &printer)?;
            stream.progress.finish_and_clear();
            output.write(text.as_bytes())?;
            output.finish()
        });
        stream.close(outcome)
    }
}
