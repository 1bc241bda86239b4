//! p = 2^61 - 1 in one limb, on any vectors.
//!
//! Two limbs of 52 bits would be mostly empty, and each sum would need a carry. A *reduced* element
//! is at most p + 7, which is what folding any word leaves. A loose one is no larger.

use endomul_data::{Prime, Reduction};

use super::Vectors;
use super::kernels::{Factors, Kernels, Limbs};

const P: u64 = (1 << 61) - 1;

/// The kernels.
#[derive(Clone, Copy)]
pub struct Mersenne61<V>(V);

impl<V: Vectors> Mersenne61<V> {
    /// Returns the low `bits` bits of `a`, and the rest.
    #[inline(always)]
    fn split(&self, a: V::Vector, bits: u64) -> [V::Vector; 2] {
        let v = self.0;
        [v.and(a, v.splat((1 << bits) - 1)), v.shr(a, v.splat(bits))]
    }

    #[inline(always)]
    fn folded(&self, a: V::Vector) -> Limbs<V, 1> {
        let [low, high] = self.split(a, 61);
        [self.0.add(low, high)]
    }

    /// The columns of a product in radix 2^31. They are below 2^62, below 2^62 and at most 2^60.
    #[inline(always)]
    fn columns(&self, (a, b): Factors<'_, V, 1>) -> [V::Vector; 3] {
        let (v, [a0, a1]) = (self.0, self.split(a[0], 31));
        let [b0, b1] = match b {
            Some(b) => self.split(b[0], 31),
            None => [a0, a1],
        };
        [v.mul(a0, b0), v.add(v.mul(a0, b1), v.mul(a1, b0)), v.mul(a1, b1)]
    }
}

impl<V: Vectors> Kernels<1> for Mersenne61<V> {
    type V = V;
    const RADIX: usize = 61;
    const FOLD: bool = true;

    fn fits(prime: &Prime) -> bool {
        prime.reduction == Reduction::Mersenne61
    }

    fn new(_: &Prime, v: V) -> Self {
        Self(v)
    }

    #[inline(always)]
    fn p(&self, _: usize) -> V::Vector {
        self.0.splat(P)
    }

    #[inline(always)]
    fn reduce_sum(&self, [sum]: Limbs<V, 1>) -> Limbs<V, 1> {
        self.folded(sum)
    }

    /// 4p is above twice any element.
    #[inline(always)]
    fn sub<const TWICE: bool>(&self, &[a]: &Limbs<V, 1>, &[b]: &Limbs<V, 1>) -> Limbs<V, 1> {
        let v = self.0;
        self.folded(v.sub(v.add(a, v.splat(4 * P)), if TWICE { v.add(b, b) } else { b }))
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Limbs<V, 1>, b: &Limbs<V, 1>) -> Limbs<V, 1> {
        self.sub::<false>(a, b)
    }

    /// 2^62 is 2 modulo p. For two products the total is below 2^63 + 2^62 + 2^61 + 2^33.
    #[inline(always)]
    fn products(&self, first: Factors<'_, V, 1>, second: Option<Factors<'_, V, 1>>) -> Limbs<V, 1> {
        let (v, [mut low, mut middle, mut high]) = (self.0, self.columns(first));
        if let Some(second) = second {
            let [l, m, h] = self.columns(second);
            [low, middle, high] = [v.add(low, l), v.add(middle, m), v.add(high, h)];
        }
        let [below, above] = self.split(middle, 30);
        let rotated = v.add(v.shl(below, v.splat(31)), above);
        self.folded(v.add(v.add(low, v.add(high, high)), rotated))
    }

    #[inline(always)]
    fn below_2p(&self, a: &Limbs<V, 1>) -> Limbs<V, 1> {
        *a
    }
}
