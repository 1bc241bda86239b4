//! F_2^m, one bit at a time. Bit i of an element is the coefficient of z^i. In F_2^m(u), the bits of c1
//! follow those of c0.

use endomul_data::{Coefficient, FieldData, Limbs, Polynomial};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use crate::algebra::integer::words;
use crate::emit::{leak, limbs};
use crate::error::{Error, ensure};
use crate::file::CurveFile;

/// The degrees that the engine is compiled for.
pub const DEGREES: std::ops::RangeInclusive<u32> = 2..=1024;

pub struct Field {
    /// The degree over F_2.
    pub degree: u32,
    /// The other exponents of the modulus, falling.
    tail: Vec<u32>,
    /// F_2^m, if this is F_2^m(u). It then has the modulus.
    pub base: Option<Box<Field>>,
}

fn polynomial(exponents: impl IntoIterator<Item = u32>) -> BigUint {
    exponents.into_iter().map(|exponent| BigUint::one() << exponent).sum()
}

impl Field {
    pub fn read(file: &CurveFile) -> Result<Self, Error> {
        let example = |error: Error| Error {
            cause: error.cause + "; write exponents, as in [163, 7, 6, 3, 0]",
            ..error
        };
        let exponents =
            file.integer_list("modulus").map_err(example)?.into_iter().map(u32::try_from);
        let mut exponents = exponents.collect::<Result<Vec<_>, _>>().unwrap_or_default();
        exponents.sort_by(|a, b| b.cmp(a));
        let field = Self::new(&exponents)?;
        let extension = file.has("extension").then(|| file.integer("extension")).transpose()?;
        let Some(extension) = extension.filter(|degree| !degree.is_one()) else { return Ok(field) };
        ensure(extension == 2.into(), "extension", "must be 1 or 2")?;
        ensure(
            field.degree % 2 == 1,
            "extension",
            "needs a modulus of odd degree, so that u^2 + u + 1 is irreducible",
        )?;
        let most = DEGREES.end() / 2;
        ensure(
            field.degree < most,
            "extension",
            &format!("needs a modulus of a degree below {most}"),
        )?;
        Ok(field.extended())
    }

    /// F_2^m(u), with u^2 = u + 1. The degree must be odd.
    pub fn extended(self) -> Self {
        Self { degree: 2 * self.degree, tail: Vec::new(), base: Some(Box::new(self)) }
    }

    /// F_2^m.
    pub fn base(&self) -> &Self {
        self.base.as_deref().unwrap_or(self)
    }

    /// Reads the `count` elements under `key`. A single one of F_2^m stands in no list.
    pub fn elements(
        &self,
        file: &CurveFile,
        key: &str,
        count: usize,
    ) -> Result<Vec<BigUint>, Error> {
        let integers = match (&self.base, count) {
            (Some(_), _) => file.pairs(key, count)?,
            (None, 1) => vec![file.integer(key)?],
            (None, _) => file.integers(key, count)?,
        };
        let m = self.base().degree;
        let part = |n: &BigInt| n.to_biguint().filter(|n| n.bits() <= m.into());
        let parts = integers.iter().map(part).collect::<Option<Vec<_>>>();
        let parts = parts.ok_or_else(|| Error::key(key, "must lie between 0 and 2^m - 1"))?;
        let join =
            |parts: &[BigUint]| parts.iter().rfold(BigUint::ZERO, |high, low| high << m | low);
        Ok(parts.chunks(parts.len() / count).map(join).collect())
    }

    /// c0 and c1, which in F_2^m is zero.
    pub fn halves(&self, a: &BigUint) -> [BigUint; 2] {
        let high = a >> self.base().degree;
        [a ^ &high << self.base().degree, high]
    }

    /// `a^(2^m)`.
    pub fn conjugate(&self, a: &BigUint) -> BigUint {
        a ^ a >> self.base().degree
    }

