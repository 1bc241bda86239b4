//! The subgroup test, and the way into the subgroup.

use endomul_arith::{LaneMask, Masks, limbs, scratch};
use endomul_data::{CurveData, Limbs, Membership, Signed, Term};
use endomul_law::Law;

use super::{frobenius, tables, unreduced};
use crate::recode::frobenius::{Expansion, Variant, ring};

const ADD_VARTIME: unreduced::Addition = |g, p, q| g.add_vartime(p, q);

/// Whether a point of the curve, other than the identity, is in the subgroup.
pub fn in_subgroup_vartime(g: &dyn Law, data: &'static CurveData, p: &[u64]) -> LaneMask {
    match data.membership {
        Membership::EveryPoint => LaneMask::YES,
        Membership::Relation(multiples) => terms_of(data, multiples)
            .map_or(LaneMask::NO, |terms| satisfies_vartime(g, terms, p, multiples)),
        Membership::Halving { times, killer } => {
            let halves = scratch([g.sizes().entry], |[entry]| {
                g.to_entries(p, entry, &mut []);
                frobenius::binary(g).halves_vartime(entry, times)
            });
            // Halving leaves only points of odd order, on which the additions are complete.
            if killer.is_empty() || !halves.any_vartime() {
                return halves;
            }
            halves & is_killed_vartime(g, data, p, killer)
        }
    }
}

/// The terms that the `multiples` of a relation belong to.
fn terms_of(data: &CurveData, multiples: &[Signed]) -> Option<&'static [Term]> {
    let mut all = data.decompositions.iter();
    all.find(|candidate| candidate.eigenvalues.len() == multiples.len()).map(|found| found.terms)
}

/// The lanes in which a Jacobian's `fast` law shows that a divisor is in the subgroup. Of the others
/// nothing is known. `same` gives the lanes in which two points agree, and have not failed.
///
/// That law cannot reach the identity, so the relation plus 3P must give 3P. With P or 2P in its
/// place, a last addition of P would meet the identity or P itself. Any other exceptional case
/// fails the lane.
pub fn proves_membership_vartime(
    fast: &dyn Law,
    data: &'static CurveData,
    p: &[u64],
    same: &dyn Fn(&[u64]) -> LaneMask,
) -> LaneMask {
    let multiples = match data.membership {
        Membership::EveryPoint => return LaneMask::YES,
        Membership::Relation(multiples) => multiples,
        Membership::Halving { .. } => unreachable!("only binary curves halve"),
    };
    let Some(terms) = terms_of(data, multiples) else { return LaneMask::NO };
    scratch([multiples.len() * p.len(), 2 * p.len()], |[room, pair]| {
        let (sum, triple) = pair.split_at_mut(p.len());
        triple.copy_from_slice(p);
        fast.double(triple, 1);
        fast.add_vartime(triple, p);
        let images = tables::images(fast, terms, p, u32::MAX, room);
        unreduced::sum((fast, ADD_VARTIME), images, multiples, 0, Some(triple), sum);
        same(pair)
    })
}

/// Whether the x + y Phi in `killer` takes `p` to the identity.
#[inline(never)]
fn is_killed_vartime(g: &dyn Law, data: &'static CurveData, p: &[u64], killer: Limbs) -> LaneMask {
    let Some(ring) = ring(data) else { return LaneMask::NO };
    let mut expansion = Expansion::empty(ring, Variant::Windowed.plan(ring, true, None).recoding);
    expansion.fill_sparse_vartime(killer.split_at(killer.len() / 2).into());
    scratch([p.len()], |[product]| {
        product.copy_from_slice(p);
        frobenius::multiply(g, product, &expansion, false);
        g.is_identity(product)
    })
}

/// Whether the `multiples` of the terms of `p` add up to the identity, for any point of the curve
/// but the identity. The multiples are not reduced, and the additions are complete.
pub fn satisfies_vartime(g: &dyn Law, terms: &[Term], p: &[u64], multiples: &[Signed]) -> LaneMask {
    let size = p.len();
    scratch([multiples.len() * size, size], |[images, sum]| {
        images[..size].copy_from_slice(p);
        let mut possible = LaneMask::YES;
        for (i, term) in (1..).zip(terms) {
            images.copy_within(term.from * size..(term.from + 1) * size, i * size);
            let image = &mut images[i * size..];
            possible = possible & !(g.map(&term.map, image) | g.is_identity(image));
            if !possible.any_vartime() {
                return possible;
            }
        }
        unreduced::sum((g, ADD_VARTIME), images, multiples, 0, None, sum);
        possible & g.is_identity(sum)
    })
}

/// Multiplies any point of the curve by the cofactor `h`.
pub fn clear_cofactor_vartime(g: &dyn Law, p: &mut [u64], h: Limbs) {
    // Doubling comes first and leaves a point of odd order, on which every model's addition is exact.
    let twos = (0..64 * h.len()).take_while(|&bit| limbs::bits_from(h, bit) & 1 == 0).count();
    scratch([p.len()], |[odd]| {
        odd.copy_from_slice(p);
        g.double(odd, twos);
        unreduced::sum(
            (g, ADD_VARTIME),
            odd,
            &[Signed { negative: false, magnitude: h }],
            twos,
            None,
            p,
        );
    });
}
