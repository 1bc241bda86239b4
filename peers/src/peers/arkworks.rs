//! arkworks, which makes no claim to constant time.

use ark_ec::scalar_mul::glv::GLVConfig;
use ark_ec::{AffineRepr, CurveGroup, short_weierstrass};
use ark_ed_on_bls12_381_bandersnatch::EdwardsAffine;
use ark_ff::{Field, PrimeField};
use num_bigint::BigUint;

use super::{Entry, VARIABLE_TIME};
use crate::case::{Case, Coordinates};
use crate::job::{Job, per_case};

pub fn entries() -> Vec<Entry> {
    let entry = |curve, call, prepare| Entry::mul(curve, "arkworks", call, VARIABLE_TIME, prepare);
    vec![
        entry("bn254-g1", "glv_mul_affine", glv::<ark_bn254::g1::Config>),
        entry("bn254-g2", "glv_mul_affine", glv::<ark_bn254::g2::Config>),
        entry("bls12-381-g1", "glv_mul_affine", glv::<ark_bls12_381::g1::Config>),
        entry("bls12-381-g2", "glv_mul_affine", glv::<ark_bls12_381::g2::Config>),
        entry("bandersnatch", "Affine * Fr", bandersnatch),
    ]
}

/// Called by name, because the `*` operator does not use the endomorphism on G2.
fn glv<C: GLVConfig>(cases: &[Case]) -> Box<dyn Job> {
    job(cases, short_weierstrass::Affine::<C>::new_unchecked, C::glv_mul_affine)
}

fn bandersnatch(cases: &[Case]) -> Box<dyn Job> {
    job(cases, EdwardsAffine::new_unchecked, |point, scalar| (point * scalar).into_affine())
}

fn job<A: AffineRepr>(
    cases: &[Case],
    from_xy: fn(A::BaseField, A::BaseField) -> A,
    mul: impl Fn(A, A::ScalarField) -> A + 'static,
) -> Box<dyn Job> {
    let parse = |case: &Case| {
        let (x, y) = case.point.split_at(case.point.len() / 2);
        (from_xy(element(x), element(y)), A::ScalarField::from(case.scalar.clone()))
    };
    per_case(cases, parse, move |&(point, scalar)| mul(point, scalar), coordinates)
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
