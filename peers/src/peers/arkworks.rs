//! arkworks, which makes no claim to constant time.

use ark_ec::scalar_mul::BatchMulPreprocessing;
use ark_ec::scalar_mul::glv::GLVConfig;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AffineRepr, CurveGroup, PrimeGroup, VariableBaseMSM};
use ark_ed_on_bls12_381_bandersnatch::EdwardsAffine;
use ark_ff::{Field, PrimeField};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use num_bigint::BigUint;

use super::{Entry, VARIABLE_TIME};
use crate::case::{Case, Coordinates};
use crate::job::{self, Job, per_case};

type Bn254 = ark_bn254::g1::Config;
type Bls12 = ark_bls12_381::g1::Config;

/// The number of products for which the generator's table is sized.
const TABLE_USES: usize = 4096;

pub fn entries() -> Vec<Entry> {
    let entry = |curve, call, prepare| Entry::mul(curve, "arkworks", call, VARIABLE_TIME, prepare);
    vec![
        entry("bn254-g1", "glv_mul_affine", glv::<Bn254>),
        entry("bn254-g2", "glv_mul_affine", glv::<ark_bn254::g2::Config>),
        entry("bls12-381-g1", "glv_mul_affine", glv::<Bls12>),
        entry("bls12-381-g2", "glv_mul_affine", glv::<ark_bls12_381::g2::Config>),
        entry("bandersnatch", "Affine * Fr", bandersnatch),
        entry("bn254-g1", "BatchMulPreprocessing", mul_base::<Bn254>).of("mul_base"),
        entry("bls12-381-g1", "BatchMulPreprocessing", mul_base::<Bls12>).of("mul_base"),
        entry("bls12-381-g1", "deserialize_compressed", decode::<Bls12>).of("decode"),
        entry("bn254-g1", "msm", msm::<Bn254>).of("msm"),
        entry("bls12-381-g1", "msm", msm::<Bls12>).of("msm"),
        entry("bls12-381-g1", "Radix2EvaluationDomain::fft", fft::<Bls12>).of("fft"),
    ]
}

/// Called by name, because the `*` operator does not use the endomorphism on G2.
fn glv<C: GLVConfig>(cases: &[Case]) -> Box<dyn Job> {
    job(cases, Affine::<C>::new_unchecked, C::glv_mul_affine)
}

fn bandersnatch(cases: &[Case]) -> Box<dyn Job> {
    job(cases, EdwardsAffine::new_unchecked, |point, scalar| (point * scalar).into_affine())
}

fn job<A: AffineRepr>(
    cases: &[Case],
    from_xy: fn(A::BaseField, A::BaseField) -> A,
    mul: impl Fn(A, A::ScalarField) -> A + 'static,
) -> Box<dyn Job> {
    let parse = |case: &Case| parse(case, from_xy);
    per_case(cases, parse, move |&(point, scalar)| mul(point, scalar), coordinates)
}

fn mul_base<C: SWCurveConfig>(cases: &[Case]) -> Box<dyn Job> {
    let table = BatchMulPreprocessing::new(Projective::<C>::generator(), TABLE_USES);
    let parse = |case: &Case| [C::ScalarField::from(case.scalar.clone())];
    per_case(cases, parse, move |scalar| table.batch_mul(scalar)[0], coordinates)
}

fn decode<C: SWCurveConfig>(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        |case| {
            let (point, mut bytes) = (parse(case, Affine::<C>::new_unchecked).0, Vec::new());
            point.serialize_compressed(&mut bytes).expect("memory");
            bytes
        },
        |bytes| Affine::<C>::deserialize_compressed(&bytes[..]).expect("a point of the subgroup"),
        coordinates,
    )
}

fn msm<C: SWCurveConfig>(cases: &[Case]) -> Box<dyn Job> {
    job::sum(
        cases,
        |case| parse(case, Affine::<C>::new_unchecked),
        |points, scalars| Projective::msm_unchecked(points, scalars).into_affine(),
        coordinates,
    )
}

fn fft<C: SWCurveConfig>(cases: &[Case]) -> Box<dyn Job> {
    let domain =
        Radix2EvaluationDomain::<C::ScalarField>::new(cases.len()).expect("a power of two");
    job::transform(
        cases,
        |case| parse(case, Affine::<C>::new_unchecked).0,
        move |points| {
            let mut points: Vec<_> = points.iter().map(|point| point.into_group()).collect();
            domain.fft_in_place(&mut points);
            Projective::normalize_batch(&points)
        },
        coordinates,
    )
}

fn parse<A: AffineRepr>(
    case: &Case,
    from_xy: fn(A::BaseField, A::BaseField) -> A,
) -> (A, A::ScalarField) {
    let (x, y) = case.point.split_at(case.point.len() / 2);
    (from_xy(element(x), element(y)), A::ScalarField::from(case.scalar.clone()))
}

fn element<F: Field>(parts: &[BigUint]) -> F {
    F::from_base_prime_field_elems(parts.iter().cloned().map(Into::into))
        .expect("one part per degree of the field")
}

fn coordinates<A: AffineRepr>(point: A) -> Coordinates {
    let (x, y) = point.xy().expect("a product other than the identity");
    let parts = x.to_base_prime_field_elements().chain(y.to_base_prime_field_elements());
    parts.map(|part| part.into_bigint().into()).collect()
}
