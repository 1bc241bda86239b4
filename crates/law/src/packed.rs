//! One product at a time, with the independent field products of a formula in SIMD lanes.

use endomul_arith::backend::AnyBackend;
use endomul_data::{CurveData, Term};

use crate::Law;

/// Like a [`Shape`](crate::Shape), for the packed form of a curve.
pub type PackedShape = fn(&'static CurveData, AnyBackend, &mut dyn FnMut(Packed<'_>)) -> bool;

/// A loop, which takes a law and its points.
pub type Job<'a> = &'a mut dyn FnMut(&dyn Law, &mut [u64]);

/// What a packed form offers. It takes the points of the curve's own law.
pub enum Packed<'a> {
    /// A whole law, for every loop. The function does what [`Law::packed`] does.
    Law(&'a dyn Fn(&mut [u64], Job<'_>)),
    /// The constant-time Eisenstein loop alone.
    Eisenstein(&'a dyn EisensteinLoop),
}

/// A curve with j = 0 that keeps its tables and its running sum in lanes.
pub trait EisensteinLoop {
    /// Multiplies `p`, with Z = 1, by the Eisenstein `digits` in base 8, lowest column
    /// first. `terms` start with phi, and perhaps psi; `steps` are those of
    /// [`orbits`](crate::WeierstrassLaw::orbits).
    fn multiply(&self, p: &mut [u64], terms: &[Term], steps: &[u8], digits: &[u64]);
}
