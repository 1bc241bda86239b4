//! The constant-time loop, for every dimension.

use endomul_data::Term;
use endomul_law::{Kind, Law};

use super::tables;
use crate::recode::regular::Layout;

/// Replaces `p` by the sum of odd parts times its terms, from their regular `digits`. A random
/// `start` joins the top column, so the sum includes it, doubled for each of the other columns.
/// Returns false if a Jacobian's fast law cannot build the tables.
///
/// The coefficient of term 0 is odd once a column's first addend is in, and twice an odd number
/// before, so no vector is zero. The parts have coordinates up to 1, which puts lattice vectors in
/// reach of the last column alone (k = 0 is one): that column adds completely.
pub fn multiply(
    g: &dyn Law,
    terms: &[Term],
    p: &mut [u64],
    layout @ Layout { joint, window }: Layout,
    digits: &[u64],
    start: Option<&[u64]>,
) -> bool {
    tables::with(g, terms, p, (joint, layout.entries()), |tables, sum, entry| {
        let (size, blocks) = (layout.entries() * entry.len(), (terms.len() + 1) / joint);
        let columns = digits.rchunks(blocks);
        let last = columns.len() - 1;
        start.into_iter().for_each(|start| sum.copy_from_slice(start));
        let kind = g.kind();
        for (step, column) in columns.enumerate() {
            if let (Kind::Binary(g), 1.., &[first, second]) = (kind, step, column) {
                g.double(sum, window);
                g.add_column(sum, tables, [first, second]);
                continue;
            }
            for (block, &digit) in column.iter().enumerate() {
                g.lookup(entry, &tables[block * size..][..size], digit);
                match (block, step, start) {
                    (0, 0, None) => g.load(sum, entry),
                    (0, 1.., Some(_)) => g.double_and_add_entry(sum, window, entry),
                    _ => {
                        if block == 0 && step > 0 {
                            g.double(sum, window);
                        }
                        if step < last {
                            g.add_entry(sum, entry)
                        } else {
                            g.add_entry_complete(sum, entry)
                        }
                    }
                }
            }
        }
    })
}
