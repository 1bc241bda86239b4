//! The field of lanes: everything but sums and products, which its [`Kernels`] supply.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use endomul_data::Prime;

use super::kernels::{Kernels, Limbs, MAX_LIMBS, MAX_WORDS, distance, limb, limbs, shifted_limb};
use super::{Transposer, Vectors};
use crate::backend::{AnyBackend, Portable};
use crate::field::{Field, OddField, Pair, PrimeField, invert, pow_vartime};
use crate::{LaneMask, Mask, Masks, limbs as words};

type Elem<K, const L: usize> = Limbs<<K as Kernels<L>>::V, L>;

/// F_p in `L` limbs, with an element in each lane.
#[derive(Clone, Copy)]
pub struct LaneField<K: Kernels<L>, const L: usize> {
    k: K,
    /// The limbs of 1.
    one: [u64; L],
    /// Those of the factors that bring a plain integer, and a constant of the curve, into this form.
    entry: [[u64; L]; 2],
    /// The bits by which a constant can be shifted instead, if it then has room.
    gap: Option<usize>,
    prime: &'static Prime,
    v: K::V,
}

impl<K: Kernels<L>, const L: usize> LaneField<K, L> {
    /// Whether two limbs fit in a lane, which halves the scan of a packed table.
    const PACKS: bool = K::RADIX < 32;
    /// Whether a call would cost much beside a product.
    const SHORT: bool = K::RADIX * L < 160;

    /// Whether the prime has this shape.
    pub fn fits(prime: &Prime) -> bool {
        K::fits(prime)
    }

    /// Returns the field, or `None` if the prime has another shape.
    #[inline(never)]
    pub fn new(prime: &'static Prime, v: K::V) -> Option<Self> {
        let one = Self::limbs_of(&[1]);
        let mut f = Self {
            k: K::fits(prime).then(|| K::new(prime, v))?,
            one,
            entry: [one; 2],
            gap: None,
            prime,
            v,
        };
        if const { !K::FOLD } {
            let (top, size) = (prime.bits as usize - 1, K::RADIX * L);
            let first_lane = |a: Elem<K, L>| a.map(|limb| cast_slice(&[limb])[0]);
            let power =
                core::array::from_fn(|i| u64::from(i == top / K::RADIX) << (top % K::RADIX));
            f.one = first_lane((top..size).fold(f.splat(&power), |power, _| f.double(&power)));
            // A constant has the factor of the scalar field's form already.
            let theirs = if distance(prime).is_some() { 0 } else { 64 * prime.p.len() };
            f.gap = size.checked_sub(theirs).filter(|gap| top + gap < K::SUM_BITS);
            f.entry = [0, theirs].map(|bits| {
                let base = if bits <= size { f.double(&f.one()) } else { f.half(&f.one()) };
                first_lane(pow_vartime(&f, &base, &[size.abs_diff(bits) as u64]))
            });
        }
        Some(f)
    }

    fn limbs_of(integer: &[u64]) -> [u64; L] {
        core::array::from_fn(|i| limb(integer, K::RADIX, i))
    }

    #[inline(always)]
    fn splat(&self, limbs: &[u64; L]) -> Elem<K, L> {
        entered!(self, {
            let mut t = [self.v.splat(0); L];
            limbs!(i < L, { t[i] = self.v.splat(limbs[i]) });
            t
        })
    }

    /// Carries limbs that are not negative.
    #[inline(always)]
    fn carried(&self, mut t: Elem<K, L>) -> Elem<K, L> {
        let (v, radix) = (self.v, K::RADIX as u64);
        limbs!(i < L, {
            if i + 1 < L {
                t[i + 1] = v.add(t[i + 1], v.shr(t[i], v.splat(radix)));
                t[i] = v.and(t[i], v.splat((1 << radix) - 1));
            }
        });
        t
    }

    #[inline(always)]
    fn sum(&self, a: &Elem<K, L>, b: &Elem<K, L>) -> Elem<K, L> {
        let mut t = *a;
        limbs!(i < L, { t[i] = self.v.add(a[i], b[i]) });
        self.k.reduce_sum(t)
    }

    /// Returns `a/2`, without its carries.
    #[inline(always)]
    fn halved(&self, a: &Elem<K, L>) -> Elem<K, L> {
        let v = self.v;
        let (one, mut t) = (v.splat(1), *a);
        let odd = v.opaque(v.sub(v.splat(0), v.and(a[0], one)));
        limbs!(i < L, {
            let even = v.add(a[i], v.and(odd, self.k.p(i)));
            t[i] = v.shr(even, one);
            if i > 0 {
                t[i - 1] = v.add(t[i - 1], v.shl(v.and(even, one), v.splat(K::RADIX as u64 - 1)));
            }
        });
        t
    }

