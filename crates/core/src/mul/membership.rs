//! The subgroup test, and the way into the subgroup.

use arrayvec::ArrayVec;
use endomul_arith::{Mask, limbs};
use endomul_data::{Limbs, MAX_DIMENSION, MAX_ORDER_LIMBS, Signed, Term};

use crate::Group;

/// Whether the `multiples` of the terms of `p` add up to the identity, for any point of the curve
/// but the identity. The multiples are not reduced, and the additions are complete.
pub fn satisfies_vartime<G: Group>(
    g: &G,
    terms: &[Term],
    p: &G::Point,
    multiples: &[Signed],
) -> Mask {
    let mut images = ArrayVec::<G::Point, MAX_DIMENSION>::new();
    images.push(*p);
    let mut possible = Mask::YES;
    for term in terms {
        let (image, pole) = g.map(&term.map, &images[term.from]);
        possible = possible & !(pole | g.is_identity(&image));
        if !possible.to_bool_vartime() {
            return possible;
        }
        images.push(image);
    }
    possible & g.is_identity(&sum_vartime(g, &images, multiples, 0))
}

/// Returns `h p`, for the cofactor `h` and any point of the curve.
pub fn clear_cofactor_vartime<G: Group>(g: &G, p: &G::Point, h: Limbs) -> G::Point {
    // Doubling comes first and leaves a point of odd order, on which every model's addition is exact.
    let twos = (0..64 * h.len()).take_while(|&bit| limbs::bits_from(h, bit) & 1 == 0).count();
    let mut odd = *p;
    g.double(&mut odd, twos);
    sum_vartime(g, &[odd], &[Signed { negative: false, magnitude: h }], twos)
}

/// Returns the sum of `images` times `multiples`, each divided by 2^`twos`, which divides it.
fn sum_vartime<G: Group>(
    g: &G,
    images: &[G::Point],
    multiples: &[Signed],
    twos: usize,
) -> G::Point {
    // Digit i of the NAF of k is bit i + 1 of 3k minus that of k.
    let mut triples = [[0; MAX_ORDER_LIMBS + 1]; MAX_DIMENSION];
    for (triple, multiple) in triples.iter_mut().zip(multiples) {
        limbs::add_product(triple, multiple.magnitude, 3);
    }
    let length = triples.iter().map(|triple| limbs::bit_length_vartime(triple)).max().unwrap_or(0);
    let (mut sum, mut reached) = (g.identity(), length);
    for bit in (1..length).rev() {
        for ((image, multiple), triple) in images.iter().zip(multiples).zip(&triples) {
            let [plus, minus] =
                [triple, multiple.magnitude].map(|k| limbs::bits_from(k, bit) & 1 == 1);
            if plus != minus {
                g.double(&mut sum, core::mem::replace(&mut reached, bit) - bit);
                sum = g.add_vartime(
                    &sum,
                    &if minus != multiple.negative { g.neg(image) } else { *image },
                );
            }
        }
    }
    g.double(&mut sum, reached.saturating_sub(1 + twos));
    sum
}
