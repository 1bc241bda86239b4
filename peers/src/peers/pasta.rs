//! `pasta_curves` and its fork `zakura-pasta-curves`.

use num_bigint::BigUint;
use pasta_curves::group::ff::PrimeField;

use super::{CONSTANT_TIME, Entry, VARIABLE_TIME};
use crate::case::{Case, Coordinates, le_bytes};
use crate::job::{self, Job, per_case};

/// Defines these in a macro, because each crate has its own copy of the curve traits.
macro_rules! define_job {
    ($library:ident) => {
        use $library::arithmetic::{CurveAffine, CurveExt};

        fn job<C: CurveExt<AffineExt: CurveAffine>>(
            cases: &[Case],
            mul: impl Fn(&C, &C::ScalarExt) -> C + 'static,
        ) -> Box<dyn Job> {
            per_case(
                cases,
                parse::<C::AffineExt>,
                move |(point, scalar)| mul(&C::from(*point), scalar).to_affine(),
                coordinates,
            )
        }

        fn parse<A: CurveAffine>(case: &Case) -> (A, A::ScalarExt) {
            let (x, y) = (element(&case.point[0]), element(&case.point[1]));
            (A::from_xy(x, y).expect("a point on the curve"), element(&case.scalar))
        }

        fn coordinates<A: CurveAffine>(point: A) -> Coordinates {
            let xy = point.coordinates().expect("a product other than the identity");
            vec![integer(xy.x()), integer(xy.y())]
        }
    };
}

pub mod original {
    use pasta_curves::{Ep, EpAffine, Eq, glv_eisenstein};

    use super::*;

    define_job!(pasta_curves);

    pub fn entries() -> Vec<Entry> {
        let ct = |curve, prepare| {
            Entry::mul(curve, "pasta_curves", "Point * Scalar", CONSTANT_TIME, prepare)
        };
        let vt = |curve, prepare| {
            Entry::mul(curve, "pasta_curves", "glv_eisenstein::mul", VARIABLE_TIME, prepare)
        };
        vec![
            ct("pallas", |cases| job::<Ep>(cases, |point, scalar| point * scalar)),
            ct("vesta", |cases| job::<Eq>(cases, |point, scalar| point * scalar)),
            vt("pallas", |cases| job::<Ep>(cases, glv_eisenstein::mul)),
            vt("vesta", |cases| job::<Eq>(cases, glv_eisenstein::mul)),
            Entry { call: "glv_eisenstein::batch_mul", ..vt("pallas", mul_batch) }.of("mul_batch"),
        ]
    }

    fn mul_batch(cases: &[Case]) -> Box<dyn Job> {
        let parse = |case: &Case| {
            let (point, scalar) = parse::<EpAffine>(case);
            (Ep::from(point), scalar)
        };
        job::batch(cases, parse, glv_eisenstein::batch_mul, coordinates)
    }
}

pub mod fork {
    use zakura::glv::GlvParams;
    use zakura::group::Curve;
    use zakura::{Ep, EpAffine, Eq};

    use super::*;

    define_job!(zakura);

    /// Its field inversion takes variable time, so it has no constant-time entry.
    pub fn entries() -> Vec<Entry> {
        let entry = |curve, prepare| {
            Entry::mul(curve, "zakura-pasta-curves", "mul_glv", VARIABLE_TIME, prepare)
        };
        vec![
            entry("pallas", |cases| job(cases, Ep::mul_glv)),
            entry("vesta", |cases| job(cases, Eq::mul_glv)),
            Entry { call: "batch_mul_same_scalar_vartime", ..entry("pallas", mul_batch) }
                .of("mul_batch"),
        ]
    }

    fn mul_batch(cases: &[Case]) -> Box<dyn Job> {
        job::batch(
            cases,
            parse::<EpAffine>,
            |points, scalar| {
                let (mut products, mut affine) =
                    (vec![Ep::default(); points.len()], points.to_vec());
                Ep::batch_mul_same_scalar_vartime(points, scalar, &mut products);
                Ep::batch_normalize(&products, &mut affine);
                affine
            },
            coordinates,
        )
    }
}

fn element<F: PrimeField>(value: &BigUint) -> F {
    let mut repr = F::Repr::default();
    repr.as_mut().copy_from_slice(&le_bytes::<32>(value));
    F::from_repr(repr).expect("a reduced element")
}

fn integer(element: &impl PrimeField) -> BigUint {
    BigUint::from_bytes_le(element.to_repr().as_ref())
}