    pub fn new(exponents: &[u32]) -> Result<Self, Error> {
        let require = |holds, cause: &str| ensure(holds, "modulus", cause);
        require(
            exponents.len() > 1 && exponents.is_sorted_by(|a, b| a > b),
            "must list each exponent once, as in [163, 7, 6, 3, 0]",
        )?;
        let field = Self { degree: exponents[0], tail: exponents[1..].to_vec(), base: None };
        let (least, most) = DEGREES.into_inner();
        require(
            DEGREES.contains(&field.degree),
            &format!("needs a degree from {least} to {most}"),
        )?;
        require(field.is_irreducible(), "is not irreducible")?;
        Ok(field)
    }

    /// The field of the least irreducible trinomial, or else pentanomial. The engine reduces
    /// fastest when the middle exponents are low.
    pub fn sparse(degree: u32) -> Option<Self> {
        // A polynomial is irreducible if its mirror image is, and no trinomial is if 8 divides m.
        let middles = 1..=if degree.is_multiple_of(8) { 0 } else { degree / 2 };
        let pairs = |i| (1..i).flat_map(move |j| (1..j).map(move |k| vec![i, j, k, 0]));
        let tails = middles.map(|i| vec![i, 0]).chain((1..degree).flat_map(pairs));
        tails.map(|tail| Self { degree, tail, base: None }).find(Self::is_irreducible)
    }

    /// The exponents of the modulus, falling.
    pub fn exponents(&self) -> impl Iterator<Item = u32> {
        [self.base().degree].into_iter().chain(self.base().tail.iter().copied())
    }

    /// Rabin's test: z^(2^d) - z is zero for d = m, and a unit for every other divisor d of m.
    /// It is a unit for every d below m too, and trying the small ones refuses most moduli early.
    fn is_irreducible(&self) -> bool {
        let z = polynomial([1]);
        let mut power = z.clone();
        (1..self.degree).all(|d| {
            power = self.square(&power, 1);
            d > 16 && !self.degree.is_multiple_of(d) || self.invert(&(&power ^ &z)).is_some()
        }) && self.square(&power, 1) == z
    }

    pub fn mul(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if let Some(f) = &self.base {
            let ([a0, a1], [b0, b1]) = (self.halves(a), self.halves(b));
            let (low, high) = (f.mul(&a0, &b0), f.mul(&a1, &b1));
            return (f.mul(&(a0 ^ a1), &(b0 ^ b1)) ^ &low) << f.degree | (low ^ high);
        }
        let mut product = BigUint::zero();
        for i in (0..a.bits()).filter(|&i| a.bit(i)) {
            product ^= b << i;
        }
        // A fold takes a step for each term, and removes as many bits as the first gap has. Long
        // division takes a step for each bit.
        if self.tail.len() as u32 > self.degree - self.tail[0] {
            let modulus = polynomial(self.exponents());
            while let Some(shift) = product.bits().checked_sub(modulus.bits()) {
                product ^= &modulus << shift;
            }
        }
        while product.bits() > self.degree.into() {
            let excess = &product >> self.degree;
            for exponent in self.tail.iter().chain([&self.degree]) {
                product ^= &excess << exponent;
            }
        }
        product
    }

    /// Squares `count` times.
    pub fn square(&self, a: &BigUint, count: u32) -> BigUint {
        (0..count).fold(a.clone(), |power, _| self.mul(&power, &power))
    }

    /// Euclid's algorithm, on pairs (u, g) with u = g a.
    pub fn invert(&self, a: &BigUint) -> Option<BigUint> {
        if let Some(f) = &self.base {
            let conjugate = self.conjugate(a);
            return Some(self.mul(&f.invert(&self.mul(a, &conjugate))?, &conjugate));
        }
        let modulus = polynomial(self.exponents());
        let (mut long, mut short) = ((modulus, BigUint::zero()), (a.clone(), BigUint::one()));
        while short.0.bits() > 1 {
            let shift = long.0.bits() - short.0.bits();
            long.0 ^= &short.0 << shift;
            long.1 ^= &short.1 << shift;
            if long.0.bits() < short.0.bits() {
                std::mem::swap(&mut long, &mut short);
            }
        }
        short.0.is_one().then_some(short.1)
    }

