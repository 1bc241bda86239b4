//! Products of a point whose table is kept: Hamburg's signed combs (ePrint 2012/309).
//!
//! An odd k is a sum of +-2^i over all positions i below some n. The positions that are a multiple
//! of the *spacing* are the *teeth*. They form blocks, and a block's table holds the signed sums of
//! its teeth. Each *pass* adds one entry of each block, and a doubling lies between two passes.
//! Short tables thus cost fewer doublings than an endomorphism could leave, so none is used.
//!
//! # Why incomplete additions are safe
//! The accumulator, and its sum with or difference from the addend, are sums of +-2^i over distinct
//! positions, divided by a power of 2. With j the lowest of them, that is a power of 2 times an odd
//! number below 2^(n - j). It is a multiple of r only if n - j reaches the length of r, so only if
//! j is at most the *excess* of n over that length. Those additions are complete: with no excess,
//! the last one alone. Likewise no entry is the identity, since a block spans fewer bits than r.

use alloc::{vec, vec::Vec};

use arrayvec::ArrayVec;
use endomul_arith::{Mask, limbs, opaque};
use endomul_data::{CurveData, MAX_ORDER_LIMBS, Model, Order};
use zeroize::Zeroize;

use crate::Group;
use crate::scalar::Residue;

/// Beyond these a table gains less than its cache misses cost.
const MAX_TEETH: usize = 16;
const MAX_BYTES: usize = 64 << 20;

/// Costs, in scans of one entry from the first-level cache. They only choose among shapes.
const ADD: usize = 200;
const DOUBLE: usize = 130;
/// What a complete addition costs more on a Weierstrass curve.
const COMPLETE: usize = 240;
const FIRST_CACHE: usize = 32 << 10;

const LINE: usize = 64;

/// The additions that are prepared at a time.
const STEPS: usize = 32;

/// How a comb covers the bits of the order.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    order: &'static Order,
    vartime: bool,
    spacing: usize,
    blocks: usize,
    /// The teeth of a block. The lowest `wider` blocks have one more.
    teeth: usize,
    wider: usize,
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
    fn all(order: &'static Order, vartime: bool) -> impl Iterator<Item = Self> {
        let bits = order.bits as usize;
        (1..=bits).flat_map(move |spacing| {
            let all = bits.div_ceil(spacing);
            (1..=MAX_TEETH).take_while(move |most| (most - 1) * spacing + 1 < bits).map(
                move |most| {
                    let blocks = all.div_ceil(most);
                    Self {
                        order,
                        vartime,
                        spacing,
                        blocks,
                        teeth: all / blocks,
                        wider: all % blocks,
                    }
                },
            )
        })
    }

    fn doublings(&self) -> usize {
        self.spacing - 1
    }

    fn teeth(&self, block: usize) -> usize {
        self.teeth + usize::from(block < self.wider)
    }

    fn entries(&self) -> usize {
        (self.blocks + self.wider) << (self.teeth - 1)
    }

    fn positions(&self) -> usize {
        (self.blocks * self.teeth + self.wider) * self.spacing
    }

    /// It is below the spacing.
    fn excess(&self) -> usize {
        self.positions() - self.order.bits as usize
    }
}

/// One addition.
#[derive(Clone, Copy)]
struct Step {
    /// The first entry of the block's table, and their number.
    table: (usize, usize),
    index: u32,
    negate: Mask,
    complete: bool,
    then_double: bool,
}

/// Turns a secret scalar into steps, from the top block of the first pass. Wiped on drop.
struct Recoder<'a> {
    comb: &'a Comb,
    /// An odd number up to r. Position i is positive where its bit i + 1 is set, and at the top.
    odd: [u64; MAX_ORDER_LIMBS],
    /// Whether that number is r - k, not k.
    negated: Mask,
    /// The passes that are left, and the blocks that are left of the first of them.
    left: (usize, usize),
    steps: ArrayVec<Step, STEPS>,
}

impl<'a> Recoder<'a> {
    fn new(comb: &'a Comb, k: &Residue) -> Self {
        let (Shape { order, spacing, blocks, .. }, k) = (comb.shape, k.words());
        let (odd, negated) = ([0; MAX_ORDER_LIMBS], !Mask::odd(k[0]));
        let mut recoder =
            Self { comb, odd, negated, left: (spacing, blocks), steps: ArrayVec::new() };
        let odd = &mut recoder.odd[..k.len()];
        odd.copy_from_slice(k);
        limbs::negate_if(odd, negated);
        limbs::add_masked(odd, order.r, negated, 0);
        recoder
    }

