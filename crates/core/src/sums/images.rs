//! What goes into the buckets for each point: its images under the endomorphisms, and perhaps those
//! of some of its doublings.

use endomul_arith::Wiped;
use endomul_data::Term;
use endomul_law::{Law, PointList};

use super::store::{Form, addend_words};
use crate::Engine;

/// About as many addends are made together, and share an inversion where they need one.
const BLOCK: usize = 64;

/// Row i of a point has the images of 2^(i `step`) times the point.
#[derive(Clone, Copy)]
pub struct Images {
    pub terms: &'static [Term],
    pub rows: usize,
    pub step: usize,
}

impl Images {
    /// The addends of one point.
    pub fn count(&self) -> usize {
        self.rows * (self.terms.len() + 1)
    }

    /// The points of a block.
    pub fn block(&self, g: &dyn Law) -> usize {
        BLOCK.div_ceil(self.count()).next_multiple_of(g.transposer().lanes())
    }

    /// Sets `addends` to those of each group of the `chosen` points, row by row. `room` is for
    /// reuse by the next block.
    pub fn compute_vartime(
        &self,
        engine: &Engine<'_>,
        (points, chosen): (PointList<&[u64]>, &[usize]),
        room: &mut Wiped,
        addends: &mut Wiped,
    ) {
        let (g, groups) = (engine.group(), chosen.chunks(engine.model.lanes()));
        let (size, count) = (g.sizes().point, groups.len() * self.count());
        let row = (self.terms.len() + 1) * size;
        addends.resize(count * addend_words(g));
        let as_points = Form::of(g) == Form::Projective;
        let images = if as_points { &mut *addends } else { &mut *room };
        images.resize(count * size);
        for (own, group) in images.chunks_mut(self.rows * row).zip(groups) {
            engine.read(points, group, |coordinates| engine.model.import(own, coordinates));
            for start in (0..own.len()).step_by(row) {
                if start > 0 {
                    own.copy_within(start - row..start - row + size, start);
                    g.double(&mut own[start..], self.step);
                }
                for (i, term) in (1..).zip(self.terms) {
                    let (from, to) = (start + term.from * size, start + i * size);
                    own.copy_within(from..from + size, to);
                    g.map(&term.map, &mut own[to..]);
                }
            }
        }
        if !as_points {
            g.to_plain_entries_vartime(room, addends);
        }
    }
}
