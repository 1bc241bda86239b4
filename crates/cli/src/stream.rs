//! Runs the batches of a file through the threads, and reports its bad lines.

use std::sync::Arc;

use endomul::{Curve, Format, Scalar};
use indicatif::ProgressBar;

use crate::failure::{self, Failure, Result};
use crate::input::{Batch, Batches, Fault, Size, Source};
use crate::pipeline::Pipeline;

/// What the threads together may spend on scalars, points and results, and on a batch each of text.
const WORKING_BYTES: usize = 24 << 20;
const TEXT_BYTES: usize = 4 << 20;

/// Bad lines, by rising number.
pub type Faults = Vec<(u64, Fault)>;

/// The state of a run, which lasts until its exit status is known.
pub struct Stream {
    name: String,
    pub progress: ProgressBar,
    keep_going: bool,
    pub bad_lines: u64,
}

enum Job<T> {
    Open(Batch),
    Done(Result<T>),
}

impl Stream {
    pub fn new(source: &Source, keep_going: bool) -> Self {
        let (name, progress) = (source.name.clone(), source.progress.clone());
        Self { name, progress, keep_going, bad_lines: 0 }
    }

    /// Hands what `work` makes of each batch to `consume`, and then reports the batch's faults,
    /// which `bad_lines` already counts.
    pub fn run<T: Send + 'static>(
        &mut self,
        pipeline: &Pipeline,
        batches: Batches,
        work: impl Fn(&Batch) -> (T, Faults) + Send + Sync + 'static,
        mut consume: impl FnMut(&Self, T) -> Result,
    ) -> Result {
        let work = Arc::new(work);
        let at_once = Arc::clone(&work);
        let jobs = batches.map(move |batch| match batch {
            Ok(batch) if !batch.is_oversized() => Job::Open(batch),
            // The reading thread does this one, or each thread could come to hold huge lines.
            other => Job::Done(other.map(|batch| at_once(&batch))),
        });
        let finish = move |job| match job {
            Job::Open(batch) => Ok(work(&batch)),
            Job::Done(done) => done,
        };
        pipeline.run(jobs, finish, |done| {
            let (value, faults) = done?;
            self.bad_lines += faults.len() as u64;
            let consumed = consume(self, value);
            self.report(&faults).and(consumed)
        })
    }

    fn report(&self, faults: &[(u64, Fault)]) -> Result {
        let mut messages = faults.iter().map(|&(number, fault)| fault.at(&self.name, number));
        if !self.keep_going {
            return messages.next().map_or(Ok(()), |first| Err(Failure::Input(first)));
        } else if !faults.is_empty() {
            self.progress.suspend(|| failure::say_all("error", messages));
        }
        Ok(())
    }

    /// Turns success into failure if lines were bad.
    pub fn close(self, outcome: Result) -> Result {
        self.progress.finish_and_clear();
        match (outcome, self.bad_lines) {
            (Ok(()) | Err(Failure::ClosedPipe), count @ 1..) => {
                let lines = if count == 1 { "line" } else { "lines" };
                Err(Failure::Input(format!("{}: {count} bad {lines}", self.name)))
            }
            (outcome, _) => outcome,
        }
    }
}

/// The size of batches that keeps the memory of a run the same on any curve and any thread count.
pub fn batch_size(curve: Curve, threads: usize) -> Size {
    // A line has a scalar, some bookkeeping, two points, and its share of the queued output.
    let line = size_of::<Scalar>() + 384 + 16 * point_bytes(curve);
    Size {
        // Longer batches gain little, and leave threads idle at the end of the file.
        lines: (WORKING_BYTES / threads / line).clamp(1, 4096),
        bytes: (TEXT_BYTES / threads).min(1 << 20),
        threads,
    }
}

/// About what a point takes in a list.
pub fn point_bytes(curve: Curve) -> usize {
    curve.generator().encode(Format::Uncompressed).len() + 8
}
