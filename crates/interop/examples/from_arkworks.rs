//! A program that keeps arkworks' types, and hands over only its multi-scalar sums.
//!
//! ```sh
//! cargo run -p endomul-interop --example from_arkworks
//! ```

use std::error::Error;

use ark_bn254::{Fr, G1Affine, G1Projective};
use ark_ec::{AffineRepr, CurveGroup, VariableBaseMSM};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use endomul::curves::BN254_G1;
use endomul::{Codec, Encoding, Format, Method, Multiplier, Points, Scalar};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn bytes(value: &impl CanonicalSerialize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    value.serialize_uncompressed(&mut bytes)?;
    Ok(bytes)
}

fn codec() -> Result<Codec> {
    Ok(Codec::new(BN254_G1).encoding(Encoding::Arkworks)?)
}

/// Converts the bases, once for all the sums that use them.
fn import(bases: &[G1Affine]) -> Result<Points> {
    Ok(codec()?.decode_batch(bases.iter().map(bytes).collect::<Result<Vec<_>>>()?)?)
}

/// Like arkworks' `msm`, it is for public scalars. `Multiplier::new` takes secret ones.
fn msm_vartime(bases: &Points, scalars: &[Fr]) -> Result<G1Affine> {
    let convert = |k: &Fr| Ok(Scalar::from_le_bytes(&bytes(k)?)?);
    let scalars = scalars.iter().map(convert).collect::<Result<Vec<_>>>()?;
    let sum = Multiplier::new_vartime(BN254_G1, Method::default())?.msm(bases, &scalars)?;
    Ok(G1Affine::deserialize_uncompressed(&*codec()?.encode(&sum, Format::Uncompressed)?)?)
}

fn main() -> Result<()> {
    let scalars: Vec<Fr> = (1..=200_u64).map(|i| Fr::from(1_u64) / Fr::from(i)).collect();
    let bases: Vec<G1Affine> =
        (0..200_u64).map(|i| (G1Affine::generator() * Fr::from(i * i)).into_affine()).collect();

    let sum = msm_vartime(&import(&bases)?, &scalars)?;
    assert_eq!(G1Projective::msm(&bases, &scalars), Ok(sum.into()));
    println!("the sum of {} products equals arkworks'", bases.len());
    Ok(())
}
