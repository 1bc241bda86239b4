//! The timing rule, which `endomul bench` and `gnark/timing.go` follow too.

use std::time::{Duration, Instant};

use crate::job::Job;

const BATCH_NS: f64 = 1e6;
/// A longer call seldom runs without being interrupted, so its CPU time counts.
const LONG_NS: f64 = 5e6;

/// Returns the least nanoseconds per result that turn up within `duration`.
///
/// Other load only ever adds time, so the minimum is the figure that repeats.
pub fn fastest(job: &mut dyn Job, duration: Duration) -> f64 {
    let start = Instant::now();
    let least = |job: &mut dyn Job, measure: &dyn Fn(&mut dyn Job) -> f64| {
        let mut best = measure(job);
        while start.elapsed() < duration {
            best = best.min(measure(job));
        }
        best
    };
    let first = cpu_time(job);
    let ns = if first > LONG_NS {
        first.min(least(job, &cpu_time))
    } else {
        // These calls only size the batches: alone, an easy scalar could set the minimum.
        let estimate = (0..8).map(|_| batch(job, 1)).fold(f64::INFINITY, f64::min);
        let count = (BATCH_NS / estimate).ceil() as u32;
        least(job, &|job| batch(job, count))
    };
    ns / job.width() as f64
}

fn batch(job: &mut dyn Job, count: u32) -> f64 {
    let start = Instant::now();
    job.run(count);
    start.elapsed().as_nanos() as f64 / f64::from(count)
}

/// Counts every thread of the process, so a library gains nothing by starting more.
fn cpu_time(job: &mut dyn Job) -> f64 {
    let now = || {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: it writes one `timespec`.
        let status = unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
        assert_eq!(status, 0, "the system has no clock of CPU time");
        time.tv_sec as f64 * 1e9 + time.tv_nsec as f64
    };
    let start = now();
    job.run(1);
    now() - start
}
