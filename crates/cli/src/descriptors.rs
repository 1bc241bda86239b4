//! The descriptors that the process was started with.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, IntoRawFd, RawFd};
use std::path::Path;

use filedescriptor::FileDescriptor;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use same_file::Handle;

const FOLDER: &str = "/dev/fd";

/// Opens `/dev/null` on a closed 0, 1 or 2, or the next file opened would take its place. Rust
/// does so before `main`, but Python does not.
pub fn open_standard() {
    while let Ok(null) = File::options().read(true).write(true).open("/dev/null")
        && null.as_raw_fd() <= 2
    {
        let _ = null.into_raw_fd();
    }
}

/// The descriptor that `path` names, if it is like `/dev/fd/3`.
pub fn named_by(path: &Path) -> Option<io::Result<File>> {
    let folder = fs::canonicalize(path.parent()?).ok()?;
    number(path).filter(|_| fs::canonicalize(FOLDER).is_ok_and(|own| own == folder)).map(duplicate)
}

/// A descriptor that appends to `target`, or a standard stream that writes to it.
pub fn writing_to(target: &Handle) -> Option<File> {
    let listed = fs::read_dir(FOLDER).into_iter().flatten().flatten();
    let others = Vec::from_iter(listed.filter_map(|entry| number(&entry.path())));
    [1, 2].into_iter().chain(others).find_map(|descriptor| {
        let file = duplicate(descriptor).ok()?;
        let flags = OFlag::from_bits_retain(fcntl(&file, FcntlArg::F_GETFL).ok()?);
        let writes = flags.contains(OFlag::O_APPEND) || matches!(descriptor, 1 | 2);
        (writes && Handle::from_file(file.try_clone().ok()?).ok()? == *target).then_some(file)
    })
}

fn number(path: &Path) -> Option<RawFd> {
    path.file_name()?.to_str()?.parse().ok().filter(|&number| number >= 0)
}

fn duplicate(descriptor: RawFd) -> io::Result<File> {
    let file = FileDescriptor::dup(&descriptor).and_then(|copy| copy.as_file());
    file.map_err(|_| io::Error::other("the descriptor is not open"))
}
