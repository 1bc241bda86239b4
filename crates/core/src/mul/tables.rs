//! The tables of the interleaved loops.

use endomul_arith::scratch;
use endomul_data::{MAX_DIMENSION, Map, Term};
use endomul_law::{Kind, Law};

/// The most entries in all the tables of one product.
pub const MAX_ENTRIES: usize = 128;
/// The most entries in all the tables that are built from sums of several terms.
pub const MAX_JOINT_ENTRIES: usize = 32;

/// Builds a table of `size` entries for each block of `joint` terms of `p`, and calls `run` with
/// them, with `p` to take their sum, and with room for an entry. Returns false, and fails `p`, if
/// a Jacobian's fast law cannot build them.
#[inline(always)]
pub fn with(
    g: &dyn Law,
    terms: &[Term],
    p: &mut [u64],
    (joint, size): (usize, usize),
    run: impl FnOnce(&[u64], &mut [u64], &mut [u64]),
) -> bool {
    let sizes = g.sizes();
    let words = (terms.len() + 1) / joint * size * sizes.entry;
    scratch([words, sizes.isomorphism, sizes.entry], |[tables, isomorphism, entry]| {
        let exist = fill(g, terms, p, joint, tables, isomorphism);
        if exist {
            run(tables, p, entry);
            g.to_original_curve(p, isomorphism);
        } else {
            g.identity(p);
        }
        exist
    })
}

/// Fills one table for each block of `joint` terms, with the sums of one odd multiple of each
/// term, of which the first is positive. `joint` is a power of two.
///
/// Every sum has small coefficients that are not all zero, so none is exceptional.
pub fn fill(
    g: &dyn Law,
    terms: &[Term],
    p: &[u64],
    joint: usize,
    tables: &mut [u64],
    isomorphism: &mut [u64],
) -> bool {
    let blocks = (terms.len() + 1) / joint;
    let (size, mut sources) = (tables.len() / blocks, [None; MAX_DIMENSION]);
    let (mut wanted, mut built) = (0, 0);
    for (block, source) in sources.iter_mut().enumerate().take(blocks) {
        *source = source_of(g, terms, block, joint);
        if source.is_none() {
            wanted |= ((1 << joint) - 1) << (block * joint);
            built += 1;
        }
    }
    let exist = scratch([(terms.len() + 1) * p.len()], |[room]| {
        let (bases, entries) = (images(g, terms, p, wanted, room), &mut tables[..built * size]);
        let own = g.own_tables(bases, joint, entries, isomorphism);
        own.unwrap_or_else(|| build(g, bases, joint, entries, isomorphism))
    });
    // The built tables stand together at the start. They move to their places, the last one first.
    for block in (0..blocks).rev().filter(|&block| sources[block].is_none()) {
        built -= 1;
        if built != block {
            tables.copy_within(built * size..(built + 1) * size, block * size);
        }
    }
    for (block, source) in sources.into_iter().enumerate() {
        let Some((from, map)) = source else { continue };
        tables.copy_within(from * size..(from + 1) * size, block * size);
        g.map_entries(map, &mut tables[block * size..][..size]);
    }
    exist
}

/// The earlier block of which this one is the image under one cheap map, if there is one.
fn source_of<'a>(
    g: &dyn Law,
    terms: &'a [Term],
    block: usize,
    joint: usize,
) -> Option<(usize, &'a Map)> {
    let members = &terms[(block * joint).checked_sub(1)?..][..joint];
    let Term { from, map } = &members[0];
    let parallel = members
        .iter()
        .enumerate()
        .skip(1)
        .all(|(i, term)| term.from == from + i && term.map == *map);
    (from % joint == 0 && parallel && g.maps_entries(map)).then_some((from / joint, map))
}

