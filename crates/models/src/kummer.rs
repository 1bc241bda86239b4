//! Gaudry's Kummer surfaces (J. Math. Cryptol. 1, 2007), in squared coordinates.
//!
//! A point stands for two opposite divisors of a Jacobian. There is no addition, but there are
//! multiples, by Montgomery's ladder.

use endomul_arith::field::{Field, OddField};
use endomul_arith::packed::{PackedArithmetic, Serial};
use endomul_arith::{LaneMask, Masks};
use endomul_data::{CurveData, Order, Surface};
use endomul_law::{Ladder, Model, Operations};

use crate::words::{apart, is_large, read, view, view_mut, with_inverses, words_of, write};

/// (X : Y : Z : T).
type Quadruple<F> = [<F as Field>::Elem; 4];

/// A Kummer surface, and its subgroup.
pub struct Kummer<F> {
    f: F,
    surface: &'static Surface,
    order: &'static Order,
}

/// What the steps of one ladder multiply by: the inverses of the identity's Hadamard transform,
/// of the identity, and of the point. Each may be scaled as a whole.
struct Inverses<'a, R: PackedArithmetic> {
    dual: &'a R::Constants,
    theta: &'a R::Constants,
    point: &'a R::Quad,
}

/// Returns a word whose bytes end in bit `i` of the scalar of each lane. There may be one for all.
#[inline(always)]
fn bit_of_each<F: Field>(scalars: &[&[u64]], i: usize) -> u64 {
    let shifted = |k: &[u64]| k[i / 64] >> (i % 64);
    if const { F::LANES == 1 } {
        return shifted(scalars[0]);
    }
    let bytes = scalars.iter().rfold(0, |bytes, k| bytes << 8 | shifted(k) & 1);
    bytes.wrapping_mul(LaneMask::first_of(scalars.len()))
}

/// Runs `step` [`apart`]. A frame of its own must ask for the vector instructions again.
#[inline(always)]
fn half_step<R: PackedArithmetic, T>(f: &R, step: impl FnOnce() -> T) -> T {
    if const { is_large::<R::Quad>() } { apart::<R::Quad, _>(|| f.enter(step)) } else { step() }
}

/// Returns `k p` from the low `bits` bits of a `k` for each lane. A step costs 11M + 8S + 6 by constants.
///
/// The formulas hold for all points of the surface, provided that `p` has no zero coordinate.
#[inline(never)]
fn ladder<R: PackedArithmetic>(
    f: &R,
    inverses: Inverses<'_, R>,
    [theta, p]: [R::Quad; 2],
    k: impl Fn(usize) -> u64,
    bits: usize,
) -> R::Quad {
    f.enter(
        #[inline(always)]
        || {
            // The two hold n p and (n + 1) p, in this order unless the last bit was set.
            let (mut double, mut sum, mut last) = (theta, p, R::Mask::from_bytes(0));
            for i in (0..bits).rev() {
                let bit = R::Mask::from_bytes(k(i));
                let swap = bit ^ last;
                let (u, v) = half_step(
                    f,
                    #[inline(always)]
                    || {
                        let (first, second) = (f.hadamard(&double), f.hadamard(&sum));
                        let (chosen, other) =
                            (f.select(swap, &second, &first), f.select(swap, &first, &second));
                        let w = f.scale(&chosen, inverses.dual);
                        (f.mul(&other, &w), f.mul(&chosen, &w))
                    },
                );
                half_step(
                    f,
                    #[inline(always)]
                    || {
                        let (u, v) = (f.sqr(&f.hadamard(&u)), f.sqr(&f.hadamard(&v)));
                        (sum, double) =
                            (f.mul_fixed(&u, inverses.point), f.scale(&v, inverses.theta));
                    },
                );
                last = bit;
            }
            f.select(last, &sum, &double)
        },
    )
}

