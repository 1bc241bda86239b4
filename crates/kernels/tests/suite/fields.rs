//! Every field, on every backend, against big integers, on operands that make carries.

use endomul_arith::Mask;
use endomul_arith::backend::{Backend, Portable};
use endomul_arith::field::{
    FoldedWord, FriendlyWord, FromData, Mersenne61, Mersenne127, Montgomery, OddField,
    PseudoMersenne, Quadratic,
};
use endomul_data::{Factor, FieldData, Reduction};
use endomul_params::{Layout, algebra};
use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

fn big(words: &[u64]) -> BigUint {
    BigUint::from_bytes_le(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
}

/// (c0, c1); c1 is zero in a prime field.
type Value = [BigUint; 2];

struct Reference<F> {
    f: F,
    p: BigUint,
    nonresidue: BigUint,
    limbs: usize,
    /// How far below zero the internal form may go, in a field of one word.
    slack: u64,
    /// The internal form, plus the slack, is below this.
    end: BigUint,
    /// What the internal form is multiplied by to give the value.
    unit: BigUint,
    rng: ChaCha8Rng,
}

impl<F: OddField<Mask = Mask>> Reference<F> {
    /// Any words that the field may hold internally, mostly near a boundary.
    fn raw(&mut self) -> Vec<u64> {
        let (rng, end) = (&mut self.rng, &self.end);
        let mut limb = || {
            [
                0,
                1,
                2,
                u64::MAX,
                u64::MAX - 1,
                1 << 63,
                u64::MAX >> 1,
                u64::MAX << 32,
                rng.next_u64(),
            ][rng.next_u32() as usize % 9]
        };
        let edgy = big(&(0..self.limbs).map(|_| limb()).collect::<Vec<_>>());
        let uniform = big(&(0..self.limbs).map(|_| rng.next_u64()).collect::<Vec<_>>());
        let small = rng.next_u64() >> (rng.next_u32() % 64);
        let value = match rng.next_u32() % 8 {
            0 => uniform,
            1 => small.into(),
            2 => end - 1u8 - small % end,
            3 => &self.p + rng.next_u32() % 3 - 1u8,
            4 => &self.p + small,
            _ => edgy,
        };
        let value = value % end;
        let words = value.iter_u64_digits().chain(std::iter::repeat(0)).take(self.limbs);
        words.map(|word| word.wrapping_sub(self.slack)).collect()
    }

    fn element(&mut self) -> F::Elem {
        let words: Vec<u64> = (0..F::DEGREE).flat_map(|_| self.raw()).collect();
        self.f.constant(&words)
    }

    /// Reads the internal form with big integers alone.
    fn value(&self, a: &F::Elem) -> Value {
        let words: &[u64] = bytemuck::cast_slice(std::slice::from_ref(a));
        [0, 1].map(|i| {
            let Some(words) = words.chunks(self.limbs).nth(i) else { return BigUint::ZERO };
            let raw = big(&Vec::from_iter(words.iter().map(|word| word.wrapping_add(self.slack))));
            assert!(raw < self.end);
            (raw + &self.p - self.slack) * &self.unit % &self.p
        })
    }

    fn sum(&self, a: &Value, b: &Value) -> Value {
        [0, 1].map(|i| (&a[i] + &b[i]) % &self.p)
    }

    fn product(&self, [a0, a1]: &Value, [b0, b1]: &Value) -> Value {
        [(a0 * b0 + a1 * b1 * &self.nonresidue) % &self.p, (a0 * b1 + a1 * b0) % &self.p]
    }

    fn check(&mut self, round: usize) {
        let elements @ [a, b, c, d] = &[(); 4].map(|()| self.element());
        let [va, vb, vc, vd] = &elements.each_ref().map(|element| self.value(element));
        let (f, zero) = (&self.f, Value::default());
        let same = |found: F::Elem, expected: &Value, what: &str| {
            assert_eq!(self.value(&found), *expected, "{what}, p = {}, round {round}", self.p)
        };
        let (ab, cc) = (self.product(va, vb), self.product(vc, vc));

        same(f.add(a, b), &self.sum(va, vb), "add");
        assert_eq!(self.sum(&self.value(&f.sub(a, b)), vb), *va, "sub");
        assert_eq!(self.sum(&self.value(&f.neg(a)), va), zero, "neg");
        assert_eq!(self.sum(&self.value(&f.half(a)), &self.value(&f.half(a))), *va, "half");
        same(f.mul(a, b), &ab, "mul");
        same(f.mul_inline(a, b), &ab, "mul_inline");
        same(f.sqr(c), &cc, "sqr");
        same(f.sqr_inline(c), &cc, "sqr_inline");
        same(f.sqr_times(c, 2), &self.product(&cc, &cc), "sqr_times");
        same(f.sqr_times_vartime(c, 2), &self.product(&cc, &cc), "sqr_times_vartime");
        same(f.mul_add(a, b, c, d), &self.sum(&ab, &self.product(vc, vd)), "mul_add");
        same(f.mul_add_sqr(a, b, c), &self.sum(&ab, &cc), "mul_add_sqr");
        for (found, signs) in f.hadamard([a, b, c, d]).into_iter().zip([0, 0b1010, 0b1100, 0b0110])
        {
            let signed = |i: usize| self.value(&f.neg_if(Mask::odd(signs >> i), &elements[i]));
            same(
                found,
                &(0..4).fold(zero.clone(), |sum, i| self.sum(&sum, &signed(i))),
                "hadamard",
            );
        }
        same(f.select(Mask::YES, a, b), va, "select");
        same(f.select(Mask::NO, a, b), vb, "select");
        let small = round as u8 % 9;
        same(
            f.scale(a, &Factor::Minus(small)),
            &self.product(va, &[&self.p - small, BigUint::ZERO]),
            "scale",
        );
        assert_eq!(f.is_zero(a).to_bool_vartime(), *va == zero);

        let mut words = vec![0; F::WORDS];
        f.export(a, &mut words);
        assert!(words.chunks(self.limbs).map(big).eq(va.iter().take(F::DEGREE).cloned()), "export");
        same(f.import(&words), va, "import");

        let inverse = self.value(&f.invert(a));
        assert_eq!(
            if *va == zero { inverse } else { self.product(va, &inverse) },
            [u8::from(*va != zero).into(), BigUint::ZERO],
            "invert"
        );
        if round.is_multiple_of(32) {
            same(f.sqr(&f.sqrt_vartime(&f.sqr(c)).unwrap()), &cc, "sqrt");
            let norm = if F::DEGREE == 1 {
                va[0].clone()
            } else {
                self.product(va, &self.value(&f.conjugate(a)))[0].clone()
            };
            let is_square = norm.modpow(&(&self.p >> 1), &self.p) <= BigUint::from(1u8);
            assert_eq!(f.sqrt_vartime(a).is_some(), is_square, "Euler's criterion");
        }
    }
}

fn check_field<F: OddField<Mask = Mask> + FromData>(
    backend: F::Backend,
    p: &BigUint,
    nonresidue: Option<Factor>,
) {
    // Primes just below a power of two test Montgomery's bounds hardest too.
    let is_montgomery = std::any::type_name::<F>().contains("montgomery::");
    check_layout::<F>(
        backend,
        if is_montgomery { Layout::montgomery } else { Layout::new },
        p,
        nonresidue,
    );
}

fn check_layout<F: OddField<Mask = Mask> + FromData>(
    backend: F::Backend,
    layout: fn(&algebra::Field) -> Layout,
    p: &BigUint,
    nonresidue: Option<Factor>,
) {
    let data = layout(&algebra::Field::prime(p.clone().into())).field_data();
    let FieldData::PrimeField(base) = data else { unreachable!() };
    let data = nonresidue.map_or(data, |nonresidue| FieldData::QuadraticField { base, nonresidue });
    let f = F::from_data(Box::leak(Box::new(data)), backend).expect("the prime has this shape");
    let nonresidue =
        if let Some(Factor::Plus(small)) = nonresidue { small.into() } else { p - 1u8 };
    let (one, limbs) = (BigUint::from(1u8), base.p.len());
    let slack = if base.reduction == Reduction::Mersenne61 { 4 } else { 0 };
    let (end, unit) = match base.reduction {
        Reduction::Montgomery { .. } => (p.clone(), (one << (64 * limbs)).modinv(p).unwrap()),
        Reduction::PseudoMersenne { .. } if limbs == 1 => (p.clone(), one),
        Reduction::PseudoMersenne { .. } => (&one << (64 * limbs), one),
        _ => (p + 1u8 + 2 * slack, one),
    };
    let mut reference = Reference {
        f,
        p: p.clone(),
        nonresidue,
        limbs,
        slack,
        end,
        unit,
        rng: ChaCha8Rng::seed_from_u64(7),
    };
    (0..if F::WORDS <= 4 { 1500 } else { 400 }).for_each(|round| reference.check(round));
}

/// 2^bits - c.
fn below(bits: u32, c: u64) -> BigUint {
    (BigUint::from(1u8) << bits) - c
}

fn hex(digits: &str) -> BigUint {
    BigUint::parse_bytes(digits.as_bytes(), 16).unwrap()
}

/// The extremes of each shape: a prime just under R/2, and a fold just under 2^62.
const TIGHT_255: &str = "7ffffffffffffffffffffffffffffffbfffffffffffffffffffffffffffffd3f";
const WIDE_FOLD: u64 = 0x3ffffffffffffe33;
const BN254: &str = "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47";
const P256: &str = "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff";
const PALLAS: &str = "40000000000000000000000000000000224698fc094cf91b992d30ed00000001";
const BLS12_381: &str = "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab";

/// A loaded curve takes the first engine whose field accepts its prime.
#[test]
fn a_prime_without_a_spare_bit_is_refused_where_one_is_needed() {
    let p = below(64, (49 << 32) + 1);
    let data = &*Box::leak(Box::new(Layout::new(&algebra::Field::prime(p.into())).field_data()));
    assert!(FriendlyWord::from_data(data, Portable).is_none());
    assert!(Montgomery::<_, 1>::from_data(data, Portable).is_none());
    assert!(Montgomery::<_, 1, true>::from_data(data, Portable).is_some());
}

macro_rules! on_every_backend {
    ($($name:ident<$b:ident>($backend:ident) $body:block)+) => {$(
        #[test]
        fn $name() {
            fn run<$b: Backend>($backend: $b) $body
            run(Portable);
            #[cfg(target_arch = "x86_64")]
            if let Some(adx) = endomul_arith::backend::Adx::detect() {
                run(adx);
            }
            #[cfg(target_arch = "aarch64")]
            run(endomul_arith::backend::Armv8);
        }
    )+};
}

on_every_backend! {
    montgomery<B>(backend) {
        check_field::<Montgomery<B, 1>>(backend, &BigUint::from(1_000_003u32), None);
        check_field::<Montgomery<B, 2>>(backend, &below(89, 1), None);
        check_field::<Montgomery<B, 3>>(backend, &below(160, (1 << 32) + 21389), None);
        for p in [hex(BN254), hex(PALLAS), below(224, (1 << 32) + 6803), hex(TIGHT_255)] {
            check_field::<Montgomery<B, 4>>(backend, &p, None);
        }
        for p in [hex(BLS12_381), below(383, 31)] {
            check_field::<Montgomery<B, 6>>(backend, &p, None);
        }
        check_field::<Montgomery<B, 12>>(backend, &below(767, 1081), None);
        check_field::<Montgomery<B, 8>>(backend, &below(511, 187), None);
    }

    montgomery_without_a_spare_bit<B>(backend) {
        check_field::<Montgomery<B, 1, true>>(backend, &BigUint::from(0xffff_ffff_0000_0001u64), None);
        for p in [hex(P256), hex(BN254)] {
            check_field::<Montgomery<B, 4, true>>(backend, &p, None);
            check_field::<Quadratic<Montgomery<B, 4, true>, true>>(backend, &p, Some(Factor::Minus(1)));
        }
        check_field::<Montgomery<B, 3, true>>(backend, &below(192, 237), None);
        check_field::<Montgomery<B, 5, true>>(backend, &below(320, 197), None);
        check_field::<Montgomery<B, 6, true>>(backend, &below(384, 317), None);
        check_field::<Montgomery<B, 8, true>>(backend, &below(512, 569), None);
        for p in [below(521, 1), below(640, 305)] {
            check_field::<Montgomery<B, 10, true>>(backend, &p, None);
        }
        check_field::<Montgomery<B, 12, true>>(backend, &below(768, 825), None);
        check_field::<Montgomery<B, 16, true>>(backend, &below(1024, 105), None);
    }

    pseudo_mersenne<B>(backend) {
        for p in [below(127, 5997), below(128, 40557)] {
            check_field::<PseudoMersenne<B, 2>>(backend, &p, None);
        }
        for p in [below(160, 229233), below(192, (1 << 32) + 4553)] {
            check_field::<PseudoMersenne<B, 3>>(backend, &p, None);
        }
        for p in [below(256, (1 << 32) + 977), below(255, 19), below(256, WIDE_FOLD)] {
            check_field::<PseudoMersenne<B, 4>>(backend, &p, None);
        }
        check_field::<PseudoMersenne<B, 5>>(backend, &below(320, 197), None);
        check_field::<PseudoMersenne<B, 6>>(backend, &below(383, 31), None);
        check_field::<PseudoMersenne<B, 7>>(backend, &below(414, 17), None);
        check_field::<PseudoMersenne<B, 9>>(backend, &below(521, 1), None);
        check_field::<PseudoMersenne<B, 12>>(backend, &below(768, 825), None);
        check_field::<Mersenne127<B>>(backend, &below(127, 1), None);
    }

    quadratic<B>(backend) {
        let minus_one = Some(Factor::Minus(1));
        check_field::<Quadratic<Mersenne127<B>, true>>(backend, &below(127, 1), minus_one);
        for p in [below(127, 5997), below(128, 40557)] {
            check_field::<Quadratic<PseudoMersenne<B, 2>, true>>(backend, &p, minus_one);
        }
        check_field::<Quadratic<PseudoMersenne<B, 2>, false>>(backend, &below(127, 17371), Some(Factor::Plus(2)));
        for p in [hex(BN254), hex(TIGHT_255)] {
            check_field::<Quadratic<Montgomery<B, 4>, true>>(backend, &p, minus_one);
        }
        check_field::<Quadratic<Montgomery<B, 6>, true>>(backend, &hex(BLS12_381), minus_one);
    }

    one_word<B>(backend) {
        let (minus_one, mersenne) = (Some(Factor::Minus(1)), below(61, 1));
        check_field::<Mersenne61<B>>(backend, &mersenne, None);
        check_field::<Quadratic<Mersenne61<B>, true>>(backend, &mersenne, minus_one);
        // The second has nearly the largest fold.
        for p in [below(64, 2285), below(64, 0x3fffff29)] {
            check_field::<FoldedWord<B>>(backend, &p, None);
            check_field::<Quadratic<FoldedWord<B>, true>>(backend, &p, minus_one);
        }
        for p in [mersenne, below(63, (201 << 32) + 1)] {
            check_layout::<FriendlyWord<B>>(backend, Layout::montgomery, &p, None);
            check_layout::<Quadratic<FriendlyWord<B>, true>>(backend, Layout::montgomery, &p, minus_one);
        }
    }

    scan<B>(backend) {
        fn check<const N: usize>(backend: impl Backend) {
            let table: Vec<[u64; N]> = (1..=11).map(|i| std::array::from_fn(|j| u64::MAX / (i * N + j) as u64)).collect();
            for index in (0..13).chain([u32::MAX]) {
                assert_eq!(backend.scan(&table, index), table.get(index as usize).copied().unwrap_or([0; N]));
            }
        }
        check::<2>(backend);
        check::<6>(backend);
        check::<16>(backend);
        check::<48>(backend);
    }
}
