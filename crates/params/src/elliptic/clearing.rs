//! The endomorphism that takes a hashed point into the subgroup, which RFC 9380 calls h_eff.

use endomul_data::Clearing;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::curve::Curve;
use super::endomorphism::{Endomorphism, Endomorphisms};
use super::weierstrass::Point;
use crate::algebra::integer::{div_round, naf_weight};
use crate::claim::Dice;
use crate::emit::{Layout, leak, limbs, signed};
use crate::error::{Error, ensure};
use crate::file::CurveFile;

const KEY: &str = "hash_cofactor";
/// A wrong `hash_cofactor` passes the test on random points with a chance of 2 to minus this.
const TEST_BITS: u32 = 32;

type Rows = Vec<Vec<BigInt>>;

pub(super) fn derive(
    file: &CurveFile,
    curve: &Curve,
    endomorphisms: &Endomorphisms,
    layout: &Layout,
) -> Result<Clearing, Error> {
    let (r, h) = (&curve.subgroup.r, &curve.subgroup.h);
    if !file.has(KEY) {
        let twos = h.trailing_zeros().filter(|_| curve.edwards.is_some()).unwrap_or(0);
        let rows = leak([leak([signed(&(h >> twos))])]);
        return Ok(Clearing { doublings: twos as usize, seed: &[], rows, psi: None });
    }
    ensure((1..=4).contains(&file.count(KEY)?), KEY, "needs from 1 to 4 entries")?;
    let (multiples, size) = (file.integer_list(KEY)?, curve.subgroup.group_order().bits());
    ensure(multiples.iter().all(|k| k.bits() <= size), KEY, "has more bits than the group's size")?;
    let eigenvalue = curve.field().p() % r;
    let is_psi =
        |psi: &&Endomorphism| psi.eigenvalue == eigenvalue && psi.map.as_scaling().is_some();
    let psi = endomorphisms.frobenius.iter().find(is_psi).filter(|_| multiples.len() > 1);
    let cause = "has multiples of psi, but no scaling of this curve has the eigenvalue p";
    ensure(multiples.len() == 1 || psi.is_some(), KEY, cause)?;
    let on_subgroup = multiples.iter().rfold(BigInt::ZERO, |sum, k| sum * &eigenvalue + k);
    ensure(!on_subgroup.is_multiple_of(r), KEY, "takes every point to the identity")?;
    ensure(clears(curve, &multiples, psi), KEY, "leaves points outside the subgroup")?;
    let (seed, rows) = cheapest(&multiples);
    Ok(Clearing {
        doublings: 0,
        seed: limbs(&seed),
        rows: leak(rows.iter().map(|row| leak(row.iter().map(signed)))),
        psi: psi.map(|psi| psi.map.data(layout)),
    })
}

/// Whether it takes random points into the subgroup. If it does not take all, those that it does
/// are a subgroup, whose index is at least the least prime factor of the cofactor.
fn clears(curve: &Curve, multiples: &[BigInt], psi: Option<&Endomorphism>) -> bool {
    let (weierstrass, h) = (&curve.weierstrass, &curve.subgroup.h);
    let least = (2..256u32).find(|&q| (h % q).is_zero()).unwrap_or(256);
    let (mut dice, scaling) = (Dice::new(multiples), psi.and_then(|psi| psi.map.as_scaling()));
    let image = |(x, y): &Point| scaling.map(|(u, v)| (x.conjugate() * u, y.conjugate() * v));
    let xs = std::iter::repeat_with(|| dice.element(curve.field()));
    let points = xs.filter_map(|x| weierstrass.cubic().at(&x).sqrt().map(|y| (x, y)));
    points.take(TEST_BITS.div_ceil(least.ilog2()) as usize).all(|point| {
        let images = multiples.iter().zip(std::iter::successors(Some(point), image));
        let terms = images.map(|(k, (x, y))| (k, (x, if k.is_negative() { -y } else { y })));
        let cleared = weierstrass.combine(&Vec::from_iter(terms));
        cleared.is_none_or(|point| weierstrass.multiply(&curve.subgroup.r, &point).is_none())
    })
}

/// The seed and the rows that take the fewest operations. On a pairing-friendly curve the
/// multiples are polynomials in a sparse seed, and one of them is within 1 of it.
fn cheapest(multiples: &[BigInt]) -> (BigInt, Rows) {
    let seeds = multiples.iter().flat_map(|k| [-1i8, 0, 1].map(|offset| k.abs() + offset));
    let ways = seeds.filter(|seed| seed.bits() > 4).map(|seed| {
        let rows = digits(multiples, &seed);
        (seed, rows)
    });
    // An addition weighs three doublings, since it is complete.
    let cost = |row: &[BigInt]| {
        row.iter().map(BigInt::bits).max().unwrap_or(0)
            + 3 * row.iter().map(naf_weight).sum::<u64>()
    };
    let total = |(seed, rows): &(BigInt, Rows)| {
        let steps = (rows.len() as u64 - 1) * cost(std::slice::from_ref(seed));
        steps + rows.iter().map(|row| cost(row)).sum::<u64>()
    };
    let whole = (BigInt::one(), vec![multiples.to_vec()]);
    [whole].into_iter().chain(ways).min_by_key(total).expect("there is one way")
}

/// The signed digits of each multiple in base `seed`, the highest first.
fn digits(multiples: &[BigInt], seed: &BigInt) -> Rows {
    let (mut rest, mut rows) = (multiples.to_vec(), Rows::new());
    while rest.iter().any(|k| !k.is_zero()) {
        let quotients = Vec::from_iter(rest.iter().map(|k| div_round(k, seed)));
        rows.insert(0, rest.iter().zip(&quotients).map(|(k, q)| k - q * seed).collect());
        rest = quotients;
    }
    rows
}
