//! Integers modulo the order of a curve, with the traits of `ff`.

use core::borrow::Borrow;
use core::fmt;
use core::iter::{Product, Sum};
use core::ops::{AddAssign, MulAssign, Neg, SubAssign};

use endomul_arith::backend::Portable;
use endomul_arith::field::{Field as _, PrimeField as _};
use endomul_arith::limbs;
use endomul_core::scalar::Residue;
use ff::{Field, PrimeField, helpers};
use rand_traits::TryRng;
use subtle::{Choice, ConstantTimeEq, CtOption};
use zeroize::Zeroizing;

use super::{ScalarField, choice, operator, plain_data};
use crate::text;

/// An integer modulo the order of the curve `C`. Its `Repr` is little-endian on every curve, and
/// `Debug` hides it.
///
/// It converts to and from the [`Scalar`](crate::Scalar) that batches and sums take.
#[derive(Clone, Copy)]
pub struct Scalar<C: ScalarField>(C::Words);

impl<C: ScalarField> Scalar<C> {
    #[inline(always)]
    fn field() -> C::Field {
        C::Field::from_prime(C::PRIME, Portable).expect("the catalog pairs a prime with its field")
    }

    fn plain(&self) -> C::Words {
        let mut words = C::ZERO;
        Self::field().export(&self.0, words.as_mut());
        words
    }

    pub(super) fn residue(&self) -> Residue {
        Residue::from_reduced(self.plain().as_ref())
    }
}

plain_data!(ScalarField, Scalar);

impl<C: ScalarField> Default for Scalar<C> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<C: ScalarField> fmt::Debug for Scalar<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scalar(..)")
    }
}

impl<C: ScalarField> ConstantTimeEq for Scalar<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        choice(Self::field().equal(&self.0, &other.0))
    }
}

impl<C: ScalarField> From<u64> for Scalar<C> {
    fn from(value: u64) -> Self {
        // Every standard order is above 2^64.
        Self(Self::field().import(&[value]))
    }
}

/// Reduces modulo the order.
impl<C: ScalarField> From<&crate::Scalar> for Scalar<C> {
    fn from(scalar: &crate::Scalar) -> Self {
        Self(Self::field().import(&scalar.reduce(&C::CURVE.data().order)))
    }
}

impl<C: ScalarField> From<Scalar<C>> for crate::Scalar {
    fn from(scalar: Scalar<C>) -> Self {
        Self::from_words(scalar.plain().as_ref())
    }
}

impl<C: ScalarField> Neg for Scalar<C> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(Self::field().neg(&self.0))
    }
}

macro_rules! arithmetic {
    ($($op:ident $method:ident $assign:ident $assign_method:ident),+) => {$(
        impl<C: ScalarField> $assign<&Self> for Scalar<C> {
            fn $assign_method(&mut self, other: &Self) {
                self.0 = Self::field().$method(&self.0, &other.0);
            }
        }
        operator!(ScalarField, Scalar<C>, Scalar<C>, $op $method, $assign $assign_method);
    )+};
}
arithmetic!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign);

impl<C: ScalarField, T: Borrow<Self>> Sum<T> for Scalar<C> {
    fn sum<I: Iterator<Item = T>>(items: I) -> Self {
        items.fold(Self::ZERO, |sum, item| sum + item.borrow())
    }
}

impl<C: ScalarField, T: Borrow<Self>> Product<T> for Scalar<C> {
    fn product<I: Iterator<Item = T>>(items: I) -> Self {
        items.fold(Self::ONE, |product, item| product * item.borrow())
    }
}

impl<C: ScalarField> Field for Scalar<C> {
    const ZERO: Self = Self(C::ZERO);
    const ONE: Self = Self(C::ONE);

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        // Sixteen bytes more than the order leave a bias below 2^-128.
        let mut bytes = Zeroizing::new(alloc::vec![0; size_of::<C::Words>() + 16]);
        rng.try_fill_bytes(&mut bytes)?;
        Ok(Self::from(&crate::Scalar::from_le_bytes(&bytes).expect("a standard order is short")))
    }

    fn square(&self) -> Self {
        Self(Self::field().sqr(&self.0))
    }

    fn double(&self) -> Self {
        Self(Self::field().double(&self.0))
    }

    fn invert(&self) -> CtOption<Self> {
        CtOption::new(Self(Self::field().invert(&self.0)), !self.is_zero())
    }

    fn sqrt(&self) -> CtOption<Self> {
        helpers::sqrt_tonelli_shanks(self, C::PRIME.sqrt_exponent)
    }

    fn sqrt_ratio(numerator: &Self, divisor: &Self) -> (Choice, Self) {
        helpers::sqrt_ratio_generic(numerator, divisor)
    }
}

impl<C: ScalarField> PrimeField for Scalar<C> {
    type Repr = C::Repr;

    const MODULUS: &str = C::MODULUS;
    const NUM_BITS: u32 = C::PRIME.bits;
    const CAPACITY: u32 = C::PRIME.bits - 1;
    const TWO_INV: Self = Self(C::TWO_INV);
    const MULTIPLICATIVE_GENERATOR: Self = Self(C::GENERATOR);
    const S: u32 = C::PRIME.two_adicity;
    const ROOT_OF_UNITY: Self = Self(C::ROOT);
    const ROOT_OF_UNITY_INV: Self = Self(C::ROOT_INV);
    const DELTA: Self = Self(C::DELTA);

    fn from_repr(repr: C::Repr) -> CtOption<Self> {
        let mut words = C::ZERO;
        text::pack_bytes(repr.as_ref().iter(), words.as_mut());
        let in_range = choice(limbs::less(words.as_ref(), C::PRIME.p));
        CtOption::new(Self(Self::field().import(words.as_ref())), in_range)
    }

    fn to_repr(&self) -> C::Repr {
        let (words, mut repr) = (self.plain(), C::Repr::default());
        let bytes = words.as_ref().iter().flat_map(|word| word.to_le_bytes());
        repr.as_mut().iter_mut().zip(bytes).for_each(|(byte, value)| *byte = value);
        repr
    }

    fn is_odd(&self) -> Choice {
        Choice::from(self.plain().as_ref()[0] as u8 & 1)
    }
}
