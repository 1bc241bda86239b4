//! Products by a chosen method.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;

#[cfg(feature = "alloc")]
use endomul_core::Parallelism;
use endomul_core::{Blinds, Plan};

use crate::{Curve, Error, Method, Point, Scalar, method};

/// A curve and a [`Method`], checked against each other.
///
/// ```
/// use endomul::{Method, Multiplier, Scalar, curves::SECP256K1};
///
/// let baseline = Multiplier::new(SECP256K1, Method::named("window").window(4))?;
/// let (g, k) = (SECP256K1.generator(), Scalar::from(1234));
/// assert_eq!(baseline.mul(&g, &k)?, g * &k);
///
/// // A method that leaks must be asked for as such.
/// assert!(Multiplier::new(SECP256K1, Method::named("double-and-add")).is_err());
/// assert!(Multiplier::new_vartime(SECP256K1, Method::named("double-and-add")).is_ok());
/// # Ok::<(), endomul::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Multiplier {
    pub(crate) curve: Curve,
    pub(crate) plan: Plan,
    #[cfg(feature = "alloc")]
    pub(crate) parallelism: Parallelism,
    /// Whether the caller chose a method or a window, which no kept table may then replace.
    #[cfg(feature = "alloc")]
    pub(crate) named: bool,
}

impl Multiplier {
    /// Returns the method's constant-time form, or an error if it has none.
    pub fn new(curve: Curve, method: Method<'_>) -> Result<Self, Error> {
        Self::resolve(curve, method, false)
    }

    /// Returns the method's variable-time form, or its only form. For public scalars.
    pub fn new_vartime(curve: Curve, method: Method<'_>) -> Result<Self, Error> {
        Self::resolve(curve, method, true)
    }

    fn resolve(curve: Curve, method: Method<'_>, vartime: bool) -> Result<Self, Error> {
        curve.chosen_backend()?;
        Ok(Self {
            curve,
            plan: method::resolve(curve.data(), method, vartime)?,
            #[cfg(feature = "alloc")]
            parallelism: Parallelism::Here,
            #[cfg(feature = "alloc")]
            named: method != Method::default(),
        })
    }

    /// The name of the method.
    pub fn method(&self) -> &'static str {
        self.plan.name
    }

    /// Whether it is fit for secret scalars.
    pub fn is_constant_time(&self) -> bool {
        self.plan.run.is_constant_time()
    }

    /// Returns the product, or an error if the point is on another curve.
    pub fn mul(&self, point: &Point, scalar: &Scalar) -> Result<Point, Error> {
        self.curve.require_same(&point.curve())?;
        Ok(point.times(self.curve, scalar, &self.plan, Blinds::System))
    }

    /// Like [`Multiplier::mul`], with a generator of `rand_core` 0.10, on which the product does
    /// not depend.
    ///
    /// On a genus 2 Jacobian, a constant-time product starts from a random divisor, so that a
    /// chosen point cannot steer it into an exceptional case. With `std`, [`Multiplier::mul`] draws
    /// that divisor from the operating system and is faster than this call. Without `std` it
    /// derives it from the scalar, which is a heuristic. Other curves need no randomness.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Scalar, curves::BK61};
    /// # use chacha::rand_core::SeedableRng;
    /// # let mut rng = chacha::ChaCha8Rng::seed_from_u64(1);
    ///
    /// let (g, k) = (BK61.generator(), Scalar::from(1234));
    /// let product = Multiplier::new(BK61, Method::default())?.mul_with_rng(&g, &k, &mut rng)?;
    /// assert_eq!(product, g * &k);
    /// # Ok::<(), endomul::Error>(())
    /// ```
    #[cfg(feature = "genus2")]
    pub fn mul_with_rng<R: rand_traits::CryptoRng + ?Sized>(
        &self,
        point: &Point,
        scalar: &Scalar,
        rng: &mut R,
    ) -> Result<Point, Error> {
        self.curve.require_same(&point.curve())?;
        let seed =
            &endomul_core::random::residue(&self.curve.data().order, |bytes| rng.fill_bytes(bytes));
        Ok(point.times(self.curve, scalar, &self.plan, Blinds::Seed(seed)))
    }

    /// Returns the short parts that this method's endomorphisms split `scalar` into. The sum of
    /// each part times its eigenvalue is the scalar, modulo the order. A Frobenius method gives
    /// its digits, lowest first, with the powers of the map's eigenvalue.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Scalar, curves::SECP256K1};
    ///
    /// let parts = Multiplier::new(SECP256K1, Method::default())?.split_vartime(&-Scalar::from(5));
    /// assert_eq!([parts[0].value(), parts[0].eigenvalue(), parts[1].value()], ["-0x5", "0x1", "0x0"]);
    /// # Ok::<(), endomul::Error>(())
    /// ```
    #[cfg(feature = "alloc")]
    pub fn split_vartime(&self, scalar: &Scalar) -> Vec<crate::Part> {
        let order = &self.curve.data().order;
        crate::split::parts_vartime(order, &self.plan, &scalar.reduce(order))
    }

    /// Runs one product on a field that counts its operations.
    #[cfg(feature = "counts")]
    #[doc(hidden)]
    pub fn count_vartime(&self, point: &Point, scalar: &Scalar) -> Result<crate::Counts, Error> {
        self.curve.require_same(&point.curve())?;
        if point.is_identity() {
            return Ok(Default::default());
        }
        let (k, mut product) = (&scalar.reduce(&self.curve.data().order), *point);

        Ok(self.curve.context().counting(&self.plan, &mut |engine, _| {
            engine.mul(&self.plan, endomul_core::Scalars::Shared(k), &mut product.list_mut(), &[0]);
        }))
    }
}

impl fmt::Debug for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Multiplier({}: {}, {:?})", self.curve, self.method(), self.plan.run)
    }
}
