//! Products and reductions of limbs in lanes. They run inside [`Vectors::enter`].
//!
//! A *reduced* element is below 2p, and each limb but the top one is below 2^`RADIX`; with `FOLD`
//! it may be up to 2^6 more. A *loose* one is below 5p, with limbs below 4.1 2^`RADIX`.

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

type Operands<'a, V, const L: usize> = (&'a Limbs<V, L>, &'a Limbs<V, L>, bool);

type Columns<V> = [<V as Vectors>::Vector; 2 * MAX_LIMBS];

/// Returns `value`, as if for the first time. Its limbs then stay operands in memory, where the
/// compiler would load them once and spill them.
#[inline(always)]
pub(crate) fn unseen<T>(value: &T) -> &T {
    #[allow(unused_mut)]
    let mut pointer = core::ptr::from_ref(value);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the template is a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
    }
    // SAFETY: it still points to `value`.
    unsafe { &*pointer }
}

impl<V: Vectors, const L: usize, const RADIX: usize, const FOLD: bool> Lanes<V, L, RADIX, FOLD> {
    /// Returns the bits of `a` above a limb, and those in it.
    #[inline(always)]
    pub(super) fn split(&self, a: V::Vector) -> (V::Vector, V::Vector) {
        let v = self.v;
        (v.shr(a, v.splat(RADIX as u64)), v.and(a, v.splat(Self::LOW)))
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

    /// Moves the bits from 2^bits up onto the two lowest limbs, since 2^bits = c.
    #[inline(always)]
    fn fold_excess(&self, t: &mut Limbs<V, L>) {
        let excess = self.v.shr(t[L - 1], self.top_bits);
        t[L - 1] = self.v.and(t[L - 1], self.top_mask);
        self.v.mac(&mut t[0], excess, self.complement[0]);
        self.v.mac(&mut t[1], excess, self.complement[1]);
    }

    /// Reduces limbs below 2^32 whose value is below 16p.
    #[inline(always)]
    pub(super) fn reduce(&self, mut t: Limbs<V, L>) -> Limbs<V, L> {
        let v = self.v;
        if const { FOLD } {
            self.fold_excess(&mut t);
            // From the top down, no carry waits for another. Each is below 2^6.
            limbs!(i < L, {
                if i + 1 < L {
                    self.carry(&mut t, L - 2 - i);
                }
            });
        } else {
            // The top limb of p has 13 bits or more, so the quotient is never 1.01 short.
            let quotient = v.shr(v.mul(t[L - 1], self.reciprocal), v.splat(40));
            limbs!(i < L, {
                self.v.mac(&mut t[i], quotient, self.complement[i]);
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
                self.v.mac(
                    &mut t[i + j],
                    if b.is_none() && j > i { twice } else { limb },
                    other[j],
                );
            }
        });
    }

    /// Returns the sum of one or two products, reduced. One of all the factors may be loose: a
    /// column then stays below 6.1 `L` 4^`RADIX` < 2^64, and the sum below 14 p^2.
    #[inline(always)]
    pub(super) fn products(
        &self,
        first: Factors<'_, V, L>,
        second: Option<Factors<'_, V, L>>,
    ) -> Limbs<V, L> {
        if const { FOLD } { self.folded(first, second) } else { self.montgomery(first, second) }
    }

    /// Row by row, with Montgomery's reduction. R > 32p, so the result is below 2p.
    #[inline(always)]
    fn montgomery(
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
            let f = unseen(self);
            let multiple = self.split(v.mul(t[i], f.neg_inverse)).1;
            limbs!(j < L, {
                if !Self::GAP.contains(&j) {
                    self.v.mac(&mut t[i + j], multiple, f.p[j]);
                }
                if j == 0 {
                    self.carry(&mut t, i);
                }
            });
            if !Self::GAP.is_empty() && !f.has_gap {
                limbs!(j < L, {
                    if Self::GAP.contains(&j) {
                        self.v.mac(&mut t[i + j], multiple, f.p[j]);
                    }
                });
            }
        });
        limbs!(i < L, { result[i] = t[L + i] });
        self.carry_all(&mut result);
        result
    }

    /// Returns what `column` needs: a factor, the other one, and whether they make a square. The
    /// other one is then twice the first, and is written to `twice`.
    #[inline(always)]
    fn operands<'a>(
        &self,
        (a, b): Factors<'a, V, L>,
        twice: &'a mut Limbs<V, L>,
    ) -> Operands<'a, V, L> {
        if let Some(b) = b {
            return (a, b, false);
        }
        limbs!(i < L, { twice[i] = self.v.add(a[i], a[i]) });
        (a, twice, true)
    }

    /// Returns `sum` plus column `k` of the products. The very first factor stays in registers.
    #[inline(always)]
    fn column(
        &self,
        sum: V::Vector,
        k: usize,
        (a, b, is_square): Operands<'_, V, L>,
        second: Option<Operands<'_, V, L>>,
    ) -> V::Vector {
        // A sum of its own lets these products start before the carry into `sum` is known.
        let mut own = self.v.splat(0);
        self.add_column(&mut own, k, (a, unseen(b), is_square));
        if let Some((c, d, is_square)) = second {
            self.add_column(&mut own, k, (unseen(c), unseen(d), is_square));
        }
        self.v.add(sum, own)
    }

    /// Adds column `k` to `carry`, and takes the lowest limb off it.
    #[inline(always)]
    fn shift_out(
        &self,
        carry: &mut V::Vector,
        k: usize,
        first: Operands<'_, V, L>,
        second: Option<Operands<'_, V, L>>,
    ) -> V::Vector {
        let limb;
        (*carry, limb) = self.split(self.column(*carry, k, first, second));
        limb
    }

    #[inline(always)]
    fn add_column(&self, sum: &mut V::Vector, k: usize, (a, b, is_square): Operands<'_, V, L>) {
        limbs!(i < L, {
            if i <= k && k - i < L && (!is_square || 2 * i <= k) {
                self.v.mac(sum, a[i], if is_square && 2 * i == k { a[i] } else { b[k - i] });
            }
        });
    }

    /// Column by column, so that the carries run beside the products, as in libsecp256k1. Each high
    /// column moves down at once, by R = `wrap[0]` + `wrap[1]` 2^`RADIX` modulo p.
    #[inline(always)]
    fn folded(&self, first: Factors<'_, V, L>, second: Option<Factors<'_, V, L>>) -> Limbs<V, L> {
        let (v, zero) = (self.v, self.v.splat(0));
        let ([mut t, mut twice, mut twice_second], held) = ([[zero; L]; 3], *first.0);
        let first = self.operands((&held, first.1), &mut twice);
        let second = match second {
            Some(second) => Some(self.operands(second, &mut twice_second)),
            None => None,
        };
        // The carry of the top column goes first, since it lands on the lowest high column.
        let (over, top) = self.split(self.column(zero, 2 * L - 2, first, second));
        let (mut high, mut low) = (v.mul(over, self.wrap[1]), zero);
        let middle = self.split(self.column(v.mul(over, self.wrap[0]), L - 1, first, second));
        (high, t[L - 1]) = (v.add(high, middle.0), middle.1);
        limbs!(i < L, {
            if i + 1 < L {
                // The top limbs have at most 27 bits, so the last digit is below 2^30.
                let digit = if i + 2 < L {
                    self.shift_out(&mut high, L + i, first, second)
                } else {
                    v.add(high, top)
                };
                let wrap = unseen(&self.wrap);
                self.v.mac(&mut low, digit, wrap[0]);
                t[i] = self.shift_out(&mut low, i, first, second);
                self.v.mac(&mut low, digit, wrap[1]);
            }
        });
        // The top limb is below 2^47, so limb 1 stays below 2^35, and its carry below 2^6.
        t[L - 1] = v.add(t[L - 1], low);
        self.fold_excess(&mut t);
        self.carry(&mut t, 0);
        self.carry(&mut t, 1);
        t
    }
}
