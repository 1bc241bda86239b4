//! Opens the input, and turns UTF-16 into UTF-8.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::ProgressBar;
use same_file::Handle;
use zeroize::Zeroizing;

use crate::failure::{self, Result};
use crate::{progress, redact};

pub const READ_BYTES: usize = 64 << 10;

type Reader = Box<dyn Read + Send>;

/// Says whether a read would return within so many milliseconds.
pub(super) type Readiness = Box<dyn Fn(u8) -> bool + Send>;

/// An open input.
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Advances as the text is read.
    pub progress: ProgressBar,
    /// Whether it is standard input, under any name.
    pub is_stdin: bool,
    pub(super) takes_notes: bool,
    pub(super) text: Reader,
    pub(super) is_ready: Readiness,
}

impl Source {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let is_dash = path == Path::new("-");
        let name = if is_dash { "standard input".into() } else { redact::name_of(path) };
        // Not `io::stdin()`, whose buffer could not be wiped.
        let stdin = || Handle::stdin()?.as_file().try_clone();
        let file = if is_dash { stdin() } else { File::open(path) };
        let file = file.map_err(|error| failure::cannot_read(&name, &error))?;
        let source = Self::of_file(name, file);
        Ok(Self { is_stdin: is_dash || source.is_stdin, ..source })
    }

    fn of_file(name: String, file: File) -> Self {
        let handles = (file.try_clone().and_then(Handle::from_file), Handle::stdin());
        let is_stdin = matches!(handles, (Ok(this), Ok(stdin)) if this == stdin);
        let length = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        // A bar would draw over what is being typed.
        let progress =
            if file.is_terminal() { ProgressBar::hidden() } else { progress::bar(length) };
        let file = Arc::new(file);
        let is_ready =
            if length.is_some() { Box::new(|_| true) } else { readiness(Arc::clone(&file)) };
        let text = decode(progress.wrap_read(file));
        Self { name, progress, is_stdin, takes_notes: true, text, is_ready }
    }

    /// An input in memory, about which nothing is printed.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::silent("input".into(), Box::new(Cursor::new(bytes.to_vec())))
    }

    /// Any input that never makes its reader wait. Nothing is printed about it.
    pub fn silent(name: String, bytes: Reader) -> Self {
        let (text, progress, is_ready) = (decode(bytes), ProgressBar::hidden(), Box::new(|_| true));
        Self { name, progress, is_stdin: false, takes_notes: false, text, is_ready }
    }
}

#[cfg(unix)]
fn readiness(stream: impl std::os::fd::AsFd + Send + 'static) -> Readiness {
    use nix::poll::{PollFd, PollFlags, poll};

    Box::new(move |milliseconds| {
        let mut asked = [PollFd::new(stream.as_fd(), PollFlags::POLLIN)];
        poll(&mut asked, milliseconds).is_ok()
            && asked[0].revents().is_some_and(|events| events.contains(PollFlags::POLLIN))
    })
}

/// With no way to ask, a batch of a pipe ends with each read.
#[cfg(not(unix))]
fn readiness<T>(_: T) -> Readiness {
    Box::new(|_| false)
}

/// Turns UTF-16 with a byte-order mark into UTF-8. All other bytes pass as they are, as DER must.
fn decode(bytes: impl Read + Send + 'static) -> Reader {
    let decoder = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .utf8_passthru(true)
        .build_with_buffer(Prompt { bytes, pauses: false }, Zeroizing::new(vec![0; READ_BYTES]));
    Box::new(decoder.expect("the buffer has at least 4 bytes"))
}

/// The decoder waits for three bytes, but a program that has sent `5\n` waits for the answer. So
/// if those bytes stop short at a line end, the decoder is told once that there are no more.
struct Prompt<R> {
    bytes: R,
    pauses: bool,
}

impl<R: Read> Read for Prompt<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.pauses) {
            return Ok(0);
        }
        let count = self.bytes.read(buffer)?;
        self.pauses = buffer.len() <= 3
            && count < buffer.len()
            && matches!(buffer[..count], [.., b'\n' | b'\r']);
        Ok(count)
    }
}
