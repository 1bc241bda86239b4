//! The system's OpenSSL on the NIST Koblitz curves, where it runs a Montgomery ladder.

use num_bigint::BigUint;
use openssl::bn::{BigNum, BigNumContext};
use openssl::ec::{EcGroup, EcPoint};
use openssl::error::ErrorStack;
use openssl::nid::Nid;

use super::{CONSTANT_TIME, Entry};
use crate::case::{Case, Coordinates};
use crate::job::{Job, per_case};

pub fn entries() -> Vec<Entry> {
    let entry =
        |curve, prepare| Entry::mul(curve, "OpenSSL", "EC_POINT_mul", CONSTANT_TIME, prepare);
    vec![
        entry("sect163k1", |cases| mul(Nid::SECT163K1, cases)),
        entry("sect233k1", |cases| mul(Nid::SECT233K1, cases)),
        entry("sect283k1", |cases| mul(Nid::SECT283K1, cases)),
        entry("sect409k1", |cases| mul(Nid::SECT409K1, cases)),
        entry("sect571k1", |cases| mul(Nid::SECT571K1, cases)),
    ]
}

fn mul(name: Nid, cases: &[Case]) -> Box<dyn Job> {
    let (mut parser, mut multiplier) = (Curve::new(name), Curve::new(name));
    per_case(
        cases,
        |case| parser.parse(case).expect("a point on the curve"),
        move |(point, scalar)| multiplier.mul(point, scalar).expect("a product"),
        move |product| Curve::new(name).coordinates(&product).expect("an affine product"),
    )
}

/// A group, with scratch space that is kept between calls.
struct Curve {
    group: EcGroup,
    scratch: BigNumContext,
}

impl Curve {
    fn new(name: Nid) -> Self {
        let group = EcGroup::from_curve_name(name).expect("an OpenSSL with binary curves");
        Self { group, scratch: BigNumContext::new().expect("memory") }
    }

    fn parse(&mut self, case: &Case) -> Result<(EcPoint, BigNum), ErrorStack> {
        let number = |value: &BigUint| BigNum::from_slice(&value.to_bytes_be());
        let (x, y) = (number(&case.point[0])?, number(&case.point[1])?);
        let mut point = EcPoint::new(&self.group)?;
        point.set_affine_coordinates(&self.group, &x, &y, &mut self.scratch)?;
        Ok((point, number(&case.scalar)?))
    }

    /// The ladder's result is already affine.
    fn mul(&mut self, point: &EcPoint, scalar: &BigNum) -> Result<EcPoint, ErrorStack> {
        let mut product = EcPoint::new(&self.group)?;
        product.mul2(&self.group, point, scalar, &mut self.scratch)?;
        Ok(product)
    }

    fn coordinates(&mut self, point: &EcPoint) -> Result<Coordinates, ErrorStack> {
        let (mut x, mut y) = (BigNum::new()?, BigNum::new()?);
        point.affine_coordinates(&self.group, &mut x, &mut y, &mut self.scratch)?;
        Ok([x, y].map(|value| BigUint::from_bytes_be(&value.to_vec())).into())
    }
}
