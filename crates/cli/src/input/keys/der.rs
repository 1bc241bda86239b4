//! SubjectPublicKeyInfo, PKCS #8 and SEC 1 private keys.

use base64ct::{Base64Unpadded, Encoding};
use const_oid::ObjectIdentifier;
use const_oid::db::rfc5912::ID_EC_PUBLIC_KEY;
use const_oid::db::rfc8410::ID_ED_25519;
use der::asn1::{AnyRef, OctetStringRef};
use der::{Decode, Reader, SliceReader, Tag, Tagged};
use endomul::{Codec, Curve, Scalar};
use pkcs8::PrivateKeyInfoRef;
use sec1::EcPrivateKey;
use spki::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};

use super::key::{self, Key, KeyFault};
use super::{ed25519, names};

/// Whether `bytes` start as a key or a certificate does, and as no text can.
pub fn is_der(bytes: &[u8]) -> bool {
    // The bytes that text lacks come first, so that the digits of a number steer nothing.
    let has = |index: usize, byte: u8| bytes.get(index) == Some(&byte);
    let is_long = has(1, 0x81) || has(1, 0x82);
    (is_long || has(2, 0x02) && has(3, 0x01) || has(4, 0x06) && has(2, 0x30)) && has(0, 0x30)
}

/// Whether a refused `word` is the hex or the base64 of DER.
pub fn is_der_as_text(word: &str) -> bool {
    let word = word.trim_start_matches("0x").as_bytes();
    let Some(head) = word.get(..12).filter(|_| word.len() >= 56) else { return false };
    base16ct::mixed::decode(head, &mut [0; 6]).is_ok_and(is_key)
        || head[0] == b'M' && Base64Unpadded::decode(head, &mut [0; 9]).is_ok_and(is_der)
}

/// As [`is_der`], but strict enough to tell a key's hex from a random number's.
fn is_key(bytes: &[u8]) -> bool {
    let body = &bytes[if bytes[1] == 0x81 { 3 } else { 2 }..];
    bytes[0] == 0x30 && matches!(body, [0x30, _, 0x06, ..] | [0x02, 0x01, 0 | 1, ..])
}

/// The length of the value that `bytes` start with, if all of it is there.
pub fn der_length(bytes: &[u8]) -> Option<usize> {
    AnyRef::from_der_partial(bytes).ok().map(|(_, rest)| bytes.len() - rest.len())
}

pub fn read_der(bytes: &[u8], curve: Curve) -> Result<Key, KeyFault> {
    if let Ok(info) = SubjectPublicKeyInfoRef::from_der(bytes) {
        let encoded = info.subject_public_key.as_bytes().ok_or(KeyFault::BadDer)?;
        if info.algorithm.oid == ID_ED_25519 {
            return ed25519::key(Some(encoded), None, curve);
        }
        require_algorithm(&info.algorithm, curve)?;
        Ok(Key { public: Some(key::coordinates(Codec::new(curve), encoded)?), private: None })
    } else if let Ok(info) = PrivateKeyInfoRef::from_der(bytes) {
        if info.algorithm.oid == ID_ED_25519 {
            let seed = <&OctetStringRef>::from_der(info.private_key.as_bytes());
            return ed25519::key(None, Some(seed.or(Err(KeyFault::BadDer))?.as_bytes()), curve);
        }
        require_algorithm(&info.algorithm, curve)?;
        read_sec1(info.private_key.as_bytes(), curve)
    } else if let Ok(oid) = ObjectIdentifier::from_der(bytes) {
        names::require_oid(oid, curve).map(|()| Key::default())
    } else {
        read_sec1(bytes, curve)
    }
}

fn require_algorithm(algorithm: &AlgorithmIdentifierRef<'_>, curve: Curve) -> Result<(), KeyFault> {
    if algorithm.oid != ID_EC_PUBLIC_KEY {
        return Err(KeyFault::OtherAlgorithm(names::name_of(algorithm.oid)));
    }
    names::require_oid(algorithm.parameters_oid().or(Err(KeyFault::ExplicitParameters))?, curve)
}

fn read_sec1(bytes: &[u8], curve: Curve) -> Result<Key, KeyFault> {
    let key = EcPrivateKey::from_der(bytes).map_err(|_| what_else(bytes))?;
    if let Some(oid) = key.parameters.and_then(|parameters| parameters.named_curve()) {
        names::require_oid(oid, curve)?;
    }
    let scalar =
        Scalar::from_be_bytes(key.private_key).ok().filter(|_| !key.private_key.is_empty());
    Ok(Key { private: Some(scalar.ok_or(KeyFault::BadDer)?), public: None })
}

/// Names a sequence that is no key of ours by the types of its members.
fn what_else(bytes: &[u8]) -> KeyFault {
    let members = AnyRef::from_der(bytes).and_then(|whole| SliceReader::new(whole.value()));
    let Ok(mut members) = members else { return KeyFault::BadDer };
    let tags = std::iter::from_fn(|| members.decode::<AnyRef<'_>>().ok().map(|any| any.tag()));
    match Vec::from_iter(tags.take(3))[..] {
        [Tag::Sequence, Tag::OctetString] => KeyFault::Encrypted,
        [Tag::Sequence, Tag::Sequence, Tag::BitString] => KeyFault::Certificate,
        [Tag::Integer, Tag::Integer, ..] => KeyFault::OtherAlgorithm(Some("RSA or DSA")),
        [Tag::Integer, Tag::OctetString, _] | [Tag::Integer, Tag::Sequence, Tag::Sequence] => {
            KeyFault::ExplicitParameters
        }
        _ => KeyFault::BadDer,
    }
}
