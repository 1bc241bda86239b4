//! Runs clap on a command line that may hold scalars.

use std::ffi::OsString;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::failure::{Failure, Result};
use crate::redact::{HIDDEN, is_number};

/// Parses the arguments. A request for help ends the run as a failure does.
pub fn parse<T: Parser>(args: impl IntoIterator<Item = OsString>) -> Result<T> {
    let args = Vec::from_iter(args);
    // A message must arrive as it was typed, and is as secret as a scalar.
    let has_messages = args.get(1).is_some_and(|command| command == "hash");
    let args = args.into_iter().map(|arg| if has_messages { arg } else { shield_value(arg) });
    T::try_parse_from(args).map_err(|error| Failure::Clap(hide_secrets(error, has_messages)))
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

/// Clap quotes what it refuses, which may be a scalar or a message in the wrong place.
fn hide_secrets(mut error: clap::Error, has_messages: bool) -> clap::Error {
    let quoted = match error.kind() {
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        ErrorKind::InvalidSubcommand => ContextKind::InvalidSubcommand,
        _ => ContextKind::InvalidValue,
    };
    let Some(ContextValue::String(text)) = error.get(quoted) else { return error };
    let is_word = |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let is_option = text.strip_prefix("--").is_some_and(is_word);
    let is_message = has_messages && quoted == ContextKind::InvalidArg && !is_option;
    if is_message || is_number(text) || text.contains(|c: char| c.is_ascii_digit()) {
        let hidden = if is_message { "<message>" } else { HIDDEN };
        error.insert(quoted, ContextValue::String(hidden.into()));
        // This tip quotes the text again.
        error.remove(ContextKind::Suggested);
    }
    error
}
