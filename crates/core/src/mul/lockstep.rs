//! The regular loop for a long batch on a Weierstrass curve, in affine coordinates.
//!
//! All points take the same step and share its inversion. An addition then costs 5M + 1S, not
//! 8M + 3S, and a doubling 5M + 2S, not 4M + 4S.
//!
//! A doubling divides by 2y, which is not zero on a point of odd order. An addition divides by
//! zero exactly where an incomplete one fails, so the argument of [`super::regular`] holds.

use endomul_arith::taint::declassify;
use endomul_arith::{LaneMask, Masks, Wiped};
use endomul_data::{Factor, FieldData, Model};
use endomul_law::WeierstrassLaw;

use super::tables;
use crate::{Loop, Plan};

/// The fewest and the most groups of lanes that should share their inversions, if the plan gains.
///
/// An inversion costs some fifty products in F_p, and more groups than these would leave the cache.
/// For a = 0 a Jacobian doubling takes only 3M + 4S, and lockstep measured up to a quarter slower.
pub fn groups(plan: &Plan) -> Option<[usize; 2]> {
    let Model::Weierstrass { a, .. } = plan.data.model else { return None };
    let sizes = match plan.data.field {
        FieldData::QuadraticField { base, .. } if base.p.len() > 2 => [16, 32],
        _ => [48, 128],
    };
    let gains = a != Factor::Plus(0) && matches!(plan.run, Loop::Regular(_));
    (gains && plan.matrix().columns > 1).then_some(sizes)
}

/// Multiplies `points` by their `digits`: one matrix for all, or one for each.
///
/// Returns false, and changes nothing, if a division by zero has spoiled the batch. Only a point
/// that was wrongly trusted to be in the subgroup can cause one.
pub fn multiply(g: &dyn WeierstrassLaw, plan: &Plan, points: &mut [u64], digits: &[u64]) -> bool {
    let Loop::Regular(layout) = plan.run else { unreachable!("only that loop has groups") };
    let (sizes, matrix, terms) = (g.sizes(), plan.matrix(), plan.decomposition.terms);
    let (count, height, size) =
        (points.len() / sizes.point, matrix.tables, layout.entries() * sizes.entry);
    // With a other than 0, the tables lie on the original curve.
    let (mut all, mut unused) =
        (Wiped::zeros(count * height * size), Wiped::zeros(sizes.isomorphism));
    for (p, own) in points.chunks(sizes.point).zip(all.chunks_mut(height * size)) {
        tables::fill(g, terms, p, layout.joint, own, &mut unused);
    }
    let matrices = digits.chunks(height * matrix.columns).cycle();
    let table = |point: usize, row: usize| &all[(point * height + row) * size..][..size];

    let [mut sums, mut addends, mut spare] = [(); 3].map(|()| Wiped::zeros(count * sizes.entry));
    let mut spoiled = LaneMask::NO;
    // The last column needs complete additions, so it is left for later.
    for (column, row) in
        (1..matrix.columns).rev().flat_map(|column| (0..height).map(move |row| (column, row)))
    {
        for (i, (entry, digits)) in
            addends.chunks_mut(sizes.entry).zip(matrices.clone()).enumerate()
        {
            g.lookup(entry, table(i, row), digits[column * height + row]);
        }
        if (column + 1, row) == (matrix.columns, 0) {
            sums.copy_from_slice(&addends);
            continue;
        }
        for _ in (0..matrix.window).filter(|_| row == 0) {
            spoiled = spoiled | g.double_entries(&mut sums, &mut spare);
        }
        spoiled = spoiled | g.add_entries(&mut sums, &addends, &mut spare);
    }
    // On points of the subgroup this is always false, whatever the scalars.
    declassify(&mut spoiled);
    if spoiled.any_vartime() {
        return false;
    }

    for (i, (p, digits)) in points.chunks_mut(sizes.point).zip(matrices).enumerate() {
        g.load(p, &sums[i * sizes.entry..]);
        g.double(p, matrix.window);
        for (row, &digit) in digits[..height].iter().enumerate() {
            g.lookup(&mut spare, table(i, row), digit);
            g.add_entry_complete(p, &spare);
        }
    }
    true
}
