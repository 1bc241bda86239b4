//! One library call, with its inputs already in the library's own types.

use std::hint::black_box;

use num_bigint::BigUint;

use crate::case::{Case, Coordinates};

/// The same call is checked and timed, so a wrong one cannot be timed by mistake.
pub trait Job {
    /// Makes the call on every input and returns the results.
    fn results(&mut self) -> Vec<Coordinates>;

    /// Makes `count` calls, going on round the inputs from where the last batch stopped.
    fn run(&mut self, count: u32);

    /// The number of operations in one call.
    fn width(&self) -> usize;
}

/// A job of one call per case. Only `call` is timed; `parse` and `read` convert to and from it.
pub fn per_case<I: 'static, O: 'static>(
    cases: &[Case],
    parse: impl FnMut(&Case) -> I,
    call: impl FnMut(&I) -> O + 'static,
    read: impl Fn(O) -> Coordinates + 'static,
) -> Box<dyn Job> {
    per_input(cases.iter().map(parse).collect(), call, read)
}

/// A job of aG + bP: `parse` gets a, then the case that holds b and P. a is the next case's scalar.
pub fn per_pair<I: 'static, O: 'static>(
    cases: &[Case],
    mut parse: impl FnMut(&BigUint, &Case) -> I,
    call: impl FnMut(&I) -> O + 'static,
    read: impl Fn(O) -> Coordinates + 'static,
) -> Box<dyn Job> {
    per_input(cases.windows(2).map(|pair| parse(&pair[1].scalar, &pair[0])).collect(), call, read)
}

/// A job of one call on all cases, with one result.
pub fn sum<P: 'static, K: 'static, O: 'static>(
    cases: &[Case],
    parse: impl FnMut(&Case) -> (P, K),
    mut call: impl FnMut(&[P], &[K]) -> O + 'static,
    read: impl Fn(O) -> Coordinates + 'static,
) -> Box<dyn Job> {
    let input: (Vec<P>, Vec<K>) = cases.iter().map(parse).unzip();
    per_input(vec![input], move |(points, scalars)| call(points, scalars), read)
}

/// A job of one call on all cases, with a result for each. It is timed as a whole.
pub fn transform<P: 'static>(
    cases: &[Case],
    parse: impl FnMut(&Case) -> P,
    mut call: impl FnMut(&[P]) -> Vec<P> + 'static,
    read: impl Fn(P) -> Coordinates + 'static,
) -> Box<dyn Job> {
    Box::new(Calls {
        inputs: vec![cases.iter().map(parse).collect()],
        next: 0,
        width: 1,
        call: move |points: &Vec<P>| call(points),
        read: move |results: Vec<P>| results.into_iter().map(&read).collect(),
    })
}

/// The points in one call of a batch. The shared inversions then cost next to nothing, and the
/// tables still fit in the cache.
const CHUNK: usize = 512;

/// A job that multiplies every point by the first case's scalar.
pub fn batch<P: 'static, K: 'static, O: 'static>(
    cases: &[Case],
    parse: impl Fn(&Case) -> (P, K),
    mut call: impl FnMut(&[P], &K) -> Vec<O> + 'static,
    read: impl Fn(O) -> Coordinates + 'static,
) -> Box<dyn Job> {
    let (width, scalar) = (cases.len().min(CHUNK), parse(&cases[0]).1);
    let points = |chunk: &[Case]| chunk.iter().map(|case| parse(case).0).collect();
    Box::new(Calls {
        inputs: cases.chunks_exact(width).map(points).collect(),
        next: 0,
        width,
        call: move |points: &Vec<P>| call(points, &scalar),
        read: move |products: Vec<O>| products.into_iter().map(&read).collect(),
    })
}

/// A job that multiplies every point by its own scalar.
pub fn each<P: 'static, K: 'static, O: 'static>(
    cases: &[Case],
    parse: impl Fn(&Case) -> (P, K),
    mut call: impl FnMut(&[P], &[K]) -> Vec<O> + 'static,
    read: impl Fn(O) -> Coordinates + 'static,
) -> Box<dyn Job> {
    let width = cases.len().min(CHUNK);
    Box::new(Calls {
        inputs: cases.chunks_exact(width).map(|chunk| chunk.iter().map(&parse).unzip()).collect(),
        next: 0,
        width,
        call: move |(points, scalars): &(Vec<P>, Vec<K>)| call(points, scalars),
        read: move |products: Vec<O>| products.into_iter().map(&read).collect(),
    })
}

fn per_input<I: 'static, O: 'static>(
    inputs: Vec<I>,
    call: impl FnMut(&I) -> O + 'static,
    read: impl Fn(O) -> Coordinates + 'static,
) -> Box<dyn Job> {
    Box::new(Calls { inputs, next: 0, width: 1, call, read: move |output| vec![read(output)] })
}

struct Calls<I, Call, Read> {
    inputs: Vec<I>,
    next: usize,
    width: usize,
    call: Call,
    read: Read,
}

impl<I, O, Call: FnMut(&I) -> O, Read: Fn(O) -> Vec<Coordinates>> Job for Calls<I, Call, Read> {
    fn results(&mut self) -> Vec<Coordinates> {
        self.inputs.iter().map(&mut self.call).flat_map(&self.read).collect()
    }

    fn run(&mut self, count: u32) {
        for _ in 0..count {
            black_box((self.call)(black_box(&self.inputs[self.next])));
            self.next = (self.next + 1) % self.inputs.len();
        }
    }

    fn width(&self) -> usize {
        self.width
    }
}
