//! What is wrong with a line or an argument. It keeps none of the text, so it cannot leak any.

use std::fmt;

use endomul::ErrorKind;

use super::keys::KeyFault;
use crate::failure::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    TooLong,
    Binary,
    Utf16,
    Escape,
    NotUtf8,
    EmptyField,
    EmptyRow,
    EmptyPoint,
    /// A point comes after this line, whose empty cell was taken for the generator.
    AfterEmptyPoint(u64),
    MissingValue,
    Ragged,
    OpenQuote,
    StrayQuote,
    Unbalanced,
    BracketedScalar,
    Projective,
    SwappedHalves,
    Pari,
    Markdown,
    QuotedPem,
    OtherDigits,
    PointAsScalar,
    NotBytes,
    Identity,
    Key(KeyFault),
    TabGap,
    SpreadsheetError,
    Rounded,
    Formatted,
    SecondScalar,
    NotAlone,
    NotTwoPoints,
    TwoReadings,
    NotHexMessage,
    PaddedMessage,
    MarkInMessage,
    ZeroInMessage,
    Scalar(endomul::Error),
    Point(endomul::Error),
    /// The point is bad, but its first fields alone are a good one.
    FurtherColumns(endomul::Error),
    /// The line is good, but its product has no bytes in the chosen encoding.
    Result(endomul::Error),
}

impl Fault {
    /// The message for line `number` of `file`.
    pub fn at(self, file: &str, number: u64) -> String {
        format!("{file}, line {number}: {self}")
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLong => "the line is longer than 1 MiB",
            Self::Binary => {
                "this is binary data, not text; save a workbook as CSV, unpack an archive"
            }
            Self::Utf16 => "this is UTF-32, or UTF-16 without a byte-order mark; save the file as UTF-8",
            Self::Escape => "the line has a terminal's escape codes; write it straight to a file",
            Self::NotUtf8 => "the line has bytes that are not UTF-8 text; save the file as UTF-8",
            Self::EmptyRow => "the row is empty; fill it or remove it",
            Self::EmptyPoint => {
                "the point's cell is empty; for the generator, write the scalar with nothing after it"
            }
            Self::AfterEmptyPoint(number) => {
                return write!(
                    f,
                    "this line has a point, so the empty cell of line {number} is a missing \
                     point, and not the generator"
                );
            }
            Self::MissingValue => "a field holds a mark for a missing value, such as NaN",
            Self::Ragged => {
                "the row's cells do not match the header's columns; quote a cell that holds the \
                 separator"
            }
            Self::OpenQuote => "a quoted cell does not end within 1 MiB",
            Self::StrayQuote => {
                "a cell starts with a quote but does not end at its partner; to keep a quote as text, \
                 double it and quote the whole cell"
            }
            Self::Unbalanced => "a bracket has no partner",
            Self::BracketedScalar => {
                "brackets hold a point, but the line must start with a scalar; for a file of \
                 points, pass --scalar-file"
            }
            Self::Projective => {
                "the point is projective, and z is not 1; libraries divide by z in different ways, \
                 so make it affine"
            }
            Self::SwappedHalves => {
                "bad point: each coordinate has c1 before c0, as in Solidity; write c0 first"
            }
            Self::Pari => "the line has PARI's Mod(); print lift() of the point",
            Self::Markdown => "this is a row of a Markdown table; save the table as CSV",
            Self::QuotedPem => "a PEM block is inside a quoted string; give it lines of its own",
            Self::OtherDigits => "a number has full-width or other digits that are not ASCII",
            Self::PointAsScalar => {
                "the scalar has the length and the tag of an encoded point; points alone go in \
                 --input, with the secret in --scalar-file. If it is a scalar, write + before it"
            }
            Self::NotBytes => {
                "bad scalar: with --little-endian it is bytes: an even number of hex digits"
            }
            Self::Identity => {
                "bad point: it is the identity, so everyone knows its product; pass \
                 --allow-identity to take it"
            }
            Self::FurtherColumns(error) => {
                return write!(
                    f,
                    "bad point: {error}; if there are further columns, name the point's with \
                     --point-column"
                );
            }
            Self::Key(fault) => return fault.fmt(f),
            Self::EmptyField => "a field is empty, so the scalar or a coordinate is missing",
            Self::TabGap => {
                "a leading or doubled tab may be an empty cell; fill it, or remove the tab"
            }
            Self::SpreadsheetError => "a field holds a spreadsheet's error value, such as #N/A",
            Self::Rounded => {
                "a number has an exponent: a spreadsheet has rounded it, and digits are lost; \
                 format the column as text and enter the numbers again"
            }
            Self::Formatted => {
                "the scalar has a decimal mark or thousands separators; write it as plain digits"
            }
            Self::SecondScalar => {
                "the line has a scalar and a point, but here it is only a point, as with --scalar-file"
            }
            Self::NotAlone => "a scalar file holds one number, and this is more",
            Self::NotTwoPoints => {
                "the line is not two points; each is its coordinates, an encoding or `inf`"
            }
            Self::TwoReadings => "the line can be cut into two points in several ways; encode them",
            Self::NotHexMessage => "with --hex a message is an even number of hex digits",
            Self::PaddedMessage => {
                "the header is padded with spaces, so those around this message may be padding too; \
                 remove them, or to keep them remove those of the header"
            }
            Self::MarkInMessage => {
                "the message starts with a byte-order mark, as where two files were joined; remove \
                 it, or give the message in hex"
            }
            Self::ZeroInMessage => {
                "the message has a zero byte, as binary data and UTF-16 do; save the file as UTF-8, \
                 or give the message in hex"
            }
            Self::Result(error) => return write!(f, "cannot print the result: {error}"),
            Self::Scalar(error) if error.kind() == ErrorKind::BareHex => {
                with_hint(f, "bad scalar", error)?;
                return f.write_str(", or --little-endian if the low byte comes first");
            }
            Self::Scalar(error) => return with_hint(f, "bad scalar", error),
            Self::Point(error) => return with_hint(f, "bad point", error),
        })
    }
}

fn with_hint(f: &mut fmt::Formatter<'_>, subject: &str, error: &endomul::Error) -> fmt::Result {
    write!(f, "{subject}: {error}")?;
    let others = Vec::from_iter(error.other_encodings().map(|other| format!("--encoding {other}")));
    match (error.kind(), &others[..]) {
        (_, [other]) => write!(f, ", so pass {other}"),
        (_, [_, ..]) => write!(f, "; pass that of their writer: {}", others.join(" or ")),
        (ErrorKind::BareHex, _) => {
            f.write_str("; pass --hex if numbers without 0x are hexadecimal")
        }
        _ => Ok(()),
    }
}

impl From<KeyFault> for Fault {
    fn from(fault: KeyFault) -> Self {
        Self::Key(fault)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Input(fault.to_string())
    }
}
