//! The variable-time sum of few points: their NAFs share the doublings (Straus, 1964).

use alloc::vec::Vec;

use endomul_arith::Wiped;
use endomul_data::Decomposition;
use endomul_law::{Kind, Law, Model};

use super::store::{BucketStore, Form, Move};
use super::terms::{Terms, horner, identity};
use crate::mul::tables;
use crate::recode::{naf, regular::Layout};
use crate::scalar::{Parts, Rounding};

/// Returns the sum of two terms or more, from the tables of `layout`, which has one for each part.
pub fn sum_vartime(
    model: &dyn Model,
    g: &dyn Law,
    Decomposition { terms, lattice, .. }: &Decomposition,
    layout: Layout,
    input: Terms<'_>,
) -> Wiped {
    let ([mut entries, mut isomorphisms], mut sum): ([Wiped; 2], _) =
        (Default::default(), identity(g));
    let (sizes, mut digits, mut positions) = (g.sizes(), Vec::new(), 0);
    let table = layout.entries() * sizes.entry;
    for (p, k) in input.iter(true) {
        let sparse =
            naf::recode_vartime(&Parts::new(lattice, k, Rounding::Nearest), layout.entries());
        sparse.each_vartime(|position, part, digit| {
            let at =
                entries.len() + part * table + usize::from(digit.unsigned_abs() / 2) * sizes.entry;
            digits.push((position, at, digit < 0));
        });
        positions = positions.max(sparse.positions());
        model.import(&mut sum, p);
        let (tables, isomorphism) =
            (entries.grow(sparse.rows() * table), isomorphisms.grow(sizes.isomorphism));
        tables::fill(g, terms, &sum, 1, tables, isomorphism);
    }
    if let Kind::Weierstrass(g) = g.kind() {
        g.share_z(&mut isomorphisms, &mut entries, sizes.entry);
    }
    // Batches save on all but one addend of each position, and cost a few inversions.
    if Form::of(g) == Form::Affine && digits.len() > 2 * positions + 64 {
        let mut store = BucketStore::new(g, positions, digits.len());
        let count = entries.len() / sizes.entry;
        let single = |at: usize, negate| at / sizes.entry + usize::from(negate) * count;
        let moves =
            digits.iter().map(|&(position, at, negate)| Move::new(position, single(at, negate)));
        store.add_block_vartime(&entries, &Vec::from_iter(moves));
        sum = store.horner_vartime();
    } else {
        digits.sort_by_key(|&(position, ..)| position);
        g.identity(&mut sum);
        let mut negative = Wiped::zeros(sizes.entry);
        horner(g, &mut sum, positions, 1, |sum, position| {
            while let Some((_, at, negate)) = digits.pop_if(|digit| digit.0 == position) {
                if negate {
                    g.neg_entry(&mut negative, &entries[at..]);
                }
                g.add_entry_vartime(sum, if negate { &negative } else { &entries[at..] });
            }
        });
    }
    g.to_original_curve(&mut sum, &isomorphisms);
    sum
}
