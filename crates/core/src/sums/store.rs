//! Many running sums of public points, which take their addends in any order.

use alloc::{vec, vec::Vec};

use endomul_arith::lanes::{MAX_LANES, Transposer};
use endomul_arith::{Wiped, prefetch};
use endomul_law::{Kind, Law};

use super::terms::{horner, identity};

/// The slot of an empty bucket. No single is ever stored there.
const EMPTY: u32 = 0;
/// The addends that take each step together.
const CHUNK: usize = 64;
/// The additions that share an inversion. More would leave the second-level cache.
const AFFINE_BATCH: usize = 512;
/// The additions of a batch in lanes that needs no inversion.
const PROJECTIVE_BATCH: usize = 64;

type Step<'a> = fn(&(dyn Law + 'a), &mut [u64], &[u64]);

/// What a bucket holds, and how it takes an addend.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// An entry. The additions wait for a batch, which shares an inversion.
    Affine,
    /// A point, to which an entry is added at once.
    Immediate,
    /// A point, as are the addends. The additions wait until they fill the lanes.
    Projective,
}

impl Form {
    pub fn of(g: &dyn Law) -> Self {
        match g.kind() {
            Kind::Weierstrass(_) | Kind::Jacobian { .. } => Self::Affine,
            _ if g.transposer().lanes() == 1 => Self::Immediate,
            _ => Self::Projective,
        }
    }
}

/// The words of a group of addends.
pub fn addend_words(g: &dyn Law) -> usize {
    if Form::of(g) == Form::Projective { g.sizes().point } else { g.sizes().entry }
}

/// The words of a group of buckets.
fn group_words(g: &dyn Law) -> usize {
    if Form::of(g) == Form::Affine { g.sizes().entry } else { g.sizes().point }
}

/// The words of one bucket.
pub fn bucket_words(g: &dyn Law) -> usize {
    g.transposer().width(group_words(g))
}

/// A single, by its number, and the bucket that it goes to.
#[derive(Clone, Copy, Default)]
pub struct Move {
    bucket: u32,
    single: u32,
}

impl Move {
    #[inline(always)]
    pub fn new(bucket: usize, single: usize) -> Self {
        Self { bucket: bucket as u32, single: single as u32 }
    }
}

/// Which slot each bucket has, and the pairs of slots that wait to be added.
///
/// An addend that finds a bucket full takes the content out, and the two wait for the next batch.
/// Their sum then arrives as any addend does. So no addition waits for another, no two lanes share
/// a bucket, and the batches are full even if every addend goes to one bucket.
struct Schedule {
    contents: Vec<u32>,
    /// For each waiting pair: the bucket's content, the addend, and the bucket.
    pairs: [Vec<u32>; 3],
    waiting: usize,
}

impl Schedule {
    /// Takes addends that have their slots. Whether a bucket is full may be a coin toss, so this
    /// does not branch on it.
    fn arrive(&mut self, moves: impl Iterator<Item = Move> + Clone) {
        let (contents, mut waiting) = (&mut self.contents[..], self.waiting);
        let [left, right, buckets] = self.pairs.each_mut().map(|column| &mut column[..]);
        moves.clone().for_each(|Move { bucket, .. }| prefetch(&contents[bucket as usize..][..1]));
        for Move { bucket, single } in moves {
            let content = &mut contents[bucket as usize];
            let before = *content;
            *content = core::hint::select_unpredictable(before == EMPTY, single, EMPTY);
            (left[waiting], right[waiting], buckets[waiting]) = (before, single, bucket);
            waiting += usize::from(before != EMPTY);
        }
        self.waiting = waiting;
    }
}

/// A list of buckets. Their contents are [singles](Transposer) in a pool, and do not move.
pub struct BucketStore<'a> {
    g: &'a dyn Law,
    transposer: Transposer,
    form: Form,
    width: usize,
    /// So many waiting pairs make a batch. It may have up to `CHUNK` more.
    batch: usize,
    pool: Wiped,
    /// The slots that are not in use. The last ones are likely in the cache.
    free: Vec<u32>,
    schedule: Schedule,
    /// A batch as groups, and room for its slopes.
    groups: [Wiped; 3],
    /// The addends of the last block with their negatives: as groups, and as singles in a row.
    block: [Wiped; 2],
    row: Vec<u32>,
}

