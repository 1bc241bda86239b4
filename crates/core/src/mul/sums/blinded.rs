//! The constant-time sum on a Jacobian, whose fast law is not complete.
//!
//! As in [one product](crate::mul::blinded), every accumulator holds a multiple of a secret random
//! divisor, so only chance makes an addition fail. The pieces of a sum stay blinded until all are
//! in: a piece that adds up to the identity must not show.

use endomul_arith::field::OddField;
use endomul_data::{Decomposition, Order};

use super::Summands;
use super::columns::Columns;
use crate::Group;
use crate::models::jacobian::{Any, Complete, Jacobian, Weighted};
use crate::mul::blinded::{Blind, Outcome, first_fit_vartime, unblind};
use crate::mul::regular::Layout;
use crate::mul::sparse::double_and_add_vartime;

/// Returns the sum of at most `len` summands, less the blind's correction. It may have failed.
pub fn piece<F: OddField>(
    g: &Jacobian<F>,
    (order, decomposition): (&Order, &'static Decomposition),
    layout: Layout,
    summands: Summands<'_, Any<F::Elem>>,
    len: usize,
    blind: &Blind<F::Elem>,
) -> Weighted<F::Elem> {
    let mut columns = Columns::new(decomposition, layout, len);
    for (p, k) in summands {
        let (before, entries) = (columns.entries.len(), &mut columns.entries);
        let fit = first_fit_vartime(g, &p, |p, halvings| {
            entries.truncate(before);
            let failed = super::push_tables(g, decomposition.terms, p, layout, entries);
            (!failed.to_bool_vartime()).then_some(halvings)
        });
        match fit {
            Some(halvings) => columns.push(&k.halved(order, halvings)),
            // Only a toy curve has such a point in its subgroup.
            None if matches!(double_and_add_vartime(&Complete(g), &p, order.r), Any::Identity) => {
                return g.identity();
            }
            // A point of small order that was wrongly trusted must not expose the other scalars.
            None => entries.truncate(before),
        }
    }
    columns.horner(g, *blind.start())
}

/// Adds up the results of [`piece`].
///
/// With C for the correction, a piece holds -C and the accumulator 4C or 3C, so no two operands
/// have equal or opposite blinds until the last ones.
pub fn total<F: OddField>(
    g: &Jacobian<F>,
    pieces: &mut dyn Iterator<Item = Weighted<F::Elem>>,
    blind: &Blind<F::Elem>,
) -> Outcome<F::Elem> {
    let mut start = blind.correction;
    g.double(&mut start, 2);
    let sum = pieces.fold(start, |sum, piece| g.add(&g.add(&sum, &piece), &blind.correction));
    unblind(g, &sum, &g.neg(&start))
}