/// Returns the terms of `p` whose bits are set in `wanted`, and computes only those that it must.
/// `room` has a point for each term.
pub fn images<'a>(
    g: &dyn Law,
    terms: &[Term],
    p: &[u64],
    wanted: u32,
    room: &'a mut [u64],
) -> &'a mut [u64] {
    let backwards = terms.iter().enumerate().rev();
    let needed =
        backwards.fold(wanted, |needed, (i, term)| needed | (needed >> (i + 1) & 1) << term.from);
    let (size, mut kept) = (p.len(), 0);
    room[..size].copy_from_slice(p);
    for (i, term) in (1..).zip(terms).filter(|(i, _)| needed >> i & 1 == 1) {
        room.copy_within(term.from * size..(term.from + 1) * size, i * size);
        g.map(&term.map, &mut room[i * size..]);
    }
    for i in (0..=terms.len()).filter(|i| wanted >> i & 1 == 1) {
        if i != kept {
            room.copy_within(i * size..(i + 1) * size, kept * size);
        }
        kept += 1;
    }
    &mut room[..kept * size]
}

/// Replaces `p` by its term number `index`.
pub fn image(g: &dyn Law, terms: &[Term], p: &mut [u64], index: usize) {
    if let Some(Term { from, map }) = index.checked_sub(1).map(|i| &terms[i]) {
        image(g, terms, p, *from);
        g.map(map, p);
    }
}

/// [`Law::own_tables`], by general additions.
fn build(
    g: &dyn Law,
    bases: &[u64],
    joint: usize,
    entries: &mut [u64],
    isomorphism: &mut [u64],
) -> bool {
    let sizes = g.sizes();
    let (count, tables) = (entries.len() / sizes.entry, bases.len() / sizes.point / joint);
    if joint == 1 && matches!(g.kind(), Kind::Edwards) {
        let chains = entries.chunks_mut(entries.len() / tables);
        bases.chunks(sizes.point).zip(chains).for_each(|(base, chain)| odd_entries(g, base, chain));
        return true;
    }
    scratch([count * sizes.point], |[points]| {
        let each = points.chunks_mut(points.len() / tables);
        bases.chunks(joint * sizes.point).zip(each).for_each(|(block, out)| sums(g, block, out));
        g.to_entries(points, entries, isomorphism)
    })
}

/// Fills in the table of one block as points, in the order that the regular digits index.
fn sums(g: &dyn Law, bases: &[u64], out: &mut [u64]) {
    let size = g.sizes().point;
    if bases.len() == size {
        return odd_points(g, bases, out);
    }
    // A table of 2 n^2 sums comes from the tables of its halves, with n each.
    let half = size << ((out.len() / size).ilog2() / 2);
    scratch([half, half, size], |[high, low, negative]| {
        sums(g, &bases[..bases.len() / 2], high);
        sums(g, &bases[bases.len() / 2..], low);
        for (p, row) in high.chunks(size).zip(out.chunks_mut(2 * half)) {
            let (below, above) = row.split_at_mut(half);
            let pairs = above.chunks_mut(size).zip(below.rchunks_mut(size));
            for ((sum, difference), q) in pairs.zip(low.chunks(size)) {
                sum.copy_from_slice(p);
                difference.copy_from_slice(p);
                if !g.add_and_sub(sum, difference, q) {
                    g.add(sum, q);
                    negative.copy_from_slice(q);
                    g.neg(negative);
                    g.add(difference, negative);
                }
            }
        }
    });
}

/// Fills `out` with p, 3p, 5p and so on.
fn odd_points(g: &dyn Law, p: &[u64], out: &mut [u64]) {
    let size = p.len();
    out[..size].copy_from_slice(p);
    if out.len() > size {
        scratch([size], |[twice]| {
            twice.copy_from_slice(p);
            g.double(twice, 1);
            for at in (size..out.len()).step_by(size) {
                out.copy_within(at - size..at, at);
                g.add(&mut out[at..], twice);
            }
        });
    }
}

/// The same as entries, on an Edwards curve, where the step need only be converted once.
fn odd_entries(g: &dyn Law, p: &[u64], entries: &mut [u64]) {
    let size = g.sizes().entry;
    scratch([p.len(), size], |[multiple, step]| {
        if entries.len() > size {
            multiple.copy_from_slice(p);
            g.double(multiple, 1);
            g.to_entries(multiple, step, &mut []);
        }
        multiple.copy_from_slice(p);
        for (i, entry) in entries.chunks_mut(size).enumerate() {
            if i > 0 {
                g.add_entry(multiple, step);
            }
            g.to_entries(multiple, entry, &mut []);
        }
    });
}