    /// Returns the byte of `word` for each lane.
    #[inline(always)]
    fn bytes(&self, word: u64) -> <K::V as Vectors>::Vector {
        let v = self.v;
        v.and(v.shr(v.splat(word), K::V::from_fn(|lane| 8 * lane as u64)), v.splat(0xff))
    }

    /// Returns element number `j` of the entry that each lane's index names, or zeros.
    #[inline(always)]
    fn scan_element<T: Pod>(&self, table: &[T], j: usize, indices: u64) -> Elem<K, L> {
        let v = self.v;
        let (mut sum, mut countdown) = ([v.splat(0); L], self.bytes(indices));
        for entry in table {
            let here = v.where_zero(countdown);
            countdown = v.sub(countdown, v.splat(1));
            let element: &Elem<K, L> = &cast_slice(core::slice::from_ref(entry))[j];
            limbs!(i < L, { sum[i] = v.xor_and(sum[i], here, element[i]) });
        }
        sum
    }
}

impl<K: Kernels<L>, const L: usize> Field for LaneField<K, L> {
    type Elem = Elem<K, L>;
    type Mask = LaneMask;
    type Backend = Portable;

    const LANES: usize = K::V::LANES;
    const TRANSPOSER: Transposer =
        if Self::PACKS { Transposer::of::<K::V, true>() } else { Transposer::of::<K::V, false>() };

    fn backend(&self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.v.enter(body)
    }

    #[inline(always)]
    fn one(&self) -> Self::Elem {
        self.splat(&self.one)
    }

