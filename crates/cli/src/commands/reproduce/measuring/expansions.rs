//! Frobenius expansions, by the engine's own division and recoding. They need no curve, only the
//! ring that q, n and t fix.

use endomul_core::recode::frobenius::Expansion;
use endomul_core::scalar::{Parts, Residue, Rounding};
use endomul_params::algebra::QuadraticRing;
use endomul_params::algebra::integer::{from_limbs, log2};
use endomul_params::binary::Kernel;
use num_bigint::BigInt;

use super::{fault, quotient};
use crate::commands::reproduce::lab::SEED;
use crate::failure::Result;
use crate::sample;
use endomul_params::algebra::integer::words;

/// The mean of mu then has a standard error near 1%.
const SCALARS: u32 = 5000;

/// What came of many scalars in one ring.
pub struct Expansions {
    /// The norm of alpha, divided by r.
    pub s_p: f64,
    /// The mean of N(rho)/N(alpha), for the remainder rho by alpha.
    pub mean_mu: f64,
    pub largest_mu: f64,
    /// The mean digits with no reduction, modulo Phi^n - 1, and modulo alpha.
    pub lengths: [f64; 3],
}

impl Expansions {
    /// For the subgroup of index `cofactor` over F_q^n, of a curve of trace `t` over F_q.
    pub fn new(q: u32, n: u32, t: i64, cofactor: u32) -> Result<Self> {
        let r = Kernel::group_order(q.ilog2(), n, t) / cofactor;
        let kernel = Kernel::new(q.ilog2(), n, t, &r).ok_or_else(|| fault("no expansion"))?;
        let (ring, data) = (QuadraticRing { c1: -t, c0: q.into() }, &kernel.data);
        let &[full, _, alpha] = &data.divisors else { return Err(fault("no divisors")) };
        let length = |element: [&[u64]; 2]| {
            let mut expansion = Expansion::empty(data, &data.plain);
            expansion.fill_plain_vartime(element);
            expansion.digits().last().map_or(0, |top| top.position() + 1)
        };
        let (size, norm) = (r.iter_u64_digits().len(), ring.norm(&kernel.alpha));
        let (mut digits, mut mus) = ([0; 3], Vec::new());
        for k in sample::integers(&r, SEED).take(SCALARS as usize) {
            // The last word is the sign.
            let whole = words(&k, size + 1);
            let k = Residue::from_reduced(&whole[..size]);
            let [by_full, by_alpha] = [full, alpha].map(|by| Parts::new(by, &k, Rounding::Nearest));
            let rho = [by_alpha.part(0), by_alpha.part(1)];
            digits[0] += length([&whole, &vec![0; size + 1]]);
            digits[1] += length([by_full.part(0), by_full.part(1)]);
            digits[2] += length(rho);
            mus.push(quotient(&ring.norm(&rho.map(signed)), &norm));
        }
        Ok(Self {
            s_p: log2(&kernel.s_p).exp2().round(),
            mean_mu: mus.iter().sum::<f64>() / f64::from(SCALARS),
            largest_mu: mus.into_iter().fold(0.0, f64::max),
            lengths: digits.map(|sum| sum as f64 / f64::from(SCALARS)),
        })
    }
}

/// Reads two's complement.
fn signed(words: &[u64]) -> BigInt {
    let sign = words.last().map_or(0, |top| top >> 63);
    from_limbs(words) - (BigInt::from(sign) << (64 * words.len()))
}
