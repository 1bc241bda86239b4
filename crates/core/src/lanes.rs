//! Batches in SIMD lanes, on models that may *hand a point back* to be done alone.
//!
//! In genus 2 the lanes run only the formulas for the usual case: a Jacobian's fast law, or the
//! ladder on a point with no zero coordinate. Each operation returns the numbers of the points that
//! it could not finish, and leaves those as they were. No lane's failure spoils another's result.

use alloc::vec::Vec;

use endomul_arith::taint::declassify;
use endomul_arith::{LaneMask, Masks, Wiped, scratch};
use endomul_law::{Kind, Law, Operations, PointList};

use crate::blinded::Outcome;
use crate::engine::List;
use crate::mul::comb::Comb;
use crate::mul::{membership, regular};
use crate::{Engine, Loop, Plan, Refusal, Scalars, product};

/// Takes a group and room for its point, and returns the lanes that it could not finish.
type Job<'a> = &'a mut dyn FnMut(&List<'_>, &[usize], &mut [u64]) -> LaneMask;

impl<'a> Engine<'a> {
    /// The law, if the model is a Jacobian's fast law alone.
    fn fast_law(&self) -> Option<&'a dyn Law> {
        self.law().filter(|g| matches!(g.kind(), Kind::FastJacobian))
    }

    /// The points that have all their coordinates, and the divisors of lower degree.
    fn by_degree(&self, list: &List<'_>, chosen: &[usize]) -> (Vec<usize>, Vec<usize>) {
        chosen.iter().partition(|&&index| list.padded(index).1 == self.data.generator.len())
    }

    /// Replaces the points that `job` finishes, with one inversion for all, and returns the others.
    fn replace(&self, list: &mut List<'_>, chosen: &[usize], job: Job<'_>) -> Vec<usize> {
        let (groups, size) = (chosen.chunks(self.model.lanes()), self.model.point_words());
        let (mut points, mut back) = (Wiped::zeros(groups.len() * size), Vec::new());
        let each = groups.clone().zip(points.chunks_mut(size));
        let failures: Vec<_> = each.map(|(group, p)| job(list, group, p)).collect();
        let mut outcomes = groups.zip(failures);
        self.model.export(&points, &mut |coordinates, identity| {
            let (group, failed) = outcomes.next().expect("each point has a place");
            for (lane, &index) in group.iter().enumerate() {
                if failed.lane(lane).to_bool_vartime() {
                    back.push(index);
                } else {
                    self.scatter_lane(coordinates, lane, list, index);
                    list.clear_if(index, identity.lane(lane));
                }
            }
        });
        back
    }

    /// Sets `p` to a group, and returns the lanes that satisfy the equation.
    fn import_checked(&self, list: &List<'_>, group: &[usize], p: &mut [u64]) -> LaneMask {
        self.read(list.view(), group, |coordinates| {
            self.model.import(p, coordinates);
            self.model.contains_vartime(coordinates)
        })
    }

    /// Lets `run` set `p` to a product plus the point that it is given, doubled `doublings` times.
    /// That point is a blind, of which each lane has its own. Returns the lanes that have failed.
    fn blinded(
        &self,
        fast: &dyn Law,
        (doublings, scalars): (usize, &[&[u64]]),
        p: &mut [u64],
        run: &mut dyn FnMut(&mut [u64], &[u64]),
    ) -> LaneMask {
        let mut failed = LaneMask::YES;
        self.with_blind(fast, doublings, scalars, &mut |blind| {
            let (start, correction) = blind.split_at(p.len());
            run(p, start);
            fast.add(p, correction);
            // As in `unblind`, a failure is mere chance, or tells the degree of an output.
            failed = fast.is_identity(p);
            declassify(&mut failed);
            if failed.any_vartime() { Outcome::Failed } else { Outcome::Fast }
        });
        failed
    }

    /// [`Engine::mul`], which returns the points that it hands back.
    #[must_use]
    pub fn mul_in_lanes(
        &self,
        plan: &Plan,
        scalars: Scalars<'_>,
        list: &mut List<'_>,
        chosen: &[usize],
    ) -> Vec<usize> {
        if let Operations::Ladder(g) = self.model.operations() {
            return self.replace(list, chosen, &mut |list, group, p| {
                self.read(list.view(), group, |coordinates| self.model.import(p, coordinates));
                let failed = g.has_zero(p);
                g.multiply(p, &self.scalars_of(scalars, group), self.data.order.bits as usize);
                failed
            });
        }
        let Some(fast) = self.fast_law() else {
            self.mul(plan, scalars, list, chosen);
            return Vec::new();
        };
        let ((whole, mut back), mut digits) = (self.by_degree(list, chosen), Wiped::default());
        back.extend(self.replace(list, &whole, &mut |list, group, p| {
            self.read(list.view(), group, |coordinates| self.model.import(p, coordinates));
            let own = self.scalars_of(scalars, group);
            let Loop::Regular(layout) = plan.run else {
                product::multiply(fast, plan, &own, p);
                return fast.is_identity(p);
            };
            let matrix = plan.matrix();
            // A shared scalar is recoded once.
            if digits.is_empty() || own.len() > 1 {
                digits.truncate(0);
                plan.recode_scalars(&own, digits.grow(matrix.tables * matrix.columns));
            }
            let doublings = (matrix.columns - 1) * matrix.window;
            self.blinded(fast, (doublings, &own), p, &mut |p, start| {
                // Without tables, this fails `p`.
                regular::multiply(fast, plan.decomposition.terms, p, layout, &digits, Some(start));
            })
        }));
        back
    }

    /// [`Engine::add`], which returns the points that it hands back: in genus 2, all.
    #[must_use]
    pub fn add_in_lanes(
        &self,
        list: &mut List<'_>,
        others: (PointList<&[u64]>, bool),
        chosen: &[usize],
    ) -> Vec<usize> {
        if self.fast_law().is_some() {
            return chosen.to_vec();
        }
        self.add(list, others, chosen);
        Vec::new()
    }

    /// Sets each chosen point of `list` to the product of a comb from
    /// [`Engine::comb_in_lanes_vartime`] with its own scalar. Returns those that it hands back.
    #[must_use]
    pub fn mul_comb(
        &self,
        comb: &Comb,
        scalars: &[u64],
        list: &mut List<'_>,
        chosen: &[usize],
    ) -> Vec<usize> {
        let g = self.group();
        self.replace(list, chosen, &mut |_, group, p| {
            let own = self.scalars_of(Scalars::Each(scalars), group);
            if self.fast_law().is_none() {
                comb.sum(g, &own, p, false);
                return LaneMask::NO;
            }
            self.blinded(g, (comb.shape.doublings(), &own), p, &mut |p, start| {
                p.copy_from_slice(start);
                comb.sum(g, &own, p, true);
            })
        })
    }

    /// [`Engine::check_vartime`], which returns the points that it hands back. In genus 2 it only
    /// ever accepts, so each refusal comes from the complete formulas.
    #[must_use]
    pub fn check_in_lanes_vartime(
        &self,
        list: &mut List<'_>,
        chosen: &[usize],
        subgroup: bool,
        refuse: &mut dyn FnMut(usize, Refusal),
    ) -> Vec<usize> {
        let order = &self.data.order;
        if let Operations::Ladder(g) = self.model.operations() {
            return self.replace(list, chosen, &mut |list, group, p| {
                let usual = self.import_checked(list, group, p) & !g.has_zero(p);
                if !subgroup || !usual.any_vartime() {
                    return !usual;
                }
                scratch([p.len()], |[multiple]| {
                    multiple.copy_from_slice(p);
                    g.multiply(multiple, &[order.r], order.bits as usize);
                    !(usual & g.is_identity(multiple))
                })
            });
        }
        let Some(fast) = self.fast_law() else {
            self.check_vartime(list, chosen, subgroup, refuse);
            return Vec::new();
        };
        let ((whole, mut back), mut p) =
            (self.by_degree(list, chosen), Wiped::zeros(self.model.point_words()));
        for group in whole.chunks(self.model.lanes()) {
            let mut good = self.import_checked(list, group, &mut p);
            if subgroup && good.any_vartime() {
                let same = &|pair: &[u64]| self.are_equal_vartime(pair);
                good = good & membership::proves_membership_vartime(fast, self.data, &p, same);
            }
            let bad = (0..group.len()).filter(|&lane| !good.lane(lane).to_bool_vartime());
            back.extend(bad.map(|lane| group[lane]));
        }
        back
    }

    /// The lanes in which a `pair` of points of the fast law agree, and have not failed.
    fn are_equal_vartime(&self, pair: &[u64]) -> LaneMask {
        let (lanes, limbs) = (self.model.lanes(), self.limbs());
        let (mut both, mut unequal) = (Vec::new(), 0);
        self.model.export(pair, &mut |coordinates, failed| {
            both.extend_from_slice(coordinates);
            unequal |= failed.word();
        });
        let (first, second) = both.split_at(both.len() / 2);
        for (i, _) in first.iter().zip(second).enumerate().filter(|(_, (a, b))| a != b) {
            unequal |= LaneMask::first_of(lanes) << (8 * (i / limbs % lanes));
        }
        !LaneMask::from_bytes(unequal)
    }
}
