//! Reads scalars and checked points from fields.

use clap::Args;
use endomul::{Curve, Point, Scalar};
use zeroize::Zeroizing;

use super::fault::Fault;
use super::fields::{self, Fields};

/// A scalar, and its point if one is given.
pub struct Term {
    pub scalar: Scalar,
    pub point: Option<Point>,
}

/// How the numbers of the input are written.
#[derive(Args, Clone, Copy)]
pub struct Notation {
    /// Numbers without 0x are hexadecimal
    #[arg(long)]
    hex: bool,
}

impl Notation {
    /// Reads `K` or `K POINT`. A blank line or a comment gives `None`.
    pub fn line(self, curve: Curve, line: &[u8]) -> Result<Option<Term>, Fault> {
        let read = || {
            let fields = Fields::of(line)?;
            let (scalar, point) = match fields.as_str().split_once(',') {
                Some((scalar, point)) => (scalar, Some(point)),
                None if fields.as_str().is_empty() => return Ok(None),
                None => (fields.as_str(), None),
            };
            // Within one pair of quotes, `5,00` has a decimal comma, and not SEC 1's identity.
            if point == Some("00") && memchr::memmem::find(line, b",00\"").is_some() {
                return Err(Fault::Formatted);
            }
            let scalar = self.scalar(scalar)?;
            let point = point.map(|text| self.point(curve, text)).transpose()?;
            Ok(Some(Term { scalar, point }))
        };
        read().map_err(|fault| diagnose(line, fault))
    }

    /// Reads a scalar from the command line.
    pub fn scalar_argument(self, text: &str) -> Result<Scalar, Fault> {
        let fields = Fields::of(text.trim().as_bytes())?;
        self.scalar(fields.as_str()).map_err(|fault| diagnose(text.as_bytes(), fault))
    }

    /// Reads a point from the command line, in one argument or in several.
    pub fn point_arguments(self, curve: Curve, texts: &[String]) -> Result<Point, Fault> {
        if texts.iter().any(|text| text.trim().is_empty()) {
            return Err(Fault::EmptyField);
        }
        let text = texts.join(" ").replace(['\r', '\n'], " ");
        let fields = Fields::of(text.as_bytes())?;
        self.point(curve, fields.as_str())
    }

    fn scalar(self, text: &str) -> Result<Scalar, Fault> {
        if self.hex { Scalar::from_hex(text) } else { text.parse() }.map_err(Fault::Scalar)
    }

    fn point(self, curve: Curve, text: &str) -> Result<Point, Fault> {
        if self.hex { curve.parse_point_hex(text) } else { curve.parse_point(text) }
            .map_err(Fault::Point)
    }
}

/// Looks at a refused line as a whole, for a cause that its single fields do not show: a decimal
/// comma, for one, cuts a number in two.
fn diagnose(line: &[u8], fault: Fault) -> Fault {
    let data = line.split(|&byte| byte == b'#').next().unwrap_or(line);
    let is_exponent = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b'e' | b'E', b'+', b'0'..=b'9']);
    match fault {
        Fault::TooLong => fault,
        _ if fields::is_binary(data) => Fault::Binary,
        _ if data.windows(4).any(is_exponent) => Fault::Rounded,
        _ if starts_formatted(data) => Fault::Formatted,
        _ => fault,
    }
}

/// Whether the line starts like `1,234,567`, `1 234` or `12.0`.
fn starts_formatted(data: &[u8]) -> bool {
    let text = Zeroizing::new(String::from_utf8_lossy(data).into_owned());
    let number = text.trim_start_matches([' ', '\t', '"', '+', '-']);
    let after_digits = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut rest = after_digits.chars();
    let mark = rest.next();
    let group = rest.as_str().split(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
    let is_thousands = number.len() - after_digits.len() <= 3 && group.len() == 3;
    after_digits.len() < number.len()
        && !group.is_empty()
        && group.bytes().all(|byte| byte.is_ascii_digit())
        && match mark {
            Some('.') => true,
            Some(',' | '\'' | '\u{2019}' | ' ' | '\u{a0}' | '\u{202f}') => is_thousands,
            _ => false,
        }
}
