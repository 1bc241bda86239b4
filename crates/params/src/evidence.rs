//! Records which check confirmed a curve file's cofactor, and which keys were derived.

use std::fmt;

use crate::file::CurveFile;

/// What the checks of a file rest on, where that differs between curves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    /// Why the cofactor is right.
    pub cofactor: CofactorCheck,
    /// Which of `cofactor` and `generator` the file leaves out, so that they were derived.
    pub derived_keys: Vec<&'static str>,
}

impl Evidence {
    pub(crate) fn new(file: &CurveFile, cofactor: CofactorCheck) -> Self {
        let derived_keys = ["cofactor", "generator"].into_iter().filter(|key| !file.has(key));
        Self { cofactor, derived_keys: derived_keys.collect() }
    }
}

/// What settles the size of the whole group. `Display` completes "the cofactor is".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CofactorCheck {
    /// Only one multiple of the order lies in Hasse's interval, or in genus 2 in Weil's.
    Hasse,
    /// Only one of the sizes that complex multiplication of this discriminant allows fits.
    CmOrders(i64),
    /// Only one of the sizes that a curve over the subfield can lead to fits.
    SubfieldOrders,
    /// A Jacobi sum gives the size.
    JacobiSum,
    /// The size kills this many random points. That is strong evidence, but no proof.
    RandomPoints(usize),
}

impl fmt::Display for CofactorCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hasse => f.write_str("proven by Hasse's bound"),
            Self::CmOrders(d) => write!(f, "proven by the CM orders of discriminant {d}"),
            Self::SubfieldOrders => f.write_str("proven by the orders of the subfield's curves"),
            Self::JacobiSum => f.write_str("proven by a Jacobi sum"),
            Self::RandomPoints(count) => write!(f, "checked on {count} random points, not proven"),
        }
    }
}
