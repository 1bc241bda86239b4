//! The input of a sum, and what all its algorithms share.

use alloc::vec::Vec;

use endomul_arith::Wiped;
use endomul_law::{Law, PointList};

use crate::Parallelism;

/// Equally many points and reduced scalars.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub points: PointList<&'a [u64]>,
    pub scalars: &'a [u64],
    /// The words of one scalar.
    pub words: usize,
    pub parallelism: Parallelism,
}

impl<'a> Terms<'a> {
    pub fn scalar(&self, index: usize) -> &'a [u64] {
        &self.scalars[index * self.words..][..self.words]
    }

    /// The numbers of all points but the identity. `skip_zeros` also leaves out the zero scalars, in
    /// variable time.
    pub fn chosen(&self, skip_zeros: bool) -> impl Iterator<Item = usize> {
        let is_zero = |index| self.scalar(index).iter().all(|&word| word == 0);
        self.points.choose(|len| len > 0).filter(move |&index| !(skip_zeros && is_zero(index)))
    }

    /// The coordinates and the scalar of each of those.
    pub fn iter(&self, skip_zeros: bool) -> impl Iterator<Item = (&[u64], &[u64])> {
        self.chosen(skip_zeros).map(|index| (self.points.coordinates(index), self.scalar(index)))
    }

    /// Returns what `work` gives for each piece of at most `most` terms.
    pub fn in_pieces(&self, most: usize, work: &(dyn Fn(Terms<'_>) -> Wiped + Sync)) -> Vec<Wiped> {
        let len = self.parallelism.piece(self.points.len(), most);
        let pieces = self.points.chunks(len).zip(self.scalars.chunks(len * self.words));
        self.parallelism
            .map(pieces.map(|(points, scalars)| Terms { points, scalars, ..*self }), work)
    }
}

pub fn identity(g: &dyn Law) -> Wiped {
    let mut p = Wiped::zeros(g.sizes().point);
    g.identity(&mut p);
    p
}

/// Horner's rule from `sum`: `add` puts in each of `count` columns, the highest first, and they
/// are `window` doublings apart.
#[inline(always)]
pub fn horner(
    g: &dyn Law,
    sum: &mut [u64],
    count: usize,
    window: usize,
    mut add: impl FnMut(&mut [u64], usize),
) {
    for column in (0..count).rev() {
        add(sum, column);
        if column > 0 {
            g.double(sum, window);
        }
    }
}
