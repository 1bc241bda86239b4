//! The shapes that exist.

use endomul_arith::backend::Backend;
use endomul_arith::field::{
    Binary, FoldedWord, FriendlyWord, Mersenne61, Mersenne127, Montgomery, PseudoMersenne,
    Quadratic,
};
use endomul_core::models::{binary::BinaryCurve, edwards::Edwards, weierstrass::Weierstrass};
use endomul_data::{CurveData, Factor, FieldData, Model, Polynomial, Reduction};

use super::Engine;
use super::plane::{Plane, Shape};

/// The engine of `$model` over `$field`, a type in the backend `$b`.
macro_rules! plane {
    ($model:ident, $b:ident, $field:ty) => {{
        struct This;
        impl Shape for This {
            type Field<$b: Backend> = $field;
            type Curve<$b: Backend> = $model<$field>;
            #[cfg(feature = "counts")]
            type Counting<'a> = $model<
                endomul_arith::field::Counted<'a, Self::Field<endomul_arith::backend::Portable>>,
            >;
        }
        &Plane::<This>(core::marker::PhantomData)
    }};
}

/// The engine of a genus 2 model over `$field`: of a Jacobian if its twin's engine is given.
#[cfg(feature = "genus2")]
macro_rules! genus2 {
    (@engine $twin:expr) => {
        &const { super::jacobians::Jacobians::<This> { montgomery: $twin, shape: core::marker::PhantomData } }
    };
    (@engine) => {
        &super::surfaces::Surfaces::<This>(core::marker::PhantomData)
    };
    ($b:ident, $field:ty $(, $twin:expr)?) => {{
        struct This;
        impl super::jacobians::FieldShape for This {
            type Field<$b: Backend> = $field;
        }
        genus2!(@engine $($twin)?)
    }};
}

#[cfg(not(feature = "genus2"))]
macro_rules! genus2 {
    ($($shape:tt)+) => {
        panic!("this build has no genus 2 engine")
    };
}

/// The engine of the curve's model over an odd field.
macro_rules! by_model {
    ($data:ident, $b:ident, $field:ty) => {
        match $data.model {
            Model::Weierstrass { .. } => plane!(Weierstrass, $b, $field),
            Model::Edwards { .. } => plane!(Edwards, $b, $field),
            Model::Binary { .. } => panic!("a binary curve needs a binary field"),
            Model::Genus2 { .. } => genus2!($b, $field, None),
            Model::Kummer(_) => genus2!($b, $field),
        }
    };
}

/// The engine over F_p, which is `$base`, or over its quadratic extension.
macro_rules! by_degree {
    ($data:ident, $b:ident, $base:ty) => {
        match $data.field {
            FieldData::PrimeField(_) => by_model!($data, $b, $base),
            FieldData::QuadraticField { nonresidue: Factor::Minus(1), .. } => by_model!($data, $b, Quadratic<$base, true>),
            _ => by_model!($data, $b, Quadratic<$base, false>),
        }
    };
}

/// Returns the engine of a curve. The catalog calls this at compile time, so only the shapes of
/// shipped curves become code.
#[inline]
pub(crate) const fn of_shape(data: &CurveData) -> &'static dyn Engine {
    let prime = match &data.field {
        FieldData::PrimeField(prime) | FieldData::QuadraticField { base: prime, .. } => prime,
        FieldData::BinaryField(polynomial) => return of_binary_shape(polynomial),
    };
    match (prime.reduction, prime.p.len()) {
        (Reduction::Mersenne127, _) => by_degree!(data, B, Mersenne127<B>),
        (Reduction::Mersenne61, _)
            if matches!(data.model, Model::Genus2 { montgomery: [_], .. }) =>
        {
            genus2!(
                B,
                Quadratic<Mersenne61<B>, true>,
                Some(genus2!(B, Quadratic<FriendlyWord<B>, true>, None))
            )
        }
        (Reduction::Mersenne61, _) => by_degree!(data, B, Mersenne61<B>),
        (Reduction::PseudoMersenne { .. }, 1) => by_degree!(data, B, FoldedWord<B>),
        (Reduction::PseudoMersenne { .. }, 2) => by_degree!(data, B, PseudoMersenne<B, 2>),
        (Reduction::PseudoMersenne { .. }, 3) => by_degree!(data, B, PseudoMersenne<B, 3>),
        (Reduction::PseudoMersenne { .. }, 4) => by_degree!(data, B, PseudoMersenne<B, 4>),
        (Reduction::Montgomery { .. }, 1) if prime.p[0] as u32 == u32::MAX => {
            by_degree!(data, B, FriendlyWord<B>)
        }
        (Reduction::Montgomery { .. }, 1) => by_degree!(data, B, Montgomery<B, 1>),
        (Reduction::Montgomery { .. }, 2) => by_degree!(data, B, Montgomery<B, 2>),
        (Reduction::Montgomery { .. }, 3) => by_degree!(data, B, Montgomery<B, 3>),
        (Reduction::Montgomery { .. }, 4) => by_degree!(data, B, Montgomery<B, 4>),
        (Reduction::Montgomery { .. }, 6) => by_degree!(data, B, Montgomery<B, 6>),
        (Reduction::Montgomery { .. }, 8) => by_degree!(data, B, Montgomery<B, 8>),
        _ => panic!("no field has this reduction and limb count"),
    }
}

/// A binary shape is a word count and a way to fold: by one word or two, by the two bits of a
/// trinomial, or, slowly, by anything else.
#[inline]
const fn of_binary_shape(polynomial: &Polynomial) -> &'static dyn Engine {
    macro_rules! shapes {
        ($($n:literal: $(($fold:literal, $trinomial:literal))+;)+) => {
            match (polynomial.degree.div_ceil(64), polynomial.fold.len(), polynomial.tail.len() == 2) {
                $($(
                    ($n, length, trinomial) if if $trinomial { trinomial && length == $fold } else { length <= $fold } => {
                        plane!(BinaryCurve, B, Binary<B, $n, { usize::div_ceil($n, 2) }, $fold, $trinomial>)
                    }
                )+)+
                _ => panic!("no binary field has this size and modulus"),
            }
        };
    }
    shapes! {
        2: (1, false);
        3: (1, false) (2, false);
        4: (1, false) (2, true) (3, true) (3, false);
        5: (1, false) (2, false) (4, false);
        6: (1, false) (2, false) (5, false);
        7: (1, false) (2, true) (2, false) (6, false);
        8: (1, false) (2, false) (7, false);
        9: (1, false) (2, false) (8, false);
    }
}
