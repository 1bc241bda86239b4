//! JSON Web Keys.

use base64ct::{Base64UrlUnpadded, Encoding};
use endomul::{Curve, Scalar};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::key::{Key, KeyFault};
use super::{ed25519, names};
use crate::wiped::Wiped;

/// The numbers stay raw, so that the parser makes no copy of the secret.
#[derive(Deserialize)]
struct Jwk<'a> {
    kty: Option<String>,
    crv: Option<String>,
    #[serde(borrow)]
    x: Option<&'a RawValue>,
    y: Option<&'a RawValue>,
    d: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Set<'a> {
    #[serde(borrow)]
    keys: Vec<&'a RawValue>,
}

/// The keys of `object`, if it is a set of them.
pub fn jwk_set(object: &[u8]) -> Option<Vec<&[u8]>> {
    let Set { keys } = serde_json::from_slice(object).ok()?;
    Some(keys.into_iter().map(|key| key.get().as_bytes()).collect())
}

pub fn read_jwk(object: &str, curve: Curve) -> Result<Key, KeyFault> {
    // The parser's own messages may quote the text.
    let Jwk { kty, crv, x, y, d } = serde_json::from_str(object).or(Err(KeyFault::NotJwk))?;
    if (kty.as_deref(), crv.as_deref()) == (Some("OKP"), Some("Ed25519")) && x.or(d).is_some() {
        let [x, d] = [x.map(bytes).transpose()?, d.map(bytes).transpose()?];
        return ed25519::key(x.as_ref().map(|x| &x[..]), d.as_ref().map(|d| &d[..]), curve);
    } else if kty.as_deref() != Some("EC") {
        let named = crv.or(kty).ok_or(KeyFault::NotJwk)?;
        let known = ["RSA", "Ed25519", "Ed448", "X25519", "X448"];
        let name = known.into_iter().find(|&name| name == named).ok_or(KeyFault::JwkType)?;
        return Err(KeyFault::OtherAlgorithm(Some(name)));
    }
    names::require_name(&crv.ok_or(KeyFault::BadJwk)?, curve)?;
    let scalar = |d| Scalar::from_be_bytes(&bytes(d)?).or(Err(KeyFault::BadJwk));
    let hex = |number| bytes(number).map(|bytes| base16ct::lower::encode_string(&bytes));
    let public = match (x, y) {
        (Some(x), Some(y)) => Some(format!("0x{},0x{}", hex(x)?, hex(y)?)),
        _ if d.is_some() => None,
        _ => return Err(KeyFault::BadJwk),
    };
    Ok(Key { private: d.map(scalar).transpose()?, public })
}

/// Some libraries pad the text, or drop a number's leading zeros. Neither changes its value.
fn bytes(member: &RawValue) -> Result<Wiped<Vec<u8>>, KeyFault> {
    let text = member.get().strip_prefix('"').ok_or(KeyFault::BadJwk)?;
    let text = text.trim_end_matches(['"', '=']);
    let mut bytes = Wiped(vec![0; text.len()]);
    let length = Base64UrlUnpadded::decode(text, &mut bytes).map_or(0, <[u8]>::len);
    bytes.truncate(length);
    if length > 0 { Ok(bytes) } else { Err(KeyFault::BadJwk) }
}
