//! Chooses the algorithm of a sum and its windows. Costs are in tenths of an addition to a bucket.

use endomul_data::Decomposition;
use endomul_law::Law;

use super::buckets::cut;
use super::store::{bucket_words, is_affine};
use crate::mul::tables::MAX_ENTRIES;
use crate::recode::regular::Layout;

/// The most memory that the buckets of one sum take.
const MAX_BUCKET_BYTES: usize = 32 << 20;

/// The narrowest and the widest window that are tried for buckets.
const BUCKET_BITS: [usize; 2] = [3, 20];

/// What the choices depend on.
#[derive(Clone, Copy)]
pub struct Costs {
    decomposition: &'static Decomposition,
    /// One entry more in each table of a point.
    entry: usize,
    /// Weighing one bucket, less the addition that its first addend saves.
    bucket: usize,
    bucket_bytes: usize,
}

/// How to compute a variable-time sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// One product after the other.
    Separate,
    /// [`super::interleaved`], with these tables.
    Interleaved(Layout),
    /// [`super::buckets`], with so many windows.
    Buckets(usize),
}

impl Costs {
    /// The costs on `g`.
    pub fn new(g: &dyn Law, decomposition: &'static Decomposition) -> Self {
        let mapped = decomposition.terms.iter().filter(|term| g.maps_entries(&term.map)).count();
        let built = decomposition.eigenvalues.len() - mapped;
        let (entry, bucket) =
            if is_affine(g) { (18 * built + 3 * mapped, 13) } else { (13 * built, 18) };
        let bucket_bytes = 8 * bucket_words(g) + 1;
        Self { decomposition, entry, bucket, bucket_bytes }
    }

    /// The bits of all parts of a scalar.
    fn bits(&self) -> usize {
        self.decomposition.eigenvalues.len() * (self.decomposition.lattice.bits as usize + 1)
    }

    /// The cheapest tables of odd multiples, and the cost of a point with them. `digits` gives the
    /// cost of its digits.
    fn tables(&self, digits: impl Fn(Layout) -> usize) -> (usize, Layout) {
        // As in one product, the clearance keeps the tables' own additions from the exceptions.
        let most = self.decomposition.lattice.clearance.saturating_sub(2).clamp(1, 6) as usize;
        (1..=most)
            .map(|window| Layout { joint: 1, window })
            .filter(|layout| layout.entries() * self.decomposition.eigenvalues.len() <= MAX_ENTRIES)
            .map(|layout| (digits(layout) + layout.entries() * self.entry, layout))
            .min_by_key(|&(cost, _)| cost)
            .expect("one entry for each part always fits")
    }

    /// The tables of a constant-time sum, where each digit also scans one.
    pub fn regular(&self) -> Layout {
        self.tables(|layout| self.bits() * (130 + layout.entries()) / (10 * layout.window)).1
    }

    /// The fastest way to sum `len` points. With `frobenius`, a single product has no doublings
    /// to share.
    pub fn fastest(&self, len: usize, frobenius: bool) -> Algorithm {
        let (dimension, bits) =
            (self.decomposition.eigenvalues.len(), self.decomposition.lattice.bits as usize + 1);
        let (each, few) = if frobenius {
            (3 * self.bits(), Algorithm::Separate)
        } else {
            let (each, layout) = self.tables(|layout| 10 * self.bits() / (layout.window + 2));
            // Measured: recoding and the tables' isomorphisms add a quarter.
            (
                each * 5 / 4,
                if len < 2 { Algorithm::Separate } else { Algorithm::Interleaved(layout) },
            )
        };
        let [most, fewest] = BUCKET_BITS.map(|width| bits.div_ceil(width));
        let many = (fewest..=most).filter_map(|count| {
            let buckets: usize = cut(bits, count).map(|(_, width)| 1 << (width - 1)).sum();
            let bytes = buckets.checked_mul(self.bucket_bytes)?;
            // Buckets outside the cache are slower to reach.
            let addition = 10 + u64::from(bytes > 1 << 20) + u64::from(bytes > 8 << 20);
            let fixed = buckets * self.bucket + bits * if frobenius { 20 } else { 10 };
            let cost = len as u64 * (dimension * count) as u64 * addition + fixed as u64;
            (bytes <= MAX_BUCKET_BYTES).then_some((cost, Algorithm::Buckets(count)))
        });
        let few = (len as u64 * each as u64, few);
        many.fold(few, |best, other| if other.0 < best.0 { other } else { best }).1
    }
}