impl<'a> BucketStore<'a> {
    /// Returns `len` empty buckets, for at most so many `addends`.
    pub fn new(g: &'a dyn Law, len: usize, addends: usize) -> Self {
        let (form, width, transposer) = (Form::of(g), bucket_words(g), g.transposer());
        let batch = match form {
            Form::Affine => addends.div_ceil(2).clamp(1, AFFINE_BATCH),
            Form::Immediate => 0,
            Form::Projective => PROJECTIVE_BATCH,
        };
        let most = if batch == 0 { 0 } else { (batch + CHUNK).min(addends.div_ceil(2) + 1) };
        let most = most.next_multiple_of(transposer.lanes());
        let slopes = match g.kind() {
            Kind::Weierstrass(_) => 1,
            Kind::Jacobian { .. } => 2,
            _ => 0,
        };
        let groups =
            [1, 1, slopes].map(|n| Wiped::zeros(n * most / transposer.lanes() * group_words(g)));
        let slots = 1 + (len + 2 * most).min(addends);
        let (pool, free) = (Wiped::zeros(slots * width), (1..slots as u32).rev().collect());
        let pairs = [(); 3].map(|()| vec![EMPTY; most]);
        let schedule = Schedule { contents: vec![EMPTY; len], pairs, waiting: 0 };
        let (block, row) = Default::default();
        Self { g, transposer, form, width, batch, pool, free, schedule, groups, block, row }
    }

    /// Makes the `moves` of a block of `addends`, which are groups. Their singles are numbered in
    /// order, and then their negatives.
    pub fn add_block_vartime(&mut self, addends: &[u64], moves: &[Move]) {
        let (g, transposer, size) = (self.g, self.transposer, addend_words(self.g));
        let ([mut negatives, mut singles], width) =
            (core::mem::take(&mut self.block), transposer.width(size));
        let count = addends.len() / size * transposer.lanes();
        negatives.resize(addends.len());
        singles.resize(2 * count * width);
        for (negative, group) in negatives.chunks_mut(size).zip(addends.chunks(size)) {
            if self.form == Form::Projective {
                negative.copy_from_slice(group);
                g.neg(negative);
            } else {
                g.neg_entry(negative, group);
            }
        }
        self.row.extend(self.row.len() as u32..count as u32);
        for (groups, half) in
            [addends, &negatives].into_iter().zip(singles.chunks_mut(count * width))
        {
            transposer.scatter(groups, size, half, &self.row);
        }
        self.add(&singles, width, moves, Law::add_entry_complete, Law::load);
        self.block = [negatives, singles];
    }

    /// Makes the `moves` of `singles` that have the form of a bucket's content.
    pub fn add_vartime(&mut self, singles: &[u64], moves: &[Move]) {
        self.add(singles, self.width, moves, Law::add_complete, |_, p, q| p.copy_from_slice(q));
    }

    /// A bucket that takes its addends at once does so by `add`, or its first one by `load`.
    fn add(&mut self, singles: &[u64], size: usize, moves: &[Move], add: Step<'a>, load: Step<'a>) {
        let (width, addend) =
            (self.width, |single: u32| &singles[single as usize * size..][..size]);
        for moves in moves.chunks(CHUNK) {
            let Self { g, pool, free, schedule, .. } = self;
            if self.form == Form::Immediate {
                for &Move { bucket, single } in moves {
                    let slot = &mut schedule.contents[bucket as usize];
                    let step = if *slot == EMPTY { load } else { add };
                    if *slot == EMPTY {
                        *slot = free.pop().expect("each bucket has room");
                    }
                    step(*g, &mut pool[*slot as usize * width..][..width], addend(single));
                }
                continue;
            }
            let (kept, before) = (free.len() - moves.len(), schedule.waiting);
            let placed = moves.iter().zip(&free[kept..]);
            schedule.arrive(placed.clone().map(|(&to, &single)| Move { single, ..to }));
            let mut partners = schedule.pairs[0][before..schedule.waiting].iter();
            for (from, &slot) in placed {
                partners.next().inspect(|&&slot| prefetch(&pool[slot as usize * width..][..width]));
                pool[slot as usize * width..][..width].copy_from_slice(addend(from.single));
            }
            free.truncate(kept);
            while self.schedule.waiting >= self.batch {
                self.flush_vartime();
            }
        }
    }

