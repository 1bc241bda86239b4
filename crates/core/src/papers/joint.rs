//! Masson's simultaneous multiplication, from a table of every i P + j phi(P).

use endomul_arith::{Wiped, scratch};
use endomul_data::Term;
use endomul_law::Law;

use crate::mul::{sparse::Horner, tables};
use crate::recode::naf::Sparse;

/// The points i P + j phi(P) and i P - j phi(P), for i and j below 2^window. Negation gives the
/// other two of Masson's four tables.
pub struct JointTable {
    /// Each quadrant in rows of j, without the identity. That of equal signs comes first.
    entries: Wiped,
    quadrants: [bool; 2],
    window: usize,
    isomorphism: Wiped,
}

impl JointTable {
    /// Builds the quadrant of equal signs, of opposite signs, or both, as `quadrants` says.
    pub fn new_vartime(
        g: &dyn Law,
        terms: &[Term],
        p: &[u64],
        window: usize,
        quadrants: [bool; 2],
    ) -> Self {
        let (sizes, side, mut points) = (g.sizes(), 1 << window, Wiped::default());
        scratch([p.len(); 3], |[q, row, sum]| {
            q.copy_from_slice(p);
            tables::image(g, terms, q, 1);
            for wanted in quadrants {
                g.identity(row);
                for j in (0..side).filter(|_| wanted) {
                    sum.copy_from_slice(row);
                    for i in 0..side {
                        if i + j > 0 {
                            points.grow(p.len()).copy_from_slice(sum);
                        }
                        g.add_vartime(sum, p);
                    }
                    g.add_vartime(row, q);
                }
                g.neg(q);
            }
        });
        let mut entries = Wiped::zeros(points.len() / p.len() * sizes.entry);
        let mut isomorphism = Wiped::zeros(sizes.isomorphism);
        g.to_entries(&points, &mut entries, &mut isomorphism);
        Self { entries, quadrants, window, isomorphism }
    }

    /// The size of a table with both quadrants.
    pub fn most_bytes(g: &dyn Law, window: usize) -> usize {
        2 * ((1 << (2 * window)) - 1) * 8 * g.sizes().entry
    }

    /// The size of the entries.
    pub fn bytes(&self) -> usize {
        8 * self.entries.len()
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

    /// Sets `sum` from digits of [`crate::recode::joint`], whose quadrants the table must hold.
    pub fn multiply_vartime(&self, g: &dyn Law, digits: &Sparse, sum: &mut [u64]) {
        let (size, quadrant) = (g.sizes().entry, (1 << (2 * self.window)) - 1);
        scratch([size], |[spare]| {
            let mut horner = Horner::new(g, sum, spare);
            for position in (0..digits.positions()).rev() {
                let (i, j) = (digits.get(position, 0), digits.get(position, 1));
                let cell =
                    usize::from(j.unsigned_abs()) << self.window | usize::from(i.unsigned_abs());
                let Some(index) = cell.checked_sub(1) else { continue };
                let opposite = !self.quadrants[0] || i.signum() * j.signum() < 0;
                let index = index + usize::from(opposite && self.quadrants[0]) * quadrant;
                let negative = if i == 0 { (j < 0) != opposite } else { i < 0 };
                horner.add_vartime(position, &self.entries[index * size..], negative);
            }
            horner.finish_vartime();
        });
        g.to_original_curve(sum, &self.isomorphism);
    }
}
