//! Products of a point whose table is kept, and sums of two products.

use endomul_arith::scratch;
use endomul_law::Law;
#[cfg(feature = "alloc")]
use endomul_law::{Kind, PointList};

#[cfg(feature = "alloc")]
use crate::mul::comb::{self, Comb};
#[cfg(feature = "alloc")]
use crate::{Engine, Loop, papers::joint::JointTable, recode};
use crate::{Plan, product};

/// The table of a point. It serves every backend of the law that built it.
pub enum FixedBaseTable {
    /// A signed comb.
    #[cfg(feature = "alloc")]
    Comb(Comb),
    /// The table of Masson's joint methods.
    #[cfg(feature = "alloc")]
    Joint(JointTable),
}

/// A public point of the subgroup other than the identity, and its reduced scalar.
#[derive(Clone, Copy)]
pub struct Summand<'a> {
    /// The point, as the law holds it.
    pub point: &'a [u64],
    /// Its table, if it has one.
    pub table: Option<&'a FixedBaseTable>,
    /// The scalar.
    pub k: &'a [u64],
}

#[cfg(feature = "alloc")]
impl FixedBaseTable {
    /// The size of the entries.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Comb(comb) => comb.bytes(),
            Self::Joint(table) => table.bytes(),
        }
    }
}

impl Summand<'_> {
    /// Sets `product` to the product, without a blind.
    pub(crate) fn multiply(&self, g: &dyn Law, plan: &Plan, product: &mut [u64]) {
        match (self.table, plan.run) {
            #[cfg(feature = "alloc")]
            (Some(FixedBaseTable::Comb(comb)), _) => comb.sum(g, &[self.k], product, false),
            #[cfg(feature = "alloc")]
            (Some(FixedBaseTable::Joint(table)), Loop::JointVartime { window, signed }) => {
                let digits = recode::joint::recode_vartime(&plan.split(self.k), window, signed);
                table.multiply_vartime(g, &digits, product);
            }
            _ => {
                product.copy_from_slice(self.point);
                product::multiply(g, plan, &[self.k], product);
            }
        }
    }
}

#[cfg(feature = "alloc")]
impl<'a> Engine<'a> {
    /// The law that tables belong to: the fast one on a Jacobian.
    fn table_law(&self) -> Option<&'a dyn Law> {
        self.law().map(|g| if let Kind::Jacobian { fast } = g.kind() { fast } else { g })
    }

    /// Builds the fastest table of at most `bytes` for a public point. With `own`, it builds only
    /// what the plan's own method keeps. There is none if so small a table would not help, or if
    /// a Jacobian's fast law fails on the point.
    pub fn fixed_base_vartime(
        &self,
        plan: &Plan,
        own: bool,
        bytes: usize,
        p: &[u64],
    ) -> Option<FixedBaseTable> {
        let (g, vartime) = (self.table_law()?, !plan.run.is_constant_time());
        match plan.run {
            _ if !own => {
                let shape = comb::Shape::fastest(self.data, vartime, 8 * g.sizes().entry, bytes)?;
                Comb::new_vartime(g, shape, p).map(FixedBaseTable::Comb)
            }
            Loop::JointVartime { window, .. } if JointTable::most_bytes(g, window) <= bytes => {
                let table =
                    JointTable::new_vartime(g, plan.decomposition.terms, p, window, [true; 2]);
                Some(FixedBaseTable::Joint(table))
            }
            _ => None,
        }
    }

    /// Builds a table like one that another law of this curve has built for `p`.
    pub fn rebuild_vartime(
        &self,
        plan: &Plan,
        like: &FixedBaseTable,
        p: &[u64],
    ) -> Option<FixedBaseTable> {
        match like {
            FixedBaseTable::Comb(comb) => {
                Comb::new_vartime(self.table_law()?, comb.shape, p).map(FixedBaseTable::Comb)
            }
            FixedBaseTable::Joint(_) => self.fixed_base_vartime(plan, true, usize::MAX, p),
        }
    }

    /// Builds a constant-time comb of at most `bytes` in which every lane holds the first of `list`.
    pub fn comb_in_lanes_vartime(
        &self,
        list: &PointList<&mut [u64]>,
        bytes: usize,
    ) -> Option<Comb> {
        let g = self.law()?;
        let shape = comb::Shape::fastest(self.data, false, 8 * g.sizes().entry, bytes)?;
        scratch([self.model.point_words()], |[p]| {
            self.read(list.view(), &[0], |coordinates| self.model.import(p, coordinates));
            Comb::new_vartime(g, shape, p)
        })
    }
}

pub(crate) fn add_products(g: &dyn Law, plan: &Plan, summands: &[Summand<'_>], sum: &mut [u64]) {
    summands[0].multiply(g, plan, sum);
    for summand in &summands[1..] {
        scratch([sum.len()], |[product]| {
            summand.multiply(g, plan, product);
            g.add_complete(sum, product);
        });
    }
}
