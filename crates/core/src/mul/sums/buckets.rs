//! The variable-time sum of many points: Pippenger's buckets, with signed digits.
//!
//! The buckets of all windows exist at once and the points stream past them, so nothing else
//! grows with the input.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use bytemuck::Zeroable;
use endomul_data::Decomposition;

use super::bins::{AHEAD, Bins};
use super::{Summable, Summands};
use crate::scalar::{Parts, Rounding};

/// The points whose images are made entries together.
const BLOCK: usize = 64;

/// Windows with no more buckets than this are weighed bit by bit.
const FEW: usize = 16;

/// Bins whose weights are 1, 2, 3, ... times 2^`position`.
struct Window {
    position: usize,
    bins: Range<usize>,
}

/// Lays out windows from their positions and lengths. Returns them, and the number of bins.
fn arrange(shapes: &mut dyn Iterator<Item = (usize, usize)>) -> (Vec<Window>, usize) {
    let mut end = 0;
    let windows = shapes.map(|(position, len)| {
        end += len;
        Window { position, bins: end - len..end }
    });
    (windows.collect(), end)
}

/// The positions and widths of `count` windows that share out `bits`, the wider ones first.
pub(super) fn cut(bits: usize, count: usize) -> impl Iterator<Item = (usize, usize)> {
    let (width, wider) = (bits / count, bits % count);
    (0..count).map(move |i| (i * width + i.min(wider), width + usize::from(i < wider)))
}

/// Booth's digit of part `j`, which needs no carry from those below: at most 2^(`width` - 1) in
/// absolute value.
#[inline(always)]
fn digit(parts: &Parts, j: usize, position: usize, width: u32) -> i64 {
    let bits = match position.checked_sub(1) {
        Some(below) => parts.bits_from(j, below),
        None => parts.part(j)[0] << 1,
    };
    (((bits << (63 - width)) as i64 >> (63 - width)) + 1) >> 1
}

/// Returns the sum, with each part cut into `count` windows.
pub fn sum_vartime<G: Summable>(
    g: &G,
    decomposition: &Decomposition,
    count: usize,
    summands: Summands<'_, G::Point>,
) -> G::Point {
    let Decomposition { terms, lattice, .. } = decomposition;
    // One bit more, for the sign.
    let bits = lattice.bits as usize + 1;
    let (windows, len) = arrange(&mut cut(bits, count).map(|(at, width)| (at, 1 << (width - 1))));
    let (mut bins, mut entries) = (G::Bins::new(len), Vec::new());
    let (mut images, mut scalars, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        images.clear();
        scalars.clear();
        for (p, k) in summands.take(BLOCK) {
            let first = images.len();
            images.push(p);
            for term in *terms {
                images.push(g.map(&term.map, &images[first + term.from]).0);
            }
            scalars.push(Parts::new(lattice, &k, Rounding::Nearest));
        }
        if scalars.is_empty() {
            return weigh_vartime(g, windows, bins, bits);
        }
        // The images, and then their negatives.
        entries.resize(2 * images.len(), G::Entry::zeroed());
        let (plus, minus) = entries.split_at_mut(images.len());
        g.to_plain_entries_vartime(&images, plus);
        minus.iter_mut().zip(plus).for_each(|(negative, entry)| *negative = g.neg_entry(entry));
        list_moves_vartime(&scalars, &windows, &mut moves);
        for (i, &[bin, entry]) in moves.iter().enumerate() {
            if let Some(&[soon, _]) = moves.get(i + AHEAD) {
                bins.prefetch_vartime(soon as usize);
            }
            bins.add_entry_vartime(g, bin as usize, &entries[entry as usize]);
        }
    }
}

/// Lists a bin and an entry for each digit but zero. The entries are one for each part, and then
/// their negatives.
fn list_moves_vartime(scalars: &[Parts], windows: &[Window], moves: &mut Vec<[u32; 2]>) {
    let dimension = scalars[0].dimension();
    moves.clear();
    for Window { position, bins } in windows {
        let width = bins.len().trailing_zeros() + 1;
        for (i, parts) in scalars.iter().enumerate() {
            for j in 0..dimension {
                let digit = digit(parts, j, *position, width);
                if digit != 0 {
                    let bin = bins.start + digit.unsigned_abs() as usize - 1;
                    let entry = (i + usize::from(digit < 0) * scalars.len()) * dimension + j;
                    moves.push([bin as u32, entry as u32]);
                }
            }
        }
    }
}

/// Returns the sum of each bin times its weight, which is below 2^`bits`.
///
/// That is a smaller sum of the same kind: each bin goes into two new ones, by the halves of its
/// weight. It takes two additions a bin, as running sums would, but these are independent.
fn weigh_vartime<G: Summable>(
    g: &G,
    mut windows: Vec<Window>,
    mut bins: G::Bins,
    bits: usize,
) -> G::Point {
    loop {
        let sums = bins.finish_vartime(g);
        let last = windows.iter().all(|window| window.bins.len() <= FEW);
        let low_bits = |window: &Window| window.bins.len().ilog2().div_ceil(2).max(1) as usize;
        let (halves, len) = match last {
            true => (vec![], bits),
            false => arrange(&mut windows.iter().flat_map(|window| {
                let (at, low) = (window.position, low_bits(window));
                [(at, (1 << low) - 1), (at + low, (window.bins.len() >> low).max(1))]
            })),
        };
        bins = G::Bins::new(len);
        for (i, window) in windows.iter().enumerate() {
            let low = low_bits(window);
            for (weight, sum) in (1usize..).zip(&sums[window.bins.clone()]) {
                let Some(sum) = sum else { continue };
                if last {
                    for bit in (0..=FEW.ilog2() as usize).filter(|bit| weight >> bit & 1 == 1) {
                        bins.add_vartime(g, window.position + bit, sum);
                    }
                    continue;
                }
                for (half, weight) in
                    halves[2 * i..].iter().zip([weight % (1 << low), weight >> low])
                {
                    if weight != 0 {
                        bins.add_vartime(g, half.bins.start + weight - 1, sum);
                    }
                }
            }
        }
        if last {
            return bins.horner_vartime(g);
        }
        windows = halves;
    }
}
