//! Many sums over the same points (Brickell, Gordon, McCurley, Wilson 1992).
//!
//! With some doublings of each point at hand, the digits of a scalar share their buckets. Fewer
//! buckets allow wider digits, and so fewer additions.

use alloc::vec::Vec;

use endomul_arith::Wiped;
use endomul_data::Decomposition;
use endomul_law::PointList;

use super::buckets::{Buckets, Cuts};
use super::cost::Costs;
use super::store::addend_words;
use super::terms::Terms;
use super::{Helpers, add_up};
use crate::{Engine, Parallelism};

/// The addends of a list of points, in the form of the engine that made them.
pub struct Prepared {
    cuts: Cuts,
    /// The numbers of the points other than the identity.
    chosen: Vec<usize>,
    blocks: Vec<Wiped>,
}

impl Prepared {
    /// The size of the addends and of their index.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.chosen[..])
            + self.blocks.iter().map(|block| 8 * block.len()).sum::<usize>()
    }
}

impl Engine<'_> {
    /// Prepares sums over `points` in at most so many `bytes`, unless nothing fits.
    pub fn prepare_vartime(
        &self,
        helpers @ Helpers { parallelism, .. }: Helpers<'_>,
        decomposition: &'static Decomposition,
        points: PointList<&[u64]>,
        bytes: usize,
    ) -> Option<Prepared> {
        let (engine, mut chosen) = (
            helpers.lanes_for_buckets().unwrap_or(*self),
            Vec::from_iter(points.choose(|len| len > 0)),
        );
        chosen.shrink_to_fit();
        let (g, dimension) = (engine.group(), decomposition.eigenvalues.len());
        let row = 8 * chosen.len().div_ceil(engine.model.lanes()) * dimension * addend_words(g);
        let most_rows = bytes.checked_sub(size_of_val(&chosen[..]))?.checked_div(row)?;
        let share = chosen.len().div_ceil(parallelism.threads());
        let (rows, count) = Costs::new(g, decomposition).prepared(share, most_rows)?;
        let cuts = Cuts::new(decomposition, rows, count);
        let size = cuts.images.block(g);
        let piece = size * parallelism.piece(chosen.len().div_ceil(size), usize::MAX);
        let pieces = parallelism.map(chosen.chunks(piece), &|piece| {
            let mut room = Wiped::default();
            let block = |chosen| {
                let mut addends = Wiped::default();
                cuts.images.compute_vartime(&engine, (points, chosen), &mut room, &mut addends);
                addends
            };
            engine.with_room(|| Vec::from_iter(piece.chunks(size).map(block)))
        });
        Some(Prepared { blocks: pieces.into_iter().flatten().collect(), cuts, chosen })
    }

    /// Returns the sum of the points times their `scalars`, given the helpers that `prepared` them.
    pub fn sum_prepared_vartime(
        &self,
        helpers @ Helpers { parallelism, .. }: Helpers<'_>,
        Prepared { cuts, chosen, blocks }: &Prepared,
        points: PointList<&[u64]>,
        scalars: &[u64],
    ) -> Wiped {
        let (engine, words) =
            (helpers.lanes_for_buckets().unwrap_or(*self), self.data.order.r.len());
        let terms = Terms { points, scalars, words, parallelism: Parallelism::Here };
        let (size, piece) =
            (cuts.images.block(engine.group()), parallelism.piece(blocks.len(), usize::MAX));
        let pieces = blocks.chunks(piece).zip(chosen.chunks(piece * size));
        let sums = parallelism.map(pieces, &|(blocks, chosen)| {
            self.collect(&engine, 1, || {
                let mut buckets = Buckets::new(engine.group(), cuts, chosen.len());
                for (addends, chosen) in blocks.iter().zip(chosen.chunks(size)) {
                    buckets.add_vartime(terms, chosen, addends);
                }
                buckets.finish_vartime()
            })
        });
        add_up(self.group(), sums)
    }
}
