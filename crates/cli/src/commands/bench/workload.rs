//! The inputs of a benchmark, and the calls that it times.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;

use endomul::{Bytes, Counts, Curve, Format, Method, Multiplier, Point, Points, Scalar};

use super::plan::{Subject, Task};
use super::timing::{Call, Run};
use crate::failure::Result;
use crate::sample::{self, Sample};

/// Far more inputs than a branch predictor can learn.
const INPUTS: usize = 1024;
/// The inputs that counts are averaged over.
const COUNTED: usize = 64;

pub struct Inputs {
    curve: Curve,
    /// `INPUTS` more than the longest list has points, so that each sum starts at another scalar.
    scalars: Vec<Scalar>,
    points: Vec<Point>,
    encodings: Vec<Bytes>,
    /// The lists of batches and sums, by length.
    lists: BTreeMap<usize, Points>,
}

/// The mean number of field operations of a call.
#[derive(Clone, Copy)]
pub struct MeanCounts {
    pub mul: f64,
    pub sqr: f64,
    pub add: f64,
    pub inv: f64,
}

impl Inputs {
    /// Draws inputs that differ from run to run.
    pub fn fresh(curve: Curve, subjects: &[Subject]) -> Result<Self> {
        let random = RandomState::new();
        let seed = random.hash_one(());
        let points: Vec<_> =
            (0..INPUTS as u64).map(|index| Sample::new(curve, seed, index).point).collect();
        let encodings = points.iter().map(|point| point.encode(Format::Compressed)).collect();
        // A short logarithm makes a point cheap to draw, and does not show in its coordinates.
        let multiplier = Multiplier::new_vartime(curve, Method::default())?;
        let list = |length: usize| {
            multiplier.mul_base_each((0..length).map(|i| Scalar::from(random.hash_one(i))))
        };
        let mut lists = BTreeMap::new();
        for length in subjects.iter().filter_map(|subject| subject.op.list_length()) {
            lists.entry(length).or_insert_with(|| list(length));
        }
        let longest = lists.keys().max().unwrap_or(&1);
        let scalars = sample::scalars(curve, !seed).take(INPUTS + longest).collect();
        Ok(Self { curve, scalars, points, encodings, lists })
    }

    pub fn call<'a>(&'a self, subject: &'a Subject) -> Call<'a> {
        let Self { curve, scalars, points, encodings, lists } = self;
        let list = subject.op.list_length().map(|length| &lists[&length]);
        let run = match &subject.task {
            Task::Mul(multiplier) => cycle(|i| multiplier.mul(&points[i], &scalars[i])),
            Task::MulBase(multiplier) => cycle(|i| multiplier.mul_base(&scalars[i])),
            Task::Kept(base) => cycle(|i| base.mul(&scalars[i])),
            Task::MulDouble(multiplier) => {
                cycle(|i| multiplier.mul_double(&scalars[i], &points[i], &scalars[i + 1]))
            }
            Task::MulBatch(multiplier) => {
                cycle(move |i| list.map(|list| multiplier.mul_batch(list, &scalars[i])))
            }
            Task::Msm(multiplier) => {
                cycle(move |i| list.map(|list| multiplier.msm(list, &scalars[i..][..list.len()])))
            }
            Task::Shared { workers, .. } => {
                cycle(|i| workers.borrow_mut().mul(&points[i], &scalars[i]))
            }
            Task::Decode => cycle(|i| curve.decode(&encodings[i])),
        };
        if list.is_some() { Call::Long(run) } else { Call::Short(run) }
    }

    /// Returns `None` for a task that the library does not count.
    pub fn counts(&self, task: &Task) -> Result<Option<MeanCounts>> {
        let mut all = Vec::new();
        if let Task::MulBase(multiplier) = task {
            let base = multiplier.fixed_base(&self.curve.generator())?;
            return self.counts(&Task::Kept(base.into()));
        }
        for (pair, point) in self.scalars.windows(2).zip(&self.points).take(COUNTED) {
            let scalar = &pair[0];
            all.push(match task {
                Task::Mul(multiplier) => multiplier.count_vartime(point, scalar)?,
                Task::Kept(base) => base.count_vartime(scalar),
                Task::MulDouble(multiplier) => {
                    multiplier.count_double_vartime(scalar, point, &pair[1])?
                }
                Task::Shared { workers, .. } => workers.borrow().count_vartime(point, scalar)?,
                _ => return Ok(None),
            });
        }
        let mean = |of: fn(&Counts) -> u64| all.iter().map(of).sum::<u64>() as f64 / COUNTED as f64;
        Ok(Some(MeanCounts {
            mul: mean(|counts| counts.mul),
            sqr: mean(|counts| counts.sqr),
            add: mean(|counts| counts.add),
            inv: mean(|counts| counts.inv),
        }))
    }
}

/// Runs through the inputs round and round, and keeps each result from being optimised away.
fn cycle<'a, T>(call: impl Fn(usize) -> T + 'a) -> Run<'a> {
    Box::new(move |number| {
        black_box(&call(number % INPUTS));
    })
}
