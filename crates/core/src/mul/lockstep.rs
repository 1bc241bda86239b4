//! The constant-time loops for a long batch on a Weierstrass curve, in affine coordinates.
//!
//! All points take the same step and share its inversion. An addition then costs 5M + 1S, not
//! 8M + 3S, and a doubling 5M + 2S, where it took 3M + 4S for a = 0 and 4M + 4S otherwise.
//!
//! A doubling divides by 2y, which is not zero on a point of odd order. An addition divides by
//! zero exactly where an incomplete one fails, so the arguments of the other loops hold. An
//! accumulator that is still empty holds some point of the subgroup, whose doublings are harmless.

use alloc::vec;

use endomul_arith::taint::declassify;
use endomul_arith::{LaneMask, Masks, Wiped};
use endomul_data::{Factor, FieldData, Model};
use endomul_law::WeierstrassLaw;

use super::{eisenstein, tables};
use crate::recode::eisenstein::STEPS;
use crate::{Loop, Plan};

/// The fewest and the most groups of lanes that should share their inversions, if the plan gains.
///
/// An inversion costs some fifty products in F_p, and more groups than these would leave the cache.
/// For a = 0 and two parts there are too few additions to pay for the doublings.
pub fn groups(plan: &Plan) -> Option<[usize; 2]> {
    let Model::Weierstrass { a, .. } = plan.data.model else { return None };
    let gains = a != Factor::Plus(0) || plan.decomposition.eigenvalues.len() > 2;
    let sizes = match plan.data.field {
        FieldData::QuadraticField { base, .. } if base.p.len() > 2 => [16, 32],
        _ => [48, 128],
    };
    (gains && plan.run.is_constant_time() && plan.matrix().columns > 1).then_some(sizes)
}

/// Multiplies `points` by their `digits`: one matrix for all, or one for each.
///
/// Returns false, and changes nothing, if a division by zero has spoiled the batch. Only a point
/// that was wrongly trusted to be in the subgroup can cause one.
pub fn multiply(g: &dyn WeierstrassLaw, plan: &Plan, points: &mut [u64], digits: &[u64]) -> bool {
    let (sizes, matrix, terms) = (g.sizes(), plan.matrix(), plan.decomposition.terms);
    let (count, height) = (points.len() / sizes.point, matrix.tables);
    let layout = if let Loop::Regular(layout) = plan.run { Some(layout) } else { None };
    let size =
        layout.map_or(eisenstein::table_words(g, &STEPS), |layout| layout.entries() * sizes.entry);
    let (mut all, mut zs) =
        (Wiped::zeros(count * height * size), Wiped::zeros(count * sizes.isomorphism));
    let each = all.chunks_mut(height * size).zip(zs.chunks_mut(sizes.isomorphism));
    for (p, (own, z)) in points.chunks(sizes.point).zip(each) {
        if let Some(layout) = layout {
            tables::fill(g, terms, p, layout.joint, own, z);
        } else {
            eisenstein::fill(g, terms, p, &STEPS, own, z);
            g.pack_orbits(own);
        }
    }
    let matrices = digits.chunks(height * matrix.columns).cycle();
    let table = |point: usize, row: usize| &all[(point * height + row) * size..][..size];

    let [mut sums, mut addends, mut spare] = [(); 3].map(|()| Wiped::zeros(count * sizes.entry));
    let mut empty = Wiped::from_words(&vec![u64::MAX; if layout.is_some() { 0 } else { count }]);
    let (mut keep, mut zeros, mut spoiled) = (empty.clone(), empty.clone(), LaneMask::NO);
    // The last column of a regular recoding needs complete additions, so it is left for later.
    for column in (usize::from(layout.is_some())..matrix.columns).rev() {
        for row in 0..height {
            for (i, (entry, digits)) in
                addends.chunks_mut(sizes.entry).zip(matrices.clone()).enumerate()
            {
                let digit = digits[column * height + row];
                if layout.is_some() {
                    g.lookup(entry, table(i, row), digit);
                    continue;
                }
                // A zero digit takes the first orbit, so that every entry is a point.
                zeros[i] = eisenstein::is_zero(digit).word();
                keep[i] = empty[i] | zeros[i];
                g.lookup_orbit(entry, table(i, row), digit | zeros[i] & (8 * LaneMask::ONES));
            }
            if (column + 1, row) == (matrix.columns, 0) {
                sums.copy_from_slice(&addends);
            } else {
                for _ in (0..matrix.window).filter(|_| row == 0) {
                    spoiled = spoiled | g.double_entries(&mut sums, &mut spare);
                }
                spoiled = spoiled | g.add_entries(&mut sums, &addends, [&empty, &keep], &mut spare);
            }
            empty.iter_mut().zip(&*zeros).for_each(|(empty, zero)| *empty &= zero);
        }
    }
    // On points of the subgroup this is always false, whatever the scalars.
    declassify(&mut spoiled);
    if spoiled.any_vartime() {
        return false;
    }

    for (i, (p, digits)) in points.chunks_mut(sizes.point).zip(matrices).enumerate() {
        g.load(p, &sums[i * sizes.entry..]);
        if layout.is_some() {
            g.double(p, matrix.window);
            for (row, &digit) in digits[..height].iter().enumerate() {
                g.lookup(&mut spare, table(i, row), digit);
                g.add_entry_complete(p, &spare);
            }
        } else {
            g.clear_if(p, LaneMask::from_bytes(empty[i]));
        }
        g.to_original_curve(p, &zs[i * sizes.isomorphism..]);
    }
    true
}