impl<F: OddField> Kummer<F> {
    /// Returns the surface over `f`, or `None` if the curve has another model.
    #[inline(always)]
    pub fn new(f: F, data: &'static CurveData) -> Option<Self> {
        let endomul_data::Model::Kummer(surface) = &data.model else { return None };
        Some(Self { f, surface, order: &data.order })
    }

    fn quad(&self, words: &[u64]) -> Quadruple<F> {
        let len = words.len() / 4;
        core::array::from_fn(|i| self.f.constant(&words[i * len..][..len]))
    }

    fn first_nonzero(&self, p: &Quadruple<F>) -> F::Elem {
        p.iter().rfold(self.f.zero(), |later, c| self.f.select(self.f.is_zero(c), &later, c))
    }

    /// The lanes in which `p` has a zero coordinate.
    fn zeros(&self, p: &Quadruple<F>) -> LaneMask {
        p.iter().fold(LaneMask::NO, |any, c| any | self.f.is_zero(c).into())
    }

    /// Scales `p` so that its first coordinate other than zero is 1.
    fn normalized(&self, p: &Quadruple<F>) -> Quadruple<F> {
        let inverse = self.f.invert(&self.first_nonzero(p));
        p.map(|c| self.f.mul(&c, &inverse))
    }

    /// Whether `p` is the same point as `q`, which is not all zeros.
    fn equal(&self, p: &Quadruple<F>, q: &Quadruple<F>) -> F::Mask {
        let (f, p_scale, q_scale) = (&self.f, self.first_nonzero(p), self.first_nonzero(q));
        let agree = |(a, b)| f.equal(&f.mul(a, &q_scale), &f.mul(b, &p_scale));
        p.iter().zip(q).fold(!f.is_zero(&p_scale), |all, pair| all & agree(pair))
    }

    /// Doubles any point of the surface.
    fn double(&self, p: &Quadruple<F>) -> Quadruple<F> {
        let times =
            |a: &Quadruple<F>, b: &Quadruple<F>| [0, 1, 2, 3].map(|i| self.f.mul(&a[i], &b[i]));
        [self.surface.dual_inverse, self.surface.theta_inverse].iter().fold(*p, |p, inverse| {
            let transform = Serial(&self.f).hadamard(&p);
            times(&times(&transform, &transform), &self.quad(inverse))
        })
    }

    /// Returns the inverses of the coordinates of `p`, times their product.
    fn inverse(&self, [x, y, z, t]: &Quadruple<F>) -> Quadruple<F> {
        let (f, xy, zt) = (&self.f, self.f.mul(x, y), self.f.mul(z, t));
        [f.mul(y, &zt), f.mul(x, &zt), f.mul(t, &xy), f.mul(z, &xy)]
    }

    /// Returns `k p`, for a `k` of `bits` bits and a `p` with no zero coordinate.
    fn multiple(&self, p: &Quadruple<F>, k: &[&[u64]], bits: usize) -> Quadruple<F> {
        let f = &self.f;
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if const { F::WORDS == 2 && F::DEGREE == 1 }
            && let Some((dual, small_theta)) = self.surface.small_inverses.split_at_checked(4)
            && let Some(lanes) = endomul_arith::packed::PackedMersenne::of(f.backend())
        {
            let load = |quad: &Quadruple<F>| {
                let mut words = [[0; 2]; 4];
                quad.iter().zip(&mut words).for_each(|(c, words)| f.export(c, words));
                lanes.load(&words)
            };
            let (dual, small_theta) = (&lanes.constants(dual), &lanes.constants(small_theta));
            let inverses = Inverses { dual, theta: small_theta, point: &load(&self.inverse(p)) };
            let theta = load(&self.quad(self.surface.theta));
            let product =
                ladder(&lanes, inverses, [theta, load(p)], |i| bit_of_each::<F>(k, i), bits);
            return lanes.store(&product).map(|words| f.import(&words));
        }
        self.multiple_on(&Serial(f), |quad| *quad, p, k, bits)
    }

