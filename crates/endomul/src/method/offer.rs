//! The methods that a curve has, their windows, and the fastest of each.

use core::ops::RangeInclusive;

use endomul_core::mul::tables::{MAX_ENTRIES, MAX_JOINT_ENTRIES};
#[cfg(feature = "alloc")]
use endomul_core::papers::subsets::Strategy;
use endomul_core::recode::frobenius::{self, Variant};
use endomul_core::recode::regular::Layout;
use endomul_core::{Loop, Plan};
use endomul_data::{CurveData, Decomposition, Frobenius, Map, Model, Term};

/// The widest window. A digit of a joint table then still fits an `i8`.
const MAX_WINDOW: usize = 7;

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
pub(super) struct Offer {
    data: &'static CurveData,
    pub name: &'static str,
    decomposition: &'static Decomposition,
    family: Family,
}

pub(super) fn offers(data: &'static CurveData) -> impl Iterator<Item = Offer> {
    METHODS.iter().filter_map(move |method| Offer::of(data, method))
}

impl Offer {
    fn of(
        data: &'static CurveData,
        &(name, dimension, family): &(&'static str, usize, Family),
    ) -> Option<Self> {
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
    }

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

    /// The windows that fit the tables, and keep exceptional additions out of reach.
    pub fn windows(&self, vartime: bool) -> RangeInclusive<usize> {
        const NONE: (usize, usize) = (1, 0);
        let (least, most) = match self.family {
            Family::DoubleAndAdd | Family::Montgomery | Family::Ladder => NONE,
            #[cfg(feature = "alloc")]
            Family::Subsets(_) => NONE,
            Family::Frobenius(variant) => return variant.windows(self.ring(), vartime),
            Family::Fastest | Family::Interleaved => {
                let index_bits = (MAX_ENTRIES / self.dimension()).ilog2() as usize;
                (2, MAX_WINDOW.min(index_bits + 1 + usize::from(vartime)))
            }
            Family::Columns => (
                1,
                (MAX_JOINT_ENTRIES.ilog2() as usize + 1) / Layout::columns(self.dimension()).joint,
            ),
            Family::Eisenstein => {
                (3, if self.decomposition.eisenstein_digits.is_some() { 3 } else { 0 })
            }
            #[cfg(feature = "alloc")]
            Family::Joint { .. } => (2, MAX_WINDOW),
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

    /// The bits of the parts that each table that must be built serves.
    fn bits_served(&self) -> usize {
        // An entry of a binary GLS curve costs two of the loop's additions, and so counts as one for a
        // single part of half the length.
        if matches!(self.decomposition.terms, [Term { map: Map::Conjugation(_), .. }]) {
            return self.decomposition.lattice.bits as usize / 2;
        }
        let parts = if self.maps_tables() { self.dimension() } else { 1 };
        self.decomposition.lattice.bits as usize * parts
    }

    /// Returns the loop, for a window that `windows` allows or for the best one.
    pub fn plan(&self, vartime: bool, window: Option<usize>) -> Plan {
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
            (Family::Montgomery, _) => {
                let Model::Genus2 { montgomery: [twin], .. } = self.data.model else {
                    unreachable!("only a curve with a twin offers this")
                };
                return Plan { name: self.name, ..best_offer(twin).plan(vartime, None) };
            }
            #[cfg(feature = "alloc")]
            (Family::Subsets(strategy), _) => Loop::SubsetsVartime(strategy),
            (Family::Columns, _) => {
                let best = Layout::columns(self.dimension());
                Loop::Regular(Layout { window: window_or(best.window), ..best })
            }
            (Family::Eisenstein, _) if vartime => Loop::EisensteinVartime,
            (Family::Eisenstein, Some(digits)) => Loop::Eisenstein { digits: digits as usize },
            #[cfg(feature = "alloc")]
            (Family::Joint { signed }, _) => Loop::JointVartime { window: window_or(2), signed },
            _ if vartime => Loop::InterleavedVartime {
                entries: window
                    .map_or(best_entries(self.bits_served()).min(1 << (most - 2)), |w| {
                        1 << (w - 2)
                    }),
            },
            _ => Loop::Regular(Layout {
                joint: 1,
                window: window_or(best_window(self.bits_served())),
            }),
        };
        Plan { name: self.name, data: self.data, decomposition: self.decomposition, run }
    }
}

/// The entries of a NAF table for so many `bits` that minimise the additions, its own included.
fn best_entries(bits: usize) -> usize {
    match bits {
        0..96 => 4,
        96..320 => 8,
        _ => 12,
    }
}

/// The window of the regular loop, likewise.
pub(crate) fn best_window(bits: usize) -> usize {
    if best_entries(bits) < 8 { 4 } else { 5 }
}

/// The curve's default: the last of the fastest methods, which has the most parts.
pub(super) fn best_offer(data: &'static CurveData) -> Offer {
    let is_default = |family| {
        matches!(family, Family::Fastest | Family::Ladder | Family::Frobenius(Variant::Windowed))
    };
    let mut defaults = METHODS.iter().rev().filter(|&&(.., family)| is_default(family));
    defaults
        .find_map(|method| Offer::of(data, method))
        .expect("every curve has the window method or a ladder")
}
