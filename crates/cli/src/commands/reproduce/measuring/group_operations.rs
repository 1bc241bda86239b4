//! Counts of doublings, additions and maps, from the real loop on a group that only counts.

use endomul_core::papers::logarithms::{Census, Logarithms};
use endomul_core::papers::subsets::{self, Strategy};
use endomul_core::scalar::{Parts, Rounding};
use endomul_data::CurveData;
use endomul_params::algebra::integer::{from_limbs, words};

use crate::commands::reproduce::lab::SEED;
use crate::sample;

const SCALARS: u32 = 1000;

/// The mean doublings, additions for the tables, additions in the loop, and maps, of a product of
/// eight parts.
pub fn of_strategy(data: &CurveData, strategy: Strategy) -> [f64; 4] {
    let split = data.decompositions.last().expect("every curve has a decomposition");
    // Only the counts matter, so any modulus will do.
    let g = &Logarithms::new(3, Some(split));
    for k in sample::integers(&from_limbs(data.order.r), SEED).take(SCALARS as usize) {
        let parts = Parts::new(&split.lattice, &words(&k, data.order.r.len()), Rounding::Nearest);
        subsets::multiply_vartime(g, split.terms, &mut [1], &parts, strategy);
    }
    let Census { doublings, sums, entries_added, maps, .. } = g.take();
    [doublings, sums, entries_added, maps].map(|sum| sum as f64 / f64::from(SCALARS))
}