    fn step(&self, pass: usize, block: usize) -> Step {
        let shape = &self.comb.shape;
        let (teeth, wider) = (shape.teeth(block), block.min(shape.wider));
        let first = (block * shape.teeth + wider) * shape.spacing + pass;
        let bit = |i: usize| limbs::word(&self.odd, i / 64) >> (i % 64) & 1;
        let all = (0..teeth).rev().fold(0, |all, i| all << 1 | bit(first + i * shape.spacing + 1));
        let has_top = pass + 1 == shape.spacing && block + 1 == shape.blocks;
        // A table keeps only the sums whose highest tooth is positive. Without the barrier the
        // compiler may pick `bt`, which valgrind takes for an address.
        let negative = !Mask::odd(opaque(all >> (teeth - 1)) | u64::from(has_top));
        let len = 1 << (teeth - 1);
        Step {
            table: ((block + wider) << (shape.teeth - 1), len),
            index: (all ^ negative.word()) as u32 & (len as u32 - 1),
            negate: negative ^ self.negated,
            // The lowest position so far is `pass` in block 0, and a higher one before.
            complete: pass + usize::from(block > 0) <= shape.excess(),
            then_double: block == 0 && pass > 0,
        }
    }

    fn wipe_steps(&mut self) {
        for step in &mut self.steps {
            (step.index, step.negate) = (0, Mask::NO);
        }
        core::hint::black_box(&mut self.steps).clear();
    }

    /// Returns the next steps, for entries of `words` words.
    fn next(&mut self, words: usize) -> Option<&[Step]> {
        self.wipe_steps();
        while let ((passes @ 1.., blocks), false) = (self.left, self.steps.is_full()) {
            self.steps.push(self.step(passes - 1, blocks - 1));
            self.left = if blocks > 1 {
                (passes, blocks - 1)
            } else {
                (passes - 1, self.comb.shape.blocks)
            };
        }
        if self.comb.shape.vartime {
            // Reading the entries together overlaps their cache misses, which cost as much as the
            // additions when the table is cold.
            let (entries, mut any) = (self.comb.entries(), 0);
            for Step { table, index, .. } in &mut self.steps {
                (*table, *index) = ((table.0 + *index as usize, 1), 0);
                let entry = &entries[table.0 * words..][..words];
                any |= entry[0] | entry[words / 2] | entry[words - 1];
            }
            core::hint::black_box(any);
        }
        (!self.steps.is_empty()).then_some(&self.steps)
    }
}

impl Drop for Recoder<'_> {
    fn drop(&mut self) {
        self.wipe_steps();
        self.odd[..self.comb.shape.order.r.len()].zeroize();
    }
}

/// The entries of a comb. They serve any backend of the group that built them.
#[derive(Clone)]
pub struct Comb {
    shape: Shape,
    words: Vec<u64>,
    /// Where the entries lie. They start on a cache line, so that no load of a scan spans two.
    span: core::ops::Range<usize>,
}

impl Comb {
    /// Returns the comb of a public point of the subgroup other than the identity, and its frame.
    pub fn new_vartime<G: Group>(g: &G, shape: Shape, p: &G::Point) -> (Self, G::Frame) {
        let (mut points, mut power) = (Vec::with_capacity(shape.entries()), *p);
        for block in 0..shape.blocks {
            // The first entry subtracts all lower teeth; twice a tooth then turns its sign.
            let (start, mut lower, mut turns) = (points.len(), None, Vec::new());
            for _ in 1..shape.teeth(block) {
                lower = Some(lower.map_or(power, |lower| g.add_vartime(&lower, &power)));
                g.double(&mut power, 1);
                turns.push(power);
                g.double(&mut power, shape.spacing - 1);
            }
            points.push(lower.map_or(power, |lower| g.add_vartime(&power, &g.neg(&lower))));
            g.double(&mut power, shape.spacing);
            for turn in &turns {
                for i in start..points.len() {
                    points.push(g.add_vartime(&points[i], turn));
                }
            }
        }
        let len = points.len() * size_of::<G::Entry>() / 8;
        let mut words = vec![0; len + LINE / 8];
        let start = words.as_ptr().addr().wrapping_neg() % LINE / 8;
        let span = start..start + len;
        let frame = g.to_entries(&points, bytemuck::cast_slice_mut(&mut words[span.clone()]));
        (Self { shape, words, span }, frame)
    }

