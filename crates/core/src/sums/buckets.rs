//! The variable-time sum of many points: Pippenger's buckets, with signed digits.
//!
//! The buckets of all windows exist at once and the points stream past them, so nothing else
//! grows with the input.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use endomul_arith::Wiped;
use endomul_data::Decomposition;
use endomul_law::{Law, Model};

use super::store::{AHEAD, BucketStore};
use super::terms::Terms;
use crate::scalar::{Parts, Rounding};

/// The points whose images are made entries together.
const BLOCK: usize = 64;

/// Windows with no more buckets than this are weighed bit by bit.
const FEW: usize = 16;

/// Buckets whose weights are 1, 2, 3, ... times 2^`position`.
struct Window {
    position: usize,
    buckets: Range<usize>,
}

/// Lays out windows from their positions and lengths. Returns them, and the number of buckets.
fn arrange(shapes: &mut dyn Iterator<Item = (usize, usize)>) -> (Vec<Window>, usize) {
    let mut end = 0;
    let windows = shapes.map(|(position, len)| {
        end += len;
        Window { position, buckets: end - len..end }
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
pub fn sum_vartime(
    model: &dyn Model,
    g: &dyn Law,
    decomposition: &Decomposition,
    count: usize,
    input: Terms<'_>,
) -> Wiped {
    let (Decomposition { terms, lattice, .. }, sizes) = (decomposition, g.sizes());
    // One bit more, for the sign.
    let (bits, dimension) = (lattice.bits as usize + 1, terms.len() + 1);
    let (windows, len) = arrange(&mut cut(bits, count).map(|(at, width)| (at, 1 << (width - 1))));
    let mut store = BucketStore::new(g, len, input.points.len() * dimension * count);
    let mut images = Wiped::zeros(BLOCK * dimension * sizes.point);
    let mut entries = Wiped::zeros(2 * BLOCK * dimension * sizes.entry);
    let (mut summands, mut scalars, mut moves) = (input.iter(true), Vec::new(), Vec::new());
    loop {
        scalars.clear();
        for (own, (p, k)) in images.chunks_mut(dimension * sizes.point).zip(&mut summands) {
            model.import(own, p);
            for (i, term) in (1..).zip(*terms) {
                own.copy_within(
                    term.from * sizes.point..(term.from + 1) * sizes.point,
                    i * sizes.point,
                );
                g.map(&term.map, &mut own[i * sizes.point..]);
            }
            scalars.push(Parts::new(lattice, k, Rounding::Nearest));
        }
        let used = scalars.len() * dimension;
        if used == 0 {
            return weigh_vartime(g, windows, store, bits);
        }
        // The images, and then their negatives.
        let (plus, minus) = entries.split_at_mut(used * sizes.entry);
        g.to_plain_entries_vartime(&images[..used * sizes.point], plus);
        for (negative, entry) in minus.chunks_mut(sizes.entry).zip(plus.chunks(sizes.entry)) {
            g.neg_entry(negative, entry);
        }
        list_moves_vartime(&scalars, &windows, &mut moves);
        for (i, &[bucket, entry]) in moves.iter().enumerate() {
            if let Some(&[soon, _]) = moves.get(i + AHEAD) {
                store.prefetch_vartime(soon as usize);
            }
            store.add_entry_vartime(bucket as usize, &entries[entry as usize * sizes.entry..]);
        }
    }
}

/// Lists a bucket and an entry for each digit but zero. The entries are one for each part, and then
/// their negatives.
fn list_moves_vartime(scalars: &[Parts], windows: &[Window], moves: &mut Vec<[u32; 2]>) {
    let dimension = scalars[0].dimension();
    moves.clear();
    for Window { position, buckets } in windows {
        let width = buckets.len().trailing_zeros() + 1;
        for (i, parts) in scalars.iter().enumerate() {
            for j in 0..dimension {
                let digit = digit(parts, j, *position, width);
                if digit != 0 {
                    let bucket = buckets.start + digit.unsigned_abs() as usize - 1;
                    let entry = (i + usize::from(digit < 0) * scalars.len()) * dimension + j;
                    moves.push([bucket as u32, entry as u32]);
                }
            }
        }
    }
}

/// Returns the sum of each bucket times its weight, which is below 2^`bits`.
///
/// That is a smaller sum of the same kind: each bucket goes into two new ones, by the halves of its
/// weight. It takes two additions a bucket, as running sums would, but these are independent.
fn weigh_vartime<'a>(
    g: &'a dyn Law,
    mut windows: Vec<Window>,
    mut sums: BucketStore<'a>,
    bits: usize,
) -> Wiped {
    loop {
        sums.finish_vartime();
        let last = windows.iter().all(|window| window.buckets.len() <= FEW);
        let low_bits = |window: &Window| window.buckets.len().ilog2().div_ceil(2).max(1) as usize;
        let (halves, len) = match last {
            true => (vec![], bits),
            false => arrange(&mut windows.iter().flat_map(|window| {
                let (at, low) = (window.position, low_bits(window));
                [(at, (1 << low) - 1), (at + low, (window.buckets.len() >> low).max(1))]
            })),
        };
        let mut next = BucketStore::new(g, len, 2 * windows[windows.len() - 1].buckets.end);
        for (i, window) in windows.iter().enumerate() {
            let low = low_bits(window);
            for (weight, bucket) in (1usize..).zip(window.buckets.clone()) {
                let Some(sum) = sums.get(bucket) else { continue };
                if last {
                    for bit in (0..=FEW.ilog2() as usize).filter(|bit| weight >> bit & 1 == 1) {
                        next.add_vartime(window.position + bit, sum);
                    }
                    continue;
                }
                for (half, weight) in
                    halves[2 * i..].iter().zip([weight % (1 << low), weight >> low])
                {
                    if weight != 0 {
                        next.add_vartime(half.buckets.start + weight - 1, sum);
                    }
                }
            }
        }
        if last {
            return next.horner_vartime();
        }
        (windows, sums) = (halves, next);
    }
}
