//! The constant-time sum: the regular recodings of several scalars, side by side.

use alloc::vec::Vec;

use endomul_data::Decomposition;

use super::{Summable, Summands};
use crate::Group;
use crate::mul::regular::{self, Layout};
use crate::scalar::{Parts, Residue, Rounding};

/// A matrix of addends. Each table of each point has a row, and each digit of it a column.
pub struct Columns<G: Group> {
    /// The table of each row.
    pub(super) entries: Vec<G::Entry>,
    /// It never grows, which would leave a copy behind that nothing wipes.
    parts: Vec<Parts>,
    decomposition: &'static Decomposition,
    layout: Layout,
}

impl<G: Group> Columns<G> {
    /// Makes room for `points`.
    pub(super) fn new(
        decomposition: &'static Decomposition,
        layout: Layout,
        points: usize,
    ) -> Self {
        let size = decomposition.eigenvalues.len() / layout.joint * layout.entries();
        let (entries, parts) = (Vec::with_capacity(points * size), Vec::with_capacity(points));
        Self { entries, parts, decomposition, layout }
    }

    /// Takes the scalar of the point whose tables came last.
    pub(super) fn push(&mut self, k: &Residue) {
        self.parts.push(Parts::new(&self.decomposition.lattice, k, Rounding::Odd));
    }

    /// The number of rows.
    pub(crate) fn rows(&self) -> usize {
        self.parts.len() * (self.decomposition.eigenvalues.len() / self.layout.joint)
    }

    /// The number of columns, and the doublings between two of them.
    pub(crate) fn shape(&self) -> (usize, usize) {
        let window = self.layout.window;
        ((self.decomposition.lattice.bits as usize + 1).div_ceil(window), window)
    }

    /// Each row, as the function from a column to its addend.
    #[inline(always)]
    pub(crate) fn each_row(&self, g: &G, mut visit: impl FnMut(&dyn Fn(usize) -> G::Entry)) {
        let (columns, layout) = (self.shape().0, self.layout);
        let blocks = self.decomposition.eigenvalues.len() / layout.joint;
        let mut tables = self.entries.chunks_exact(layout.entries());
        for parts in &self.parts {
            for (block, table) in (0..blocks).zip(&mut tables) {
                visit(&|column| {
                    let (index, negate) =
                        regular::block_digit(parts, layout, block, column, columns);
                    g.lookup(table, index, negate)
                });
            }
        }
    }

    /// Returns the sum, with `start` in the top column.
    pub(super) fn horner(&self, g: &G, start: G::Point) -> G::Point {
        super::horner(g, start, self.shape(), |sum, column| {
            self.each_row(g, |row| g.add_entry_complete(sum, &row(column)));
        })
    }
}

/// Returns the sum of at most `len` summands.
pub fn sum<G: Summable>(
    g: &G,
    decomposition: &'static Decomposition,
    layout: Layout,
    summands: Summands<'_, G::Point>,
    len: usize,
) -> G::Point {
    let (mut columns, mut frames) = (Columns::new(decomposition, layout, len), Vec::new());
    for (p, k) in summands {
        frames.push(g.push_tables(decomposition.terms, &p, layout, &mut columns.entries));
        columns.push(&k);
    }
    if frames.is_empty() {
        return g.identity();
    }
    let frame = g.share_frame(&frames, &mut columns.entries);
    g.leave(&g.sum_columns(&columns), &frame)
}
