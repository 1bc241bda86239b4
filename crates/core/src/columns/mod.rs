//! Arrays of secret elements of F_p or F_p^2, with arithmetic on all their places at once.

mod decompress;
mod roots;

use core::ops::{Add, BitXor, Mul, Neg, Not, Sub};

use endomul_arith::field::{Elementwise, Operation};
use endomul_arith::{LaneMask, Mask, Masks, Wiped, limbs};
use endomul_data::{Factor, FieldData, Prime};

pub use self::roots::root;

/// The field of a curve.
pub struct Field<'a> {
    base: &'a dyn Elementwise,
    pub lanes: usize,
    pub prime: &'static Prime,
    /// i^2, over F_p^2.
    nonresidue: Option<Factor>,
}

/// Elements c0 + c1 i. The c1 of elements of F_p is empty.
///
/// A constant is a column of one element, and may only be the second operand beside a longer one.
#[derive(Clone)]
pub struct Column<'a> {
    field: &'a Field<'a>,
    parts: [Wiped; 2],
}

/// A secret boolean for each lane of each element.
#[derive(Clone)]
pub struct Choice(Wiped);

impl<'a> Field<'a> {
    pub fn new(base: &'a dyn Elementwise, lanes: usize, data: &'static FieldData) -> Self {
        let (prime, nonresidue) = match data {
            FieldData::PrimeField(prime) => (prime, None),
            FieldData::QuadraticField { base, nonresidue } => (base, Some(*nonresidue)),
            _ => unreachable!("a binary curve has no prime field"),
        };
        Self { base, lanes, prime, nonresidue }
    }

    pub fn degree(&self) -> usize {
        1 + usize::from(self.nonresidue.is_some())
    }

    /// The plain words of one element's integers, one for each lane.
    pub fn plain_words(&self) -> usize {
        self.lanes * self.prime.p.len()
    }

    fn single(&self, constant: Option<&[u64]>) -> Wiped {
        let mut element = Wiped::zeros(self.base.element_words());
        self.base.set_constant(&mut element, constant);
        element
    }

