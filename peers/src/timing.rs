//! The timing rule, which `endomul bench` and `gnark/timing.go` follow too.

use std::time::{Duration, Instant};

use crate::job::Job;

const BATCH_NS: f64 = 1e6;

/// Returns the nanoseconds per call in the fastest of the 1 ms batches that fit in `duration`.
///
/// Other load only ever adds time, so the minimum is the figure that repeats.
pub fn fastest(job: &mut dyn Job, duration: Duration) -> f64 {
    let start = Instant::now();
    // These calls only size the batches: alone, an easy scalar could set the minimum.
    let estimate = (0..8).map(|_| batch(job, 1)).fold(f64::INFINITY, f64::min);
    let count = (BATCH_NS / estimate).ceil() as u32;
    let mut best = batch(job, count);
    while start.elapsed() < duration {
        best = best.min(batch(job, count));
    }
    best
}

fn batch(job: &mut dyn Job, count: u32) -> f64 {
    let start = Instant::now();
    job.run(count);
    start.elapsed().as_nanos() as f64 / f64::from(count)
}
