//! The digits of a constant-time loop for a batch: recoded once, with a byte for each lane.

use super::eisenstein::Octal;
use super::regular::{columns, digit};
use crate::Wiped;
use crate::mul::regular::Layout;
use crate::scalar::Parts;

/// The digits for one table after another. Wiped on drop.
pub struct Script {
    words: Wiped<u64>,
    tables: usize,
}

impl Script {
    /// The digits of [`crate::mul::eisenstein::run`]. `lanes` has a scalar for each of 1, 4 or 8 lanes.
    pub fn eisenstein(lanes: &[Parts], count: usize) -> Self {
        let mut script = Self::zeros(lanes[0].dimension() / 2, count);
        for (lane, parts) in lanes.iter().enumerate() {
            for pair in 0..script.tables {
                let digits = Octal::new(parts, pair, count);
                script.set((lane, lanes.len()), pair, |i| digits.get(i).0.into());
            }
        }
        script
    }

    /// The same for [`crate::mul::regular::multiply_script`]: the index in bits 0 to 6, then the sign.
    pub fn regular(lanes: &[Parts], Layout { joint, window }: Layout) -> Self {
        let count = columns(&lanes[0], window);
        let mut script = Self::zeros(lanes[0].dimension() / joint, count);
        for (lane, parts) in lanes.iter().enumerate() {
            for block in 0..script.tables {
                script.set((lane, lanes.len()), block, |i| {
                    let (index, negate) =
                        digit(parts, block * joint, joint, window, i, i + 1 == count);
                    u64::from(index) | negate.word() & 0x80
                });
            }
        }
        script
    }

    fn zeros(tables: usize, columns: usize) -> Self {
        Self { words: Wiped::zeros(tables * columns), tables }
    }

    fn set(&mut self, (lane, lanes): (usize, usize), table: usize, byte: impl Fn(usize) -> u64) {
        let places = (lane..8).step_by(lanes).fold(0u64, |places, at| places | 1 << (8 * at));
        for (i, column) in self.words.chunks_exact_mut(self.tables).enumerate() {
            column[table] |= byte(i).wrapping_mul(places);
        }
    }

    /// The numbers of tables, and of digits for each.
    pub fn size(&self) -> (usize, usize) {
        (self.tables, self.words.len() / self.tables)
    }

    /// One digit of each lane.
    #[inline(always)]
    pub fn get(&self, table: usize, column: usize) -> u64 {
        self.words[column * self.tables + table]
    }
}
