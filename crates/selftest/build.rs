//! Embeds the vector files, so that the program needs no file system.

use std::path::Path;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    let vectors = Path::new(env!("CARGO_MANIFEST_DIR")).join("../endomul/tests/vectors");
    println!("cargo::rerun-if-changed={}", vectors.display());
    let mut entries = Vec::new();
    for entry in fs::read_dir(vectors)? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(".txt") {
            entries.push(format!("({name:?}, include_str!({:?})),", entry.path()));
        }
    }
    entries.sort();
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("files.rs"), format!("&[{}]", entries.concat()))
}
