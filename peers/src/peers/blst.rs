//! blst, through its C interface: the safe one offers only signatures and sums.

use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use blst::*;
use num_bigint::BigUint;

use super::{CONSTANT_TIME, Entry, VARIABLE_TIME};
use crate::case::{Case, Coordinates, DST, be_bytes, le_bytes};
use crate::job::{self, Job, per_case};

/// The length of the group order. Given more bits, blst may leave its endomorphism path.
const SCALAR_BITS: usize = 255;

pub fn entries() -> Vec<Entry> {
    let g1 = |call, ct, prepare| Entry::mul("bls12-381-g1", "blst", call, ct, prepare);
    vec![
        g1("blst_p1_mult", CONSTANT_TIME, |cases| G1.job(cases)),
        Entry::mul("bls12-381-g2", "blst", "blst_p2_mult", CONSTANT_TIME, |cases| G2.job(cases)),
        g1("blst_p1_mult, blst_p1s_to_affine", CONSTANT_TIME, mul_batch).of("mul_batch"),
        g1("blst_p1_mult", CONSTANT_TIME, mul_base).of("mul_base"),
        g1("blst_p1_uncompress, blst_p1_affine_in_g1", VARIABLE_TIME, decode).of("decode"),
        g1("p1_affines::mult", VARIABLE_TIME, msm).of("msm"),
        g1("blst_p1s_mult_wbits", VARIABLE_TIME, msm_fixed).of("msm_fixed"),
        g1("blst_p1_mult, blst_p1_add_or_double", CONSTANT_TIME, fft).of("fft"),
        g1("blst_hash_to_g1", CONSTANT_TIME, |cases| G1.hash(cases)).of("hash"),
        Entry::mul("bls12-381-g2", "blst", "blst_hash_to_g2", CONSTANT_TIME, |cases| {
            G2.hash(cases)
        })
        .of("hash"),
    ]
}

/// The functions of G1 or of G2.
#[derive(Clone, Copy)]
struct Group<Affine, Jacobian> {
    point: fn(&[blst_fp]) -> Affine,
    parts: fn(Affine) -> Vec<blst_fp>,
    from_affine: unsafe extern "C" fn(*mut Jacobian, *const Affine),
    mult: unsafe extern "C" fn(*mut Jacobian, *const Jacobian, *const u8, usize),
    to_affine: unsafe extern "C" fn(*mut Affine, *const Jacobian),
    hash: unsafe extern "C" fn(*mut Jacobian, *const u8, usize, *const u8, usize, *const u8, usize),
}

const G1: Group<blst_p1_affine, blst_p1> = Group {
    point: |parts| blst_p1_affine { x: parts[0], y: parts[1] },
    parts: |point| vec![point.x, point.y],
    from_affine: blst_p1_from_affine,
    mult: blst_p1_mult,
    to_affine: blst_p1_to_affine,
    hash: blst_hash_to_g1,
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
    hash: blst_hash_to_g2,
};

impl<Affine: Copy + Default + 'static, Jacobian: Copy + Default + 'static> Group<Affine, Jacobian> {
    fn job(self, cases: &[Case]) -> Box<dyn Job> {
        per_case(
            cases,
            |case| self.parse(case),
            move |(point, scalar)| self.affine(&self.mul(point, scalar)),
            move |product| self.coordinates(product),
        )
    }

    fn hash(self, cases: &[Case]) -> Box<dyn Job> {
        let call = move |message: &[u8; 32]| {
            let (mut point, none) = (Jacobian::default(), std::ptr::null());
            // SAFETY: each buffer has the length that is given with it.
            unsafe {
                (self.hash)(&mut point, message.as_ptr(), 32, DST.as_ptr(), DST.len(), none, 0)
            };
            self.affine(&point)
        };
        per_case(cases, Case::message, call, move |point| self.coordinates(point))
    }

    fn parse(&self, case: &Case) -> (Affine, [u8; 32]) {
        let parts: Vec<_> = case.point.iter().map(element).collect();
        ((self.point)(&parts), le_bytes(&case.scalar))
    }

    fn mul(&self, point: &Affine, scalar: &[u8; 32]) -> Jacobian {
        let (mut base, mut product) = Default::default();
        // SAFETY: the pointers come from references, and `scalar` holds `SCALAR_BITS` bits.
        unsafe {
            (self.from_affine)(&mut base, point);
            (self.mult)(&mut product, &base, scalar.as_ptr(), SCALAR_BITS);
        }
        product
    }

    fn affine(&self, point: &Jacobian) -> Affine {
        let mut affine = Affine::default();
        // SAFETY: the pointers come from references.
        unsafe { (self.to_affine)(&mut affine, point) };
        affine
    }

    fn coordinates(&self, point: Affine) -> Coordinates {
        (self.parts)(point).iter().map(integer).collect()
    }
}

fn mul_batch(cases: &[Case]) -> Box<dyn Job> {
    job::batch(
        cases,
        |case| G1.parse(case),
        |points, scalar| {
            let products: Vec<_> = points.iter().map(|point| G1.mul(point, scalar)).collect();
            p1_affines::from(&products).as_slice().to_vec()
        },
        |product| G1.coordinates(product),
    )
}

