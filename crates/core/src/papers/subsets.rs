//! The four table strategies of Bos, Costello, Hisil and Lauter (CHES 2013), for public scalars.
//!
//! D_j is term j, negated where its part is negative. A table holds the sums of the subsets of
//! some D_j, and each column of the parts' bits adds one entry of each table. The group must be
//! complete, or mark its failures: no argument keeps these loops from the exceptional cases.

use endomul_arith::scratch;
use endomul_data::Term;
use endomul_law::Law;

use crate::mul::{sparse::Horner, tables};
pub use crate::plan::Strategy;
use crate::scalar::Parts;

/// Replaces `p` by the sum of the 8 `parts` times its terms.
pub fn multiply_vartime(
    g: &dyn Law,
    terms: &[Term],
    p: &mut [u64],
    parts: &Parts,
    strategy: Strategy,
) {
    let width = if strategy == Strategy::One { 8 } else { 4 };
    let signs = (0..8).map(|j| usize::from(parts.is_negative(j).to_bool_vartime()) << j).sum();
    let (sizes, count) = (g.sizes(), 8 / width * ((1 << width) - 1));
    scratch(
        [count * sizes.point, count * sizes.entry, sizes.isomorphism],
        |[sums, entries, isomorphism]| {
            sums_vartime(g, terms, p, (signs, width), strategy, sums);
            if !g.to_entries(sums, entries, isomorphism) {
                return g.identity(p);
            }
            let (magnitudes, mut horner) = (parts.magnitudes(), Horner::new(g, p, &mut []));
            for position in (0..parts.bits()).rev() {
                for first in (0..8).step_by(width) {
                    let bit = |j| (magnitudes.bits_from(j, position) as usize & 1) << j;
                    let subset: usize = (first..first + width).map(bit).sum();
                    if subset > 0 {
                        horner.add_vartime(
                            position,
                            &entries[slot(subset, width) * sizes.entry..],
                            false,
                        );
                    }
                }
            }
            horner.finish_vartime();
            g.to_original_curve(p, isomorphism);
        },
    );
}

/// Where the tables keep a subset, given by its bits, that lies within one of them.
fn slot(subset: usize, width: usize) -> usize {
    let table = subset.trailing_zeros() as usize / width;
    table * ((1 << width) - 1) + (subset >> (table * width)) - 1
}

/// Fills in the tables, for the D_j with the bits of `signs` negated.
fn sums_vartime(
    g: &dyn Law,
    terms: &[Term],
    p: &[u64],
    (signs, width): (usize, usize),
    strategy: Strategy,
    sums: &mut [u64],
) {
    let at = |subset: usize| slot(subset, width) * p.len()..(slot(subset, width) + 1) * p.len();
    scratch([8 * p.len(), p.len()], |[room, sum]| {
        let images = tables::images(g, terms, p, 0xff, room);
        for first in (0..8).step_by(width) {
            let mut previous = 0;
            for i in 1..1usize << width {
                // In Gray's order a subset has one member more or less than the one before.
                let subset = if strategy == Strategy::Two { i ^ i >> 1 } else { i } << first;
                let rest = if strategy == Strategy::Two { previous } else { subset & (subset - 1) };
                let j = (subset ^ rest).trailing_zeros() as usize;
                let maps = strategy == Strategy::Mapped && rest != 0;
                let shift = maps.then(|| shift_of(subset, signs)).flatten();
                if let Some((shift, _)) = shift {
                    sum.copy_from_slice(&sums[at(subset >> shift)]);
                    tables::image(g, terms, sum, shift);
                } else {
                    sum.copy_from_slice(&images[j * p.len()..][..p.len()]);
                }
                if shift.map_or((signs ^ rest) >> j & 1 == 1, |(_, negate)| negate) {
                    g.neg(sum);
                }
                if shift.is_none() && rest != 0 {
                    g.add(sum, &sums[at(rest)]);
                }
                sums[at(subset)].copy_from_slice(sum);
                previous = subset;
            }
        }
    });
}

/// The least shift that takes an earlier subset of the two tables to this one with its signs all
/// kept or all flipped, and whether they are flipped.
fn shift_of(subset: usize, signs: usize) -> Option<(usize, bool)> {
    (1..=subset.trailing_zeros() as usize).find_map(|shift| {
        let (source, flips) = (subset >> shift, (signs ^ signs << shift) & subset);
        let in_a_table = source < 16 || source % 16 == 0;
        (in_a_table && (flips == 0 || flips == subset)).then_some((shift, flips != 0))
    })
}

#[cfg(test)]
mod tests {
    use super::shift_of;

    #[test]
    fn mapping_leaves_the_published_number_of_additions() {
        let sums = (1..16usize).filter(|i| i.count_ones() > 1).flat_map(|i| [i, i << 4]);
        let additions = |signs| sums.clone().filter(|&sum| shift_of(sum, signs).is_none()).count();
        let all = (0..256).map(additions);
        assert_eq!(
            (sums.clone().count(), all.clone().min(), all.clone().max()),
            (22, Some(7), Some(16))
        );
        assert_eq!(all.sum::<usize>() / 256, 13);
    }
}
