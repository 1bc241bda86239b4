//! The constant-time product on a Jacobian, defended against a chosen point.
//!
//! Whoever picks the point can make the accumulator meet an exceptional case exactly when the
//! scalar starts with digits of their choice, and so learn it column by column (Izu and Takagi,
//! PKC 2003). Starting from a secret random divisor makes every accumulator random instead.

#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;
use endomul_arith::lanes::MAX_LANES;
use endomul_arith::taint::declassify;
use endomul_arith::{Masks, scratch};
use endomul_law::{Law, PointList, stride};

use crate::fixed_base::add_products;
use crate::mul::{regular, sparse};
use crate::recode::regular::Layout;
use crate::scalar::Residue;
use crate::{Blinds, Engine, Loop, Plan, Summand, random};

/// How often a point is doubled in search of one whose tables exist. Each failure puts one more
/// condition on the point, and two fix it; the rest is margin for fields so small that chance counts.
const TRIES: usize = 32;

/// The complete law of a Jacobian, and its fast law.
pub(crate) type Laws<'a> = [&'a dyn Law; 2];

/// How a blinded product ended. After any but the first, its blind must not be used again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// In constant time.
    Fast,
    /// With Cantor's algorithm for the last addition, as when the product has degree below 2.
    /// That may leak the product and the blind, but it never sees the scalar.
    Rare,
    /// With no result, by a chance of a few hundred in the size of the field. Given a random blind,
    /// no choice of point or scalar can raise that chance.
    Failed,
}

