//! Many running sums of public points, which take their addends in any order.

use alloc::{vec, vec::Vec};

use endomul_arith::prefetch;

use super::Summable;
use crate::Group;

/// How many steps ahead a bin is prefetched.
pub(super) const AHEAD: usize = 16;

/// A list of sums.
pub trait Bins<G: Group>: Sized {
    /// What a bin holds.
    type Sum: Copy;
    /// Whether additions share inversions, and so are cheaper than those to an accumulator.
    const BATCHED: bool;

    /// Returns `len` empty bins.
    fn new(len: usize) -> Self;
    /// Says that a bin is needed soon.
    fn prefetch_vartime(&self, bin: usize);
    /// Adds `entry` to a bin.
    fn add_entry_vartime(&mut self, g: &G, bin: usize, entry: &G::Entry);
    /// Adds `sum` to a bin.
    fn add_vartime(&mut self, g: &G, bin: usize, sum: &Self::Sum);
    /// Returns the sums. `None` is the identity.
    fn finish_vartime(self, g: &G) -> Vec<Option<Self::Sum>>;
    /// Adds `sum` to an accumulator.
    fn add_to_vartime(g: &G, p: &mut G::Point, sum: &Self::Sum);

    /// Returns the sum of 2^i times bin i.
    fn horner_vartime(self, g: &G) -> G::Point {
        let sums = self.finish_vartime(g);
        let count = sums.iter().rposition(Option::is_some).map_or(0, |top| top + 1);
        super::horner(g, g.identity(), (count, 1), |p, position| {
            if let Some(sum) = &sums[position] {
                Self::add_to_vartime(g, p, sum);
            }
        })
    }
}

/// Bins that are accumulators.
pub struct Projective<G: Group>(Vec<Option<G::Point>>);

impl<G: Group> Bins<G> for Projective<G> {
    type Sum = G::Point;
    const BATCHED: bool = false;

    fn new(len: usize) -> Self {
        Self(vec![None; len])
    }

    #[inline(always)]
    fn prefetch_vartime(&self, bin: usize) {
        prefetch(&self.0[bin]);
    }

    #[inline]
    fn add_entry_vartime(&mut self, g: &G, bin: usize, entry: &G::Entry) {
        match &mut self.0[bin] {
            Some(held) => g.add_entry_complete(held, entry),
            empty => *empty = Some(g.load(entry)),
        }
    }

    fn add_vartime(&mut self, g: &G, bin: usize, sum: &G::Point) {
        match &mut self.0[bin] {
            Some(held) => Self::add_to_vartime(g, held, sum),
            empty => *empty = Some(*sum),
        }
    }

    fn finish_vartime(self, _: &G) -> Vec<Option<G::Point>> {
        self.0
    }

    fn add_to_vartime(g: &G, p: &mut G::Point, sum: &G::Point) {
        *p = g.add_complete(p, sum);
    }
}

/// A group that adds pairs of entries with one inversion for all.
pub trait Pairwise: Summable {
    /// Adds each of `right` to its partner in `left`, in every case. Where a sum is the identity
    /// and no entry can say so, it calls `cancel` with the index instead.
    fn add_pairs_vartime(
        &self,
        left: &mut [Self::Entry],
        right: &[Self::Entry],
        cancel: &mut dyn FnMut(usize),
    );
}

/// The additions that share an inversion. More would leave the second-level cache.
const BATCH: usize = 1024;

/// Bins of affine points.
///
/// An addend that finds its bin full takes the content out, and the two wait for the next batch.
/// Their sum then arrives as any addend does. So no addition waits for another, and the batches
/// are full even if every addend goes to one bin.
pub struct Batched<G: Group> {
    held: Vec<Option<G::Entry>>,
    left: Vec<G::Entry>,
    right: Vec<G::Entry>,
    /// The bin of each waiting pair.
    targets: Vec<usize>,
}

impl<G: Pairwise> Batched<G> {
    /// Adds the waiting pairs. Each leaves one point fewer, so repeating this ends.
    #[inline(never)]
    fn flush_vartime(&mut self, g: &G) {
        let Self { held, left, right, targets } = self;
        g.add_pairs_vartime(left, right, &mut |pair| targets[pair] = usize::MAX);
        let mut waiting = 0;
        for pair in 0..targets.len() {
            if let Some(soon) = targets.get(pair + AHEAD).and_then(|&bin| held.get(bin)) {
                prefetch(soon);
            }
            let Some(bin) = held.get_mut(targets[pair]) else { continue };
            match bin {
                None => *bin = Some(left[pair]),
                Some(content) => {
                    (left[waiting], right[waiting]) = (left[pair], *content);
                    (targets[waiting], *bin) = (targets[pair], None);
                    waiting += 1;
                }
            }
        }
        left.truncate(waiting);
        right.truncate(waiting);
        targets.truncate(waiting);
    }
}

impl<G: Pairwise> Bins<G> for Batched<G> {
    type Sum = G::Entry;
    const BATCHED: bool = true;

    fn new(len: usize) -> Self {
        Self { held: vec![None; len], left: Vec::new(), right: Vec::new(), targets: Vec::new() }
    }

    #[inline(always)]
    fn prefetch_vartime(&self, bin: usize) {
        prefetch(&self.held[bin]);
    }

    #[inline]
    fn add_entry_vartime(&mut self, g: &G, bin: usize, entry: &G::Entry) {
        let Some(content) = &self.held[bin] else { return self.held[bin] = Some(*entry) };
        // Unlike `push`, these copy only once.
        self.left.extend_from_slice(core::slice::from_ref(content));
        self.right.extend_from_slice(core::slice::from_ref(entry));
        self.targets.push(bin);
        self.held[bin] = None;
        if self.targets.len() >= BATCH {
            self.flush_vartime(g);
        }
    }

    fn add_vartime(&mut self, g: &G, bin: usize, sum: &G::Entry) {
        self.add_entry_vartime(g, bin, sum);
    }

    fn finish_vartime(mut self, g: &G) -> Vec<Option<G::Entry>> {
        while !self.targets.is_empty() {
            self.flush_vartime(g);
        }
        self.held
    }

    fn add_to_vartime(g: &G, p: &mut G::Point, sum: &G::Entry) {
        g.add_entry_vartime(p, sum);
    }
}
