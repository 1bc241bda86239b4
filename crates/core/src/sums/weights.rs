//! The reduction of Pippenger's buckets to one sum for each bit of their weights.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use endomul_law::Law;

use super::store::{BucketStore, Move};

/// Windows with no more buckets than this are weighed bit by bit.
const FEW: usize = 16;

/// Buckets whose weights are 1, 2, 3, ... times 2^`position`.
#[derive(Clone)]
pub struct Window {
    pub position: usize,
    pub buckets: Range<usize>,
}

/// Lays out windows from their positions and lengths. Returns them, and the number of buckets.
pub fn arrange(shapes: &mut dyn Iterator<Item = (usize, usize)>) -> (Vec<Window>, usize) {
    let mut end = 0;
    let windows = shapes.map(|(position, len)| {
        end += len;
        Window { position, buckets: end - len..end }
    });
    (windows.collect(), end)
}

/// The positions and widths of `count` windows that share out `bits`, the wider ones first.
pub fn cut(bits: usize, count: usize) -> impl Iterator<Item = (usize, usize)> {
    let (width, wider) = (bits / count, bits % count);
    (0..count).map(move |i| (i * width + i.min(wider), width + usize::from(i < wider)))
}

/// Returns, for each of so many `bits`, the sum of the buckets whose weights have it.
///
/// Each bucket goes into two new ones, by the halves of its weight, and so on. That takes two
/// additions a bucket, as running sums would, but these are independent.
pub fn by_bits_vartime<'a>(
    g: &'a dyn Law,
    mut windows: Vec<Window>,
    mut sums: BucketStore<'a>,
    bits: usize,
) -> BucketStore<'a> {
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
        let ((singles, content), mut moves) =
            (sums.contents(), Vec::with_capacity(2 * windows[windows.len() - 1].buckets.end));
        for (i, window) in windows.iter().enumerate() {
            let low = low_bits(window);
            for (weight, bucket) in (1usize..).zip(window.buckets.clone()) {
                let Some(sum) = content(bucket) else { continue };
                if last {
                    let bits = (0..=FEW.ilog2() as usize).filter(|bit| weight >> bit & 1 == 1);
                    moves.extend(bits.map(|bit| Move::new(window.position + bit, sum)));
                    continue;
                }
                for (half, weight) in
                    halves[2 * i..].iter().zip([weight & ((1 << low) - 1), weight >> low])
                {
                    if weight != 0 {
                        moves.push(Move::new(half.buckets.start + weight - 1, sum));
                    }
                }
            }
        }
        let mut next = BucketStore::new(g, len, moves.len());
        next.add_vartime(singles, &moves);
        drop(content);
        if last {
            return next;
        }
        (windows, sums) = (halves, next);
    }
}
