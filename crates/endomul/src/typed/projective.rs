//! Projective points of the typed curves, with the traits of `group`.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::iter::Sum;
use core::ops::{AddAssign, Mul, MulAssign, Neg, SubAssign};

use bytemuck::Zeroable;
use endomul_arith::{Mask, Wiped, limbs};
use endomul_core::Engine;
use endomul_law::{Law, PointList, stride};
use group::prime::{PrimeCurve, PrimeGroup};
use group::{Curve, CurveAffine, Group, GroupEncoding};
use rand_traits::TryRng;
use subtle::{Choice, ConstantTimeEq, CtOption};

use super::{Affine, Scalar, StandardCurve, choice, operator, plain_data};
use crate::coordinates::Layout;
use crate::{Method, Multiplier, method};

/// A point of the subgroup of `C`, in a form that adds without an inversion.
///
/// A product runs the curve's fastest constant-time method. `random` draws a coordinate, so the
/// random bytes do not tell the logarithm; it takes variable time.
#[derive(Clone, Copy)]
// The law of `gls254` may view the words as vectors.
#[repr(align(32))]
pub struct Projective<C: StandardCurve>(C::Packed);

impl<C: StandardCurve> Projective<C> {
    fn after(mut self, step: impl FnOnce(Engine<'_>, &dyn Law, &mut [u64])) -> Self {
        let law = |engine: Engine<'_>| {
            step(engine, engine.law().expect("it is elliptic"), self.0.as_mut())
        };
        C::CURVE.context().with(law);
        self
    }

    /// Returns `point`, or its product with `k`. Nothing branches on the point, so the identity,
    /// which a loop cannot take, is swapped for the generator by a mask.
    pub(super) fn lift(point: &Affine<C>, k: Option<&[u64]>) -> Self {
        let mut other = Self(C::Packed::zeroed());
        other.after(|engine, g, p| {
            let (other, is_identity) = (other.0.as_mut(), point.is_empty());
            engine.model.import(p, point.list().padded(0).0);
            if let Some(k) = k {
                engine.model.import(other, engine.data.generator);
                limbs::assign_if(is_identity, p, other);
                engine.multiply(&method::fastest(engine.data, false), &[k], p);
            }
            g.identity(other);
            limbs::assign_if(is_identity, p, other);
        })
    }
}

plain_data!(StandardCurve, Projective);

/// The identity.
impl<C: StandardCurve> Default for Projective<C> {
    fn default() -> Self {
        Affine::default().to_curve()
    }
}

impl<C: StandardCurve> fmt::Debug for Projective<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_affine().fmt(f)
    }
}

impl<C: StandardCurve> ConstantTimeEq for Projective<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        (self - other).is_identity()
    }
}

impl<C: StandardCurve> From<Affine<C>> for Projective<C> {
    fn from(point: Affine<C>) -> Self {
        point.to_curve()
    }
}

impl<C: StandardCurve> From<Projective<C>> for Affine<C> {
    fn from(point: Projective<C>) -> Self {
        point.to_affine()
    }
}

impl<C: StandardCurve> Neg for Projective<C> {
    type Output = Self;

    fn neg(self) -> Self {
        self.after(|_, g, p| g.neg(p))
    }
}

impl<C: StandardCurve> AddAssign<&Self> for Projective<C> {
    fn add_assign(&mut self, other: &Self) {
        *self = self.after(|_, g, p| g.add_complete(p, other.0.as_ref()));
    }
}

impl<C: StandardCurve> SubAssign<&Self> for Projective<C> {
    fn sub_assign(&mut self, other: &Self) {
        *self += -other;
    }
}

impl<C: StandardCurve> AddAssign<&Affine<C>> for Projective<C> {
    fn add_assign(&mut self, other: &Affine<C>) {
        *self += other.to_curve();
    }
}

impl<C: StandardCurve> SubAssign<&Affine<C>> for Projective<C> {
    fn sub_assign(&mut self, other: &Affine<C>) {
        *self -= other.to_curve();
    }
}

impl<C: StandardCurve> MulAssign<&Scalar<C::Order>> for Projective<C> {
    fn mul_assign(&mut self, scalar: &Scalar<C::Order>) {
        *self = self.to_affine() * scalar;
    }
}

operator!(StandardCurve, Projective<C>, Projective<C>, Add add, AddAssign add_assign);
operator!(StandardCurve, Projective<C>, Projective<C>, Sub sub, SubAssign sub_assign);
operator!(StandardCurve, Projective<C>, Affine<C>, Add add, AddAssign add_assign);
operator!(StandardCurve, Projective<C>, Affine<C>, Sub sub, SubAssign sub_assign);
operator!(StandardCurve, Projective<C>, Scalar<C::Order>, Mul mul, MulAssign mul_assign);

impl<C: StandardCurve, T: Borrow<Self>> Sum<T> for Projective<C> {
    fn sum<I: Iterator<Item = T>>(items: I) -> Self {
        items.fold(Self::identity(), |sum, item| sum + item.borrow())
    }
}

