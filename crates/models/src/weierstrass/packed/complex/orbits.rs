//! The Eisenstein loop on rows. An orbit is one row of sums, (x, beta x, beta^2 x, y).

use bytemuck::cast_slice_mut;
use endomul_arith::lanes::{Madd52, Row};
use endomul_arith::{Mask, entered, scratch};
use endomul_data::{Factor, Map, Term};
use endomul_law::EisensteinLoop;

use super::{ComplexJacobian, lanes};

/// The orders that conjugate every slot, and that negate the second.
const CONJUGATE: [u64; 8] = [0, 9, 2, 11, 4, 13, 6, 15];
const NEGATE_Y: [u64; 8] = [0, 1, 10, 11, 4, 5, 6, 7];

fn scaling(term: &Term) -> (bool, &Factor, &Factor) {
    let Map::Scaling { conjugate, x, y } = &term.map else {
        unreachable!("only scalings map entries")
    };
    (*conjugate, x, y)
}

impl<V: Madd52, const L: usize> ComplexJacobian<V, L> {
    /// Returns integers of the scalar field, one after another, from the lane `first` on.
    #[inline(never)]
    fn read(&self, first: usize, integers: &[u64]) -> Row<V, L> {
        let mut row = self.f.zero();
        for (lane, integer) in (first..).zip(integers.chunks(self.f.words())) {
            self.f.set(&mut row, lane, integer, 0);
        }
        row
    }

    /// Returns the point `p`, and (beta, the factors of x and y in psi, 1), as products.
    fn import(&self, p: &[u64], terms: &[Term]) -> [Row<V, L>; 2] {
        let (f, [one, scale], unit) = (&self.f, self.f.one_and_scale(), &Factor::Plus(1));
        let (_, x, y) = terms.get(1).map_or((false, unit, unit), scaling);
        let mut gaps = f.zero();
        f.set(&mut gaps, 0, &[1], 3 * f.gap());
        entered!(f, {
            let mut constants = f.zero();
            for (slot, factor) in [scaling(&terms[0]).1, x, y, unit].into_iter().enumerate() {
                let (words, times, negative) = match *factor {
                    Factor::Plus(times) => (one, times, false),
                    Factor::Minus(times) => (one, times, true),
                    Factor::Base(words) | Factor::Full(words) => (words, 1, false),
                };
                let row = &f.times(&self.read(2 * slot, words), &[times.into(); 8]);
                constants = if negative { f.sub(&constants, row) } else { f.add(&constants, row) };
            }
            // A product by R 2^`gap` changes the scalar field's form into that of rows.
            let change = &f.spread(&f.mul(&self.read(0, scale), &gaps), [0; 8]);
            [f.mul(&self.read(0, p), change), f.mul(&f.factor(&constants), change)]
        })
    }

    /// Completes an orbit from (x, beta x, 0) and (y), since 1 + beta + beta^2 = 0.
    #[inline(always)]
    fn orbit(&self, xs: &Row<V, L>, y: &Row<V, L>) -> Row<V, L> {
        let f = &self.f;
        let both = f.add(&f.spread(xs, lanes([2, 2, 0, 2])), &f.spread(xs, lanes([2, 2, 1, 2])));
        f.sub(&self.slots(xs, y, [0, 1, 2, 4]), &both)
    }

    /// Sets each of `table` to (X, Y, the growth of Z) of one point, and returns the last point.
    #[inline(always)]
    fn chain(
        &self,
        table: &mut [Row<V, L>],
        [p, constants]: &[Row<V, L>; 2],
        steps: &[u8],
    ) -> Row<V, L> {
        let (f, mut point, mut step, mut last) = (&self.f, *p, *p, 0);
        table[0] = *p;
        for (row, &next) in table[1..].iter_mut().zip(steps) {
            let turns = u64::from(3 + (next & 3) - (last & 3)) % 3;
            if turns != 0 {
                let beta_x = &self.products(&f.factor(&step), constants, [0, 4, 0, 4]);
                let xs = &self.orbit(&self.slots(&step, beta_x, [0, 4, 6, 6]), beta_x);
                step = self.slots(xs, &step, [turns, 5, 6, 7]);
            }
            if (next ^ last) & 4 != 0 {
                step = f.signed(&step, NEGATE_Y);
            }
            ([point, step], last) = (self.add_same_z(&step, &point), next);
            *row = self.slots(&point, &step, [0, 1, 6, 3]);
        }
        point
    }

