//! The constant-time sum: the digits of several scalars side by side, which share their doublings.

use alloc::{vec, vec::Vec};

use endomul_arith::Wiped;
use endomul_law::{Kind, Law, WeierstrassLaw};

use super::terms::{Terms, horner};
use crate::mul::{eisenstein, tables};
use crate::plan::Matrix;
use crate::recode::eisenstein::STEPS;
use crate::recode::regular::Layout;
use crate::{Engine, Loop, Plan, product};

/// The most tables in one piece. With more, the shared doublings would gain little, and the tables
/// would leave the cache.
const MAX_TABLES: usize = 128;
/// Fewer affine additions than this do not pay for their inversion.
const LEAST_BATCH: usize = 12;
/// The addends of a batch stay in the cache if they take no more than this.
const BATCH_BYTES: usize = 96 << 10;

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
    /// Makes room for `count` points.
    pub fn new(g: &'a dyn Law, plan: &'a Plan, count: usize) -> Self {
        let [isomorphisms, digits] = Default::default();
        let tables = Wiped::with_capacity(count * Self::table_words(g, plan));
        Self { g, plan, tables, isomorphisms, digits }
    }

    /// The table of a second pair of parts is an image of the first, and is made when it is needed.
    fn table_words(g: &dyn Law, plan: &Plan) -> usize {
        match plan.run {
            Loop::Regular(layout) => plan.matrix().tables * layout.entries() * g.sizes().entry,
            _ => eisenstein::table_words(g, &STEPS),
        }
    }

    /// Takes a public point and its scalar for each lane, unless a Jacobian's fast law cannot build
    /// its tables.
    pub fn push(&mut self, p: &[u64], scalars: &[&[u64]]) -> bool {
        let (g, terms, matrix) = (self.g, self.plan.decomposition.terms, self.plan.matrix());
        let (before, isomorphism) =
            (self.tables.len(), self.isomorphisms.grow(g.sizes().isomorphism));
        let tables = self.tables.grow(Self::table_words(g, self.plan));
        if let Loop::Regular(layout) = self.plan.run {
            if !tables::fill(g, terms, p, layout.joint, tables, isomorphism) {
                self.tables.truncate(before);
                return false;
            }
        } else {
            eisenstein::weierstrass(g).orbits(p, &terms[0].map, &STEPS, tables, isomorphism);
        }
        let digits = self.digits.grow(matrix.tables * matrix.columns);
        self.plan.recode_scalars(scalars, digits);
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
    /// half of the rows is added to the other in one batch: whenever the matrix is full, and at the
    /// end again and again, before Horner's rule takes what is left.
    fn affine(mut self, g: &dyn WeierstrassLaw, sum: &mut [u64]) {
        let (Matrix { tables, columns, window }, size) = (self.plan.matrix(), g.sizes().entry);
        let (orbits, width) = (!matches!(self.plan.run, Loop::Regular(_)), columns * size);
        g.share_z(&mut self.isomorphisms, &mut self.tables, size << usize::from(orbits));
        let (all, mut rows) = (self.digits.len() / columns, 0);
        let (half, each) = (
            (BATCH_BYTES / (8 * width)).max(4).min(all.div_ceil(2)),
            self.tables.len() / (all / tables),
        );
        let [mut matrix, mut spare, mut packed] =
            [2 * half * width, half * (width + columns), usize::from(orbits) * each]
                .map(Wiped::zeros);
        let mut halve = |matrix: &mut [u64], rows: usize| {
            let (left, right) = matrix[..rows * width].split_at_mut(rows.div_ceil(2) * width);
            g.add_pairs(&mut left[..right.len()], right, &mut spare);
            rows.div_ceil(2)
        };
        for (own, digits) in self.tables.chunks_mut(each).zip(self.digits.chunks(tables * columns))
        {
            for table in 0..tables {
                rows = 1 + if rows == 2 * half { halve(&mut matrix, rows) } else { rows };
                let row = &mut matrix[(rows - 1) * width..][..width];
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
        while rows / 2 * columns >= LEAST_BATCH {
            rows = halve(&mut matrix, rows);
        }
        horner(g, sum, columns, window, |sum, column| {
            (0..rows).for_each(|row| g.add_any_entry(sum, &matrix[row * width + column * size..]));
        });
        g.to_original_curve(sum, &self.isomorphisms);
    }
}

/// Returns the sum of the `chosen` terms, of which there are some. Each lane has a share of it.
pub fn sum(engine: &Engine<'_>, plan: &Plan, terms: Terms<'_>, chosen: &[usize]) -> Wiped {
    let (g, lanes, size) = (engine.group(), engine.model.lanes(), engine.model.point_words());
    let (mut points, zero) =
        (Wiped::zeros(chosen.len().div_ceil(lanes) * size), vec![0; terms.words]);
    for (p, group) in points.chunks_mut(size).zip(chosen.chunks(lanes)) {
        engine.read(terms.points, group, |coordinates| engine.model.import(p, coordinates));
    }
    product::on_fastest(g, &mut points, &mut |g, points| {
        let mut columns = Columns::new(g, plan, points.len() / g.sizes().point);
        for (p, group) in points.chunks(g.sizes().point).zip(chosen.chunks(lanes)) {
            // An idle lane repeats a point, times zero.
            let scalar = |lane| group.get(lane).map_or(&zero[..], |&index| terms.scalar(index));
            columns.push(p, &Vec::from_iter((0..lanes).map(scalar)));
        }
        g.identity(points);
        match g.kind() {
            Kind::Weierstrass(g) => columns.affine(g, points),
            _ => columns.horner(points),
        }
    });
    Wiped::from_words(&points[..size])
}
