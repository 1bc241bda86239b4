//! One library call, with its inputs already in the library's own types.

use std::hint::black_box;

use crate::case::{Case, Coordinates};

/// The same call is checked and timed, so a wrong one cannot be timed by mistake.
pub trait Job {
    /// Makes the call on every input and returns the results.
    fn results(&mut self) -> Vec<Coordinates>;

    /// Makes `count` calls, going on round the inputs from where the last batch stopped.
    fn run(&mut self, count: u32);
}

/// A job of one call per case. Only `call` is timed; `parse` and `read` convert to and from it.
pub fn per_case<I: 'static, O: 'static>(
    cases: &[Case],
    parse: impl FnMut(&Case) -> I,
    call: impl FnMut(&I) -> O + 'static,
    read: impl Fn(O) -> Coordinates + 'static,
) -> Box<dyn Job> {
    Box::new(PerCase { inputs: cases.iter().map(parse).collect(), next: 0, call, read })
}

struct PerCase<I, Call, Read> {
    inputs: Vec<I>,
    next: usize,
    call: Call,
    read: Read,
}

impl<I, O, Call: FnMut(&I) -> O, Read: Fn(O) -> Coordinates> Job for PerCase<I, Call, Read> {
    fn results(&mut self) -> Vec<Coordinates> {
        self.inputs.iter().map(&mut self.call).map(&self.read).collect()
    }

    fn run(&mut self, count: u32) {
        for _ in 0..count {
            black_box((self.call)(black_box(&self.inputs[self.next])));
            self.next = (self.next + 1) % self.inputs.len();
        }
    }
}
