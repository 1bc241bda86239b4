//! Reads the scalars and the checked points of a batch.

use endomul::{Codec, Point, Points, Scalar};

use super::batches::Batch;
use super::fault::Fault;
use super::fields::Fields;
use super::values::{self, Notation};

/// What a line holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Columns {
    /// `K` or `K POINT`.
    Terms,
    /// `POINT`.
    Points,
}

/// Where a good line's values are.
#[derive(Clone, Copy)]
pub enum Slot {
    /// At this index of `points`, and of `scalars` if lines have them.
    Point(usize),
    /// At this index of `base_scalars`.
    Base(usize),
}

/// The contents of a batch. A bad point leaves the identity in its place.
pub struct Terms {
    /// Each line but the blank ones and the comments, with its number.
    pub lines: Vec<(u64, Result<Slot, Fault>)>,
    pub points: Points,
    pub scalars: Vec<Scalar>,
    /// The scalars of the lines without a point.
    pub base_scalars: Vec<Scalar>,
}

/// How the lines of the input are written.
#[derive(Clone, Copy)]
pub struct Reader {
    codec: Codec,
    pub notation: Notation,
    columns: Columns,
}

/// A point that waits to be read with the others of its batch.
struct Pending<'a> {
    line: &'a [u8],
    /// Its index in [`Terms::lines`].
    place: usize,
    fields: Fields,
    start: usize,
}

impl Reader {
    pub fn new(codec: Codec, notation: Notation, columns: Columns) -> Self {
        Self { codec: if notation.hex { codec.hex() } else { codec }, notation, columns }
    }

    pub fn terms(&self, batch: &Batch) -> Terms {
        let mut terms = Terms {
            lines: Vec::with_capacity(batch.len()),
            points: Points::new(self.codec.curve()),
            scalars: Vec::new(),
            base_scalars: Vec::new(),
        };
        let mut pending = Vec::new();
        for (number, line) in batch.lines() {
            let slot = match Fields::of(line) {
                Ok(fields) if fields.as_str().is_empty() => continue,
                Ok(fields) => self.take(line, fields, &mut terms, &mut pending),
                Err(fault) => Err(fault),
            };
            terms.lines.push((number, slot.map_err(|fault| self.diagnose(line, fault))));
        }
        let texts = pending.iter().map(|point| &point.fields.as_str()[point.start..]);
        terms.points = self.codec.parse_batch(texts).unwrap_or_else(|bad| {
            for &(index, error) in bad.faults() {
                let Pending { line, place, .. } = pending[index];
                terms.lines[place].1 = Err(self.diagnose(line, Fault::Point(error)));
            }
            bad.into_points()
        });
        terms
    }

    /// Reads a line's scalar, and sets its point aside.
    fn take<'a>(
        &self,
        line: &'a [u8],
        fields: Fields,
        terms: &mut Terms,
        pending: &mut Vec<Pending<'a>>,
    ) -> Result<Slot, Fault> {
        let place = terms.lines.len();
        // Room for all the lines to come, since a list that grows leaves an unwiped copy.
        let room = terms.lines.capacity() - place;
        let keep = |scalars: &mut Vec<Scalar>, text| {
            let scalar = self.notation.scalar(text)?;
            scalars.reserve_exact(if scalars.is_empty() { room } else { 0 });
            scalars.push(scalar);
            Ok(scalars.len() - 1)
        };
        let start = match (self.columns, fields.first_and_rest()) {
            (Columns::Points, _) => 0,
            (Columns::Terms, (scalar, None)) => {
                return keep(&mut terms.base_scalars, scalar).map(Slot::Base);
            }
            // Within one pair of quotes, `5,00` has a decimal comma, and not SEC 1's identity.
            (Columns::Terms, (_, Some("00"))) if memchr::memmem::find(line, b",00\"").is_some() => {
                return Err(Fault::Formatted);
            }
            (Columns::Terms, (scalar, Some(_))) => {
                keep(&mut terms.scalars, scalar)?;
                scalar.len() + 1
            }
        };
        pending.push(Pending { line, place, fields, start });
        Ok(Slot::Point(pending.len() - 1))
    }

    fn diagnose(&self, line: &[u8], fault: Fault) -> Fault {
        let is_term = |fields: Fields| match fields.first_and_rest() {
            (k, Some(point)) => self.notation.scalar(k).is_ok() && self.codec.parse(point).is_ok(),
            (_, None) => false,
        };
        match self.columns {
            Columns::Terms => values::diagnose_with_scalar(line, fault),
            Columns::Points if Fields::of(line).is_ok_and(is_term) => Fault::SecondScalar,
            Columns::Points => values::diagnose(line, fault),
        }
    }

    /// Reads a point from the command line, in one argument or in several.
    pub fn point_arguments(&self, texts: &[String]) -> Result<Point, Fault> {
        if texts.iter().any(|text| text.trim().is_empty()) {
            return Err(Fault::EmptyField);
        }
        let text = texts.join(" ").replace(['\r', '\n'], " ");
        self.codec.parse(Fields::of(text.as_bytes())?.as_str()).map_err(Fault::Point)
    }
}
