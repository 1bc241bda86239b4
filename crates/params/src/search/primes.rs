//! The primes 2^N - c that a search tries, the fastest kind first.

use num_bigint::BigInt;
use num_traits::One;

use super::SearchFamily;
use super::state::{Attempt, Search, SearchError, is_large_prime};
use crate::algebra::Field;
use crate::emit::special_form;

/// c stays below 2 to this power, which leaves a hundred curves or more at the largest size.
const OFFSET_BITS: u32 = 28;

/// A fast reduction that needs c below 2 to this power has too few primes to choose from.
const LEAST_FAST_BITS: u32 = 12;

/// The search gives up after this many primes. At 1024 bits, it needs a few thousand.
const MAX_PRIMES: u32 = 100_000;

/// Gives `attempt` one field after another, with p as text, until it returns a curve.
pub(super) fn walk(
    search: &mut Search,
    attempt: fn(&mut Search, &Field, &str) -> Attempt,
) -> Result<String, SearchError> {
    let (request, mut tried) = (search.request, 0);
    let (bits, is_quadratic) = (request.bits, request.family.field_degree() == 2);
    let top = BigInt::one() << bits;
    let all_bits = OFFSET_BITS.min(bits - 1);
    let is_fast = |&width: &u32| special_form(&(&top - (1u32 << width) + 1u8)).is_some();
    let fast = (LEAST_FAST_BITS..=all_bits).rev().find(is_fast).map_or(0, |width| 1u32 << width);
    // Classes of c. The first, p = 3 (mod 4), allows i^2 = -1; but then j = 1728 is supersingular,
    // and 8 divides the order of the twist with discriminant -8.
    let classes: &[(u32, u32)] = match request.cm_family() {
        SearchFamily::J1728 => &[(3, 4)],
        SearchFamily::Cm8 if is_quadratic && request.cofactor_limit() < 8 => &[(3, 4)],
        _ if is_quadratic => &[(1, 4), (3, 4)],
        _ => &[(1, 2)],
    };
    for &(residue, step) in classes {
        for (first, end) in [(0, fast / step), (fast / step, (1 << all_bits) / step)] {
            let start = first + search.choose((end - first).max(1) as usize) as u32;
            for c in (start..end).chain(first..start).map(|index| index * step + residue) {
                let p = &top - c;
                if !is_large_prime(&p) {
                    continue;
                }
                (search.progress)();
                let base = Field::prime(p);
                let field = if is_quadratic { extension(&base) } else { base };
                if let Some(text) = attempt(search, &field, &format!("2^{bits} - {c}"))? {
                    return Ok(text);
                }
                tried += 1;
                if tried == MAX_PRIMES {
                    return Err(gave_up(tried));
                }
            }
        }
    }
    let is_exhaustive = all_bits == bits - 1;
    let scope = format!("over a prime of {bits} bits");
    Err(if is_exhaustive { search.none_exists(&scope) } else { gave_up(tried) })
}

fn gave_up(tried: u32) -> SearchError {
    let advice = "try another --seed, or a larger --max-cofactor";
    SearchError::NotFound(format!("none of {tried} primes gave a curve; {advice}"))
}

/// F_p^2, with the i^2 that is cheapest to multiply by.
fn extension(base: &Field) -> Field {
    let nonresidue = (1i64..).flat_map(|n| [-n, n]).map(|n| base.int(n)).find(|n| !n.is_square());
    Field::quadratic(&nonresidue.expect("half of F_p is not square"))
}
