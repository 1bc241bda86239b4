//! Gaudry's Kummer surfaces (J. Math. Cryptol. 1, 2007), in squared coordinates.
//!
//! A point stands for two opposite divisors of a Jacobian. There is no addition, but there are
//! multiples, by Montgomery's ladder.

use endomul_arith::field::{Field, OddField};
use endomul_arith::rows::{Rows, Serial};
use endomul_arith::{Mask, limbs};
use endomul_data::{Order, Surface};

use crate::scalar::Residue;

/// (X : Y : Z : T).
pub type Quadruple<F> = [<F as Field>::Elem; 4];

/// A Kummer surface, and its subgroup.
pub struct Kummer<F> {
    f: F,
    surface: &'static Surface,
    order: &'static Order,
}

/// What the steps of one ladder multiply by: the inverses of the identity's Hadamard transform,
/// of the identity, and of the point. Each may be scaled as a whole.
struct Inverses<'a, R: Rows> {
    dual: &'a R::Constants,
    theta: &'a R::Constants,
    point: &'a R::Row,
}

/// Returns `k p` from the low `bits` bits of `k`. A step costs 11M + 8S + 6 by constants.
///
/// The formulas hold for all points of the surface, provided that `p` has no zero coordinate.
#[inline(never)]
fn ladder<R: Rows>(
    rows: &R,
    inverses: Inverses<'_, R>,
    [theta, p]: [R::Row; 2],
    k: &[u64],
    bits: usize,
) -> R::Row {
    rows.enter(
        #[inline(always)]
        || {
            // The two hold n p and (n + 1) p, in this order unless the last bit was set.
            let (mut double, mut sum, mut last) = (theta, p, Mask::NO);
            for i in (0..bits).rev() {
                let bit = Mask::odd(k[i / 64] >> (i % 64));
                let swap = bit ^ last;
                let (first, second) = (rows.hadamard(&double), rows.hadamard(&sum));
                let (chosen, other) =
                    (rows.select(swap, &second, &first), rows.select(swap, &first, &second));
                let w = rows.scale(&chosen, inverses.dual);
                let (u, v) = (rows.mul(&other, &w), rows.mul(&chosen, &w));
                let (u, v) = (rows.sqr(&rows.hadamard(&u)), rows.sqr(&rows.hadamard(&v)));
                (sum, double) =
                    (rows.mul_fixed(&u, inverses.point), rows.scale(&v, inverses.theta));
                last = bit;
            }
            rows.select(last, &sum, &double)
        },
    )
}

impl<F: OddField> Kummer<F> {
    /// Returns the surface, whose subgroup has this order.
    #[inline(always)]
    pub fn new(f: F, surface: &'static Surface, order: &'static Order) -> Self {
        Self { f, surface, order }
    }

    /// The field of the coordinates.
    pub fn field(&self) -> &F {
        &self.f
    }

    fn row(&self, words: &[u64]) -> Quadruple<F> {
        let len = self.f.words();
        core::array::from_fn(|i| self.f.constant(&words[i * len..][..len]))
    }

    /// Whether `p` satisfies the quartic, and is not all zeros. About half of such points belong
    /// to the quadratic twist.
    pub fn contains(&self, p @ [x, y, z, t]: &Quadruple<F>) -> Mask {
        let (f, [scale, pairings @ ..]) = (&self.f, &self.row(self.surface.quartic));
        let mut root = p.iter().fold(f.zero(), |sum, c| f.add(&sum, &f.sqr(c)));
        for ([a, b, c, d], factor) in
            [[x, t, y, z], [x, z, y, t], [x, y, z, t]].iter().zip(pairings)
        {
            root = f.sub(&root, &f.mul(factor, &f.add(&f.mul(a, b), &f.mul(c, d))));
        }
        let product = p.iter().fold(*scale, |product, c| f.mul(&product, c));
        f.equal(&product, &f.sqr(&root)) & !f.is_zero(&self.first_nonzero(p))
    }

    fn first_nonzero(&self, p: &Quadruple<F>) -> F::Elem {
        p.iter().rfold(self.f.zero(), |later, c| self.f.select(self.f.is_zero(c), &later, c))
    }

    /// Scales `p` so that its first coordinate other than zero is 1.
    pub fn normalized(&self, p: &Quadruple<F>) -> Quadruple<F> {
        let inverse = self.f.invert(&self.first_nonzero(p));
        p.map(|c| self.f.mul(&c, &inverse))
    }

    /// Whether `p` is the same point as `q`, which is not all zeros.
    fn same(&self, p: &Quadruple<F>, q: &Quadruple<F>) -> Mask {
        let (f, p_scale, q_scale) = (&self.f, self.first_nonzero(p), self.first_nonzero(q));
        let agree = |(a, b)| f.equal(&f.mul(a, &q_scale), &f.mul(b, &p_scale));
        p.iter().zip(q).fold(!f.is_zero(&p_scale), |all, pair| all & agree(pair))
    }

