//! Reads a file that holds one scalar.

use endomul::Scalar;

use super::batches::{Batches, Size};
use super::fault::Fault;
use super::fields::Fields;
use super::source::Source;
use super::values::{self, Notation};
use crate::failure::{Failure, Result};

/// Titles, comments and blank lines may surround it, as in any other input.
pub fn read_scalar(source: Source, notation: Notation) -> Result<Scalar> {
    let (name, mut found) = (source.name.clone(), None);
    for batch in Batches::new(source, Size::SMALL) {
        for (number, line) in batch?.lines() {
            let read = |fields: Fields| match fields.first_and_rest() {
                ("", None) => Ok(None),
                (text, None) if found.is_none() => notation.scalar(text).map(Some),
                _ => Err(Fault::NotAlone),
            };
            match Fields::of(line).and_then(read) {
                Ok(scalar) => found = found.or(scalar),
                Err(fault) => {
                    let fault = values::diagnose_with_scalar(line, fault);
                    return Err(Failure::Input(fault.at(&name, number)));
                }
            }
        }
    }
    found.ok_or_else(|| Failure::Input(format!("{name}: the file holds no scalar")))
}