    pub fn one(&'a self) -> Column<'a> {
        Column { field: self, parts: [self.single(None), Wiped::default()] }
    }

    pub fn zero(&'a self) -> Column<'a> {
        self.one().zeros()
    }

    /// A constant of the curve's data, of F_p or of the whole field.
    pub fn constant(&'a self, words: &[u64]) -> Column<'a> {
        let (c0, c1) = words.split_at(self.prime.p.len());
        let is_real = limbs::is_zero(c1).to_bool_vartime();
        let c1 = if is_real { Wiped::default() } else { self.single(Some(c1)) };
        Column { field: self, parts: [self.single(Some(c0)), c1] }
    }

    /// The same, for one in the form of a factor.
    pub fn factor(&'a self, factor: Factor) -> Column<'a> {
        let one = self.one();
        match factor {
            Factor::Plus(small) => (0..small).fold(one.zeros(), |sum, _| sum + &one),
            Factor::Minus(small) => -self.factor(Factor::Plus(small)),
            Factor::Base(words) | Factor::Full(words) => self.constant(words),
        }
    }

    /// Reads plain integers below p, as elements of F_p.
    pub fn import(&'a self, integers: &[u64]) -> Column<'a> {
        let mut c0 = Wiped::zeros(integers.len() / self.plain_words() * self.base.element_words());
        self.base.import_each(&mut c0, integers);
        Column { field: self, parts: [c0, Wiped::default()] }
    }
}

impl<'a> Column<'a> {
    pub fn field(&self) -> &'a Field<'a> {
        self.field
    }

    fn len(&self) -> usize {
        self.parts[0].len() / self.field.base.element_words()
    }

    fn is_real(&self) -> bool {
        self.parts[1].is_empty()
    }

    fn zeros(&self) -> Self {
        Self { field: self.field, parts: [Wiped::zeros(self.parts[0].len()), Wiped::default()] }
    }

    /// c0 and c1, as elements of F_p.
    pub fn split(mut self) -> [Self; 2] {
        self.parts[1].resize(self.parts[0].len());
        self.parts.map(|part| Self { field: self.field, parts: [part, Wiped::default()] })
    }

    /// Returns `self` + `c1` i, for elements of F_p.
    pub fn join(mut self, mut c1: Self) -> Self {
        core::mem::swap(&mut self.parts[1], &mut c1.parts[0]);
        self
    }

    /// Adds or subtracts.
    fn linear(mut self, operation: Operation, other: &Self) -> Self {
        for part in 0..if other.is_real() { 1 } else { 2 } {
            self.parts[part].resize(self.parts[0].len());
            self.field.base.apply(operation, &mut self.parts[part], &other.parts[part]);
        }
        self
    }

    /// Returns `self` + i^2 `other`, for elements of F_p.
    fn plus_nonresidue_times(self, other: Self) -> Self {
        let field = self.field;
        match field.nonresidue.expect("the field is F_p^2") {
            Factor::Minus(1) => self - &other,
            factor => self + &(other * &field.factor(factor)),
        }
    }

    /// Returns `self`^(2^`count`), for elements of F_p.
    pub fn squared_times(mut self, count: usize) -> Self {
        self.field.base.square_each(&mut self.parts[0], count);
        self
    }

    pub fn square(&self) -> Self {
        if self.is_real() { self.clone().squared_times(1) } else { self * self }
    }

    /// Returns a public power of elements of F_p.
    pub fn pow(mut self, exponent: &[u64]) -> Self {
        if limbs::is_zero(exponent).to_bool_vartime() {
            return self.zeros() + &self.field.one();
        }
        self.field.base.pow_each(&mut self.parts[0], exponent);
        self
    }

    /// c0^2 - i^2 c1^2, over F_p^2.
    pub fn norm(&self) -> Self {
        let [c0, c1] = self.clone().split().map(|part| part.squared_times(1));
        c0.plus_nonresidue_times(-c1)
    }

    /// Inverts all but the zeros, which stay. It takes one inversion in F_p.
    pub fn inverse(mut self) -> Self {
        if self.is_real() {
            let spare = &mut Wiped::zeros(self.parts[0].len());
            self.field.base.invert_each(&mut self.parts[0], spare);
            return self;
        }
        let (factor, [c0, c1]) = (self.norm().inverse(), self.split());
        c0.join(-c1) * &factor
    }

    pub fn is_zero(&self) -> Choice {
        let [mut all, mut own] = [(); 2].map(|()| Wiped::zeros(self.len()));
        self.field.base.find_zeros(&self.parts[0], &mut all);
        if !self.is_real() {
            self.field.base.find_zeros(&self.parts[1], &mut own);
            all.iter_mut().zip(&*own).for_each(|(all, own)| *all &= own);
        }
        Choice(all)
    }

    /// Takes the elements of `other` where `choice` is true.
    pub fn or_if(mut self, choice: &Choice, other: &Self) -> Self {
        let (base, len) = (self.field.base, self.parts[0].len());
        base.assign_each_if(&choice.0, &mut self.parts[0], &other.parts[0]);
        if !other.is_real() {
            self.parts[1].resize(len);
            base.assign_each_if(&choice.0, &mut self.parts[1], &other.parts[1]);
        } else if !self.is_real() {
            base.assign_each_if(&choice.0, &mut self.parts[1], &Wiped::zeros(base.element_words()));
        }
        self
    }

    /// The plain integers of c0, and over F_p^2 those of c1.
    pub fn export(&self) -> impl Iterator<Item = Wiped> {
        self.parts[..self.field.degree()].iter().map(|part| {
            let mut integers = Wiped::zeros(self.len() * self.field.plain_words());
            self.field.base.export_each(part, &mut integers);
            integers
        })
    }

    /// sgn0: whether c0 is odd, or is zero while c1 is odd.
    pub fn sign(&self) -> Choice {
        let (Field { lanes, prime, .. }, mut parts) = (self.field, self.export());
        let (c0, c1) = (parts.next().expect("there is a c0"), parts.next().unwrap_or_default());
        let (n, bytes) = (prime.p.len(), 0xff * LaneMask::first_of(*lanes));
        let mut signs = Wiped::zeros(self.len());
        for (element, sign) in signs.iter_mut().enumerate() {
            for lane in 0..*lanes {
                let at = (element * lanes + lane) * n;
                let second = limbs::is_zero(&c0[at..][..n]) & Mask::odd(limbs::word(&c1, at));
                *sign |= (Mask::odd(c0[at]) | second).word() & bytes << (8 * lane);
            }
        }
        Choice(signs)
    }
}

impl<'a> Add<&Column<'a>> for Column<'a> {
    type Output = Self;

    fn add(self, other: &Self) -> Self {
        self.linear(Operation::Add, other)
    }
}

impl<'a> Sub<&Column<'a>> for Column<'a> {
    type Output = Self;

    fn sub(self, other: &Self) -> Self {
        self.linear(Operation::Sub, other)
    }
}

impl Neg for Column<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.zeros() - &self
    }
}

impl<'a> Mul<&Column<'a>> for Column<'a> {
    type Output = Self;

    fn mul(mut self, other: &Self) -> Self {
        let base = self.field.base;
        if other.is_real() {
            self.parts
                .iter_mut()
                .for_each(|part| base.apply(Operation::Mul, part, &other.parts[0]));
            return self;
        }
        // Karatsuba's three products.
        let ([a0, a1], [b0, b1]) = (self.split(), other.clone().split());
        let sums = a0.clone() + &a1;
        let (low, high) = (a0 * &b0, a1 * &b1);
        let cross = sums * &(b0 + &b1) - &low - &high;
        low.plus_nonresidue_times(high).join(cross)
    }
}

impl<'a> Mul<&Column<'a>> for &Column<'a> {
    type Output = Column<'a>;

    fn mul(self, other: &Column<'a>) -> Column<'a> {
        self.clone() * other
    }
}

impl Choice {
    /// The lanes of one element.
    pub fn get(&self, element: usize) -> LaneMask {
        LaneMask::from_bytes(self.0[element])
    }

    pub fn or(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&*other.0).for_each(|(own, other)| *own |= other);
        self
    }
}

impl BitXor<&Choice> for Choice {
    type Output = Self;

    fn bitxor(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&*other.0).for_each(|(own, other)| *own ^= other);
        self
    }
}

impl Not for Choice {
    type Output = Self;

    fn not(mut self) -> Self {
        self.0.iter_mut().for_each(|word| *word = !*word);
        self
    }
}
