//! The readers of files, on bytes in memory. They print nothing. Not a stable interface.

use endomul::{Codec, Curve, Point, Scalar};

use crate::failure::Failure;
use crate::input::{
    self, Batches, Columns, Fault, MessageLines, Messages, Names, Notation, Reader, Size, Slot,
    Source,
};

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
    input::read_scalar(Source::of_bytes(bytes), curve, notation).map_err(Failure::into_message)
}

/// A line's number, and its value or else its message.
pub type Outcome<T> = (u64, Result<T, String>);

/// Reads `bytes` as `add --keep-going --input` does.
pub fn read_pairs(curve: Curve, bytes: &[u8]) -> Result<Vec<Outcome<[Point; 2]>>, String> {
    let reader = Reader::new(Codec::new(curve), Notation::default(), Columns::Pairs);
    let mut lines = Vec::new();
    for batch in Batches::new(Source::of_bytes(bytes), Size::SMALL, reader.syntax, Names::default())
    {
        let terms = reader.terms(&batch.map_err(Failure::into_message)?);
        let pair = |(Slot::Point(index) | Slot::Base(index))| {
            [&terms.points, &terms.partners].map(|list| list.get(index).expect("a slot has two"))
        };
        let outcome = |slot: Result<_, Fault>| slot.map(pair).map_err(|fault| fault.to_string());
        lines.extend(terms.lines.iter().map(|&(number, slot)| (number, outcome(slot))));
    }
    Ok(lines)
}

/// Reads `bytes` as `hash --keep-going --input` does.
pub fn read_messages(
    column: Option<&str>,
    hex: bool,
    bytes: &[u8],
) -> Result<Vec<Outcome<Vec<u8>>>, String> {
    let (cutter, mut lines) = (Box::new(MessageLines::new(column.map(String::from))), Vec::new());
    for batch in Batches::cut_by(Source::of_bytes(bytes), Size::SMALL, cutter) {
        let messages = Messages::of(&batch.map_err(Failure::into_message)?, hex);
        let all = Vec::from_iter(messages.iter());
        for &(number, index) in &messages.lines {
            lines.push((number, index.map(|i| all[i].to_vec()).map_err(|fault| fault.to_string())));
        }
    }
    Ok(lines)
}

/// Reads `bytes` as `import` does.
pub fn import(bytes: &[u8]) -> Result<String, String> {
    crate::commands::import::curve_file(bytes, None, "imported")
}
