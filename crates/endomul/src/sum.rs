//! Multi-scalar sums.

use core::borrow::Borrow;

use endomul_arith::{Wiped, taint};
use endomul_core::scalar::Residue;
use endomul_core::{Engine, Helpers, random};
use endomul_law::{PointList, stride};

use crate::{Error, Multiplier, Point, Points, Scalar, method, scalar};

/// The terms for each thread that a [`Sum`] gathers in constant time: enough to keep it busy.
const TERMS: usize = 1 << 12;
/// The same in variable time, where a term costs less the more there are.
const TERMS_VARTIME: usize = 1 << 18;
/// What those terms may take in all.
const MOST_BYTES: usize = 128 << 20;

impl Multiplier {
    /// Returns the sum of each point times its scalar. It fails if the points are on another curve
    /// or on a Kummer surface, or if their number is not that of the scalars.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Points, Scalar, curves::SECP256K1};
    ///
    /// let g = SECP256K1.generator();
    /// let points = Points::from_points(SECP256K1, [g, -g, SECP256K1.identity()])?;
    /// let sum = Multiplier::new(SECP256K1, Method::default())?;
    /// assert_eq!(sum.msm(&points, [7, 2, 9].map(Scalar::from))?, g * Scalar::from(5));
    /// assert!(sum.msm(&points, [Scalar::from(7)]).is_err());
    /// # Ok::<(), endomul::Error>(())
    /// ```
    ///
    /// Points may be equal, opposite or the identity, and scalars zero. The sum of no points is the
    /// identity. The method decides how scalars are split, and whether time is constant; the sum
    /// picks its own loop and windows.
    ///
    /// | Multiplier | Points | Algorithm |
    /// |---|---|---|
    /// | constant time | any number | regular digits; some hundred points share their doublings |
    /// | variable time | up to some dozens | interleaved NAFs, which share their doublings; or regular digits in eight SIMD lanes |
    /// | variable time | more | buckets; the cost of a point falls as their number grows |
    ///
    /// On Weierstrass curves, and in variable time on Jacobians, the additions are affine and share
    /// inversions. A `frobenius` method has no doublings to share, so short of buckets its sum
    /// costs little less than its products.
    ///
    /// In constant time the points and their number are public, and no partial sum shows. On a
    /// Jacobian, as with one product, timing shows whether the whole sum has degree below 2.
    ///
    /// Besides the reduced scalars, each thread needs at most 32 MiB for its buckets, and a third as
    /// much again to weigh them. A point that was wrongly trusted to be in the subgroup makes the sum
    /// meaningless.
    pub fn msm(
        &self,
        points: &Points,
        scalars: impl IntoIterator<Item: Borrow<Scalar>>,
    ) -> Result<Point, Error> {
        self.curve.require_same(&points.curve())?;
        let scalars = scalar::reduce_all(&self.curve.data().order, scalars, Some(points.len()))?;
        self.curve.require_addition()?;
        Ok(self.sum_of(points.list.view(), &scalars))
    }

    /// Starts a sum whose terms arrive over time, or fails on a Kummer surface.
    pub fn sum(&self) -> Result<Sum, Error> {
        self.curve.require_addition()?;
        let (points, so_far) = (Points::new(self.curve), self.curve.identity());
        let (scalars, most) = (Wiped::default(), usize::MAX);
        Ok(Sum { multiplier: *self, points, scalars, most, so_far, mask: None })
    }

    fn sum_of(&self, points: PointList<&[u64]>, scalars: &[u64]) -> Point {
        let (mut sum, plans) =
            (self.curve.identity(), [&self.plan, &method::fastest(self.plan.data, true)]);
        self.with_helpers(points.len(), |engine, helpers| {
            engine.export(&engine.sum(helpers, plans, points, scalars), &mut sum.list_mut(), &[0]);
        });
        sum
    }

    /// Calls `job` with what a sum of `len` points runs on.
    pub(crate) fn with_helpers<T>(
        &self,
        len: usize,
        job: impl FnOnce(Engine<'_>, Helpers<'_>) -> T,
    ) -> T {
        let (context, parallelism) = (self.curve.context(), self.parallelism);
        let (packed, mut job, mut result) = (context.packed(), Some(job), None);
        context.with_lanes_for_sum(len, &mut |lanes| {
            let helpers = Helpers { lanes, packed, parallelism };
            result =
                job.take().map(|job| context.with_plan(&self.plan, |engine| job(engine, helpers)));
        });
        result.expect("the job runs once")
    }
}

