//! What the loops need from a group.

use bytemuck::Pod;
use endomul_arith::Mask;
use endomul_data::Map;

use crate::mul::tables;

/// A group with endomorphisms, in the two forms that a loop uses: an accumulator and table entries.
///
/// An *incomplete* operation may be wrong when an operand is the identity, or when the two are
/// equal or opposite. Each caller says why it cannot meet those cases. Unless it says otherwise,
/// an operation needs its operands in the subgroup.
///
/// A genus 2 [`Jacobian`](crate::models::jacobian::Jacobian) has more exceptional cases, and marks
/// the result of any of them as failed, even in a complete operation.
pub trait Group: Sized {
    /// A projective point.
    type Point: Copy;
    /// A point other than the identity, in the form that is cheapest to add.
    type Entry: Pod;
    /// What a set of entries shares. They may lie on an isomorphic curve, which saves an
    /// inversion; so do sums of them, until [`Group::leave`] brings them back.
    type Frame: Copy;

    /// The identity.
    fn identity(&self) -> Self::Point;
    /// Whether `p` is the identity.
    fn is_identity(&self, p: &Self::Point) -> Mask;
    /// Returns `-p`.
    fn neg(&self, p: &Self::Point) -> Self::Point;
    /// Doubles any point of the curve `count` times.
    fn double(&self, p: &mut Self::Point, count: usize);
    /// Returns `p + q`. Incomplete.
    fn add(&self, p: &Self::Point, q: &Self::Point) -> Self::Point;
    /// Returns `p + q`, in every case.
    fn add_complete(&self, p: &Self::Point, q: &Self::Point) -> Self::Point;

    /// Replaces two copies of a point p by `p + q` and `p - q`. Incomplete.
    fn add_and_sub(&self, [sum, difference]: [&mut Self::Point; 2], q: &Self::Point) {
        (*sum, *difference) = (self.add(sum, q), self.add(difference, &self.neg(q)));
    }

    /// Returns `p + q`, in every case and for any points of the curve.
    fn add_vartime(&self, p: &Self::Point, q: &Self::Point) -> Self::Point {
        self.add_complete(p, q)
    }

    /// Adds `entry` to `p`. Incomplete.
    fn add_entry(&self, p: &mut Self::Point, entry: &Self::Entry);

    /// Adds `entry` to `p`, in every case.
    fn add_entry_complete(&self, p: &mut Self::Point, entry: &Self::Entry) {
        *p = self.add_complete(p, &self.load(entry));
    }

    /// Doubles `p` `count` times, at least once, and adds `entry`. The steps may merge into ones
    /// with other exceptional cases, so `p` must be random.
    #[inline(always)]
    fn double_and_add_entry(&self, p: &mut Self::Point, count: usize, entry: &Self::Entry) {
        self.double(p, count);
        self.add_entry(p, entry);
    }

    /// Returns `entry` as an accumulator.
    fn load(&self, entry: &Self::Entry) -> Self::Point;
    /// Returns `-entry`.
    fn neg_entry(&self, entry: &Self::Entry) -> Self::Entry;
    /// Returns `table[index]`, negated where `negate` is true, and reads the whole table.
    fn lookup(&self, table: &[Self::Entry], index: impl Into<u64>, negate: Mask) -> Self::Entry;
    /// Writes `points`, none of which is the identity, as as many entries.
    fn to_entries(&self, points: &[Self::Point], entries: &mut [Self::Entry]) -> Self::Frame;
    /// Brings a sum of entries back to the curve.
    fn leave(&self, p: &Self::Point, frame: &Self::Frame) -> Self::Point;

    /// Fills `entries` with P, 3P, 5P, ..., equally many for each P of `bases`.
    fn odd_multiples(&self, bases: &[Self::Point], entries: &mut [Self::Entry]) -> Self::Frame {
        tables::odd_multiples(self, bases, entries)
    }

    /// Fills `entries` with a table for each `joint` of `bases`, as [`tables::Tables::fill`] says.
    fn joint_sums(
        &self,
        bases: &[Self::Point],
        joint: usize,
        multiples: usize,
        entries: &mut [Self::Entry],
    ) -> Self::Frame {
        tables::joint_sums(self, bases, joint, multiples, entries)
    }

    /// Returns the image of a point of the curve other than the identity, and whether `p` is a
    /// pole of the formula, which no point of the subgroup is.
    fn map(&self, map: &Map, p: &Self::Point) -> (Self::Point, Mask);

    /// Whether [`Group::map_entry`] takes this map.
    fn maps_entries(&self, _map: &Map) -> bool {
        false
    }

    /// Returns the image of `entry`, in the same frame, for a map that `maps_entries` accepts.
    fn map_entry(&self, _map: &Map, _entry: &Self::Entry) -> Self::Entry {
        unreachable!("this group maps no entries")
    }
}
