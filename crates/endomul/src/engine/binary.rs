//! The loops and the subgroup test of binary curves.

use endomul_arith::field::BinaryField;
use endomul_core::Group;
use endomul_core::models::binary::BinaryCurve;
use endomul_core::mul::frobenius::{multiply, multiply_vartime};
use endomul_core::recode::frobenius::Expansion;
use endomul_core::scalar::Residue;
use endomul_data::{CurveData, Membership};

use super::loops::{Loops, run_generic, satisfies_membership_vartime};
use crate::frobenius::{self, Variant};
use crate::method::{Loop, Plan};

impl<F: BinaryField> Loops for BinaryCurve<F> {
    #[cfg(feature = "std")]
    const SHARED: bool = false;

    fn run(&self, plan: &Plan, k: &Residue, p: &Self::Point) -> Self::Point {
        let Loop::Frobenius(expander) = plan.run else { return run_generic(self, plan, k, p) };
        let entry = entry(self, p);
        expander.expand(&plan.decomposition.lattice, k, |expansion| {
            if expander.constant_time {
                multiply(self, &entry, expansion)
            } else {
                multiply_vartime(self, &entry, expansion)
            }
        })
    }

    fn in_subgroup_vartime(&self, data: &'static CurveData, p: &Self::Point) -> bool {
        let Membership::Halving { times, killer } = data.membership else {
            return satisfies_membership_vartime(self, data, p);
        };
        let entry = entry(self, p);
        // Halving leaves only points of odd order, on which the additions are complete.
        let is_killed = |ring| {
            let mut expansion =
                Expansion::empty(ring, Variant::Windowed.plan(ring, true, None).recoding);
            expansion.fill_sparse_vartime(killer.split_at(killer.len() / 2).into());
            self.is_identity(&multiply_vartime(self, &entry, &expansion)).to_bool_vartime()
        };
        self.halves_vartime(&entry, times)
            && (killer.is_empty() || frobenius::ring(data).is_some_and(is_killed))
    }
}

fn entry<F: BinaryField>(g: &BinaryCurve<F>, p: &[F::Elem; 3]) -> [F::Elem; 2] {
    let mut entries = [[p[0], p[1]]];
    g.to_entries(core::slice::from_ref(p), &mut entries);
    entries[0]
}
