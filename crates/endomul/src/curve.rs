//! The handle of a curve.

use core::fmt;
use core::hash::{Hash, Hasher};

use endomul_arith::backend::AnyBackend;
use endomul_data::{CurveData, Model};

use crate::context::{Context, Definition};
use crate::error::{Cause, Error};
use crate::{Bytes, backend, method};

/// A group of prime order r on a curve. The handle is cheap to copy.
///
/// ```
/// let curve = endomul::Curve::named("K256")?;
/// assert_eq!(curve, endomul::curves::SECP256K1);
/// assert_eq!((curve.name(), curve.dimension()), ("secp256k1", 2));
/// # Ok::<(), endomul::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Curve {
    definition: &'static Definition,
    backend: Option<AnyBackend>,
}

impl Curve {
    pub(crate) const fn new(definition: &'static Definition) -> Self {
        Self { definition, backend: None }
    }

    /// The same curve, with its points and multipliers on one of the [`backends`](crate::backends).
    pub fn with_backend(self, name: &str) -> Result<Self, Error> {
        Ok(Self { backend: Some(backend::named(name)?), ..self })
    }

    /// The name of the backend in use.
    pub fn backend(&self) -> &'static str {
        self.context().backend.name()
    }

    /// The curve's name.
    pub fn name(&self) -> &'static str {
        self.data().name
    }

    /// The text of the curve file that defines it.
    pub fn source(&self) -> &'static str {
        self.definition.source
    }

    /// Its other names.
    pub fn aliases(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.data().aliases.iter().copied()
    }

    /// The kind of its equation, as in a curve file: `weierstrass`, `edwards`, `binary`, `genus2` or
    /// `kummer`.
    pub fn model(&self) -> &'static str {
        match self.data().model {
            Model::Weierstrass { .. } => "weierstrass",
            Model::Edwards { .. } => "edwards",
            Model::Binary { .. } => "binary",
            Model::Genus2 { .. } => "genus2",
            Model::Kummer(_) => "kummer",
        }
    }

    /// Whether it is a standard, rather than a curve for study. A standard may still be too small
    /// for keys: see [`Curve::security_bits`].
    pub fn is_standard(&self) -> bool {
        self.data().standard
    }

    /// The most parts that a scalar is split into.
    pub fn dimension(&self) -> usize {
        self.data().decompositions.last().map_or(1, |last| last.eigenvalues.len())
    }

    /// log2 of the cost of the cheapest known attack: Pollard's rho, index calculus, or a transfer
    /// to a finite field, as by the pairing of a pairing-friendly curve.
    pub fn security_bits(&self) -> f64 {
        f64::from(self.data().attacks.least()) / 100.0
    }

    /// log2 of the cost of Pollard's rho, with the curve's automorphisms.
    pub fn rho_bits(&self) -> f64 {
        f64::from(self.data().attacks.rho) / 100.0
    }

    /// log2 of the cost of index calculus after a Weil descent. It applies in genus 2 over F_p^2,
    /// and over F_2^m where 3, 4 or 5 divides m.
    pub fn index_calculus_bits(&self) -> Option<f64> {
        self.data().attacks.index_calculus.map(|centibits| f64::from(centibits) / 100.0)
    }

    /// The order r, big-endian and without leading zeros.
    pub fn order_be_bytes(&self) -> Bytes {
        let order = &self.data().order;
        Bytes::big_endian(order.r, order.bits.div_ceil(8) as usize)
    }

    /// The names that [`Method::named`](crate::Method::named) takes on this curve.
    pub fn methods(&self) -> impl Iterator<Item = &'static str> + use<> {
        method::names(self.data())
    }

    pub(crate) fn data(&self) -> &'static CurveData {
        self.definition.data
    }

    pub(crate) fn chosen_backend(&self) -> Result<AnyBackend, Error> {
        self.backend.map_or_else(backend::preferred, Ok)
    }

    pub(crate) fn context(&self) -> Context {
        Context {
            definition: self.definition,
            backend: self.chosen_backend().unwrap_or(AnyBackend::Portable),
        }
    }

    pub(crate) fn require_addition(&self) -> Result<(), Error> {
        match self.data().model {
            Model::Kummer(_) => Err(Cause::NoAddition { curve: self.name() }.into()),
            _ => Ok(()),
        }
    }

    pub(crate) fn require_same(&self, other: &Self) -> Result<(), Error> {
        if self == other {
            Ok(())
        } else {
            Err(Cause::CurveMismatch(self.name(), other.name()).into())
        }
    }
}

/// The backend does not count.
impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.data(), other.data())
    }
}

impl Eq for Curve {}

impl Hash for Curve {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Curve({self})")
    }
}
