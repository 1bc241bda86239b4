//! The constant-time sum: the digits of several scalars side by side, which share their doublings.

use endomul_arith::{LaneMask, Wiped};
use endomul_law::{Kind, Law, WeierstrassLaw};

use super::terms::horner;
use crate::mul::{eisenstein, tables};
use crate::plan::Matrix;
use crate::recode::eisenstein::STEPS;
use crate::recode::regular::Layout;
use crate::{Loop, Plan};

/// The most tables in one piece. With more, the shared doublings would gain little, and the tables
/// would leave the cache.
const MAX_TABLES: usize = 128;
/// Fewer affine additions than this do not pay for their inversion.
const LEAST_BATCH: usize = 12;

/// The most points in one piece.
pub fn most_points(plan: &Plan, layout: Layout) -> usize {
    MAX_TABLES * layout.joint / plan.decomposition.eigenvalues.len()
}

/// The tables and the digits of some points, one point after another.
pub struct Columns<'a> {
    g: &'a dyn Law,
    plan: &'a Plan,
    tables: Wiped,
    isomorphisms: Wiped,
    digits: Wiped,
}

impl<'a> Columns<'a> {
    pub fn new(g: &'a dyn Law, plan: &'a Plan) -> Self {
        let [tables, isomorphisms, digits] = Default::default();
        Self { g, plan, tables, isomorphisms, digits }
    }

    /// Takes a public point and its scalar, unless a Jacobian's fast law cannot build its tables.
    pub fn push(&mut self, p: &[u64], k: &[u64]) -> bool {
        let (g, terms, matrix) = (self.g, self.plan.decomposition.terms, self.plan.matrix());
        let (before, isomorphism) =
            (self.tables.len(), self.isomorphisms.grow(g.sizes().isomorphism));
        if let Loop::Regular(layout) = self.plan.run {
            let tables = self.tables.grow(matrix.tables * layout.entries() * g.sizes().entry);
            if !tables::fill(g, terms, p, layout.joint, tables, isomorphism) {
                self.tables.truncate(before);
                return false;
            }
        } else {
            // The second pair's table is an image of the first, and is made when it is needed.
            let table = self.tables.grow(eisenstein::table_words(g, &STEPS));
            eisenstein::weierstrass(g).orbits(p, &terms[0].map, &STEPS, table, isomorphism);
        }
        let digits = self.digits.grow(matrix.tables * matrix.columns);
        self.plan.recode(&self.plan.split(k), LaneMask::ONES, digits);
        true
    }

    /// Adds the sum, by complete additions, to a `sum` that joins the top column.
    pub fn horner(&self, sum: &mut [u64]) {
        let (g, Matrix { tables, columns, window }) = (self.g, self.plan.matrix());
        let mut entry = Wiped::zeros(g.sizes().entry);
        let size = self.tables.len() / (self.digits.len() / columns).max(1);
        horner(g, sum, columns, window, |sum, column| {
            for (point, digits) in self.digits.chunks(tables * columns).enumerate() {
                for (table, &digit) in digits[column * tables..][..tables].iter().enumerate() {
                    g.lookup(
                        &mut entry,
                        &self.tables[(point * tables + table) * size..][..size],
                        digit,
                    );
                    g.add_entry_complete(sum, &entry);
                }
            }
        });
    }

    /// Adds the sum to `sum`, by affine additions that share inversions.
    ///
    /// The addends form a matrix with a row for each table. Its columns are independent, so one
    /// half of the rows is added to the other in one batch, and so on, before Horner's rule takes
    /// what is left.
    fn affine(mut self, g: &dyn WeierstrassLaw, sum: &mut [u64]) {
        let (Matrix { tables, columns, window }, size) = (self.plan.matrix(), g.sizes().entry);
        let (orbits, width) = (!matches!(self.plan.run, Loop::Regular(_)), columns * size);
        g.share_z(&mut self.isomorphisms, &mut self.tables, size << usize::from(orbits));
        let mut rows = self.digits.len() / columns;
        let (mut matrix, each) = (Wiped::zeros(rows * width), self.tables.len() / (rows / tables));
        let mut packed = Wiped::zeros(if orbits { each } else { 0 });
        let points = self.tables.chunks_mut(each).zip(self.digits.chunks(tables * columns));
        for ((own, digits), rows) in points.zip(matrix.chunks_mut(tables * width)) {
            for (table, row) in rows.chunks_mut(width).enumerate() {
                if orbits {
                    if table == 1 {
                        g.map_orbits(&self.plan.decomposition.terms[1].map, own);
                    }
                    // Packed orbits cannot be mapped, so a copy is packed.
                    packed.copy_from_slice(own);
                    g.pack_orbits(&mut packed);
                }
                for (cell, &digit) in
                    row.chunks_mut(size).zip(digits[table..].iter().step_by(tables))
                {
                    match orbits {
                        true => g.lookup_orbit(cell, &packed, digit),
                        false => {
                            g.lookup(cell, &own[table * (each / tables)..][..each / tables], digit)
                        }
                    }
                }
            }
        }
        let mut spare = Wiped::zeros(rows / 2 * (width + columns));
        while rows / 2 * columns >= LEAST_BATCH {
            let (left, right) = matrix[..rows * width].split_at_mut(rows.div_ceil(2) * width);
            g.add_pairs(&mut left[..right.len()], right, &mut spare);
            rows = rows.div_ceil(2);
        }
        horner(g, sum, columns, window, |sum, column| {
            (0..rows).for_each(|row| g.add_any_entry(sum, &matrix[row * width + column * size..]));
        });
        g.to_original_curve(sum, &self.isomorphisms);
    }
}

/// Replaces the first of `points` by the sum of each times its scalar.
pub fn sum(
    g: &dyn Law,
    plan: &Plan,
    points: &mut [u64],
    scalars: &mut dyn Iterator<Item = &[u64]>,
) {
    let mut columns = Columns::new(g, plan);
    points.chunks(g.sizes().point).zip(scalars).for_each(|(p, k)| _ = columns.push(p, k));
    g.identity(points);
    match g.kind() {
        Kind::Weierstrass(g) => columns.affine(g, points),
        _ => columns.horner(points),
    }
}
