//! Sums of many points, each times a scalar of its own. The input is cut into pieces, each piece
//! is summed, and the results are added up.
//!
//! The points are independent, so no lattice keeps an addition from the exceptional cases: every
//! addition outside a point's own tables is complete, or else [`blinded`].

mod blinded;
mod buckets;
mod columns;
mod cost;
mod images;
mod interleaved;
mod prepared;
mod store;
mod subsets;
mod terms;
mod weights;

use alloc::vec::Vec;

use endomul_arith::{Wiped, limbs};
use endomul_law::{Kind, Law, PointList};

use self::cost::{Algorithm, Costs};
pub use self::prepared::Prepared;
use self::store::Form;
use self::terms::Terms;
use crate::recode::regular::Layout;
use crate::{Engine, Loop, PackedShapes, Parallelism, Plan};

/// The fewest terms that gain from SIMD lanes, in constant time.
pub const FEWEST_IN_LANES: usize = 5;

/// What a sum may use beside its engine.
#[derive(Clone, Copy)]
pub struct Helpers<'a> {
    /// The same curve in SIMD lanes, on a Weierstrass or an Edwards model.
    pub lanes: Option<Engine<'a>>,
    /// The packed forms to try for single products.
    pub packed: PackedShapes<'a>,
    /// The threads.
    pub parallelism: Parallelism,
}

impl<'a> Helpers<'a> {
    /// Projective buckets are so large that moving them costs all that four lanes gain.
    fn lanes_for_buckets(&self) -> Option<Engine<'a>> {
        self.lanes
            .filter(|engine| engine.model.lanes() > 4 || Form::of(engine.group()) == Form::Affine)
    }
}

