//! Finite fields. A field is a value that carries its modulus; its elements are plain words.

mod binary;
mod called;
mod counted;
mod elementwise;
pub(crate) mod invert;
mod many;
mod mersenne;
mod mersenne61;
mod montgomery;
mod odd;
mod powers;
mod pseudo_mersenne;
mod quadratic;
mod sqrt;
mod word;

use bytemuck::{Pod, Zeroable};
use endomul_data::FieldData;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use binary::Halves;
pub use binary::{BaseField, Binary, BinaryExtension, BinaryField, GeneralBinary};
pub(crate) use binary::{invert as invert_binary, solve_quadratic};
pub use called::Called;
pub use counted::{Counted, Counts, Tally};
pub use elementwise::{Elementwise, Operation};
pub use many::invert_all;
pub use mersenne::Mersenne127;
pub use mersenne61::Mersenne61;
pub use montgomery::Montgomery;
pub use odd::{OddField, Pair, PrimeField};
pub(crate) use powers::pow_vartime;
pub use pseudo_mersenne::PseudoMersenne;
pub use quadratic::Quadratic;
pub use word::{FoldedWord, FriendlyWord, is_friendly};

use crate::Masks;
use crate::backend::{Backend, Scan};
use crate::lanes::Transposer;

/// Arithmetic in a finite field.
///
/// `mul` and `sqr` are calls. The formulas of the inner loops use the `_inline` forms and the sums
/// of products, which narrow fields expand in place.
pub trait Field: Sync {
    /// An element, in a form that need not be unique. Zero words are zero.
    type Elem: Pod;
    /// A secret boolean for each lane.
    type Mask: Masks;
    /// The kernels that it runs on.
    type Backend: Backend;
    /// The words of an element.
    const WORDS: usize = size_of::<Self::Elem>() / 8;
    /// The independent values in an element: more than one in a [field of lanes](crate::lanes).
    const LANES: usize = 1;
    /// The way between values in lanes and single ones, in odd characteristic.
    const TRANSPOSER: Transposer = Transposer::COPY;
    /// Whether its products are carry-less.
    const CARRYLESS: bool = false;

    /// The token of the backend.
    fn backend(&self) -> Self::Backend;
    /// Returns 1.
    fn one(&self) -> Self::Elem;
    /// Returns `a + b`.
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;
    /// Returns `a - b`.
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;
    /// Returns `a b`.
    fn mul_inline(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;
    /// Returns `a^2`.
    fn sqr_inline(&self, a: &Self::Elem) -> Self::Elem;
    /// Returns `1/a`, or zero for zero.
    fn invert(&self, a: &Self::Elem) -> Self::Elem;
    /// Returns a square root of `a`, or `None` if some lane has none. Lanes that would need different
    /// steps may also give `None`.
    fn sqrt_vartime(&self, a: &Self::Elem) -> Option<Self::Elem>;
    /// Whether `a` is zero.
    fn is_zero(&self, a: &Self::Elem) -> Self::Mask;
    /// Returns `yes` where `mask` is true, else `no`.
    fn select(&self, mask: Self::Mask, yes: &Self::Elem, no: &Self::Elem) -> Self::Elem;
    /// Reads `words()` words that hold plain integers in range, one per base-field coordinate.
    fn import(&self, words: &[u64]) -> Self::Elem;
    /// The inverse of `import`.
    fn export(&self, a: &Self::Elem, words: &mut [u64]);

    /// Returns 0.
    #[inline(always)]
    fn zero(&self) -> Self::Elem {
        Zeroable::zeroed()
    }

    /// The words of an element in a curve's data. They are fewer than `WORDS` in a field that
    /// serves several widths.
    #[inline(always)]
    fn words(&self) -> usize {
        Self::WORDS
    }

    /// Reads a constant of the curve's data, which is in internal form already.
    #[inline(always)]
    fn constant(&self, words: &[u64]) -> Self::Elem {
        bytemuck::cast_slice(words)[0]
    }

    /// Returns `table[index]`, or zeros past the end, and reads the whole table. Each lane takes
    /// its index from its own byte.
    #[inline(always)]
    fn scan<T: Pod>(&self, table: &[T], index: u64) -> T {
        self.backend().scan(table, (index as u8).into())
    }

    /// Rewrites a table, whose entries have an even number of elements, for `scan_packed` alone.
    #[inline(always)]
    fn pack<T: Pod>(&self, _table: &mut [T]) {}

    /// `scan`, on a table that `pack` has rewritten.
    #[inline(always)]
    fn scan_packed<T: Pod>(&self, table: &[T], index: u64) -> T {
        self.scan(table, index)
    }

    /// Sets `target` to `value` where `mask` is true.
    #[inline(always)]
    fn assign_if(&self, mask: Self::Mask, target: &mut Self::Elem, value: &Self::Elem) {
        *target = self.select(mask, value, target);
    }

    /// Runs a formula with the vector instructions of the field, if it has some.
    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        body()
    }

