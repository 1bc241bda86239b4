//! Multiples by public integers that are not reduced, for points that may be outside the subgroup.

use endomul_arith::{limbs, scratch};
use endomul_data::Signed;
use endomul_law::Law;

/// A complete addition. If it takes constant time, the points may be secret.
pub type Addition = fn(&dyn Law, &mut [u64], &[u64]);

/// Sets `sum` to that of `images` times `multiples`, each divided by 2^`twos`, which divides it.
/// An `offset` is added before the last column of digits.
pub fn sum(
    (g, add_point): (&dyn Law, Addition),
    images: &[u64],
    multiples: &[Signed],
    twos: usize,
    offset: Option<&[u64]>,
    sum: &mut [u64],
) {
    let words = 1 + multiples.iter().map(|multiple| multiple.magnitude.len()).max().unwrap_or(0);
    scratch([multiples.len() * words, sum.len()], |[triples, negative]| {
        // Digit i of the NAF of k is bit i + 1 of 3k minus that of k.
        for (triple, multiple) in triples.chunks_mut(words).zip(multiples) {
            limbs::add_product(triple, multiple.magnitude, 3);
        }
        let length = triples.chunks(words).map(limbs::bit_length_vartime).max().unwrap_or(0);
        let mut reached = None;
        g.identity(sum);
        // The first addend is copied, since a Jacobian's fast law has no identity to add it to.
        let mut add = |bit: usize, addend: &[u64]| match reached.replace(bit) {
            None => sum.copy_from_slice(addend),
            Some(previous) => {
                g.double(sum, previous - bit);
                add_point(g, sum, addend);
            }
        };
        for bit in (1..length).rev() {
            if let (1, Some(offset)) = (bit, offset) {
                add(bit, offset);
            }
            for (i, multiple) in multiples.iter().enumerate() {
                let [plus, minus] = [&triples[i * words..][..words], multiple.magnitude]
                    .map(|k| limbs::word(k, bit / 64) >> (bit % 64) & 1 == 1);
                if plus == minus {
                    continue;
                }
                let mut addend = &images[i * negative.len()..][..negative.len()];
                if minus != multiple.negative {
                    negative.copy_from_slice(addend);
                    g.neg(negative);
                    addend = negative;
                }
                add(bit, addend);
            }
        }
        g.double(sum, reached.unwrap_or(0).saturating_sub(1 + twos));
    });
}
