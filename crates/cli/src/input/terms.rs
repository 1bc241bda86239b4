//! Reads the scalars and the checked points of a batch.

use endomul::{Codec, Point, Points, Scalar};

use super::batch::{Batch, Form, Record};
use super::columns::Columns;
use super::fault::Fault;
use super::fields::Fields;
use super::notation::Notation;
use super::syntax::Syntax;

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
    /// The second point of each line, if lines have two.
    pub partners: Points,
    pub scalars: Vec<Scalar>,
    /// The scalars of the lines without a point.
    pub base_scalars: Vec<Scalar>,
}

/// How the input is written, and which points it may hold.
#[derive(Clone, Copy)]
pub struct Reader {
    codec: Codec,
    pub syntax: Syntax,
    pub refuses_identity: bool,
}

/// A point that waits to be read with the others of its batch.
struct Pending<'a> {
    record: Record<'a>,
    /// Its index in [`Terms::lines`].
    place: usize,
    fields: Fields,
    /// Where its last point starts.
    start: usize,
}

impl Reader {
    pub fn new(codec: Codec, notation: Notation, columns: Columns) -> Self {
        let codec = if notation.hex { codec.hex() } else { codec };
        Self { codec, syntax: Syntax::new(codec, notation, columns), refuses_identity: false }
    }

    pub fn terms(&self, batch: &Batch) -> Terms {
        let mut terms = Terms {
            lines: Vec::with_capacity(batch.len()),
            points: Points::new(self.codec.curve()),
            partners: Points::new(self.codec.curve()),
            scalars: Vec::new(),
            base_scalars: Vec::new(),
        };
        // A table's other cells, and the text of a key, say nothing about the cause.
        let diagnose = |record: Record<'_>, fields: &Fields, fault| {
            let is_line = record.form == Form::Text && batch.layout.table.is_none();
            let text = if is_line { record.text } else { fields.as_str().as_bytes() };
            self.syntax.diagnose(text, fault)
        };
        let mut pending = Vec::with_capacity(batch.len());
        for (record, row) in self.syntax.rows(batch) {
            let slot = row.and_then(|fields| match self.take_scalar(&fields, &mut terms) {
                Ok(Some(start)) => {
                    pending.push(Pending { record, place: terms.lines.len(), fields, start });
                    Ok(Slot::Point(pending.len() - 1))
                }
                Ok(None) => Ok(Slot::Base(terms.base_scalars.len() - 1)),
                Err(fault) => Err(diagnose(record, &fields, fault)),
            });
            terms.lines.push((record.number, slot));
        }
        let mut parse = |text: fn(&str, usize) -> &str| {
            let texts = pending.iter().map(|point| text(point.fields.as_str(), point.start));
            self.codec.parse_batch(texts).unwrap_or_else(|bad| {
                for &(index, error) in bad.faults() {
                    let Pending { record, place, ref fields, .. } = pending[index];
                    terms.lines[place].1 = Err(diagnose(record, fields, Fault::Point(error)));
                }
                bad.into_points()
            })
        };
        terms.points = parse(|text, start| &text[start..]);
        if self.syntax.columns == Columns::Pairs {
            terms.partners =
                std::mem::replace(&mut terms.points, parse(|text, start| &text[..start - 1]));
        }
        if self.refuses_identity {
            let points = terms.points.iter().zip(&pending);
            for (_, &Pending { place, .. }) in points.filter(|(point, _)| point.is_identity()) {
                terms.lines[place].1 = terms.lines[place].1.and(Err(Fault::Identity));
            }
        }
        terms
    }

    /// Adds a line's scalar to `terms`. Returns where its last point starts, if it has one.
    fn take_scalar(&self, fields: &Fields, terms: &mut Terms) -> Result<Option<usize>, Fault> {
        match self.syntax.columns {
            Columns::Points => return Ok(Some(0)),
            Columns::Pairs => return self.syntax.second_point(fields).map(Some),
            _ => {}
        }
        let (text, point) = fields.first_and_rest();
        let scalar = self.syntax.notation.scalar(text)?;
        // Room for all the lines to come, since a list that grows leaves an unwiped copy.
        let room = terms.lines.capacity() - terms.lines.len();
        let scalars = if point.is_some() { &mut terms.scalars } else { &mut terms.base_scalars };
        scalars.reserve_exact(if scalars.is_empty() { room } else { 0 });
        scalars.push(scalar);
        Ok(point.map(|_| text.len() + 1))
    }

    /// Reads a point from the command line, in one argument or in several.
    pub fn point_arguments(&self, texts: &[String]) -> Result<Point, Fault> {
        if texts.iter().any(|text| text.trim().is_empty()) {
            return Err(Fault::EmptyField);
        }
        let (mut syntax, text) = (self.syntax, texts.join(" "));
        syntax.columns = Columns::Points;
        let parse = |fields: Fields| self.codec.parse(fields.as_str()).map_err(Fault::Point);
        syntax.point_argument(&text).and_then(parse).map_err(|fault| {
            match syntax.diagnose(text.as_bytes(), fault) {
                // These name options that are for files.
                Fault::SecondScalar | Fault::FurtherColumns(_) => fault,
                cause => cause,
            }
        })
    }
}
