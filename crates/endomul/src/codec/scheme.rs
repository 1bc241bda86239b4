//! Resolves the name of an encoding to its byte layout on a given curve.

use endomul_data::{CurveData, Encoding as Own, Factor, FieldData, Model};

use crate::Encoding;
use crate::error::{Cause, Error};

/// A byte form, in both its formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scheme {
    Own(Own),
    /// gnark-crypto's where p leaves three bits: ZCash's flags. Release 0.1.0 wrote two flags
    /// there, so those are read too.
    WideGnark,
    Eip2537,
    Bip340,
    Halo2curves,
    Raw,
}

impl Scheme {
    pub fn usual(data: &CurveData) -> Self {
        match (data.encoding, spare_bits(data)) {
            (Own::Gnark, 0 | 1) => Self::Raw,
            (Own::Gnark, 3..) => Self::WideGnark,
            (own, _) => Self::Own(own),
        }
    }

    /// The form that `encoding` stands for on this curve, if it has one.
    pub fn of(data: &CurveData, encoding: Encoding) -> Option<Self> {
        let (bits, degree) = bits_and_degree(data);
        let weierstrass = matches!(data.model, Model::Weierstrass { .. });
        let edwards = matches!(data.model, Model::Edwards { .. });
        let like_bls12_381 = data.encoding == Own::Zcash && bits == 381;
        let like_secp256k1 = (data.encoding, bits, degree) == (Own::Sec1, 256, 1)
            && matches!(data.model, Model::Weierstrass { a: Factor::Plus(0), b: [7, 0, 0, 0] });
        match encoding {
            Encoding::Usual => Some(Self::usual(data)),
            // The crate ark-bls12-381 overrides arkworks' general form with ZCash's.
            Encoding::Arkworks if like_bls12_381 => Some(Self::Own(Own::Zcash)),
            Encoding::Arkworks => (weierstrass || edwards).then_some(Self::Own(Own::Arkworks)),
            Encoding::Eip2537 => like_bls12_381.then_some(Self::Eip2537),
            Encoding::Bip340 => like_secp256k1.then_some(Self::Bip340),
            Encoding::Halo2curves if data.encoding == Own::Pasta => Some(Self::Own(Own::Pasta)),
            Encoding::Halo2curves => {
                (weierstrass && spare_bits(data) == 2).then_some(Self::Halo2curves)
            }
            Encoding::Rfc8032 if data.encoding == Own::Rfc8032 => Some(Self::usual(data)),
            Encoding::Rfc8032 => {
                (edwards && degree == 1 && spare_bits(data) > 0).then_some(Self::Own(Own::Rfc8032))
            }
            Encoding::Crrl => (data.encoding == Own::Crrl).then_some(Self::usual(data)),
            Encoding::Raw => (weierstrass && degree == 1).then_some(Self::Raw),
        }
    }
}

/// The bits of p, or 0 in a binary field, and the degree over F_p.
fn bits_and_degree(data: &CurveData) -> (u32, u32) {
    match data.field {
        FieldData::PrimeField(prime) => (prime.bits, 1),
        FieldData::QuadraticField { base, .. } => (base.bits, 2),
        FieldData::BinaryField(_) => (0, 1),
        FieldData::BinaryExtensionField(_) => (0, 2),
    }
}

/// The bits that p leaves free in its top byte.
fn spare_bits(data: &CurveData) -> u32 {
    bits_and_degree(data).0.wrapping_neg() % 8
}

/// Takes any letter case.
impl core::str::FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::all().find(|known| known.name().eq_ignore_ascii_case(name));
        found.ok_or(Cause::UnknownEncoding.into())
    }
}
