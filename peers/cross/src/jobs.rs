//! Each library's way from a scalar and an affine point, in its own types, to an affine point.

use std::hint::black_box;

use ark_ec::scalar_mul::glv::GLVConfig;
use ark_ff::PrimeField;
use endomul::{Curve, Method, Multiplier, Points, Scalar, curves};

/// A big-endian scalar below every order: the digits of pi.
const K: [u8; 32] = *b"\x24\x3f\x6a\x88\x85\xa3\x08\xd3\x13\x19\x8a\x2e\x03\x70\x73\x44\
    \xa4\x09\x38\x22\x29\x9f\x31\xd0\x08\x2e\xfa\x98\xec\x4e\x6c\x89";
const BATCH: usize = 256;

pub struct Job {
    pub run: Box<dyn Fn()>,
    pub describe: Box<dyn Fn() -> String>,
}

/// `name` has the library, the curve and the operation, and `x` gives a result's first coordinate in hex.
fn job<I: 'static, T>(
    name: &str,
    products: usize,
    input: I,
    run: fn(&I) -> T,
    x: fn(T) -> String,
) -> Job
where
    T: 'static,
{
    let (input, name): (&I, _) = (Box::leak(Box::new(input)), name.to_owned());
    Job {
        run: Box::new(move || drop(black_box(run(black_box(input))))),
        describe: Box::new(move || {
            let x = x(run(input)).to_lowercase();
            format!("{name} {products} {}", &x[x.len() - 16..])
        }),
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn x_of(point: endomul::Point) -> String {
    format!("{point:x}").split(',').next().unwrap().into()
}

fn ours(curve: Curve, op: &str, multiplier: Result<Multiplier, endomul::Error>) -> Job {
    let input = (multiplier.unwrap(), curve.generator(), Scalar::from_be_bytes(&K).unwrap());
    job(&format!("endomul {curve} {op}"), 1, input, |(by, p, k)| by.mul(p, k).unwrap(), x_of)
}

fn our_batch(curve: Curve) -> Job {
    let points = Points::from_points(curve, vec![curve.generator(); BATCH]).unwrap();
    let input = (
        Multiplier::new(curve, Method::default()).unwrap(),
        points,
        Scalar::from_be_bytes(&K).unwrap(),
    );
    let name = format!("endomul {curve} mul_batch");
    job(
        &name,
        BATCH,
        input,
        |(by, all, k)| by.mul_batch(all, k).unwrap(),
        |all| x_of(all.get(BATCH - 1).unwrap()),
    )
}

fn arkworks<C: GLVConfig<BaseField: PrimeField>>(curve: &str) -> Job {
    use ark_ff::BigInteger;
    let input = (C::GENERATOR, C::ScalarField::from_be_bytes_mod_order(&K));
    let name = format!("arkworks {curve} mul");
    job(
        &name,
        1,
        input,
        |&(p, k)| C::glv_mul_affine(p, k),
        |p| hex(&p.x.into_bigint().to_bytes_be()),
    )
}

fn k256() -> [Job; 2] {
    use k256::elliptic_curve::point::AffineCoordinates;
    use k256::elliptic_curve::{BatchNormalize, PrimeField};
    use k256::{AffinePoint, ProjectivePoint};
    let input = (AffinePoint::GENERATOR, k256::Scalar::from_repr(K.into()).unwrap());
    let batch = |(p, k): &(AffinePoint, k256::Scalar)| {
        let products = Vec::from_iter((0..BATCH).map(|_| *black_box(p) * k));
        <ProjectivePoint as BatchNormalize<[_]>>::batch_normalize(&products)
    };
    [
        job("k256 secp256k1 mul", 1, input, |(p, k)| (*p * k).to_affine(), |p| hex(&p.x())),
        job("k256 secp256k1 mul_batch", BATCH, input, batch, |all| hex(&all[BATCH - 1].x())),
    ]
}

#[cfg(not(target_family = "wasm"))]
fn written_in_c() -> [Job; 2] {
    use blst::*;
    use secp256k1::{PublicKey, SecretKey, ecdh};
    let one = SecretKey::from_secret_bytes(secp256k1::constants::ONE).unwrap();
    let keys = (PublicKey::from_secret_key(&one), SecretKey::from_secret_bytes(K).unwrap());
    let multiply = |k: &Vec<u8>| {
        let (mut product, mut affine) = Default::default();
        // SAFETY: each pointer is to a value of its type, and `k` has 255 bits.
        unsafe {
            blst_p1_mult(&mut product, blst_p1_generator(), k.as_ptr(), 255);
            blst_p1_to_affine(&mut affine, &product);
        }
        affine
    };
    let x = |point: blst_p1_affine| {
        let mut bytes = [0; 48];
        // SAFETY: the call writes 48 bytes.
        unsafe { blst_bendian_from_fp(bytes.as_mut_ptr(), &point.x) };
        hex(&bytes)
    };
    [
        job(
            "libsecp256k1 secp256k1 mul",
            1,
            keys,
            |(p, k)| ecdh::shared_secret_point(p, k),
            |xy| hex(&xy[..32]),
        ),
        job("blst bls12-381-g1 mul", 1, K.into_iter().rev().collect(), multiply, x),
    ]
}

/// Each with the form in which the paper times it.
#[cfg(feature = "paper")]
fn of_the_paper() -> [Job; 6] {
    let fixed = |curve, name| ours(curve, name, Multiplier::new(curve, Method::named(name)));
    let variable =
        |name| ours(curves::BK61, name, Multiplier::new_vartime(curves::BK61, Method::named(name)));
    [
        variable("glv8-fixed-tables"),
        variable("glv8-mapped-tables"),
        variable("glv8"),
        variable("glv8-montgomery"),
        fixed(curves::KUMMER61, "ladder"),
        fixed(curves::LS_ET3, "glv4-columns"),
    ]
}

pub fn all() -> Vec<Job> {
    let ours = |curve| ours(curve, "mul", Multiplier::new(curve, Method::default()));
    let mut jobs = Vec::from([curves::SECP256K1, curves::BLS12_381_G1, curves::BN254_G1].map(ours));
    jobs.push(our_batch(curves::SECP256K1));
    jobs.extend(k256());
    jobs.push(arkworks::<ark_bls12_381::g1::Config>("bls12-381-g1"));
    jobs.push(arkworks::<ark_bn254::g1::Config>("bn254-g1"));
    #[cfg(not(target_family = "wasm"))]
    jobs.extend(written_in_c());
    #[cfg(feature = "paper")]
    jobs.extend(of_the_paper());
    jobs
}
