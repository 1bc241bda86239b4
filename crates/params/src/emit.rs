//! Converts big integers and field elements to the limbs that `endomul-data` holds.

use endomul_data::{self as data, CurveData, Factor, FieldData, Limbs, Model, Prime, Reduction};
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::algebra::integer::{from_limbs, words};
use crate::algebra::{Element, Field};

macro_rules! widths {
    (montgomery: $($m:literal)+; pseudo_mersenne: $($p:literal)+;) => {
        const MONTGOMERY_LIMBS: &[usize] = &[$($m),+];
        const PSEUDO_MERSENNE_LIMBS: &[u64] = &[$($p),+];
    };
}
data::prime_widths!(widths);

pub const MAX_PRIME_BITS: u64 = 64 * MONTGOMERY_LIMBS[MONTGOMERY_LIMBS.len() - 1] as u64;

pub fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

pub fn leak_str(text: &str) -> &'static str {
    Box::leak(text.into())
}

/// The absolute value, without zero limbs at the top.
pub fn limbs(n: &BigInt) -> Limbs {
    leak(n.iter_u64_digits())
}

pub fn padded(n: &BigInt, count: usize) -> Limbs {
    leak(words(n, count))
}

pub fn signed(n: &BigInt) -> data::Signed {
    data::Signed { negative: n.is_negative(), magnitude: limbs(n) }
}

/// The factor that additions can multiply by, if `x` is small enough.
pub fn small_factor(x: &Element) -> Option<Factor> {
    let small = |n: &BigInt| n.to_u8().filter(|&n| n <= 8);
    let n = x.in_base()?;
    small(n).map(Factor::Plus).or_else(|| small(&(x.field().p() - n)).map(Factor::Minus))
}

/// The generator as a flat list of integers, as a curve file has it.
pub fn generator(data: &CurveData) -> Vec<BigInt> {
    let elements =
        if matches!(data.model, Model::Genus2 { .. } | Model::Kummer(_)) { 4 } else { 2 };
    let degree = if matches!(data.field, FieldData::PrimeField(_) | FieldData::BinaryField(_)) {
        1
    } else {
        2
    };
    data.generator.chunks(data.generator.len() / (elements * degree)).map(from_limbs).collect()
}

/// How the engine holds the elements of one field.
pub struct Layout {
    field: Field,
    limbs: usize,
    reduction: Reduction,
    /// The internal form of 1.
    one: BigInt,
}

impl Layout {
    /// Picks the fastest reduction that fits. The prime has at most 1024 bits.
    pub fn new(field: &Field) -> Self {
        match special_form(field.p()) {
            Some((limbs, reduction)) => {
                Self { field: field.clone(), limbs, reduction, one: BigInt::one() }
            }
            None => Self::montgomery(field),
        }
    }

    /// Picks Montgomery's reduction, which suits any prime.
    pub fn montgomery(field: &Field) -> Self {
        let (p, field) = (field.p(), field.clone());
        let limbs = MONTGOMERY_LIMBS.iter().copied().find(|&n| p.bits() <= 64 * n as u64);
        let limbs = limbs.expect("the size of p is checked when it is read");
        let one = (BigInt::one() << (64 * limbs)) % p;
        let r_squared = padded(&(&one * &one % p), limbs);
        let reduction = Reduction::Montgomery { one: padded(&one, limbs), r_squared };
        Self { field, limbs, reduction, one }
    }

    /// How products are reduced.
    pub fn reduction(&self) -> Reduction {
        self.reduction
    }

    /// The field, as the engine reads it.
    pub fn field_data(&self) -> FieldData {
        match self.field.nonresidue() {
            None => FieldData::PrimeField(self.prime()),
            Some(n) => {
                FieldData::QuadraticField { base: self.prime(), nonresidue: self.factor(&n) }
            }
        }
    }

    pub(crate) fn element(&self, x: &Element) -> data::Element {
        leak(x.coordinates().iter().flat_map(|c| self.internal(c)))
    }

    pub(crate) fn factor(&self, x: &Element) -> Factor {
        small_factor(x).unwrap_or_else(|| match x.in_base() {
            Some(c) if self.field.degree() == 2 => Factor::Base(leak(self.internal(c))),
            _ => Factor::Full(self.element(x)),
        })
    }

    /// The coordinates of `elements` as plain integers, one after the other.
    pub fn plain(&self, elements: &[Element]) -> Limbs {
        leak(elements.iter().flat_map(Element::coordinates).flat_map(|c| words(c, self.limbs)))
    }

    /// An element of F_p, also where the field is F_p^2.
    pub(crate) fn base_element(&self, x: &Element) -> data::Element {
        leak(self.internal(&x.coordinates()[0]))
    }

    fn internal(&self, c: &BigInt) -> Vec<u64> {
        words(&(c * &self.one % self.field.p()), self.limbs)
    }

    fn prime(&self) -> Prime {
        let p = self.field.p();
        let two_adicity = (p - 1u8).trailing_zeros().expect("p is above 1");
        let odd_part = (p - 1u8) >> two_adicity;
        let inverse = p.modinv(&(BigInt::one() << 64)).expect("p is odd");
        Prime {
            p: padded(p, self.limbs),
            bits: p.bits() as u32,
            neg_inverse: words(&-inverse, 1)[0],
            reduction: self.reduction,
            two_adicity: two_adicity as u32,
            sqrt_exponent: limbs(&(odd_part >> 1)),
            root_of_unity: self.base_element(&root_of_unity(p)),
        }
    }
}

/// An element of F_p whose order is the largest power of 2 in p - 1.
pub(crate) fn root_of_unity(p: &BigInt) -> Element {
    let (base, units) = (Field::prime(p.clone()), p - 1u8);
    let nonsquare = (2..).map(|n| base.int(n)).find(|x| !x.is_square());
    let odd_part = &units >> units.trailing_zeros().expect("p is above 1");
    nonsquare.expect("half of F_p is not square").pow(&odd_part)
}

/// The limb count and reduction of a prime just below a power of two.
pub fn special_form(p: &BigInt) -> Option<(usize, Reduction)> {
    let (bits, limbs) = (p.bits(), p.bits().div_ceil(64));
    let c = (BigInt::one() << bits) - p;
    if bits == 127 && (&c - 1u8).is_zero() {
        return Some((2, Reduction::Mersenne127));
    } else if bits == 61 && c.is_one() {
        return Some((1, Reduction::Mersenne61));
    }
    let fold = (c << (64 * limbs - bits)).to_u64()?;
    let is_compiled = bits == 64 || PSEUDO_MERSENNE_LIMBS.contains(&limbs);
    let fits = is_compiled && fold < 1 << if limbs <= 2 { 30 } else { 62 };
    fits.then_some((limbs as usize, Reduction::PseudoMersenne { fold }))
}
