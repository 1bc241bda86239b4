//! What the loops need from a group.

use endomul_arith::LaneMask;
use endomul_arith::lanes::Transposer;
use endomul_data::Map;

/// The words of the values that a [`Law`] works on.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// A projective point.
    pub point: usize,
    /// A table entry: a point other than the identity, in the form that is cheapest to add.
    pub entry: usize,
    /// An isomorphism to the curve that a table's entries lie on. Leaving them there saves an
    /// inversion. Sums of them lie there too, until [`Law::to_original_curve`] brings them back.
    pub isomorphism: usize,
}

/// The model of a [`Law`], with the operations that only this model has.
#[derive(Clone, Copy)]
pub enum Kind<'a> {
    /// A short Weierstrass curve.
    Weierstrass(&'a dyn WeierstrassLaw),
    /// A twisted Edwards curve, where each addition first turns one operand into an entry.
    Edwards,
    /// A curve over a binary field.
    Binary(&'a dyn BinaryLaw),
    /// A whole genus 2 Jacobian. Its operations are complete, and take variable time.
    Jacobian {
        /// The constant-time law on its divisors of degree 2, whose points have the same form.
        fast: &'a dyn Law,
    },
    /// That constant-time law. No operation of it is complete, whatever its name. But a result is
    /// either right or *failed*, and all that comes from a failed one has failed too. It has no
    /// identity, so [`Law::identity`] and [`Law::is_identity`] stand for a failure.
    FastJacobian,
}

/// The operations of a group with endomorphisms.
///
/// An *incomplete* operation may be wrong when an operand is the identity, or when the two are
/// equal or opposite. Each caller says why it cannot meet those cases. The provided bodies suit a
/// law whose ordinary additions are already complete. Unless it says otherwise, an operation needs
/// its operands in the subgroup.
///
/// A secret `digit` holds one byte for each SIMD lane, repeated to fill the word.
pub trait Law: Sync {
    /// The sizes of its values.
    fn sizes(&self) -> Sizes;

    /// Its model.
    fn kind(&self) -> Kind<'_>;

    /// The way between its values and those of single lanes. Only Weierstrass and Edwards curves have
    /// one in lanes.
    fn transposer(&self) -> Transposer {
        Transposer::COPY
    }

    /// Sets `p` to the identity.
    fn identity(&self, p: &mut [u64]);

    /// Whether `p` is the identity.
    fn is_identity(&self, p: &[u64]) -> LaneMask;

    /// Negates `p`.
    fn neg(&self, p: &mut [u64]);

    /// Doubles any point of the curve `count` times.
    fn double(&self, p: &mut [u64], count: usize);

    /// Adds `q` to `p`. Incomplete.
    fn add(&self, p: &mut [u64], q: &[u64]);

    /// Adds `q` to `p`, in every case.
    fn add_complete(&self, p: &mut [u64], q: &[u64]) {
        self.add(p, q);
    }

    /// Adds `q` to `p`, in every case and for any points of the curve.
    fn add_vartime(&self, p: &mut [u64], q: &[u64]) {
        self.add_complete(p, q);
    }

    /// Replaces two copies of a point p by `p + q` and `p - q`, and returns true, if the model has
    /// a faster way than two additions. Incomplete.
    fn add_and_sub(&self, _sum: &mut [u64], _difference: &mut [u64], _q: &[u64]) -> bool {
        false
    }

    /// Applies `map` to a point of the curve other than the identity. Returns whether `p` was a
    /// pole of the formula, which no point of the subgroup is.
    fn map(&self, map: &Map, p: &mut [u64]) -> LaneMask;

    /// Sets `p` to `entry`.
    fn load(&self, p: &mut [u64], entry: &[u64]);

    /// Adds `entry` to `p`. Incomplete.
    fn add_entry(&self, p: &mut [u64], entry: &[u64]);

    /// Adds `entry` to `p`, in every case.
    fn add_entry_complete(&self, p: &mut [u64], entry: &[u64]) {
        self.add_entry(p, entry);
    }

    /// The same, for public points.
    fn add_entry_vartime(&self, p: &mut [u64], entry: &[u64]) {
        self.add_entry_complete(p, entry);
    }

    /// Doubles `p` `count` times, at least once, and adds `entry`. The steps may merge into ones
    /// with other exceptional cases, so `p` must be random.
    fn double_and_add_entry(&self, p: &mut [u64], count: usize, entry: &[u64]) {
        self.double(p, count);
        self.add_entry(p, entry);
    }

    /// Sets `negative` to `-entry`.
    fn neg_entry(&self, negative: &mut [u64], entry: &[u64]);

    /// Sets `entry` to the one that bits 0 to 6 of `digit` number, negated where bit 7 is set.
    /// It reads the whole table.
    fn lookup(&self, entry: &mut [u64], table: &[u64], digit: u64);

    /// Writes `points`, none of which is the identity, as as many entries. Returns false if one of
    /// them has [failed](Kind::FastJacobian).
    fn to_entries(&self, points: &[u64], entries: &mut [u64], isomorphism: &mut [u64]) -> bool;

    /// Writes public `points` as entries on the original curve.
    fn to_plain_entries_vartime(&self, points: &[u64], entries: &mut [u64]) {
        self.to_entries(points, entries, &mut []);
    }

    /// Brings a sum of entries back from the isomorphic curve.
    fn to_original_curve(&self, _p: &mut [u64], _isomorphism: &[u64]) {}

    /// Fills `entries` with a table for each `joint` of the `bases`, if the model has formulas of
    /// its own for that, and returns what [`Law::to_entries`] would. For `joint` = 1 the tables
    /// hold P, 3P, 5P and so on; otherwise they hold the signed sums that regular digits index.
    fn own_tables(
        &self,
        _bases: &[u64],
        _joint: usize,
        _entries: &mut [u64],
        _isomorphism: &mut [u64],
    ) -> Option<bool> {
        None
    }

    /// Whether [`Law::map_entries`] takes this map.
    fn maps_entries(&self, _map: &Map) -> bool {
        false
    }

    /// Applies `map` to each of `entries`, which keep their isomorphism.
    fn map_entries(&self, _map: &Map, _entries: &mut [u64]) {
        unreachable!("this law maps no entries")
    }

    /// Adds each entry of `right` to its partner in `left`, in every case and with one inversion
    /// for all. Only Weierstrass curves and whole Jacobians can. Where a sum is the identity, it
    /// calls `cancel` with the pair's number and the lanes. `spare` is as long as `left`, and on a
    /// Jacobian twice that.
    fn add_pairs_vartime(
        &self,
        _left: &mut [u64],
        _right: &[u64],
        _spare: &mut [u64],
        _cancel: &mut dyn FnMut(usize, LaneMask),
    ) {
        unreachable!("this law has no affine additions")
    }

    /// Runs `job` on `points` in a packed form that is faster for long loops, converts them back
    /// and returns true, if the model and the CPU have such a form.
    fn packed(&self, _points: &mut [u64], _job: &mut dyn FnMut(&dyn Law, &mut [u64])) -> bool {
        false
    }
}

/// The further operations of a short Weierstrass curve. An entry is (x, y), and an isomorphism is
/// the Z that all entries share.
///
/// For j = 0, an *orbit* is (x, beta x, beta^2 x, y): it holds a point's images under all six
/// automorphisms. In an *Eisenstein digit*, bits 0 and 1 hold the power of beta, bit 2 the sign,
/// and bits 3 to 6 either 1 + the number of the orbit, or 0 for the identity.
pub trait WeierstrassLaw: Law {
    /// Fills `orbits` with those of `p`, and of the points that follow from adding one image of `p`
    /// after another. `steps` are those images, as digits, and `phi` is the map of order 3.
    /// No step may be plus or minus the point that it is added to.
    fn orbits(&self, p: &[u64], phi: &Map, steps: &[u8], orbits: &mut [u64], z: &mut [u64]);

    /// Applies a scaling to each point of the `orbits`.
    fn map_orbits(&self, map: &Map, orbits: &mut [u64]);

    /// Rewrites `orbits` for [`WeierstrassLaw::lookup_orbit`], which alone can then read them.
    fn pack_orbits(&self, orbits: &mut [u64]);

    /// Sets `entry` to the point of an Eisenstein `digit`, or to zeros. It reads all `orbits`.
    fn lookup_orbit(&self, entry: &mut [u64], orbits: &[u64], digit: u64);

    /// The same, for a public digit other than zero, on orbits that are not packed.
    fn lookup_orbit_vartime(&self, entry: &mut [u64], orbits: &[u64], digit: u8);

    /// Adds `entry` to `p`, but keeps `p` where `skip` is true, and else takes `entry` where
    /// `replace` is. Incomplete.
    fn add_entry_unless(&self, p: &mut [u64], entry: &[u64], replace: LaneMask, skip: LaneMask);

    /// Sets `p` to the identity where `mask` is true.
    fn clear_if(&self, p: &mut [u64], mask: LaneMask);

    /// Takes a table for each of `isomorphisms`, made of entries or orbits of `width` words, and
    /// moves all to one curve, whose isomorphism replaces the first.
    fn share_z(&self, isomorphisms: &mut [u64], tables: &mut [u64], width: usize);

    /// [`Law::add_pairs_vartime`] in constant time. Here y = 0 stands for the identity, since no
    /// point of odd order has it. `spare` has a word more than `left` for each pair.
    fn add_pairs(&self, left: &mut [u64], right: &[u64], spare: &mut [u64]);

    /// Adds such an entry, which may be the identity, to `p`, in every case.
    fn add_any_entry(&self, p: &mut [u64], entry: &[u64]);

    /// Doubles each of `entries`, with one inversion for all. `spare` is as long. Returns the lanes
    /// in which some point had order 2, which spoils all results there.
    fn double_entries(&self, entries: &mut [u64], spare: &mut [u64]) -> LaneMask;

    /// Likewise adds each of `right` to its partner in `left`, which must have another x.
    fn add_entries(&self, left: &mut [u64], right: &[u64], spare: &mut [u64]) -> LaneMask;
}

/// The further operations of a binary curve.
pub trait BinaryLaw: Law {
    /// Squares the coordinates of the entry `power` `count` times, and sets `addend` to the
    /// result, negated where `negate` is true.
    fn next_power(&self, addend: &mut [u64], power: &mut [u64], count: usize, negate: LaneMask);

    /// Stores `p` as number `put` of the `points`, then loads number `get`, and touches them all.
    /// Each lane takes those numbers from its own byte.
    fn exchange(&self, points: &mut [u64], p: &mut [u64], put: u64, get: u64);

    /// On a GLS curve, looks up one of the `digits` in each of two `tables`, and adds both entries to `p`,
    /// in every case.
    fn add_column(&self, p: &mut [u64], tables: &[u64], digits: [u64; 2]) {
        endomul_arith::scratch([self.sizes().entry], |[entry]| {
            for (table, digit) in tables.chunks(tables.len() / 2).zip(digits) {
                self.lookup(entry, table, digit);
                self.add_entry_complete(p, entry);
            }
        });
    }

    /// Whether an entry of the curve is 2^`times` times another point, for `times` from 1 to the
    /// exponent of 2 in the cofactor.
    fn halves_vartime(&self, entry: &[u64], times: u32) -> LaneMask;

    /// Sets `p` to the image of a secret `element`, which is laid out as a coordinate, under the map
    /// of a curve that has crrl's encoding.
    fn map_to_curve(&self, _p: &mut [u64], _element: &mut [u64]) {
        unreachable!("this curve has no suite")
    }
}
