//! Scalars and points as text, as integers and as bytes.

use num_bigint::BigUint;

/// A point's base-field coordinates, in the order of endomul's text form.
pub type Coordinates = Vec<BigUint>;

/// A reduced scalar other than zero, and a point of the subgroup other than the identity.
pub struct Case {
    pub scalar: BigUint,
    pub point: Coordinates,
}

/// The domain separation tag of every hash.
pub const DST: &[u8] = b"endomul-bench";

impl Case {
    /// The message to hash, which is the scalar's bytes.
    pub fn message(&self) -> [u8; 32] {
        be_bytes(&self.scalar)
    }

    /// Reads one or more lines `K POINT`, with every number in `0x` hex.
    pub fn parse_lines(text: &str) -> Result<Vec<Self>, String> {
        if text.is_empty() {
            return Err("expected lines `K POINT` on standard input".into());
        }
        let parse = |(line, number)| {
            Self::parse(line).ok_or_else(|| format!("line {number}: expected `K POINT` in 0x hex"))
        };
        text.lines().zip(1..).map(parse).collect()
    }

    fn parse(line: &str) -> Option<Self> {
        let hex = |text: &str| BigUint::parse_bytes(text.strip_prefix("0x")?.as_bytes(), 16);
        let (scalar, point) = line.split_once(' ')?;
        Some(Self {
            scalar: hex(scalar)?,
            point: point.split(',').map(hex).collect::<Option<_>>()?,
        })
    }
}

/// Writes a point as endomul does.
pub fn format(point: &[BigUint]) -> String {
    point.iter().map(|value| format!("{value:#x}")).collect::<Vec<_>>().join(",")
}

/// Returns `value` as `N` little-endian bytes.
pub fn le_bytes<const N: usize>(value: &BigUint) -> [u8; N] {
    let digits = value.to_bytes_le();
    let mut bytes = [0; N];
    bytes[..digits.len()].copy_from_slice(&digits);
    bytes
}

/// Returns `value` as `N` big-endian bytes.
pub fn be_bytes<const N: usize>(value: &BigUint) -> [u8; N] {
    let mut bytes = le_bytes(value);
    bytes.reverse();
    bytes
}
