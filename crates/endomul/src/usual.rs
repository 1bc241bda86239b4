//! The shortcuts for a curve's usual encoding.

use crate::codec::Form;
use crate::{Bytes, Codec, Curve, Error, Format, Point};

impl Curve {
    /// Reads and checks a point in either [`Format`] of the curve's usual encoding.
    /// The identity decodes; a protocol that forbids it asks [`Point::is_identity`].
    ///
    /// ```
    /// use endomul::{ErrorKind, curves::SECP256K1};
    ///
    /// let mut bytes = [0; 33];
    /// (bytes[0], bytes[32]) = (2, 1);
    /// assert!(SECP256K1.decode(&bytes).is_ok());
    /// bytes[32] = 5;
    /// assert_eq!(SECP256K1.decode(&bytes).unwrap_err().kind(), ErrorKind::OffCurve);
    /// ```
    pub fn decode(&self, bytes: &[u8]) -> Result<Point, Error> {
        Codec::new(*self).decode(bytes)
    }

    /// Reads and checks a point in text: `inf`, the hex of an encoding, or its coordinates joined
    /// by commas, each decimal or `0x` hexadecimal.
    ///
    /// ```
    /// let curve = endomul::curves::BN254_G1;
    /// assert_eq!(curve.parse_point("1,0x2")?, curve.generator());
    /// # Ok::<(), endomul::Error>(())
    /// ```
    pub fn parse_point(&self, text: &str) -> Result<Point, Error> {
        Codec::new(*self).parse(text)
    }
}

impl Point {
    /// Returns its bytes in the curve's usual encoding, which [`Curve::decode`] reads.
    pub fn encode(&self, format: Format) -> Bytes {
        Form::usual(self.curve().data(), format).write(self.curve(), self.coordinates().words())
    }
}
