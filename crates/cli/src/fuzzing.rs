//! The readers of files, on bytes in memory. They print nothing. Not a stable interface.

use endomul::{Codec, Curve, Point, Scalar};

use crate::failure::Failure;
use crate::input::{self, Batches, Columns, Names, Notation, Reader, Size, Slot, Source};

/// A line's number, and its scalar and its point or else its message.
pub type Line = (u64, Result<(Option<Scalar>, Option<Point>), String>);

/// Reads `bytes` as `mul --keep-going --input` does: with `only_points`, beside `--scalar-file`.
/// An error is the message of a file that is refused whole.
pub fn read_lines(
    curve: Curve,
    hex: bool,
    only_points: bool,
    bytes: &[u8],
) -> Result<Vec<Line>, String> {
    let columns = if only_points { Columns::Points } else { Columns::Terms };
    let reader = Reader::new(Codec::new(curve), Notation { hex, little_endian: false }, columns);
    let mut lines = Vec::new();
    for batch in Batches::new(Source::of_bytes(bytes), Size::SMALL, reader.syntax, Names::default())
    {
        let terms = reader.terms(&batch.map_err(Failure::into_message)?);
        let values = |slot| match slot {
            Slot::Point(index) => (terms.scalars.get(index).cloned(), terms.points.get(index)),
            Slot::Base(index) => (Some(terms.base_scalars[index].clone()), None),
        };
        for &(number, slot) in &terms.lines {
            lines.push((number, slot.map(values).map_err(|fault| fault.to_string())));
        }
    }
    Ok(lines)
}

/// Reads `bytes` as `--scalar-file` does.
pub fn read_scalar(curve: Curve, hex: bool, bytes: &[u8]) -> Result<Scalar, String> {
    let notation = Notation { hex, little_endian: false };
    let syntax = Reader::new(Codec::new(curve), notation, Columns::Points).syntax;
    input::read_scalar(Source::of_bytes(bytes), syntax).map_err(Failure::into_message)
}
