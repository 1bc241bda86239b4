//! A prime field behind a table of functions, each of which works on a whole array.

use bytemuck::{cast_slice, cast_slice_mut};

use super::powers::pow_blocks;
use super::{OddField, invert_all};
use crate::{LaneMask, Masks};

/// An operation on two elements.
#[derive(Clone, Copy)]
pub enum Operation {
    /// `a + b`.
    Add,
    /// `a - b`.
    Sub,
    /// `a b`.
    Mul,
}

/// F_p, for code that is compiled only once. Each call repays its cost over an array of elements.
///
/// An array is aligned words, and zero words are zero. A second operand `b` is as long as `a`, or
/// is one element that serves for all. A mask is the word of a [`LaneMask`], one for each element.
pub trait Elementwise: Sync {
    /// The words of an element, which has a value in each SIMD lane.
    fn element_words(&self) -> usize;
    /// Sets the one element `a` to a constant of the curve's data, or without one to 1.
    fn set_constant(&self, a: &mut [u64], constant: Option<&[u64]>);
    /// Reads plain integers in range, one for each lane of each element.
    fn import_each(&self, a: &mut [u64], integers: &[u64]);
    /// The inverse of `import_each`.
    fn export_each(&self, a: &[u64], integers: &mut [u64]);
    /// Combines each of `a` with its partner in `b`.
    fn apply(&self, operation: Operation, a: &mut [u64], b: &[u64]);
    /// Squares each element `count` times.
    fn square_each(&self, a: &mut [u64], count: usize);
    /// Inverts each element but zero, with one inversion for all. `spare` is as long.
    fn invert_each(&self, a: &mut [u64], spare: &mut [u64]);
    /// Sets each mask to whether its element is zero.
    fn find_zeros(&self, a: &[u64], masks: &mut [u64]);
    /// Replaces each of `a` by its partner in `b` where its mask is true.
    fn assign_each_if(&self, masks: &[u64], a: &mut [u64], b: &[u64]);
}

impl dyn Elementwise + '_ {
    /// Raises each element to a public power other than zero.
    pub fn pow_each(&self, a: &mut [u64], exponent: &[u64]) {
        // A square waits for the one before it, so four chains run side by side. With IFMA on a
        // Zen 5, that is up to three times as fast as one.
        let block = a.len().min(4 * self.element_words());
        pow_blocks(a, block, exponent, &|power, count, factor| {
            self.square_each(power, count);
            if !factor.is_empty() {
                self.apply(Operation::Mul, power, factor);
            }
        });
    }
}

impl<F: OddField> Elementwise for F {
    fn element_words(&self) -> usize {
        F::WORDS
    }

    fn set_constant(&self, a: &mut [u64], constant: Option<&[u64]>) {
        cast_slice_mut(a)[0] = constant.map_or_else(|| self.one(), |words| self.constant(words));
    }

    fn import_each(&self, a: &mut [u64], integers: &[u64]) {
        for (a, integers) in cast_slice_mut(a).iter_mut().zip(integers.chunks(self.words())) {
            *a = self.import(integers);
        }
    }

    fn export_each(&self, a: &[u64], integers: &mut [u64]) {
        for (a, integers) in cast_slice(a).iter().zip(integers.chunks_mut(self.words())) {
            self.export(a, integers);
        }
    }

    fn apply(&self, operation: Operation, a: &mut [u64], b: &[u64]) {
        for (a, b) in cast_slice_mut(a).iter_mut().zip(cast_slice(b).iter().cycle()) {
            *a = match operation {
                Operation::Add => self.add(a, b),
                Operation::Sub => self.sub(a, b),
                Operation::Mul => self.mul(a, b),
            };
        }
    }

    fn square_each(&self, a: &mut [u64], count: usize) {
        let all = cast_slice_mut(a);
        // Neighbouring squares are then independent, so that the CPU overlaps them.
        for _ in 0..count {
            all.iter_mut().for_each(|a| *a = self.sqr(a));
        }
    }

    fn invert_each(&self, a: &mut [u64], spare: &mut [u64]) {
        invert_all(self, cast_slice_mut(a), cast_slice_mut(spare));
    }

    fn find_zeros(&self, a: &[u64], masks: &mut [u64]) {
        for (a, mask) in cast_slice(a).iter().zip(masks) {
            *mask = Into::<LaneMask>::into(self.is_zero(a)).word();
        }
    }

    fn assign_each_if(&self, masks: &[u64], a: &mut [u64], b: &[u64]) {
        let pairs = cast_slice_mut(a).iter_mut().zip(cast_slice(b).iter().cycle());
        pairs
            .zip(masks)
            .for_each(|((a, b), &mask)| self.assign_if(F::Mask::from_bytes(mask), a, b));
    }
}