    /// The traces of the powers of z are the power sums of the modulus, which Newton's identities
    /// give from its coefficients.
    fn traces(&self) -> BigUint {
        if let Some(f) = &self.base {
            return f.traces() << f.degree;
        }
        let mut sums = BigUint::from(self.degree % 2);
        for i in 1..self.degree {
            let gaps = self.tail.iter().map(|exponent| self.degree - exponent);
            let terms = gaps
                .filter(|&j| if j < i { sums.bit((i - j).into()) } else { j == i && i % 2 == 1 });
            sums.set_bit(i.into(), terms.count() % 2 == 1);
        }
        sums
    }

    /// Whether the trace of `a` is 1.
    pub fn trace(&self, a: &BigUint) -> bool {
        (self.traces() & a).count_ones() % 2 == 1
    }

    /// A root of w^2 + w = `c`, by the sum of IEEE 1363, A.4.7, for a degree of either parity.
    pub fn solve_quadratic(&self, c: &BigUint) -> Option<BigUint> {
        let of_trace_one = BigUint::one() << self.traces().trailing_zeros()?;
        let step = |(root, sum): (BigUint, BigUint), _| {
            let sum = self.square(&sum, 1);
            (self.square(&root, 1) ^ self.mul(&of_trace_one, &sum), sum ^ c)
        };
        (!self.trace(c)).then(|| (1..self.degree).fold((BigUint::zero(), c.clone()), step).0)
    }

    pub fn data(&self) -> FieldData {
        match &self.base {
            Some(base) => FieldData::BinaryExtensionField(base.modulus()),
            None => FieldData::BinaryField(self.modulus()),
        }
    }

    /// The constants of F_2^m, which this must be.
    pub fn modulus(&self) -> Polynomial {
        let spare = self.degree.next_multiple_of(64) - self.degree;
        let width = u64::from(self.degree + spare);
        let fold = polynomial(self.tail.iter().map(|exponent| exponent + spare));
        // Long division, whose first step leaves `fold` shifted up.
        let (mut rest, mut reciprocal) = (&fold << width, BigUint::zero());
        while let Some(shift) = rest.bits().checked_sub(width + 1) {
            reciprocal.set_bit(shift, true);
            rest ^= (&fold | BigUint::one() << width) << shift;
        }
        Polynomial {
            degree: self.degree,
            tail: leak(self.tail.iter().copied()),
            bound: limbs(&polynomial([self.degree]).into()),
            fold: limbs(&fold.into()),
            reciprocal: limbs(&reciprocal.into()),
            traces: limbs(&self.traces().into()),
        }
    }

    /// The words of `elements`, one after the other.
    pub fn plain(&self, elements: &[BigUint]) -> Limbs {
        let (count, degree) =
            (2 * self.base().degree.div_ceil(128) as usize, self.degree / self.base().degree);
        let parts = elements.iter().flat_map(|a| self.halves(a).into_iter().take(degree as usize));
        leak(parts.flat_map(|part| words(&part.into(), count)))
    }

    pub fn coefficient(&self, element: &BigUint) -> Coefficient {
        let [c0, c1] = self.halves(element);
        match (element.bits(), c0.bits()) {
            (0, _) => Coefficient::Zero,
            (1, _) => Coefficient::One,
            (_, bit @ (0 | 1)) if c1.is_one() => Coefficient::CubeRoot(bit as u8),
            (bits @ ..=64, _) if self.base.is_some() && c0 == polynomial([0, bits as u32 - 1]) => {
                Coefficient::Binomial(bits as u8 - 1)
            }
            _ => Coefficient::Dense(self.plain(std::slice::from_ref(element))),
        }
    }
}
