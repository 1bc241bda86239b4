//! Hashing to a curve by RFC 9380, from a message's uniform bytes on. The bytes are secret.
//!
//! The maps work on [columns](crate::columns) of field elements, so they too are compiled only once.

mod maps;

use alloc::vec::Vec;

use endomul_arith::taint::declassify;
use endomul_arith::{Wiped, limbs};
use endomul_data::{Clearing, Signed, Suite};
use endomul_law::{Kind, Law};

use crate::Engine;
use crate::columns::{Column, Field};
use crate::engine::List;
use crate::mul::frobenius::binary;
use crate::mul::unreduced;

/// The messages that share their inversions. The columns of more would leave the cache.
const CHUNK: usize = 128;

/// Fills a buffer with the uniform bytes of the message that has this index.
type Expand<'a> = &'a dyn Fn(usize, &mut [u8]);

impl Engine<'_> {
    /// Sets each chosen point of `list` to the hash of its message, which is the sum of `count`
    /// mapped points with the cofactor cleared.
    pub fn hash(
        &self,
        (suite, count): (&Suite, usize),
        expand: Expand<'_>,
        list: &mut List<'_>,
        chosen: &[usize],
    ) {
        let (g, lanes, size) = (self.group(), self.model.lanes(), self.model.point_words());
        let field = self.model.prime_field().map(|base| Field::new(base, lanes, &self.data.field));
        for chunk in chosen.chunks(CHUNK) {
            let mut points = match &field {
                Some(f) => self.mapped(suite, hash_to_field(f, (suite, count), expand, chunk)),
                None => self.mapped_in_binary_field(count, expand, chunk),
            };
            points.chunks_mut(size).for_each(|p| g.double(p, suite.clearing.doublings));
            let (sums, others) = points.split_at_mut(chunk.len().div_ceil(lanes) * size);
            for (p, q) in sums.chunks_mut(size).zip(others.chunks(size)) {
                g.add_complete(p, q);
            }
            clear_cofactor(g, &suite.clearing, sums);
            self.export(sums, list, chunk);
        }
        // Whether a hash is the identity is public: only one message in r has that hash.
        for &index in chosen {
            let mut len = list.padded(index).1;
            declassify(&mut len);
            list.set_len(index, len);
        }
    }

    /// The first point of each message, then the second of each. Half an element of F_2^127(u) is 16
    /// little-endian bytes without their top bit.
    fn mapped_in_binary_field(
        &self,
        count: usize,
        expand: Expand<'_>,
        messages: &[usize],
    ) -> Wiped {
        let (g, lanes, size) = (binary(self.group()), self.model.lanes(), self.model.point_words());
        let groups = messages.chunks(lanes);
        let stride = groups.len() * size;
        let [mut points, mut uniform, mut elements] =
            [stride, 4, 4 * lanes].map(|words| Wiped::zeros(count * words));
        for (number, group) in groups.enumerate() {
            for (lane, &message) in group.iter().enumerate() {
                expand(message, bytemuck::cast_slice_mut(&mut uniform));
                for (half, words) in elements.chunks_mut(2 * lanes).zip(uniform.chunks(2)) {
                    half[2 * lane] = u64::from_le(words[0]);
                    half[2 * lane + 1] = u64::from_le(words[1]) & u64::MAX >> 1;
                }
            }
            for (element, points) in elements.chunks_mut(4 * lanes).zip(points.chunks_mut(stride)) {
                g.map_to_curve(&mut points[number * size..], element);
            }
        }
        points
    }

    /// The points of the curve that the elements `u` map to.
    fn mapped(&self, suite: &Suite, u: Column<'_>) -> Wiped {
        let (f, kind, size) = (u.field(), self.group().kind(), self.model.point_words());
        let (mut pair, poles) = maps::map(suite, u);
        if let (Kind::Edwards, Some(poles)) = (kind, &poles) {
            // A pole has left zeros, and stands for the identity (0, 1).
            let [y, x] = pair;
            pair = [x, y.or_if(poles, &f.one())];
        }
        let (parts, words) =
            (Vec::from_iter(pair.iter().flat_map(Column::export)), f.plain_words());
        let [mut points, mut coordinates] =
            [parts[0].len() / words * size, parts.len() * words].map(Wiped::zeros);
        for (i, p) in points.chunks_mut(size).enumerate() {
            for (integers, part) in coordinates.chunks_mut(words).zip(&parts) {
                integers.copy_from_slice(&part[i * words..][..words]);
            }
            self.model.import(p, &coordinates);
            if let (Kind::Weierstrass(g), Some(poles)) = (kind, &poles) {
                g.clear_if(p, poles.get(i));
            }
        }
        points
    }
}