    /// The same on any `quads` whose constants are elements, such as those that check their bounds.
    #[inline(always)]
    pub fn multiple_on<R: PackedArithmetic<Constants = Quadruple<F>>>(
        &self,
        quads: &R,
        load: impl Fn(&Quadruple<F>) -> R::Quad,
        p: &Quadruple<F>,
        k: &[&[u64]],
        bits: usize,
    ) -> R::Quad {
        let inverses = Inverses {
            dual: &self.quad(self.surface.dual_inverse),
            theta: &self.quad(self.surface.theta_inverse),
            point: &load(&self.normalized(&self.inverse(p))),
        };
        ladder(
            quads,
            inverses,
            [load(&self.quad(self.surface.theta)), load(p)],
            |i| bit_of_each::<F>(k, i),
            bits,
        )
    }
}

impl<F: OddField> Model for Kummer<F> {
    fn lanes(&self) -> usize {
        F::LANES
    }

    fn point_words(&self) -> usize {
        words_of::<Quadruple<F>>()
    }

    fn operations(&self) -> Operations<'_> {
        Operations::Ladder(self)
    }

    /// Whether `p` satisfies the quartic, and is not all zeros. About half of such points belong
    /// to the quadratic twist.
    fn contains_vartime(&self, coordinates: &[u64]) -> LaneMask {
        let p @ [x, y, z, t] = &read(&self.f, coordinates);
        let (f, [scale, pairings @ ..]) = (&self.f, &self.quad(self.surface.quartic));
        let mut root = p.iter().fold(f.zero(), |sum, c| f.add(&sum, &f.sqr(c)));
        for ([a, b, c, d], factor) in
            [[x, t, y, z], [x, z, y, t], [x, y, z, t]].iter().zip(pairings)
        {
            root = f.sub(&root, &f.mul(factor, &f.add(&f.mul(a, b), &f.mul(c, d))));
        }
        let product = p.iter().fold(*scale, |product, c| f.mul(&product, c));
        (f.equal(&product, &f.sqr(&root)) & !f.is_zero(&self.first_nonzero(p))).into()
    }

    fn import(&self, p: &mut [u64], coordinates: &[u64]) {
        *view_mut::<Quadruple<F>>(p) = read(&self.f, coordinates);
    }

    /// The first coordinate other than zero becomes 1.
    fn export(&self, points: &[u64], take: &mut dyn FnMut(&[u64], LaneMask)) {
        let (f, theta) = (&self.f, &self.quad(self.surface.theta));
        let finish = |p: &Quadruple<F>, inverse: &F::Elem, room: &mut [u64]| {
            take(write(f, &p.map(|c| f.mul(&c, inverse)), room), self.equal(p, theta).into());
        };
        with_inverses(f, points, |p| self.first_nonzero(p), finish);
    }

    fn neg_coordinates(&self, _: &mut [u64]) {}
}

impl<F: OddField> Ladder for Kummer<F> {
    fn is_identity(&self, p: &[u64]) -> LaneMask {
        self.equal(view(p), &self.quad(self.surface.theta)).into()
    }

    fn same(&self, p: &[u64], q: &[u64]) -> LaneMask {
        self.equal(view(p), view(q)).into()
    }

    fn has_zero(&self, p: &[u64]) -> LaneMask {
        self.zeros(view(p))
    }

    /// The subgroup has points with a zero coordinate, but a run of three would take a
    /// coincidence: two conditions already fix a point of a surface.
    fn avoid_zeros_vartime(&self, p: &mut [u64]) -> Option<usize> {
        let mut multiple: Quadruple<F> = *view(p);
        for doublings in 0..self.order.bits as usize {
            if !self.zeros(&multiple).any_vartime() {
                *view_mut(p) = multiple;
                return Some(doublings);
            }
            multiple = self.double(&multiple);
        }
        None
    }

    fn multiply(&self, p: &mut [u64], k: &[&[u64]], bits: usize) {
        *view_mut(p) = self.multiple(view(p), k, bits);
    }
}
