//! Between *groups*, which have one value in each lane, and *singles*, which are such values alone.
//! A single can be stored and moved on its own, as a bucket must be.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::{MAX_LANES, Vectors};

/// Converts values that are made of the elements of one field.
///
/// Singles lie in a *pool*, and a slot is the number of one. Slots must be public, and there is one
/// for each lane of each group.
#[derive(Clone, Copy)]
pub struct Transposer {
    lanes: usize,
    /// How many limbs share a word of a single.
    limbs: usize,
    scatter: fn(&[u64], usize, &mut [u64], &[u32]),
    gather: fn(&mut [u64], usize, &[u64], &[u32]),
}

impl Transposer {
    /// For a field without lanes.
    pub const COPY: Self = Self {
        lanes: 1,
        limbs: 1,
        scatter: |groups, size, pool, slots| {
            for (group, &slot) in groups.chunks(size).zip(slots) {
                pool[slot as usize * size..][..size].copy_from_slice(group);
            }
        },
        gather: |groups, size, pool, slots| {
            for (group, &slot) in groups.chunks_mut(size).zip(slots) {
                group.copy_from_slice(&pool[slot as usize * size..][..size]);
            }
        },
    };

    /// For limbs in the vectors `V`. `SHORT` ones are below 2^32.
    pub(super) const fn of<V: Vectors, const SHORT: bool>() -> Self {
        let limbs = if SHORT { 2 } else { 1 };
        Self { lanes: V::LANES, limbs, scatter: scatter::<V, SHORT>, gather: gather::<V, SHORT> }
    }

    /// The singles in a group.
    pub fn lanes(&self) -> usize {
        self.lanes
    }

    /// The words of a single, given the `size` of a group. They must be no fewer than the lanes.
    pub fn width(&self, size: usize) -> usize {
        (size / self.lanes).div_ceil(self.limbs)
    }

    /// Writes the singles of `groups`, each of `size` words, to their `slots`.
    pub fn scatter(&self, groups: &[u64], size: usize, pool: &mut [u64], slots: &[u32]) {
        (self.scatter)(groups, size, pool, slots);
    }

    /// The inverse of `scatter`.
    pub fn gather(&self, groups: &mut [u64], size: usize, pool: &[u64], slots: &[u32]) {
        (self.gather)(groups, size, pool, slots);
    }
}

/// Runs `$body` for each row of a square, spelled out.
macro_rules! rows {
    ($i:ident, $body:block) => {
        unrolled!($i < MAX_LANES, $body, 0 1 2 3 4 5 6 7)
    };
}

/// Transposes the square of the first `V::LANES` rows, by swapping ever larger blocks.
#[inline(always)]
fn transpose<V: Vectors>(v: V, rows: &mut [V::Vector; MAX_LANES]) {
    rows!(bit, {
        rows!(i, {
            if bit.is_power_of_two() && i & bit == 0 && i | bit < V::LANES {
                let both = [rows[i], rows[i | bit]];
                let both: &[u64] = cast_slice(&both);
                let low = |lane: usize| if lane & bit == 0 { lane } else { V::LANES + lane - bit };
                rows[i] = v.opaque(V::from_fn(|lane| both[low(lane)]));
                rows[i | bit] = v.opaque(V::from_fn(|lane| both[low(lane) + bit]));
            }
        });
    });
}

/// Where each square starts, in singles of `width` words. The last may overlap the one before.
#[inline(always)]
fn squares<V: Vectors>(width: usize) -> impl Iterator<Item = usize> {
    (0..width.div_ceil(V::LANES)).map(move |i| (i * V::LANES).min(width - V::LANES))
}

/// With `SHORT`, the later half of the limbs goes into the high halves of the words.
fn scatter<V: Vectors, const SHORT: bool>(
    groups: &[u64],
    size: usize,
    pool: &mut [u64],
    slots: &[u32],
) {
    let v = V::detect().expect("the field has found these instructions");
    let (width, groups) =
        (Transposer::of::<V, SHORT>().width(size), cast_slice::<_, V::Vector>(groups));
    entered!(
        v,
        for (limbs, slots) in groups.chunks(size / V::LANES).zip(slots.chunks_exact(V::LANES)) {
            for at in squares::<V>(width) {
                let (mut rows, low) = ([Zeroable::zeroed(); MAX_LANES], &limbs[at..][..V::LANES]);
                rows!(i, {
                    if i < V::LANES {
                        rows[i] = match limbs.get(width + at + i) {
                            Some(&high) if SHORT => v.add(low[i], v.shl(high, v.splat(32))),
                            _ => low[i],
                        };
                    }
                });
                transpose(v, &mut rows);
                rows!(i, {
                    if i < V::LANES {
                        let start = slots[i] as usize * width + at;
                        pool[start..start + V::LANES].copy_from_slice(cast_slice(&[rows[i]]));
                    }
                });
            }
        }
    );
}

fn gather<V: Vectors, const SHORT: bool>(
    groups: &mut [u64],
    size: usize,
    pool: &[u64],
    slots: &[u32],
) {
    let v = V::detect().expect("the field has found these instructions");
    let (width, groups) =
        (Transposer::of::<V, SHORT>().width(size), cast_slice_mut::<_, V::Vector>(groups));
    entered!(
        v,
        for (limbs, slots) in groups.chunks_mut(size / V::LANES).zip(slots.chunks_exact(V::LANES)) {
            for at in squares::<V>(width) {
                let mut rows = [Zeroable::zeroed(); MAX_LANES];
                rows!(i, {
                    if i < V::LANES {
                        let start = slots[i] as usize * width + at;
                        rows[i] = pod_read_unaligned(cast_slice(&pool[start..start + V::LANES]));
                    }
                });
                transpose(v, &mut rows);
                rows!(i, {
                    if i < V::LANES {
                        limbs[at + i] =
                            if SHORT { v.and(rows[i], v.splat(u32::MAX.into())) } else { rows[i] };
                        if let Some(high) = limbs.get_mut(width + at + i).filter(|_| SHORT) {
                            *high = v.shr(rows[i], v.splat(32));
                        }
                    }
                });
            }
        }
    );
}