    #[inline(always)]
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        entered!(self, self.sum(a, b))
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        entered!(self, self.k.sub::<false>(a, b))
    }

    #[inline(always)]
    fn sub_twice(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        entered!(self, self.k.sub::<true>(a, b))
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.k.sub_loose(a, b)
    }

    #[inline(always)]
    fn mul_inline(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        entered!(self, self.k.products((a, Some(b)), None))
    }

    #[inline(always)]
    fn sqr_inline(&self, a: &Self::Elem) -> Self::Elem {
        entered!(self, self.k.products((a, None), None))
    }

    #[inline(always)]
    fn mul_add(
        &self,
        a: &Self::Elem,
        b: &Self::Elem,
        c: &Self::Elem,
        d: &Self::Elem,
    ) -> Self::Elem {
        entered!(self, self.k.products((a, Some(b)), Some((c, Some(d)))))
    }

    #[inline(always)]
    fn mul_add_sqr(&self, a: &Self::Elem, b: &Self::Elem, c: &Self::Elem) -> Self::Elem {
        entered!(self, self.k.products((a, Some(b)), Some((c, None))))
    }

    /// The lanes share one inversion, by Montgomery's trick on a tree.
    #[inline(never)]
    fn invert(&self, a: &Self::Elem) -> Self::Elem {
        let (zero, mut others) = (self.is_zero(a), self.one());
        let mut all = self.select(zero, &others, a);
        for level in 0..Self::LANES.ilog2() {
            let partner =
                all.map(|limb| K::V::from_fn(|lane| cast_slice(&[limb])[lane ^ 1 << level]));
            (all, others) = (self.mul(&all, &partner), self.mul(&others, &partner));
        }
        let (n, mut plain) = (self.prime.p.len(), [[0; MAX_WORDS]; 2]);
        self.export(&all, &mut plain[0][..n]);
        let [total, inverse] = &mut plain;
        let fastest = AnyBackend::available().next().unwrap_or(AnyBackend::Portable);
        crate::on_backend!(fastest, false, |token| {
            invert::divide_any(token, self.prime, &[1], &total[..n], &mut inverse[..n]);
        });
        let inverse = self.mul(&self.splat(&Self::limbs_of(inverse)), &self.splat(&self.entry[0]));
        self.select(zero, &self.zero(), &self.mul(&inverse, &others))
    }

    fn sqrt_vartime(&self, a: &Self::Elem) -> Option<Self::Elem> {
        let (root, found) = self.roots_vartime(a);
        found.all_vartime().then_some(root)
    }

    #[inline(never)]
    fn is_zero(&self, a: &Self::Elem) -> LaneMask {
        let v = self.v;
        // That leaves 0 or p. The sums cannot overflow, so they serve as ORs.
        let bytes = entered!(self, {
            let (mut sums, a) = ([v.splat(0); 2], self.carried(self.k.below_2p(a)));
            limbs!(i < L, {
                sums = [v.add(sums[0], a[i]), v.add(sums[1], v.xor(a[i], self.k.p(i)))]
            });
            let places =
                K::V::from_fn(|lane| (0xff * LaneMask::first_of(Self::LANES)) << (8 * lane));
            v.and(v.xor(v.where_zero(sums[0]), v.where_zero(sums[1])), places)
        });
        LaneMask::from_bytes(cast_slice(&[bytes]).iter().fold(0, |all, own: &u64| all | own))
    }

    #[inline(always)]
    fn select(&self, mask: LaneMask, yes: &Self::Elem, no: &Self::Elem) -> Self::Elem {
        entered!(self, {
            let (mask, mut t) = (self.v.where_zero(self.bytes(!mask.word())), *no);
            limbs!(i < L, { t[i] = self.v.blend(mask, yes[i], no[i]) });
            t
        })
    }

    #[inline(always)]
    fn assign_if(&self, mask: LaneMask, target: &mut Self::Elem, value: &Self::Elem) {
        entered!(self, {
            let mask = self.v.where_zero(self.bytes(!mask.word()));
            limbs!(i < L, { target[i] = self.v.blend(mask, value[i], target[i]) });
        });
    }

    /// An entry is made of elements.
    #[inline(always)]
    fn scan<T: Pod>(&self, table: &[T], indices: u64) -> T {
        entered!(self, {
            // With the elements spelled out, the compiler neither clears nor copies the entry.
            const { assert!(size_of::<T>() <= MAX_LIMBS * size_of::<Self::Elem>()) };
            let mut found = [T::zeroed()];
            let elements: &mut [Self::Elem] = cast_slice_mut(&mut found);
            limbs!(j < MAX_LIMBS, {
                if let Some(element) = elements.get_mut(j) {
                    *element = self.scan_element(table, j, indices);
                }
            });
            found[0]
        })
    }

    /// Each odd element moves into the unused high halves of the one before.
    fn pack<T: Pod>(&self, table: &mut [T]) {
        const { assert!(size_of::<T>().is_multiple_of(2 * size_of::<Self::Elem>())) };
        let v = self.v;
        if const { Self::PACKS } {
            entered!(
                self,
                for [low, high] in cast_slice_mut::<T, [Self::Elem; 2]>(table) {
                    limbs!(i < L, { low[i] = v.add(low[i], v.shl(high[i], v.splat(32))) });
                }
            );
        }
    }

    #[inline(always)]
    fn scan_packed<T: Pod>(&self, table: &[T], indices: u64) -> T {
        if const { !Self::PACKS } {
            return self.scan(table, indices);
        }
        let (v, mut found) = (self.v, [T::zeroed()]);
        entered!(
            self,
            for (j, pair) in cast_slice_mut::<T, [Self::Elem; 2]>(&mut found).iter_mut().enumerate()
            {
                let both = self.scan_element(table, 2 * j, indices);
                limbs!(i < L, {
                    pair[0][i] = v.and(both[i], v.splat(u32::MAX.into()));
                    pair[1][i] = v.shr(both[i], v.splat(32));
                });
            }
        );
        found[0]
    }

    /// Those of all lanes, one integer after another.
    fn words(&self) -> usize {
        Self::LANES * self.prime.p.len()
    }

    #[inline(never)]
    fn import(&self, integers: &[u64]) -> Self::Elem {
        let (n, mut plain) = (self.prime.p.len(), self.zero());
        let all: &mut [u64] = cast_slice_mut(&mut plain);
        for (lane, integer) in integers.chunks(n).take(Self::LANES).enumerate() {
            limbs!(i < L, { all[i * Self::LANES + lane] = limb(integer, K::RADIX, i) });
        }
        if const { K::FOLD } { plain } else { self.mul(&plain, &self.splat(&self.entry[0])) }
    }

    /// It writes as many lanes as `integers` has room for.
    #[inline(never)]
    fn export(&self, a: &Self::Elem, integers: &mut [u64]) {
        let plain = match K::FOLD {
            true => entered!(self, self.carried(self.k.below_2p(a))),
            false => self.mul(a, &self.splat(&Self::limbs_of(&[1]))),
        };
        let (plain, p): (&[u64], _) = (cast_slice(&plain), self.prime.p);
        for (lane, integer) in integers.chunks_mut(p.len()).take(Self::LANES).enumerate() {
            let mut wide = [0u64; MAX_WORDS + 1];
            limbs!(i < L, {
                let (word, shift) = (K::RADIX * i / 64, K::RADIX * i % 64);
                let shifted = u128::from(plain[i * Self::LANES + lane]) << shift;
                wide[word] |= shifted as u64;
                wide[word + 1] |= (shifted >> 64) as u64;
            });
            let borrow = words::sub(&mut wide[..=p.len()], p, 0);
            words::add_masked(&mut wide[..p.len()], p, Mask::odd(borrow), 0);
            integer.copy_from_slice(&wide[..p.len()]);
        }
    }

    /// A constant is one integer, for all lanes.
    #[inline(never)]
    fn constant(&self, words: &[u64]) -> Self::Elem {
        if let Some(gap) = self.gap.filter(|_| K::SUM_BITS > 0 && !K::FOLD) {
            let limbs = core::array::from_fn(|i| shifted_limb(words, K::RADIX, gap, i));
            return entered!(self, self.k.reduce_sum(self.splat(&limbs)));
        }
        let theirs = self.splat(&Self::limbs_of(words));
        if const { K::FOLD } { theirs } else { self.mul(&theirs, &self.splat(&self.entry[1])) }
    }
}

