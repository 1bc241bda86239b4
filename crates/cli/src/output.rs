//! Where results go: a stream, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

#[cfg(unix)]
use crate::descriptors;
use crate::failure::{Failure, Result, STDOUT, cannot_write};
use crate::{redact, signals};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// An unbuffered destination: callers write whole batches of lines.
pub struct Output {
    name: String,
    sink: Sink,
    replaces: bool,
}

enum Sink {
    Stdout,
    /// A device, a named pipe or an open descriptor, which must not be replaced.
    Stream(File),
    File(AtomicWriteFile),
}

/// Writes `text` to standard output.
pub fn print(text: &str) -> Result {
    Output::stdout().write(text)
}

impl Output {
    pub fn stdout() -> Self {
        Self { name: STDOUT.into(), sink: Sink::Stdout, replaces: false }
    }

    /// Opens `path`, or standard output for `-` or no path. It refuses a file that one of the
    /// options in `reads` names.
    pub fn open(path: Option<&Path>, reads: &[(&str, Option<&Path>)]) -> Result<Self> {
        Self::open_as(path, reads, true)
    }

    /// The same, but only its owner can read the file, even if one was there before.
    pub fn for_secret(path: Option<&Path>, reads: &[(&str, Option<&Path>)]) -> Result<Self> {
        Self::open_as(path, reads, false)
    }

    fn open_as(
        path: Option<&Path>,
        reads: &[(&str, Option<&Path>)],
        keeps_mode: bool,
    ) -> Result<Self> {
        let dash = Path::new("-");
        if let Some(target) = regular_file(path.unwrap_or(dash), Handle::stdout) {
            let is_target = |path| regular_file(path, Handle::stdin).is_some_and(|it| it == target);
            if let Some((option, _)) = reads.iter().find(|read| read.1.is_some_and(is_target)) {
                return Err(Failure::Usage(format!(
                    "the output is the same file as {option}; write to another file"
                )));
            }
        }
        let Some(path) = path.filter(|&path| path != dash) else { return Ok(Self::stdout()) };
        let name = redact::name_of(path);
        let sink = Sink::open(path, keeps_mode).map_err(|error| cannot_write(&name, &error))?;
        let has_contents = path.metadata().is_ok_and(|data| data.len() > 0);
        Ok(Self { name, replaces: has_contents && matches!(sink, Sink::File(_)), sink })
    }

    /// Fails if the output would replace a file's contents, which may be a key.
    pub fn require_unused(&self) -> Result {
        if self.replaces {
            let advice =
                "may hold a key that cannot be drawn again; remove it, or name another file";
            return Err(Failure::Usage(format!("{} exists, and {advice}", self.name)));
        }
        Ok(())
    }

    pub fn is_terminal(&self) -> bool {
        match &self.sink {
            Sink::Stdout => io::stdout().is_terminal(),
            Sink::Stream(file) => file.is_terminal(),
            Sink::File(_) => false,
        }
    }

    pub fn write(&mut self, text: impl AsRef<[u8]>) -> Result {
        let bytes = text.as_ref();
        match &mut self.sink {
            Sink::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Sink::Stream(file) => file.write_all(bytes),
            Sink::File(draft) => draft.write_all(bytes),
        }
        .map_err(|error| cannot_write(&self.name, &error))
    }

    /// Makes the file appear. Without this call, nothing changes on the disk.
    pub fn finish(self) -> Result {
        let Sink::File(draft) = self.sink else { return Ok(()) };
        // The slow part comes first, since a signal waits while the draft has a passing name.
        let outcome = draft.sync_all().and_then(|()| signals::deferred(|| draft.commit()));
        outcome.map_err(|error| cannot_write(&self.name, &error))
    }
}

/// The file behind `path`, or behind `stream` for `-`. A named pipe is not opened, as that waits.
fn regular_file(path: &Path, stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    if path == Path::new("-") {
        stream().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|it| it.is_file()))
    } else {
        path.is_file().then(|| Handle::from_path(path).ok())?
    }
}

impl Sink {
    fn open(path: &Path, keeps_mode: bool) -> io::Result<Self> {
        let names = links_from(std::path::absolute(path)?);
        #[cfg(unix)]
        if let Some(descriptor) = names.iter().find_map(|name| descriptors::named_by(name)) {
            return descriptor.map(Self::Stream);
        }
        // Opening without truncation finds a folder or a read-only file before the work is done.
        match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Stream(file)),
            #[cfg(unix)]
            Ok(file) => {
                if let Some(descriptor) = descriptors::writing_to(&Handle::from_file(file)?) {
                    return Ok(Self::Stream(descriptor));
                }
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(error) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(error);
            }
            _ => {}
        }
        let mut options = AtomicWriteFile::options();
        // A product may be a shared secret.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        #[cfg(unix)]
        atomic_write_file::unix::OpenOptionsExt::preserve_mode(&mut options, keeps_mode);
        options.open(&names[names.len() - 1]).map(Self::File)
    }
}

/// `path`, and each name that its links lead to. The last one need not exist.
fn links_from(path: PathBuf) -> Vec<PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path), follow).take(MOST_LINKS + 1).collect()
}
