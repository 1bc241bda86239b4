//! mcl. Its `mulCT` indexes a table by secret digits, so it has no constant-time entry.

use mcl_rust::{CurveType, Fp, Fp2, Fr, G1, G2};
use num_bigint::BigUint;

use super::{Entry, VARIABLE_TIME};
use crate::case::Case;
use crate::job::{Job, per_case};

pub fn entries() -> Vec<Entry> {
    let entry = |curve, call, prepare| Entry::mul(curve, "mcl", call, VARIABLE_TIME, prepare);
    // mcl's `BN254` is another curve; Ethereum's is `SNARK`.
    vec![
        entry("bn254-g1", "G1::mul", |cases| GROUP_1.job(CurveType::SNARK, cases)),
        entry("bn254-g2", "G2::mul", |cases| GROUP_2.job(CurveType::SNARK, cases)),
        entry("bls12-381-g1", "G1::mul", |cases| GROUP_1.job(CurveType::BLS12_381, cases)),
        entry("bls12-381-g2", "G2::mul", |cases| GROUP_2.job(CurveType::BLS12_381, cases)),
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
    /// The curve is global state in mcl, so a job is valid only until the next one is made.
    fn job(self, curve: CurveType, cases: &[Case]) -> Box<dyn Job> {
        assert!(mcl_rust::init(curve), "mcl could not set up the curve");
        let Self { point, parts, mul, normalize } = self;
        per_case(
            cases,
            |case| {
                let scalar = Fr::from_str(&case.scalar.to_string(), 10).expect("a reduced scalar");
                (point(&case.point), scalar)
            },
            move |(point, scalar)| {
                let (mut product, mut affine) = Default::default();
                mul(&mut product, point, scalar);
                normalize(&mut affine, &product);
                affine
            },
            move |product| parts(product).iter().map(integer).collect(),
        )
    }
}

fn element(value: &BigUint) -> Fp {
    Fp::from_str(&value.to_string(), 10).expect("a reduced coordinate")
}

fn integer(element: &Fp) -> BigUint {
    element.get_str(10).parse().expect("decimal digits")
}