    /// Adds the waiting pairs. Each leaves one point fewer, so repeating this ends.
    #[inline(never)]
    fn flush_vartime(&mut self) {
        let Self { g, transposer, pool, free, schedule, groups: [sums, addends, slopes], .. } =
            self;
        let (lanes, size, count) =
            (transposer.lanes(), group_words(*g), core::mem::take(&mut schedule.waiting));
        let (padded, [left, right, buckets]) = (count.next_multiple_of(lanes), &mut schedule.pairs);
        let [sums, addends] = [sums, addends].map(|groups| &mut groups[..padded / lanes * size]);
        for (slots, groups) in [(&mut *left, &mut *sums), (&mut *right, &mut *addends)] {
            // Idle lanes repeat the last pair.
            let last = slots[count - 1];
            slots[count..padded].fill(last);
            transposer.gather(groups, size, pool, slots);
        }
        if self.form == Form::Affine {
            g.add_pairs_vartime(sums, addends, slopes, &mut |group, cancelled| {
                for lane in (0..lanes).filter(|&lane| cancelled.lane(lane).to_bool_vartime()) {
                    buckets[group * lanes + lane] = u32::MAX;
                }
            });
        } else {
            sums.chunks_mut(size).zip(addends.chunks(size)).for_each(|(p, q)| g.add_complete(p, q));
        }
        transposer.scatter(sums, size, pool, right);
        free.extend(&left[..count]);
        let mut moves = Vec::with_capacity(count);
        for (&single, &bucket) in right[..count].iter().zip(&*buckets) {
            if bucket == u32::MAX { free.push(single) } else { moves.push(Move { bucket, single }) }
        }
        moves.chunks(CHUNK).for_each(|moves| schedule.arrive(moves.iter().copied()));
    }

    /// Completes all additions.
    pub fn finish_vartime(&mut self) {
        while self.schedule.waiting > 0 {
            self.flush_vartime();
        }
    }

    /// The singles of a finished store, and the number of each bucket's content among them.
    pub fn contents(&self) -> (&[u64], impl Fn(usize) -> Option<usize>) {
        (&self.pool, |bucket| {
            Some(self.schedule.contents[bucket])
                .filter(|&slot| slot != EMPTY)
                .map(|slot| slot as usize)
        })
    }

    /// Returns the group of these `slots`. Idle lanes repeat the last one.
    fn group(&self, slots: &[u32]) -> Wiped {
        let mut group = Wiped::zeros(group_words(self.g));
        let slots: [_; MAX_LANES] = core::array::from_fn(|lane| slots[lane.min(slots.len() - 1)]);
        self.transposer.gather(&mut group, group_words(self.g), &self.pool, &slots);
        group
    }

    /// Whether `test` holds for every sum that is not empty. It gets them as groups of points.
    pub fn all_vartime(mut self, test: impl Fn(&[u64]) -> bool) -> bool {
        self.finish_vartime();
        let mut slots = core::mem::take(&mut self.schedule.contents);
        slots.retain(|&slot| slot != EMPTY);
        let mut p = identity(self.g);
        slots.chunks(self.transposer.lanes()).map(|slots| self.group(slots)).all(|group| {
            match self.form {
                Form::Affine => self.g.load(&mut p, &group),
                _ => p = group,
            }
            test(&p)
        })
    }

    /// Returns the sum of 2^i times bucket i, in every lane.
    pub fn horner_vartime(mut self) -> Wiped {
        self.finish_vartime();
        let (g, mut sum, slots) = (self.g, identity(self.g), &self.schedule.contents);
        let count = slots.iter().rposition(|&slot| slot != EMPTY).map_or(0, |top| top + 1);
        horner(g, &mut sum, count, 1, |sum, position| match (slots[position], self.form) {
            (EMPTY, _) => {}
            (slot, Form::Affine) => g.add_entry_vartime(sum, &self.group(&[slot])),
            (slot, _) => g.add_complete(sum, &self.group(&[slot])),
        });
        sum
    }
}
