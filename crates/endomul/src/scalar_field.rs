//! Arithmetic on scalars, modulo the order of a curve.

use endomul_arith::{FixedTiming, limbs, taint};
use endomul_core::scalar::Residue;
use endomul_data::Order;
use zeroize::Zeroizing;

use crate::error::{Cause, Error};
use crate::{Bytes, Curve, Scalar};

/// The integers modulo a curve's order r. Each call takes any scalars, runs in constant time, and
/// gives a scalar from 0 to r - 1.
///
/// ```
/// use endomul::curves::P256;
///
/// let (scalars, point) = (P256.scalars(), P256.generator());
/// let blind = scalars.random()?;
/// assert_eq!(point * &blind * scalars.invert(&blind)?, point);
/// assert_eq!(scalars.to_be_bytes(&blind).len(), 32);
/// # Ok::<(), endomul::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ScalarField(Curve);

impl Curve {
    /// The integers modulo its order.
    pub fn scalars(&self) -> ScalarField {
        ScalarField(*self)
    }
}

impl ScalarField {
    fn order(&self) -> &'static Order {
        &self.0.data().order
    }

    /// Draws a secret from 1 to r - 1, uniform up to a bias below 2^-128. It fails if the operating
    /// system gives no random bytes.
    #[cfg(feature = "std")]
    pub fn random(&self) -> Result<Scalar, Error> {
        use endomul_core::random;
        loop {
            let mut is_filled = false;
            let k = random::residue(self.order(), |bytes| is_filled = random::try_fill(bytes));
            if !is_filled {
                return Err(Cause::NoRandomness.into());
            } else if !is_zero(&k) {
                return Ok(Scalar::from_words(&k));
            }
        }
    }

    /// Returns `a` modulo r.
    pub fn reduce(&self, a: &Scalar) -> Scalar {
        Scalar::from_words(&a.reduce(self.order()))
    }

    fn apply(
        &self,
        operation: fn(&Order, &[u64], &[u64]) -> Residue,
        a: &Scalar,
        b: &Scalar,
    ) -> Scalar {
        let (_timing, order) = (FixedTiming::enter(), self.order());
        Scalar::from_words(&operation(order, &a.reduce(order), &b.reduce(order)))
    }

    /// Returns `a + b`.
    pub fn add(&self, a: &Scalar, b: &Scalar) -> Scalar {
        self.apply(Residue::sum, a, b)
    }

    /// Returns `a - b`.
    pub fn sub(&self, a: &Scalar, b: &Scalar) -> Scalar {
        self.add(a, &-b.clone())
    }

    /// Returns `a b`.
    pub fn mul(&self, a: &Scalar, b: &Scalar) -> Scalar {
        self.apply(Residue::product, a, b)
    }

    /// Returns `1/a`, or fails if `a` is zero modulo r.
    pub fn invert(&self, a: &Scalar) -> Result<Scalar, Error> {
        let (_timing, order) = (FixedTiming::enter(), self.order());
        let inverse = Residue::inverse(order, &a.reduce(order));
        if is_zero(&inverse) {
            Err(Cause::NoInverse.into())
        } else {
            Ok(Scalar::from_words(&inverse))
        }
    }

    /// Whether `a` and `b` agree modulo r. Only the answer shows in the time.
    pub fn equal(&self, a: &Scalar, b: &Scalar) -> bool {
        is_zero(&self.sub(a, b).reduce(self.order()))
    }

    /// Returns `a` modulo r, big-endian and in as many bytes as r has.
    pub fn to_be_bytes(&self, a: &Scalar) -> Zeroizing<Bytes> {
        self.to_bytes(a, true)
    }

    /// The same, little-endian.
    pub fn to_le_bytes(&self, a: &Scalar) -> Zeroizing<Bytes> {
        self.to_bytes(a, false)
    }

    fn to_bytes(self, a: &Scalar, big_endian: bool) -> Zeroizing<Bytes> {
        let (order, mut bytes) = (self.order(), Zeroizing::new(Bytes::new()));
        bytes.push_number(&a.reduce(order), order.bits.div_ceil(8) as usize, big_endian);
        bytes
    }
}

/// Each caller gives the answer to its own caller, or throws a zero away.
fn is_zero(k: &[u64]) -> bool {
    let mut is_zero = limbs::is_zero(k);
    taint::declassify(&mut is_zero);
    is_zero.to_bool_vartime()
}