    /// Whether `p` is the identity.
    pub fn is_identity(&self, p: &Quadruple<F>) -> Mask {
        self.same(p, &self.row(self.surface.theta))
    }

    /// Returns the first 2^n `p` that has no zero coordinate, and n. The subgroup has such points,
    /// but a run of three would take a coincidence: two conditions already fix a point of a surface.
    fn avoid_zeros_vartime(&self, p: &Quadruple<F>) -> Option<(Quadruple<F>, usize)> {
        let mut p = *p;
        for doublings in 0..self.order.bits as usize {
            if !p.iter().any(|c| self.f.is_zero(c).to_bool_vartime()) {
                return Some((p, doublings));
            }
            p = self.double(&p);
        }
        None
    }

    /// Doubles any point of the surface.
    fn double(&self, p: &Quadruple<F>) -> Quadruple<F> {
        let times =
            |a: &Quadruple<F>, b: &Quadruple<F>| [0, 1, 2, 3].map(|i| self.f.mul(&a[i], &b[i]));
        [self.surface.dual_inverse, self.surface.theta_inverse].iter().fold(*p, |p, inverse| {
            let transform = Serial(&self.f).hadamard(&p);
            times(&times(&transform, &transform), &self.row(inverse))
        })
    }

    /// Returns `k p`, for a `k` of `bits` bits and a `p` with no zero coordinate.
    fn multiple(&self, p @ [x, y, z, t]: &Quadruple<F>, k: &[u64], bits: u32) -> Quadruple<F> {
        let (f, surface, bits) = (&self.f, self.surface, bits as usize);
        let (xy, zt, theta) = (f.mul(x, y), f.mul(z, t), &self.row(surface.theta));
        let inverse = [f.mul(y, &zt), f.mul(x, &zt), f.mul(t, &xy), f.mul(z, &xy)];
        #[cfg(target_arch = "x86_64")]
        if const { F::WORDS == 2 && F::DEGREE == 1 }
            && let Some((dual, small_theta)) = surface.small_inverses.split_at_checked(4)
            && let Some(lanes) = endomul_arith::rows::Lanes127::of(f.backend())
        {
            let load = |row: &Quadruple<F>| {
                let mut words = [[0; 2]; 4];
                row.iter().zip(&mut words).for_each(|(c, words)| f.export(c, words));
                lanes.load(&words)
            };
            let (dual, small_theta) = (&lanes.constants(dual), &lanes.constants(small_theta));
            let inverses = Inverses { dual, theta: small_theta, point: &load(&inverse) };
            let product = ladder(&lanes, inverses, [load(theta), load(p)], k, bits);
            return lanes.store(&product).map(|words| f.import(&words));
        }
        let inverses = Inverses::<Serial<'_, F>> {
            dual: &self.row(surface.dual_inverse),
            theta: &self.row(surface.theta_inverse),
            point: &self.normalized(&inverse),
        };
        ladder(&Serial(f), inverses, [*theta, *p], k, bits)
    }

    /// Returns `k p`, for a public point of the subgroup.
    pub fn multiply(&self, p: &Quadruple<F>, k: &Residue) -> Quadruple<F> {
        // Only a point that was wrongly trusted to be in the subgroup can fail this.
        let (base, doublings) = self.avoid_zeros_vartime(p).unwrap_or((*p, 0));
        self.multiple(&base, k.halved(self.order, doublings).words(), self.order.bits)
    }

    /// Returns `h p` for the cofactor `h`, unless it is outside the subgroup, as on the twist.
    pub fn clear_cofactor_vartime(&self, p: &Quadruple<F>, h: &[u64]) -> Option<Quadruple<F>> {
        let (base, doublings) = self.avoid_zeros_vartime(p)?;
        let product = self.multiple(&base, h, limbs::bit_length_vartime(h) as u32);
        // The product is 2^doublings h p, and h p is in the subgroup, where halving is exact.
        let half = Residue::new(self.order, &[1], Mask::NO).halved(self.order, doublings);
        self.in_subgroup_vartime(&product)
            .then(|| if doublings == 0 { product } else { self.multiply(&product, &half) })
    }

    /// Whether a point of the surface has order r or 1. No point of the twist has.
    pub fn in_subgroup_vartime(&self, p: &Quadruple<F>) -> bool {
        let Some((base, doublings)) = self.avoid_zeros_vartime(p) else { return false };
        // Doubling hides a part of even order, which halving in the subgroup does not bring back.
        let returns = || self.same(&self.multiply(p, &Residue::new(self.order, &[1], Mask::NO)), p);
        self.is_identity(&self.multiple(&base, self.order.r, self.order.bits)).to_bool_vartime()
            && (doublings == 0 || returns().to_bool_vartime())
    }
}
