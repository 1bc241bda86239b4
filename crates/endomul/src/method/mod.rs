//! Resolves a method's name and window to a multiplication loop.

mod offer;

use endomul_core::Plan;
use endomul_data::CurveData;

#[cfg(feature = "std")]
pub(crate) use offer::best_window;

use crate::error::{Cause, Error};
use offer::{best_offer, offers};

/// A choice of method, for a [`Multiplier`](crate::Multiplier). The default is the curve's
/// fastest.
///
/// | Name | Forms | Window |
/// |---|---|---|
/// | `double-and-add` | variable time | none |
/// | `window`: no endomorphism | both | 2 to 7 |
/// | `glv2`, `glv4`: the fastest loop of that dimension; with a window, the interleaved one | both | as below |
/// | `glv2-interleaved`, `glv4-interleaved`: a table for each part | both | 2 to 7; to 6 for `glv4` in constant time |
/// | `glv2-columns`, `glv4-columns`: one table of sums | constant time | 1 to 3; 1 |
/// | `glv2-eisenstein`, `glv4-eisenstein`: for j = 0 | both | 3 |
/// | `glv2-joint`, `glv2-joint-signed`: Masson's table | variable time | 2 to 7 |
/// | `frobenius`: on binary curves with a subfield F_q | both | powers of the map per digit: 2 to 5 for q = 2 (to 6 in variable time), 1 or 2 for q = 4, else 1 |
/// | `frobenius-none`, `-full`, `-delta`, `-alpha`: integer digits, by reduction | variable time | 1 |
/// | `glv8`, `glv8-interleaved`, `glv8-columns`: likewise, on a Jacobian | as `glv4` | 2 to 5 in constant time; 1 for columns |
/// | `glv8-montgomery`: `glv8` with the other reduction modulo 2^61 - 1 | both | none |
/// | `glv8-one-table`, `glv8-two-tables`, `glv8-fixed-tables`, `glv8-mapped-tables`: sums of subsets | variable time | none |
/// | `ladder`: the only method of a Kummer surface | constant time | none |
///
/// Elsewhere a window w takes 2^(w - 1) odd multiples in constant time, and 2^(w - 2) in variable time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Method<'a> {
    name: Option<&'a str>,
    window: Option<u32>,
}

impl<'a> Method<'a> {
    /// One of [`Curve::methods`](crate::Curve::methods), in any letter case.
    pub fn named(name: &'a str) -> Self {
        Self { name: Some(name), window: None }
    }

    /// Sets the window's width in bits.
    pub fn window(self, width: u32) -> Self {
        Self { window: Some(width), ..self }
    }
}

pub(crate) fn names(data: &'static CurveData) -> impl Iterator<Item = &'static str> {
    offers(data).map(|offer| offer.name)
}

pub(crate) fn fastest(data: &'static CurveData, vartime: bool) -> Plan {
    best_offer(data).plan(vartime, None)
}

/// The fastest constant-time plan, if it has Eisenstein digits.
#[cfg(not(feature = "alloc"))]
pub(crate) const fn eisenstein(data: &'static CurveData) -> Option<Plan> {
    let Some(decomposition) = data.decompositions.last() else { return None };
    match decomposition.eisenstein_digits {
        // As in `Offer::windows`, a window of 3 needs two bits more.
        Some(digits) if decomposition.lattice.clearance >= 5 => {
            let run = endomul_core::Loop::Eisenstein { digits: digits as usize };
            Some(Plan { name: "", data, decomposition, run })
        }
        _ => None,
    }
}

/// Returns the method's variable-time form if `vartime` allows it and there is one.
pub(crate) fn resolve(
    data: &'static CurveData,
    method: Method<'_>,
    vartime: bool,
) -> Result<Plan, Error> {
    let offer = match method.name {
        None => best_offer(data),
        Some(name) => offers(data)
            .find(|offer| offer.name.eq_ignore_ascii_case(name))
            .ok_or(Cause::UnknownMethod { curve: data.name })?,
    };
    let (window, windows) = (method.window.map(|width| width as usize), offer.windows(vartime));
    if !vartime && !offer.plan(vartime, None).run.is_constant_time() {
        Err(Cause::NotConstantTime { method: offer.name }.into())
    } else if window.is_none_or(|width| windows.contains(&width)) {
        Ok(offer.plan(vartime, window))
    } else if windows.is_empty() {
        Err(Cause::NoWindow { method: offer.name }.into())
    } else {
        Err(Cause::Window { method: offer.name, least: *windows.start(), most: *windows.end() }
            .into())
    }
}