impl<C: StandardCurve> Group for Projective<C> {
    type Scalar = Scalar<C::Order>;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let (data, mut point) = (C::CURVE.data(), Affine::<C>::default());
        let (layout, half) = (Layout::of(data), data.generator.len() / 2);
        let bits = limbs::bit_length_vartime(layout.p);
        // The trait rules out the identity.
        while point.is_empty().to_bool_vartime() {
            let mut list = PointList::new(data, point.0.as_mut());
            for (i, word) in list.padded_mut(0)[..half].iter_mut().enumerate() {
                let kept = bits.saturating_sub(64 * (i % layout.limbs)).min(64) as u32;
                *word = rng.try_next_u64()?.checked_shr(64 - kept).unwrap_or(0);
            }
            let negate = rng.try_next_u32()? % 2 == 1;
            let in_range = layout.check_range(&list.padded(0).0[..half], 0).is_ok();
            C::CURVE.context().with(|engine| {
                if in_range && engine.model.decompress_vartime(list.padded_mut(0)) {
                    if negate {
                        engine.model.neg_coordinates(list.padded_mut(0));
                    }
                    list.set_len(0, 2 * half);
                    engine.clear_cofactor_vartime(&mut list, 0);
                }
            });
        }
        Ok(point.to_curve())
    }

    fn identity() -> Self {
        Self::default()
    }

    fn generator() -> Self {
        Affine::generator().to_curve()
    }

    fn is_identity(&self) -> Choice {
        let mut answer = Mask::NO;
        self.after(|_, g, p| answer = g.is_identity(p).lane(0));
        choice(answer)
    }

    fn double(&self) -> Self {
        self.after(|_, g, p| g.double(p, 1))
    }

    fn mul_by_generator(scalar: &Self::Scalar) -> Self {
        // Only a wrong ENDOMUL_BACKEND fails, which a plain product passes over too.
        match Multiplier::new(C::CURVE, Method::default()) {
            Ok(multiplier) => Affine::of(&multiplier.mul_base(&(*scalar).into())).to_curve(),
            Err(_) => Affine::generator() * scalar,
        }
    }
}

impl<C: StandardCurve> Curve for Projective<C> {
    type Affine = Affine<C>;

    fn to_affine(&self) -> Affine<C> {
        let mut affine = Affine::<C>::default();
        self.after(|engine, _, p| {
            engine.export(p, &mut PointList::new(engine.data, affine.0.as_mut()), &[0])
        });
        affine
    }

    fn batch_normalize(points: &[Self], affine: &mut [Affine<C>]) {
        assert_eq!(points.len(), affine.len(), "the lists differ in length");
        if points.is_empty() {
            return;
        }
        let (data, all) = (C::CURVE.data(), Vec::from_iter(0..points.len()));
        let (mut packed, mut list) = (Wiped::default(), Wiped::zeros(all.len() * stride(data)));
        points.iter().for_each(|p| packed.grow(p.0.as_ref().len()).copy_from_slice(p.0.as_ref()));
        C::CURVE
            .context()
            .with(|engine| engine.export(&packed, &mut PointList::new(data, &mut list), &all));
        affine
            .iter_mut()
            .zip(bytemuck::cast_slice(&list))
            .for_each(|(point, words)| point.0 = *words);
    }
}

impl<C: StandardCurve> GroupEncoding for Projective<C> {
    type Repr = C::Compressed;

    fn from_bytes(bytes: &Self::Repr) -> CtOption<Self> {
        Affine::from_bytes(bytes).map(Self::from)
    }

    fn from_bytes_unchecked(bytes: &Self::Repr) -> CtOption<Self> {
        Affine::from_bytes_unchecked(bytes).map(Self::from)
    }

    fn to_bytes(&self) -> Self::Repr {
        self.to_affine().to_bytes()
    }
}

impl<C: StandardCurve> PrimeGroup for Projective<C> {}

impl<C: StandardCurve> PrimeCurve for Projective<C> {}

macro_rules! products {
    ($($point:ty, $scalar:ty;)+) => {$(
        impl<C: StandardCurve> Mul<$scalar> for $point {
            type Output = Projective<C>;

            fn mul(self, scalar: $scalar) -> Projective<C> {
                Projective::lift(&self, Some(&scalar.residue()))
            }
        }
    )+};
}
products! {
    Affine<C>, Scalar<C::Order>;
    Affine<C>, &Scalar<C::Order>;
    &Affine<C>, Scalar<C::Order>;
    &Affine<C>, &Scalar<C::Order>;
}

impl<C: StandardCurve> CurveAffine for Affine<C> {
    type Curve = Projective<C>;
    type Scalar = Scalar<C::Order>;

    fn identity() -> Self {
        Self::default()
    }

    fn generator() -> Self {
        Self::of(&C::CURVE.generator())
    }

    fn is_identity(&self) -> Choice {
        choice(self.is_empty())
    }

    fn to_curve(&self) -> Projective<C> {
        Projective::lift(self, None)
    }
}
