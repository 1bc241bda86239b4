//! The variable-time loops, which skip zero digits.

use endomul_arith::{limbs, scratch};
use endomul_data::Term;
use endomul_law::Law;

use super::tables;
use crate::recode::naf::Sparse;

/// Horner's rule: a sum of entries times powers of two, which arrive from the highest down.
///
/// The digits come from parts rounded to nearest. Once a coefficient is not zero, the doublings
/// since its last digit keep it larger than its next digit, so no later vector is zero.
pub(crate) struct Horner<'a> {
    g: &'a dyn Law,
    sum: &'a mut [u64],
    /// Room for a negated entry.
    spare: &'a mut [u64],
    reached: Option<usize>,
}

impl<'a> Horner<'a> {
    pub fn new(g: &'a dyn Law, sum: &'a mut [u64], spare: &'a mut [u64]) -> Self {
        Self { g, sum, spare, reached: None }
    }

    /// Adds or subtracts 2^`position` times the entry at the start of `entry`.
    #[inline(always)]
    pub fn add_vartime(&mut self, position: usize, entry: &[u64], negate: bool) {
        if negate {
            self.g.neg_entry(self.spare, entry);
        }
        let entry = if negate { &*self.spare } else { entry };
        match self.reached.replace(position) {
            None => self.g.load(self.sum, entry),
            Some(previous) => {
                if previous > position {
                    self.g.double(self.sum, previous - position);
                }
                self.g.add_entry(self.sum, entry);
            }
        }
    }

    pub fn finish_vartime(self) {
        match self.reached {
            Some(position) => self.g.double(self.sum, position),
            None => self.g.identity(self.sum),
        }
    }
}

/// Replaces `p` by the sum of parts times its terms, from their NAFs, with `entries` odd multiples
/// of each term.
pub fn interleaved_vartime(
    g: &dyn Law,
    terms: &[Term],
    p: &mut [u64],
    digits: &Sparse,
    entries: usize,
) {
    tables::with(g, terms, p, (1, entries), |tables, sum, spare| {
        let (size, mut horner) = (spare.len(), Horner::new(g, sum, spare));
        digits.each_vartime(|position, part, digit| {
            let index = part * entries + usize::from(digit.unsigned_abs() / 2);
            horner.add_vartime(position, &tables[index * size..], digit < 0);
        });
        horner.finish_vartime();
    });
}

/// Multiplies `p` by `k` < r, one bit at a time. Before an addition the accumulator is an even
/// multiple from 2 to r - 3, so it is not the identity or +-`p`.
pub fn double_and_add_vartime(g: &dyn Law, p: &mut [u64], k: &[u64]) {
    scratch([g.sizes().entry, g.sizes().isomorphism], |[entry, isomorphism]| {
        if !g.to_entries(p, entry, isomorphism) {
            return g.identity(p);
        }
        let mut horner = Horner::new(g, p, &mut []);
        for position in (0..64 * k.len()).rev().filter(|&bit| limbs::bits_from(k, bit) & 1 == 1) {
            horner.add_vartime(position, entry, false);
        }
        horner.finish_vartime();
        g.to_original_curve(p, isomorphism);
    });
}
