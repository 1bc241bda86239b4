//! Longa and Sica's two ways to spread one product over several cores.

use std::sync::Arc;
use std::sync::mpsc::channel;
use std::vec::Vec;

use endomul_arith::Wiped;
use endomul_core::mul::tables;
use endomul_core::papers::pipeline::{self, Buckets};
use endomul_core::scalar::{Parts, Rounding};
use endomul_core::{Engine, Plan, add_up, product};
use endomul_data::{CurveData, Decomposition, Model};
use endomul_law::Law;

use super::threads::{WorkerThreads, receive};
use crate::context::Context;
use crate::error::{Cause, Error};
use crate::{Curve, Method, method};

/// How [`Workers`](crate::Workers) share one product (Longa and Sica, section 6.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Schedule {
    /// Each worker multiplies by its own parts of the scalar, and repeats the doublings.
    Split,
    /// One worker doubles, and the others add.
    Pipelined,
}

fn law(engine: Engine<'_>) -> &dyn Law {
    engine.law().expect("only elliptic curves are shared")
}

/// Who does what. Worker 0 is the caller.
#[derive(Clone, Copy)]
pub(crate) struct Assignment {
    pub workers: usize,
    pub schedule: Schedule,
    decomposition: &'static Decomposition,
    /// The loop for one share: `size` parts, one or two, that are `gap` apart.
    share: Plan,
    size: usize,
    gap: usize,
}

impl Assignment {
    pub fn new(
        curve: Curve,
        plan: &Plan,
        workers: usize,
        schedule: Schedule,
    ) -> Result<Self, Error> {
        let (data, decomposition) = (curve.data(), plan.decomposition);
        let dimension = decomposition.eigenvalues.len();
        if dimension == 1
            || !matches!(data.model, Model::Weierstrass { .. } | Model::Edwards { .. })
        {
            return Err(Cause::NotShared { method: plan.name }.into());
        } else if ![2, 4].contains(&workers) || workers > dimension {
            return Err(Cause::WorkerCount { method: plan.name, most: dimension }.into());
        }
        let window = method::best_window(decomposition.lattice.bits as usize) as u32;
        let (name, size, gap) = match pair_method(data, decomposition) {
            Some((name, gap)) if workers < dimension => (Method::named(name), 2, gap),
            _ => (Method::named("window").window(window), 1, 1),
        };
        let share = method::resolve(data, name, !plan.run.is_constant_time())?;
        Ok(Self { workers, schedule, decomposition, share, size, gap })
    }

    fn split(&self, k: &[u64]) -> Parts {
        let rounding = if self.schedule == Schedule::Pipelined {
            Rounding::Odd
        } else {
            self.share.rounding()
        };
        Parts::new(&self.decomposition.lattice, k, rounding)
    }

    /// The whole job of one worker under [`Schedule::Split`].
    fn own_parts(&self, g: &dyn Law, worker: usize, parts: &Parts, p: &[u64]) -> Wiped {
        let firsts = (0..parts.dimension()).filter(|j| self.size == 1 || j & self.gap == 0);
        let products = firsts.skip(worker).step_by(self.workers).map(|first| {
            let (mut term, own) = (Wiped::from_words(p), parts.subset(first, self.gap, self.size));
            tables::image(g, self.decomposition.terms, &mut term, first);
            product::multiply_parts(g, &self.share, &own, &[], &mut term);
            term
        });
        add_up(g, products)
    }

    /// The whole job of a worker that adds, under [`Schedule::Pipelined`].
    fn add_powers(
        &self,
        g: &dyn Law,
        worker: usize,
        parts: &Parts,
        powers: impl Iterator<Item = Wiped>,
    ) -> Wiped {
        let own = (worker - 1..parts.dimension()).step_by(self.workers - 1);
        let mut own: Vec<_> = own.map(|j| Buckets::new(g, j)).collect();
        for power in powers {
            own.iter_mut().for_each(|buckets| {
                buckets.push(g, parts, &power, self.share.run.is_constant_time())
            });
        }
        add_up(g, own.iter().map(|buckets| buckets.finish(g, self.decomposition.terms)))
    }

    /// Returns `k p`, as the caller's `engine` holds it. Each helper makes its own from `context`.
    pub fn run(
        self,
        threads: &WorkerThreads,
        (context, engine): (Context, Engine<'_>),
        k: &[u64],
        mut p: Wiped,
    ) -> Wiped {
        // Shared rather than moved, since a job leaves its bytes on the heap.
        let (g, parts, mut feeds) = (law(engine), Arc::new(self.split(k)), Vec::new());
        let start = |worker: usize| {
            let (parts, p, (feed, inbox)) = (Arc::clone(&parts), p.clone(), channel());
            feeds.push(feed);
            let job = move |engine: Engine<'_>| match self.schedule {
                Schedule::Split => self.own_parts(law(engine), worker, &parts, &p),
                Schedule::Pipelined => self.add_powers(
                    law(engine),
                    worker,
                    &parts,
                    core::iter::from_fn(|| receive(&inbox)),
                ),
            };
            threads.run(worker - 1, move || context.with(job))
        };
        let pending: Vec<_> = (1..self.workers).map(start).collect();
        let own = (self.schedule == Schedule::Split).then(|| self.own_parts(g, 0, &parts, &p));
        if own.is_none() {
            pipeline::powers(g, &mut p, &parts, |power| {
                feeds.iter().for_each(|feed| {
                    feed.send(Wiped::from_words(power)).expect("a worker outlives its jobs")
                });
            });
        }
        drop(feeds);
        add_up(g, own.into_iter().chain(pending.into_iter().map(|wait| wait())))
    }

    /// Does the work of [`Assignment::run`] on this thread, and calls `done` after each worker's job.
    #[cfg(feature = "counts")]
    pub fn run_in_turn(
        &self,
        engine: Engine<'_>,
        k: &[u64],
        mut p: Wiped,
        mut done: impl FnMut(),
    ) -> Wiped {
        let (g, parts, mut powers, mut results) =
            (law(engine), self.split(k), Vec::new(), Vec::new());
        for worker in 0..self.workers {
            match (self.schedule, worker) {
                (Schedule::Split, _) => results.push(self.own_parts(g, worker, &parts, &p)),
                (Schedule::Pipelined, 0) => {
                    pipeline::powers(g, &mut p, &parts, |power| {
                        powers.push(Wiped::from_words(power))
                    });
                }
                (Schedule::Pipelined, _) => {
                    results.push(self.add_powers(g, worker, &parts, powers.iter().cloned()))
                }
            }
            done();
        }
        add_up(g, results)
    }
}

/// Returns a method that multiplies a term by a pair of the parts of `whole`, and how far apart
/// the two are. The pair is far shorter than any vector of its own lattice, so the loop meets no
/// exception.
fn pair_method(data: &CurveData, whole: &Decomposition) -> Option<(&'static str, usize)> {
    // An Eisenstein integer of that lattice has a norm of at least r.
    if whole.eisenstein_digits.is_some()
        && whole.lattice.clearance >= 5
        && 2 * whole.lattice.bits + 8 < data.order.bits
    {
        return Some(("glv4-eisenstein", 1));
    }
    let pair = data.decompositions.iter().find(|pair| pair.eigenvalues.len() == 2)?;
    let gap = whole.eigenvalues.iter().take(3).position(|own| *own == pair.eigenvalues[1])?;
    (pair.eisenstein_digits.is_none() && pair.lattice.clearance > whole.lattice.bits + 2)
        .then_some(("glv2", gap))
}
