//! The subgroup test for a long list, by random subset sums (Bellare, Garay, Rabin 1998).
//!
//! If P is outside the subgroup, S and S + P cannot both be in it. So a random subset hides P with a
//! chance of at most 1/2, whatever the cofactor, and 128 independent ones with at most 2^-128.
//! Longer coefficients would not help against a part of order 2 or 3.
//!
//! Each point gets one secret bit for each sum. Buckets take several of those bits at a time.

use alloc::vec::Vec;

use endomul_arith::{Masks, limbs};
use endomul_data::Membership;
use endomul_law::{Kind, PointList};

use super::images::Images;
use super::store::{BucketStore, Form, Move};
use super::weights::{arrange, by_bits_vartime, cut};
use crate::mul::membership::in_subgroup_vartime;
use crate::{Engine, random};

/// The number of sums.
const SUMS: usize = 128;

impl Engine<'_> {
    /// Into how many windows to cut the bits, if that is faster for `len` points than exact tests.
    fn subset_windows(&self, len: usize) -> Option<usize> {
        let (Membership::Relation(multiples), Some(g)) = (self.data.membership, self.law()) else {
            return None;
        };
        if !random::HAS_SYSTEM
            || len < 2 * SUMS
            || !matches!(g.kind(), Kind::Weierstrass(_) | Kind::Edwards)
        {
            return None;
        }
        // The costs are in field products. A NAF has a digit for at most each change between bits.
        let magnitudes = multiples.iter().map(|multiple| multiple.magnitude);
        let bits = magnitudes.clone().map(limbs::bit_length_vartime).max()?;
        let changes: u32 = magnitudes.flatten().map(|word| (word ^ word << 1).count_ones()).sum();
        let (exact, addition) =
            (7 * bits + 7 * changes as usize, if Form::of(g) == Form::Affine { 9 } else { 14 });
        let cost = |count: &usize| {
            let buckets: usize = cut(SUMS, *count).map(|(_, width)| 1 << width).sum();
            (len * count + 3 * buckets / 2) * addition + SUMS * exact
        };
        // A quarter is for the inversions and the memory that a short list does not repay.
        (SUMS / 16..SUMS / 4).min_by_key(cost).filter(|count| 5 * cost(count) / 4 < len * exact)
    }

    /// Whether random sums are the faster way to test `len` points.
    pub(crate) fn gains_by_subsets(&self, len: usize) -> bool {
        self.subset_windows(len).is_some()
    }

    /// Whether fresh random sums show that all the `chosen` points of the curve are in the subgroup.
    /// If it returns false, nothing is known.
    pub(crate) fn proves_all_members_vartime(
        &self,
        points: PointList<&[u64]>,
        chosen: &[usize],
    ) -> bool {
        self.subset_windows(chosen.len()).is_some_and(|count| {
            let mut bits = alloc::vec![0; chosen.len()];
            random::try_fill(bytemuck::cast_slice_mut(&mut bits))
                && self.subsets_are_members_vartime(points, chosen, &bits, count)
        })
    }

    /// Whether, for each i, the `chosen` points that have bit i among their `bits` add up to a point of
    /// the subgroup. The bits are cut into `count` windows.
    ///
    /// An addition on an Edwards curve may fail outside the subgroup, and then so does this.
    pub fn subsets_are_members_vartime(
        &self,
        points: PointList<&[u64]>,
        chosen: &[usize],
        bits: &[u128],
        count: usize,
    ) -> bool {
        let (g, images) = (self.group(), Images { terms: &[], rows: 1, step: 0 });
        let (windows, len) =
            arrange(&mut cut(SUMS, count).map(|(at, width)| (at, (1 << width) - 1)));
        let mut store = BucketStore::new(g, len, chosen.len() * count);
        let (mut moves, [mut room, mut addends]) = (Vec::new(), Default::default());
        for (chosen, bits) in chosen.chunks(images.block(g)).zip(bits.chunks(images.block(g))) {
            images.compute_vartime(self, (points, chosen), &mut room, &mut addends);
            moves.clear();
            for (i, own) in bits.iter().enumerate() {
                moves.extend(windows.iter().filter_map(|window| {
                    let weight = (own >> window.position) as usize & window.buckets.len();
                    Some(Move::new(window.buckets.start + weight.checked_sub(1)?, i))
                }));
            }
            store.add_block_vartime(&addends, &moves);
        }
        by_bits_vartime(g, windows, store, SUMS).all_vartime(|p| {
            let identity = g.is_identity(p);
            identity.all_vartime()
                || (identity | in_subgroup_vartime(g, self.data, p)).all_vartime()
        })
    }
}
