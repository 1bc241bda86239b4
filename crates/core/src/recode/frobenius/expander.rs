//! The methods that expand a scalar in powers of the Frobenius map.

use core::ops::RangeInclusive;

use endomul_arith::limbs;

use endomul_data::{CurveData, Frobenius, Lattice, MAX_BINARY_ORDER_LIMBS, Model, Recoding};

use super::Expansion;
use crate::scalar::{Parts, Rounding};

/// Which method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// The Babai remainder, in the regular recoding or the non-adjacent form.
    Windowed,
    /// Integer digits of the scalar itself.
    Unreduced,
    /// Integer digits of the remainder by this one of [`Frobenius::divisors`].
    Modulo(usize),
}

/// A method with its digits chosen.
#[derive(Clone, Copy)]
pub struct Expander {
    ring: &'static Frobenius,
    /// The digit set.
    pub recoding: &'static Recoding,
    variant: Variant,
    /// Whether the expansion is regular.
    pub constant_time: bool,
}

/// The ring of a curve that has a subfield.
pub fn ring(data: &'static CurveData) -> Option<&'static Frobenius> {
    match &data.model {
        Model::Binary { frobenius, .. } => frobenius.as_ref(),
        _ => None,
    }
}

impl Variant {
    fn recodings(self, ring: &'static Frobenius, vartime: bool) -> &'static [Recoding] {
        match self {
            Self::Windowed if vartime => ring.sparse,
            Self::Windowed => ring.regular,
            _ => core::slice::from_ref(&ring.plain),
        }
    }

    /// The widths on offer.
    pub fn windows(self, ring: &'static Frobenius, vartime: bool) -> RangeInclusive<usize> {
        let recodings = self.recodings(ring, vartime);
        let least = recodings[0].width as usize;
        least..=least + recodings.len() - 1
    }

    /// Returns the method, for a width that `windows` allows or for the fastest.
    pub fn plan(self, ring: &'static Frobenius, vartime: bool, width: Option<usize>) -> Expander {
        let constant_time = self == Self::Windowed && !vartime;
        // In hundredths of a table addition. A link takes two general additions, of which a sparse
        // expansion saves one by filling an empty bucket; a regular one rewrites every bucket.
        let cost = |recoding: &&Recoding| {
            let (Recoding { width, length, digits, chain }, q) =
                (recoding, 1 << ring.subfield_bits);
            if constant_time {
                length * (100 + 3 * digits.len()) + 300 * chain.len()
            } else {
                100 * length * (q - 1) / (*width as usize * (q - 1) + 1) + 200 * chain.len()
            }
        };
        let recoding = self
            .recodings(ring, vartime)
            .iter()
            .filter(|recoding| width.is_none_or(|width| recoding.width as usize == width))
            .min_by_key(cost)
            .expect("the width is on offer");
        Expander { ring, recoding, variant: self, constant_time }
    }
}

impl Expander {
    /// Calls `then` with the expansion of `k`. `kernel` is the lattice that kills the subgroup.
    #[inline(never)]
    pub fn expand<T>(&self, kernel: &Lattice, k: &[u64], then: impl FnOnce(&Expansion) -> T) -> T {
        let mut expansion = Expansion::empty(self.ring, self.recoding);
        self.fill(kernel, k, &mut expansion);
        then(&expansion)
    }

    fn fill(&self, kernel: &Lattice, k: &[u64], expansion: &mut Expansion) {
        let lattice = match self.variant {
            Variant::Windowed => kernel,
            Variant::Modulo(divisor) => &self.ring.divisors[divisor],
            Variant::Unreduced => {
                let x = limbs::to_array::<{ MAX_BINARY_ORDER_LIMBS + 1 }>(k);
                return expansion.fill_plain_vartime([&x, &[0; MAX_BINARY_ORDER_LIMBS + 1]]);
            }
        };
        let rounding = if self.constant_time { Rounding::Odd } else { Rounding::Nearest };
        let parts = Parts::new(lattice, k, rounding);
        let remainder = [parts.part(0), parts.part(1)];
        match self.variant {
            _ if self.constant_time => expansion.fill_regular(remainder),
            Variant::Windowed => expansion.fill_sparse_vartime(remainder),
            _ => expansion.fill_plain_vartime(remainder),
        }
    }
}

impl core::fmt::Debug for Expander {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let form = if self.constant_time { "regular" } else { "sparse" };
        write!(f, "{:?}, {form}, width {}", self.variant, self.recoding.width)
    }
}
