//! The operations on lists of points, for every model.
//!
//! Each takes the numbers of the `chosen` points, none of which is the identity. A model with SIMD
//! lanes takes them in *groups*, with one point in each lane.

use endomul_arith::field::Tally;
use endomul_arith::{LaneMask, Mask, Masks, scratch};
use endomul_data::{CurveData, FieldData};
use endomul_law::{Law, Model, Operations, PointList};

use crate::mul::{ladder, membership};
use crate::scalar::Residue;

pub(crate) type List<'a> = PointList<&'a mut [u64]>;

/// A curve, with the formulas that serve it.
#[derive(Clone, Copy)]
pub struct Engine<'a> {
    /// The curve's constants.
    pub data: &'static CurveData,
    /// The formulas.
    pub model: &'a dyn Model,
    /// Where a Jacobian's constant-time products get their randomness.
    pub blinds: Blinds<'a>,
}

/// Where a *blind* comes from. That is a secret random divisor D, followed by the correction
/// -2^n D for a loop of n doublings. No product depends on it.
#[derive(Clone, Copy)]
pub enum Blinds<'a> {
    /// From the operating system, once for each thread, curve and length of loop. Where there is
    /// none, it comes from the scalar, which is a heuristic.
    System,
    /// From the caller's random number.
    Seed(&'a Residue),
    /// From the scalar, without the cost in this tally, since a thread makes its blind only once.
    Uncounted(&'a Tally),
}

/// Why a point was refused.
#[derive(Clone, Copy)]
pub enum Refusal {
    /// It does not satisfy the equation.
    OffCurve,
    /// It does, but its order is not r.
    OutsideSubgroup,
}

impl<'a> Engine<'a> {
    /// The group law, unless the curve is a Kummer surface.
    pub fn law(&self) -> Option<&'a dyn Law> {
        match self.model.operations() {
            Operations::Law(g) => Some(g),
            Operations::Ladder(_) => None,
        }
    }

    /// The group law, for a caller that has refused a Kummer surface.
    pub fn group(&self) -> &'a dyn Law {
        self.law().expect("a Kummer surface has been refused")
    }

    /// The words of one integer among the coordinates.
    pub(crate) fn limbs(&self) -> usize {
        match &self.data.field {
            FieldData::PrimeField(base) | FieldData::QuadraticField { base, .. } => base.p.len(),
            FieldData::BinaryField(_) => self.data.generator.len() / 2,
            FieldData::BinaryExtensionField(_) => self.data.generator.len() / 4,
        }
    }

    /// Copies the coordinates of a group. Spare lanes repeat its last point.
    fn gather(&self, list: PointList<&[u64]>, group: &[usize], coordinates: &mut [u64]) {
        let (lanes, limbs) = (self.model.lanes(), self.limbs());
        for (i, integers) in coordinates.chunks_mut(lanes * limbs).enumerate() {
            for (lane, integer) in integers.chunks_mut(limbs).enumerate() {
                let point = list.padded(group[lane.min(group.len() - 1)]).0;
                integer.copy_from_slice(&point[i * limbs..][..limbs]);
            }
        }
    }

    /// The inverse of `gather`.
    fn scatter(&self, coordinates: &[u64], list: &mut List<'_>, group: &[usize]) {
        if self.model.lanes() == 1 {
            return list.set(group[0], coordinates);
        }
        for (lane, &index) in group.iter().enumerate() {
            self.scatter_lane(coordinates, lane, list, index);
        }
    }

    /// Copies the coordinates of one lane to the point with this `index`.
    pub(crate) fn scatter_lane(
        &self,
        coordinates: &[u64],
        lane: usize,
        list: &mut List<'_>,
        index: usize,
    ) {
        let (lanes, limbs) = (self.model.lanes(), self.limbs());
        let integers = coordinates.chunks(limbs).skip(lane).step_by(lanes);
        for (target, integer) in list.padded_mut(index).chunks_mut(limbs).zip(integers) {
            target.copy_from_slice(integer);
        }
        list.set_len(index, self.data.generator.len());
    }

    /// Calls `job` with the coordinates of a group, as the model reads them.
    pub(crate) fn read<T>(
        &self,
        list: PointList<&[u64]>,
        group: &[usize],
        job: impl FnOnce(&[u64]) -> T,
    ) -> T {
        match self.model.lanes() {
            1 => job(list.coordinates(group[0])),
            lanes => scratch([lanes * self.data.generator.len()], |[coordinates]| {
                self.gather(list, group, coordinates);
                job(coordinates)
            }),
        }
    }

    /// Sets `p` to a public point, which may be the identity unless it is on a Kummer surface.
    pub fn import(&self, p: &mut [u64], coordinates: &[u64]) {
        match (coordinates, self.law()) {
            ([], Some(g)) => g.identity(p),
            _ => self.model.import(p, coordinates),
        }
    }

    /// Writes the `points` in place of the chosen ones, with one inversion for all.
    pub fn export(&self, points: &[u64], list: &mut List<'_>, chosen: &[usize]) {
        let mut groups = chosen.chunks(self.model.lanes());
        self.model.export(points, &mut |coordinates, identity| {
            let group = groups.next().expect("each point has a place");
            self.scatter(coordinates, list, group);
            group.iter().enumerate().for_each(|(lane, &i)| list.clear_if(i, identity.lane(lane)));
        });
    }

    /// Adds its partner in `others` to each chosen point, or subtracts it. Without lanes, either may
    /// be the identity.
    pub fn add(
        &self,
        list: &mut List<'_>,
        (others, subtract): (PointList<&[u64]>, bool),
        chosen: &[usize],
    ) {
        let (g, size, groups) =
            (self.group(), self.model.point_words(), chosen.chunks(self.model.lanes()));
        if chosen.is_empty() {
            return;
        }
        scratch([groups.len() * size, size], |[sums, q]| {
            for (p, group) in sums.chunks_mut(size).zip(groups) {
                self.read(list.view(), group, |coordinates| self.import(p, coordinates));
                self.read(others, group, |coordinates| self.import(q, coordinates));
                if subtract {
                    g.neg(q);
                }
                g.add_complete(p, q);
            }
            self.export(sums, list, chosen);
        });
    }

    /// Completes points of which the list has only the coordinate that compressed forms keep, to
    /// either point that has it. `failed` gets each group in which some coordinate has none.
    pub fn decompress_vartime(
        &self,
        list: &mut List<'_>,
        chosen: &[usize],
        failed: &mut dyn FnMut(&[usize]),
    ) {
        // Columns repay their set-up from a few groups on.
        #[cfg(feature = "alloc")]
        if let Some(suite) = self.data.suite.as_ref().filter(|_| chosen.len() >= 32)
            && self.model.prime_field().is_some()
        {
            return self.decompress_columns_vartime(&suite.roots, list, chosen, failed);
        }
        scratch([self.model.lanes() * self.data.generator.len()], |[coordinates]| {
            for group in chosen.chunks(self.model.lanes()) {
                self.gather(list.view(), group, coordinates);
                match self.model.decompress_vartime(coordinates) {
                    true => self.scatter(coordinates, list, group),
                    false => failed(group),
                }
            }
        });
    }

    /// Checks the equation, and the subgroup if asked. The good points become canonical: the
    /// identity loses its coordinates, and those of a Kummer surface are scaled. A long list may
    /// pass by random sums, but only an exact test refuses a point.
    pub fn check_vartime(
        &self,
        list: &mut List<'_>,
        chosen: &[usize],
        subgroup: bool,
        refuse: &mut dyn FnMut(usize, Refusal),
    ) {
        #[cfg(feature = "alloc")]
        if subgroup && self.gains_by_subsets(chosen.len()) {
            let mut off_curve = alloc::vec![false; list.len()];
            self.check_each_vartime(list, chosen, false, &mut |index, refusal| {
                off_curve[index] = true;
                refuse(index, refusal);
            });
            let is_left = |&index: &usize| !off_curve[index] && list.padded(index).1 > 0;
            let left: alloc::vec::Vec<_> = chosen.iter().copied().filter(is_left).collect();
            if !self.proves_all_members_vartime(list.view(), &left) {
                self.check_each_vartime(list, &left, true, refuse);
            }
            return;
        }
        self.check_each_vartime(list, chosen, subgroup, refuse);
    }

    /// The same, by exact tests.
    fn check_each_vartime(
        &self,
        list: &mut List<'_>,
        chosen: &[usize],
        subgroup: bool,
        refuse: &mut dyn FnMut(usize, Refusal),
    ) {
        scratch([self.model.point_words()], |[p]| {
            for group in chosen.chunks(self.model.lanes()) {
                let on_curve = self.read(list.view(), group, |coordinates| {
                    self.model.import(p, coordinates);
                    self.model.contains_vartime(coordinates)
                });
                let identity = self.law().map_or(LaneMask::NO, |g| g.is_identity(p));
                let member = match self.model.operations() {
                    _ if !subgroup || !(on_curve & !identity).any_vartime() => LaneMask::YES,
                    Operations::Law(g) => {
                        identity | membership::in_subgroup_vartime(g, self.data, p)
                    }
                    Operations::Ladder(g) => {
                        Mask::odd(ladder::in_subgroup_vartime(g, &self.data.order, p).into()).into()
                    }
                };
                for (lane, &index) in group.iter().enumerate() {
                    if !on_curve.lane(lane).to_bool_vartime() {
                        refuse(index, Refusal::OffCurve);
                    } else if !member.lane(lane).to_bool_vartime() {
                        refuse(index, Refusal::OutsideSubgroup);
                    }
                    list.clear_if(index, identity.lane(lane));
                }
                if self.law().is_none() {
                    self.export(p, list, group);
                }
            }
        });
    }

    /// Multiplies one point of the curve by the cofactor. Returns false if the result is still
    /// outside the subgroup, which means that a Kummer point belongs to the twist.
    pub fn clear_cofactor_vartime(&self, list: &mut List<'_>, index: usize) -> bool {
        let CurveData { order, cofactor, .. } = self.data;
        scratch([self.model.point_words()], |[p]| {
            self.model.import(p, list.coordinates(index));
            let cleared = match self.model.operations() {
                Operations::Law(g) => {
                    membership::clear_cofactor_vartime(g, p, cofactor);
                    true
                }
                Operations::Ladder(g) => ladder::clear_cofactor_vartime(g, order, p, cofactor),
            };
            self.export(p, list, &[index]);
            cleared
        })
    }
}
