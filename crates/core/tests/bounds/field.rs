//! A field whose elements carry their bounds, by the rules of every field of lanes.
//!
//! `crates/kernels/tests/suite/lanes.rs` gives the real operations the largest operands that pass here.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use endomul_arith::field::{BinaryField, Elementwise, Field, OddField};
use endomul_data::Polynomial;

/// Zero words are zero, so they count as reduced.
const REDUCED: u64 = 0;
const LOOSE: u64 = 1;
const PACKED: u64 = 2;

thread_local! {
    static ENTERED: Cell<bool> = const { Cell::new(false) };
    /// Plants a fault: every subtraction skips its reduction.
    pub static SKIPS_REDUCTION: Cell<bool> = const { Cell::new(false) };
}

/// `F`, with each operation's precondition asserted.
#[derive(Clone, Copy)]
pub struct Checked<F>(pub F);

/// A value, and a second element whose first word is the bound. That keeps any alignment.
type Elem<F> = [<F as Field>::Elem; 2];

fn bound<E: Pod>(a: &[E; 2]) -> u64 {
    cast_slice(&a[1..])[0]
}

fn bounded<E: Pod>(value: E, bound: u64) -> [E; 2] {
    let mut a = [value, Zeroable::zeroed()];
    cast_slice_mut(&mut a[1..])[0] = bound;
    a
}

fn result<E: Pod>(value: E) -> [E; 2] {
    bounded(value, REDUCED)
}

#[inline(never)]
fn reduced<E: Pod>(a: &[E; 2]) -> &E {
    assert_eq!(bound(a), REDUCED, "an operand is not reduced");
    &a[0]
}

/// The factors of a product, or of a sum of products.
#[inline(never)]
fn factors<E: Pod, const N: usize>(all: [&[E; 2]; N]) -> [&E; N] {
    assert!(all.map(bound).iter().sum::<u64>() <= LOOSE, "too many factors are not reduced");
    all.map(|a| &a[0])
}

/// Implements operations that take reduced elements, and give one.
macro_rules! on_reduced {
    ($($name:ident($($a:ident),*$(; $other:ident: $type:ty)?))+) => {$(
        #[inline(never)]
        fn $name(&self, $($other: $type,)? $($a: &Elem<F>),*) -> Elem<F> {
            result(self.0.$name($($other,)? $(reduced($a)),*))
        }
    )+};
}

impl<F: Field> Checked<F> {
    /// Scans for one element at a time, since with their bounds entries are longer than lanes allow.
    fn scan_each<T: Pod>(&self, table: &[T], index: u64) -> T {
        let (mut found, all) = ([T::zeroed()], cast_slice::<_, Elem<F>>(table));
        let elements = cast_slice_mut::<_, Elem<F>>(&mut found);
        let count = elements.len();
        for (j, element) in elements.iter_mut().enumerate() {
            *element =
                self.0.scan(&Vec::from_iter(all.iter().skip(j).step_by(count).copied()), index);
        }
        found[0]
    }
}

impl<F: Field> Field for Checked<F> {
    type Elem = Elem<F>;
    type Mask = F::Mask;
    type Backend = F::Backend;
    const LANES: usize = F::LANES;

    on_reduced! {
        one() add(a, b) sub_twice(a, b) sqr_inline(a) invert(a) select(yes, no; mask: F::Mask)
        import(; words: &[u64]) constant(; words: &[u64])
    }

    fn backend(&self) -> F::Backend {
        self.0.backend()
    }

    fn words(&self) -> usize {
        self.0.words()
    }

    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        let (before, result) = (ENTERED.replace(true), self.0.enter(body));
        ENTERED.set(before);
        result
    }

    #[inline(never)]
    fn sub(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        let bound = if SKIPS_REDUCTION.get() { LOOSE } else { REDUCED };
        bounded(self.0.sub(reduced(a), reduced(b)), bound)
    }

    #[inline(never)]
    fn sub_loose(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        assert!(ENTERED.get(), "a loose difference is outside `enter`");
        bounded(self.0.sub_loose(reduced(a), reduced(b)), LOOSE)
    }

    #[inline(never)]
    fn mul_inline(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        let [a, b] = factors([a, b]);
        result(self.0.mul(a, b))
    }

    #[inline(never)]
    fn mul_add(&self, a: &Elem<F>, b: &Elem<F>, c: &Elem<F>, d: &Elem<F>) -> Elem<F> {
        let [a, b, c, d] = factors([a, b, c, d]);
        result(self.0.mul_add(a, b, c, d))
    }

    #[inline(never)]
    fn mul_add_sqr(&self, a: &Elem<F>, b: &Elem<F>, c: &Elem<F>) -> Elem<F> {
        let [a, b, c, _] = factors([a, b, c, c]);
        result(self.0.mul_add_sqr(a, b, c))
    }

    fn sqrt_vartime(&self, a: &Elem<F>) -> Option<Elem<F>> {
        self.0.sqrt_vartime(reduced(a)).map(result)
    }

    #[inline(never)]
    fn is_zero(&self, a: &Elem<F>) -> F::Mask {
        self.0.is_zero(reduced(a))
    }

    fn export(&self, a: &Elem<F>, words: &mut [u64]) {
        self.0.export(reduced(a), words);
    }

    fn scan<T: Pod>(&self, table: &[T], index: u64) -> T {
        cast_slice(table).iter().for_each(|a: &Elem<F>| _ = reduced(a));
        self.scan_each(table, index)
    }

    /// It only marks the elements, since their bounds stand where a real field packs their neighbours.
    fn pack<T: Pod>(&self, table: &mut [T]) {
        cast_slice_mut(table)
            .iter_mut()
            .for_each(|a: &mut Elem<F>| *a = bounded(*reduced(a), PACKED));
    }

    fn scan_packed<T: Pod>(&self, table: &[T], index: u64) -> T {
        let is_packed = |a: &Elem<F>| bound(a) == PACKED;
        assert!(cast_slice(table).iter().all(is_packed), "a table is not packed");
        let mut found = [self.scan_each(table, index)];
        cast_slice_mut(&mut found).iter_mut().for_each(|a: &mut Elem<F>| *a = result(a[0]));
        found[0]
    }
}

impl<F: OddField> OddField for Checked<F> {
    const DEGREE: usize = F::DEGREE;

    on_reduced!(half(a) three_halves(a) conjugate(a));

    /// Its operations take and give only reduced elements.
    fn prime_field(&self) -> &dyn Elementwise {
        self.0.prime_field()
    }

    fn mul_base(&self, a: &Elem<F>, factor: &[u64]) -> Elem<F> {
        result(self.0.mul_base(reduced(a), factor))
    }
}

impl<F: BinaryField> BinaryField for Checked<F> {
    fn polynomial(&self) -> &'static Polynomial {
        self.0.polynomial()
    }

    fn sqr_each<const K: usize>(&self, elements: &mut [Elem<F>; K], count: usize) {
        *elements = elements.map(|a| self.sqr_times(&a, count));
    }
}
