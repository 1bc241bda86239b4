//! y^2 = x^3 + b over F_p with a small b, by the complete formulas in homogeneous coordinates
//! (Renes, Costello, Batina 2016, algorithms 7 and 9). Each takes two rounds.
//!
//! A factor that all coordinates share does no harm, so they can come in the form of the scalar
//! field. The table stays projective, and the idle lanes of a doubling apply a digit's unit.

use bytemuck::cast_slice_mut;
use endomul_arith::lanes::{Madd52, Row, Rows};
use endomul_arith::{Mask, entered, limbs, scratch};
use endomul_data::{CurveData, Factor, FieldData, Map, Model, Term};
use endomul_law::EisensteinLoop;

/// The largest b. No sum below exceeds 24 b products, which keeps it under the bias.
const MAX_B: u64 = 20;

/// Such a curve. A point is the factors (X, Y, Z), and to be added it also needs X + Z.
pub struct Projective<V: Madd52, const L: usize, const FOLD: bool> {
    f: Rows<V, L, FOLD>,
    /// The integers that a doubling and an addition multiply by.
    small: [[u64; 8]; 3],
}

/// The bytes that put the unit of an Eisenstein digit into lanes 4 to 6, and zeros elsewhere, from a
/// row like (1, beta, beta^2, 1, -1, 1, 0, 0).
#[inline(always)]
fn unit(digit: u64) -> u64 {
    0x0705_0300_0707_0707u64.wrapping_add((digit & 3) << 32 | (digit & 4) << 38)
}

impl<V: Madd52, const L: usize, const FOLD: bool> Projective<V, L, FOLD> {
    /// Returns the curve, or `None` if it has another shape.
    pub fn new(data: &'static CurveData, v: V) -> Option<Self> {
        let (FieldData::PrimeField(prime), Model::Weierstrass { a: Factor::Plus(0), b }) =
            (&data.field, &data.model)
        else {
            return None;
        };
        let (f, mut plain) = (Rows::new(prime, v)?, [0; L]);
        let (mut theirs, mut gap) = (f.zero(), f.zero());
        f.set(&mut theirs, 0, b, 0);
        f.set(&mut gap, 0, &[1], f.gap());
        f.get(&f.mul(&theirs, &gap), 0, &mut plain[..f.words()]);
        let is_small = limbs::bit_length_vartime(&plain) < 64 && plain[0] <= MAX_B;
        let b = is_small.then_some(plain[0])?;
        let small = [
            [9 * b, 3 * b, 24 * b, 2, 8, 1, 3 * b, 0],
            [2, 3 * b, 1, 1, 1, 1, 0, 0],
            [0, 3 * b, 0, 0, 0, 0, 0, 0],
        ];
        Some(Self { f, small })
    }

    /// Takes the products (YY, ZZ, XY, YZ, X2, Y2, Z2, 0) to the factors
    /// (9b ZZ - YY, 3b ZZ + YY, 24b ZZ, 2 XY, 8 YZ, X2 + Z2, 3b Z2).
    #[inline(always)]
    fn between_rounds(&self, t: &Row<V, L>) -> Row<V, L> {
        let f = &self.f;
        let scaled = f.times(&f.spread(t, [1, 1, 1, 2, 3, 4, 6, 7]), &self.small[0]);
        f.factor(&f.add(&scaled, &f.signed(t, [8, 0, 7, 7, 7, 6, 7, 7])))
    }

    /// Doubles `p`. Returns `entry` times `unit`, both in lanes 4 to 6, as [`Self::add`] takes it.
    #[inline(always)]
    fn double(&self, p: &mut Row<V, L>, entry: &Row<V, L>, unit: &Row<V, L>) -> [Row<V, L>; 2] {
        let f = &self.f;
        let t = f.mul_uncarried(
            &f.pick(p, entry, [1, 2, 0, 1, 12, 13, 14, 15]),
            &f.pick(p, unit, [1, 2, 1, 2, 12, 13, 14, 15]),
        );
        let (u, t) = (self.between_rounds(&t), f.carried(&t));
        // The double is (-r0 : r2 - r1 : r3), and r7 is zero.
        let r = &f.mul_uncarried(
            &f.pick(&u, &t, [0, 0, 8, 8, 15, 15, 15, 15]),
            &f.spread(&u, [3, 1, 2, 4, 4, 5, 6, 7]),
        );
        let plus = f.spread(r, [7, 2, 3, 3, 7, 7, 7, 7]);
        *p = f.factor(&f.sub(&plus, &f.spread(r, [0, 1, 7, 0, 7, 7, 7, 7])));
        [t, u]
    }

    /// Returns the sums (X, Y, Z) of `p` plus the point in the two rows of `between_rounds`.
    #[inline(always)]
    fn add(&self, p: &Row<V, L>, [t, u]: &[Row<V, L>; 2]) -> Row<V, L> {
        let f = &self.f;
        // (X X2, Y Y2, 3b Z Z2, (X + Z)(X2 + Z2), X Y2, Y X2, Y Z2, Z Y2)
        let t = &f.mul_uncarried(
            &f.spread(p, [0, 1, 2, 3, 0, 1, 1, 2]),
            &f.pick(t, u, [4, 5, 14, 13, 5, 4, 6, 5]),
        );
        // (3 X X2, 3b (X Z2 + Z X2), X Y2 + Y X2, Y Z2 + Z Y2, Y Y2 - 3b Z Z2, Y Y2 + 3b Z Z2)
        let plus = f.times(&f.spread(t, [0, 3, 4, 6, 1, 1, 0, 0]), &self.small[1]);
        let minus = f.times(&f.spread(t, [0; 8]), &self.small[2]);
        let u = &f.factor(&f.add(&f.sub(&plus, &minus), &f.signed(t, [0, 10, 5, 7, 10, 2, 0, 0])));
        // The sum is (r0 - r3 : r1 + r4 : r2 + r5).
        let r = &f.mul_uncarried(
            &f.spread(u, [2, 5, 3, 3, 0, 0, 0, 0]),
            &f.spread(u, [4, 4, 5, 1, 1, 2, 0, 0]),
        );
        f.add(r, &f.signed(r, [11, 4, 5, 0, 0, 0, 0, 0]))
    }

