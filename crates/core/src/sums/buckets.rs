//! The variable-time sum of many points: Pippenger's buckets, with signed digits.
//!
//! The buckets of all windows exist at once and the points stream past them, so nothing else
//! grows with the input.

use alloc::vec::Vec;

use endomul_arith::Wiped;
use endomul_data::Decomposition;
use endomul_law::Law;

use super::images::Images;
use super::store::{BucketStore, Move};
use super::terms::Terms;
use super::weights::{Window, arrange, by_bits_vartime, cut};
use crate::Engine;
use crate::scalar::{Parts, Rounding};

/// Some bits of each part, which choose a bucket for its image in one row.
struct Digit {
    position: usize,
    width: usize,
    row: usize,
    first_bucket: usize,
}

impl Digit {
    /// Booth's digit of part `j`, which needs no carry from those below: at most 2^(`width` - 1) in
    /// absolute value.
    #[inline(always)]
    fn of(&self, parts: &Parts, j: usize) -> i64 {
        let bits = match self.position.checked_sub(1) {
            Some(below) => parts.bits_from(j, below),
            None => parts.part(j)[0] << 1,
        };
        (((bits << (63 - self.width)) as i64 >> (63 - self.width)) + 1) >> 1
    }
}

/// How the parts are cut into digits, and where each digit's addend goes.
pub struct Cuts {
    decomposition: &'static Decomposition,
    pub images: Images,
    digits: Vec<Digit>,
    windows: Vec<Window>,
    buckets: usize,
}

/// The bits of a part, with one for its sign.
pub fn part_bits(decomposition: &Decomposition) -> usize {
    decomposition.lattice.bits as usize + 1
}

impl Cuts {
    /// Cuts each part into `count` digits for each of so many `rows` of images. The rows share the
    /// `count` windows of buckets.
    pub fn new(decomposition: &'static Decomposition, rows: usize, count: usize) -> Self {
        let step = part_bits(decomposition).div_ceil(rows);
        let (windows, buckets) =
            arrange(&mut cut(step, count).map(|(at, width)| (at, 1 << (width - 1))));
        let digit = |row, ((at, width), window): ((usize, usize), &Window)| Digit {
            position: row * step + at,
            width,
            row,
            first_bucket: window.buckets.start,
        };
        let row = |row| cut(step, count).zip(&windows).map(move |cut| digit(row, cut));
        let (digits, terms) = ((0..rows).flat_map(row).collect(), decomposition.terms);
        Self { decomposition, images: Images { terms, rows, step }, digits, windows, buckets }
    }
}

/// A sum under way.
pub struct Buckets<'a> {
    g: &'a dyn Law,
    cuts: &'a Cuts,
    store: BucketStore<'a>,
    moves: Vec<Move>,
}

impl<'a> Buckets<'a> {
    /// Starts a sum of at most `len` points.
    pub fn new(g: &'a dyn Law, cuts: &'a Cuts, len: usize) -> Self {
        let addends = len.saturating_mul((cuts.images.terms.len() + 1) * cuts.digits.len());
        Self { g, cuts, store: BucketStore::new(g, cuts.buckets, addends), moves: Vec::new() }
    }

    /// Adds the `chosen` terms, given the `addends` of their [`Images`].
    pub fn add_vartime(&mut self, terms: Terms<'_>, chosen: &[usize], addends: &[u64]) {
        let Cuts { decomposition, images, digits, .. } = self.cuts;
        let (lanes, dimension, mut len) = (self.g.transposer().lanes(), images.terms.len() + 1, 0);
        let positive = chosen.len().next_multiple_of(lanes) * images.count();
        self.moves.resize(chosen.len() * dimension * digits.len(), Move::default());
        for (number, group) in chosen.chunks(lanes).enumerate() {
            for (lane, &index) in group.iter().enumerate() {
                let parts =
                    Parts::new(&decomposition.lattice, terms.scalar(index), Rounding::Nearest);
                for j in 0..dimension {
                    for digit in digits {
                        let value = digit.of(&parts, j);
                        let bucket =
                            (digit.first_bucket + value.unsigned_abs() as usize).wrapping_sub(1);
                        let image = number * images.count() + digit.row * dimension + j;
                        // The move of a zero digit is overwritten.
                        self.moves[len] = Move::new(
                            bucket,
                            image * lanes + lane + usize::from(value < 0) * positive,
                        );
                        len += usize::from(value != 0);
                    }
                }
            }
        }
        if len > 0 {
            self.store.add_block_vartime(addends, &self.moves[..len]);
        }
    }

    /// Returns the sum, in every lane.
    pub fn finish_vartime(self) -> Wiped {
        let Cuts { windows, images, .. } = self.cuts;
        by_bits_vartime(self.g, windows.clone(), self.store, images.step).horner_vartime()
    }
}

/// Returns the sum, in every lane, with each part cut into `count` digits.
pub fn sum_vartime(
    engine: &Engine<'_>,
    decomposition: &'static Decomposition,
    count: usize,
    terms: Terms<'_>,
) -> Wiped {
    let (g, cuts) = (engine.group(), &Cuts::new(decomposition, 1, count));
    let (mut buckets, mut all) = (Buckets::new(g, cuts, terms.points.len()), terms.chosen(true));
    let (mut chosen, [mut room, mut addends]) = (Vec::new(), Default::default());
    loop {
        chosen.clear();
        chosen.extend(all.by_ref().take(cuts.images.block(g)));
        if chosen.is_empty() {
            return buckets.finish_vartime();
        }
        cuts.images.compute_vartime(engine, (terms.points, &chosen), &mut room, &mut addends);
        buckets.add_vartime(terms, &chosen, &addends);
    }
}
