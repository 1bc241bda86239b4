//! Hashing to curves.

mod expand;

use alloc::vec::Vec;
use core::fmt;

use endomul_core::Scalars;
use endomul_data::Suite;
use endomul_law::PointList;

use self::expand::Expander;
use crate::error::{Cause, Error};
use crate::{Curve, Method, Multiplier, Point, Points, Scalar};

/// Hashes messages to the subgroup of a curve, by RFC 9380.
///
/// Messages are secret, and only their lengths show in the time. The suite is the one that the
/// curve's file states, or else one that is derived from it.
///
/// ```
/// use endomul::{Hasher, curves::SECP256K1};
///
/// let hasher = Hasher::new(SECP256K1, b"my-app-v1")?;
/// assert_eq!(hasher.suite(), "secp256k1_XMD:SHA-256_SSWU_RO_");
///
/// let secret = SECP256K1.scalars().random()?;
/// let blinded = hasher.hash_and_mul_batch(["ann@example.org", "bo@example.org"], &secret);
/// assert_eq!(blinded.get(1), Some(hasher.hash("bo@example.org") * &secret));
/// # Ok::<(), endomul::Error>(())
/// ```
#[derive(Clone)]
pub struct Hasher {
    multiplier: Multiplier,
    suite: &'static Suite,
    expander: Expander,
    /// How many mapped points are added: 2, or 1 for `encode_to_curve`.
    count: usize,
}

impl Curve {
    /// The ID of its hash-to-curve suite. Curves of genus 2 have none, nor do binary ones but `gls254`.
    pub fn suite(&self) -> Option<&'static str> {
        self.data().suite.as_ref().map(|suite| suite.ids[0])
    }
}

impl Hasher {
    /// Runs `hash_to_curve` under the domain separation tag `dst`, which names your protocol. It
    /// fails if the tag is empty, or if the curve has no [suite](Curve::suite). On `gls254` the tag is
    /// what crrl calls the hash's name, and may be empty.
    pub fn new(curve: Curve, dst: impl AsRef<[u8]>) -> Result<Self, Error> {
        let suite = curve.data().suite.as_ref().ok_or(Cause::NoSuite { curve: curve.name() })?;
        let expander = Expander::new(suite.hash, dst.as_ref())?;
        Ok(Self {
            multiplier: Multiplier::new(curve, Method::default())?,
            suite,
            expander,
            count: 2,
        })
    }

    /// Runs `encode_to_curve` instead. It takes about half the time, but reaches only some of the
    /// points, so it cannot stand for a random oracle.
    pub fn nonuniform(self) -> Self {
        Self { count: 1, ..self }
    }

    /// Runs the suite with this ID, or fails if it is not one of the curve's two.
    pub fn with_suite(self, id: &str) -> Result<Self, Error> {
        let place = self.suite.ids.iter().position(|known| known.eq_ignore_ascii_case(id));
        let unknown = Cause::UnknownSuite { ids: self.suite.ids };
        Ok(Self { count: 2 - place.ok_or(unknown)?, ..self })
    }

    /// Spreads batches over rayon's current pool, as [`Multiplier::parallel`] does.
    #[cfg(feature = "rayon")]
    pub fn parallel(self) -> Self {
        Self { multiplier: self.multiplier.parallel(), ..self }
    }

    /// The ID of the suite that it runs.
    pub fn suite(&self) -> &'static str {
        self.suite.ids[2 - self.count]
    }

    /// Returns the point of one message.
    pub fn hash(&self, message: impl AsRef<[u8]>) -> Point {
        let (mut point, message) = (self.multiplier.curve.identity(), message.as_ref());
        self.piece(&|_, out| self.expander.expand(message, out), &mut point.list_mut());
        point
    }

    /// Returns the point of each message. They share their inversions, and run in SIMD lanes.
    pub fn hash_batch(&self, messages: impl IntoIterator<Item: AsRef<[u8]>>) -> Points {
        let messages = Vec::from_iter(messages);
        self.batch(&Vec::from_iter(messages.iter().map(AsRef::as_ref)), None)
    }

    /// Returns the point of each message times `scalar`, in one pass.
    pub fn hash_and_mul_batch(
        &self,
        messages: impl IntoIterator<Item: AsRef<[u8]>>,
        scalar: &Scalar,
    ) -> Points {
        let messages = Vec::from_iter(messages);
        let k = scalar.reduce(&self.multiplier.curve.data().order);
        self.batch(&Vec::from_iter(messages.iter().map(AsRef::as_ref)), Some(&k))
    }

    /// Fills `out` by the suite's `expand_message_xmd`, for tests.
    #[doc(hidden)]
    pub fn expand(&self, message: &[u8], out: &mut [u8]) {
        self.expander.expand(message, out);
    }

    /// Hashes as if each message expanded to these bytes. No real one reaches the maps' exceptions.
    #[doc(hidden)]
    pub fn hash_expanded(&self, uniform: &[Vec<u8>]) -> Points {
        let mut points = Points::identities(self.multiplier.curve, uniform.len());
        for mut list in points.list.chunks_mut(uniform.len().max(1)) {
            self.piece(&|index, out| out.copy_from_slice(&uniform[index]), &mut list);
        }
        points
    }

    fn batch(&self, messages: &[&[u8]], k: Option<&[u64]>) -> Points {
        let (multiplier, piece) = (&self.multiplier, self.multiplier.piece(messages.len()));
        let mut points = Points::identities(multiplier.curve, messages.len());
        let pieces = messages.chunks(piece).zip(points.list.chunks_mut(piece));
        multiplier.parallelism.map(pieces, &|(messages, mut list)| {
            self.piece(&|index, out| self.expander.expand(messages[index], out), &mut list);
            if let Some(k) = k {
                multiplier.mul_piece(&mut list, Scalars::Shared(k));
            }
        });
        points
    }

    fn piece(&self, expand: &dyn Fn(usize, &mut [u8]), list: &mut PointList<&mut [u64]>) {
        let (context, suite) = (self.multiplier.curve.context(), (self.suite, self.count));
        let rest = context.in_lanes(&Vec::from_iter(0..list.len()), &mut |engine, chosen| {
            engine.hash(suite, expand, list, chosen);
            Vec::new()
        });
        context.with(|engine| engine.hash(suite, expand, list, &rest));
    }
}

impl fmt::Debug for Hasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hasher({})", self.suite())
    }
}
