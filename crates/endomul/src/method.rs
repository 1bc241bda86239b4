//! From a method's name to the loop that runs.

use core::ops::RangeInclusive;

use endomul_core::mul::regular::Layout;
#[cfg(feature = "alloc")]
use endomul_core::mul::subsets::Strategy;
use endomul_core::mul::tables::{MAX_ENTRIES, MAX_JOINT_ENTRIES};
use endomul_data::{CurveData, Decomposition, Frobenius, Map, Model};

use crate::error::{Cause, Error};
use crate::frobenius::{self, Expander, Variant};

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

/// A method with everything decided.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub name: &'static str,
    pub decomposition: &'static Decomposition,
    pub run: Loop,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Loop {
    Regular(Layout),
    Eisenstein {
        digits: usize,
    },
    Frobenius(Expander),
    DoubleAndAddVartime,
    InterleavedVartime {
        entries: usize,
    },
    EisensteinVartime,
    #[cfg(feature = "alloc")]
    JointVartime {
        window: usize,
        signed: bool,
    },
    #[cfg(feature = "alloc")]
    SubsetsVartime(Strategy),
    /// The fastest loop, on the curve's twin with the Montgomery reduction.
    Montgomery {
        vartime: bool,
    },
    Ladder,
}

impl Loop {
    pub fn is_constant_time(self) -> bool {
        matches!(
            self,
            Self::Regular(_)
                | Self::Eisenstein { .. }
                | Self::Frobenius(Expander { constant_time: true, .. })
                | Self::Montgomery { vartime: false }
                | Self::Ladder
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Fastest,
    DoubleAndAdd,
    Interleaved,
    Columns,
    Eisenstein,
    Frobenius(Variant),
    #[cfg(feature = "alloc")]
    Joint {
        signed: bool,
    },
    #[cfg(feature = "alloc")]
    Subsets(Strategy),
    Montgomery,
    Ladder,
}

/// Each name, with its dimension.
const METHODS: &[(&str, usize, Family)] = &[
    ("double-and-add", 1, Family::DoubleAndAdd),
    ("window", 1, Family::Fastest),
    ("glv2", 2, Family::Fastest),
    ("glv2-interleaved", 2, Family::Interleaved),
    ("glv2-columns", 2, Family::Columns),
    ("glv2-eisenstein", 2, Family::Eisenstein),
    #[cfg(feature = "alloc")]
    ("glv2-joint", 2, Family::Joint { signed: false }),
    #[cfg(feature = "alloc")]
    ("glv2-joint-signed", 2, Family::Joint { signed: true }),
    ("glv4", 4, Family::Fastest),
    ("glv4-interleaved", 4, Family::Interleaved),
    ("glv4-columns", 4, Family::Columns),
    ("glv4-eisenstein", 4, Family::Eisenstein),
    ("frobenius", 2, Family::Frobenius(Variant::Windowed)),
    ("frobenius-none", 2, Family::Frobenius(Variant::Unreduced)),
    ("frobenius-full", 2, Family::Frobenius(Variant::Modulo(0))),
    ("frobenius-delta", 2, Family::Frobenius(Variant::Modulo(1))),
    ("frobenius-alpha", 2, Family::Frobenius(Variant::Modulo(2))),
    ("glv8", 8, Family::Fastest),
    ("glv8-interleaved", 8, Family::Interleaved),
    ("glv8-columns", 8, Family::Columns),
    ("glv8-montgomery", 8, Family::Montgomery),
    #[cfg(feature = "alloc")]
    ("glv8-one-table", 8, Family::Subsets(Strategy::One)),
    #[cfg(feature = "alloc")]
    ("glv8-two-tables", 8, Family::Subsets(Strategy::Two)),
    #[cfg(feature = "alloc")]
    ("glv8-fixed-tables", 8, Family::Subsets(Strategy::Fixed)),
    #[cfg(feature = "alloc")]
    ("glv8-mapped-tables", 8, Family::Subsets(Strategy::Mapped)),
    ("ladder", 1, Family::Ladder),
];

/// A method that a curve has.
#[derive(Clone, Copy)]
struct Offer {
    data: &'static CurveData,
    name: &'static str,
    decomposition: &'static Decomposition,
    family: Family,
}

fn offers(data: &'static CurveData) -> impl DoubleEndedIterator<Item = Offer> {
    METHODS.iter().filter_map(move |&(name, dimension, family)| {
        let decomposition = data
            .decompositions
            .iter()
            .find(|candidate| candidate.eigenvalues.len() == dimension)?;
        // The Frobenius map replaces every doubling, so its lattice serves no GLV method.
        let expands = dimension > 1 && frobenius::ring(data).is_some();
        if expands != matches!(family, Family::Frobenius(_)) {
            return None;
        }
        let offer = Offer { data, name, decomposition, family };
        offer.exists().then_some(offer)
    })
}

impl Offer {
    fn dimension(&self) -> usize {
        self.decomposition.eigenvalues.len()
    }

    fn ring(&self) -> &'static Frobenius {
        frobenius::ring(self.data).expect("only a curve with a subfield offers expansions")
    }

    fn exists(&self) -> bool {
        match (self.family, &self.data.model) {
            (family, Model::Kummer(_)) => family == Family::Ladder,
            (Family::Montgomery, Model::Genus2 { montgomery, .. }) => !montgomery.is_empty(),
            #[cfg(feature = "alloc")]
            (Family::Subsets(_), Model::Genus2 { .. }) => true,
            // Its table starts from the identity, which a Jacobian's fast law lacks.
            #[cfg(feature = "alloc")]
            (Family::Joint { .. }, Model::Genus2 { .. }) => false,
            (family, _) => family == Family::DoubleAndAdd || !self.windows(true).is_empty(),
        }
    }

    /// The parts that share a table of sums.
    fn joint(&self) -> usize {
        self.dimension().min(4)
    }

    /// The windows that fit the tables, and keep exceptional additions out of reach.
    fn windows(&self, vartime: bool) -> RangeInclusive<usize> {
        let (least, most) = match self.family {
            Family::DoubleAndAdd | Family::Montgomery | Family::Ladder => (1, 0),
            #[cfg(feature = "alloc")]
            Family::Subsets(_) => (1, 0),
            Family::Frobenius(variant) => return variant.windows(self.ring(), vartime),
            Family::Fastest | Family::Interleaved => (
                2,
                7.min((MAX_ENTRIES / self.dimension()).ilog2() as usize + 1 + usize::from(vartime)),
            ),
            Family::Columns => (1, (MAX_JOINT_ENTRIES.ilog2() as usize + 1) / self.joint()),
            Family::Eisenstein => {
                (3, if self.decomposition.eisenstein_digits.is_some() { 3 } else { 0 })
            }
            #[cfg(feature = "alloc")]
            Family::Joint { .. } => (2, 7),
        };
        // What an addition adds to the shifted parts is below 2^(window + 2).
        least..=most.min(self.decomposition.lattice.clearance.saturating_sub(2) as usize)
    }

    /// Whether one table is built and the others are cheap images of it.
    fn maps_tables(&self) -> bool {
        matches!(self.data.model, Model::Weierstrass { .. } | Model::Genus2 { .. })
            && self
                .decomposition
                .terms
                .iter()
                .all(|term| matches!(term.map, Map::Scaling { .. } | Map::Mumford { .. }))
    }

    /// The family that measures fastest for this shape.
    fn fastest_family(&self, vartime: bool) -> Family {
        let usable = |family| !Self { family, ..*self }.windows(vartime).is_empty();
        // On a Weierstrass curve, chains that share Z make a table for each part the cheaper.
        let sums_pay = match self.data.model {
            Model::Edwards { .. } => true,
            Model::Genus2 { .. } => self.dimension() >= 4,
            _ => false,
        };
        if usable(Family::Eisenstein) {
            Family::Eisenstein
        } else if !vartime && self.dimension() > 1 && sums_pay && usable(Family::Columns) {
            Family::Columns
        } else {
            Family::Interleaved
        }
    }

    /// The entries of a NAF table that minimise the additions, those of the tables included.
    fn best_entries(&self) -> usize {
        let served = if self.maps_tables() { self.dimension() } else { 1 };
        match self.decomposition.lattice.bits as usize * served {
            0..96 => 4,
            96..320 => 8,
            _ => 12,
        }
    }

    /// Returns the loop, for a window that `windows` allows or for the best one.
    fn plan(&self, vartime: bool, window: Option<usize>) -> Plan {
        let family = if self.family == Family::Fastest && window.is_none() {
            self.fastest_family(vartime)
        } else {
            self.family
        };
        let most = *Self { family, ..*self }.windows(vartime).end();
        let window_or = |best: usize| window.unwrap_or(best.min(most));
        let run = match (family, self.decomposition.eisenstein_digits) {
            (Family::DoubleAndAdd, _) => Loop::DoubleAndAddVartime,
            (Family::Frobenius(variant), _) => {
                Loop::Frobenius(variant.plan(self.ring(), vartime, window))
            }
            (Family::Ladder, _) => Loop::Ladder,
            (Family::Montgomery, _) => Loop::Montgomery { vartime },
            #[cfg(feature = "alloc")]
            (Family::Subsets(strategy), _) => Loop::SubsetsVartime(strategy),
            (Family::Columns, _) => {
                Loop::Regular(Layout { joint: self.joint(), window: window_or(4 / self.joint()) })
            }
            (Family::Eisenstein, _) if vartime => Loop::EisensteinVartime,
            (Family::Eisenstein, Some(digits)) => Loop::Eisenstein { digits: digits as usize },
            #[cfg(feature = "alloc")]
            (Family::Joint { signed }, _) => Loop::JointVartime { window: window_or(2), signed },
            _ if vartime => Loop::InterleavedVartime {
                entries: window.map_or(self.best_entries().min(1 << (most - 2)), |w| 1 << (w - 2)),
            },
            _ => Loop::Regular(Layout {
                joint: 1,
                window: window_or(if self.best_entries() < 8 { 4 } else { 5 }),
            }),
        };
        Plan { name: self.name, decomposition: self.decomposition, run }
    }
}

fn best_offer(data: &'static CurveData) -> Offer {
    offers(data)
        .rfind(|offer| {
            matches!(
                offer.family,
                Family::Fastest | Family::Ladder | Family::Frobenius(Variant::Windowed)
            )
        })
        .expect("every curve has the window method or a ladder")
}

pub(crate) fn names(data: &'static CurveData) -> impl Iterator<Item = &'static str> {
    offers(data).map(|offer| offer.name)
}

pub(crate) fn fastest(data: &'static CurveData, vartime: bool) -> Plan {
    best_offer(data).plan(vartime, None)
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
