//! Arithmetic on the four coordinates of one point at once, of a Kummer surface or of an Edwards
//! curve. The four form a *quad*, which is packed into the lanes of a few vectors.

/// The five limbs that `$limb` gives. A closure might not be inlined into the AVX2 function.
macro_rules! limbs {
    ($i:ident => $limb:expr) => { limbs!($i => $limb, 0 1 2 3 4) };
    ($i:ident => $limb:expr, $($index:literal)+) => { [$({ let $i: usize = $index; $limb }),+] };
}

mod complex;
mod complex52;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod mersenne;

pub use complex::{ComplexArithmetic, ComplexQuad, PackedComplex};
pub use complex52::PackedComplex52;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use mersenne::PackedMersenne;

use crate::Masks;
use crate::field::Field;

/// Arithmetic on quads of four elements, by coordinate.
///
/// The result of `hadamard` may be unreduced: it is fit only for `select`, `sqr`, `scale` and the
/// first operand of `mul`.
pub trait PackedArithmetic {
    /// Four elements.
    type Quad: Copy;
    /// Four public factors.
    type Constants;
    /// A secret boolean for each point that a quad holds.
    type Mask: Masks;

    /// Runs `body` with the CPU features that the other methods need.
    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        body()
    }

    /// Returns (X + Y + Z + T, X - Y + Z - T, X + Y - Z - T, X - Y - Z + T).
    fn hadamard(&self, a: &Self::Quad) -> Self::Quad;
    /// Returns `a b`.
    fn mul(&self, a: &Self::Quad, b: &Self::Quad) -> Self::Quad;
    /// Returns `a b`, for a `b` that is the same in many calls. An implementation may ask more of it.
    fn mul_fixed(&self, a: &Self::Quad, b: &Self::Quad) -> Self::Quad;
    /// Returns `a^2`.
    fn sqr(&self, a: &Self::Quad) -> Self::Quad;
    /// Returns `a` times the constants.
    fn scale(&self, a: &Self::Quad, constants: &Self::Constants) -> Self::Quad;
    /// Returns `yes` where `mask` is true, else `no`.
    fn select(&self, mask: Self::Mask, yes: &Self::Quad, no: &Self::Quad) -> Self::Quad;
}

/// Quads in any field, one element after another. Constants and fixed factors start with 1.
pub struct Serial<'a, F>(pub &'a F);

impl<F: Field> PackedArithmetic for Serial<'_, F> {
    type Quad = [F::Elem; 4];
    type Constants = [F::Elem; 4];
    type Mask = F::Mask;

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.0.enter(body)
    }

    #[inline(always)]
    fn hadamard(&self, [x, y, z, t]: &Self::Quad) -> Self::Quad {
        self.0.hadamard([x, y, z, t])
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Quad, b: &Self::Quad) -> Self::Quad {
        let [_, y, z, t] = self.mul_fixed(a, b);
        [self.0.mul_inline(&a[0], &b[0]), y, z, t]
    }

    #[inline(always)]
    fn mul_fixed(&self, [x, y, z, t]: &Self::Quad, b: &Self::Quad) -> Self::Quad {
        let f = self.0;
        [*x, f.mul_inline(y, &b[1]), f.mul_inline(z, &b[2]), f.mul_inline(t, &b[3])]
    }

    #[inline(always)]
    fn sqr(&self, [x, y, z, t]: &Self::Quad) -> Self::Quad {
        let f = self.0;
        [f.sqr_inline(x), f.sqr_inline(y), f.sqr_inline(z), f.sqr_inline(t)]
    }

    #[inline(always)]
    fn scale(&self, a: &Self::Quad, constants: &Self::Quad) -> Self::Quad {
        self.mul_fixed(a, constants)
    }

    #[inline(always)]
    fn select(&self, mask: Self::Mask, yes: &Self::Quad, no: &Self::Quad) -> Self::Quad {
        let pick = |i: usize| self.0.select(mask, &yes[i], &no[i]);
        [pick(0), pick(1), pick(2), pick(3)]
    }
}