impl Engine<'_> {
    /// [`Engine::combine`] on a Jacobian: by the fast law, or by the complete one if that fails.
    pub(crate) fn combine_on_jacobian(
        &self,
        laws @ [whole, fast]: Laws<'_>,
        plan: &Plan,
        summands: &[Summand<'_>],
        sum: &mut [u64],
    ) {
        let done = if let Loop::Regular(layout) = plan.run {
            self.combine_blinded(laws, plan, layout, summands, sum) != Outcome::Failed
        } else {
            add_products(fast, plan, summands, sum);
            !fast.is_identity(sum).any_vartime()
        };
        if !done {
            whole.identity(sum);
            scratch([sum.len()], |[product]| {
                for Summand { point, k, .. } in summands {
                    product.copy_from_slice(point);
                    sparse::double_and_add_vartime(whole, product, k);
                    whole.add(sum, product);
                }
            });
        }
    }

    /// Each loop starts where the one before has ended, so one blind covers all, and no product is
    /// ever bare. The later loops double a product, whose scalar is halved to match.
    fn combine_blinded(
        &self,
        laws @ [_, fast]: Laws<'_>,
        plan: &Plan,
        layout: Layout,
        summands: &[Summand<'_>],
        sum: &mut [u64],
    ) -> Outcome {
        let (order, matrix) = (&self.data.order, plan.matrix());
        let doublings = |summands: &[Summand<'_>]| -> usize {
            let own = |summand: &Summand<'_>| match summand.table {
                #[cfg(feature = "alloc")]
                Some(crate::FixedBaseTable::Comb(comb)) => comb.shape.doublings(),
                _ => (matrix.columns - 1) * matrix.window,
            };
            summands.iter().map(own).sum()
        };
        // A blind that comes from the scalars must be secret if either is.
        let both = summands.get(1).map(|other| random::hedged(order, summands[0].k, other.k));
        let secret = both.as_deref().unwrap_or(summands[0].k);
        self.with_blind(fast, doublings(summands), &[secret], &mut |blind| {
            let (start, correction) = blind.split_at(sum.len());
            sum.copy_from_slice(start);
            for (i, summand) in summands.iter().enumerate().rev() {
                let halved =
                    |more| Residue::halved(order, summand.k, doublings(&summands[..i]) + more);
                #[cfg(feature = "alloc")]
                if let Some(crate::FixedBaseTable::Comb(comb)) = summand.table {
                    comb.sum(fast, &[&halved(0)], sum, true);
                    continue;
                }
                let fitted = first_fit_vartime(laws, summand.point, &mut |p, halvings| {
                    scratch([matrix.tables * matrix.columns], |[digits]| {
                        plan.recode(&plan.split(&halved(halvings)), 1, digits);
                        let terms = plan.decomposition.terms;
                        let exists = regular::multiply(fast, terms, p, layout, digits, Some(sum));
                        exists.then(|| sum.copy_from_slice(p)).is_some()
                    })
                });
                if !fitted {
                    return Outcome::Failed;
                }
            }
            self.unblind(laws, sum, correction)
        })
    }

    /// Adds the `correction` to `sum`.
    pub(crate) fn unblind(
        &self,
        [whole, fast]: Laws<'_>,
        sum: &mut [u64],
        correction: &[u64],
    ) -> Outcome {
        let has_failed = |p: &[u64]| {
            let mut failed = fast.is_identity(p);
            declassify(&mut failed);
            failed.any_vartime()
        };
        scratch(
            [sum.len(), sum.len(), self.data.generator.len()],
            |[first, second, coordinates]| {
                first.copy_from_slice(sum);
                fast.add(sum, correction);
                // Every accumulator is uniformly random, so a failure in the loop says nothing of the
                // scalar. A failure of the last addition tells the degree of the product, which is the
                // output, and the correction's failure depends on the blind alone.
                if !has_failed(sum) {
                    return Outcome::Fast;
                } else if has_failed(first) || has_failed(correction) {
                    return Outcome::Failed;
                }
                // Projective weights depend on every digit. Without them, these hold only the product,
                // which is the output, and a blind that is now retired.
                for (operand, affine) in [(&*first, &mut *sum), (correction, &mut *second)] {
                    self.model.export(operand, &mut |found, _| coordinates.copy_from_slice(found));
                    declassify(coordinates);
                    self.model.import(affine, coordinates);
                }
                whole.add(sum, second);
                Outcome::Rare
            },
        )
    }

    /// Runs `product` with a blind for a loop of `doublings`. There is one of `secrets` for all
    /// SIMD lanes or one for each, since no lane's blind may rest on another's scalar.
    pub(crate) fn with_blind(
        &self,
        fast: &dyn Law,
        doublings: usize,
        secrets: &[&[u64]],
        product: &mut dyn FnMut(&[u64]) -> Outcome,
    ) -> Outcome {
        let (order, size) = (&self.data.order, 2 * fast.sizes().point);
        let secret = |lane: usize| secrets[lane % secrets.len()];
        // Moving on to 2D costs two doublings, and then no two products start alike.
        let refresh =
            |blind: &mut [u64]| blind.chunks_mut(size / 2).for_each(|p| fast.double(p, 1));
        #[cfg(feature = "std")]
        if matches!(self.blinds, Blinds::System) && random::HAS_SYSTEM {
            let key = kept::key(self.data, [doublings, self.model.lanes(), size]);
            let mut blind = kept::take(key).unwrap_or_else(|| {
                let mut blind = endomul_arith::Wiped::zeros(size);
                self.make_blind(
                    fast,
                    doublings,
                    &|lane| random::fresh(order, secret(lane)),
                    &mut blind,
                );
                blind
            });
            refresh(&mut blind);
            let outcome = product(&blind);
            if outcome == Outcome::Fast {
                kept::put(key, blind);
            }
            return outcome;
        }
        scratch([size], |[blind]| {
            let seed: &[u64] = if let Blinds::Seed(seed) = self.blinds { seed } else { &[] };
            let of_lane = |lane| random::hedged(order, secret(lane), seed);
            self.make_blind(fast, doublings, &of_lane, blind);
            if let Blinds::Uncounted(tally) = self.blinds {
                tally.take();
                refresh(blind);
            }
            product(blind)
        })
    }

    /// In each lane, D is the generator times its `seed`. Nobody chose the generator, so that product
    /// needs no defence. If it fails by chance, so does the product that uses the blind.
    #[inline(never)]
    fn make_blind(
        &self,
        fast: &dyn Law,
        doublings: usize,
        seed: &dyn Fn(usize) -> Residue,
        blind: &mut [u64],
    ) {
        let (data, (start, correction)) = (self.data, blind.split_at_mut(blind.len() / 2));
        let decomposition = &data.decompositions[data.decompositions.len() - 1];
        let layout = Layout::columns(decomposition.eigenvalues.len());
        scratch([stride(data)], |[words]| {
            let mut list = PointList::new(data, words);
            list.set(0, data.generator);
            self.read(list.view(), &[0], |coordinates| self.model.import(start, coordinates));
        });
        let plan = &Plan { name: "", data, decomposition, run: Loop::Regular(layout) };
        let (matrix, words) = (plan.matrix(), data.order.r.len());
        scratch([self.model.lanes() * words, matrix.tables * matrix.columns], |[seeds, digits]| {
            seeds
                .chunks_mut(words)
                .zip(0..)
                .for_each(|(own, lane)| own.copy_from_slice(&seed(lane)));
            plan.recode_scalars(&ArrayVec::<_, MAX_LANES>::from_iter(seeds.chunks(words)), digits);
            regular::multiply(fast, decomposition.terms, start, layout, digits, None);
        });
        correction.copy_from_slice(start);
        fast.neg(correction);
        fast.double(correction, doublings);
    }
}

