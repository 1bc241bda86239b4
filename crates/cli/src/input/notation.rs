//! Reads a scalar.

use clap::Args;
use endomul::Scalar;

use super::diagnosis;
use super::fault::Fault;
use super::fields::Fields;
use super::tidy::Brackets;
use crate::wiped::Wiped;

/// How the numbers of the input are written.
#[derive(Args, Clone, Copy, Default)]
pub struct Notation {
    /// Numbers without 0x are hexadecimal
    #[arg(long)]
    pub hex: bool,
    /// A scalar is bytes in hex, the least significant first, as arkworks and Ed25519 store it
    #[arg(long)]
    pub little_endian: bool,
}

impl Notation {
    /// Reads a scalar from the command line.
    pub fn scalar_argument(self, text: &str) -> Result<Scalar, Fault> {
        let line = text.trim().as_bytes();
        let read = |fields: Fields| match fields.brackets {
            Brackets::None => self.scalar(fields.as_str()),
            _ => Err(Fault::BracketedScalar),
        };
        Fields::of(line).and_then(read).map_err(|f| diagnosis::diagnose_with_scalar(line, f))
    }

    pub(super) fn scalar(self, text: &str) -> Result<Scalar, Fault> {
        if self.little_endian {
            let mut buffer = Wiped(vec![0; text.len() / 2]);
            let bytes = base16ct::mixed::decode(without_0x(text), &mut buffer).ok();
            Scalar::from_le_bytes(bytes.filter(|bytes| !bytes.is_empty()).ok_or(Fault::NotBytes)?)
        } else if self.hex {
            Scalar::from_hex(text)
        } else {
            text.parse()
        }
        .map_err(Fault::Scalar)
    }
}

pub fn without_0x(text: &str) -> &str {
    // No number has an x, so whether the first digit is 0 steers nothing.
    match text.as_bytes() {
        [first, second, ..] if second | 0x20 == b'x' && *std::hint::black_box(first) == b'0' => {
            &text[2..]
        }
        _ => text,
    }
}
