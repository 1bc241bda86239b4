//! The loops for j = 0, where the six automorphisms let one small table serve two parts.

use endomul_arith::{LaneMask, Masks, scratch};
use endomul_data::Term;
use endomul_law::{Kind, Law, WeierstrassLaw};

use super::sparse::Horner;
use crate::recode::eisenstein::{ODD_STEPS, STEPS};
use crate::recode::naf::Sparse;

pub(crate) fn weierstrass(g: &dyn Law) -> &dyn WeierstrassLaw {
    let Kind::Weierstrass(g) = g.kind() else { unreachable!("only these curves have j = 0") };
    g
}

/// The words of a table with an orbit for the point and for each step.
pub(crate) fn table_words(g: &dyn Law, steps: &[u8]) -> usize {
    2 * g.sizes().entry * (1 + steps.len())
}

/// Fills one table for each pair of terms: (1, phi), and perhaps (psi, psi phi).
fn fill(
    g: &dyn WeierstrassLaw,
    terms: &[Term],
    p: &[u64],
    steps: &[u8],
    tables: &mut [u64],
    z: &mut [u64],
) {
    let (first, second) = tables.split_at_mut(table_words(g, steps));
    g.orbits(p, &terms[0].map, steps, first, z);
    if let Some(psi) = terms.get(1) {
        second.copy_from_slice(first);
        g.map_orbits(&psi.map, second);
    }
}

/// The lanes in which `digit` is zero. Adding 15 to the number of an orbit carries unless it is.
#[inline(always)]
fn is_zero(digit: u64) -> LaneMask {
    let fifteen = 15 * LaneMask::ONES;
    !LaneMask::from_bytes((digit >> 3 & fifteen).wrapping_add(fifteen) >> 4)
}

/// As [`super::tables::with`], for these tables.
#[inline(always)]
fn with_tables(
    g: &dyn WeierstrassLaw,
    terms: &[Term],
    p: &mut [u64],
    steps: &[u8],
    run: impl FnOnce(&mut [u64], &mut [u64], &mut [u64]),
) {
    let (sizes, size) = (g.sizes(), table_words(g, steps));
    let lengths = [terms.len().div_ceil(2) * size, sizes.isomorphism, sizes.entry];
    scratch(lengths, |[tables, z, entry]| {
        fill(g, terms, p, steps, tables, z);
        run(tables, p, entry);
        g.to_original_curve(p, z);
    });
}

/// Replaces `p` by the sum of parts, rounded to nearest, times its terms, from their `digits` in
/// base 8.
///
/// Every digit is shorter than 8, so a pair's coefficient never returns to zero, and never equals
/// a digit after three doublings. That leaves a zero digit and an accumulator that is still
/// empty, whose sums are computed and thrown away.
pub fn multiply(g: &dyn Law, terms: &[Term], p: &mut [u64], digits: &[u64]) {
    let (g, pairs) = (weierstrass(g), terms.len().div_ceil(2));
    with_tables(g, terms, p, &STEPS, |tables, sum, entry| {
        g.pack_orbits(tables);
        let (size, mut empty) = (tables.len() / pairs, LaneMask::YES);
        for (step, column) in digits.rchunks(pairs).enumerate() {
            for (pair, &digit) in column.iter().enumerate() {
                g.lookup_orbit(entry, &tables[pair * size..][..size], digit);
                let zero = is_zero(digit);
                if (step, pair) == (0, 0) {
                    g.load(sum, entry);
                } else {
                    if pair == 0 {
                        g.double(sum, 3);
                    }
                    g.add_entry_unless(sum, entry, empty, zero);
                }
                empty = empty & zero;
            }
        }
        g.clear_if(sum, empty);
    });
}

/// The same product, from the width-3 NAF of each pair.
pub fn multiply_vartime(g: &dyn Law, terms: &[Term], p: &mut [u64], digits: &Sparse) {
    let g = weierstrass(g);
    with_tables(g, terms, p, &ODD_STEPS, |tables, sum, entry| {
        let (size, mut horner) = (table_words(g, &ODD_STEPS), Horner::new(g, sum, &mut []));
        digits.each_vartime(|position, pair, digit| {
            g.lookup_orbit_vartime(entry, &tables[pair * size..][..size], digit as u8);
            horner.add_vartime(position, entry, false);
        });
        horner.finish_vartime();
    });
}
