//! The constant-time sum on a Jacobian, whose fast law is not complete.
//!
//! As in [one product](crate::blinded), every accumulator holds a multiple of a secret random
//! divisor, so only chance makes an addition fail. The pieces of a sum stay blinded until all are
//! in: a piece that adds up to the identity must not show.

use endomul_arith::{Mask, Masks, Wiped};

use super::columns::{Columns, most_points};
use super::terms::{Terms, identity};
use crate::blinded::{Laws, Outcome, first_fit_vartime};
use crate::mul::sparse::double_and_add_vartime;
use crate::scalar::Residue;
use crate::{Engine, Loop, Plan};

/// Returns the sum, unless it fails by chance.
pub fn sum(
    engine: &Engine<'_>,
    laws @ [_, fast]: Laws<'_>,
    plan: &Plan,
    terms: Terms<'_>,
) -> Option<Wiped> {
    let Loop::Regular(layout) = plan.run else { unreachable!("a Jacobian has no other such loop") };
    let (matrix, mut sum) = (plan.matrix(), identity(fast));
    // Without system randomness the blind comes from this, so it depends on every scalar.
    let all = Residue::new(&plan.data.order, terms.scalars, Mask::NO);
    let outcome =
        engine.with_blind(fast, (matrix.columns - 1) * matrix.window, &[&all], &mut |blind| {
            let (start, correction) = blind.split_at(sum.len());
            let pieces = terms.in_pieces(most_points(plan, layout), &|part| {
                piece(engine, laws, plan, part, start)
            });
            // With C for the correction, a piece holds -C and the accumulator 4C or 3C, so no two
            // operands have equal or opposite blinds until the last ones.
            let mut offset = Wiped::from_words(correction);
            fast.double(&mut offset, 2);
            sum.copy_from_slice(&offset);
            for piece in pieces {
                fast.add(&mut sum, &piece);
                fast.add(&mut sum, correction);
            }
            fast.neg(&mut offset);
            engine.unblind(laws, &mut sum, &offset)
        });
    (outcome != Outcome::Failed).then_some(sum)
}

/// Returns the sum of some terms, less the blind's correction. It may have failed.
fn piece(
    engine: &Engine<'_>,
    laws @ [whole, fast]: Laws<'_>,
    plan: &Plan,
    terms: Terms<'_>,
    start: &[u64],
) -> Wiped {
    let (order, mut columns, mut p) =
        (&plan.data.order, Columns::new(fast, plan, terms.points.len()), identity(fast));
    for (coordinates, k) in terms.iter(false) {
        engine.model.import(&mut p, coordinates);
        let push =
            &mut |p: &mut [u64], halvings| columns.push(p, &[&Residue::halved(order, k, halvings)]);
        if !first_fit_vartime(laws, &p, push) {
            // Only a toy curve has a point without tables in its subgroup. One of small order, which
            // was wrongly trusted, is left out so that it does not expose the other scalars.
            double_and_add_vartime(whole, &mut p, order.r);
            if whole.is_identity(&p).all_vartime() {
                return identity(fast);
            }
        }
    }
    p.copy_from_slice(start);
    columns.horner(&mut p);
    p
}
