//! The loops that apply the Frobenius map instead of doubling.
//!
//! They run from the lowest digit up (Yao, 1976): Phi^i(P) goes into the *bucket* of digit i, and
//! at the end each bucket is multiplied by its digit. So the map acts on two affine coordinates
//! instead of three projective ones, and there is no table to make affine. Every addition is
//! complete.

use endomul_arith::{LaneMask, Masks, scratch};
use endomul_data::{Link, MAX_CHAIN, Map};
use endomul_law::{BinaryLaw, Kind, Law};

use crate::recode::frobenius::Expansion;

pub(crate) fn binary(g: &dyn Law) -> &dyn BinaryLaw {
    let Kind::Binary(g) = g.kind() else { unreachable!("only binary curves have this map") };
    g
}

/// Multiplies `p` by an `expansion`. A regular one takes `constant_time`. A sparse or plain one
/// takes any point of odd order.
pub fn multiply(g: &dyn Law, p: &mut [u64], expansion: &Expansion, constant_time: bool) {
    multiply_lanes(g, p, expansion, &[], constant_time);
}

/// The same, with a regular expansion for each SIMD lane. Unless `lanes` is empty, it replaces each
/// digit of `expansion` by one byte for each lane.
pub fn multiply_lanes(
    g: &dyn Law,
    p: &mut [u64],
    expansion: &Expansion,
    lanes: &[u64],
    constant_time: bool,
) {
    let (g, ring, recoding, size) = (binary(g), expansion.ring(), expansion.recoding(), p.len());
    let (bits, entry) = (ring.subfield_bits as usize, g.sizes().entry);
    // A bucket for each element of the digits' chain. Only those that are `full` hold a sum.
    let mut full = [false; MAX_CHAIN];
    scratch([(recoding.chain.len() + 1) * size, entry, entry], |[buckets, power, addend]| {
        g.to_entries(p, power, &mut []);
        let mut digits = expansion.digits().iter().enumerate().map(|(i, d)| {
            let bytes = lanes.get(i).copied().unwrap_or(d.byte().wrapping_mul(LaneMask::ONES));
            (d.position(), (bytes & (127 * LaneMask::ONES), LaneMask::from_bytes(bytes >> 7)))
        });
        if constant_time {
            let buckets = &mut buckets[..recoding.digits.len() * size];
            buckets.chunks_mut(size).for_each(|bucket| g.identity(bucket));
            full[..recoding.digits.len()].fill(true);
            let (_, (mut held, negate)) = digits.next().expect("a regular expansion has digits");
            g.next_power(addend, power, 0, negate);
            g.load(p, addend);
            for (_, (index, negate)) in digits {
                g.next_power(addend, power, bits * recoding.width as usize, negate);
                g.exchange(buckets, p, core::mem::replace(&mut held, index), index);
                g.add_entry_complete(p, addend);
            }
            g.exchange(buckets, p, held, held);
        } else {
            let mut reached = 0;
            for (position, (index, negate)) in digits {
                let steps = position - core::mem::replace(&mut reached, position);
                g.next_power(addend, power, bits * steps, negate);
                let index = usize::from(index as u8);
                let bucket = &mut buckets[index * size..];
                match core::mem::replace(&mut full[index], true) {
                    true => g.add_entry_complete(bucket, addend),
                    false => g.load(bucket, addend),
                }
            }
        }
        // Running the chain backwards multiplies each bucket by its digit, in two additions a link.
        for &Link(element, first, second) in recoding.chain.iter().rev() {
            for summand in [first, second] {
                if !full[usize::from(element)] {
                    continue;
                }
                p.copy_from_slice(&buckets[usize::from(element) * size..][..size]);
                if summand.power > 0 {
                    g.map(&Map::Squarings(ring.subfield_bits * u32::from(summand.power)), p);
                }
                if summand.minus {
                    g.neg(p);
                }
                let bucket = &mut buckets[usize::from(summand.of) * size..][..size];
                match core::mem::replace(&mut full[usize::from(summand.of)], true) {
                    true => g.add_complete(bucket, p),
                    false => bucket.copy_from_slice(p),
                }
            }
        }
        if full[0] { p.copy_from_slice(&buckets[..size]) } else { g.identity(p) }
    });
}
