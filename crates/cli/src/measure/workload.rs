//! The inputs of a benchmark, and the calls that it times.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hint::black_box;

use endomul::{
    Bytes, Codec, Counts, Curve, FixedBase, Format, Hasher, Method, Multiplier, Point, Points,
    Scalar, Workers,
};

use super::timing::{Call, Run};
use crate::failure::Result;
use crate::sample::{self, Sample};

/// Far more inputs than a branch predictor can learn.
pub const INPUTS: usize = 1024;
/// The most inputs that counts are averaged over.
pub const COUNTED: usize = 64;

/// A call of the library.
pub enum Task {
    Mul(Multiplier),
    MulBase(Multiplier),
    /// The generator's table under a method that was asked for by name.
    Kept(Box<FixedBase>),
    MulDouble(Multiplier),
    /// So many products with one scalar.
    MulBatch(Multiplier, usize),
    /// So many products, each with a scalar of its own.
    MulEach(Multiplier, usize),
    /// A sum of so many products.
    Msm(Multiplier, usize),
    /// The same, over points that were prepared.
    MsmFixed(Multiplier, usize),
    /// A transform of so many points, with this root.
    Fft(Multiplier, usize, Box<Scalar>),
    Shared(Box<RefCell<Workers>>),
    Decode,
    /// So many compressed points.
    DecodeBatch(usize),
    /// So many messages.
    HashBatch(Box<Hasher>, usize),
}

impl Task {
    /// How many points one call takes, if it takes a list.
    fn list_length(&self) -> Option<usize> {
        match *self {
            Self::MulBatch(_, length)
            | Self::MulEach(_, length)
            | Self::Msm(_, length)
            | Self::MsmFixed(_, length)
            | Self::Fft(_, length, _)
            | Self::DecodeBatch(length) => Some(length),
            _ => None,
        }
    }
}

pub struct Inputs {
    curve: Curve,
    /// As many as `points` and the longest list together, so that each sum starts at another scalar.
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
    /// Draws `count` inputs from `seed`, and the lists that `tasks` take.
    pub fn new<'a>(
        curve: Curve,
        seed: u64,
        count: usize,
        tasks: impl IntoIterator<Item = &'a Task>,
    ) -> Result<Self> {
        let points: Vec<_> =
            (0..count as u64).map(|index| Sample::new(curve, seed, index).point).collect();
        let encodings = points.iter().map(|point| point.encode(Format::Compressed)).collect();
        // A short logarithm makes a point cheap to draw, and does not show in its coordinates.
        let multiplier = Multiplier::new_vartime(curve, Method::default())?;
        let list = |length| multiplier.mul_base_each(sample::short_scalars(seed).take(length));
        let mut lists = BTreeMap::new();
        for length in tasks.into_iter().filter_map(Task::list_length) {
            lists.entry(length).or_insert_with(|| list(length));
        }
        let longest = lists.keys().max().unwrap_or(&1);
        let scalars = sample::scalars(curve, !seed).take(points.len() + longest).collect();
        Ok(Self { curve, scalars, points, encodings, lists })
    }

    pub fn call<'a>(&'a self, task: &'a Task) -> Call<'a> {
        let Self { curve, scalars, points, encodings, lists } = self;
        let list = task.list_length().map(|length| &lists[&length]);
        let run = match task {
            Task::Mul(multiplier) => self.cycle(|i| multiplier.mul(&points[i], &scalars[i])),
            Task::MulBase(multiplier) => self.cycle(|i| multiplier.mul_base(&scalars[i])),
            Task::Kept(base) => self.cycle(|i| base.mul(&scalars[i])),
            Task::MulDouble(multiplier) => {
                self.cycle(|i| multiplier.mul_double(&scalars[i], &points[i], &scalars[i + 1]))
            }
            Task::MulBatch(multiplier, _) => {
                self.cycle(move |i| list.map(|list| multiplier.mul_batch(list, &scalars[i])))
            }
            Task::MulEach(multiplier, _) => self.cycle(move |i| {
                list.map(|list| multiplier.mul_each(list, &scalars[i..][..list.len()]))
            }),
            Task::Msm(multiplier, _) => self
                .cycle(move |i| list.map(|list| multiplier.msm(list, &scalars[i..][..list.len()]))),
            Task::MsmFixed(multiplier, length) => {
                let bases =
                    multiplier.fixed_bases(&lists[length]).expect("the plan has checked the curve");
                self.cycle(move |i| bases.msm(&scalars[i..][..*length]))
            }
            Task::Fft(multiplier, length, root) => {
                self.cycle(|_| multiplier.fft(&lists[length], root))
            }
            Task::Shared(workers) => {
                self.cycle(|i| workers.borrow_mut().mul(&points[i], &scalars[i]))
            }
            Task::Decode => self.cycle(|i| curve.decode(&encodings[i])),
            Task::DecodeBatch(_) => {
                let points = list.into_iter().flat_map(Points::iter);
                let all: Vec<_> = points.map(|point| point.encode(Format::Compressed)).collect();
                self.cycle(move |_| Codec::new(*curve).decode_batch(&all))
            }
            Task::HashBatch(hasher, length) => {
                let messages = Vec::from_iter((0..*length).map(|i| format!("{i:032}")));
                return Call::Long(self.cycle(move |_| hasher.hash_batch(&messages)));
            }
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
                Task::Shared(workers) => workers.borrow().count_vartime(point, scalar)?,
                _ => return Ok(None),
            });
        }
        let mean =
            |of: fn(&Counts) -> u64| all.iter().map(of).sum::<u64>() as f64 / all.len() as f64;
        Ok(Some(MeanCounts {
            mul: mean(|counts| counts.mul),
            sqr: mean(|counts| counts.sqr),
            add: mean(|counts| counts.add),
            inv: mean(|counts| counts.inv),
        }))
    }

    /// Runs through the inputs round and round, and keeps each result from being optimised away.
    fn cycle<'a, T>(&self, call: impl Fn(usize) -> T + 'a) -> Run<'a> {
        let count = self.points.len();
        Box::new(move |number| {
            black_box(&call(number % count));
        })
    }
}
