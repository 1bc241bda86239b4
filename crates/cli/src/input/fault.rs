//! What is wrong with a line or an argument. It keeps none of the text, so it cannot leak any.

use std::fmt;

use endomul::ErrorKind;

use crate::failure::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    TooLong,
    Binary,
    NotUtf8,
    EmptyField,
    TabGap,
    SpreadsheetError,
    Rounded,
    Formatted,
    SecondScalar,
    NotAlone,
    Scalar(endomul::Error),
    Point(endomul::Error),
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
            Self::NotUtf8 => "the line has bytes that are not UTF-8 text",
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
                "the line has a scalar and a point, but with --scalar-file it is only a point"
            }
            Self::NotAlone => "a scalar file holds one number, and this is more",
            Self::Result(error) => return write!(f, "cannot print the result: {error}"),
            Self::Scalar(error) => return with_hint(f, "bad scalar", error),
            Self::Point(error) => return with_hint(f, "bad point", error),
        })
    }
}

fn with_hint(f: &mut fmt::Formatter<'_>, subject: &str, error: &endomul::Error) -> fmt::Result {
    write!(f, "{subject}: {error}")?;
    match (error.kind(), error.other_encoding()) {
        (_, Some(other)) => write!(f, ", so pass --encoding {other}"),
        (ErrorKind::BareHex, _) => {
            f.write_str("; pass --hex if numbers without 0x are hexadecimal")
        }
        _ => Ok(()),
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Input(fault.to_string())
    }
}
