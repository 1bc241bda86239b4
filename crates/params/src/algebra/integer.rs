//! Integer functions that `num-bigint` lacks.

use num_bigint::BigInt;
use num_integer::Integer;
use num_prime::PrimalityTestConfig;
use num_traits::{One, Signed, ToPrimitive};

/// The Baillie-PSW test, which no known composite passes.
pub fn is_prime(n: &BigInt) -> bool {
    let config = Some(PrimalityTestConfig::bpsw());
    n.is_positive() && num_prime::nt_funcs::is_prime(n.magnitude(), config).probably()
}

/// The number that has these 64-bit limbs, the least significant first.
pub fn from_limbs(limbs: &[u64]) -> BigInt {
    limbs.iter().rfold(BigInt::ZERO, |high, &limb| (high << 64) + limb)
}

/// `n` modulo 2^(64 `count`), in `count` limbs.
pub fn words(n: &BigInt, count: usize) -> Vec<u64> {
    let mut words = n.mod_floor(&(BigInt::one() << (64 * count))).to_u64_digits().1;
    words.resize(count, 0);
    words
}

/// The integer nearest `n / d`; a half goes up.
pub fn div_round(n: &BigInt, d: &BigInt) -> BigInt {
    (n * 2u8 + d).div_floor(&(d * 2u8))
}

/// `n` or `n - p`, whichever is nearer zero, for an `n` in `0..p`.
pub(crate) fn nearest_zero(n: &BigInt, p: &BigInt) -> BigInt {
    if n * 2u8 > *p { n - p } else { n.clone() }
}

/// The root of `n`, if it is a square.
pub fn exact_sqrt(n: &BigInt) -> Option<BigInt> {
    (!n.is_negative()).then(|| n.sqrt()).filter(|root| root * root == *n)
}

/// The base-2 logarithm of a positive integer of any size.
pub fn log2(n: &BigInt) -> f64 {
    let shift = n.bits().saturating_sub(64);
    (n >> shift).to_f64().expect("64 bits fit a float").log2() + shift as f64
}

/// The number of non-zero digits in the non-adjacent form of `n`.
pub fn naf_weight(n: &BigInt) -> u64 {
    ((n.magnitude() * 3u8) ^ n.magnitude()).count_ones()
}
