//! Encoded points in rows of equal width, for the bindings. Two encodings are shorter than the rest
//! and are padded with zeros: SEC 1's identity, and a divisor of degree 1.

use super::Codec;
use super::form::{Form, Forms};
use crate::Format;

#[doc(hidden)]
impl Codec {
    /// The length of the longest encoding in a format.
    pub fn row_width(&self, format: Format) -> usize {
        Form::new(self.curve.data(), self.scheme, format).len()
    }

    /// Removes the zeros after a short encoding in a row of either format, and changes no other row.
    pub fn unpadded<'a>(&self, row: &'a [u8]) -> &'a [u8] {
        if row.last() != Some(&0) {
            return row;
        }
        let len = Forms::new(self.curve.data(), self.scheme).short_len(row);
        len.filter(|&len| row[len..].iter().all(|&byte| byte == 0)).map_or(row, |len| &row[..len])
    }
}