/// Calls `attempt` on copies of p, 2p, 4p and so on, with the exponent, until it returns true.
///
/// Tables depend on the point alone, so it is public whether they fail. Then k p is (k/2)(2p).
pub(crate) fn first_fit_vartime(
    [whole, fast]: Laws<'_>,
    p: &[u64],
    attempt: &mut dyn FnMut(&mut [u64], usize) -> bool,
) -> bool {
    scratch([p.len()], |[base]| {
        (0..TRIES).any(|halvings| {
            base.copy_from_slice(p);
            whole.double(base, halvings);
            !fast.is_identity(base).any_vartime() && attempt(base, halvings)
        })
    })
}

/// Each thread's blinds. Making one costs more than a product.
#[cfg(feature = "std")]
mod kept {
    use alloc::vec::Vec;
    use core::cell::RefCell;

    use endomul_arith::Wiped;
    use endomul_data::CurveData;

    /// The doublings of a loop, and the lanes and the words of a blind, which tell its form.
    type Use = [usize; 3];
    /// The count of forks is part of it, so that a forked child draws its own.
    type Key = (*const CurveData, Use, usize);

    std::thread_local! {
        static BLINDS: RefCell<Vec<(Key, Wiped)>> = const { RefCell::new(Vec::new()) };
    }

    pub fn key(data: &'static CurveData, purpose: Use) -> Key {
        (data, purpose, endomul_arith::fork_count())
    }

    pub fn take(key: Key) -> Option<Wiped> {
        let found = BLINDS.try_with(|blinds| {
            let mut blinds = blinds.borrow_mut();
            blinds.retain(|((.., process), _)| *process == key.2);
            let index = blinds.iter().position(|(known, _)| *known == key)?;
            Some(blinds.swap_remove(index).1)
        });
        found.ok()?
    }

    /// A thread that is ending drops the blind instead.
    pub fn put(key: Key, blind: Wiped) {
        _ = BLINDS.try_with(|blinds| blinds.borrow_mut().push((key, blind)));
    }

    #[test]
    fn a_child_process_finds_no_blind_of_its_parent() {
        let [parent, child] = [1, 2].map(|process| (core::ptr::null(), [30, 1, 28], process));
        put(parent, Wiped::zeros(1));
        put(parent, take(parent).expect("the same process finds it"));
        assert!(take(child).is_none() && take(parent).is_none());
    }
}
