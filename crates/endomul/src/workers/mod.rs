//! One product on several cores.

mod assignment;
mod threads;

use core::fmt;

use assignment::Assignment;
pub use assignment::Schedule;
use endomul_arith::Wiped;
use endomul_core::Engine;
use threads::WorkerThreads;

use crate::{Error, Multiplier, Point, Scalar};

/// Replaces a point by what `work` makes of it.
fn apply(engine: Engine<'_>, point: &mut Point, work: impl FnOnce(Wiped) -> Wiped) {
    if !point.is_identity() {
        let mut p = Wiped::zeros(engine.model.point_words());
        engine.import(&mut p, point.coordinates().words());
        engine.export(&work(p), &mut point.list_mut(), &[0]);
    }
}

/// Threads that stay alive to share single products, by Longa and Sica's schedules. They cost
/// throughput, gain little even on idle cores, and lose on busy ones.
///
/// The calling thread is one of the workers. The others spin for a short while after each product,
/// then sleep; they end when this value is dropped. A constant-time multiplier stays so, and the
/// partial products that pass between the threads are wiped.
///
/// ```
/// use endomul::{Method, Multiplier, Scalar, Schedule, Workers, curves::SECP256K1};
///
/// let multiplier = Multiplier::new(SECP256K1, Method::default())?;
/// let mut workers = Workers::new(multiplier, 2, Schedule::Split)?;
/// let (g, k) = (SECP256K1.generator(), Scalar::from(99));
/// assert_eq!(workers.mul(&g, &k)?, g * &k);
/// # Ok::<(), endomul::Error>(())
/// ```
pub struct Workers {
    multiplier: Multiplier,
    assignment: Assignment,
    threads: WorkerThreads,
}

impl Workers {
    /// Starts `count` - 1 threads. `count` is 2 or 4, and at most the method's dimension.
    ///
    /// The multiplier gives the dimension and the choice of constant time; each worker runs the
    /// fastest loop for its share. Only the GLV methods of elliptic curves can be shared.
    pub fn new(multiplier: Multiplier, count: usize, schedule: Schedule) -> Result<Self, Error> {
        let assignment = Assignment::new(multiplier.curve, &multiplier.plan, count, schedule)?;
        Ok(Self { multiplier, assignment, threads: WorkerThreads::start(count - 1)? })
    }

    /// Returns the product, or an error if the point is on another curve.
    pub fn mul(&mut self, point: &Point, scalar: &Scalar) -> Result<Point, Error> {
        let curve = self.multiplier.curve;
        curve.require_same(&point.curve())?;
        let (k, context) = (&scalar.reduce(&curve.data().order), curve.context());
        let mut product = Point::trusted(curve, *point.coordinates());
        context.with(|engine| {
            apply(engine, &mut product, |p| {
                self.assignment.run(&self.threads, (context, engine), k, p)
            })
        });
        Ok(product)
    }

    /// Counts the critical path of one product: the operations of the busiest worker, then those
    /// of the final sum. Waiting is not counted.
    #[cfg(feature = "counts")]
    #[doc(hidden)]
    pub fn count_vartime(&self, point: &Point, scalar: &Scalar) -> Result<crate::Counts, Error> {
        let curve = self.multiplier.curve;
        curve.require_same(&point.curve())?;
        let (k, mut busiest) = (&scalar.reduce(&curve.data().order), crate::Counts::default());
        let last = curve.context().counting(&self.multiplier.plan, &mut |engine, tally| {
            let note =
                || busiest = core::cmp::max_by_key(busiest, tally.take(), |job| job.mul + job.sqr);
            apply(engine, &mut { *point }, |p| self.assignment.run_in_turn(engine, k, p, note));
        });
        let crate::Counts { mul, sqr, add, inv } = busiest;
        Ok(crate::Counts {
            mul: mul + last.mul,
            sqr: sqr + last.sqr,
            add: add + last.add,
            inv: inv + last.inv,
        })
    }
}

impl fmt::Debug for Workers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Workers({} {:?}, {:?})",
            self.assignment.workers, self.assignment.schedule, self.multiplier
        )
    }
}
