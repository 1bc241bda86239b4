//! Finds the shipped curves.

use crate::Curve;
use crate::error::{Cause, Error};

impl Curve {
    /// Every shipped curve, by name.
    pub fn all() -> impl Iterator<Item = Self> {
        crate::curves::ALL.iter().copied()
    }

    /// Finds a shipped curve by its name or an alias, in any letter case.
    pub fn named(name: &str) -> Result<Self, Error> {
        let matches = |curve: &Self| {
            curve.aliases().chain([curve.name()]).any(|known| known.eq_ignore_ascii_case(name))
        };
        let curve = Self::all().find(matches).ok_or(Cause::UnknownCurve)?;
        curve.chosen_backend().map(|_| curve)
    }
}
