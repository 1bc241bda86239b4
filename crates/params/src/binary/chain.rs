//! Finds an addition chain that builds every Frobenius digit from 1.

use endomul_data::{Link, MAX_CHAIN, Summand};

use super::small::{Ring, Small};

/// The highest power of Phi that is tried on a summand.
const MAX_POWER: u8 = 3;

/// Returns a chain for `digits`, of which the first is 1. It takes the cheapest link to a missing
/// digit each time; when there is none, it adds the element that brings the most within reach.
pub fn chain(ring: Ring, digits: &[Small]) -> Option<Vec<Link>> {
    let (mut built, mut links) = (vec![(0, digits[0])], Vec::new());
    let mut spare = digits.len() as u8..MAX_CHAIN as u8;
    let mut missing: Vec<(u8, Small)> = (0..).zip(digits.iter().copied()).skip(1).collect();
    while !missing.is_empty() {
        let wanted = |sum: &Small| missing.iter().find(|(_, digit)| digit == sum).map(|&(i, _)| i);
        let options = sums(ring, &built);
        let direct = options.iter().find_map(|option| Some((wanted(&option.0)?, option)));
        let (number, &(sum, first, second)) = direct.or_else(|| {
            let reached = |option: &&(Small, Summand, Summand)| {
                let sums = sums(ring, &[&built[..], &[(0, option.0)]].concat());
                let reached =
                    missing.iter().filter(|(_, digit)| sums.iter().any(|s| s.0 == *digit));
                std::cmp::Reverse(reached.count())
            };
            Some((spare.next()?, options.iter().take(64).min_by_key(reached)?))
        })?;
        missing.retain(|&(i, _)| i != number);
        built.push((number, sum));
        links.push(Link(number, first, second));
    }
    Some(links)
}

/// Every sum of two summands, the cheapest first: a power of Phi takes 3 log2 q squarings, and a
/// negation one product, which is about two.
fn sums(ring: Ring, built: &[(u8, Small)]) -> Vec<(Small, Summand, Summand)> {
    let mut summands = Vec::new();
    for &(of, element) in built {
        for power in 0..=MAX_POWER {
            let image = ring.times_phi(element, power.into());
            summands.push((image, Summand { of, power, minus: false }));
            summands.push((image.map(|c| -c), Summand { of, power, minus: true }));
        }
    }
    let mut sums = Vec::new();
    for (i, &(a, first)) in summands.iter().enumerate() {
        sums.extend(
            summands[i..].iter().map(|&(b, second)| ([a[0] + b[0], a[1] + b[1]], first, second)),
        );
    }
    let cost = |s: Summand| 3 * ring.bits * u32::from(s.power) + 2 * u32::from(s.minus);
    sums.sort_by_key(|&(_, first, second)| cost(first) + cost(second));
    sums
}
