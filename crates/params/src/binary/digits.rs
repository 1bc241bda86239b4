//! Digit sets, each with a proof that its expansions end, and of their length.
//!
//! Removing a digit of size at most b and dividing by Phi^w takes a size s to at most
//! (s + b)/sqrt(q^w). So s - c shrinks by sqrt(q) for each power of Phi, where
//! c = b/(sqrt(q^w) - 1), and every expansion enters a small disc. There, every element is tried.

use std::collections::BTreeSet;

use endomul_data::{Digit, MAX_DIGITS, MAX_EXPANSION, Recoding};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::chain::chain;
use super::small::{Ring, Small};
use crate::emit::leak;

/// An element of the disc that takes more steps than this is taken to cycle.
const PATIENCE: usize = 64;

/// The disc in which a regular recoding is followed exactly. A larger one gives no shorter length.
const REGULAR_RADIUS: i64 = 40;

/// A digit for each positive value, by rising value.
struct Digits {
    ring: Ring,
    width: u32,
    values: Vec<i64>,
    elements: Vec<Small>,
}

impl Digits {
    /// Takes the integers from 1 to q/2.
    fn integers(ring: Ring) -> Self {
        let values: Vec<i64> = (1..=ring.q / 2).collect();
        Self { ring, width: 1, elements: values.iter().map(|&value| [value, 0]).collect(), values }
    }

    /// Takes the element of least norm for each value. The value itself is a candidate.
    fn shortest(ring: Ring, width: u32, modulus: i64, keep: impl Fn(&i64) -> bool) -> Option<Self> {
        let values: Vec<i64> = (1..=modulus / 2).filter(keep).take(MAX_DIGITS + 1).collect();
        if modulus < 4 || values.len() > MAX_DIGITS {
            return None;
        }
        let shortest = |&value: &i64| {
            let candidates = ring.disc(value).filter(|&v| ring.value(v, modulus) == value);
            candidates.min_by_key(|&[x, y]| (ring.norm([x, y]), y.abs(), x.abs(), -x))
        };
        let elements = values.iter().map(shortest).collect::<Option<_>>()?;
        Some(Self { ring, width, values, elements })
    }

    /// The digit of a value, or zero if it has none.
    fn of(&self, value: i64) -> Small {
        let index = self.values.binary_search(&value.abs());
        index.map_or([0; 2], |i| self.elements[i].map(|c| c * value.signum()))
    }

    /// b, and sqrt(q^w), each moved past any rounding error.
    fn size_and_gain(&self) -> (f64, f64) {
        let norm = self.elements.iter().map(|&v| self.ring.norm(v)).max().unwrap_or(0);
        let root = |n: i64| (n as f64).sqrt();
        (root(norm) * (1.0 + 1e-9), root(self.ring.q.pow(self.width)) * (1.0 - 1e-9))
    }

    /// Bounds the expansions of elements of size up to `reach` that divide by Phi until both
    /// coordinates are at most `stop`, and then end with those.
    fn greedy(self, reach: &BigInt, stop: i64) -> Option<Recoding> {
        let (ring, (size, gain)) = (self.ring, self.size_and_gain());
        let steps = |start: Small| {
            let next =
                |&v: &Small| Some(ring.step(v, self.of(ring.value(v, ring.q.pow(self.width))), 1));
            let mut path = std::iter::successors(Some(start), next).take(PATIENCE);
            path.position(|v| v.iter().all(|c| c.abs() <= stop))
        };
        let mut disc = ring.disc((size / (gain - 1.0) + 1.0).ceil() as i64);
        let inside = disc.try_fold(0, |longest, v| Some(steps(v)?.max(longest)))?;
        // After so many powers s - c is below 1, once the zeros that follow a digit are out.
        let outside =
            (2 * reach.bits()).div_ceil(ring.bits.into()) as usize + self.width as usize - 1;
        self.recoding(outside + inside + if stop > 0 { 2 } else { 0 })
    }

    fn recoding(&self, length: usize) -> Option<Recoding> {
        (length <= MAX_EXPANSION).then_some(Recoding {
            width: self.width,
            length,
            digits: leak(self.elements.iter().map(|&[x, y]| Digit(x as u16, y as u16))),
            chain: leak(chain(self.ring, &self.elements)?),
        })
    }
}

/// Mueller's integer digits, for elements of size up to `reach`.
pub fn plain(ring: Ring, reach: &BigInt) -> Option<Recoding> {
    Digits::integers(ring).greedy(reach, ring.q / 2)
}

/// The non-adjacent form of this width. At width 1 integer digits have the cheapest chain, but for
/// some q and t they cycle.
pub fn sparse(ring: Ring, width: u32, reach: &BigInt) -> Option<Recoding> {
    let shortest = Digits::shortest(ring, width, ring.q.pow(width), |value| value % ring.q != 0)?;
    let integers = (width == 1).then(|| Digits::integers(ring));
    integers.into_iter().chain([shortest]).find_map(|digits| digits.greedy(reach, 0))
}

/// The regular recoding of this width. Its length is one more than the steps after which every
/// element with an odd x has become a digit.
pub fn regular(ring: Ring, width: u32, reach: &BigInt) -> Option<Recoding> {
    let half = Some(ring.q.pow(width)).filter(|&half| half >= 4)?;
    let digits = Digits::shortest(ring, width, 2 * half, |value| value % 2 == 1)?;
    let (size, gain) = digits.size_and_gain();
    let bounds = std::iter::successors(reach.to_f64(), |bound| Some((bound + size) / gain));
    let (outside, bound) = bounds
        .take(MAX_EXPANSION)
        .enumerate()
        .find(|&(_, bound)| bound <= REGULAR_RADIUS as f64)?;
    let mut left: BTreeSet<Small> =
        ring.disc(bound.ceil() as i64).filter(|[x, _]| x % 2 != 0).collect();
    for inside in 0..PATIENCE {
        if left.iter().all(|&v| v == digits.of(ring.value(v, 2 * half))) {
            return digits.recoding(outside + inside + 1);
        }
        let step =
            |v: &Small| ring.step(*v, digits.of(ring.value([v[0] + half, v[1]], 2 * half)), width);
        left = left.iter().map(step).collect();
    }
    None
}

/// The first run of consecutive widths that have a recoding, if any has.
pub fn each_width(recode: impl Fn(u32) -> Option<Recoding>) -> Option<&'static [Recoding]> {
    let all = (1..=MAX_DIGITS.ilog2() + 2).map(recode);
    let run = leak(all.skip_while(Option::is_none).map_while(|recoding| recoding));
    (!run.is_empty()).then_some(run)
}