/// blst has no table of the generator, and `blst_sk_to_pk_in_g1` inverts more slowly than this.
fn mul_base(cases: &[Case]) -> Box<dyn Job> {
    // SAFETY: it points to a constant.
    let generator = unsafe { *blst_p1_affine_generator() };
    per_case(
        cases,
        |case| le_bytes(&case.scalar),
        move |scalar| G1.affine(&G1.mul(&generator, scalar)),
        |product| G1.coordinates(product),
    )
}

fn decode(cases: &[Case]) -> Box<dyn Job> {
    per_case(
        cases,
        |case| {
            let mut bytes = [0; 48];
            // SAFETY: it writes 48 bytes.
            unsafe { blst_p1_affine_compress(bytes.as_mut_ptr(), &G1.parse(case).0) };
            bytes
        },
        |bytes| {
            let mut point = blst_p1_affine::default();
            // SAFETY: it reads 48 bytes, and the other pointers come from references.
            let valid = unsafe {
                blst_p1_uncompress(&mut point, bytes.as_ptr()) == BLST_ERROR::BLST_SUCCESS
                    && blst_p1_affine_in_g1(&point)
            };
            assert!(valid, "blst refused a point");
            point
        },
        |point| G1.coordinates(point),
    )
}

fn msm(cases: &[Case]) -> Box<dyn Job> {
    job::sum(
        cases,
        |case| G1.parse(case),
        |points, scalars| G1.affine(&points.mult(scalars.as_flattened(), SCALAR_BITS)),
        |sum| G1.coordinates(sum),
    )
}

/// Windows of 8 bits take 48 MiB for 4096 points.
fn msm_fixed(cases: &[Case]) -> Box<dyn Job> {
    const WINDOW: usize = 8;
    let (points, count) = (Vec::from_iter(cases.iter().map(|case| G1.parse(case).0)), cases.len());
    let mut table = vec![blst_p1_affine::default(); count << (WINDOW - 1)];
    // SAFETY: the table has the size that blst asks for. A null after the first pointer of a list
    // says that the items follow one another.
    let mut scratch = unsafe {
        assert_eq!(size_of_val(&table[..]), blst_p1s_mult_wbits_precompute_sizeof(WINDOW, count));
        let list = [points.as_ptr(), std::ptr::null()];
        blst_p1s_mult_wbits_precompute(table.as_mut_ptr(), WINDOW, list.as_ptr(), count);
        vec![0; blst_p1s_mult_wbits_scratch_sizeof(count).div_ceil(8)]
    };
    job::sum(
        cases,
        |case| G1.parse(case),
        move |_, scalars| {
            let (mut sum, list) = (blst_p1::default(), [scalars.as_ptr().cast(), std::ptr::null()]);
            let (table, scratch) = (table.as_ptr(), scratch.as_mut_ptr());
            // SAFETY: as above, and there are `count` scalars.
            unsafe {
                blst_p1s_mult_wbits(
                    &mut sum,
                    table,
                    WINDOW,
                    count,
                    list.as_ptr(),
                    SCALAR_BITS,
                    scratch,
                )
            };
            G1.affine(&sum)
        },
        |sum| G1.coordinates(sum),
    )
}

/// blst has no transform. This is the textbook one on its products, as the KZG libraries have it.
fn fft(cases: &[Case]) -> Box<dyn Job> {
    let domain =
        Radix2EvaluationDomain::<ark_bls12_381::Fr>::new(cases.len()).expect("a power of two");
    let roots: Vec<[u8; 32]> = domain.elements().map(|root| le_bytes(&root.into())).collect();
    job::transform(
        cases,
        |case| G1.parse(case).0,
        move |points| p1_affines::from(&butterflies(points, &roots, 1)).as_slice().to_vec(),
        |point| G1.coordinates(point),
    )
}

/// Transforms every `stride`-th of `points`.
fn butterflies(points: &[blst_p1_affine], roots: &[[u8; 32]], stride: usize) -> Vec<blst_p1> {
    if stride == roots.len() {
        let mut point = blst_p1::default();
        // SAFETY: the pointers come from references.
        unsafe { blst_p1_from_affine(&mut point, &points[0]) };
        return vec![point];
    }
    let [mut even, mut odd] =
        [0, stride].map(|first| butterflies(&points[first..], roots, 2 * stride));
    for (j, (sum, difference)) in even.iter_mut().zip(&mut odd).enumerate() {
        let (first, mut product) = (*sum, *difference);
        // SAFETY: the pointers come from references, and a root holds `SCALAR_BITS` bits.
        unsafe {
            if j > 0 {
                blst_p1_mult(&mut product, difference, roots[j * stride].as_ptr(), SCALAR_BITS);
            }
            blst_p1_add_or_double(sum, &first, &product);
            blst_p1_cneg(&mut product, true);
            blst_p1_add_or_double(difference, &first, &product);
        }
    }
    [even, odd].concat()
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
