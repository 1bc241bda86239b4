//! Products and checks of many points: in lanes where there are some, else one by one.

use alloc::vec::Vec;

use endomul_core::models::PlaneCurve;
use endomul_core::scalar::Residue;

#[cfg(target_arch = "x86_64")]
use super::lanes;
use crate::Error;
use crate::bulk::rows;
use crate::coordinates::Coordinates;
use crate::engine::loops::Loops;
use crate::engine::plane::{self, Plane, Shape};
use crate::engine::{Context, Engine, on_backend};
use crate::error::Cause;
use crate::method::Plan;

/// The products that share an inversion.
const SHARE: usize = 128;

/// The rows that were refused, by rising index. Each has become the identity.
pub(crate) type Faults = Vec<(usize, Error)>;

pub(crate) trait Batches {
    /// Multiplies each row by one scalar, or by its own, and returns true, if the model gains by
    /// doing them together.
    fn mul_together(&self, _: Context, _: &Plan, _scalars: &[u64], _rows: &mut [u64]) -> bool {
        false
    }
}

impl<S: Shape> Batches for Plane<S> {
    fn mul_together(
        &self,
        context: Context,
        plan: &Plan,
        scalars: &[u64],
        rows: &mut [u64],
    ) -> bool {
        on_backend!(context, |kernels| {
            mul_together(&Self::curve(context.data, kernels), context, plan, scalars, rows)
        });
        true
    }
}

// In genus 2 the inversion and the recoding are a few percent of a product.
#[cfg(feature = "genus2")]
impl<S> Batches for crate::engine::jacobians::Jacobians<S> {}
#[cfg(feature = "genus2")]
impl<S> Batches for crate::engine::surfaces::Surfaces<S> {}

fn mul_together<G: PlaneCurve + Loops>(
    g: &G,
    context: Context,
    plan: &Plan,
    scalars: &[u64],
    all: &mut [u64],
) {
    let (stride, n) = (rows::stride(context.data), context.data.order.r.len());
    let mut points = Vec::with_capacity(SHARE);
    for (number, share) in all.chunks_mut(SHARE * stride).enumerate() {
        points.clear();
        points.extend(share.chunks_exact(stride).map(|row| plane::import(g, &rows::read(row))));
        let finite = share.chunks_exact(stride).map(|row| row[0] != 0);
        let mut chosen =
            points.iter_mut().enumerate().zip(finite).filter_map(|(p, is)| is.then_some(p));
        if scalars.len() == n {
            g.run_all(plan, &Residue::from_reduced(scalars), &mut chosen.by_ref().map(|(_, p)| p));
        }
        for (i, p) in chosen {
            *p = g.run(plan, &Residue::from_reduced(&scalars[(number * SHARE + i) * n..][..n]), p);
        }
        plane::export_all(g, &points, share);
        plane::wipe(g, &mut points);
    }
}

/// The numbers of the rows whose coordinates take a `wanted` number of words.
fn choose(context: Context, all: &[u64], wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let lengths = all.iter().step_by(rows::stride(context.data)).enumerate();
    lengths.filter(|&(_, &length)| wanted(length as usize)).map(|(index, _)| index).collect()
}

type Step<'a> = dyn Fn(&[u64], usize) -> Result<Coordinates, Error> + 'a;

/// Replaces each chosen row by what `step` gives for it and its number.
fn each(context: Context, all: &mut [u64], chosen: &[usize], step: &Step<'_>) -> Faults {
    let (stride, mut faults) = (rows::stride(context.data), Vec::new());
    for &index in chosen {
        let row = &mut all[index * stride..][..stride];
        match step(row, index) {
            Ok(point) => rows::write(row, &point),
            Err(error) => {
                row.fill(0);
                faults.push((index, error));
            }
        }
    }
    faults
}

/// What lanes leave over, or refuse, is done singly; so the errors are those of a single point.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_mut, unused_variables))]
impl dyn Engine {
    /// Multiplies each row by one scalar, or by its own. Lanes cannot follow different sparse
    /// digits, so they run `regular` instead, if there is one.
    pub fn mul_all(
        &self,
        context: Context,
        plan: &Plan,
        regular: Option<&Plan>,
        scalars: &[u64],
        all: &mut [u64],
    ) {
        let (mut chosen, n) =
            (choose(context, all, |length| length != 0), context.data.order.r.len());
        #[cfg(target_arch = "x86_64")]
        if let Some(plan) =
            if scalars.len() == n || lanes::takes_each(plan) { Some(plan) } else { regular }
        {
            lanes::with(context, chosen.len(), &mut |lanes| {
                lanes.mul(context.data, plan, scalars, all, &core::mem::take(&mut chosen));
            });
        }
        if !chosen.is_empty() && !self.mul_together(context, plan, scalars, all) {
            each(context, all, &chosen, &|row, index| {
                let k = Residue::from_reduced(
                    &scalars[if scalars.len() == n { 0 } else { index * n }..][..n],
                );
                Ok(self.mul(context, plan, &k, &rows::read(row)))
            });
        }
    }

    /// Completes each row that holds half a point, which is the coordinate that compressed forms
    /// keep, to either point that has it. Only for an encoding that has a compressed form.
    pub fn decompress_all_vartime(&self, context: Context, all: &mut [u64]) -> Faults {
        let mut chosen = choose(context, all, |length| length == context.data.generator.len() / 2);
        #[cfg(target_arch = "x86_64")]
        lanes::with(context, chosen.len(), &mut |lanes| {
            chosen = lanes.decompress_vartime(all, &chosen)
        });
        each(context, all, &chosen, &|row, _| {
            self.decompress_vartime(context, rows::words(row)).ok_or(Cause::NoSuchPoint.into())
        })
    }

    /// Runs [`Engine::check_vartime`] on each row but the empty ones, in place.
    pub fn check_all_vartime(&self, context: Context, all: &mut [u64], subgroup: bool) -> Faults {
        let mut chosen = choose(context, all, |length| length != 0);
        #[cfg(target_arch = "x86_64")]
        lanes::with(context, chosen.len(), &mut |lanes| {
            chosen = lanes.check_vartime(context.data, all, &chosen, subgroup);
        });
        each(context, all, &chosen, &|row, _| {
            self.check_vartime(context, &rows::read(row), subgroup)
        })
    }
}
