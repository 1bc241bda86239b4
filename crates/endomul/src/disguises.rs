//! For the bindings: detects bytes that are given as a scalar, but are a key file or a point.
//!
//! No branch here depends on a real scalar, because each test combines all bytes into one result.
//! Random bytes are mistaken for a file less than once in 2^38 tries.

use subtle::{Choice, ConstantTimeEq};

use crate::{Codec, Curve, Format};

const TEXT: &str = "the scalar's bytes are text, as in a PEM, JWK or hex file; decode it, and pass the number itself";
const DER: &str = "the scalar's bytes are a private key in DER; pass the number itself";
pub const POINTS: &str = "each scalar has the length and the tag of a SEC 1 point; if they are scalars \
                          after all, pad them with a zero byte";

/// The lengths that tell a scalar of one curve from other things.
pub struct Lengths {
    order: usize,
    element: usize,
}

impl Lengths {
    pub fn of(curve: Curve) -> Self {
        let point = Codec::new(curve).row_width(Format::Uncompressed);
        Self { order: curve.order_be_bytes().len(), element: point / 2 }
    }

    /// Why `bytes` are a file, if they are. A key file is longer than the number in it.
    pub fn file(&self, bytes: &[u8]) -> Option<&'static str> {
        if bytes.len() <= self.order.max(31) {
            (bytes.len() >= 14 && is_hex_line(bytes).into()).then_some(TEXT)
        } else if (is_text(bytes) | is_utf16(bytes)).into() {
            Some(TEXT)
        } else {
            bool::from(is_der_key(bytes)).then_some(DER)
        }
    }

    /// Whether there are `rows`, and each looks like a point and is longer than a scalar need be.
    pub fn are_points<'a>(&self, rows: impl ExactSizeIterator<Item = &'a [u8]>) -> bool {
        let mut all = Choice::from(u8::from(rows.len() > 0));
        for row in rows {
            all &= match row.len() {
                len if len <= self.order => return false,
                len if len == 1 + self.element => (row[0] & !1).ct_eq(&2),
                len if len == 1 + 2 * self.element => row[0].ct_eq(&4),
                _ => return false,
            };
        }
        all.into()
    }
}

/// Printable ASCII and white space, perhaps after UTF-8's byte-order mark.
fn is_text(bytes: &[u8]) -> Choice {
    // The top bit of a difference says that it is negative.
    let outside = |byte: u8, least: u16, most: u16| {
        u16::from(byte).wrapping_sub(least) | most.wrapping_sub(byte.into())
    };
    let all_text = |bytes: &[u8]| {
        let stray = bytes
            .iter()
            .fold(0, |stray, &byte| stray | outside(byte, 0x20, 0x7e) & outside(byte, 9, 13));
        (stray >> 15).ct_eq(&0)
    };
    let (start, rest) = bytes.split_at(3);
    (all_text(start) | start.ct_eq("\u{feff}".as_bytes())) & all_text(rest)
}

/// ASCII in UTF-16, after its byte-order mark.
fn is_utf16(bytes: &[u8]) -> Choice {
    let is_form = |mark: [u8; 2], high: usize| {
        let high_bytes = bytes[2 + high..].iter().step_by(2).fold(0, |all, &byte| all | byte);
        bytes[..2].ct_eq(&mark) & high_bytes.ct_eq(&0)
    };
    is_form([0xff, 0xfe], 1) | is_form([0xfe, 0xff], 0)
}

/// Text from `0x` to a line's end. With 14 bytes or more, it is as rare as a longer file.
fn is_hex_line(bytes: &[u8]) -> Choice {
    bytes[..2].ct_eq(b"0x") & bytes[bytes.len() - 1].ct_eq(&b'\n') & is_text(bytes)
}

/// A sequence of just this length that starts as SEC 1's and PKCS #8's keys do: the version 0 or 1,
/// then an octet string or a sequence.
fn is_der_key(bytes: &[u8]) -> Choice {
    let len = bytes.len();
    let header: &[u8] = match len {
        ..130 => &[0x30, (len - 2) as u8],
        130..259 => &[0x30, 0x81, (len - 3) as u8],
        _ => &[0x30, 0x82, ((len - 4) >> 8) as u8, (len - 4) as u8],
    };
    let (start, body) = bytes.split_at(header.len());
    let version = [body[0], body[1], body[2] & !1].ct_eq(&[2, 1, 0]);
    start.ct_eq(header) & version & (body[3].ct_eq(&4) | body[3].ct_eq(&0x30))
}
