//! Lists of points, as their coordinates.

use core::ops::{Deref, DerefMut, Range};

use endomul_arith::Mask;
use endomul_data::CurveData;

/// Points of one curve, in any storage of words.
///
/// A point takes one word for the length of its coordinates, and then those, padded with zeros to
/// the length of the generator's. The identity has no coordinates, so it is all zeros.
#[derive(Clone, Copy)]
pub struct PointList<W> {
    words: W,
    stride: usize,
}

impl<W> PointList<W> {
    /// Wraps the `words` of some points of this curve.
    pub fn new(data: &CurveData, words: W) -> Self {
        Self { words, stride: stride(data) }
    }
}

/// The words of one point in a list.
pub const fn stride(data: &CurveData) -> usize {
    1 + data.generator.len()
}

impl<W: Deref<Target = [u64]>> PointList<W> {
    /// The number of points.
    pub fn len(&self) -> usize {
        self.words.len() / self.stride
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The words of all points.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Borrows the points.
    pub fn view(&self) -> PointList<&[u64]> {
        PointList { words: &self.words, stride: self.stride }
    }

    /// The coordinates of a public point. The identity has none.
    pub fn coordinates(&self, index: usize) -> &[u64] {
        let (padded, len) = self.padded(index);
        &padded[..len]
    }

    /// The padded coordinates of a point that may be secret, and their true length.
    pub fn padded(&self, index: usize) -> (&[u64], usize) {
        let point = &self.words[index * self.stride..][..self.stride];
        (&point[1..], point[0] as usize)
    }

    /// Borrows a range of the points.
    pub fn slice(&self, range: Range<usize>) -> PointList<&[u64]> {
        let (words, stride) =
            (&self.words[range.start * self.stride..range.end * self.stride], self.stride);
        PointList { words, stride }
    }

    /// Cuts the list into lists of `len` points.
    pub fn chunks(&self, len: usize) -> impl Iterator<Item = PointList<&[u64]>> {
        let stride = self.stride;
        self.words.chunks(len * stride).map(move |words| PointList { words, stride })
    }

    /// The numbers of the public points whose coordinates take a `wanted` number of words.
    pub fn choose(&self, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&index| wanted(self.padded(index).1))
    }
}

impl<W: DerefMut<Target = [u64]>> PointList<W> {
    /// The storage. It may grow or shrink by whole points.
    pub fn storage(&mut self) -> &mut W {
        &mut self.words
    }

    /// The padded coordinates of a point.
    pub fn padded_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.stride..][1..self.stride]
    }

    /// Says how many of those words count. The others are zero. `len` steers nothing.
    pub fn set_len(&mut self, index: usize, len: usize) {
        self.words[index * self.stride] = len as u64;
    }

    /// Replaces a point.
    pub fn set(&mut self, index: usize, coordinates: &[u64]) {
        let (used, padding) = self.padded_mut(index).split_at_mut(coordinates.len());
        used.copy_from_slice(coordinates);
        padding.fill(0);
        self.set_len(index, coordinates.len());
    }

    /// Makes a point the identity where `mask` is true, without a branch: a product is secret.
    pub fn clear_if(&mut self, index: usize, mask: Mask) {
        let point = &mut self.words[index * self.stride..][..self.stride];
        point.iter_mut().for_each(|word| *word &= !mask.word());
    }

    /// Cuts the list into lists of `len` points.
    pub fn chunks_mut(&mut self, len: usize) -> impl Iterator<Item = PointList<&mut [u64]>> {
        let stride = self.stride;
        self.words.chunks_mut(len * stride).map(move |words| PointList { words, stride })
    }
}
