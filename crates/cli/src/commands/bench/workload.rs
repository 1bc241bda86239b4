//! The inputs of a benchmark, and the calls that it times.

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;

use endomul::{Bytes, Counts, Curve, Format, Point, Scalar};

use super::plan::Task;
use super::timing::Call;
use crate::failure::Result;
use crate::sample::Sample;

/// Far more inputs than a branch predictor can learn.
const INPUTS: usize = 1024;
/// The inputs that counts are averaged over.
const COUNTED: usize = 64;

pub struct Inputs {
    curve: Curve,
    scalars: Vec<Scalar>,
    points: Vec<Point>,
    encodings: Vec<Bytes>,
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
    pub fn fresh(curve: Curve) -> Self {
        let seed = RandomState::new().hash_one(());
        let samples = (0..INPUTS as u64).map(|index| Sample::new(curve, seed, index));
        let (scalars, points): (_, Vec<_>) = samples.map(|s| (s.scalar(), s.point)).unzip();
        let encodings = points.iter().map(|point| point.encode(Format::Compressed)).collect();
        Self { curve, scalars, points, encodings }
    }

    pub fn call<'a>(&'a self, task: &'a Task) -> Call<'a> {
        let Self { curve, scalars, points, encodings } = self;
        match task {
            Task::Mul(multiplier) => cycle(|i| multiplier.mul(&points[i], &scalars[i])),
            Task::MulBase(base) => cycle(|i| base.mul(&scalars[i])),
            Task::Shared { workers, .. } => {
                cycle(|i| workers.borrow_mut().mul(&points[i], &scalars[i]))
            }
            Task::Decode => cycle(|i| curve.decode(&encodings[i])),
        }
    }

    /// Returns `None` for a task that the library does not count.
    pub fn counts(&self, task: &Task) -> Result<Option<MeanCounts>> {
        let mut all = Vec::new();
        for (scalar, point) in self.scalars.iter().zip(&self.points).take(COUNTED) {
            all.push(match task {
                Task::Mul(multiplier) => multiplier.count_vartime(point, scalar)?,
                Task::MulBase(base) => base.count_vartime(scalar),
                Task::Shared { workers, .. } => workers.borrow().count_vartime(point, scalar)?,
                Task::Decode => return Ok(None),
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
fn cycle<'a, T>(call: impl Fn(usize) -> T + 'a) -> Call<'a> {
    Box::new(move |number| {
        black_box(&call(number % INPUTS));
    })
}
