//! The integers modulo r as a law, on which the real loops show what they do.

use std::sync::Mutex;

use endomul_arith::{LaneMask, Mask};
use endomul_data::{Decomposition, Map};
use endomul_law::{BinaryLaw, Kind, Law, Sizes};

/// What the loops have asked of [`Logarithms`].
#[derive(Default)]
pub struct Census {
    /// Doublings.
    pub doublings: u64,
    /// Additions of two points.
    pub sums: u64,
    /// Additions of an entry.
    pub entries_added: u64,
    /// Endomorphisms.
    pub maps: u64,
    /// How often a complete addition met equal operands, opposite ones, and the identity.
    pub exceptions: [u64; 3],
    /// How often an incomplete operation met one of those, where a real one would be wrong.
    pub missed: u64,
}

/// A group in which a point is its own logarithm, in one word.
pub struct Logarithms<'a> {
    r: u64,
    split: Option<&'a Decomposition>,
    census: Mutex<Census>,
}

impl<'a> Logarithms<'a> {
    /// Returns the integers modulo `r` < 2^63, whose maps multiply by the eigenvalues of `split`.
    pub fn new(r: u64, split: Option<&'a Decomposition>) -> Self {
        Self { r, split, census: Mutex::default() }
    }

    /// Returns the counts, and starts again from zero.
    pub fn take(&self) -> Census {
        core::mem::take(&mut self.census())
    }

    fn census(&self) -> std::sync::MutexGuard<'_, Census> {
        self.census.lock().expect("counting does not panic")
    }

    fn times(&self, p: &mut [u64], factor: u64) {
        p[0] = (u128::from(p[0]) * u128::from(factor) % u128::from(self.r)) as u64;
    }

    fn sum(&self, p: &mut [u64], q: u64, complete: bool) {
        let (met, mut census) =
            ([p[0] == q && q != 0, p[0] + q == self.r, p[0].min(q) == 0], self.census());
        for (case, met) in met.into_iter().enumerate() {
            *if complete { &mut census.exceptions[case] } else { &mut census.missed } +=
                u64::from(met);
        }
        p[0] = (p[0] + q) % self.r;
    }
}

impl Law for Logarithms<'_> {
    fn sizes(&self) -> Sizes {
        Sizes { point: 1, entry: 1, isomorphism: 0 }
    }

    fn kind(&self) -> Kind<'_> {
        Kind::Binary(self)
    }

    fn identity(&self, p: &mut [u64]) {
        p[0] = 0;
    }

    fn is_identity(&self, p: &[u64]) -> LaneMask {
        Mask::zero(p[0]).into()
    }

    fn neg(&self, p: &mut [u64]) {
        self.times(p, self.r - 1);
    }

    fn double(&self, p: &mut [u64], count: usize) {
        self.census().doublings += count as u64;
        (0..count).for_each(|_| self.times(p, 2));
    }

    fn add(&self, p: &mut [u64], q: &[u64]) {
        self.census().sums += 1;
        self.sum(p, q[0], false);
    }

    fn add_complete(&self, p: &mut [u64], q: &[u64]) {
        self.census().sums += 1;
        self.sum(p, q[0], true);
    }

    /// A map is that of a term of the point itself, or else a power of the Frobenius map.
    fn map(&self, map: &Map, p: &mut [u64]) -> LaneMask {
        let Decomposition { terms, eigenvalues, .. } = self.split.expect("only a split has maps");
        self.census().maps += 1;
        if let (Map::Squarings(count), Map::Squarings(once)) = (map, terms[0].map) {
            (0..count / once).for_each(|_| self.times(p, eigenvalues[1][0]));
        } else if let Some(i) = terms.iter().position(|term| term.map == *map) {
            // The factor is the term's eigenvalue over that of its source, by Fermat's theorem.
            let (mut power, mut exponent) = ([eigenvalues[terms[i].from][0]], self.r - 2);
            self.times(p, eigenvalues[i + 1][0]);
            while exponent > 0 {
                let factor = power[0];
                self.times(p, if exponent & 1 == 1 { factor } else { 1 });
                self.times(&mut power, factor);
                exponent >>= 1;
            }
        }
        LaneMask::NO
    }

    fn load(&self, p: &mut [u64], entry: &[u64]) {
        p[0] = entry[0];
    }

    fn add_entry(&self, p: &mut [u64], entry: &[u64]) {
        self.census().entries_added += 1;
        self.sum(p, entry[0], false);
    }

    fn add_entry_complete(&self, p: &mut [u64], entry: &[u64]) {
        self.census().entries_added += 1;
        self.sum(p, entry[0], true);
    }

    fn neg_entry(&self, negative: &mut [u64], entry: &[u64]) {
        self.lookup(negative, entry, 0x80);
    }

    fn lookup(&self, entry: &mut [u64], table: &[u64], digit: u64) {
        entry[0] = table[digit as usize & 127];
        self.times(entry, if digit & 0x80 == 0 { 1 } else { self.r - 1 });
    }

    fn to_entries(&self, points: &[u64], entries: &mut [u64], _: &mut [u64]) -> bool {
        self.census().missed += u64::from(points.contains(&0));
        entries.copy_from_slice(points);
        true
    }
}

impl BinaryLaw for Logarithms<'_> {
    fn next_power(&self, addend: &mut [u64], power: &mut [u64], count: usize, negate: LaneMask) {
        self.map(&Map::Squarings(count as u32), power);
        self.lookup(addend, power, negate.word() & 0x80);
    }

    fn exchange(&self, points: &mut [u64], p: &mut [u64], put: u64, get: u64) {
        points[usize::from(put as u8)] = p[0];
        p[0] = points[usize::from(get as u8)];
    }

    fn halves_vartime(&self, _: &[u64], _: u32) -> LaneMask {
        Mask::odd(self.r).into()
    }
}
