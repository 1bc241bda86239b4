//! An odd modulus that the fuzzer picks. The kernels do not need it to be prime.

use endomul_data::{Factor, FieldData, Prime, Reduction};
use num_bigint::BigUint;
use num_traits::One;

use crate::{Input, big, words};

/// The moduli that a field takes.
#[derive(Clone, Copy)]
pub enum Form {
    Montgomery { limbs: usize, full: bool },
    Friendly,
    Folded { limbs: usize },
    Mersenne61,
    Mersenne127,
}

/// A modulus, and the internal forms that it allows.
pub struct Modulus {
    form: Form,
    pub p: BigUint,
    pub limbs: usize,
    /// How far below zero an internal form may go.
    slack: u64,
    /// An internal form, plus the slack, is below this.
    end: BigUint,
    /// The internal form of 1.
    pub one: BigUint,
}

impl Modulus {
    pub fn read(form: Form, input: &mut Input<'_>) -> Self {
        let power = |bits: usize| BigUint::one() << bits;
        let (limbs, p) = match form {
            Form::Montgomery { limbs, full } => {
                let mut p = input.limbs(limbs);
                p[limbs - 1] >>= u32::from(!full);
                (limbs, (big(&p) | BigUint::one()).max(power(limbs * 32) + 1u8))
            }
            Form::Friendly => (1, (input.limb() >> 1 | 0x1_ffff_ffff).into()),
            Form::Folded { limbs } => {
                let width = if limbs <= 2 { 30 } else { 62 };
                let shift = if limbs == 1 { 0 } else { usize::from(input.byte()) % width };
                (limbs, power(64 * limbs - shift) - (input.limb() >> (64 - width + shift) | 1))
            }
            Form::Mersenne61 => (1, power(61) - 1u8),
            Form::Mersenne127 => (2, power(127) - 1u8),
        };
        let (slack, end, one) = match form {
            Form::Montgomery { .. } | Form::Friendly => (0, p.clone(), power(64 * limbs) % &p),
            Form::Folded { limbs: 1 } => (0, p.clone(), BigUint::one()),
            Form::Folded { .. } => (0, power(64 * limbs), BigUint::one()),
            Form::Mersenne61 => (4, &p + 9u8, BigUint::one()),
            Form::Mersenne127 => (0, &p + 1u8, BigUint::one()),
        };
        Self { form, p, limbs, slack, end, one }
    }

    /// Runs `body` on the field's data, which lives only that long.
    pub fn with_data(&self, nonresidue: Option<Factor>, body: impl FnOnce(&'static FieldData)) {
        fn forever<T: ?Sized>(value: &T) -> &'static T {
            // SAFETY: only `body` sees the reference, and it keeps nothing. A leak for each input
            // would exhaust the memory.
            unsafe { &*std::ptr::from_ref(value) }
        }
        let Self { p, one, limbs, .. } = self;
        let stored = [p, one, &(one * one % p)].map(|n| words(n, *limbs));
        let [stored_p, one, r_squared] = stored.each_ref().map(|words| forever(&words[..]));
        let newton = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(stored_p[0].wrapping_mul(x)));
        let base = Prime {
            p: stored_p,
            bits: p.bits() as u32,
            neg_inverse: (0..6).fold(1, newton).wrapping_neg(),
            reduction: match self.form {
                Form::Montgomery { .. } | Form::Friendly => {
                    Reduction::Montgomery { one, r_squared }
                }
                Form::Folded { .. } => Reduction::PseudoMersenne {
                    fold: words(&((BigUint::one() << (64 * limbs)) % p), 1)[0],
                },
                Form::Mersenne61 => Reduction::Mersenne61,
                Form::Mersenne127 => Reduction::Mersenne127,
            },
            // Square roots have no assembly of their own.
            two_adicity: 1,
            sqrt_exponent: &[],
            root_of_unity: one,
        };
        let quadratic = |nonresidue| FieldData::QuadraticField { base, nonresidue };
        body(forever(&nonresidue.map_or(FieldData::PrimeField(base), quadratic)));
    }

    /// Any internal form, often near p or the end of the range.
    pub fn raw(&self, input: &mut Input<'_>) -> Vec<u64> {
        let (style, n) = (input.byte(), big(&input.limbs(self.limbs)) % &self.end);
        let n = match style % 4 {
            0 => &self.end - 1u8 - n,
            1 => (&self.p + n) % &self.end,
            _ => n,
        };
        words(&n, self.limbs).iter().map(|word| word.wrapping_sub(self.slack)).collect()
    }

    /// The residues of an internal form, which are those of its value times `one`.
    pub fn residues(&self, raw: &[u64]) -> Value {
        [0, 1].map(|i| {
            let Some(raw) = raw.chunks(self.limbs).nth(i) else { return BigUint::ZERO };
            let n = big(&Vec::from_iter(raw.iter().map(|word| word.wrapping_add(self.slack))));
            assert!(n < self.end, "an internal form is out of range");
            (n + &self.p - self.slack) % &self.p
        })
    }
}

/// (c0, c1); c1 is zero in a prime field.
pub type Value = [BigUint; 2];
