//! Right-to-left multiplication in two stages, for Longa and Sica's pipelined schedule: one worker
//! doubles, and the others add each 8^i P to a bucket for its digit (Yao's method).

use endomul_arith::{Mask, Wiped, limbs, scratch};
use endomul_data::Term;
use endomul_law::Law;

use crate::mul::tables;
use crate::recode::regular;
use crate::scalar::Parts;

/// Bits per digit. A wider window saves fewer additions than its buckets cost to sum.
const WINDOW: usize = 3;

/// The first stage: passes `take` P, 8 P, 64 P and so on, one for each digit of the odd `parts`.
pub fn powers(g: &dyn Law, p: &mut [u64], parts: &Parts, mut take: impl FnMut(&[u64])) {
    for column in 0..regular::columns(parts, WINDOW) {
        g.double(p, if column > 0 { WINDOW } else { 0 });
        take(p);
    }
}

/// The second stage, for one part. Buckets may be empty or equal, so every addition is complete.
pub struct Buckets {
    /// The sums of the powers whose digit is +-1, +-3, +-5 and +-7.
    sums: Wiped,
    part: usize,
    column: usize,
}

impl Buckets {
    /// Returns empty buckets for part number `part`.
    pub fn new(g: &dyn Law, part: usize) -> Self {
        let mut sums = Wiped::zeros(g.sizes().point << (WINDOW - 1));
        sums.chunks_mut(g.sizes().point).for_each(|sum| g.identity(sum));
        Self { sums, part, column: 0 }
    }

    /// Takes the next power. In `constant_time` it reads and writes every bucket.
    pub fn push(&mut self, g: &dyn Law, parts: &Parts, power: &[u64], constant_time: bool) {
        let is_top = self.column + 1 == regular::columns(parts, WINDOW);
        let (index, negate) = regular::digit(parts, self.part, 1, WINDOW, self.column, is_top);
        let (size, here) = (power.len(), |i: usize| Mask::zero(i as u64 ^ u64::from(index)));
        self.column += 1;
        scratch([size; 2], |[addend, sum]| {
            addend.copy_from_slice(power);
            if constant_time || negate.to_bool_vartime() {
                g.neg(addend);
                limbs::assign_if(!negate, addend, power);
            }
            if !constant_time {
                return g.add_vartime(&mut self.sums[index as usize * size..], addend);
            }
            self.sums
                .chunks(size)
                .enumerate()
                .for_each(|(i, bucket)| limbs::assign_if(here(i), sum, bucket));
            g.add_complete(sum, addend);
            self.sums
                .chunks_mut(size)
                .enumerate()
                .for_each(|(i, bucket)| limbs::assign_if(here(i), bucket, sum));
        });
    }

    /// Returns the part times its term. The maps commute with the multiplication, so they come last.
    pub fn finish(&self, g: &dyn Law, terms: &[Term]) -> Wiped {
        // The sum of (2i + 1) B_i is twice the sum of i B_i, plus the sum of all.
        let mut buckets = self.sums.rchunks(g.sizes().point);
        let mut running = Wiped::from_words(buckets.next().expect("there are four buckets"));
        let (mut weighted, last) = (running.clone(), buckets.len() - 1);
        for (i, bucket) in buckets.enumerate() {
            g.add_complete(&mut running, bucket);
            g.double(&mut weighted, usize::from(i == last));
            g.add_complete(&mut weighted, &running);
        }
        // An odd part is not zero and is far below r, so the maps do not meet the identity.
        tables::image(g, terms, &mut weighted, self.part);
        weighted
    }
}
