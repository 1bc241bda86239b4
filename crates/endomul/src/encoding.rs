//! The names of the point encodings and formats.

use core::fmt;

/// The two lengths of an encoding. A curve with no standard compressed form has one form for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One coordinate and a sign.
    Compressed,
    /// Every coordinate.
    Uncompressed,
}

/// Whose bytes a [`Codec`](crate::Codec) reads and writes. `Display` and `FromStr` use the names in
/// lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// The curve's own, which [`Curve::decode`](crate::Curve::decode) reads. Every curve has one.
    #[default]
    Usual,
    /// That of arkworks' `CanonicalSerialize`, on Weierstrass and Edwards curves.
    Arkworks,
    /// That of Ethereum's precompiles for BLS12-381. Both formats are the same.
    Eip2537,
    /// Bitcoin's x-only keys, on secp256k1. Both formats are the same. A point and its negative
    /// have the same bytes, which are read as the one with an even y. The identity has none.
    Bip340,
    /// That of the crate `halo2curves`, on the Pasta curves and on Weierstrass curves whose prime
    /// leaves two bits of its top byte free, such as BN254's groups.
    Halo2curves,
    /// x and then y, big-endian and with no tag, as in Ethereum's 64-byte keys, on Weierstrass
    /// curves over F_p. Both formats are the same, and the identity is zeros.
    Raw,
    /// That of Ed25519's keys: y in little-endian bytes, with the parity of x in the top bit. It is
    /// for Edwards curves over F_p whose prime leaves that bit free. Both formats are the same.
    Rfc8032,
    /// That of the library crrl, which is the usual one of `gls254`. Uncompressed, it is SEC 1's.
    Crrl,
}

impl Encoding {
    /// Every encoding.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        use Encoding::*;
        [Usual, Arkworks, Eip2537, Bip340, Halo2curves, Raw, Rfc8032, Crrl].into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Usual => "usual",
            Self::Arkworks => "arkworks",
            Self::Eip2537 => "eip2537",
            Self::Bip340 => "bip340",
            Self::Halo2curves => "halo2curves",
            Self::Raw => "raw",
            Self::Rfc8032 => "rfc8032",
            Self::Crrl => "crrl",
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
