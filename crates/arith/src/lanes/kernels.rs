//! Products and reductions of limbs in lanes. They run inside [`Vectors::enter`].
//!
//! A *settled* element is below 2p, and each limb but the top one is below 2^`RADIX`. A *loose*
//! one is below 5p, with limbs below 3 2^`RADIX`.

use super::{Lanes, Limbs, MAX_LIMBS, Vectors};

/// Runs `$body` for `$i` in `0..$n`, spelled out, so that limbs stay in registers.
macro_rules! limbs {
    ($i:ident < $n:ident, $body:block) => {
        unrolled!($i < $n, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13)
    };
}
pub(super) use limbs;

/// The two factors of a product, or the one of a square.
pub(super) type Factors<'a, V, const L: usize> = (&'a Limbs<V, L>, Option<&'a Limbs<V, L>>);

type Columns<V> = [<V as Vectors>::Vector; 2 * MAX_LIMBS];

/// Returns `value`, as if for the first time. Its limbs then stay operands in memory, where the
/// compiler would load them once and spill them.
#[inline(always)]
fn unseen<T>(value: &T) -> &T {
    #[allow(unused_mut)]
    let mut pointer = core::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the template is a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
    }
    // SAFETY: it still points to `value`.
    unsafe { &*pointer }
}

impl<V: Vectors, const L: usize, const FOLD: bool> Lanes<V, L, FOLD> {
    /// Adds `a b` to `sum`. Left alone, the compiler computes all products first and spills them.
    #[inline(always)]
    fn mac(&self, sum: &mut V::Vector, a: V::Vector, b: V::Vector) {
        *sum = self.v.opaque(self.v.add(*sum, self.v.mul(a, b)));
    }

    /// Returns the bits of `a` above a limb, and those in it.
    #[inline(always)]
    pub(super) fn split(&self, a: V::Vector) -> (V::Vector, V::Vector) {
        let v = self.v;
        (v.shr(a, v.splat(Self::RADIX as u64)), v.and(a, v.splat(Self::LOW)))
    }

    #[inline(always)]
    fn carry(&self, t: &mut [V::Vector], i: usize) {
        let high;
        (high, t[i]) = self.split(t[i]);
        t[i + 1] = self.v.add(t[i + 1], high);
    }

    #[inline(always)]
    pub(super) fn carry_all(&self, t: &mut Limbs<V, L>) {
        limbs!(i < L, {
            if i + 1 < L {
                self.carry(t, i);
            }
        });
    }

    /// Settles limbs below 2^32 whose value is below 16p. With `FOLD`, also what `fold` leaves.
    #[inline(always)]
    pub(super) fn settle(&self, mut t: Limbs<V, L>) -> Limbs<V, L> {
        let v = self.v;
        if const { FOLD } {
            let excess = v.shr(t[L - 1], self.top_bits);
            t[L - 1] = v.and(t[L - 1], self.top_mask);
            self.mac(&mut t[0], excess, self.complement[0]);
            self.mac(&mut t[1], excess, self.complement[1]);
            self.carry_all(&mut t);
        } else {
            // The top limb of p has 13 bits or more, so the quotient is never 1.01 short.
            let quotient = v.shr(v.mul(t[L - 1], self.reciprocal), v.splat(40));
            limbs!(i < L, {
                self.mac(&mut t[i], quotient, self.complement[i]);
                if i + 1 < L {
                    self.carry(&mut t, i);
                }
            });
            t[L - 1] = self.split(t[L - 1]).1;
        }
        t
    }

    /// Adds the products of limb `i` of the first factor.
    #[inline(always)]
    fn row(&self, t: &mut Columns<V>, i: usize, (a, b): Factors<'_, V, L>) {
        let (limb, twice, other) = (a[i], self.v.add(a[i], a[i]), unseen(b.unwrap_or(a)));
        limbs!(j < L, {
            if b.is_some() || j >= i {
                self.mac(&mut t[i + j], if b.is_none() && j > i { twice } else { limb }, other[j]);
            }
        });
    }

    /// Returns the sum of one or two products, settled. One of all the factors may be loose: a
    /// column then stays below 5 `L` 4^`RADIX` < 2^64, and the sum below 14 p^2.
    #[inline(always)]
    pub(super) fn products(
        &self,
        first: Factors<'_, V, L>,
        second: Option<Factors<'_, V, L>>,
    ) -> Limbs<V, L> {
        let v = self.v;
        let (mut t, mut result) = ([v.splat(0); 2 * MAX_LIMBS], [v.splat(0); L]);
        limbs!(i < L, {
            self.row(&mut t, i, first);
            if let Some(second) = second {
                self.row(&mut t, i, second);
            }
            if const { !FOLD } {
                // Montgomery's reduction. R > 32p, so the result is below 2p.
                let f = unseen(self);
                let multiple = self.split(v.mul(t[i], f.neg_inverse)).1;
                limbs!(j < L, {
                    if !Self::GAP.contains(&j) {
                        self.mac(&mut t[i + j], multiple, f.p[j]);
                    }
                    if j == 0 {
                        self.carry(&mut t, i);
                    }
                });
                if !Self::GAP.is_empty() && !f.has_gap {
                    limbs!(j < L, {
                        if Self::GAP.contains(&j) {
                            self.mac(&mut t[i + j], multiple, f.p[j]);
                        }
                    });
                }
            }
        });
        if const { FOLD } {
            self.fold(&mut t);
            limbs!(i < L, { result[i] = t[i] });
            return self.settle(result);
        }
        limbs!(i < L, { result[i] = t[L + i] });
        self.carry_all(&mut result);
        result
    }

    /// Moves the high columns onto the low ones, by R = `wrap[0]` + `wrap[1]` 2^`RADIX` modulo p.
    #[inline(always)]
    fn fold(&self, t: &mut Columns<V>) {
        // The top one goes first, since it lands on the lowest high column.
        self.carry(t, 2 * L - 2);
        self.fold_column(t, L - 1);
        limbs!(i < L, {
            if i + 1 < L {
                self.carry(t, L - 1 + i);
            }
            if i > 0 {
                self.fold_column(t, i - 1);
            }
        });
        self.carry(t, L - 2);
    }

    #[inline(always)]
    fn fold_column(&self, t: &mut Columns<V>, i: usize) {
        let high = t[L + i];
        self.mac(&mut t[i], high, self.wrap[0]);
        self.mac(&mut t[i + 1], high, self.wrap[1]);
    }
}
