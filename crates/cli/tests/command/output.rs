//! `--output` loses nothing, and shows nothing to others.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::support::*;

/// Runs a line of shell in `folder`, where `$0` is the command.
fn shell(folder: impl AsRef<Path>, line: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_endomul")]).current_dir(folder);
    Run::of(shell, "")
}

#[test]
fn no_file_that_is_read_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let files = [("key", "3"), ("points", G2), ("c.toml", endomul::curves::SECP256K1.source())];
    files.iter().for_each(|(name, text)| fs::write(path(name), text).unwrap());
    symlink("key", path("soft")).unwrap();
    fs::hard_link(path("points"), path("hard")).unwrap();
    let mul = "mul --curve k256 --scalar-file key --input";
    for (arguments, option) in [
        (format!("{mul} points --output key"), "--scalar-file"),
        (format!("{mul} points --output soft"), "--scalar-file"),
        (format!("{mul} points --output ./points"), "--input"),
        (format!("{mul} points --output hard"), "--input"),
        (format!("{mul} - --output points <points"), "--input"),
        (format!("{mul} points >>points"), "--input"),
        ("mul --curve k256 --scalar-file - --input points --output key <key".into(), "--scalar"),
        ("msm --curve k256 --input key --output key".into(), "--input"),
        ("mul --curve c.toml --output c.toml 5".into(), "--curve"),
        ("msm --curve c.toml --output c.toml --input key".into(), "--curve"),
    ] {
        shell(&folder, &format!("\"$0\" {arguments}")).fails(2, &["same file", option]);
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(path(name)).unwrap(), text);
    }
}

#[test]
fn an_open_descriptor_is_written_to() {
    for target in ["/dev/fd/3 3>>log", "/dev/stderr 2>>log", "/proc/self/fd/7 7>>log", "log 3>>log"]
    {
        let folder = tempfile::tempdir().unwrap();
        let line = format!("echo keep >log; \"$0\" mul --curve k256 1 --output {target}; cat log");
        assert_eq!(shell(&folder, &line).lines(), ["keep", G1], "{target}");
    }
    let folder = tempfile::tempdir().unwrap();
    let mul = "\"$0\" mul --curve k256 1 --output /dev/fd/9";
    let line = format!("{{ echo a >&9; {mul}; echo b >&9; }} 9>log; cat log");
    assert_eq!(shell(&folder, &line).lines(), ["a", G1, "b"]);
    shell(&folder, &format!("{mul} 9>&-")).fails(1, &["cannot write /dev/fd/9"]);
}

#[test]
fn a_link_to_no_file_gets_its_target() {
    let folder = tempfile::tempdir().unwrap();
    let line = "mkdir in; ln -s absent in/link; \"$0\" mul --curve k256 1 --output in/link";
    let run = shell(&folder, &format!("{line}; readlink in/link; cat in/absent"));
    assert_eq!(run.lines(), ["absent", G1]);
    let run = shell(&folder, "ln -s ring ring; \"$0\" mul --curve k256 1 --output ring");
    run.fails(1, &["cannot write ring"]);
}

#[test]
fn a_new_file_is_private_and_an_old_one_keeps_its_mode() {
    let folder = tempfile::tempdir().unwrap();
    let mul = "\"$0\" mul --curve k256 2 --output";
    let line = format!("umask 002; echo >old; {mul} old; {mul} new; ls -A");
    assert_eq!(shell(&folder, &line).lines(), ["new", "old"]);
    let mode = |name| fs::metadata(folder.path().join(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("new"), mode("old")), (0o600, 0o664));
}

/// Python starts with closed descriptors as they are. A copy of this test stands in for it.
#[test]
fn no_file_takes_the_place_of_a_closed_stream() {
    if let Ok(descriptor) = std::env::var("ENDOMUL_TEST_CLOSES") {
        nix::unistd::close(descriptor.parse::<i32>().unwrap()).unwrap();
        let arguments = "endomul mul --curve k256 --keep-going --input lines --output out";
        std::process::exit(endomul_cli::run(arguments.split(' ').map(Into::into)).into());
    }
    for descriptor in ["0", "1", "2"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("lines"), "title\n1\nx\n").unwrap();
        fs::write(folder.path().join("out"), "old").unwrap();
        let mut copy = Command::new(std::env::current_exe().unwrap());
        copy.arg("no_file_takes_the_place").env("ENDOMUL_TEST_CLOSES", descriptor);
        assert_eq!(copy.current_dir(&folder).output().unwrap().status.code(), Some(1));
        assert_eq!(
            fs::read_to_string(folder.path().join("out")).unwrap(),
            format!("{G1}\nerror\n")
        );
    }
}

#[test]
fn the_name_of_a_missing_folder_makes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    shell(&folder, "$0 mul --curve k256 5 --output missing/").fails(1, &["missing/"]);
    assert!(!folder.path().join("missing").exists());
}
