//! Products of many points.

use alloc::vec::Vec;
use core::borrow::Borrow;

use endomul_arith::lanes::MAX_LANES;
use endomul_core::{Blinds, Scalars};
use endomul_data::FieldData;
use endomul_law::PointList;

use crate::{Error, Multiplier, Points, Scalar, method, scalar};

/// The most points in one thread's piece of a batch.
const PIECE: usize = 512;

impl Multiplier {
    /// The same multiplier, with its batches and sums spread over rayon's current pool: the one
    /// whose `install` makes the call, or else the global one. Without this they use one thread.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Points, Scalar, curves::SECP256K1};
    ///
    /// let points = Points::from_points(SECP256K1, [SECP256K1.generator(); 100])?;
    /// let multiplier = Multiplier::new(SECP256K1, Method::default())?.parallel();
    /// let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    /// assert_eq!(pool.install(|| multiplier.mul_batch(&points, &Scalar::from(1)))?, points);
    /// # Ok::<(), endomul::Error>(())
    /// ```
    #[cfg(feature = "rayon")]
    pub fn parallel(self) -> Self {
        Self { parallelism: endomul_core::Parallelism::Pool, ..self }
    }

    /// Multiplies every point by one scalar, or fails if they are on another curve.
    ///
    /// The scalar is recoded once and the products share inversions. On most curves they also
    /// run several at a time in SIMD lanes.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Points, Scalar, curves::SECP256K1};
    ///
    /// let (g, secret) = (SECP256K1.generator(), Scalar::from(1234));
    /// let points = Points::from_points(SECP256K1, (0..10).map(|i| g * Scalar::from(i)))?;
    /// let products = Multiplier::new(SECP256K1, Method::default())?.mul_batch(&points, &secret)?;
    /// assert_eq!(products.get(2), Some(g * Scalar::from(2468)));
    /// # Ok::<(), endomul::Error>(())
    /// ```
    pub fn mul_batch(&self, points: &Points, scalar: &Scalar) -> Result<Points, Error> {
        self.curve.require_same(&points.curve())?;
        Ok(self.mul_all(points, Scalars::Shared(&scalar.reduce(&self.curve.data().order))))
    }

    /// Multiplies each point by a scalar of its own. It fails if the points are on another curve,
    /// or if their number is not that of the scalars.
    pub fn mul_each(
        &self,
        points: &Points,
        scalars: impl IntoIterator<Item: Borrow<Scalar>>,
    ) -> Result<Points, Error> {
        let all = scalar::reduce_all(&self.curve.data().order, scalars, Some(points.len()))?;
        self.curve.require_same(&points.curve())?;
        Ok(self.mul_all(points, Scalars::Each(&all)))
    }

    /// The points in each thread's piece of a batch of `len`: whole groups of lanes.
    pub(crate) fn piece(&self, len: usize) -> usize {
        self.parallelism.piece(len, PIECE).next_multiple_of(MAX_LANES)
    }

    pub(crate) fn mul_all(&self, points: &Points, scalars: Scalars<'_>) -> Points {
        let (mut products, piece) = (points.clone(), self.piece(points.len()));
        self.parallelism.map(products.list.chunks_mut(piece).enumerate(), &|(number, mut list)| {
            let scalars = match scalars {
                Scalars::Each(all) => {
                    Scalars::Each(&all[number * piece * self.curve.data().order.r.len()..])
                }
                shared => shared,
            };
            self.mul_piece(&mut list, scalars);
        });
        products
    }

    /// Multiplies one thread's piece of a batch.
    pub(crate) fn mul_piece(&self, list: &mut PointList<&mut [u64]>, scalars: Scalars<'_>) {
        let Self { curve, plan, named, .. } = self;
        // All lanes run the same instructions, so they cannot skip the zero digits of different
        // scalars. The constant-time loop in lanes is still faster than single products.
        let in_lanes = match scalars {
            Scalars::Each(_) if !plan.run.is_constant_time() => {
                // Four lanes gain too little for that on a Jacobian over two words.
                let is_slow = curve.model() == "genus2"
                    && matches!(curve.data().field, FieldData::PrimeField(_))
                    && !curve.backend().starts_with("ifma");
                (!named && !is_slow).then(|| method::fastest(curve.data(), false))
            }
            // The constants of a twin are in another form than the lanes read.
            _ => core::ptr::eq(plan.data, curve.data()).then_some(*plan),
        };
        let (context, chosen) = (curve.context(), Vec::from_iter(list.choose(|len| len > 0)));
        let rest = match &in_lanes {
            Some(plan) => context.in_lanes(&chosen, &mut |engine, chosen| {
                engine.mul_in_lanes(plan, scalars, list, chosen)
            }),
            None => chosen,
        };
        if !rest.is_empty() {
            context.mul((plan, Blinds::System), scalars, list, &rest);
        }
    }
}
