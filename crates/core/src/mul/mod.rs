//! The multiplication loops. Each takes a point of the subgroup other than the identity, and
//! replaces it by its product.
//!
//! # Why incomplete additions are safe
//! The accumulator and each addend are known combinations of the terms. An addition is exceptional
//! when the accumulator, or its sum with or difference from the addend, is the identity: when that
//! vector of coefficients lies in the lattice. It is the parts shifted down, plus entries of the
//! size of a digit. By the lattice's `clearance`, which limits the window, those add less than 1/4
//! to each coordinate in the basis. So while the shifted parts have coordinates near 1/2 or less,
//! all stay below 1, and only the zero vector is in reach. Each loop rules that out in its own way.

#[cfg(feature = "alloc")]
pub mod comb;
pub mod eisenstein;
pub mod frobenius;
pub mod ladder;
#[cfg(feature = "alloc")]
pub(crate) mod lockstep;
pub mod membership;
pub mod regular;
pub mod sparse;
pub mod tables;
pub mod unreduced;
