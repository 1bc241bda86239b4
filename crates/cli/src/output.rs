//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use crate::failure::{self, Failure, Result};
use crate::signals;

/// What messages call standard output.
pub const STDOUT: &str = "standard output";

/// An unbuffered destination: callers write whole batches of lines.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stdout,
    /// A device or a named pipe, which must not be replaced.
    Device(File),
    /// The draft has no name, so a run that is killed leaves nothing behind.
    File {
        draft: File,
        target: PathBuf,
    },
}

/// Writes `text` to standard output.
pub fn print(text: &str) -> Result {
    Output::stdout().write(text)
}

impl Output {
    pub fn stdout() -> Self {
        Self { name: STDOUT.into(), sink: Sink::Stdout }
    }

    /// Opens `path`, or standard output for `-` or no path.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::stdout());
        };
        let name = failure::name_of(path);
        let sink = Sink::open(path).map_err(|error| cannot_write(&name, &error))?;
        Ok(Self { name, sink })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Stdout) && io::stdout().is_terminal()
    }

    pub fn write(&mut self, text: &str) -> Result {
        match &mut self.sink {
            Sink::Stdout => {
                io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
            }
            Sink::Device(file) | Sink::File { draft: file, .. } => file.write_all(text.as_bytes()),
        }
        .map_err(|error| cannot_write(&self.name, &error))
    }

    /// Makes the file appear. Without this call, nothing changes on the disk.
    pub fn finish(self) -> Result {
        let Sink::File { draft, target } = self.sink else { return Ok(()) };
        publish(draft, &target).map_err(|error| cannot_write(&self.name, &error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Opening without truncation finds a folder or a read-only file before the work is done.
        let target = match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Device(file)),
            Ok(file) if is_stdout(&file) => return Ok(Self::Stdout),
            Ok(_) => fs::canonicalize(path)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => std::path::absolute(path)?,
            Err(error) => return Err(error),
        };
        Ok(Self::File { draft: unnamed::create(folder_of(&target))?, target })
    }
}

/// `/dev/stdout` may lead to a file that the shell appends to, which must not be replaced.
fn is_stdout(file: &File) -> bool {
    let handle = file.try_clone().and_then(same_file::Handle::from_file);
    handle.is_ok_and(|handle| same_file::Handle::stdout().is_ok_and(|stdout| stdout == handle))
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// Gives the draft, or else a copy of it, a name beside the target, then renames that over the
/// target in one step. A signal waits for as long as the passing name exists.
fn publish(mut draft: File, target: &Path) -> io::Result<()> {
    let mut names = tempfile::Builder::new();
    names.prefix(".endomul-");
    let settle = |file: &File| match fs::metadata(target) {
        Ok(old) => file.set_permissions(old.permissions()),
        Err(_) => Ok(()),
    };
    if unnamed::CAN_LINK {
        settle(&draft)?;
        draft.sync_all()?;
    }
    signals::deferred(|| {
        if let Ok(link) = names.make_in(folder_of(target), |path| unnamed::link(&draft, path)) {
            return Ok(link.persist(target)?);
        }
        let mut copy = names.make_in(folder_of(target), |path| File::create_new(path))?;
        settle(copy.as_file())?;
        draft.rewind()?;
        io::copy(&mut draft, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        copy.persist(target)?;
        Ok(())
    })
}

/// Linux can name an open file later, on most file systems. That saves the copy and its space.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;

    use nix::fcntl::{AT_FDCWD, AtFlags, OFlag};

    use super::{File, Path, io, signals};

    pub const CAN_LINK: bool = true;

    pub fn create(folder: &Path) -> io::Result<File> {
        let mut options = File::options();
        options.read(true).write(true).custom_flags(OFlag::O_TMPFILE.bits());
        options.open(folder).or_else(|_| signals::deferred(|| tempfile::tempfile_in(folder)))
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let (open, follow) =
            (format!("/proc/self/fd/{}", file.as_raw_fd()), AtFlags::AT_SYMLINK_FOLLOW);
        Ok(nix::unistd::linkat(AT_FDCWD, Path::new(&open), AT_FDCWD, path, follow)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io, signals};

    pub const CAN_LINK: bool = false;

    pub fn create(folder: &Path) -> io::Result<File> {
        signals::deferred(|| tempfile::tempfile_in(folder))
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub fn cannot_write(name: &str, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Input(format!("cannot write {name}: {error}")),
    }
}
