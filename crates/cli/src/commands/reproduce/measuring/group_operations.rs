//! Counts of doublings, additions and maps, from the real loop on a group that only counts.

use std::cell::Cell;

use endomul_arith::Mask;
use endomul_core::Group;
use endomul_core::mul::subsets::{self, Strategy};
use endomul_core::scalar::{Parts, Residue, Rounding};
use endomul_data::{CurveData, Map};
use endomul_params::algebra::integer::from_limbs;

use crate::commands::reproduce::lab::SEED;
use crate::sample;
use endomul_params::algebra::integer::words;

const SCALARS: u32 = 1000;

/// The mean doublings, additions for the tables, additions in the loop, and maps, of a product of
/// eight parts.
pub fn of_strategy(data: &CurveData, strategy: Strategy) -> [f64; 4] {
    let split = data.decompositions.last().expect("every curve has a decomposition");
    let tally = Tally::default();
    for k in sample::integers(&from_limbs(data.order.r), SEED).take(SCALARS as usize) {
        let k = Residue::from_reduced(&words(&k, data.order.r.len()));
        let parts = Parts::new(&split.lattice, &k, Rounding::Nearest);
        subsets::multiply_vartime(&tally, split.terms, &(), &parts, strategy);
    }
    let Tally { doublings, sums, entries_added, maps } = tally;
    [doublings, sums, entries_added, maps].map(|sum| sum.get() as f64 / f64::from(SCALARS))
}

#[derive(Default)]
struct Tally {
    doublings: Cell<usize>,
    sums: Cell<usize>,
    entries_added: Cell<usize>,
    maps: Cell<usize>,
}

impl Group for Tally {
    type Point = ();
    type Entry = u8;
    type Frame = ();

    fn double(&self, (): &mut (), count: usize) {
        self.doublings.update(|sum| sum + count);
    }

    fn add(&self, (): &(), (): &()) {
        self.sums.update(|sum| sum + 1);
    }

    fn add_complete(&self, p: &(), q: &()) {
        self.add(p, q);
    }

    fn add_entry(&self, (): &mut (), _: &u8) {
        self.entries_added.update(|sum| sum + 1);
    }

    fn map(&self, _: &Map, (): &()) -> ((), Mask) {
        self.maps.update(|sum| sum + 1);
        ((), Mask::NO)
    }

    fn identity(&self) {}

    fn is_identity(&self, (): &()) -> Mask {
        Mask::NO
    }

    fn neg(&self, (): &()) {}

    fn load(&self, _: &u8) {}

    fn neg_entry(&self, entry: &u8) -> u8 {
        *entry
    }

    fn lookup(&self, table: &[u8], _: impl Into<u64>, _: Mask) -> u8 {
        table[0]
    }

    fn to_entries(&self, _: &[()], _: &mut [u8]) {}

    fn leave(&self, (): &(), (): &()) {}
}