    fn entries(&self) -> &[u64] {
        &self.words[self.span.clone()]
    }

    /// The size of the entries.
    pub fn bytes(&self) -> usize {
        8 * self.span.len()
    }

    /// How often [`Comb::sum`] doubles.
    pub fn doublings(&self) -> usize {
        self.shape.doublings()
    }

    /// Returns `k` times the point, in the comb's frame, and in constant time unless the shape is
    /// for variable time. A random `start` joins the first pass, so the sum includes it, doubled.
    pub fn sum<G: Group>(&self, g: &G, k: &Residue, start: Option<&G::Point>) -> G::Point {
        let entries: &[G::Entry] = bytemuck::cast_slice(self.entries());
        let mut recoder = Recoder::new(self, k);
        let (mut sum, mut empty) = (start.map_or_else(|| g.identity(), |p| *p), start.is_none());
        while let Some(steps) = recoder.next(size_of::<G::Entry>() / 8) {
            for step in steps {
                let table = &entries[step.table.0..][..step.table.1];
                let entry = g.lookup(table, step.index, step.negate);
                if core::mem::take(&mut empty) {
                    sum = g.load(&entry);
                } else if step.complete {
                    g.add_entry_complete(&mut sum, &entry);
                } else {
                    g.add_entry(&mut sum, &entry);
                }
                if step.then_double {
                    g.double(&mut sum, 1);
                }
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use alloc::boxed::Box;

    use endomul_data::Map;

    use super::*;

    /// The integers modulo r, with an incomplete addition that refuses its exceptions.
    struct Strict(u64);

    impl Group for Strict {
        type Point = u64;
        type Entry = u64;
        type Frame = ();

        fn identity(&self) -> u64 {
            0
        }
        fn is_identity(&self, p: &u64) -> Mask {
            Mask::zero(*p)
        }
        fn neg(&self, p: &u64) -> u64 {
            (self.0 - p) % self.0
        }
        fn double(&self, p: &mut u64, count: usize) {
            *p = (*p << count) % self.0;
        }
        fn add(&self, p: &u64, q: &u64) -> u64 {
            assert!(*p != 0 && *q != 0 && p != q && p + q != self.0, "{p} + {q} mod {}", self.0);
            self.add_complete(p, q)
        }
        fn add_complete(&self, p: &u64, q: &u64) -> u64 {
            (p + q) % self.0
        }
        fn add_entry(&self, p: &mut u64, entry: &u64) {
            *p = self.add(p, entry);
        }
        fn load(&self, entry: &u64) -> u64 {
            *entry
        }
        fn neg_entry(&self, entry: &u64) -> u64 {
            self.neg(entry)
        }
        fn lookup(&self, table: &[u64], index: impl Into<u64>, negate: Mask) -> u64 {
            let entry = table[index.into() as usize];
            negate.select(self.neg(&entry), entry)
        }
        fn to_entries(&self, points: &[u64], entries: &mut [u64]) {
            assert!(!points.contains(&0));
            entries.copy_from_slice(points);
        }
        fn leave(&self, p: &u64, (): &()) -> u64 {
            *p
        }
        fn map(&self, _: &Map, _: &u64) -> (u64, Mask) {
            unreachable!("a comb uses no map")
        }
    }

    #[test]
    fn no_shape_meets_an_exception_on_any_scalar() {
        let primes = (3..300u64).chain(2030..2070).filter(|r| (2..*r).all(|d| r % d != 0));
        for r in primes {
            let order = Order { r: vec![r].leak(), bits: r.ilog2() + 1, reciprocal: &[] };
            for shape in Shape::all(Box::leak(Box::new(order)), r % 4 == 1) {
                let (comb, ()) = Comb::new_vartime(&Strict(r), shape, &1);
                assert_eq!(comb.bytes(), 8 * shape.entries());
                for k in 0..r {
                    assert_eq!(comb.sum(&Strict(r), &Residue::from_reduced(&[k]), None), k);
                }
            }
        }
    }
}
