//! Chooses the algorithm of a sum and its windows. Costs are in tenths of an addition to a bucket.

use endomul_data::Decomposition;
use endomul_law::Law;

use super::buckets::part_bits;
use super::store::{Form, bucket_words};
use super::weights::cut;
use crate::mul::tables::MAX_ENTRIES;
use crate::recode::regular::Layout;

/// The most memory that the buckets of one sum take.
const MAX_BUCKET_BYTES: usize = 32 << 20;

/// The narrowest and the widest window that are tried for buckets.
const BUCKET_BITS: [usize; 2] = [3, 20];

/// The fewest points that gain from being prepared.
const FEWEST_PREPARED: usize = 8;

/// What the choices depend on.
#[derive(Clone, Copy)]
pub struct Costs {
    decomposition: &'static Decomposition,
    /// One entry more in each table of a point.
    entry: usize,
    /// Weighing one bucket, less the addition that its first addend saves.
    bucket: usize,
    bucket_bytes: usize,
    lanes: usize,
    form: Form,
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
        let (entry, bucket) = if Form::of(g) == Form::Affine {
            (18 * built + 3 * mapped, 13)
        } else {
            (13 * built, 18)
        };
        let bucket_bytes = 8 * bucket_words(g) + 2 * size_of::<u32>();
        Self {
            decomposition,
            entry,
            bucket,
            bucket_bytes,
            lanes: g.transposer().lanes(),
            form: Form::of(g),
        }
    }

    /// The bits of all parts of a scalar.
    fn bits(&self) -> usize {
        self.decomposition.eigenvalues.len() * part_bits(self.decomposition)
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
        let horner = part_bits(self.decomposition) * if frobenius { 20 } else { 10 };
        match self.buckets(len, 1) {
            (cost, count) if cost + (horner as u64) < len as u64 * each as u64 => {
                Algorithm::Buckets(count)
            }
            _ => few,
        }
    }

    /// The least cost of buckets for `len` points with so many `rows` of images, and their windows.
    fn buckets(&self, len: usize, rows: usize) -> (u64, usize) {
        let bits = part_bits(self.decomposition).div_ceil(rows);
        let [most, fewest] = BUCKET_BITS.map(|width| bits.div_ceil(width));
        let costs = (fewest..=most).filter_map(|count| {
            let buckets: usize = cut(bits, count).map(|(_, width)| 1 << (width - 1)).sum();
            let bytes = buckets.checked_mul(self.bucket_bytes)?;
            // Buckets outside the cache are slower to reach.
            let addition = 10 + u64::from(bytes > 1 << 20) + u64::from(bytes > 8 << 20);
            let addends = (self.decomposition.eigenvalues.len() * rows * count) as u64;
            let cost = len as u64 * addends * addition + (buckets * self.bucket) as u64;
            (bytes <= MAX_BUCKET_BYTES).then_some((cost, count))
        });
        costs.min().expect("the narrowest windows always fit")
    }

    /// The windows for `len` points on a law with lanes, if those are enough for buckets.
    pub fn buckets_in_lanes(&self, len: usize) -> Option<usize> {
        (len >= self.fewest_for_buckets()).then(|| self.buckets(len, 1).1)
    }

    /// About the fewest points that repay the inversions and the Horner's rule of buckets. Four lanes
    /// gain little on each addition, and have the fixed costs of eight.
    fn fewest_for_buckets(&self) -> usize {
        match (self.lanes, self.form) {
            (4, _) => 512,
            (_, Form::Projective) => 128,
            _ => 64,
        }
    }

    /// The rows of images, up to `most_rows`, and the windows for `len` prepared points. Rows divide
    /// those fixed costs, so a short list gets either enough of them or none.
    pub fn prepared(&self, len: usize, most_rows: usize) -> Option<(usize, usize)> {
        let bits = part_bits(self.decomposition);
        let repays = |rows: &usize| {
            len >= FEWEST_PREPARED && len.saturating_mul(*rows) >= self.fewest_for_buckets()
        };
        let rows = (1..=most_rows.min(bits.div_ceil(BUCKET_BITS[0]))).filter(repays);
        // Each step of Horner's rule fills all lanes with one point.
        let cost =
            |rows| self.buckets(len, rows).0 + (25 * self.lanes * bits.div_ceil(rows)) as u64;
        rows.min_by_key(|&rows| cost(rows)).map(|rows| (rows, self.buckets(len, rows).1))
    }
}
