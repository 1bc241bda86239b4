//! Scalar multiplication on curves, through their endomorphisms.
