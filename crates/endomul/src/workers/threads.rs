//! Threads that wait for short jobs.

use std::boxed::Box;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::vec::Vec;

use crate::error::{Cause, Error};

/// Waking a sleeping thread takes as long as a whole product, so a thread first polls this long.
const PATIENCE: Duration = Duration::from_micros(500);

type Job = Box<dyn FnOnce() + Send>;

/// The helpers of the calling thread.
pub(crate) struct WorkerThreads {
    queues: Vec<Sender<Job>>,
    threads: Vec<JoinHandle<()>>,
}

impl WorkerThreads {
    pub fn start(helpers: usize) -> Result<Self, Error> {
        let mut all = Self { queues: Vec::new(), threads: Vec::new() };
        for _ in 0..helpers {
            let (queue, jobs) = channel::<Job>();
            let work = move || core::iter::from_fn(|| receive(&jobs)).for_each(endomul_core::wiped);
            all.threads.push(
                thread::Builder::new()
                    .name("endomul".into())
                    .spawn(work)
                    .or(Err(Cause::NoThread))?,
            );
            all.queues.push(queue);
        }
        Ok(all)
    }

    /// Starts `job` on helper number `helper`, and returns the way to wait for its result.
    pub fn run<T: Send + 'static, F: FnOnce() -> T + Send + 'static>(
        &self,
        helper: usize,
        job: F,
    ) -> impl FnOnce() -> T + use<T, F> {
        let (reply, result) = std::sync::mpsc::sync_channel(1);
        // A failure to send shows below, as a result that never comes.
        let _ = self.queues[helper].send(Box::new(move || drop(reply.send(job()))));
        move || receive(&result).expect("a worker outlives its jobs")
    }
}

impl Drop for WorkerThreads {
    fn drop(&mut self) {
        self.queues.clear();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// Returns the next message, or `None` when its sender is gone.
pub(super) fn receive<T>(messages: &Receiver<T>) -> Option<T> {
    let mut since = None;
    loop {
        for _ in 0..64 {
            match messages.try_recv() {
                Err(TryRecvError::Empty) => core::hint::spin_loop(),
                result => return result.ok(),
            }
        }
        if since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return messages.recv().ok();
        }
        // With more workers than cores, the sender may be waiting for this core.
        thread::yield_now();
    }
}
