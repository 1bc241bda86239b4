//! Many sums over the same points.

use core::borrow::Borrow;
use core::fmt;

use endomul_core::Prepared;

use crate::{Error, Multiplier, Point, Points, Scalar, scalar};

impl Multiplier {
    /// Prepares many sums over `points`, as a KZG commitment needs, in at most 64 MiB. It fails if
    /// they are on another curve or on a Kummer surface.
    pub fn fixed_bases(&self, points: &Points) -> Result<FixedBases, Error> {
        self.fixed_bases_sized(points, 64 << 20)
    }

    /// Like [`Multiplier::fixed_bases`], with the table of at most `bytes` that a model of the costs
    /// finds fastest. A copy of the points comes on top of that.
    pub fn fixed_bases_sized(&self, points: &Points, bytes: usize) -> Result<FixedBases, Error> {
        self.curve.require_same(&points.curve())?;
        self.curve.require_addition()?;
        let (list, decomposition) = (points.list.view(), self.plan.decomposition);
        let table = (!self.is_constant_time()).then(|| {
            self.with_helpers(list.len(), |engine, helpers| {
                engine.prepare_vartime(helpers, decomposition, list, bytes)
            })
        });
        Ok(FixedBases { multiplier: *self, points: points.clone(), table: table.flatten() })
    }
}

/// Public points, with a table that makes their sums faster.
///
/// The table holds doublings of each point, so that all digits of the scalars share their buckets.
/// Buckets leak, so only a multiplier in variable time builds one. Without a table, as also for a
/// short list or a small limit, a sum is that of [`Multiplier::msm`].
///
/// ```
/// use endomul::{Method, Multiplier, Scalar, curves::BN254_G1};
///
/// let multiplier = Multiplier::new_vartime(BN254_G1, Method::default())?;
/// let bases = multiplier.fixed_bases(&multiplier.mul_base_each((1..=100).map(Scalar::from)))?;
/// assert!(bases.has_table());
/// assert_eq!(bases.msm(vec![Scalar::from(2); 100])?, multiplier.mul_base(&Scalar::from(10100)));
/// # Ok::<(), endomul::Error>(())
/// ```
pub struct FixedBases {
    multiplier: Multiplier,
    points: Points,
    table: Option<Prepared>,
}

impl FixedBases {
    /// The points.
    pub fn points(&self) -> &Points {
        &self.points
    }

    /// Whether it has a table.
    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// The size of the table.
    pub fn size_in_bytes(&self) -> usize {
        self.table.as_ref().map_or(0, Prepared::bytes)
    }

    /// Returns the sum of each point times its scalar, in constant time if the multiplier is, and on
    /// several threads if that is `parallel`. It fails unless there is one scalar for each point.
    pub fn msm(&self, scalars: impl IntoIterator<Item: Borrow<Scalar>>) -> Result<Point, Error> {
        self.msm_like(&self.multiplier, scalars)
    }

    /// The same, with the threads of `like`. A binding chooses those for each call.
    #[doc(hidden)]
    pub fn msm_like(
        &self,
        like: &Multiplier,
        scalars: impl IntoIterator<Item: Borrow<Scalar>>,
    ) -> Result<Point, Error> {
        let multiplier = Multiplier { parallelism: like.parallelism, ..self.multiplier };
        let Some(table) = &self.table else { return multiplier.msm(&self.points, scalars) };
        let (curve, list) = (multiplier.curve, self.points.list.view());
        let scalars = scalar::reduce_all(&curve.data().order, scalars, Some(list.len()))?;
        let mut sum = curve.identity();
        multiplier.with_helpers(list.len(), |engine, helpers| {
            let point = engine.sum_prepared_vartime(helpers, table, list, &scalars);
            engine.export(&point, &mut sum.list_mut(), &[0]);
        });
        Ok(sum)
    }
}

impl fmt::Debug for FixedBases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (len, bytes) = (self.points.len(), self.size_in_bytes());
        write!(f, "FixedBases({:?}, {len} points, {bytes} bytes)", self.multiplier)
    }
}
