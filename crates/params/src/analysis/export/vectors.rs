//! Test vectors for an exported split: scalars on which a wrong implementation is likely to fail.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::analysis::Choice;

/// The ends of the range of `limbs` limbs, an eigenvalue, and corners of the rounding cell: for
/// each part, those where it is largest and least.
pub(super) fn scalars(r: &BigInt, choice: &Choice, limbs: usize) -> Vec<BigInt> {
    let Choice { eigenvalues, rounding, .. } = choice;
    let all_ones = (BigInt::one() << (64 * limbs)) - 1;
    let mut scalars = vec![BigInt::zero(), BigInt::one(), r - 1, r.clone(), all_ones];
    scalars.extend(eigenvalues.get(1).cloned());
    // Far enough inside the cell that no rounding error leads to another corner.
    let margin = (rounding.bits() / 2).min(48);
    let (basis, weight) = (rounding.basis(), (BigInt::one() << margin) - 1u8);
    for j in 0..basis.dimension() {
        let signed =
            |row: &Vec<BigInt>| if row[j].is_negative() { -&weight } else { weight.clone() };
        let corner = basis.combine(&Vec::from_iter(basis.rows.iter().map(signed)));
        let k: BigInt = corner.iter().zip(eigenvalues).map(|(x, l)| (x >> (margin + 1)) * l).sum();
        for k in [k.mod_floor(r), (-k).mod_floor(r)] {
            if !scalars.contains(&k) {
                scalars.push(k);
            }
        }
    }
    scalars
}
