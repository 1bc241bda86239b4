//! Converts each kind of record to a list of fields: the scalar, if lines have one, and then the
//! point.

use endomul::{Codec, ErrorKind, Scalar};

use super::batch::{Batch, Form, Layout, Record};
use super::cells::Cells;
use super::columns::Columns;
use super::fault::Fault;
use super::fields::{self, Fields};
use super::keys::{self, Key, KeyFault};
use super::lines::MAX_LINE_BYTES;
use super::marks::contains;
use super::notation::{Notation, without_0x};
use super::shape::Shape;
use super::tidy::{self, Brackets};
use super::{diagnosis, json};

/// How the input is written.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub(super) columns: Columns,
    pub notation: Notation,
    pub(super) codec: Codec,
    pub(super) shape: Shape,
}

impl Syntax {
    pub fn new(codec: Codec, notation: Notation, columns: Columns) -> Self {
        Self { columns, notation, codec, shape: Shape::of(codec.curve()) }
    }

    /// Each record that has a result, with its fields.
    pub fn rows<'a>(
        &'a self,
        batch: &'a Batch,
    ) -> impl Iterator<Item = (Record<'a>, Result<Fields, Fault>)> {
        let table = batch.layout.table.as_deref();
        let mut table = table.map(|table| (table, Cells::new(table.delimiter)));
        batch.records().filter_map(move |record| {
            let row = match (record.form, &mut table) {
                (Form::Header, _) => return None,
                (Form::Bad(fault), _) => Err(fault),
                (Form::Text, Some(_)) if record.text.len() > MAX_LINE_BYTES => Err(Fault::TooLong),
                (Form::Text, Some((table, cells))) => {
                    cells.read(record.text);
                    table.fields(cells, self.columns).and_then(|fields| match fields.count {
                        1 if self.is_point_as_scalar(fields.as_str()) => Err(Fault::PointAsScalar),
                        _ => self.affine(fields),
                    })
                }
                (Form::Text, None) => {
                    let row = self.line(record.number, record.text, &batch.layout).transpose()?;
                    row.map_err(|fault| self.diagnose(record.text, fault))
                }
                _ => self.key(record).and_then(|key| self.public(key)).transpose()?,
            };
            Some((record, row))
        })
    }

    /// Reads a line whose fields count by position. A blank one or a comment has none.
    pub(super) fn line(
        &self,
        number: u64,
        line: &[u8],
        layout: &Layout,
    ) -> Result<Option<Fields>, Fault> {
        let fields = Fields::of(line)?;
        if fields.count == 0 {
            return Ok(None);
        }
        if self.scalars() == 1 {
            self.check_scalar(line, &fields)?;
        }
        if let Some((_, width)) = layout.first_point.filter(|first| first.0 < number)
            && fields.ends_empty
        {
            let last = fields.as_str().rsplit(',').next().unwrap_or("");
            let is_whole = self.shape.is_tagged(last) || last.eq_ignore_ascii_case("inf");
            match fields.count - self.scalars() {
                0 => return Err(Fault::EmptyPoint),
                // An x without its y may pass for an encoding.
                1 if fields.count < width && !is_whole => return Err(Fault::EmptyField),
                _ => {}
            }
        }
        self.affine(fields).map(Some)
    }

    fn scalars(&self) -> usize {
        self.columns.scalars()
    }

    /// Little-endian scalars start with any byte, and on some curves are as long as a point.
    fn is_point_as_scalar(&self, field: &str) -> bool {
        self.scalars() == 1 && !self.notation.little_endian && self.shape.is_tagged(field)
    }

    /// Refuses a first field that reads as a scalar, but was not meant as one.
    fn check_scalar(&self, line: &[u8], fields: &Fields) -> Result<(), Fault> {
        match (fields.brackets, fields.first_and_rest()) {
            (Brackets::First, _) => Err(Fault::BracketedScalar),
            (Brackets::Around { nested: false }, _) if fields.count < 3 => {
                Err(Fault::BracketedScalar)
            }
            (_, (scalar, None)) if self.is_point_as_scalar(scalar) => Err(Fault::PointAsScalar),
            // `5,00` has a decimal comma, and not SEC 1's identity.
            (_, (scalar, Some("00")))
                if without_0x(scalar).len() == scalar.len()
                    && contains(fields::split_comment(line).0, ",00") =>
            {
                Err(Fault::Formatted)
            }
            _ => Ok(()),
        }
    }

    /// Without brackets, a third number is more likely another column than z.
    fn affine(&self, mut fields: Fields) -> Result<Fields, Fault> {
        if fields.brackets != Brackets::None && self.columns != Columns::Pairs {
            self.shape.make_affine(&mut fields, self.scalars())?;
        }
        Ok(fields)
    }

    pub(super) fn key(&self, record: Record<'_>) -> Result<Key, Fault> {
        let curve = self.codec.curve();
        Ok(match record.form {
            Form::Der => keys::read_der(record.text, curve),
            Form::Pem => keys::read_pem(tidy::plain_lossy(record.text).as_str(), curve),
            _ => keys::read_jwk(tidy::plain_lossy(record.text).as_str(), curve),
        }?)
    }

    /// The point of a key. Parameters beside a key have none.
    fn public(&self, key: Key) -> Result<Option<Fields>, Fault> {
        match key {
            Key { public: None, private: None } => Ok(None),
            _ if self.scalars() == 1 => Err(KeyFault::NotATerm.into()),
            Key { public: Some(point), .. } => Fields::of(point.as_bytes()).map(Some),
            Key { public: None, .. } => Err(KeyFault::Private.into()),
        }
    }

    /// Whether `array` is a list of rows. One that may be a point is none, even if it is damaged.
    pub(super) fn is_list(&self, array: &[u8]) -> bool {
        let Some(first) = json::first_item(array) else { return false };
        if first.is_empty() || first.starts_with(b"{") {
            return true;
        }
        let read = |syntax: Self, text| syntax.line(0, text, &Layout::default()).ok().flatten();
        let as_point = read(Self { columns: Columns::Points, ..*self }, array);
        let is_point = as_point.is_some_and(|fields| match self.codec.parse(fields.as_str()) {
            Ok(_) => true,
            Err(error) => {
                self.columns == Columns::Points
                    && matches!(error.kind(), ErrorKind::OffCurve | ErrorKind::OutsideSubgroup)
            }
        });
        let is_row = |text| read(*self, text).is_some_and(|fields| self.is_row(&fields));
        // Of many items, the first may be the damaged one.
        let is_long = memchr::memchr_iter(b',', array).count() > 12;
        !is_point && !is_row(array) && (is_long || is_row(first))
    }

    fn is_row(&self, fields: &Fields) -> bool {
        let is_point = |text| self.codec.parse(text).is_ok();
        let (scalar, point) = fields.first_and_rest();
        match self.columns {
            Columns::Points => is_point(fields.as_str()),
            Columns::Pairs => self.second_point(fields).is_ok(),
            _ => self.notation.scalar(scalar).is_ok() && point.is_none_or(is_point),
        }
    }

    /// Finds the cause behind `fault`, in the whole of `line`.
    pub(super) fn diagnose(&self, line: &[u8], fault: Fault) -> Fault {
        let terms = Self { columns: Columns::Terms, ..*self };
        let fields = self.line(0, line, &Layout::default()).ok().flatten();
        let is_term = || {
            let fields = terms.line(0, line, &Layout::default()).ok().flatten();
            fields.is_some_and(|fields| fields.count > 1 && terms.is_row(&fields))
        };
        let point =
            fields.as_ref().and_then(|it| it.as_str().splitn(self.scalars() + 1, ',').last());
        let point = point.unwrap_or("");
        let is_point = |text: &str| self.codec.parse(text).is_ok();
        let is_swapped = || self.shape.swap_halves(point).is_some_and(|text| is_point(&text));
        let starts_well =
            || point.match_indices(',').take(8).any(|(end, _)| is_point(&point[..end]));
        match (self.columns, fault) {
            (Columns::Pairs, _) => diagnosis::diagnose(line, fault),
            (_, Fault::Point(_)) if is_swapped() => Fault::SwappedHalves,
            (Columns::Points, Fault::Point(_) | Fault::Projective) if is_term() => {
                Fault::SecondScalar
            }
            (_, Fault::Point(error)) if starts_well() => Fault::FurtherColumns(error),
            (Columns::Points, _) => diagnosis::diagnose(line, fault),
            _ => diagnosis::diagnose_with_scalar(line, fault),
        }
    }

    /// Reads a scalar from the command line.
    pub fn scalar_argument(&self, text: &str) -> Result<Scalar, Fault> {
        match Fields::of(text.as_bytes()) {
            Ok(fields) if self.is_point_as_scalar(fields.as_str()) => Err(Fault::PointAsScalar),
            _ => self.notation.scalar_argument(text),
        }
    }

    /// The fields of a point on the command line, which may be a key.
    pub(super) fn point_argument(&self, text: &str) -> Result<Fields, Fault> {
        let key =
            |form| self.public(self.key(Record { number: 0, form, text: text.as_bytes() })?);
        let fields = match text.trim_start() {
            pem if pem.starts_with(keys::PEM_BEGIN) => key(Form::Pem),
            jwk if jwk.starts_with('{') => key(Form::Jwk),
            _ => self.line(0, text.replace(['\r', '\n'], " ").as_bytes(), &Layout::default()),
        };
        fields?.ok_or(Fault::EmptyField)
    }
}
