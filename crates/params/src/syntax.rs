//! From the bytes of a curve file to its keys and values.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::error::Error;

/// Many times what the largest curve needs.
const MAX_BYTES: usize = 1 << 16;

/// The most brackets that may be open, and the most dots in a key. A curve needs two brackets.
const MAX_DEPTH: usize = 4;

/// What a key can hold. An integer keeps its digits, however many.
pub(crate) enum Value {
    Text(String),
    Integer(String),
    List(Vec<Value>),
    /// The name of a TOML type that no key takes.
    Other(&'static str),
}

/// Reads a curve file in UTF-8, or in UTF-16 with a byte-order mark. A file over 64 KiB is an
/// error of the kind [`io::ErrorKind::FileTooLarge`], and is not read to its end.
pub fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, too_long()));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn too_long() -> String {
    format!("a curve file may have at most {} KiB", MAX_BYTES >> 10)
}

pub(crate) fn parse(text: &str) -> Result<BTreeMap<String, Value>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error { key: None, cause: too_long() });
    }
    require_shallow(text)?;
    // This stage of the parser keeps an integer's digits, so it has no limit of 64 bits.
    let table = DeTable::parse(text).map_err(|error| located(text, &error))?.into_inner();
    if table.is_empty() {
        return Err(Error { key: None, cause: "the file is empty, or has only comments".into() });
    }
    Ok(table.iter().map(|(key, value)| (key.as_ref().to_string(), own(value.as_ref()))).collect())
}

/// The parser recurses on brackets and on dotted keys. Its own limits multiply, to more than a
/// small stack holds.
fn require_shallow(text: &str) -> Result<(), Error> {
    let (mut open, mut dots, mut entry) = (Vec::new(), 0, text);
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket => open.push(TokenKind::RightSquareBracket),
            TokenKind::LeftCurlyBracket => open.push(TokenKind::RightCurlyBracket),
            kind if open.last() == Some(&kind) => _ = open.pop(),
            TokenKind::Newline if open.is_empty() => {
                (dots, entry) = (0, &text[token.span().end()..])
            }
            TokenKind::Dot => dots += 1,
            TokenKind::Equals | TokenKind::Comma | TokenKind::Newline => dots = 0,
            _ => {}
        }
        if open.len().max(dots) > MAX_DEPTH {
            let line = text[..token.span().start()].split('\n').count();
            let advice = if text.trim_start().starts_with('{') {
                "; `endomul import` reads JSON"
            } else {
                ""
            };
            let cause = format!(
                "line {line} has more than {MAX_DEPTH} open brackets or dots outside quotes; a \
                 curve file has no tables, and its lists are two deep at most{advice}"
            );
            return Err(Error { key: key_and_value(entry).map(|(key, _)| key.to_owned()), cause });
        }
    }
    Ok(())
}

fn own(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(n) if matches!(n.radix(), 10 | 16) => Value::Integer(n.to_string()),
        DeValue::Integer(_) => Value::Other("integer in base 2 or 8"),
        DeValue::Array(list) => Value::List(list.iter().map(|item| own(item.as_ref())).collect()),
        other => Value::Other(other.type_str()),
    }
}

fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=').map(|(key, value)| (key.trim(), value.trim()))?;
    let is_key = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_key.then_some((key, value))
}

/// Names the line, and the key if the line starts with one or lies in its list.
fn located(text: &str, error: &toml::de::Error) -> Error {
    let message = error.message();
    let Some(before) = error.span().and_then(|span| text.get(..span.start)) else {
        return Error { key: None, cause: format!("not valid TOML: {message}") };
    };
    let number = before.split('\n').count();
    let line = text.split('\n').nth(number - 1).unwrap_or_default();
    let pair = key_and_value(line);
    let opened =
        before.split('\n').rev().skip(1).take_while(|line| !line.trim_end().ends_with(']'));
    let list = opened.filter_map(key_and_value).next().filter(|(_, value)| value.starts_with('['));
    let hint = match pair {
        _ if text.contains('\0') => "; save the file as UTF-8",
        _ if text.contains("-----BEGIN") || text.trim_start().starts_with('{') => {
            "; `endomul import` makes a curve file from parameters in PEM or JSON"
        }
        _ if line.trim_start().starts_with("```") => "; remove the lines of the Markdown fence",
        _ if line.trim_end().contains('\r') => "; save the file with LF or CRLF line ends",
        _ if line.contains('\u{a0}') => "; the line has a no-break space",
        _ if message.contains("duplicate") => "",
        Some((_, value)) if !value.is_empty() && !value.contains(['"', '\'']) => {
            "; put a name or an expression in straight quotes, as in \"2^255 - 19\""
        }
        _ => "",
    };
    Error {
        key: pair.or(list).map(|(key, _)| key.to_owned()),
        cause: format!("line {number} is not valid TOML: {message}{hint}"),
    }
}
