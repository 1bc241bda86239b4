//! The subgroup test, and the way into the subgroup.

use endomul_arith::{LaneMask, Masks, limbs, scratch};
use endomul_data::{CurveData, Limbs, Membership, Signed, Term};
use endomul_law::Law;

use super::frobenius;
use crate::recode::frobenius::{Expansion, Variant, ring};

/// Whether a point of the curve, other than the identity, is in the subgroup.
pub fn in_subgroup_vartime(g: &dyn Law, data: &'static CurveData, p: &[u64]) -> LaneMask {
    match data.membership {
        Membership::EveryPoint => LaneMask::YES,
        Membership::Relation(multiples) => {
            let mut all = data.decompositions.iter();
            let found = all.find(|candidate| candidate.eigenvalues.len() == multiples.len());
            found.map_or(LaneMask::NO, |found| satisfies_vartime(g, found.terms, p, multiples))
        }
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
        sum_vartime(g, images, multiples, 0, sum);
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
        sum_vartime(g, odd, &[Signed { negative: false, magnitude: h }], twos, p);
    });
}

/// Sets `sum` to that of `images` times `multiples`, each divided by 2^`twos`, which divides it.
fn sum_vartime(g: &dyn Law, images: &[u64], multiples: &[Signed], twos: usize, sum: &mut [u64]) {
    let words = 1 + multiples.iter().map(|multiple| multiple.magnitude.len()).max().unwrap_or(0);
    scratch([multiples.len() * words, sum.len()], |[triples, negative]| {
        // Digit i of the NAF of k is bit i + 1 of 3k minus that of k.
        for (triple, multiple) in triples.chunks_mut(words).zip(multiples) {
            limbs::add_product(triple, multiple.magnitude, 3);
        }
        let length = triples.chunks(words).map(limbs::bit_length_vartime).max().unwrap_or(0);
        let mut reached = None;
        g.identity(sum);
        for bit in (1..length).rev() {
            for (i, multiple) in multiples.iter().enumerate() {
                let [plus, minus] = [&triples[i * words..][..words], multiple.magnitude]
                    .map(|k| limbs::word(k, bit / 64) >> (bit % 64) & 1 == 1);
                if plus == minus {
                    continue;
                }
                g.double(sum, reached.replace(bit).map_or(0, |previous| previous - bit));
                let mut addend = &images[i * sum.len()..][..sum.len()];
                if minus != multiple.negative {
                    negative.copy_from_slice(addend);
                    g.neg(negative);
                    addend = negative;
                }
                g.add_vartime(sum, addend);
            }
        }
        g.double(sum, reached.unwrap_or(0).saturating_sub(1 + twos));
    });
}
