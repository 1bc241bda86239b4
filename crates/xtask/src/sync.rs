//! Makes a directory hold exactly the generated files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

/// Contents by file name.
pub type Files = BTreeMap<String, String>;

/// The names of the files that are missing, different or left over.
pub fn stale(directory: &Path, files: &Files) -> io::Result<Vec<String>> {
    let mut names: BTreeSet<String> = files.keys().cloned().collect();
    if directory.exists() {
        for entry in fs::read_dir(directory)? {
            names.insert(entry?.file_name().to_string_lossy().into_owned());
        }
    }
    let is_current = |name: &String| {
        let found = fs::read_to_string(directory.join(name));
        found.is_ok_and(|text| Some(&text) == files.get(name))
    };
    Ok(names.into_iter().filter(|name| !is_current(name)).collect())
}

/// Writes or removes each `stale` file. The others keep their dates, so nothing is rebuilt.
pub fn refresh(directory: &Path, files: &Files, stale: &[String]) -> io::Result<()> {
    fs::create_dir_all(directory)?;
    stale.iter().try_for_each(|name| match files.get(name) {
        Some(text) => fs::write(directory.join(name), text),
        None => fs::remove_file(directory.join(name)),
    })
}
