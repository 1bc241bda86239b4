//! Multiplies curve points by scalars, in constant time, through the curve's endomorphisms.
//!
//! A key exchange on secp256k1:
//!
//! ```
//! use endomul::{Format, Scalar, curves::SECP256K1};
//!
//! // Real keys are uniformly random bytes.
//! let alice = Scalar::from_be_bytes(&[0x11; 32])?;
//! let bob = Scalar::from_be_bytes(&[0x22; 32])?;
//! let from_alice = (SECP256K1.generator() * &alice).encode(Format::Compressed);
//! let from_bob = (SECP256K1.generator() * &bob).encode(Format::Compressed);
//!
//! // Decoding checks that the point is on the curve and in the subgroup.
//! let shared = SECP256K1.decode(&from_bob)? * &alice;
//! assert_eq!(shared, SECP256K1.decode(&from_alice)? * &bob);
//! assert!(!shared.is_identity());
//! # Ok::<(), endomul::Error>(())
//! ```
//!
//! - A [`Curve`] comes from [`curves`] or from [`Curve::named`].
//! - A [`Point`] is a member of the curve's subgroup of prime order r. That is checked, unless
//!   you vouch for it with [`Codec::trusted_points`].
//! - A [`Scalar`] is a secret integer, taken modulo r. A [`ScalarField`] draws and combines them.
//! - A [`Codec`] reads and writes points in other libraries' encodings, and in batches.
//! - A [`Multiplier`] runs batches, additions, sums, transforms and fixed-base products, and picks a [`Method`].
//! - A [`Hasher`] hashes messages to a curve, by RFC 9380.
//!
//! Scalars are secret and input points are public. Whatever may leak a scalar through timing has
//! `vartime` in its name.
//!
//! # Features
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `std` | yes | `alloc`, [`Workers`], [`ScalarField::random`], and the `ENDOMUL_BACKEND` variable |
//! | `alloc` | yes | batches, sums and transforms of [`Points`], [`Accumulator`], [`Sum`], [`FixedBase`], [`FixedBases`], Masson's joint tables, [`Multiplier::split_vartime`] |
//! | `hash` | yes | `alloc`, and [`Hasher`] |
//! | `rayon` | yes | `parallel`, which spreads batches and sums over threads |
//! | `prime`, `quadratic` | yes | the elliptic curves over F_p, and over F_p^2 |
//! | `binary` | yes | the Koblitz, subfield and other curves over F_2^m |
//! | `genus2` | yes | the genus 2 Jacobians and Kummer surfaces, and `Multiplier::mul_with_rng` |
//! | `load` | yes | [`Curve::from_toml`] and [`Curve::from_file`], for your own curves |
//! | `group` | no | the module `typed`: the standard elliptic curves with the traits of `ff` and `group` |
//! | `serde` | no | `Serialize` and `Deserialize` for [`Curve`], [`Point`] and [`Points`] |
//!
//! # Stability
//! Every item and feature in these pages keeps working in later releases, and so do the names of
//! curves, methods and encodings. Curve files, encoded points and `serde` forms stay readable.
//! The interface uses `zeroize` 1, `rayon` 1, `serde` 1, `subtle` 2, `rand_core` 0.10, and `ff` and
//! `group` 0.14.
//!
//! A release may add items and variants, reword a message, and change the default method, the
//! parts of a split, a table's size or the least version of Rust. Hidden items, the features
//! `counts` and `taint`, and the Rust interfaces of the `endomul-*` crates are internal.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/choosing.md")]
struct Choosing;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Rust;

#[cfg(feature = "alloc")]
mod accumulator;
#[cfg(feature = "alloc")]
mod additions;
mod backend;
#[cfg(feature = "alloc")]
mod batch;
#[cfg(feature = "rayon")]
#[doc(hidden)]
pub mod boundary;
mod bytes;
mod codec;
mod context;
mod coordinates;
mod curve;
#[cfg(feature = "disguises")]
#[doc(hidden)]
pub mod disguises;
mod encoding;
mod error;
#[cfg(feature = "alloc")]
mod fixed_base;
#[cfg(feature = "alloc")]
mod fixed_bases;
#[cfg(feature = "hash")]
mod hash;
#[cfg(feature = "load")]
mod load;
mod method;
mod multiplier;
mod point;
#[cfg(feature = "alloc")]
mod points;
#[cfg(feature = "std")]
mod registry;
mod scalar;
mod scalar_field;
mod shipped;
#[cfg(feature = "alloc")]
mod split;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "alloc")]
mod sum;
mod text;
#[cfg(feature = "alloc")]
mod transform;
#[cfg(feature = "group")]
pub mod typed;
mod usual;
#[cfg(feature = "std")]
mod workers;

#[cfg(feature = "alloc")]
pub use accumulator::Accumulator;
pub use backend::backends;
pub use bytes::Bytes;
#[cfg(feature = "alloc")]
pub use codec::BatchError;
pub use codec::Codec;
pub use curve::Curve;
pub use encoding::{Encoding, Format};
#[cfg(feature = "counts")]
#[doc(hidden)]
pub use endomul_arith::field::Counts;

pub use error::{Error, ErrorKind};
#[cfg(feature = "hash")]
pub use hash::Hasher;
#[cfg(feature = "load")]
pub use load::LoadError;
pub use method::Method;
pub use multiplier::Multiplier;
pub use point::Point;
pub use scalar::Scalar;
pub use scalar_field::ScalarField;
#[cfg(feature = "std")]
pub use workers::{Schedule, Workers};
#[cfg(feature = "alloc")]
pub use {fixed_base::FixedBase, fixed_bases::FixedBases, points::Points, split::Part, sum::Sum};

/// How many points this thread has finished in SIMD lanes so far.
#[cfg(feature = "counts")]
#[doc(hidden)]
pub fn points_in_lanes() -> usize {
    context::IN_LANES.get()
}

/// The shipped curves. A program links only those that it names here, unless it calls
/// [`Curve::named`] or [`Curve::all`].
#[path = "generated/curves.rs"]
pub mod curves;
