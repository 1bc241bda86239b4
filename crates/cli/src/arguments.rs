//! Runs clap on a command line that may hold scalars.

use std::ffi::OsString;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::failure::{Failure, Result};
use crate::redact::{HIDDEN, is_number};

/// Parses the arguments. A request for help ends the run as a failure does.
pub fn parse<T: Parser>(args: impl IntoIterator<Item = OsString>) -> Result<T> {
    T::try_parse_from(args.into_iter().map(shield_value))
        .map_err(|error| Failure::Clap(hide_numbers(error)))
}

/// Puts a space before a negative number or a PEM block. Clap takes `-0x5` for options, and its own remedy would
/// also take a mistyped option for a scalar. So no short option may be a hex digit.
fn shield_value(argument: OsString) -> OsString {
    let is_value = |rest: &str| {
        rest.starts_with(|c: char| c.is_ascii_digit())
            || rest.starts_with("----BEGIN")
            || !rest.starts_with('-') && is_number(rest)
    };
    match argument.to_str() {
        Some(text) if text.strip_prefix('-').is_some_and(is_value) => format!(" {text}").into(),
        _ => argument,
    }
}

/// Clap quotes what it refuses, which may be a scalar in the wrong place.
fn hide_numbers(mut error: clap::Error) -> clap::Error {
    let quoted = match error.kind() {
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        ErrorKind::InvalidSubcommand => ContextKind::InvalidSubcommand,
        _ => ContextKind::InvalidValue,
    };
    if let Some(ContextValue::String(text)) = error.get(quoted)
        && (is_number(text) || text.contains(|c: char| c.is_ascii_digit()))
    {
        error.insert(quoted, ContextValue::String(HIDDEN.into()));
        // This tip quotes the text again.
        error.remove(ContextKind::Suggested);
    }
    error
}
