//! Four elements of F_p(i), i^2 = -1, on AVX-512 IFMA, for p = 2^127 - c. Lanes 0 to 3 hold the
//! real parts, and lanes 4 to 7 the imaginary ones.
//!
//! A number is three limbs of 43 bits, modulo the multiple m = 2^129 - `wrap` of p, so sums need no
//! carries. *Tight* and *loose* mean what they do in [`super::complex`]: limbs of at most twice and
//! six times those of m.

use endomul_data::Prime;

use super::ComplexArithmetic;
use crate::Mask;
use crate::backend::{Chains, Portable, Scan};
use crate::lanes::{Madd52, Vectors};

const RADIX: u64 = 43;
const LOW: u64 = (1 << RADIX) - 1;
const REAL: [u64; 8] = [0, 1, 2, 3, 0, 1, 2, 3];
const IMAGINARY: [u64; 8] = [4, 5, 6, 7, 4, 5, 6, 7];

type Quad<V> = [<V as Vectors>::Vector; 3];

/// The sums of the low and of the high halves of the products in each column.
type Halves<V> = [[<V as Vectors>::Vector; 5]; 2];

/// That arithmetic, on the vectors `V`.
#[derive(Clone, Copy)]
pub struct PackedComplex52<V> {
    m: [u64; 3],
    wrap: u64,
    p: [u64; 2],
    v: V,
}

impl<V: Madd52> PackedComplex52<V> {
    /// Returns the quads, unless p is not 2^127 - c with c below 2^14.
    pub fn new(prime: &Prime, v: V) -> Option<Self> {
        let p: [u64; 2] = prime.p.try_into().ok()?;
        let c = Some(p[0].wrapping_neg()).filter(|c| p[1] == u64::MAX >> 1 && *c < 1 << 14)?;
        Some(Self { m: [LOW + 1 - 4 * c, LOW, LOW], wrap: 4 * c, p, v })
    }

    /// Returns `times` m - `a`.
    #[inline(always)]
    fn below(&self, times: u64, a: &Quad<V>) -> Quad<V> {
        limbs!(i => self.v.sub(self.v.splat(times * self.m[i]), a[i]), 0 1 2)
    }

    #[inline(always)]
    fn pick(&self, a: &Quad<V>, b: &Quad<V>, order: [u64; 8]) -> Quad<V> {
        limbs!(i => self.v.permute_two(a[i], b[i], bytemuck::cast(order)), 0 1 2)
    }

    #[inline(always)]
    fn product(&self, a: &Quad<V>, b: &Quad<V>) -> Halves<V> {
        let [mut low, mut high] = [[self.v.splat(0); 5]; 2];
        limbs!(n => {
            let (i, j) = (n / 3, n % 3);
            low[i + j] = self.v.madd_low(low[i + j], a[i], b[j]);
            high[i + j] = self.v.madd_high(high[i + j], a[i], b[j]);
        }, 0 1 2 3 4 5 6 7 8);
        [low, high]
    }

    /// The products of two limbs sum to at most 80 2^86 at each place, so a column is below 2^55,
    /// and the sixth is below 2^50. The limbs of the result are below 2^43 + 2^40.
    #[inline(always)]
    fn reduce(&self, [low, high]: Halves<V>) -> Quad<V> {
        let (v, zero) = (self.v, self.v.splat(0));
        let (radix, mask, gap) = (v.splat(RADIX), v.splat(LOW), v.splat(52 - RADIX));
        let up = limbs!(i => v.shl(high[i], gap));
        let [t1, t2, t3, t4] = limbs!(i => v.add(low[i + 1], up[i]), 0 1 2 3);
        let (t, upper) = ([low[0], t1, t2], [t3, t4, up[4]]);
        let (t, wrapped) = if self.wrap == 4 {
            let t = limbs!(i => v.add(t[i], v.shl(upper[i], v.splat(2))), 0 1 2);
            (t, v.shl(v.shr(t[2], radix), v.splat(2)))
        } else {
            let wrap = v.splat(self.wrap);
            let upper = [
                v.and(t3, mask),
                v.add(v.and(t4, mask), v.shr(t3, radix)),
                v.add(up[4], v.shr(t4, radix)),
            ];
            let t = limbs!(i => v.madd_low(t[i], upper[i], wrap), 0 1 2);
            let up = limbs!(i => v.shl(v.madd_high(zero, upper[i], wrap), gap), 0 1 2);
            // What stands above 2^129 is below 2^24, and `wrap` is below 2^16.
            let t = [t[0], v.add(t[1], up[0]), v.add(t[2], up[1])];
            (t, v.madd_low(zero, v.add(v.shr(t[2], radix), up[2]), wrap))
        };
        let carries = [wrapped, v.shr(t[0], radix), v.shr(t[1], radix)];
        limbs!(i => v.add(v.and(t[i], mask), carries[i]), 0 1 2)
    }
}

