//! The four table strategies of Bos, Costello, Hisil and Lauter (CHES 2013), for public scalars.
//!
//! D_j is term j, negated where its part is negative. A table holds the sums of the subsets of
//! some D_j, and each column of the parts' bits adds one entry of each table. The group must be
//! complete, or mark its failures: no argument keeps these loops from the exceptional cases.

use alloc::{vec, vec::Vec};

use bytemuck::Zeroable;
use endomul_data::{Map, Term};

use super::{sparse::horner_vartime, tables};
use crate::Group;
use crate::scalar::Parts;

/// How to build the tables for 8 parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// One table of 255 sums: 247 additions.
    One,
    /// Two tables of 15, each entry one addition from the one before: 28 additions.
    Two,
    /// Two tables, in which the D_j themselves are free: 22 additions, whatever the signs.
    Fixed,
    /// Two tables, in which a sum is the image of an earlier one where the signs allow: 7 to 16
    /// additions. The terms must be the powers of one map.
    Mapped,
}

/// Returns the sum of the 8 `parts` times the terms of `p`.
pub fn multiply_vartime<G: Group>(
    g: &G,
    terms: &[Term],
    p: &G::Point,
    parts: &Parts,
    strategy: Strategy,
) -> G::Point {
    let width = if strategy == Strategy::One { 8 } else { 4 };
    let signs = (0..8).map(|j| usize::from(parts.is_negative(j).to_bool_vartime()) << j).sum();
    let sums = sums_vartime(g, terms, p, signs, width, strategy);
    let mut entries = vec![G::Entry::zeroed(); sums.len()];
    let frame = g.to_entries(&sums, &mut entries);
    let magnitudes = parts.magnitudes();
    let sum = horner_vartime(g, parts.bits(), 8 / width, |position, table| {
        let bit = |j| (magnitudes.bits_from(table * width + j, position) as usize & 1) << j;
        let subset: usize = (0..width).map(bit).sum();
        (subset > 0).then(|| entries[slot(subset << (table * width), width)])
    });
    g.leave(&sum, &frame)
}

/// Where the tables keep a subset, given by its bits, that lies within one of them.
fn slot(subset: usize, width: usize) -> usize {
    let table = subset.trailing_zeros() as usize / width;
    table * ((1 << width) - 1) + (subset >> (table * width)) - 1
}

/// Returns the tables, for the D_j with the bits of `signs` negated.
fn sums_vartime<G: Group>(
    g: &G,
    terms: &[Term],
    p: &G::Point,
    signs: usize,
    width: usize,
    strategy: Strategy,
) -> Vec<G::Point> {
    let signed = |p: &G::Point, negate: bool| if negate { g.neg(p) } else { *p };
    let images = tables::images(g, terms, p, 0xff);
    let mut sums = vec![*p; 8 / width * ((1 << width) - 1)];
    for first in (0..8).step_by(width) {
        let mut previous = 0;
        for i in 1..1usize << width {
            // In Gray's order a subset has one member more or less than the one before.
            let subset = if strategy == Strategy::Two { i ^ i >> 1 } else { i } << first;
            let rest = if strategy == Strategy::Two { previous } else { subset & (subset - 1) };
            let j = (subset ^ rest).trailing_zeros() as usize;
            let addend = signed(&images[j], (signs ^ rest) >> j & 1 == 1);
            let shift = (strategy == Strategy::Mapped).then(|| shift_of(subset, signs)).flatten();
            sums[slot(subset, width)] = match shift {
                _ if rest == 0 => addend,
                Some((shift, negate)) => {
                    let source = sums[slot(subset >> shift, width)];
                    signed(&power(g, terms, shift, &source), negate)
                }
                None => g.add(&sums[slot(rest, width)], &addend),
            };
            previous = subset;
        }
    }
    sums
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

/// Applies to `p` the maps that lead to term `index`.
fn power<G: Group>(g: &G, terms: &[Term], index: usize, p: &G::Point) -> G::Point {
    let apply = |map: &Map, p: &G::Point| g.map(map, p).0;
    match &terms[index - 1] {
        Term { from: 0, map } => apply(map, p),
        Term { from, map } => apply(map, &power(g, terms, *from, p)),
    }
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
