//! Many running sums of public points, which take their addends in any order.

use alloc::{vec, vec::Vec};

use endomul_arith::{Wiped, prefetch};
use endomul_law::{Kind, Law};

use super::terms::{horner, identity};

/// How many steps ahead a bucket is prefetched.
pub const AHEAD: usize = 16;
/// The additions that share an inversion. More would leave the second-level cache.
const BATCH: usize = 1024;

/// Whether the buckets are entries, whose additions share inversions. Else they are points.
pub fn is_affine(g: &dyn Law) -> bool {
    matches!(g.kind(), Kind::Weierstrass(_) | Kind::Jacobian { .. })
}

/// The words of one bucket.
pub fn bucket_words(g: &dyn Law) -> usize {
    if is_affine(g) { g.sizes().entry } else { g.sizes().point }
}

/// A list of buckets.
///
/// An addend that finds an affine bucket full takes the content out, and the two wait for the next
/// batch. Their sum then arrives as any addend does. So no addition waits for another, and the
/// batches are full even if every addend goes to one bucket.
pub struct BucketStore<'a> {
    g: &'a dyn Law,
    affine: bool,
    size: usize,
    sums: Wiped,
    full: Vec<bool>,
    /// The waiting pairs, and the bucket of each.
    left: Wiped,
    right: Wiped,
    targets: Vec<usize>,
    spare: Wiped,
}

impl<'a> BucketStore<'a> {
    /// Returns `len` empty buckets, for at most so many `addends`.
    pub fn new(g: &'a dyn Law, len: usize, addends: usize) -> Self {
        let (affine, size) = (is_affine(g), bucket_words(g));
        let batch = if affine { addends.div_ceil(2).clamp(1, BATCH) } else { 0 };
        let [sums, left, right, spare] =
            [len, batch, batch, 2 * batch].map(|n| Wiped::zeros(n * size));
        let (full, targets) = (vec![false; len], Vec::with_capacity(batch));
        Self { g, affine, size, sums, full, left, right, targets, spare }
    }

    /// Says that a bucket is needed soon.
    #[inline(always)]
    pub fn prefetch_vartime(&self, bucket: usize) {
        prefetch(&self.sums[bucket * self.size..][..self.size]);
    }

    /// Adds the entry at the start of `entry` to a bucket.
    #[inline(always)]
    pub fn add_entry_vartime(&mut self, bucket: usize, entry: &[u64]) {
        if self.affine {
            return self.add_vartime(bucket, &entry[..self.size]);
        }
        let sum = &mut self.sums[bucket * self.size..];
        match core::mem::replace(&mut self.full[bucket], true) {
            true => self.g.add_entry_complete(sum, entry),
            false => self.g.load(sum, entry),
        }
    }

    /// Adds the content of some bucket to a bucket.
    #[inline(always)]
    pub fn add_vartime(&mut self, bucket: usize, addend: &[u64]) {
        let (size, waiting) = (self.size, self.targets.len());
        let sum = &mut self.sums[bucket * size..][..size];
        if !core::mem::replace(&mut self.full[bucket], true) {
            return sum.copy_from_slice(addend);
        } else if !self.affine {
            return self.g.add_complete(sum, addend);
        }
        self.left[waiting * size..][..size].copy_from_slice(sum);
        self.right[waiting * size..][..size].copy_from_slice(addend);
        self.full[bucket] = false;
        self.targets.push(bucket);
        while self.targets.len() * size == self.left.len() {
            self.flush_vartime();
        }
    }

    /// Adds the waiting pairs. Each leaves one point fewer, so repeating this ends.
    #[inline(never)]
    fn flush_vartime(&mut self) {
        let Self { g, size, sums, full, left, right, targets, spare, .. } = self;
        let (size, end, mut waiting) = (*size, targets.len() * *size, 0);
        g.add_pairs_vartime(&mut left[..end], &right[..end], spare, &mut |pair, _| {
            targets[pair] = usize::MAX
        });
        for pair in 0..targets.len() {
            if let Some(&soon) = targets.get(pair + AHEAD).filter(|&&soon| soon < full.len()) {
                prefetch(&sums[soon * size..][..size]);
            }
            let (bucket, from) = (targets[pair], pair * size..(pair + 1) * size);
            let Some(full) = full.get_mut(bucket) else { continue };
            let sum = &mut sums[bucket * size..][..size];
            *full = !*full;
            if *full {
                sum.copy_from_slice(&left[from]);
            } else {
                left.copy_within(from, waiting * size);
                right[waiting * size..][..size].copy_from_slice(sum);
                targets[waiting] = bucket;
                waiting += 1;
            }
        }
        targets.truncate(waiting);
    }

    /// Completes all additions.
    pub fn finish_vartime(&mut self) {
        while !self.targets.is_empty() {
            self.flush_vartime();
        }
    }

    /// The content of a bucket of a finished store, or `None` for the identity.
    pub fn get(&self, bucket: usize) -> Option<&[u64]> {
        self.full[bucket].then(|| &self.sums[bucket * self.size..][..self.size])
    }

    /// Returns the sum of 2^i times bucket i.
    pub fn horner_vartime(mut self) -> Wiped {
        self.finish_vartime();
        let (g, mut sum) = (self.g, identity(self.g));
        let count = self.full.iter().rposition(|&full| full).map_or(0, |top| top + 1);
        horner(g, &mut sum, count, 1, |sum, position| match self.get(position) {
            Some(entry) if self.affine => g.add_entry_vartime(sum, entry),
            Some(point) => g.add_complete(sum, point),
            None => {}
        });
        sum
    }
}
