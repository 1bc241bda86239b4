//! The keys of RFC 8032, which hold a seed in place of a scalar.

use endomul::{Codec, Curve, Encoding, Scalar};
use sha2::{Digest, Sha512};
use zeroize::Zeroizing;

use super::key::{self, Key, KeyFault};
use super::names;

pub fn key(public: Option<&[u8]>, seed: Option<&[u8]>, curve: Curve) -> Result<Key, KeyFault> {
    names::require_name("ed25519", curve).or(Err(KeyFault::OtherAlgorithm(Some("Ed25519"))))?;
    let codec = Codec::new(curve).encoding(Encoding::Rfc8032).map_err(KeyFault::BadPoint)?;
    let public = public.map(|encoded| key::coordinates(codec, encoded)).transpose()?;
    Ok(Key { public, private: seed.map(scalar).transpose()? })
}

/// The clamped first half of the seed's hash, by section 5.1.5.
fn scalar(seed: &[u8]) -> Result<Scalar, KeyFault> {
    if seed.len() != 32 {
        return Err(KeyFault::BadSeed);
    }
    let mut hash = Zeroizing::new([0; 64]);
    Sha512::new_with_prefix(seed).finalize_into((&mut *hash).into());
    (hash[0], hash[31]) = (hash[0] & 0xf8, hash[31] & 0x7f | 0x40);
    Scalar::from_le_bytes(&hash[..32]).or(Err(KeyFault::BadSeed))
}
