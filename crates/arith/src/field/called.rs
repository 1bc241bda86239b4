//! Any prime field behind one type, so that the curves which no compiled shape fits can share
//! their formulas.

use core::marker::PhantomData;

use endomul_data::Prime;

use super::{
    Field, FoldedWord, Mersenne61, Mersenne127, Montgomery, OddField, PrimeField, PseudoMersenne,
    sqrt,
};
use crate::backend::{Backend, Chains, Portable};
use crate::{Mask, limbs};

/// F_p for any p of up to `W` limbs. Each operation is a call into the field of the prime's own
/// width and form, on the chosen backend. The limbs above that width stay zero.
#[derive(Clone, Copy)]
pub struct Called<const W: usize> {
    prime: &'static Prime,
    field: &'static dyn Operations,
}

/// What `Called` asks of a field. The last argument takes the result.
trait Operations: Sync + core::panic::RefUnwindSafe {
    fn add(&self, prime: &'static Prime, a: &[u64], b: &[u64], out: &mut [u64]);
    fn sub(&self, prime: &'static Prime, a: &[u64], b: &[u64], out: &mut [u64]);
    fn mul(&self, prime: &'static Prime, a: &[u64], b: &[u64], out: &mut [u64]);
    fn sqr(&self, prime: &'static Prime, a: &[u64], out: &mut [u64]);
    fn half(&self, prime: &'static Prime, a: &[u64], out: &mut [u64]);
    fn invert(&self, prime: &'static Prime, a: &[u64], out: &mut [u64]);
    fn one(&self, prime: &'static Prime, out: &mut [u64]);
    fn import(&self, prime: &'static Prime, words: &[u64], out: &mut [u64]);
    fn export(&self, prime: &'static Prime, a: &[u64], words: &mut [u64]);
}

/// The operations of `F`. It has no size, like the token that it holds.
struct Of<F: Field>(F::Backend, PhantomData<fn() -> F>);

impl<F: PrimeField + 'static> Of<F> {
    fn fitting(prime: &'static Prime, backend: F::Backend) -> Option<&'static dyn Operations> {
        F::from_prime(prime, backend)?;
        const { assert!(size_of::<Self>() == 0) };
        // SAFETY: a value of no size lives at any aligned address, and `backend` shows that this
        // one may exist.
        Some(unsafe { core::ptr::NonNull::<Self>::dangling().as_ref() })
    }

    #[inline(always)]
    fn field(&self, prime: &'static Prime) -> F {
        F::from_prime(prime, self.0).expect("`fitting` chose this field for the prime")
    }

    #[inline(always)]
    fn view(words: &[u64]) -> &F::Elem {
        &bytemuck::cast_slice(&words[..F::WORDS])[0]
    }

    #[inline(always)]
    fn store(value: F::Elem, out: &mut [u64]) {
        bytemuck::cast_slice_mut(&mut out[..F::WORDS])[0] = value;
    }
}

macro_rules! forward {
    ($($name:ident => $method:ident($($operand:ident),*);)+) => {$(
        fn $name(&self, prime: &'static Prime, $($operand: &[u64],)* out: &mut [u64]) {
            Self::store(self.field(prime).$method($(Self::view($operand)),*), out);
        }
    )+};
}

impl<F: PrimeField + 'static> Operations for Of<F> {
    forward! {
        add => add(a, b);
        sub => sub(a, b);
        mul => mul_inline(a, b);
        sqr => sqr_inline(a);
        half => half(a);
        invert => invert(a);
        one => one();
    }

    fn import(&self, prime: &'static Prime, words: &[u64], out: &mut [u64]) {
        Self::store(self.field(prime).import(words), out);
    }

    fn export(&self, prime: &'static Prime, a: &[u64], words: &mut [u64]) {
        self.field(prime).export(Self::view(a), words);
    }
}

fn operations<B: Backend>(prime: &'static Prime, backend: B) -> Option<&'static dyn Operations> {
    macro_rules! first_of {
        ($($field:ty),+) => { None$(.or_else(|| Of::<$field>::fitting(prime, backend)))+ };
    }
    macro_rules! fields {
        (montgomery: $($m:literal)+; pseudo_mersenne: $($p:literal)+;) => {
            first_of!(
                Mersenne61<B>, Mersenne127<B>, FoldedWord<B>,
                $(PseudoMersenne<B, $p>),+, $(Montgomery<B, $m, true>),+
            )
        };
    }
    endomul_data::prime_widths!(fields)
}

impl<const W: usize> Called<W> {
    /// Returns the field on `backend`, or `None` if the prime is too wide.
    pub fn new(prime: &'static Prime, backend: impl Backend) -> Option<Self> {
        Some(Self { prime, field: operations(prime, backend).filter(|_| prime.p.len() <= W)? })
    }

    #[inline(always)]
    fn result(compute: impl FnOnce(&mut [u64])) -> [u64; W] {
        let mut out = [0; W];
        compute(&mut out);
        out
    }
}

impl<const W: usize> Field for Called<W> {
    type Elem = [u64; W];
    type Mask = Mask;
    /// Only for table scans: the arithmetic has its own.
    type Backend = Portable;

    fn backend(&self) -> Portable {
        Portable
    }

    fn words(&self) -> usize {
        self.prime.p.len()
    }

    fn constant(&self, words: &[u64]) -> [u64; W] {
        limbs::to_array(words)
    }

    fn one(&self) -> [u64; W] {
        Self::result(|out| self.field.one(self.prime, out))
    }

    #[inline(never)]
    fn add(&self, a: &[u64; W], b: &[u64; W]) -> [u64; W] {
        Self::result(|out| self.field.add(self.prime, a, b, out))
    }

    #[inline(never)]
    fn sub(&self, a: &[u64; W], b: &[u64; W]) -> [u64; W] {
        Self::result(|out| self.field.sub(self.prime, a, b, out))
    }

    #[inline(never)]
    fn mul_inline(&self, a: &[u64; W], b: &[u64; W]) -> [u64; W] {
        Self::result(|out| self.field.mul(self.prime, a, b, out))
    }

    #[inline(never)]
    fn sqr_inline(&self, a: &[u64; W]) -> [u64; W] {
        Self::result(|out| self.field.sqr(self.prime, a, out))
    }

    fn invert(&self, a: &[u64; W]) -> [u64; W] {
        Self::result(|out| self.field.invert(self.prime, a, out))
    }

    fn sqrt_vartime(&self, a: &[u64; W]) -> Option<[u64; W]> {
        sqrt::tonelli_shanks_vartime(self, a)
    }

    #[inline(never)]
    fn is_zero(&self, a: &[u64; W]) -> Mask {
        limbs::is_zero(&Self::result(|out| self.export(a, &mut out[..self.words()])))
    }

    #[inline(never)]
    fn select(&self, mask: Mask, yes: &[u64; W], no: &[u64; W]) -> [u64; W] {
        Portable.select(mask, yes, *no)
    }

    fn import(&self, words: &[u64]) -> [u64; W] {
        Self::result(|out| self.field.import(self.prime, words, out))
    }

    fn export(&self, a: &[u64; W], words: &mut [u64]) {
        self.field.export(self.prime, a, words);
    }
}

impl<const W: usize> OddField for Called<W> {
    const DEGREE: usize = 1;

    fn half(&self, a: &[u64; W]) -> [u64; W] {
        Self::result(|out| self.field.half(self.prime, a, out))
    }
}

impl<const W: usize> PrimeField for Called<W> {
    fn from_prime(prime: &'static Prime, backend: Portable) -> Option<Self> {
        Self::new(prime, backend)
    }

    fn prime(&self) -> &'static Prime {
        self.prime
    }
}
