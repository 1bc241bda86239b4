//! The standard elliptic curves as types, with the traits of the crates [`ff`] and [`group`].
//!
//! ```
//! use endomul::typed::ff::Field;
//! use endomul::typed::group::{Group, GroupEncoding};
//! use endomul::typed::{Projective, Scalar, Secp256k1};
//!
//! let k = Scalar::<Secp256k1>::from(5);
//! let point = Projective::<Secp256k1>::generator() * k;
//! assert_eq!(point * k.invert().unwrap(), Projective::generator());
//! assert_eq!(Projective::from_bytes(&point.to_bytes()).unwrap(), point);
//! ```
//!
//! Arithmetic takes constant time. Encoding and printing treat a point as public, as a
//! [`Point`](crate::Point) does. These types are `Copy`, so nothing wipes them on drop.

mod affine;
#[path = "../generated/typed.rs"]
mod generated;
mod projective;
mod scalar;

use core::fmt::Debug;

pub use affine::Affine;
use endomul_arith::Mask;
use endomul_data::{CurveData, Encoding, FieldData, Model};
pub use ff;
pub use group;
pub use projective::Projective;
pub use scalar::Scalar;
use subtle::{Choice, ConditionallySelectable};

pub use self::generated::*;

/// A standard elliptic curve, as a type. Only this crate implements it.
pub trait StandardCurve:
    sealed::Sizes + Copy + Debug + Default + Eq + Send + Sync + 'static
{
    /// The same curve, as a value.
    const CURVE: crate::Curve;
    /// The curve that names its scalars: itself, or G1 for the G2 of a pairing.
    type Order: ScalarField;
}

/// A curve that names the integers modulo its order.
pub trait ScalarField: StandardCurve + sealed::Order {}

impl<C: StandardCurve + sealed::Order> ScalarField for C {}

/// The bytes of a scalar or a point. Unlike an array, it has a `Default` at every length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Repr<const N: usize>(pub [u8; N]);

impl<const N: usize> Default for Repr<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> AsRef<[u8]> for Repr<N> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> AsMut<[u8]> for Repr<N> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl<const N: usize> From<[u8; N]> for Repr<N> {
    fn from(bytes: [u8; N]) -> Self {
        Self(bytes)
    }
}

impl<const N: usize> zeroize::DefaultIsZeroes for Repr<N> {}

/// Generic code can name these traits' items, but they are no part of the interface.
#[doc(hidden)]
pub(crate) mod sealed {
    use endomul_arith::backend::Portable;
    use endomul_arith::field::PrimeField;
    use endomul_data::Prime;

    pub trait Array<T>: Copy + Send + Sync + AsRef<[T]> + AsMut<[T]> + 'static {}
    impl<T, A: Copy + Send + Sync + AsRef<[T]> + AsMut<[T]> + 'static> Array<T> for A {}

    pub trait Sizes {
        type List: Array<u64> + bytemuck::Pod;
        type Packed: Array<u64> + bytemuck::Pod;
        type Compressed: Array<u8> + Default;
        type Uncompressed: Array<u8> + Default;
    }

    /// The field of the scalars. Its constants are in Montgomery form.
    pub trait Order {
        type Words: Array<u64> + bytemuck::Pod;
        type Field: PrimeField<Elem = Self::Words, Mask = endomul_arith::Mask, Backend = Portable>;
        type Repr: Array<u8> + Default;

        const MODULUS: &str;
        const PRIME: &Prime;
        const ZERO: Self::Words;
        const ONE: Self::Words;
        const TWO_INV: Self::Words;
        const GENERATOR: Self::Words;
        const ROOT: Self::Words;
        const ROOT_INV: Self::Words;
        const DELTA: Self::Words;
    }
}

/// The words of a projective point, as the law holds it.
pub(crate) const fn packed_words(data: &CurveData) -> usize {
    data.generator.len() / 2 * if matches!(data.model, Model::Edwards { .. }) { 5 } else { 3 }
}

