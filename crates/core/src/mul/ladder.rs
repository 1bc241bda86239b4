//! Multiples on a Kummer surface. The ladder cannot take a point with a zero coordinate, so it
//! starts from the first 2^n p that has none, with the scalar divided by 2^n.

use endomul_arith::{Mask, Masks, limbs, scratch};
use endomul_data::Order;
use endomul_law::Ladder;

use crate::scalar::Residue;

/// Multiplies a public point of the subgroup by `k`.
pub fn multiply(g: &dyn Ladder, order: &Order, p: &mut [u64], k: &[u64]) {
    // Only a point that was wrongly trusted to be in the subgroup can fail this.
    let doublings = g.avoid_zeros_vartime(p).unwrap_or(0);
    g.multiply(p, &[&Residue::halved(order, k, doublings)], order.bits as usize);
}

/// Multiplies `p` by the cofactor `h`. Returns false if that is outside the subgroup, as on the twist.
pub fn clear_cofactor_vartime(g: &dyn Ladder, order: &Order, p: &mut [u64], h: &[u64]) -> bool {
    let Some(doublings) = g.avoid_zeros_vartime(p) else { return false };
    g.multiply(p, &[h], limbs::bit_length_vartime(h));
    let member = in_subgroup_vartime(g, order, p);
    // The product is 2^doublings h p, and h p is in the subgroup, where halving is exact.
    if member && doublings > 0 {
        multiply(
            g,
            order,
            p,
            &Residue::halved(order, &Residue::new(order, &[1], Mask::NO), doublings),
        );
    }
    member
}

/// Whether a point of the surface has order r or 1. No point of the twist has.
pub fn in_subgroup_vartime(g: &dyn Ladder, order: &Order, p: &[u64]) -> bool {
    scratch([p.len()], |[multiple]| {
        multiple.copy_from_slice(p);
        let Some(doublings) = g.avoid_zeros_vartime(multiple) else { return false };
        g.multiply(multiple, &[order.r], order.bits as usize);
        let killed = g.is_identity(multiple).all_vartime();
        if !killed || doublings == 0 {
            return killed;
        }
        // Doubling hides a part of even order, which halving in the subgroup does not bring back.
        multiple.copy_from_slice(p);
        multiply(g, order, multiple, &Residue::new(order, &[1], Mask::NO));
        g.same(multiple, p).all_vartime()
    })
}
