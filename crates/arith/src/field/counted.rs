//! A field that counts its operations, so that costs come from the real formulas.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use endomul_data::{Coefficient, Polynomial};

use super::{BinaryField, Elementwise, Field, OddField};
use crate::Mask;

/// Numbers of field operations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Products, those by constants included.
    pub mul: u64,
    /// Squares.
    pub sqr: u64,
    /// Additions, subtractions, negations and halvings.
    pub add: u64,
    /// Inversions.
    pub inv: u64,
}

/// Running counts of one thread's operations. They are atomic only because every field is `Sync`.
#[derive(Default)]
pub struct Tally([AtomicU32; 4]);

const MUL: usize = 0;
const SQR: usize = 1;
const ADD: usize = 2;
const INV: usize = 3;

impl Tally {
    /// Returns the counts, and starts again from zero.
    pub fn take(&self) -> Counts {
        let [mul, sqr, add, inv] = self.0.each_ref().map(|count| count.load(Relaxed).into());
        self.0.iter().for_each(|count| count.store(0, Relaxed));
        Counts { mul, sqr, add, inv }
    }
}

/// `F`, with its operations added to a tally.
pub struct Counted<'a, F> {
    field: F,
    tally: Option<&'a Tally>,
}

impl<'a, F> Counted<'a, F> {
    /// Wraps `field`. Without a tally it counts nothing.
    pub fn new(field: F, tally: Option<&'a Tally>) -> Self {
        Self { field, tally }
    }

    /// Adds one to a counter, and returns the field that does the work.
    fn count(&self, operation: usize) -> &F {
        if let Some(Tally(counts)) = self.tally {
            counts[operation].store(counts[operation].load(Relaxed) + 1, Relaxed);
        }
        &self.field
    }
}

impl<F: Field<Mask = Mask>> Field for Counted<'_, F> {
    type Elem = F::Elem;
    type Mask = Mask;
    type Backend = F::Backend;

    fn backend(&self) -> F::Backend {
        self.field.backend()
    }

    fn words(&self) -> usize {
        self.field.words()
    }

    fn constant(&self, words: &[u64]) -> F::Elem {
        self.field.constant(words)
    }

    fn one(&self) -> F::Elem {
        self.field.one()
    }

    #[inline(never)]
    fn add(&self, a: &F::Elem, b: &F::Elem) -> F::Elem {
        self.count(ADD).add(a, b)
    }

    #[inline(never)]
    fn sub(&self, a: &F::Elem, b: &F::Elem) -> F::Elem {
        self.count(ADD).sub(a, b)
    }

    #[inline(never)]
    fn mul_inline(&self, a: &F::Elem, b: &F::Elem) -> F::Elem {
        self.count(MUL).mul(a, b)
    }

    #[inline(never)]
    fn sqr_inline(&self, a: &F::Elem) -> F::Elem {
        self.count(SQR).sqr(a)
    }

    fn invert(&self, a: &F::Elem) -> F::Elem {
        self.count(INV).invert(a)
    }

    fn sqrt_vartime(&self, a: &F::Elem) -> Option<F::Elem> {
        self.field.sqrt_vartime(a)
    }

    fn is_zero(&self, a: &F::Elem) -> Mask {
        self.field.is_zero(a)
    }

    #[inline(never)]
    fn select(&self, mask: Mask, yes: &F::Elem, no: &F::Elem) -> F::Elem {
        self.field.select(mask, yes, no)
    }

    fn import(&self, words: &[u64]) -> F::Elem {
        self.field.import(words)
    }

    fn export(&self, a: &F::Elem, words: &mut [u64]) {
        self.field.export(a, words);
    }
}

impl<F: OddField<Mask = Mask>> OddField for Counted<'_, F> {
    const DEGREE: usize = F::DEGREE;

    fn half(&self, a: &F::Elem) -> F::Elem {
        self.count(ADD).half(a)
    }

    fn conjugate(&self, a: &F::Elem) -> F::Elem {
        self.field.conjugate(a)
    }

    fn prime_field(&self) -> &dyn Elementwise {
        self.field.prime_field()
    }

    fn mul_base(&self, a: &F::Elem, factor: &[u64]) -> F::Elem {
        self.count(MUL).mul_base(a, factor)
    }
}

impl<F: BinaryField<Mask = Mask>> BinaryField for Counted<'_, F> {
    const DEGREE: usize = F::DEGREE;

    fn polynomial(&self) -> &'static Polynomial {
        self.field.polynomial()
    }

    fn conjugate(&self, a: &F::Elem) -> F::Elem {
        self.field.conjugate(a)
    }

    #[inline(never)]
    fn scale(&self, a: &F::Elem, coefficient: &Coefficient) -> F::Elem {
        let field = match coefficient {
            Coefficient::Zero | Coefficient::One => &self.field,
            Coefficient::Dense(_) => self.count(MUL),
            _ => self.count(ADD),
        };
        field.scale(a, coefficient)
    }

    fn sqrt(&self, a: &F::Elem) -> F::Elem {
        self.field.sqrt(a)
    }

    fn trace(&self, a: &F::Elem) -> Mask {
        self.field.trace(a)
    }

    fn solve_quadratic(&self, e: &F::Elem) -> F::Elem {
        self.field.solve_quadratic(e)
    }

    fn sqr_each<const K: usize>(&self, elements: &mut [F::Elem; K], count: usize) {
        for _ in 0..count {
            *elements = elements.map(|element| self.sqr(&element));
        }
    }
}