/// The length of an encoding that holds this many coordinates.
pub(crate) const fn encoded_bytes(data: &CurveData, coordinates: usize) -> usize {
    let coordinate = match &data.field {
        FieldData::PrimeField(prime) => prime.bits.div_ceil(8),
        FieldData::QuadraticField { base, .. } => 2 * base.bits.div_ceil(8),
        FieldData::BinaryField(polynomial) => polynomial.degree.div_ceil(8),
        FieldData::BinaryExtensionField(base) => 2 * base.degree.div_ceil(8),
    } as usize;
    match data.encoding {
        Encoding::Sec1 => 1 + coordinates * coordinate,
        Encoding::Crrl => coordinates * coordinate + coordinates - 1,
        Encoding::Tagged => 1 + 2 * coordinate,
        Encoding::Rfc8032 => coordinate,
        _ => coordinates * coordinate,
    }
}

/// Declares the types of the curves; the generated catalog calls it.
macro_rules! types {
    ($($feature:literal $module:ident $handle:ident $name:ident $order:ident $doc:literal;)+) => {$(
        #[cfg(feature = $feature)]
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        #[cfg(feature = $feature)]
        impl $crate::typed::StandardCurve for $name {
            const CURVE: $crate::Curve = $crate::curves::$handle;
            type Order = $order;
        }

        #[cfg(feature = $feature)]
        impl $crate::typed::sealed::Sizes for $name {
            type List = [u64; endomul_law::stride(&endomul_catalog::$module::DATA)];
            type Packed = [u64; $crate::typed::packed_words(&endomul_catalog::$module::DATA)];
            type Compressed = Repr<{ $crate::typed::encoded_bytes(&endomul_catalog::$module::DATA, 1) }>;
            type Uncompressed = Repr<{ $crate::typed::encoded_bytes(&endomul_catalog::$module::DATA, 2) }>;
        }
    )+};
}
pub(crate) use types;

/// Derives an operator's other forms from `$left op= &$right`.
macro_rules! operator {
    ($bound:ident, $left:ty, $right:ty, $op:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl<C: $bound> core::ops::$assign<$right> for $left {
            fn $assign_method(&mut self, other: $right) {
                core::ops::$assign::$assign_method(self, &other);
            }
        }
        $crate::typed::operator!(@ $bound, $left, $right, $op $method, $assign $assign_method; $left, $right; $left, &$right; &$left, $right; &$left, &$right);
    };
    (@ $bound:ident, $left:ty, $right:ty, $op:ident $method:ident, $assign:ident $assign_method:ident; $($a:ty, $b:ty);+) => {$(
        impl<C: $bound> core::ops::$op<$b> for $a {
            type Output = $left;

            fn $method(self, other: $b) -> $left {
                let mut result = *core::borrow::Borrow::<$left>::borrow(&self);
                core::ops::$assign::$assign_method(&mut result, core::borrow::Borrow::<$right>::borrow(&other));
                result
            }
        }
    )+};
}
use operator;

/// Implements the traits that follow from `ct_eq` and `Default`, for a type that wraps words.
macro_rules! plain_data {
    ($bound:ident, $name:ident) => {
        impl<C: $bound> subtle::ConditionallySelectable for $name<C> {
            fn conditional_select(no: &Self, yes: &Self, choice: subtle::Choice) -> Self {
                Self($crate::typed::select(no.0, yes.0, choice))
            }
        }

        impl<C: $bound> PartialEq for $name<C> {
            fn eq(&self, other: &Self) -> bool {
                subtle::ConstantTimeEq::ct_eq(self, other).into()
            }
        }

        impl<C: $bound> Eq for $name<C> {}

        impl<C: $bound> zeroize::DefaultIsZeroes for $name<C> {}

        impl<C: $bound> core::ops::Neg for &$name<C> {
            type Output = $name<C>;

            fn neg(self) -> $name<C> {
                -*self
            }
        }
    };
}
use plain_data;

fn select<A: sealed::Array<u64>>(mut no: A, yes: A, choice: Choice) -> A {
    no.as_mut().iter_mut().zip(yes.as_ref()).for_each(|(a, b)| a.conditional_assign(b, choice));
    no
}

fn choice(mask: Mask) -> Choice {
    Choice::from(mask.word() as u8 & 1)
}
