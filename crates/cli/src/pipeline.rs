//! A parallel map over a stream, in order and in bounded memory.

use std::sync::{Arc, mpsc};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::{Failure, Result};
use crate::signals;

/// Jobs under way for each thread: one to work on, and one to go on with.
const JOBS_PER_THREAD: usize = 2;

/// The threads that compute.
pub struct Pipeline(Arc<ThreadPool>);

impl Pipeline {
    pub fn new(threads: usize) -> Result<Self> {
        let pool = signals::deferred(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Ok(Self(Arc::new(pool.map_err(no_threads)?)))
    }

    pub fn threads(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Runs one job that spreads itself over the threads.
    pub fn install<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        self.0.install(job)
    }

    /// Runs `work` on each job, and hands each result to `consume` as soon as it and all earlier
    /// ones are done. Stops at the first error of `consume`.
    pub fn run<Job: Send + 'static, Done: Send + 'static>(
        &self,
        jobs: impl Iterator<Item = Job> + Send + 'static,
        work: impl Fn(Job) -> Done + Send + Sync + 'static,
        mut consume: impl FnMut(Done) -> Result,
    ) -> Result {
        let (enqueue, queue) = mpsc::sync_channel(JOBS_PER_THREAD * self.threads());
        let (pool, work) = (Arc::clone(&self.0), Arc::new(work));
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
        let feeder =
            signals::deferred(|| thread::Builder::new().spawn(feed)).map_err(no_threads)?;
        for result in queue {
            consume(result.recv().expect("rayon aborts the process if a job panics"))?;
        }
        // A feeder that died must not pass for the end of the input.
        feeder.join().map_err(|panic| std::panic::resume_unwind(panic))
    }
}

fn no_threads(error: impl std::error::Error) -> Failure {
    Failure::Input(format!("cannot start the threads: {error}; try a smaller --threads"))
}