impl Engine<'_> {
    /// Returns the sum of each of `points` times its reduced scalar, on a model that has a law.
    ///
    /// It takes constant time if `plan` does. If that fails on a Jacobian, by a chance that no
    /// input can raise, `vartime` runs instead.
    pub fn sum(
        &self,
        helpers: Helpers<'_>,
        [plan, vartime]: [&Plan; 2],
        points: PointList<&[u64]>,
        scalars: &[u64],
    ) -> Wiped {
        let (g, words) = (self.group(), self.data.order.r.len());
        let terms = Terms { points, scalars, words, parallelism: helpers.parallelism };
        match g.kind() {
            _ if !plan.run.is_constant_time() => self.sum_vartime(helpers, plan, terms),
            Kind::Jacobian { fast } => blinded::sum(self, [g, fast], plan, terms)
                .unwrap_or_else(|| self.sum_vartime(helpers, vartime, terms)),
            _ => self.sum_regular(helpers, plan, terms),
        }
    }

    /// Returns the sum of `points`, on a model that has a law.
    pub fn total(&self, helpers: Helpers<'_>, points: PointList<&[u64]>) -> Wiped {
        let run = |engine: &Engine<'_>, piece: PointList<&[u64]>, chosen: &[usize]| {
            let (g, lanes) = (engine.group(), engine.model.lanes());
            self.collect(engine, lanes, || {
                let (mut sum, mut p) = (terms::identity(g), terms::identity(g));
                for group in chosen.chunks(lanes) {
                    engine
                        .read(piece, group, |coordinates| engine.model.import(&mut p, coordinates));
                    g.add_complete(&mut sum, &p);
                }
                sum
            })
        };
        let pieces = points.chunks(helpers.parallelism.piece(points.len(), 1 << 16));
        let sums = helpers.parallelism.map(pieces, &|piece| {
            let chosen = Vec::from_iter(piece.choose(|len| len > 0));
            // Leaving the lanes takes an inversion, and an addition for each.
            let Some(engine) = helpers.lanes.filter(|_| chosen.len() >= 64) else {
                return run(self, piece, &chosen);
            };
            let (rest, groups) = chosen.split_at(chosen.len() % engine.model.lanes());
            add_up(self.group(), [run(self, piece, rest), run(&engine, piece, groups)])
        });
        add_up(self.group(), sums)
    }

    fn sum_regular(&self, helpers: Helpers<'_>, plan: &Plan, terms: Terms<'_>) -> Wiped {
        let layout = match plan.run {
            Loop::Regular(layout) if layout.joint > 1 => layout,
            _ => Costs::new(self.group(), plan.decomposition).regular(),
        };
        let shared = match plan.run {
            Loop::Eisenstein { .. } => *plan,
            _ => Plan { run: Loop::Regular(layout), ..*plan },
        };
        // Tables in lanes are large, so a piece has fewer groups than it would have points.
        let factor = helpers.lanes.map_or(1, |engine| engine.model.lanes() / 2);
        let sums = terms.in_pieces(factor * columns::most_points(plan, layout), &|piece| {
            let chosen: Vec<_> = piece.chosen(false).collect();
            match self.lanes_for_columns(helpers, plan, chosen.len()) {
                Some(engine) => self.collect(&engine, engine.model.lanes(), || {
                    columns::sum(&engine, &shared, piece, &chosen)
                }),
                // The Frobenius map leaves no doublings to share, only the last inversion.
                None if chosen.len() < 2 || matches!(plan.run, Loop::Frobenius(_)) => {
                    self.sum_separate(helpers, plan, piece.iter(false))
                }
                // Packed products are faster one by one than a sum without lanes.
                None if self.can_pack(helpers.packed, plan) => {
                    self.sum_separate(helpers, plan, piece.iter(false))
                }
                None => columns::sum(self, &shared, piece, &chosen),
            }
        });
        add_up(self.group(), sums)
    }

    /// The engine in lanes, if that is the faster for a sum of `len` terms by regular digits.
    fn lanes_for_columns<'a>(
        &self,
        helpers: Helpers<'a>,
        plan: &Plan,
        len: usize,
    ) -> Option<Engine<'a>> {
        helpers.lanes.filter(|engine| match len {
            _ if engine.model.lanes() <= 4 => len >= 32,
            ..FEWEST_IN_LANES => false,
            FEWEST_IN_LANES..12 => {
                !(engine.has_large_points() && self.can_pack(helpers.packed, plan))
            }
            _ => true,
        })
    }

    /// There is one piece for each thread: the longer a piece, the less a point costs.
    fn sum_vartime(&self, helpers: Helpers<'_>, plan: &Plan, terms: Terms<'_>) -> Wiped {
        let (g, decomposition) = (self.group(), plan.decomposition);
        let sums = terms.in_pieces(usize::MAX, &|piece| {
            let len = piece.chosen(true).count();
            if let Some(engine) = helpers.lanes_for_buckets()
                && let Some(count) = Costs::new(engine.group(), decomposition).buckets_in_lanes(len)
            {
                return self.collect(&engine, 1, || {
                    buckets::sum_vartime(&engine, decomposition, count, piece)
                });
            }
            // Eight lanes in constant time are faster than one in variable time.
            if let Some(engine) =
                self.lanes_for_columns(helpers, plan, len).filter(|e| e.model.lanes() > 4)
            {
                let run = match (plan.run, decomposition.eisenstein_digits, g.kind()) {
                    (Loop::EisensteinVartime, Some(digits), _) => {
                        Loop::Eisenstein { digits: digits as usize }
                    }
                    (.., Kind::Edwards) => {
                        Loop::Regular(Layout::columns(decomposition.eigenvalues.len()))
                    }
                    _ => Loop::Regular(Costs::new(g, decomposition).regular()),
                };
                let (regular, chosen) = (Plan { run, ..*plan }, Vec::from_iter(piece.chosen(true)));
                return self.collect(&engine, engine.model.lanes(), || {
                    columns::sum(&engine, &regular, piece, &chosen)
                });
            }
            match Costs::new(g, decomposition).fastest(len, matches!(plan.run, Loop::Frobenius(_)))
            {
                Algorithm::Interleaved(layout) if !self.can_pack(helpers.packed, plan) => {
                    interleaved::sum_vartime(self.model, g, decomposition, layout, piece)
                }
                Algorithm::Buckets(count) => {
                    buckets::sum_vartime(self, decomposition, count, piece)
                }
                _ => self.sum_separate(helpers, plan, piece.iter(true)),
            }
        });
        add_up(g, sums)
    }

    fn sum_separate<'a>(
        &self,
        helpers: Helpers<'_>,
        plan: &Plan,
        terms: impl Iterator<Item = (&'a [u64], &'a [u64])>,
    ) -> Wiped {
        let product = |(coordinates, k)| {
            let mut p = Wiped::zeros(self.model.point_words());
            self.model.import(&mut p, coordinates);
            if !self.multiply_packed(helpers.packed, plan, k, &mut p) {
                self.multiply(plan, &[k], &mut p);
            }
            p
        };
        add_up(self.group(), terms.map(product))
    }

    /// Adds up the first `count` lanes of the point that `work` computes on another `engine`, in
    /// constant time.
    fn collect(&self, engine: &Engine<'_>, count: usize, work: impl FnOnce() -> Wiped) -> Wiped {
        let (g, lanes, limbs) = (self.group(), engine.model.lanes(), self.limbs());
        if lanes == 1 {
            return work();
        }
        let (mut points, identity) = (Vec::new(), terms::identity(g));
        let mut own = Wiped::zeros(self.data.generator.len());
        let take = &mut |coordinates: &[u64], is_identity: endomul_arith::LaneMask| {
            for lane in 0..count {
                let integers = coordinates.chunks(limbs).skip(lane).step_by(lanes);
                own.chunks_mut(limbs).zip(integers).for_each(|(to, from)| to.copy_from_slice(from));
                let mut p = identity.clone();
                self.model.import(&mut p, &own);
                limbs::assign_if(is_identity.lane(lane), &mut p, &identity);
                points.push(p);
            }
        };
        engine.with_room(|| engine.model.export(&work(), take));
        add_up(g, points)
    }
}

/// Returns the sum of any points of the subgroup.
pub fn add_up(g: &dyn Law, points: impl IntoIterator<Item = Wiped>) -> Wiped {
    let sum = points.into_iter().reduce(|mut sum, p| {
        g.add_complete(&mut sum, &p);
        sum
    });
    sum.unwrap_or_else(|| terms::identity(g))
}
