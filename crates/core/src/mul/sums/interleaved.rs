//! The variable-time sum of few points: their NAFs share the doublings (Straus, 1964).

use alloc::vec::Vec;

use endomul_data::Decomposition;

use super::bins::Bins;
use super::{Summable, Summands, horner};
use crate::mul::regular::Layout;
use crate::mul::sparse::odd_multiple_vartime;
use crate::recode::naf;
use crate::scalar::{Parts, Rounding};

/// Returns the sum, from the tables of `layout`, which has one for each part.
pub fn sum_vartime<G: Summable>(
    g: &G,
    decomposition: &Decomposition,
    layout: Layout,
    summands: Summands<'_, G::Point>,
) -> G::Point {
    let (mut entries, mut frames, mut digits) = (Vec::new(), Vec::new(), Vec::new());
    let (size, mut positions) = (layout.entries(), 0);
    for (p, k) in summands {
        let parts = Parts::new(&decomposition.lattice, &k, Rounding::Nearest);
        let sparse = naf::recode_vartime(&parts, size);
        for lane in 0..sparse.lanes() {
            let table = entries.len() + lane * size;
            let all = (0..sparse.positions()).map(|at| (at, table, sparse.get(at, lane)));
            digits.extend(all.filter(|&(.., digit)| digit != 0));
        }
        positions = positions.max(sparse.positions());
        frames.push(g.push_tables(decomposition.terms, &p, layout, &mut entries));
    }
    if frames.is_empty() {
        return g.identity();
    }
    let frame = g.share_frame(&frames, &mut entries);
    let addend = |table: usize, digit| {
        odd_multiple_vartime(g, &entries[table..], digit).expect("zero digits were left out")
    };
    // Batches save on all but one addend of each position, and cost a few inversions.
    let sum = if G::Bins::BATCHED && digits.len() > 2 * positions + 64 {
        let mut bins = G::Bins::new(positions);
        for (position, table, digit) in digits {
            bins.add_entry_vartime(g, position, &addend(table, digit));
        }
        bins.horner_vartime(g)
    } else {
        digits.sort_by_key(|&(position, ..)| position);
        horner(g, g.identity(), (positions, 1), |sum, position| {
            while let Some((_, table, digit)) = digits.pop_if(|digit| digit.0 == position) {
                g.add_entry_vartime(sum, &addend(table, digit));
            }
        })
    };
    g.leave(&sum, &frame)
}
