//! mcl. Its `mulCT` indexes a table by secret digits, so it has no constant-time entry.

use std::ffi::c_int;

use ark_ec::AffineRepr;
use mcl_rust::{CurveType, Fp, Fp2, Fr, G1, G2};
use num_bigint::BigUint;

use super::{Entry, VARIABLE_TIME};
use crate::case::{Case, Coordinates};
use crate::job::{self, Job, per_case, per_pair};

unsafe extern "C" {
    fn mclBn_verifyOrderG1(verify: c_int);
    fn mclBnG1_mulEach(points: *mut G1, scalars: *const Fr, count: usize);
    fn mclBnG1_normalizeVec(affine: *mut G1, points: *const G1, count: usize);
}

pub fn entries() -> Vec<Entry> {
    let entry = |curve, call, prepare| Entry::mul(curve, "mcl", call, VARIABLE_TIME, prepare);
    // mcl's `BN254` is another curve; Ethereum's is `SNARK`.
    vec![
        entry("bn254-g1", "G1::mul", |cases| GROUP_1.job(CurveType::SNARK, cases)),
        entry("bn254-g2", "G2::mul", |cases| GROUP_2.job(CurveType::SNARK, cases)),
        entry("bls12-381-g1", "G1::mul", |cases| GROUP_1.job(CurveType::BLS12_381, cases)),
        entry("bls12-381-g2", "G2::mul", |cases| GROUP_2.job(CurveType::BLS12_381, cases)),
        entry("bn254-g1", "mulEach", |cases| mul_each(CurveType::SNARK, cases)).of("mul_batch"),
        entry("bls12-381-g1", "mulEach", |cases| mul_each(CurveType::BLS12_381, cases))
            .of("mul_batch"),
        entry("bls12-381-g1", "mulEach", |cases| mul_each(CurveType::BLS12_381, cases))
            .of("mul_each"),
        entry("bls12-381-g1", "G1::mul_vec", mul_double).of("mul_double"),
        entry("bls12-381-g1", "G1::deserialize", decode).of("decode"),
        entry("bn254-g1", "G1::mul_vec", |cases| msm(CurveType::SNARK, cases)).of("msm"),
        entry("bls12-381-g1", "G1::mul_vec", |cases| msm(CurveType::BLS12_381, cases)).of("msm"),
    ]
}

/// The functions of G1 or of G2.
struct Group<Point> {
    point: fn(&[BigUint]) -> Point,
    parts: fn(Point) -> Vec<Fp>,
    mul: fn(&mut Point, &Point, &Fr),
    normalize: fn(&mut Point, &Point),
}

const GROUP_1: Group<G1> = Group {
    point: |parts| G1 { x: element(&parts[0]), y: element(&parts[1]), z: Fp::from_int(1) },
    parts: |point| vec![point.x, point.y],
    mul: G1::mul,
    normalize: G1::normalize,
};

const GROUP_2: Group<G2> = Group {
    point: |parts| G2 {
        x: Fp2 { d: [element(&parts[0]), element(&parts[1])] },
        y: Fp2 { d: [element(&parts[2]), element(&parts[3])] },
        z: Fp2 { d: [Fp::from_int(1), Fp::zero()] },
    },
    parts: |point| [point.x.d, point.y.d].concat(),
    mul: G2::mul,
    normalize: G2::normalize,
};

impl<Point: Default + 'static> Group<Point> {
    fn job(&'static self, curve: CurveType, cases: &[Case]) -> Box<dyn Job> {
        select(curve);
        let &Self { mul, normalize, .. } = self;
        per_case(
            cases,
            |case| self.parse(case),
            move |(point, scalar)| {
                let (mut product, mut affine) = Default::default();
                mul(&mut product, point, scalar);
                normalize(&mut affine, &product);
                affine
            },
            |product| self.coordinates(product),
        )
    }

    fn parse(&self, case: &Case) -> (Point, Fr) {
        ((self.point)(&case.point), scalar(&case.scalar))
    }

    fn coordinates(&self, point: Point) -> Coordinates {
        (self.parts)(point).iter().map(integer).collect()
    }
}

/// The curve is global state in mcl, so a job is valid only until the next one is made.
fn select(curve: CurveType) {
    assert!(mcl_rust::init(curve), "mcl could not set up the curve");
}

/// It serves `mul_batch` too, whose cases all have the same scalar.
fn mul_each(curve: CurveType, cases: &[Case]) -> Box<dyn Job> {
    select(curve);
    job::each(
        cases,
        |case| GROUP_1.parse(case),
        |points, scalars| {
            let mut products = points.to_vec();
            let start = products.as_mut_ptr();
            // SAFETY: both lists have as many entries as `points`, and mcl may normalise in place.
            unsafe {
                mclBnG1_mulEach(start, scalars.as_ptr(), points.len());
                mclBnG1_normalizeVec(start, start, points.len());
            }
            products
        },
        |product| GROUP_1.coordinates(product),
    )
}

fn mul_double(cases: &[Case]) -> Box<dyn Job> {
    select(CurveType::BLS12_381);
    // mcl does not know the standard generator.
    let (x, y) = ark_bls12_381::G1Affine::generator().xy().expect("not the identity");
    let generator = (GROUP_1.point)(&[x.into(), y.into()]);
    per_pair(
        cases,
        |a, case| {
            let (point, b) = GROUP_1.parse(case);
            ([generator.clone(), point], [scalar(a), b])
        },
        |(points, scalars)| mul_vec(points, scalars),
        |sum| GROUP_1.coordinates(sum),
    )
}

fn decode(cases: &[Case]) -> Box<dyn Job> {
    select(CurveType::BLS12_381);
    // SAFETY: it sets a flag, which makes `deserialize` test the subgroup.
    unsafe { mclBn_verifyOrderG1(1) };
    per_case(
        cases,
        |case| GROUP_1.parse(case).0.serialize(),
        |bytes| {
            let mut point = G1::default();
            assert!(point.deserialize(bytes), "mcl refused a point");
            point
        },
        |point| GROUP_1.coordinates(point),
    )
}

fn msm(curve: CurveType, cases: &[Case]) -> Box<dyn Job> {
    select(curve);
    job::sum(cases, |case| GROUP_1.parse(case), mul_vec, |sum| GROUP_1.coordinates(sum))
}

fn mul_vec(points: &[G1], scalars: &[Fr]) -> G1 {
    let (mut sum, mut affine) = Default::default();
    G1::mul_vec(&mut sum, points, scalars);
    G1::normalize(&mut affine, &sum);
    affine
}

fn scalar(value: &BigUint) -> Fr {
    Fr::from_str(&format!("{value:x}"), 16).expect("a reduced scalar")
}

fn element(value: &BigUint) -> Fp {
    Fp::from_str(&format!("{value:x}"), 16).expect("a reduced coordinate")
}

fn integer(element: &Fp) -> BigUint {
    element.get_str(10).parse().expect("decimal digits")
}
