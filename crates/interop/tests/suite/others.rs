//! Bytes and constants, against the crates that define them.

use ark_ec::{AffineRepr, CurveGroup};
use ark_serialize::Compress;
use endomul::typed::ff::{Field, PrimeField};
use endomul::typed::{Bls12_381G1, Bls12_381G2, Projective, Secp256k1};
use endomul::{Codec, Curve, Encoding, Format, Scalar, curves};
use group::{Group, GroupEncoding};

use crate::rng;

fn same_bytes_as_arkworks<A: AffineRepr>(curve: Curve) {
    let codec = Codec::new(curve).encoding(Encoding::Arkworks).unwrap();
    let bytes = |point: A, mode| {
        let mut bytes = Vec::new();
        point.serialize_with_mode(&mut bytes, mode).unwrap();
        bytes
    };
    // Their generator need not be ours.
    let g = codec.decode(&bytes(A::generator(), Compress::No)).unwrap();
    for k in 0..16 {
        let (theirs, ours) = (A::generator().mul_bigint([k]), g * Scalar::from(k));
        for (theirs, ours) in [(theirs, ours), (-theirs, -ours)] {
            for (mode, format) in
                [(Compress::Yes, Format::Compressed), (Compress::No, Format::Uncompressed)]
            {
                let bytes = bytes(theirs.into_affine(), mode);
                assert_eq!(*codec.encode(&ours, format).unwrap(), bytes, "{curve}: {k}");
                assert_eq!(codec.decode(&bytes), Ok(ours), "{curve}: {k}");
            }
        }
    }
}

#[test]
fn arkworks_writes_the_same_bytes() {
    same_bytes_as_arkworks::<ark_secp256k1::Affine>(curves::SECP256K1);
    same_bytes_as_arkworks::<ark_pallas::Affine>(curves::PALLAS);
    same_bytes_as_arkworks::<ark_bn254::G1Affine>(curves::BN254_G1);
    same_bytes_as_arkworks::<ark_bn254::G2Affine>(curves::BN254_G2);
    same_bytes_as_arkworks::<ark_bls12_381::G1Affine>(curves::BLS12_381_G1);
    same_bytes_as_arkworks::<ark_bls12_381::G2Affine>(curves::BLS12_381_G2);
    same_bytes_as_arkworks::<ark_ed_on_bls12_381_bandersnatch::EdwardsAffine>(curves::BANDERSNATCH);
}

/// What generic code can see of a group, with each scalar as its product with the generator.
fn transcript<G: Group + GroupEncoding>() -> Vec<Vec<u8>> {
    let k = G::Scalar::from(3).pow([rand::Rng::next_u64(&mut rng())]);
    let scalars = [
        G::Scalar::ZERO,
        G::Scalar::TWO_INV,
        G::Scalar::MULTIPLICATIVE_GENERATOR,
        G::Scalar::ROOT_OF_UNITY,
        G::Scalar::ROOT_OF_UNITY_INV,
        G::Scalar::DELTA,
        G::Scalar::from(u64::from(G::Scalar::S << 16 | G::Scalar::CAPACITY)),
        k,
        k.invert().unwrap() - k,
    ];
    let products = scalars.map(|k| G::generator() * k);
    let all = products.into_iter().chain([products.iter().sum(), products[7].double() * k]);
    all.map(|point| point.to_bytes().as_ref().to_vec()).collect()
}

#[test]
fn generic_code_gives_what_it_gives_with_k256_and_bls12_381() {
    assert_eq!(transcript::<Projective<Secp256k1>>(), transcript::<k256::ProjectivePoint>());
    assert_eq!(transcript::<Projective<Bls12_381G1>>(), transcript::<bls12_381::G1Projective>());
    assert_eq!(transcript::<Projective<Bls12_381G2>>(), transcript::<bls12_381::G2Projective>());
}
