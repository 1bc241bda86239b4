//! What a key holds, and why one is refused.

use std::fmt;

use endomul::{Codec, Scalar};

/// A key of the user's curve. A block of parameters has neither half.
#[derive(Default)]
pub struct Key {
    pub private: Option<Scalar>,
    /// Its coordinates, which read the same under any encoding. They are yet to be checked.
    pub public: Option<String>,
}

/// The coordinates of an encoded point. The subgroup is tested later, as the options say.
pub fn coordinates(codec: Codec, encoded: &[u8]) -> Result<String, KeyFault> {
    Ok(codec.trusted_points().decode(encoded).map_err(KeyFault::BadPoint)?.to_string())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyFault {
    /// The curve that the key names, if it is a known one, and the user's.
    OtherCurve(Option<&'static str>, &'static str),
    /// The algorithm, if it is a known one.
    OtherAlgorithm(Option<&'static str>),
    ExplicitParameters,
    Encrypted,
    Certificate,
    OpenSsh,
    OpenSslText,
    DerAsText,
    BadPem,
    BadSeed,
    BadDer,
    BadJwk,
    JwkType,
    NotJwk,
    BadPoint(endomul::Error),
    Public,
    Private,
    NotATerm,
}

impl fmt::Display for KeyFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::OtherCurve(named, own) => {
                let named = named.unwrap_or("an unknown curve");
                return write!(f, "the key is on {named}, but the curve is {own}; a curve file may list further names as `aliases`");
            }
            Self::OtherAlgorithm(name) => {
                let name = name.unwrap_or("an unknown algorithm");
                return write!(f, "the key is for {name}, and not an EC key of this curve");
            }
            Self::BadPoint(error) => return write!(f, "bad point in the key: {error}"),
            Self::ExplicitParameters => {
                "the key has explicit parameters in place of a curve's name; convert it with \
                 `openssl ec -param_enc named_curve`"
            }
            Self::Encrypted => {
                "the private key is encrypted; pipe `openssl pkey -in FILE` into --scalar-file -"
            }
            Self::Certificate => {
                "this is a certificate or a request for one; take its key out with \
                 `openssl x509 -pubkey -noout`"
            }
            Self::OpenSsh => "this is an OpenSSH key; convert it with `ssh-keygen -m PKCS8`",
            Self::OpenSslText => "this is OpenSSL's print of a key; give the key's PEM or DER file",
            Self::DerAsText => {
                "this is a key's DER, in hex or base64; give it as a DER or PEM file"
            }
            Self::BadSeed => "the seed of the Ed25519 key does not have 32 bytes",
            Self::BadPem => "the PEM block is damaged, or holds no key",
            Self::BadDer => "the DER is damaged, or holds no key",
            Self::BadJwk => "the JWK lacks crv, x, y or d, or one of them is not base64url",
            Self::JwkType => "the JWK's kty is not exactly \"EC\"",
            Self::NotJwk => {
                "this JSON is damaged, or an object that is no JWK; take the values out with jq"
            }
            Self::Public => "this is a public key, but --scalar-file takes a private one",
            Self::Private => "this is a private key, which goes in --scalar-file",
            Self::NotATerm => {
                "a key is no line of a scalar and a point; give mul the private key in \
                 --scalar-file, and the public ones in --input"
            }
        })
    }
}
