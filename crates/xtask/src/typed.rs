//! Generates a type for each standard elliptic curve, and the constants that `ff` needs for its
//! scalars.

use endomul_params::{Derived, Family};
use num_bigint::BigUint;

/// The prime factors of r - 1 are sought up to here.
const FACTOR_BOUND: u32 = 1 << 20;

/// The generated part of the module `typed`. `module` names a curve in the catalog.
pub fn source(curves: &[Derived], module: fn(&Derived) -> String) -> String {
    let typed: Vec<_> =
        curves.iter().filter(|c| c.data.standard && c.family != Family::Genus2).collect();
    let (mut entries, mut orders) = (String::new(), String::new());
    for curve in &typed {
        let (feature, module, name) = (curve.family.feature(), module(curve), type_name(curve));
        // Groups of one order, such as those of a pairing, share their scalars.
        let first =
            typed.iter().find(|other| other.data.order == curve.data.order).unwrap_or(curve);
        let (handle, owner) = (module.to_uppercase(), type_name(first));
        let summary = format!("`{}`, as a type.", curve.data.name);
        entries += &format!("    {feature:?} {module} {handle} {name} {owner} {summary:?};\n");
        if owner == name {
            orders += &order(curve);
        }
    }
    format!(
        "use endomul_arith::backend::Portable;\nuse endomul_arith::field::Montgomery;\n\
         use endomul_data::{{Prime, Reduction}};\n\nuse crate::typed::Repr;\n\
         use crate::typed::sealed::Order;\n\ncrate::typed::types! {{\n{entries}}}\n{orders}"
    )
}

/// `bls12-381-g1` gives `Bls12_381G1`.
fn type_name(curve: &Derived) -> String {
    let mut name = String::new();
    for part in curve.data.name.split('-').filter(|part| !part.is_empty()) {
        if part.starts_with(|c: char| c.is_ascii_digit()) {
            name.push('_');
        }
        name += &(part[..1].to_uppercase() + &part[1..]);
    }
    name
}

fn order(curve: &Derived) -> String {
    let (words, bits) = (curve.data.order.r, curve.data.order.bits);
    let r = &words.iter().rfold(BigUint::ZERO, |r, &word| (r << 64) + word);
    let (n, one) = (words.len(), &BigUint::from(1u8));
    let plain = |x: &BigUint| {
        let digits = x.iter_u64_digits().chain(std::iter::repeat(0)).take(n);
        format!("[{}]", digits.map(|word| format!("{word:#x}")).collect::<Vec<_>>().join(", "))
    };
    let internal = |x: &BigUint| plain(&((x << (64 * n)) % r));
    let inverse = |x: &BigUint| x.modpow(&(r - 2u8), r);
    let s = (r - 1u8).trailing_zeros().unwrap_or(0);
    let (t, generator) = (&((r - 1u8) >> s), &generator(r));
    let root = &generator.modpow(t, r);
    // Each of Newton's steps doubles the bits of 1/r that are right.
    let step = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(words[0].wrapping_mul(x)));
    let neg_inverse = (0..6).fold(1, step).wrapping_neg();
    let constants = [
        ("ONE", one),
        ("TWO_INV", &inverse(&2u8.into())),
        ("GENERATOR", generator),
        ("ROOT", root),
        ("ROOT_INV", &inverse(root)),
        ("DELTA", &generator.modpow(&(one << s), r)),
    ]
    .map(|(name, x)| format!("const {name}: Self::Words = {};\n", internal(x)));
    format!(
        "\n#[cfg(feature = {feature:?})]\nimpl Order for {name} {{\n\
         type Words = [u64; {n}];\ntype Field = Montgomery<Portable, {n}, true>;\n\
         type Repr = Repr<{bytes}>;\n\n\
         const MODULUS: &str = \"{r:#x}\";\n\
         const PRIME: &Prime = &Prime {{ p: &{p}, bits: {bits}, neg_inverse: {neg_inverse:#x}, \
         reduction: Reduction::Montgomery {{ one: &Self::ONE, r_squared: &{r_squared} }}, \
         two_adicity: {s}, sqrt_exponent: &{exponent}, root_of_unity: &Self::ROOT }};\n\
         const ZERO: Self::Words = [0; {n}];\n{constants}}}\n",
        feature = curve.family.feature(),
        name = type_name(curve),
        bytes = bits.div_ceil(8),
        p = plain(r),
        r_squared = internal(&(one << (64 * n))),
        exponent = plain(&(t >> 1)),
        constants = constants.concat(),
    )
}

/// The least number that is no q-th power modulo r, for any small q that divides r - 1. It fails
/// to generate the group with a chance of 1/q for each larger prime q; a test rules that out
/// wherever the factors are known.
fn generator(r: &BigUint) -> BigUint {
    let (order, one) = (r - 1u8, BigUint::from(1u8));
    let (mut rest, mut exponents) = (order.clone(), Vec::new());
    for q in 2..FACTOR_BOUND {
        while &rest % q == BigUint::ZERO {
            rest /= q;
            exponents.push(&order / q);
        }
    }
    let generates = |g: &BigUint| exponents.iter().all(|e| g.modpow(e, r) != one);
    (2u32..).map(BigUint::from).find(generates).expect("a prime has a primitive root")
}
