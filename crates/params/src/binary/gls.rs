//! Binary GLS curves (Hankerson, Karabina and Menezes, 2009): b lies in F_2^m, and a has the trace 1.

use endomul_data::{Clearing, HashFunction, Mapping, Roots, Signed, Suite};
use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::curve::Curve;
use crate::algebra::{self, QuadraticRing};
use crate::description::Choice;
use crate::emit::{leak, leak_str};
use crate::error::{Error, ensure};
use crate::lattice::Relations;

/// The modulus for which the engine has formulas of its own.
pub const FAST_MODULUS: [u32; 3] = [127, 63, 0];

/// The map psi(x, y) = (x', y' + k x'), where ' conjugates. On every point, psi^2 = -1.
pub struct Gls {
    /// The even root of k^2 + k = a + a'.
    pub k: BigUint,
    pub choice: Choice,
}

impl Gls {
    /// There is none without `extension`, or if the order is too small to split.
    pub fn find(curve: &Curve) -> Option<Self> {
        let Curve { field, a, generator, subgroup, .. } = curve;
        field.base.as_ref()?;
        let k = field.solve_quadratic(&(a ^ field.conjugate(a)))? >> 1u8 << 1u8;
        let ([x, y], r) = (generator.each_ref().map(|c| field.conjugate(c)), &subgroup.r);
        let image = [x.clone(), y ^ field.mul(&k, &x)];
        let root = algebra::Field::prime(r.clone()).int(-1).sqrt()?.coordinates()[0].clone();
        let eigenvalue =
            [r - &root, root].into_iter().find(|l| curve.has_eigenvalue(image.clone(), l))?;
        let mut choice = Choice::new(r, vec![BigInt::one(), eigenvalue], &[])?;
        choice.bound_euclid(r, QuadraticRing { c1: 0, c0: 1 });
        Some(Self { k, choice })
    }

    pub fn relations(&self) -> Relations<'_> {
        Relations {
            basis: self.choice.rounding.basis(),
            norm: Box::new(|v| v[0].pow(2) + v[1].pow(2)),
        }
    }
}

/// The squarings that lead to the curve of the formulas. They pay where square roots are cheap, and
/// b is 1 + z^n with z^2n in one word.
pub fn squarings(Curve { field, b, .. }: &Curve) -> u32 {
    let is_sparse = b.bit(0) && b.count_ones() == 2 && b.bits() <= 32;
    if field.base.is_some() && field.exponents().eq(FAST_MODULUS) && is_sparse { 2 } else { 0 }
}

/// Checks that crrl's encoding fits the curve, and returns its suite.
pub fn suite(curve: &Curve, name: &str) -> Result<Suite, Error> {
    let Curve { field, a, b, subgroup, .. } = curve;
    let is_like_gls254 =
        squarings(curve) == 2 && *a == BigUint::one() << 127 && subgroup.h == 2.into();
    let cause = "crrl needs the modulus [127, 63, 0], a = [0, 1], b = 1 + z^n for an n below 32, and the cofactor 2";
    ensure(is_like_gls254, "encoding", cause)?;
    // There d = a, and 1/a^2 = a.
    let has_no_zero = field.trace(&field.mul(&field.square(b, 1), a));
    ensure(
        has_no_zero,
        "encoding",
        "crrl writes the identity as zeros, which on this curve are a point",
    )?;
    Ok(Suite {
        ids: leak(["RO", "NU"].map(|kind| leak_str(&format!("{name}_BLAKE2s_CRRL_{kind}_")))),
        stated: true,
        hash: HashFunction::Blake2s,
        bytes: 16,
        radix: &[],
        roots: Roots { nonsquare: &[], twist: &[], imaginary: &[] },
        cubic: &[],
        mapping: Mapping::Pornin,
        chart: &[],
        clearing: Clearing {
            doublings: 0,
            seed: &[],
            rows: &[&[Signed { negative: false, magnitude: &[1] }]],
            psi: None,
        },
    })
}