/// The first element of each message, then the second of each. Idle lanes get zero.
fn hash_to_field<'a>(
    f: &'a Field<'a>,
    (suite, count): (&Suite, usize),
    expand: Expand<'_>,
    messages: &[usize],
) -> Column<'a> {
    let (n, width, degree) = (f.prime.p.len(), f.prime.bits as usize - 1, f.degree());
    let (digits, padded) =
        ((8 * suite.bytes).div_ceil(width), messages.len().next_multiple_of(f.lanes));
    let (column, length) = (count * padded * n, count * degree * suite.bytes);
    let [mut all, mut uniform, mut integer] =
        [degree * digits * column, length.div_ceil(8), suite.bytes.div_ceil(8)].map(Wiped::zeros);
    let uniform = &mut bytemuck::cast_slice_mut(&mut uniform)[..length];
    for (place, &message) in messages.iter().enumerate() {
        expand(message, uniform);
        for (i, bytes) in uniform.chunks(suite.bytes).enumerate() {
            let (top, whole) = bytes.as_rchunks();
            integer[whole.len()..]
                .fill(top.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
            integer
                .iter_mut()
                .zip(whole.iter().rev())
                .for_each(|(to, &from)| *to = u64::from_be_bytes(from));
            let at = i % degree * digits * column + (i / degree * padded + place) * n;
            for digit in 0..digits {
                let words = &mut all[at + digit * column..][..=width / 64];
                for (j, word) in words.iter_mut().enumerate() {
                    *word = limbs::bits_from(&integer, digit * width + 64 * j);
                }
                words[width / 64] &= (1 << (width % 64)) - 1;
            }
        }
    }
    let radix = f.constant(suite.radix);
    let parts = all.chunks(digits * column).map(|part| {
        let digits = part.chunks(column).rev().map(|digit| f.import(digit));
        digits.reduce(|sum, digit| sum * &radix + &digit).expect("there is a digit")
    });
    parts.reduce(Column::join).expect("there is a c0")
}

/// Applies h_eff to secret `points`, by Horner's rule in the seed.
fn clear_cofactor(g: &dyn Law, clearing: &Clearing, points: &mut [u64]) {
    let (size, seed) = (g.sizes().point, [Signed { negative: false, magnitude: clearing.seed }]);
    let law: (_, unreduced::Addition) = (g, |g, p, q| g.add_complete(p, q));
    let [mut images, mut other] = [clearing.rows[0].len() * size, size].map(Wiped::zeros);
    for p in points.chunks_mut(size) {
        images[..size].copy_from_slice(p);
        for at in (size..images.len()).step_by(size) {
            images.copy_within(at - size..at, at);
            g.map(clearing.psi.as_ref().expect("several multiples have a map"), &mut images[at..]);
        }
        unreduced::sum(law, &images, clearing.rows[0], 0, None, p);
        for row in &clearing.rows[1..] {
            unreduced::sum(law, p, &seed, 0, None, &mut other);
            unreduced::sum(law, &images, row, 0, None, p);
            g.add_complete(p, &other);
        }
    }
}
