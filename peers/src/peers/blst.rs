//! blst, through its C interface: the safe one offers only signatures and sums.

use blst::*;
use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry};
use crate::case::{Case, be_bytes, le_bytes};
use crate::job::{Job, per_case};

/// The length of the group order. Given more bits, blst may leave its endomorphism path.
const SCALAR_BITS: usize = 255;

pub fn entries() -> Vec<Entry> {
    vec![
        Entry::mul("bls12-381-g1", "blst", "blst_p1_mult", CONSTANT_TIME, |cases| G1.job(cases)),
        Entry::mul("bls12-381-g2", "blst", "blst_p2_mult", CONSTANT_TIME, |cases| G2.job(cases)),
    ]
}

/// The functions of G1 or of G2.
struct Group<Affine, Jacobian> {
    point: fn(&[blst_fp]) -> Affine,
    parts: fn(Affine) -> Vec<blst_fp>,
    from_affine: unsafe extern "C" fn(*mut Jacobian, *const Affine),
    mult: unsafe extern "C" fn(*mut Jacobian, *const Jacobian, *const u8, usize),
    to_affine: unsafe extern "C" fn(*mut Affine, *const Jacobian),
}

const G1: Group<blst_p1_affine, blst_p1> = Group {
    point: |parts| blst_p1_affine { x: parts[0], y: parts[1] },
    parts: |point| vec![point.x, point.y],
    from_affine: blst_p1_from_affine,
    mult: blst_p1_mult,
    to_affine: blst_p1_to_affine,
};

const G2: Group<blst_p2_affine, blst_p2> = Group {
    point: |parts| blst_p2_affine {
        x: blst_fp2 { fp: [parts[0], parts[1]] },
        y: blst_fp2 { fp: [parts[2], parts[3]] },
    },
    parts: |point| [point.x.fp, point.y.fp].concat(),
    from_affine: blst_p2_from_affine,
    mult: blst_p2_mult,
    to_affine: blst_p2_to_affine,
};

impl<Affine: Default + 'static, Jacobian: Default + 'static> Group<Affine, Jacobian> {
    fn job(self, cases: &[Case]) -> Box<dyn Job> {
        let Self { point, parts, .. } = self;
        per_case(
            cases,
            |case| {
                let parts: Vec<_> = case.point.iter().map(element).collect();
                (point(&parts), le_bytes(&case.scalar))
            },
            move |(point, scalar)| self.mul(point, scalar),
            move |product| parts(product).iter().map(integer).collect(),
        )
    }

    fn mul(&self, point: &Affine, scalar: &[u8; 32]) -> Affine {
        let (mut base, mut product, mut affine) = Default::default();
        // SAFETY: the pointers come from references, and `scalar` holds `SCALAR_BITS` bits.
        unsafe {
            (self.from_affine)(&mut base, point);
            (self.mult)(&mut product, &base, scalar.as_ptr(), SCALAR_BITS);
            (self.to_affine)(&mut affine, &product);
        }
        affine
    }
}

fn element(value: &BigUint) -> blst_fp {
    let mut element = blst_fp::default();
    // SAFETY: it reads 48 bytes.
    unsafe { blst_fp_from_bendian(&mut element, be_bytes::<48>(value).as_ptr()) };
    element
}

fn integer(element: &blst_fp) -> BigUint {
    let mut bytes = [0; 48];
    // SAFETY: it writes 48 bytes.
    unsafe { blst_bendian_from_fp(bytes.as_mut_ptr(), element) };
    BigUint::from_bytes_be(&bytes)
}
