//! An engine's products: each goes to the ladder, the blinded loop or the plain one.

use arrayvec::ArrayVec;
use endomul_arith::lanes::MAX_LANES;
use endomul_arith::scratch;
use endomul_law::{Kind, Operations};

use crate::engine::List;
use crate::fixed_base::add_products;
use crate::mul::ladder;
#[cfg(feature = "alloc")]
use crate::mul::lockstep;
use crate::{Engine, Plan, Summand, product};

/// The reduced scalars of a list of points.
#[derive(Clone, Copy)]
pub enum Scalars<'a> {
    /// One for all points.
    Shared(&'a [u64]),
    /// One after another, each as long as the order.
    Each(&'a [u64]),
}

impl Engine<'_> {
    /// Multiplies points of the subgroup. Different scalars in lanes need a constant-time plan.
    pub fn mul(&self, plan: &Plan, scalars: Scalars<'_>, list: &mut List<'_>, chosen: &[usize]) {
        let (lanes, size) = (self.model.lanes(), self.model.point_words());
        scratch([chosen.len().div_ceil(lanes) * size], |[points]| {
            for (p, group) in points.chunks_mut(size).zip(chosen.chunks(lanes)) {
                self.read(list.view(), group, |coordinates| self.model.import(p, coordinates));
            }
            match scalars {
                #[cfg(feature = "alloc")]
                // With four lanes the inversions cost what the affine additions save.
                _ if lanes > 4 && self.in_lockstep(plan, scalars, chosen, points) => {}
                _ => self.multiply_groups(plan, scalars, chosen, points),
            }
            self.export(points, list, chosen);
        });
    }

    /// [`Engine::mul`] on one point, for a constant-time plan with Eisenstein digits. It links no other loop.
    #[cfg(not(feature = "alloc"))]
    pub fn mul_eisenstein(&self, plan: &Plan, k: &[u64], list: &mut List<'_>) {
        let (g, matrix) = (self.group(), plan.matrix());
        scratch([self.model.point_words(), matrix.tables * matrix.columns], |[p, digits]| {
            plan.recode_eisenstein(k, digits);
            self.model.import(p, list.coordinates(0));
            crate::mul::eisenstein::multiply(g, plan.decomposition.terms, p, digits);
            self.model.export(p, &mut |coordinates, identity| {
                list.set(0, coordinates);
                list.clear_if(0, identity.lane(0));
            });
        });
    }

    /// The scalar that a group shares, or that of each of its lanes.
    pub(crate) fn scalars_of<'k>(
        &self,
        scalars: Scalars<'k>,
        group: &[usize],
    ) -> ArrayVec<&'k [u64], MAX_LANES> {
        let (words, point) =
            (self.data.order.r.len(), |lane: usize| group[lane.min(group.len() - 1)]);
        match scalars {
            Scalars::Shared(k) => [k].into_iter().collect(),
            Scalars::Each(all) => {
                (0..self.model.lanes()).map(|lane| &all[point(lane) * words..][..words]).collect()
            }
        }
    }

    fn multiply_groups(
        &self,
        plan: &Plan,
        scalars: Scalars<'_>,
        chosen: &[usize],
        points: &mut [u64],
    ) {
        if let Scalars::Shared(k) = scalars {
            return self.multiply(plan, &[k], points);
        }
        for (p, group) in
            points.chunks_mut(self.model.point_words()).zip(chosen.chunks(self.model.lanes()))
        {
            self.multiply(plan, &self.scalars_of(scalars, group), p);
        }
    }

    /// Multiplies the groups with affine steps and returns true, if there are enough for that.
    #[cfg(feature = "alloc")]
    fn in_lockstep(
        &self,
        plan: &Plan,
        scalars: Scalars<'_>,
        chosen: &[usize],
        points: &mut [u64],
    ) -> bool {
        let (lanes, size) = (self.model.lanes(), self.model.point_words());
        let (Some(Kind::Weierstrass(g)), Some([fewest, most])) =
            (self.law().map(endomul_law::Law::kind), lockstep::groups(plan))
        else {
            return false;
        };
        let (count, matrix) = (points.len() / size, plan.matrix());
        if count < fewest {
            return false;
        }
        let (share, mut digits) =
            (count.div_ceil(count.div_ceil(most)), endomul_arith::Wiped::default());
        for (points, chosen) in points.chunks_mut(share * size).zip(chosen.chunks(share * lanes)) {
            digits.truncate(0);
            for group in
                chosen.chunks(lanes).take(if let Scalars::Shared(_) = scalars { 1 } else { share })
            {
                let own = self.scalars_of(scalars, group);
                plan.recode_lanes(
                    &plan.split(own[0]),
                    &own[1..],
                    digits.grow(matrix.tables * matrix.columns),
                );
            }
            if !lockstep::multiply(g, plan, points, &digits) {
                self.multiply_groups(plan, scalars, chosen, points);
            }
        }
        true
    }

    /// [`product::multiply`], on any model.
    pub fn multiply(&self, plan: &Plan, scalars: &[&[u64]], points: &mut [u64]) {
        let (size, k) = (self.model.point_words(), scalars[0]);
        match self.model.operations() {
            Operations::Ladder(g) => {
                points.chunks_mut(size).for_each(|p| ladder::multiply(g, &self.data.order, p, k));
            }
            Operations::Law(g) if matches!(g.kind(), Kind::Jacobian { .. }) => {
                scratch([size], |[point]| {
                    for p in points.chunks_mut(size) {
                        point.copy_from_slice(p);
                        self.combine(plan, &[Summand { point, table: None, k }], p);
                    }
                })
            }
            Operations::Law(g) => product::multiply(g, plan, scalars, points),
        }
    }

    /// Sets `sum` to that of one product or two, on a model that has a law.
    ///
    /// The products are made apart, so only their last addition, which is complete, meets any
    /// relation between the points and the scalars.
    pub fn combine(&self, plan: &Plan, summands: &[Summand<'_>], sum: &mut [u64]) {
        let g = self.group();
        if let Kind::Jacobian { fast } = g.kind() {
            return self.combine_on_jacobian([g, fast], plan, summands, sum);
        }
        add_products(g, plan, summands, sum);
    }
}