impl<V: Madd52> ComplexArithmetic for PackedComplex52<V> {
    type Quad = Quad<V>;

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.v.enter(body)
    }

    fn load(&self, elements: &[[u64; 4]; 4]) -> Quad<V> {
        let limb = |lane: usize, i: usize| {
            crate::limbs::bits_from(&elements[lane % 4][lane / 4 * 2..][..2], 43 * i) & LOW
        };
        limbs!(i => V::from_fn(|lane| limb(lane, i)), 0 1 2)
    }

    fn store(&self, quad: &Quad<V>) -> [[u64; 4]; 4] {
        let limbs: [[u64; 8]; 3] = bytemuck::cast(*quad);
        let integer = |lane: usize| {
            let [low, middle, top] = limbs.map(|limb| u128::from(limb[lane]));
            // The sum is below 2^127 + 2^90 < 2p.
            let folded = (top >> 41).wrapping_mul((self.wrap / 4).into()).wrapping_add(low);
            let sum =
                ((top & ((1 << 41) - 1)) << 86).wrapping_add(middle << 43).wrapping_add(folded);
            Portable.reduce_once([sum as u64, (sum >> 64) as u64], &self.p)
        };
        [0, 1, 2, 3].map(|lane| bytemuck::cast([integer(lane), integer(lane + 4)]))
    }

    #[inline(always)]
    fn zero(&self) -> Quad<V> {
        [self.v.splat(0); 3]
    }

    #[inline(always)]
    fn add(&self, a: &Quad<V>, b: &Quad<V>) -> Quad<V> {
        limbs!(i => self.v.add(a[i], b[i]), 0 1 2)
    }

    #[inline(always)]
    fn neg(&self, a: &Quad<V>) -> Quad<V> {
        self.below(2, a)
    }

    #[inline(always)]
    fn shuffle(&self, a: &Quad<V>, b: &Quad<V>, order: [usize; 4]) -> Quad<V> {
        let [w, x, y, z] = limbs!(i => (order[i] + (order[i] & 4)) as u64, 0 1 2 3);
        self.pick(a, b, [w, x, y, z, w + 4, x + 4, y + 4, z + 4])
    }

    #[inline(always)]
    fn select(&self, mask: Mask, yes: &Quad<V>, no: &Quad<V>) -> Quad<V> {
        let mask = self.v.opaque(self.v.splat(mask.word()));
        limbs!(i => self.v.blend(mask, yes[i], no[i]), 0 1 2)
    }

    /// The backend's scan would store halves of vectors, which a whole load must then wait for.
    #[inline(always)]
    fn scan(&self, _: impl Scan, table: &[Quad<V>], index: u8) -> Quad<V> {
        let mut found = table[0];
        for (i, quad) in (1..).zip(&table[1..]) {
            found = self.select(Mask::zero(i ^ u64::from(index)), quad, &found);
        }
        found
    }

    /// a0 (b0, b1) + a1 (-b1, b0).
    #[inline(always)]
    fn mul(&self, a: &Quad<V>, b: &Quad<V>) -> Quad<V> {
        let turned = self.pick(b, &self.below(6, b), [12, 13, 14, 15, 0, 1, 2, 3]);
        // The products add up apart, since each waits for little but its own columns.
        let [low, high] = self.product(&self.pick(a, a, REAL), b);
        let [lower, higher] = self.product(&self.pick(a, a, IMAGINARY), &turned);
        let v = self.v;
        self.reduce([limbs!(i => v.add(low[i], lower[i])), limbs!(i => v.add(high[i], higher[i]))])
    }

    /// (a0 + a1, 2 a1) times (a0 - a1, a0).
    #[inline(always)]
    fn sqr(&self, a: &Quad<V>) -> Quad<V> {
        let minus = self.pick(&self.below(4, a), &self.zero(), [4, 5, 6, 7, 8, 8, 8, 8]);
        let left = self.add(a, &self.pick(a, a, IMAGINARY));
        let right = self.add(&self.pick(a, a, REAL), &minus);
        self.reduce(self.product(&left, &right))
    }
}
