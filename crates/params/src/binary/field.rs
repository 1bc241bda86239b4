//! F_2^m, one bit at a time. Bit i of an element is the coefficient of z^i.

use endomul_data::{Factor, Limbs, Polynomial};
use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::algebra::integer::words;
use crate::emit::{leak, limbs};
use crate::error::{Error, ensure};
use crate::file::CurveFile;

/// The degrees that the engine is compiled for.
pub const DEGREES: std::ops::RangeInclusive<u32> = 2..=1024;

pub struct Field {
    pub degree: u32,
    /// The other exponents of the modulus, falling.
    tail: Vec<u32>,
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
        Self::new(&exponents)
    }

    pub fn new(exponents: &[u32]) -> Result<Self, Error> {
        let require = |holds, cause: &str| ensure(holds, "modulus", cause);
        require(
            exponents.len() > 1 && exponents.is_sorted_by(|a, b| a > b),
            "must list each exponent once, as in [163, 7, 6, 3, 0]",
        )?;
        let field = Self { degree: exponents[0], tail: exponents[1..].to_vec() };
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
        tails.map(|tail| Self { degree, tail }).find(Self::is_irreducible)
    }

    /// The exponents of the modulus, falling.
    pub fn exponents(&self) -> impl Iterator<Item = u32> {
        [self.degree].into_iter().chain(self.tail.iter().copied())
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

    pub fn data(&self) -> Polynomial {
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
        let count = 2 * self.degree.div_ceil(128) as usize;
        leak(elements.iter().flat_map(|element| words(&element.clone().into(), count)))
    }

    pub fn factor(&self, element: &BigUint) -> Factor {
        match element.bits() {
            bits @ (0 | 1) => Factor::Plus(bits as u8),
            _ => Factor::Full(self.plain(std::slice::from_ref(element))),
        }
    }
}
