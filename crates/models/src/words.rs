//! Between the words that cross a [`Law`](endomul_law::Law) and the types of the formulas.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use endomul_arith::field::{Field, invert_all};
use endomul_arith::{LaneMask, Masks, scratch};
use endomul_law::Sizes;

/// An affine point (x, y).
pub type Affine<F> = [<F as Field>::Elem; 2];

pub const fn words_of<T>() -> usize {
    size_of::<T>() / 8
}

pub const fn sizes<Point, Entry, Isomorphism>() -> Sizes {
    Sizes {
        point: words_of::<Point>(),
        entry: words_of::<Entry>(),
        isomorphism: words_of::<Isomorphism>(),
    }
}

/// Whether [`apart`] makes a call.
pub const fn is_large<E>() -> bool {
    size_of::<E>() >= 256
}

/// Runs `step` in a stack frame of its own if an `E` is large, and else inline. Each temporary keeps
/// its place until its frame ends, so those of one long formula would fill a small stack.
#[inline(always)]
pub fn apart<E, T>(step: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn called<T>(step: impl FnOnce() -> T) -> T {
        step()
    }
    if const { is_large::<E>() } { called(step) } else { step() }
}

/// The value at the start of `words`.
#[inline(always)]
pub fn view<T: Pod>(words: &[u64]) -> &T {
    &cast_slice(&words[..words_of::<T>()])[0]
}

#[inline(always)]
pub fn view_mut<T: Pod>(words: &mut [u64]) -> &mut T {
    &mut cast_slice_mut(&mut words[..words_of::<T>()])[0]
}

/// The index and the sign in a digit of [`Law::lookup`](endomul_law::Law::lookup).
#[inline(always)]
pub fn index_and_sign<M: Masks>(digit: u64) -> (u64, M) {
    (digit & (127 * LaneMask::ONES), M::from_bytes(digit >> 7))
}

/// Reads the elements in `coordinates`. Any further ones are zero.
pub fn read<F: Field, const N: usize>(f: &F, coordinates: &[u64]) -> [F::Elem; N] {
    let mut elements = [f.zero(); N];
    for (element, words) in elements.iter_mut().zip(coordinates.chunks(f.words())) {
        *element = f.import(words);
    }
    elements
}

/// Writes `elements` at the start of `coordinates`, and returns that part.
#[inline(never)]
pub fn write<'a, F: Field>(f: &F, elements: &[F::Elem], coordinates: &'a mut [u64]) -> &'a [u64] {
    for (element, words) in elements.iter().zip(coordinates.chunks_mut(f.words())) {
        f.export(element, words);
    }
    &coordinates[..elements.len() * f.words()]
}

/// Calls `finish` with each of `points`, the inverse of its `denominator`, and room for four
/// coordinates. All of them share one inversion.
#[inline(always)]
pub fn with_inverses<F: Field, P: Pod>(
    f: &F,
    points: &[u64],
    denominator: impl Fn(&P) -> F::Elem,
    mut finish: impl FnMut(&P, &F::Elem, &mut [u64]),
) {
    let points: &[P] = cast_slice(points);
    scratch([2 * points.len() * F::WORDS, 4 * f.words()], |[elements, coordinates]| {
        let (inverses, spare) = cast_slice_mut(elements).split_at_mut(points.len());
        inverses.iter_mut().zip(points).for_each(|(inverse, p)| *inverse = denominator(p));
        invert_all(f, inverses, spare);
        points.iter().zip(&*inverses).for_each(|(p, inverse)| finish(p, inverse, coordinates));
    });
}