impl<K: Kernels<L>, const L: usize> OddField for LaneField<K, L> {
    const DEGREE: usize = 1;

    #[inline(always)]
    fn half(&self, a: &Self::Elem) -> Self::Elem {
        entered!(self, self.carried(self.halved(a)))
    }

    #[inline(always)]
    fn three_halves(&self, a: &Self::Elem) -> Self::Elem {
        entered!(self, self.sum(&self.halved(a), a))
    }
}

impl<K: Kernels<L>, const L: usize> PrimeField for LaneField<K, L> {
    #[inline(always)]
    fn from_prime(prime: &'static Prime, _: Portable) -> Option<Self> {
        Self::new(prime, K::V::detect()?)
    }

    fn prime(&self) -> &'static Prime {
        self.prime
    }

    /// Tonelli and Shanks' algorithm, with every step that some lane might need.
    #[inline(never)]
    fn roots_vartime(&self, a: &Self::Elem) -> (Self::Elem, LaneMask) {
        let (power, one) = (pow_vartime(self, a, self.prime.sqrt_exponent), &self.one());
        let mut root = self.mul(a, &power);
        // Throughout, root^2 = a error, and for a square the order of `error` divides 2^order.
        let (mut error, mut unity) =
            (self.mul(&root, &power), self.constant(self.prime.root_of_unity));
        for order in (1..self.prime.two_adicity).rev() {
            let done = self.equal(&self.sqr_times(&error, order as usize - 1), one);
            root = self.select(done, &root, &self.mul(&root, &unity));
            unity = self.sqr(&unity);
            error = self.select(done, &error, &self.mul(&error, &unity));
        }
        (root, self.equal(&self.sqr(&root), a))
    }

    #[inline(always)]
    fn pair_add(&self, [a0, a1]: &Pair<Self>, [b0, b1]: &Pair<Self>) -> Pair<Self> {
        entered!(self, [self.sum(a0, b0), self.sum(a1, b1)])
    }

    #[inline(always)]
    fn pair_sub(&self, [a0, a1]: &Pair<Self>, [b0, b1]: &Pair<Self>) -> Pair<Self> {
        entered!(self, [self.k.sub::<false>(a0, b0), self.k.sub::<false>(a1, b1)])
    }

    #[inline(always)]
    fn complex_mul(&self, [a0, a1]: &Pair<Self>, [b0, b1]: &Pair<Self>) -> Pair<Self> {
        entered!(self, {
            let (k, minus) = (&self.k, &self.k.sub_loose(&self.zero(), a1));
            if const { Self::SHORT } {
                let real = k.products((a0, Some(b0)), Some((minus, Some(b1))));
                [real, k.products((a0, Some(b1)), Some((a1, Some(b0))))]
            } else {
                [self.mul_add(a0, b0, minus, b1), self.mul_add(a0, b1, a1, b0)]
            }
        })
    }

    #[inline(always)]
    fn complex_sqr(&self, [a0, a1]: &Pair<Self>) -> Pair<Self> {
        entered!(self, {
            let (k, sum, twice) = (&self.k, &self.sum(a0, a1), &self.sum(a0, a0));
            let difference = &k.sub_loose(a0, a1);
            if const { Self::SHORT } {
                [k.products((sum, Some(difference)), None), k.products((twice, Some(a1)), None)]
            } else {
                [self.mul_inline(sum, difference), self.mul_inline(twice, a1)]
            }
        })
    }
}
