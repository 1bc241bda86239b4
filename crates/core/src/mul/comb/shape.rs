//! The shapes of a comb, and the choice among them.

use endomul_data::{CurveData, Model, Order};

/// Beyond these a table gains less than its cache misses cost.
const MAX_TEETH: usize = 16;
const MAX_BYTES: usize = 64 << 20;
/// A secret index has seven bits.
const MAX_SECRET_TEETH: usize = 8;

/// Costs, in scans of one entry from the first-level cache. They only choose among shapes.
const ADD: usize = 200;
const DOUBLE: usize = 130;
/// What a complete addition costs more on a Weierstrass curve.
const COMPLETE: usize = 240;
/// The bytes of the first-level cache. A scan of a larger table costs double.
const FIRST_CACHE: usize = 32 << 10;

/// How a comb covers the bits of the order.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub(super) order: &'static Order,
    pub(super) vartime: bool,
    pub(super) spacing: usize,
    pub(super) blocks: usize,
    /// The teeth of a block. The lowest `wider` blocks have one more.
    pub(super) teeth: usize,
    pub(super) wider: usize,
}

impl Shape {
    /// Returns the fastest shape with at most `bytes` in entries of `entry` bytes each, or `None`
    /// if none beats a product without a table.
    pub fn fastest(
        data: &'static CurveData,
        vartime: bool,
        entry: usize,
        bytes: usize,
    ) -> Option<Self> {
        let (order, bits) = (&data.order, data.order.bits as usize);
        let complete = if matches!(data.model, Model::Weierstrass { .. }) { COMPLETE } else { 0 };
        // The cost of a product without a table, roughly. Frobenius maps count as a few doublings.
        let doublings = match data.model {
            Model::Binary { frobenius: Some(_), .. } => bits / 8,
            _ => data.decompositions.last()?.lattice.bits as usize,
        };
        let plain = doublings * DOUBLE + (bits / 6 + 12) * ADD;
        let cost = |shape: &Self| {
            let size = shape.entries() * entry;
            let scans = if vartime { 0 } else { 1 + usize::from(size > FIRST_CACHE) };
            shape.spacing * (shape.blocks * ADD + scans * shape.entries())
                + shape.doublings() * DOUBLE
                + shape.excess() * shape.blocks * complete
        };
        Self::all(order, vartime)
            .take_while(|shape| shape.doublings() * DOUBLE < plain)
            .filter(|shape| shape.entries() <= bytes.min(MAX_BYTES) / entry)
            .min_by_key(cost)
            .filter(|shape| cost(shape) < plain)
    }

    /// The shapes whose blocks span fewer bits than r, by rising spacing.
    pub(super) fn all(order: &'static Order, vartime: bool) -> impl Iterator<Item = Self> {
        let bits = order.bits as usize;
        (1..=bits).flat_map(move |spacing| {
            let all = bits.div_ceil(spacing);
            (1..=if vartime { MAX_TEETH } else { MAX_SECRET_TEETH })
                .take_while(move |most| (most - 1) * spacing + 1 < bits)
                .map(move |most| {
                    let blocks = all.div_ceil(most);
                    Self {
                        order,
                        vartime,
                        spacing,
                        blocks,
                        teeth: all / blocks,
                        wider: all % blocks,
                    }
                })
        })
    }

    pub(crate) fn doublings(&self) -> usize {
        self.spacing - 1
    }

    pub(super) fn teeth(&self, block: usize) -> usize {
        self.teeth + usize::from(block < self.wider)
    }

    /// The number of entries in the tables of the blocks before this one.
    pub(super) fn first_entry(&self, block: usize) -> usize {
        (block + block.min(self.wider)) << (self.teeth - 1)
    }

    pub(super) fn entries(&self) -> usize {
        self.first_entry(self.blocks)
    }

    fn positions(&self) -> usize {
        (self.blocks * self.teeth + self.wider) * self.spacing
    }

    /// The positions beyond the length of r: fewer than the spacing.
    pub(super) fn excess(&self) -> usize {
        self.positions() - self.order.bits as usize
    }
}
