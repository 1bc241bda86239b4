//! Why a curve file is refused.

use std::fmt;

/// A fault in a curve file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The key at fault, unless the text is not TOML at all.
    pub key: Option<String>,
    /// What is wrong with it.
    pub cause: String,
}

impl Error {
    pub(crate) fn key(key: &str, cause: impl Into<String>) -> Self {
        Self { key: Some(key.to_owned()), cause: cause.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.key {
            Some(key) => write!(f, "`{}`: {}", key.escape_debug(), self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// Blames `key` unless `holds`.
pub(crate) fn ensure(holds: bool, key: &str, cause: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::key(key, cause)) }
}
