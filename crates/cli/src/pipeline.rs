//! A parallel map over a stream, in order and in bounded memory.

use std::sync::{Arc, mpsc};
use std::thread;

use crate::failure::{Failure, Result};

/// Jobs under way for each thread: enough that one slow job does not idle the other threads.
const JOBS_PER_THREAD: usize = 4;

/// Runs `work` on each job, and hands each result to `consume` as soon as it and all earlier ones
/// are done. Stops at the first error of `consume`.
pub fn run<Job: Send + 'static, Done: Send + 'static>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send + 'static,
    work: impl Fn(Job) -> Done + Send + Sync + 'static,
    mut consume: impl FnMut(Done) -> Result,
) -> Result {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(no_threads)?;
    let (enqueue, queue) = mpsc::sync_channel(JOBS_PER_THREAD * threads);
    let work = Arc::new(work);
    let feed = move || {
        for job in jobs {
            let (deliver, result) = mpsc::sync_channel(1);
            if enqueue.send(result).is_err() {
                return;
            }
            let work = Arc::clone(&work);
            pool.spawn_fifo(move || drop(deliver.send(work(job))));
        }
    };
    // Not a scoped thread: an error must end the run even while this one waits on a silent pipe.
    let feeder = thread::Builder::new().spawn(feed).map_err(no_threads)?;
    for result in queue {
        consume(result.recv().expect("rayon aborts the process if a job panics"))?;
    }
    // A feeder that died must not pass for the end of the input.
    feeder.join().map_err(|panic| std::panic::resume_unwind(panic))
}

fn no_threads(error: impl std::error::Error) -> Failure {
    Failure::Input(format!("cannot start the threads: {error}; try a smaller --threads"))
}
