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

mod shape;
#[cfg(test)]
mod tests;

use endomul_arith::{LaneMask, Mask, Wiped, limbs, opaque, prefetch, scratch};
use endomul_law::Law;
pub use shape::Shape;

/// The entries of a comb.
pub struct Comb {
    pub(crate) shape: Shape,
    entries: Wiped,
    isomorphism: Wiped,
}

impl Comb {
    /// Returns the comb of a public point of the subgroup other than the identity, unless a
    /// Jacobian's fast law fails on it.
    pub fn new_vartime(g: &dyn Law, shape: Shape, p: &[u64]) -> Option<Self> {
        let (sizes, size) = (g.sizes(), p.len());
        let (mut points, mut power) = (Wiped::zeros(shape.entries() * size), Wiped::from_words(p));
        for block in 0..shape.blocks {
            // The first entry subtracts all lower teeth; twice a tooth then turns its sign.
            let (table, mut turns) =
                (&mut points[shape.first_entry(block) * size..], Wiped::default());
            g.identity(table);
            for tooth in 0..shape.teeth(block) {
                if tooth + 1 == shape.teeth(block) {
                    g.neg(table);
                }
                if tooth == 0 {
                    table[..size].copy_from_slice(&power)
                } else {
                    g.add_vartime(table, &power)
                }
                g.double(&mut power, 1);
                turns.grow(size).copy_from_slice(&power);
                g.double(&mut power, shape.spacing - 1);
            }
            for (tooth, turn) in turns.chunks(size).take(shape.teeth(block) - 1).enumerate() {
                let (done, next) = table[..size << (tooth + 1)].split_at_mut(size << tooth);
                next.copy_from_slice(done);
                next.chunks_mut(size).for_each(|sum| g.add_vartime(sum, turn));
            }
        }
        let mut entries = Wiped::zeros(shape.entries() * sizes.entry);
        let mut isomorphism = Wiped::zeros(sizes.isomorphism);
        let exists = g.to_entries(&points, &mut entries, &mut isomorphism);
        exists.then_some(Self { shape, entries, isomorphism })
    }

    /// The size of the entries.
    pub fn bytes(&self) -> usize {
        8 * self.entries.len()
    }

    /// Sets `sum` to a multiple of the point, in constant time unless the shape is for variable time.
    /// If it has `started` from a random point, that joins the first pass, and so is doubled.
    /// In constant time `scalars` may hold one for each SIMD lane.
    pub fn sum(&self, g: &dyn Law, scalars: &[&[u64]], sum: &mut [u64], mut started: bool) {
        let (shape, size) = (&self.shape, g.sizes().entry);
        scratch([scalars[0].len(), shape.spacing * shape.blocks, size], |[odd, digits, entry]| {
            let steps = (0..shape.spacing)
                .rev()
                .flat_map(|pass| (0..shape.blocks).rev().map(move |block| (pass, block)));
            for (lane, k) in scalars.iter().enumerate() {
                // An odd number up to r: k or r - k.
                let (negated, places) =
                    (!Mask::odd(k[0]), LaneMask::first_of(scalars.len()) << (8 * lane));
                odd.copy_from_slice(k);
                limbs::negate_if(odd, negated);
                limbs::add_masked(odd, shape.order.r, negated, 0);
                for ((pass, block), digit) in steps.clone().zip(&mut *digits) {
                    let (index, negative) = self.digit(odd, pass, block);
                    let sign = (negative ^ negated).word() & 0x80;
                    if shape.vartime {
                        // A cold table's cache misses cost as much as the additions, unless they overlap.
                        let at = (shape.first_entry(block) + index as usize) * size;
                        prefetch(&self.entries[at..][..size]);
                        *digit = (at as u64) << 8 | sign;
                    } else {
                        *digit |= (index | sign).wrapping_mul(places);
                    }
                }
            }
            for ((pass, block), &digit) in steps.zip(&*digits) {
                let entry: &[u64] = if !shape.vartime {
                    let table = &self.entries[shape.first_entry(block) * size..];
                    g.lookup(entry, &table[..size << (shape.teeth(block) - 1)], digit);
                    entry
                } else if digit & 0x80 != 0 {
                    g.neg_entry(entry, &self.entries[(digit >> 8) as usize..]);
                    entry
                } else {
                    &self.entries[(digit >> 8) as usize..]
                };
                // The lowest position so far is `pass` in block 0, and a higher one before.
                if !core::mem::replace(&mut started, true) {
                    g.load(sum, entry);
                } else if pass + usize::from(block > 0) <= shape.excess() {
                    g.add_entry_complete(sum, entry);
                } else {
                    g.add_entry(sum, entry);
                }
                if block == 0 && pass > 0 {
                    g.double(sum, 1);
                }
            }
        });
        g.to_original_curve(sum, &self.isomorphism);
    }

    /// Returns the index and the sign of one addend. Position i of `odd` is positive where its bit
    /// i + 1 is set, and at the top.
    #[inline(always)]
    fn digit(&self, odd: &[u64], pass: usize, block: usize) -> (u64, Mask) {
        let (shape, teeth) = (&self.shape, self.shape.teeth(block));
        let first = (block * shape.teeth + block.min(shape.wider)) * shape.spacing + pass;
        let bit = |i: usize| limbs::word(odd, i / 64) >> (i % 64) & 1;
        let all = (0..teeth).rev().fold(0, |all, i| all << 1 | bit(first + i * shape.spacing + 1));
        let has_top = pass + 1 == shape.spacing && block + 1 == shape.blocks;
        // A table keeps only the sums whose highest tooth is positive. Without the barrier the
        // compiler may pick `bt`, which valgrind takes for an address.
        let negative = !Mask::odd(opaque(all >> (teeth - 1)) | u64::from(has_top));
        ((all ^ negative.word()) & ((1 << (teeth - 1)) - 1), negative)
    }
}