    /// Returns `a - 2 b`.
    #[inline(always)]
    fn sub_twice(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.sub(a, &self.double(b))
    }

    /// Returns `a - b`, perhaps unreduced, inside [`Field::enter`]. It may only be a factor, and
    /// the only such one of its product or sum of products.
    #[inline(always)]
    fn sub_loose(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.sub(a, b)
    }

    /// Returns `-a`.
    #[inline(always)]
    fn neg(&self, a: &Self::Elem) -> Self::Elem {
        self.sub(&self.zero(), a)
    }

    /// Returns `-a` where `mask` is true, else `a`.
    #[inline(always)]
    fn neg_if(&self, mask: Self::Mask, a: &Self::Elem) -> Self::Elem {
        self.select(mask, &self.neg(a), a)
    }

    /// Returns `2 a`.
    #[inline(always)]
    fn double(&self, a: &Self::Elem) -> Self::Elem {
        self.add(a, a)
    }

    /// Returns `a b`.
    #[inline(never)]
    fn mul(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.mul_inline(a, b)
    }

    /// Returns `a^2`.
    #[inline(never)]
    fn sqr(&self, a: &Self::Elem) -> Self::Elem {
        self.sqr_inline(a)
    }

    /// Returns `a^(2^count)`.
    #[inline(never)]
    fn sqr_times(&self, a: &Self::Elem, count: usize) -> Self::Elem {
        let mut power = *a;
        for _ in 0..count {
            power = self.sqr_inline(&power);
        }
        power
    }

    /// Returns `a b + c d`, with one reduction where the field can.
    #[inline(always)]
    fn mul_add(
        &self,
        a: &Self::Elem,
        b: &Self::Elem,
        c: &Self::Elem,
        d: &Self::Elem,
    ) -> Self::Elem {
        self.add(&self.mul_inline(a, b), &self.mul_inline(c, d))
    }

    /// Returns `a b + c^2`, with one reduction where the field can.
    #[inline(always)]
    fn mul_add_sqr(&self, a: &Self::Elem, b: &Self::Elem, c: &Self::Elem) -> Self::Elem {
        self.add(&self.mul_inline(a, b), &self.sqr_inline(c))
    }

    /// Returns (X + Y + Z + T, X - Y + Z - T, X + Y - Z - T, X - Y - Z + T), with one reduction
    /// each where the field can.
    #[inline(always)]
    fn hadamard(&self, [x, y, z, t]: [&Self::Elem; 4]) -> [Self::Elem; 4] {
        let (a, b, c, d) = (self.add(x, y), self.sub(x, y), self.add(z, t), self.sub(z, t));
        [self.add(&a, &c), self.add(&b, &d), self.sub(&a, &c), self.sub(&b, &d)]
    }

    /// Whether `a = b`.
    #[inline(never)]
    fn equal(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Mask {
        self.is_zero(&self.sub(a, b))
    }
}

/// A field that can be set up from a curve's data.
pub trait FromData: Field + Sized {
    /// Returns the field, or `None` if the data describes another shape.
    fn from_data(data: &'static FieldData, backend: Self::Backend) -> Option<Self>;
}

/// Evaluates `$body` in place if `$inline`, else in a function of its own. Inlining wide or
/// portable products only fills the instruction cache.
macro_rules! inline_if {
    ($inline:expr, $body:expr) => {
        if const { $inline } { $body } else { $crate::field::call(|| $body) }
    };
}
use inline_if;

#[inline(never)]
fn call<T>(body: impl FnOnce() -> T) -> T {
    body()
}
