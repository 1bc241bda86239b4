//! Masson's simultaneous multiplication, from a table of every i P + j phi(P).

use alloc::{vec, vec::Vec};

use bytemuck::Zeroable;
use endomul_data::Term;

use super::{sparse::horner_vartime, tables};
use crate::Group;
use crate::recode::naf::Sparse;

/// The points i P + j phi(P) and i P - j phi(P), for i and j below 2^window. Negation gives the
/// other two of Masson's four tables.
pub struct JointTable<G: Group> {
    /// Each quadrant in rows of j, without the identity.
    entries: Vec<G::Entry>,
    /// Where the quadrant of equal signs and that of opposite signs start.
    starts: [usize; 2],
    only_opposite: bool,
    window: usize,
    frame: G::Frame,
}

impl<G: Group> JointTable<G> {
    /// Builds the quadrant of equal signs, of opposite signs, or both, as `quadrants` says.
    pub fn new_vartime(
        g: &G,
        terms: &[Term],
        p: &G::Point,
        window: usize,
        quadrants: [bool; 2],
    ) -> Self {
        let (side, q) = (1 << window, tables::image(g, terms, p, 1));
        let (mut points, mut starts) = (Vec::new(), [0; 2]);
        for (quadrant, q) in [q, g.neg(&q)].iter().enumerate().filter(|(i, _)| quadrants[*i]) {
            starts[quadrant] = points.len();
            let mut row = g.identity();
            for j in 0..side {
                let sums = core::iter::successors(Some(row), |sum| Some(g.add_vartime(sum, p)));
                points.extend(sums.take(side).skip(usize::from(j == 0)));
                row = g.add_vartime(&row, q);
            }
        }
        let mut entries = vec![G::Entry::zeroed(); points.len()];
        let frame = g.to_entries(&points, &mut entries);
        Self { entries, starts, only_opposite: !quadrants[0], window, frame }
    }

    /// The size of a table with both quadrants.
    pub fn most_bytes(window: usize) -> usize {
        2 * ((1 << (2 * window)) - 1) * size_of::<G::Entry>()
    }

    /// The size of the entries.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }

    /// The quadrants that `digits` use.
    pub fn quadrants_vartime(digits: &Sparse) -> [bool; 2] {
        let signs = || {
            (0..digits.positions())
                .map(|position| digits.get(position, 0).signum() * digits.get(position, 1).signum())
        };
        let opposite = signs().any(|sign| sign < 0);
        [!opposite || signs().any(|sign| sign > 0), opposite]
    }

    /// Runs digits from [`crate::recode::joint`], whose quadrants the table must hold.
    pub fn multiply_vartime(&self, g: &G, digits: &Sparse) -> G::Point {
        let sum = horner_vartime(g, digits.positions(), 1, |position, _| {
            let (i, j) = (digits.get(position, 0), digits.get(position, 1));
            let index = (usize::from(j.unsigned_abs()) << self.window
                | usize::from(i.unsigned_abs()))
            .checked_sub(1)?;
            let opposite = self.only_opposite || i.signum() * j.signum() < 0;
            let entry = &self.entries[self.starts[usize::from(opposite)] + index];
            let negative = if i == 0 { (j < 0) != opposite } else { i < 0 };
            Some(if negative { g.neg_entry(entry) } else { *entry })
        });
        g.leave(&sum, &self.frame)
    }
}