    /// Turns a chain into orbits with one Z, and returns that Z. It is the last point's times its
    /// conjugate, so it lies in F_p, and psi keeps it.
    #[inline(always)]
    fn unwind(
        &self,
        table: &mut [Row<V, L>],
        last: &Row<V, L>,
        constants: &Row<V, L>,
    ) -> Row<V, L> {
        let f = &self.f;
        // The third slot holds the c that the next point is scaled by.
        let mut scales = f.signed(last, CONJUGATE);
        for row in table.iter_mut().rev() {
            // (c, H, X, Y), then (cc, HH, c H), then (x, ccc), and then (y, beta x).
            let (parts, factors) = (&self.slots(&scales, row, [2, 6, 4, 5]), &mut f.zero());
            [*factors, scales] = self.squares(parts, [0, 1]);
            let t = &self.products(&f.factor(&scales), factors, [0, 6, 0, 4]);
            let rest = &f.factor(&self.slots(t, parts, [0, 1, 7, 2]));
            let u = &self.products(rest, constants, [1, 2, 0, 4]);
            *row = self.orbit(&self.slots(t, u, [0, 5, 2, 2]), u);
        }
        f.spread(&scales, [4; 8])
    }

    #[inline(always)]
    fn psi(&self, orbit: &Row<V, L>, conjugate: bool, constants: &Row<V, L>) -> Row<V, L> {
        let f = &self.f;
        let orbit = &f.factor(&if conjugate { f.signed(orbit, CONJUGATE) } else { *orbit });
        let xs = &self.products(orbit, constants, [0, 5, 1, 5]);
        self.orbit(xs, &self.products(orbit, constants, [3, 6, 3, 6]))
    }

    /// Returns the point (x, y, 1) of a digit other than zero. It reads the whole table.
    #[inline(always)]
    fn lookup(&self, table: &[Row<V, L>], digit: u64, constants: &Row<V, L>) -> Row<V, L> {
        let (f, mut found) = (&self.f, table[0]);
        for (number, row) in (2..).zip(&table[1..]) {
            found = f.select(Mask::zero(number ^ (digit >> 3 & 15)), row, &found);
        }
        let order = (digit & 3).wrapping_mul(0x0202).wrapping_add(0x0706_0100);
        let point = &self.slots(&f.pick_secret(&found, order), constants, [0, 1, 7, 7]);
        f.select(Mask::odd(digit >> 2), &f.signed(point, NEGATE_Y), point)
    }

    /// Writes a point of the curve that the shared `z` leads to, on the original one.
    fn export(&self, point: &Row<V, L>, z: &Row<V, L>, p: &mut [u64]) {
        let (f, mut scale) = (&self.f, self.f.zero());
        (0..6).for_each(|lane| f.set(&mut scale, lane, &[1], f.scale()));
        let row = entered!(f, {
            let z = &f.mul(&f.factor(z), &scale);
            f.mul(&f.factor(point), &self.slots(&scale, z, [0, 1, 4, 3]))
        });
        p.chunks_mut(f.words()).enumerate().for_each(|(lane, words)| f.get(&row, lane, words));
    }
}

impl<V: Madd52, const L: usize> EisensteinLoop for ComplexJacobian<V, L> {
    /// Its additions are those of the plain loop, so it too need only care for a zero digit and for
    /// a sum that is still empty.
    fn multiply(&self, p: &mut [u64], terms: &[Term], steps: &[u8], digits: &[u64]) {
        let (f, pairs, size) = (&self.f, terms.len().div_ceil(2), 1 + steps.len());
        let imported @ [_, constants] = &self.import(p, terms);
        scratch([pairs * size * 8 * L], |[tables]| {
            let tables: &mut [Row<V, L>] = cast_slice_mut(tables);
            let (first, second) = tables.split_at_mut(size);
            let last = &entered!(f, self.chain(first, imported, steps));
            let z = &entered!(f, self.unwind(first, last, constants));
            for (image, orbit) in second.iter_mut().zip(&*first) {
                *image = entered!(f, self.psi(orbit, scaling(&terms[1]).0, constants));
            }
            let (mut sum, mut empty) = (f.zero(), Mask::YES);
            for (step, column) in digits.rchunks(pairs).enumerate() {
                if step > 0 {
                    entered!(
                        f,
                        for _ in 0..3 {
                            sum = self.double(&sum);
                        }
                    );
                }
                for (table, &digit) in tables.chunks(size).zip(column) {
                    let zero = Mask::zero(digit >> 3 & 15);
                    entered!(f, {
                        let entry = &self.lookup(table, digit, constants);
                        sum = f.select(zero, &sum, &f.select(empty, entry, &self.add(&sum, entry)));
                    });
                    empty = empty & zero;
                }
            }
            // An empty sum still has Z = 0.
            self.export(&sum, z, p);
        });
    }
}
