//! Right-to-left multiplication in two stages, for Longa and Sica's pipelined schedule: one worker
//! doubles, and the others add each 8^i P to a bucket for its digit (Yao's method).

use endomul_arith::Mask;
use endomul_data::Term;

use super::tables;
use crate::models::PlaneCurve;
use crate::recode::regular;
use crate::scalar::Parts;

/// Bits per digit. A wider window saves fewer additions than its buckets cost to sum.
const WINDOW: usize = 3;

/// The first stage: P, 8 P, 64 P, ..., one for each digit of the odd `parts`.
pub fn powers<G: PlaneCurve>(
    g: &G,
    mut p: G::Point,
    parts: &Parts,
) -> impl ExactSizeIterator<Item = G::Point> {
    (0..regular::columns(parts, WINDOW)).map(move |column| {
        g.double(&mut p, if column > 0 { WINDOW } else { 0 });
        p
    })
}

/// The second stage, for one part. Buckets may be empty or equal, so every addition is complete.
pub struct Buckets<G: PlaneCurve> {
    /// The sums of the powers whose digit is +-1, +-3, +-5 and +-7.
    sums: [G::Point; 1 << (WINDOW - 1)],
    identity: G::Point,
    part: usize,
    column: usize,
}

impl<G: PlaneCurve> Buckets<G> {
    /// Returns empty buckets for part number `part`.
    pub fn new(g: &G, part: usize) -> Self {
        Self { sums: [g.identity(); 1 << (WINDOW - 1)], identity: g.identity(), part, column: 0 }
    }

    fn next_digit(&mut self, parts: &Parts) -> (u32, Mask) {
        self.column += 1;
        regular::digit(
            parts,
            self.part,
            1,
            WINDOW,
            self.column - 1,
            self.column == regular::columns(parts, WINDOW),
        )
    }

    /// Takes the next power, and reads and writes every bucket.
    pub fn push(&mut self, g: &G, parts: &Parts, power: &G::Point) {
        let (index, negate) = self.next_digit(parts);
        let here = |i: usize| Mask::zero(i as u64 ^ u64::from(index));
        let bucket = (1..self.sums.len())
            .fold(self.sums[0], |found, i| g.select(here(i), &self.sums[i], &found));
        let sum = g.add_complete(&bucket, &g.select(negate, &g.neg(power), power));
        for (i, bucket) in self.sums.iter_mut().enumerate() {
            *bucket = g.select(here(i), &sum, bucket);
        }
    }

    /// Takes the next power.
    pub fn push_vartime(&mut self, g: &G, parts: &Parts, power: &G::Point) {
        let (index, negate) = self.next_digit(parts);
        let bucket = &mut self.sums[index as usize];
        *bucket =
            g.add_vartime(bucket, &if negate.to_bool_vartime() { g.neg(power) } else { *power });
    }

    /// Returns the part times its term. The maps commute with the multiplication, so they come last.
    pub fn finish(&self, g: &G, terms: &[Term]) -> G::Point {
        // The sum of (2i + 1) B_i is twice the sum of i B_i, plus the sum of all.
        let mut running = self.sums[self.sums.len() - 1];
        let mut weighted = running;
        for bucket in self.sums[1..self.sums.len() - 1].iter().rev() {
            running = g.add_complete(&running, bucket);
            weighted = g.add_complete(&weighted, &running);
        }
        g.double(&mut weighted, 1);
        let product = g.add_complete(&weighted, &g.add_complete(&running, &self.sums[0]));
        // An odd part is not zero and is far below r, so the maps do not meet the identity.
        tables::image(g, terms, &product, self.part)
    }
}

/// A bucket is a sum of so few known points that a search would find its digits.
impl<G: PlaneCurve> Drop for Buckets<G> {
    fn drop(&mut self) {
        self.sums.fill(self.identity);
        core::hint::black_box(&mut self.sums);
    }
}
