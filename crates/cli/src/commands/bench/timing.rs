//! Times calls on a noisy machine. Noise only ever adds time, so the fastest batch counts.

use std::time::{Duration, Instant};

/// Runs once, on the input that its argument picks.
pub type Call<'a> = Box<dyn Fn(usize) + 'a>;

const BATCH: Duration = Duration::from_millis(1);
/// With fewer calls, the fastest batch of a variable-time method is that of its luckiest scalars.
const LEAST_CALLS: usize = 16;

/// Returns the nanoseconds of each call, after spending `each` on it. The calls take turns batch by
/// batch, so that a slow spell of the machine meets them all.
pub fn interleaved(calls: &[Call<'_>], each: Duration) -> Vec<f64> {
    let mut clocks: Vec<_> = calls.iter().map(Clock::warmed_up).collect();
    while let Some(clock) =
        clocks.iter_mut().filter(|clock| clock.spent < each).min_by_key(|clock| clock.spent)
    {
        clock.run_batch();
    }
    clocks.iter().map(|clock| clock.least_ns).collect()
}

struct Clock<'a> {
    call: &'a Call<'a>,
    next_input: usize,
    batch_calls: usize,
    spent: Duration,
    least_ns: f64,
}

impl<'a> Clock<'a> {
    /// Runs one batch that only sizes the next.
    fn warmed_up(call: &'a Call<'a>) -> Self {
        let (spent, least_ns) = (Duration::ZERO, f64::INFINITY);
        let mut clock = Self { call, next_input: 0, batch_calls: LEAST_CALLS, spent, least_ns };
        clock.run_batch();
        Self { spent, least_ns, ..clock }
    }

    fn run_batch(&mut self) {
        let start = Instant::now();
        (0..self.batch_calls).for_each(|i| (self.call)(self.next_input.wrapping_add(i)));
        let elapsed = start.elapsed();
        self.next_input = self.next_input.wrapping_add(self.batch_calls);
        self.spent += elapsed;
        self.least_ns = self.least_ns.min(elapsed.as_nanos() as f64 / self.batch_calls as f64);
        let fitting = BATCH.as_nanos() as f64 / self.least_ns.max(1.0);
        self.batch_calls = LEAST_CALLS.max(fitting.ceil() as usize);
    }
}
