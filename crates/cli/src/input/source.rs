//! Opens the input, and turns UTF-16 into UTF-8.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::ProgressBar;
use zeroize::Zeroizing;

use crate::failure::{self, Failure, Result};
use crate::progress;

/// Reads this long bypass the buffer of standard input, which could not be wiped.
pub const READ_BYTES: usize = 64 << 10;

type Reader = Box<dyn Read + Send>;

/// An open input.
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Advances as the text is read.
    pub progress: ProgressBar,
    pub(super) text: Reader,
}

impl Source {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { failure::name_of(path) };
        let open = || {
            let (bytes, progress) = if is_stdin { open_stdin() } else { open_file(path)? };
            Ok((decode(Box::new(progress.wrap_read(bytes)))?, progress))
        };
        let (text, progress) = open().map_err(|error| cannot_read(&name, &error))?;
        Ok(Self { name, progress, text })
    }
}

fn open_stdin() -> (Reader, ProgressBar) {
    // A bar would draw over what is being typed.
    let bar = if io::stdin().is_terminal() { ProgressBar::hidden() } else { progress::bar(None) };
    (Box::new(io::stdin()), bar)
}

fn open_file(path: &Path) -> io::Result<(Reader, ProgressBar)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((Box::new(file), progress::bar(metadata.is_file().then_some(metadata.len()))))
}

fn decode(mut bytes: Reader) -> io::Result<Reader> {
    let mut head = Zeroizing::new(vec![0; READ_BYTES]);
    let count = bytes.read(&mut head)?;
    head.truncate(count);
    let encoding = match head[..] {
        [] => return Ok(Box::new(io::empty())),
        [1..0x80, 0, ..] => Some(UTF_16LE),
        [0, 1..0x80, ..] => Some(UTF_16BE),
        // The decoder would wait for three bytes, and `5\n` on a pipe has two.
        [..0x80, ..] => return Ok(Box::new(Cursor::new(head).chain(bytes))),
        _ => None,
    };
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .build_with_buffer(Cursor::new(head).chain(bytes), Zeroizing::new(vec![0; READ_BYTES]))?;
    Ok(Box::new(decoder))
}

pub(super) fn cannot_read(name: &str, error: &io::Error) -> Failure {
    Failure::Input(format!("cannot read {name}: {error}"))
}
