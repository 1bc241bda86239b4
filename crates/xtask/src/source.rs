//! Turns plain data into Rust source.

use std::fmt::Debug;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// An expression for `value`, from its `Debug` output: new types need no code here.
pub fn expression(value: &impl Debug) -> String {
    // The pretty form ends each line with at most one value or opening bracket, and a string
    // ends in a quote, so looking only at line ends never alters the inside of a string.
    format!("{value:#x?}").lines().map(rewrite).collect::<Vec<_>>().join("\n")
}

/// Borrows a list, and writes a small number in decimal.
fn rewrite(line: &str) -> String {
    if let Some(head) = line.strip_suffix('[') {
        return format!("{head}&[");
    }
    if let Some(head) = line.strip_suffix("[],") {
        return format!("{head}&[],");
    }
    let small = line.strip_suffix(',').and_then(|line| {
        let (head, digits) = line.rsplit_once(" 0x")?;
        Some(format!("{head} {},", u16::from_str_radix(digits, 16).ok()?))
    });
    small.unwrap_or_else(|| line.to_owned())
}

/// Formats `source` by the `rustfmt.toml` in `root`.
pub fn rustfmt(root: &Path, source: &str) -> Result<String> {
    let mut child = Command::new("rustfmt")
        .args(["--edition", "2024"])
        .current_dir(root)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|error| format!("cannot run rustfmt: {error}"))?;
    child.stdin.take().expect("stdin is piped").write_all(source.as_bytes())?;
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err("rustfmt refused the generated source".into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
