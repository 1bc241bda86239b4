//! Sums of many points, each times a scalar of its own. The input is cut into pieces, each piece
//! is summed, and the results are added up.
//!
//! The points are independent, so no lattice keeps an addition from the exceptional cases: every
//! addition outside a point's own tables is complete, or else [`blinded`].

mod blinded;
mod buckets;
mod columns;
mod cost;
mod interleaved;
mod store;
mod terms;

use endomul_arith::Wiped;
use endomul_law::{Kind, Law, PointList};

use self::cost::{Algorithm, Costs};
use self::terms::Terms;
use crate::{Engine, Loop, Parallelism, Plan, product};

impl Engine<'_> {
    /// Returns the sum of each of `points` times its reduced scalar, on a model that has a law.
    ///
    /// It takes constant time if `plan` does. If that fails on a Jacobian, by a chance that no
    /// input can raise, `vartime` runs instead.
    pub fn sum(
        &self,
        [plan, vartime]: [&Plan; 2],
        points: PointList<&[u64]>,
        scalars: &[u64],
        parallelism: Parallelism,
    ) -> Wiped {
        let g = self.law().expect("the caller has refused a Kummer surface");
        let terms = Terms { points, scalars, words: self.data.order.r.len(), parallelism };
        match g.kind() {
            _ if !plan.run.is_constant_time() => self.sum_vartime(g, plan, terms),
            Kind::Jacobian { fast } => blinded::sum(self, [g, fast], plan, terms)
                .unwrap_or_else(|| self.sum_vartime(g, vartime, terms)),
            _ => self.sum_regular(g, plan, terms),
        }
    }

    fn sum_regular(&self, g: &dyn Law, plan: &Plan, terms: Terms<'_>) -> Wiped {
        let layout = match plan.run {
            Loop::Regular(layout) if layout.joint > 1 => layout,
            _ => Costs::new(g, plan.decomposition).regular(),
        };
        let shared = match plan.run {
            Loop::Eisenstein { .. } => *plan,
            _ => Plan { run: Loop::Regular(layout), ..*plan },
        };
        let sums = terms.in_pieces(columns::most_points(plan, layout), &|piece| {
            // The Frobenius map leaves no doublings to share, only the last inversion.
            if piece.iter(false).count() < 2 || matches!(plan.run, Loop::Frobenius(_)) {
                return self.sum_separate(g, plan, piece.iter(false));
            }
            let (size, mut points) = (g.sizes().point, Wiped::default());
            piece.iter(false).for_each(|(p, _)| self.model.import(points.grow(size), p));
            product::on_fastest(g, &mut points, &mut |g, points| {
                columns::sum(g, &shared, points, &mut piece.iter(false).map(|(_, k)| k));
            });
            Wiped::from_words(&points[..size])
        });
        add_up(g, sums)
    }

    /// There is one piece for each thread: the longer a piece, the less a point costs.
    fn sum_vartime(&self, g: &dyn Law, plan: &Plan, terms: Terms<'_>) -> Wiped {
        let (decomposition, frobenius) =
            (plan.decomposition, matches!(plan.run, Loop::Frobenius(_)));
        let costs = Costs::new(g, decomposition);
        let sums = terms.in_pieces(usize::MAX, &|piece| match costs
            .fastest(piece.iter(true).count(), frobenius)
        {
            Algorithm::Separate => self.sum_separate(g, plan, piece.iter(true)),
            Algorithm::Interleaved(layout) => {
                interleaved::sum_vartime(self.model, g, decomposition, layout, piece)
            }
            Algorithm::Buckets(count) => {
                buckets::sum_vartime(self.model, g, decomposition, count, piece)
            }
        });
        add_up(g, sums)
    }

    fn sum_separate<'a>(
        &self,
        g: &dyn Law,
        plan: &Plan,
        terms: impl Iterator<Item = (&'a [u64], &'a [u64])>,
    ) -> Wiped {
        let product = |(coordinates, k)| {
            let mut p = Wiped::zeros(g.sizes().point);
            self.model.import(&mut p, coordinates);
            self.multiply(plan, &[k], &mut p);
            p
        };
        add_up(g, terms.map(product))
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
