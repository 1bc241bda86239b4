//! Prints a result for each line of a file.

use clap::Args;
use endomul::{Curve, Point};

use crate::failure::Result;
use crate::format::{Printer, Text};
use crate::input::{Batch, Batches, Cutter, Fault, Source};
use crate::kept::KeptColumns;
use crate::output::Output;
use crate::pipeline::Pipeline;
use crate::stream::{self, Faults, Stream};

#[derive(Args, Clone, Copy)]
pub struct LineOptions {
    /// Print CSV: the input's header and cells, then a last column `result`
    #[arg(long)]
    pub keep_columns: bool,
    /// Print `error` for a bad line and go on; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
}

/// Takes each line's number and result, in order. Returns whether to go on.
pub type Print<'a> = &'a mut dyn FnMut(u64, std::result::Result<&Point, Fault>) -> bool;

/// A run over the lines of a file.
pub struct Results {
    pub options: LineOptions,
    pub curve: Curve,
    pub printer: Printer,
    pub threads: usize,
    pub output: Output,
}

impl Results {
    /// Runs `work` on each batch of `source`, on the threads, and prints what it gives.
    pub fn run(
        self,
        source: Source,
        cutter: impl Cutter + 'static,
        work: impl Fn(&Batch, Print<'_>) + Send + Sync + 'static,
    ) -> Result {
        self.stream(source, Box::new(cutter), Box::new(work))
    }

    fn stream(self, source: Source, cutter: Box<dyn Cutter>, work: Box<Work>) -> Result {
        let Self { options, curve, printer, threads, mut output } = self;
        let pipeline = Pipeline::new(threads)?;
        let mut stream = Stream::new(&source, options.keep_going);
        let batches = Batches::cut_by(source, stream::batch_size(curve, threads), cutter);
        let shares_screen = output.is_terminal();
        let write = |stream: &Stream, text: Text| {
            let mut write = || output.write(text.as_bytes());
            if shares_screen { stream.progress.suspend(write) } else { write() }
        };
        let print = move |batch: &Batch| options.print(batch, &printer, &work);
        let outcome = stream.run(&pipeline, batches, print, write);
        stream.close(outcome.and_then(|()| output.finish()))
    }
}

type Work = dyn Fn(&Batch, Print<'_>) + Send + Sync;

impl LineOptions {
    fn print(self, batch: &Batch, printer: &Printer, work: &Work) -> (Text, Faults) {
        let (mut text, mut faults) = (Text::default(), Faults::new());
        let mut kept = self.keep_columns.then(|| KeptColumns::of(batch)).flatten();
        work(batch, &mut |number, result| {
            if let Err(fault) = result.and_then(|point| text.push_point(point, printer)) {
                faults.push((number, fault));
                if !self.keep_going {
                    return false;
                }
                text.push(b"error\n");
            }
            if let Some(kept) = &mut kept {
                kept.push_row(text.as_bytes());
                text.clear();
            }
            true
        });
        (kept.map_or(text, KeptColumns::into_text), faults)
    }
}

/// Prints each of `lines`, of which the good ones have the point that `find` gives.
pub fn print_all<S: Copy>(
    lines: &[(u64, std::result::Result<S, Fault>)],
    find: impl Fn(S) -> Option<Point>,
    print: Print<'_>,
) {
    lines.iter().all(|&(number, slot)| match slot {
        Ok(slot) => print(number, Ok(find(slot).as_ref().expect("each slot has a result"))),
        Err(fault) => print(number, Err(fault)),
    });
}
