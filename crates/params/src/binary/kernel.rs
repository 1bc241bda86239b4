//! The elements of Z\[Phi\] that kill the subgroup. They follow from q, n, t and r alone.

use endomul_data::{Frobenius, Limbs};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::digits;
use super::small::Ring;
use crate::algebra::integer::div_round;
use crate::algebra::integer::words;
use crate::algebra::{Pair, QuadraticRing};
use crate::emit::leak;
use crate::lattice::{Basis, Rounding};
use crate::subgroup::Subgroup;

/// Above this, a subfield has more digits than the engine has buckets.
pub const MAX_SUBFIELD_BITS: u32 = endomul_data::MAX_DIGITS.ilog2() + 1;

/// The lattice of a subfield curve, with the recodings that expand its remainders.
#[derive(Clone, Debug)]
pub struct Kernel {
    /// What Phi multiplies the subgroup by.
    pub eigenvalue: BigInt,
    /// The shortest element of the lattice.
    pub alpha: Pair,
    /// The norm of alpha, divided by r.
    pub s_p: BigInt,
    /// Babai rounding in a basis that is reduced under the norm.
    pub rounding: Rounding,
    /// What the engine reads.
    pub data: Frobenius,
    ring: QuadraticRing,
}

fn ring(subfield_bits: u32, trace: i64) -> QuadraticRing {
    QuadraticRing { c1: -trace, c0: 1 << subfield_bits }
}

/// Phi^n - 1, and its quotient by Phi - 1.
fn full_and_delta(ring: QuadraticRing, n: u32) -> [Pair; 2] {
    let delta = (0..n).fold(Pair::default(), |sum, _| {
        let [x, y] = ring.mul(&sum, &pair(0, 1));
        [x + 1, y]
    });
    [ring.mul(&delta, &pair(-1, 1)), delta]
}

fn pair(x: i64, y: i64) -> Pair {
    [x.into(), y.into()]
}

fn basis(rows: [Pair; 2]) -> Basis {
    Basis { rows: rows.map(Vec::from).into() }
}

/// Gauss's reduction under the norm: the shortest element, then the shortest beside it.
fn reduce(ring: QuadraticRing, [mut long, mut short]: [Pair; 2]) -> [Pair; 2] {
    loop {
        let sum = [&long[0] + &short[0], &long[1] + &short[1]];
        let norm = ring.norm(&short);
        let twice_inner = ring.norm(&sum) - ring.norm(&long) - &norm;
        long =
            ring.sub_mul(&long, &[div_round(&twice_inner, &(&norm * 2)), BigInt::zero()], &short);
        if ring.norm(&long) >= norm {
            return [short, long];
        }
        std::mem::swap(&mut long, &mut short);
    }
}

impl Kernel {
    /// The number of points over F_q^n of a curve of this trace over F_q, q = 2^`subfield_bits`.
    pub fn group_order(subfield_bits: u32, n: u32, trace: i64) -> BigInt {
        let ring = ring(subfield_bits, trace);
        ring.norm(&full_and_delta(ring, n)[0])
    }

    /// The traces that a curve over the subfield can have, or none if the subfield is too large.
    /// An even one would be supersingular.
    pub(crate) fn traces(bits: u32) -> impl Iterator<Item = i64> {
        let most = if bits <= MAX_SUBFIELD_BITS { (4i64 << bits).isqrt() } else { 0 };
        (-most..=most).filter(|t| t % 2 != 0)
    }

    /// The kernel for each odd trace that gives the group its order.
    pub(crate) fn candidates(bits: u32, n: u32, group: &Subgroup) -> impl Iterator<Item = Self> {
        Self::traces(bits)
            .filter(move |&t| Self::group_order(bits, n, t) == group.group_order())
            .filter_map(move |t| Self::new(bits, n, t, &group.r))
    }

    /// Derives the kernel for an odd `trace` with t^2 < 4q and a prime `r` that divides the
    /// [`Kernel::group_order`] once. There is none if q is above 32, if r is tiny, or if some
    /// recoding cannot be shown to end.
    pub fn new(subfield_bits: u32, n: u32, trace: i64, r: &BigInt) -> Option<Self> {
        let ring = (subfield_bits <= MAX_SUBFIELD_BITS).then(|| ring(subfield_bits, trace))?;
        let [full, delta] = full_and_delta(ring, n);
        // Phi^n - 1 = A + B Phi is zero on the subgroup, which gives the eigenvalue -A/B.
        let eigenvalue = (-&full[0] * full[1].mod_floor(r).modinv(r)?).mod_floor(r);
        if !(&delta[0] + &delta[1] * &eigenvalue).is_multiple_of(r) {
            return None;
        }
        let [alpha, second] =
            reduce(ring, [[r.clone(), BigInt::zero()], [-&eigenvalue, BigInt::one()]]);
        let rounding =
            Rounding::new(r, basis([alpha.clone(), second])).filter(Rounding::has_clearance)?;
        let divide = |divisor: &Pair| {
            let shifted = ring.mul(divisor, &pair(-(trace >> 1), 1));
            Rounding::new(&ring.norm(divisor), basis([divisor.clone(), shifted]))
        };
        let divisors = [divide(&full)?, divide(&delta)?, divide(&alpha)?];

        // A remainder has coordinates up to 1 + 2^-64 in its basis, and the norm is convex.
        let reach = |rounding: &Rounding| {
            let corners =
                rounding.basis().neighbours().map(|v| ring.norm(&[v[0].clone(), v[1].clone()]));
            let peak = corners.max().unwrap_or_default().sqrt();
            (&peak >> 60) + peak + 2u8
        };
        let any = divisors.iter().chain([&rounding]).map(reach).fold(r.clone(), Ord::max);
        let small = Ring::new(subfield_bits, trace);
        let data = Frobenius {
            subfield_bits,
            trace: trace as u16,
            root: small.root as u16,
            divisors: leak(divisors.iter().map(Rounding::data)),
            plain: digits::plain(small, &any)?,
            sparse: digits::each_width(|w| digits::sparse(small, w, &reach(&rounding)))?,
            regular: digits::each_width(|w| digits::regular(small, w, &reach(&rounding)))?,
        };
        Some(Self { s_p: ring.norm(&alpha) / r, eigenvalue, alpha, rounding, data, ring })
    }

    /// The shortest nearby element whose norm is prime to `cofactor`, in the form of
    /// [`endomul_data::Membership::Halving`]. Whatever it kills has an order that divides its norm.
    pub(crate) fn killer(&self, cofactor: &BigInt) -> Option<Limbs> {
        let norm = |v: &Vec<BigInt>| self.ring.norm(&[v[0].clone(), v[1].clone()]);
        let exact = self.rounding.basis().neighbours().filter(|v| norm(v).gcd(cofactor).is_one());
        let killer = exact.min_by_key(norm)?;
        let count = killer.iter().map(BigInt::bits).max()? as usize / 64 + 2;
        Some(leak(killer.iter().flat_map(|coordinate| words(coordinate, count))))
    }
}