/// A [`Multiplier::msm`] of any length, in bounded memory.
///
/// It gathers up to 128 MiB of terms, and sums them when more arrive. In constant time, each such
/// piece adds a random multiple of the generator that the next one takes away, so that no partial
/// sum shows. The randomness comes from the operating system; where there is none, it comes from
/// the scalars, which is a heuristic.
///
/// ```
/// use endomul::{Method, Multiplier, Points, Scalar, curves::PALLAS};
///
/// let points = Points::from_points(PALLAS, [PALLAS.generator(); 2])?;
/// let mut sum = Multiplier::new(PALLAS, Method::default())?.sum()?;
/// for i in 0..10 {
///     sum.add(&points, [i, 1].map(Scalar::from))?;
/// }
/// assert_eq!(sum.finish(), PALLAS.generator() * Scalar::from(55));
/// # Ok::<(), endomul::Error>(())
/// ```
pub struct Sum {
    multiplier: Multiplier,
    points: Points,
    scalars: Wiped,
    /// The caller's limit on the terms of a piece.
    most: usize,
    so_far: Point,
    /// `so_far` also holds the generator times this.
    mask: Option<Wiped>,
}

impl Sum {
    /// Adds each point times its scalar. It fails, and adds nothing, if the points are on another
    /// curve or if their number is not that of the scalars.
    pub fn add(
        &mut self,
        points: &Points,
        scalars: impl IntoIterator<Item: Borrow<Scalar>>,
    ) -> Result<(), Error> {
        let Multiplier { curve, plan, parallelism, .. } = self.multiplier;
        curve.require_same(&points.curve())?;
        let (order, words) = (&curve.data().order, curve.data().order.r.len());
        let scalars = scalar::reduce_all(order, scalars, Some(points.len()))?;
        let each = if plan.run.is_constant_time() { TERMS } else { TERMS_VARTIME };
        let fitting = MOST_BYTES / 8 / (words + stride(curve.data()));
        let most = (each * parallelism.threads()).min(fitting).min(self.most);
        let mut taken = 0;
        while taken < points.len() {
            if self.points.len() >= most {
                let secret = || Residue::new(order, &self.scalars, endomul_arith::Mask::NO);
                let mask = || Wiped::from_words(&random::fresh(order, &secret()));
                self.add_piece(plan.run.is_constant_time().then(mask));
            }
            let count = (most - self.points.len()).min(points.len() - taken);
            self.points.extend(points.list.slice(taken..taken + count));
            self.scalars
                .grow(count * words)
                .copy_from_slice(&scalars[taken * words..][..count * words]);
            taken += count;
        }
        Ok(())
    }

    /// Goes on with the threads of `like`, in pieces of at most `most` terms. A binding must return
    /// to its caller often, and loses its threads in a fork.
    #[doc(hidden)]
    pub fn pace(&mut self, like: &Multiplier, most: usize) {
        (self.multiplier.parallelism, self.most) = (like.parallelism, most.max(1));
    }

    /// The sum of the finished pieces, which has been added in the open.
    #[cfg(feature = "counts")]
    #[doc(hidden)]
    pub fn exposed(&self) -> Point {
        self.so_far
    }

    /// Returns the sum of all terms.
    pub fn finish(mut self) -> Point {
        self.add_piece(None);
        self.so_far
    }

    fn add_piece(&mut self, mask: Option<Wiped>) {
        let curve = self.multiplier.curve;
        for (k, point) in [(&mask, curve.generator()), (&self.mask, -curve.generator())] {
            if let Some(k) = k {
                self.points.extend(point.coordinates().list(curve.data()));
                self.scalars.grow(k.len()).copy_from_slice(k);
            }
        }
        let mut piece = self.multiplier.sum_of(self.points.list.view(), &self.scalars);
        // A masked piece is uniformly random, and the last one is the output less the others.
        taint::declassify(&mut piece);
        self.so_far = self.so_far.try_add(&piece).expect("both are on a curve that can add");
        self.points.list.storage().truncate(0);
        self.scalars.truncate(0);
        self.mask = mask;
    }
}

/// Shows no term and no partial sum.
impl core::fmt::Debug for Sum {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Sum({:?})", self.multiplier)
    }
}