    /// Returns the factors (1, beta, beta^2, 1, -1, 1, 0, 0).
    fn units(&self, phi: &Map) -> Row<V, L> {
        let Map::Scaling { x: Factor::Full(beta) | Factor::Base(beta), .. } = phi else {
            unreachable!("the map of order 3 scales x by a long number")
        };
        let (f, mut row) = (&self.f, self.f.zero());
        f.set(&mut row, 0, f.one_and_scale()[0], 0);
        f.set(&mut row, 1, beta, 0);
        entered!(f, {
            let most = f.signed(&row, [0, 1, 8, 0, 8, 0, 7, 7]);
            let all = f.factor(&f.sub(&most, &f.spread(&row, [7, 7, 1, 7, 7, 7, 7, 7])));
            f.spread(&all, [0, 1, 2, 3, 4, 5, 8, 8])
        })
    }

    /// Fills each half of each row with a point: the identity, `p`, and then one for each step.
    /// Since `p` has Z = 1, its Jacobian coordinates are homogeneous too.
    fn fill(&self, table: &mut [Row<V, L>], p: &[u64], units: &Row<V, L>, steps: &[u8]) {
        let (f, mut first) = (&self.f, self.f.zero());
        p.chunks(f.words()).enumerate().for_each(|(lane, words)| f.set(&mut first, lane, words, 0));
        f.set(&mut table[0], 1, &[1], 0);
        entered!(f, {
            let images = f.mul(&f.spread(&first, [0, 0, 0, 1, 1, 2, 8, 8]), units);
            let mut sum = first;
            for i in 1..2 + steps.len() {
                let z = f.spread(&sum, [8, 8, 8, 2, 8, 8, 8, 8]);
                let point = f.factor(&f.add(&f.spread(&sum, [0, 1, 2, 0, 0, 0, 0, 0]), &z));
                table[i / 2] = match i % 2 {
                    0 => point,
                    _ => f.pick(&table[i / 2], &point, [0, 1, 2, 3, 8, 9, 10, 11]),
                };
                if let Some(&step) = steps.get(i - 1) {
                    let image = f.pick_secret(&images, unit(step.into()));
                    sum = self.add(&point, &[image, self.between_rounds(&image)]);
                }
            }
        });
    }

    /// Returns the point of a digit's orbit in lanes 4 to 6. It reads the whole table.
    #[inline(always)]
    fn lookup(&self, table: &[Row<V, L>], digit: u64) -> Row<V, L> {
        let (f, mut found) = (&self.f, table[0]);
        for (i, row) in (1..).zip(&table[1..]) {
            found = f.select(Mask::zero(i ^ (digit >> 4 & 7)), row, &found);
        }
        f.pick_secret(
            &found,
            0x0002_0100_0000_0000 | Mask::odd(digit >> 3).word() & 0x0404_0404 << 32,
        )
    }

    /// Writes the Jacobian point (X Z, Y Z^2, Z), with one factor of each in the scalar form.
    fn store(&self, point: &Row<V, L>, p: &mut [u64]) {
        let (f, mut scale) = (&self.f, self.f.zero());
        f.set(&mut scale, 0, &[1], f.scale());
        let row = entered!(f, {
            // (Z, Y, ZZ)
            let t = &f.mul(
                &f.spread(point, [2, 1, 2, 8, 8, 8, 8, 8]),
                &f.pick(&scale, point, [0, 0, 10, 7, 7, 7, 7, 7]),
            );
            let xy = f.mul(t, &f.pick(point, t, [0, 10, 0, 0, 0, 0, 0, 0]));
            f.pick(&xy, t, [0, 1, 8, 3, 4, 5, 6, 7])
        });
        p.chunks_mut(f.words()).enumerate().for_each(|(lane, words)| f.get(&row, lane, words));
    }
}

impl<V: Madd52, const L: usize, const FOLD: bool> EisensteinLoop for Projective<V, L, FOLD> {
    fn multiply(&self, p: &mut [u64], terms: &[Term], steps: &[u8], digits: &[u64]) {
        let [phi] = terms else { unreachable!("over F_p a split has one pair of parts") };
        let (f, units) = (&self.f, &self.units(&phi.map));
        scratch([(2 + steps.len()).div_ceil(2) * 8 * L], |[table]| {
            let table: &mut [Row<V, L>] = cast_slice_mut(table);
            self.fill(table, p, units, steps);
            let sum = entered!(f, {
                // The sum starts as the identity, and one doubling of that prepares the first entry.
                let (mut sum, mut doublings) = (table[0], 1);
                for &digit in digits.iter().rev() {
                    let (entry, unit) =
                        (self.lookup(table, digit), f.pick_secret(units, unit(digit)));
                    let addend = loop {
                        let addend = self.double(&mut sum, &entry, &unit);
                        doublings -= 1;
                        if doublings == 0 {
                            break addend;
                        }
                    };
                    (sum, doublings) = (f.factor(&self.add(&sum, &addend)), 3);
                }
                sum
            });
            self.store(&sum, p);
        });
    }
}
